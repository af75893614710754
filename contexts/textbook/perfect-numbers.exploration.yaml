# The answers of an attribute exploration. `fcareport explore` goes on from here.
# It writes this file anew and keeps no comments. To explain an answer, give it a `note:`.
format: 1
answers:
- if: [perfect]
  then: [even, triangular]
  answer: unknown
- if: [perfect]
  then: [even]
  answer: unknown
  note: Whether there is an odd perfect number is an open problem.
- if: [perfect]
  then: [triangular]
  answer: unknown
- if: [triangular, perfect]
  then: [even]
  answer: unknown
- if: [square]
  then: [even, multiple of 4]
  answer: no
  counterexample: 1
  has: [square, triangular]
  lacks: [even, prime, perfect]
- if: [square, perfect]
  then: [even, multiple of 4, prime, triangular]
  answer: yes
  note: There is no such number. The divisors of a square have an odd sum.
- if: [prime, perfect]
  then: [even, multiple of 4, square, triangular]
  answer: yes
  note: There is no such number. The proper divisors of a prime add up to 1.
- if: [prime, square]
  then: [even, multiple of 4, triangular, perfect]
  answer: yes
  note: There is no such number. A prime has two divisors, and a square an odd number of them.
- if: [even, perfect]
  then: [triangular]
  answer: yes
  note: By Euler’s theorem it is q(q + 1)/2 for a Mersenne prime q.
- if: [even, triangular]
  then: [perfect]
  answer: no
  counterexample: 10
  has: [even, triangular]
  lacks: [multiple of 4, prime, square, perfect]
- if: [even, square]
  then: [multiple of 4]
  answer: yes
  note: Its root is even.
- if: [even, prime]
  then: [multiple of 4, square, triangular, perfect]
  answer: no
  counterexample: 2
  has: [even, prime]
  lacks: [multiple of 4, triangular]
- if: [even, prime, triangular]
  then: [multiple of 4, square, perfect]
  answer: yes
  note: There is no such number. The only even prime is 2.
- if: [even, multiple of 4, triangular]
  then: [perfect]
  answer: no
  counterexample: 36
  has: [even, multiple of 4, square, triangular]
  lacks: [perfect]
- if: [even, multiple of 4, prime]
  then: [square, triangular, perfect]
  answer: yes
  note: There is no such number.
