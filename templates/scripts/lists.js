// Small helpers for lists and for values that may be missing.

/**
 * The numbers from 0 up to, but without, `count`.
 * @param {number} count
 */
export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The greatest of the numbers, or 0 if that is greater. Unlike `Math.max`, it takes a list of any length.
 * @param {ArrayLike<number>} numbers
 */
export function greatest(numbers) {
  let found = 0;
  for (let i = 0; i < numbers.length; i++) found = Math.max(found, numbers[i]);
  return found;
}

/**
 * Return a value that the build always provides, and fail at once if it is missing.
 * @template T
 * @param {T | null | undefined} value
 */
export function required(value) {
  if (value === null || value === undefined) throw new Error("The page lacks something that its script needs.");
  return value;
}
