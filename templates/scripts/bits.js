// Sets of indices as big integers: i is a member when bit i is set.

const fromHex = (text) => BigInt(`0x${text}`);
const bit = (index) => 1n << BigInt(index);
const everything = (count) => bit(count) - 1n;
const has = (bits, index) => Boolean(bits & bit(index));
const isSubset = (small, large) => (small & large) === small;
const union = (sets) => sets.reduce((all, set) => all | set, 0n);

function bitsOf(indices) {
  const digits = new Uint8Array(1 + (indices.reduce((a, b) => Math.max(a, b), 0) >> 2));
  for (const i of indices) digits[i >> 2] |= 1 << (i & 3);
  let text = "";
  for (const digit of digits.reverse()) text += "0123456789abcdef"[digit];
  return fromHex(text);
}

/** The indices of the items that pass a test. */
const bitsWhere = (items, test) => bitsOf(range(items.length).filter((i) => test(items[i], i)));

function members(bits) {
  const digits = bits.toString(2);
  const found = [];
  for (let i = digits.lastIndexOf("1"); i >= 0; i = i ? digits.lastIndexOf("1", i - 1) : -1)
    found.push(digits.length - 1 - i);
  return found;
}

const ONES_IN_DIGIT = new Uint8Array(128);
for (const digit of range(16)) ONES_IN_DIGIT[digit.toString(16).charCodeAt(0)] = members(BigInt(digit)).length;

function size(bits) {
  const digits = bits.toString(16);
  let count = 0;
  for (let i = 0; i < digits.length; i++) count += ONES_IN_DIGIT[digits.charCodeAt(i)];
  return count;
}

/** The columns of a relation from its rows, or the reverse. */
function transposed(sets, count) {
  const lists = range(count).map(() => []);
  sets.forEach((set, i) => members(set).forEach((j) => lists[j].push(i)));
  return lists.map(bitsOf);
}
