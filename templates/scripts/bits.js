// Sets of indices as big integers: i is a member when bit i is set.

import { greatest, range } from "./lists.js";

/** @param {string} text */
export const fromHex = (text) => BigInt(`0x${text}`);

/** @param {number} index */
export const bit = (index) => 1n << BigInt(index);

/** @param {number} count */
export const everything = (count) => bit(count) - 1n;

/** @type {(bits: bigint, index: number) => boolean} */
export const has = (bits, index) => Boolean(bits & bit(index));

/** @type {(small: bigint, large: bigint) => boolean} */
export const isSubset = (small, large) => (small & large) === small;

/** @param {bigint[]} sets */
export const union = (sets) => sets.reduce((all, set) => all | set, 0n);

/**
 * The set of these indices. It is built from hexadecimal digits, since adding bits one by one takes quadratic time.
 * @param {number[]} indices
 */
export function bitsOf(indices) {
  const digits = new Uint8Array(1 + (greatest(indices) >> 2));
  for (const i of indices) digits[i >> 2] |= 1 << (i & 3);
  let text = "";
  for (const digit of digits.reverse()) text += "0123456789abcdef"[digit];
  return fromHex(text);
}

/**
 * The set of the indices of the items that pass a test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
export const bitsWhere = (items, test) => bitsOf(range(items.length).filter((i) => test(items[i])));

/**
 * The indices in a set, rising.
 * @param {bigint} bits
 */
export function members(bits) {
  const digits = bits.toString(2);
  const found = [];
  for (let place = digits.indexOf("1"); place >= 0; place = digits.indexOf("1", place + 1)) {
    found.push(digits.length - 1 - place);
  }
  return found.reverse();
}

/** How many bits each hexadecimal digit has, by its character code. */
const ONES_IN_DIGIT = new Uint8Array(128);
for (const digit of range(16)) ONES_IN_DIGIT[digit.toString(16).charCodeAt(0)] = members(BigInt(digit)).length;

/** @param {bigint} bits */
export function size(bits) {
  const digits = bits.toString(16);
  let count = 0;
  for (let i = 0; i < digits.length; i++) count += ONES_IN_DIGIT[digits.charCodeAt(i)];
  return count;
}

/**
 * The `count` columns of a relation from its rows, or the reverse.
 * @param {bigint[]} sets
 * @param {number} count
 */
export function transposed(sets, count) {
  /** @type {number[][]} */
  const lists = range(count).map(() => []);
  sets.forEach((set, i) => members(set).forEach((j) => lists[j].push(i)));
  return lists.map(bitsOf);
}
