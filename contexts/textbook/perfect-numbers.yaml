title: Exploring the natural numbers
description: an attribute exploration for a lesson, which runs into an open problem
knowledge:
  - multiple of 4 -> even
