// Reading exact names from what is typed into a filter.

/** @import { Names } from "./names.js" */
/** @import { Content } from "./types.js" */
import { bit } from "./bits.js";
import { button } from "./elements.js";
import { folded } from "./folding.js";
import { required } from "./lists.js";
import { gettext } from "./words.js";

const MOST_SUGGESTIONS = 6;

/**
 * The index with exactly this name or, failing that, the only one whose folded name is the same.
 * A repeated name needs its subscript, or its key such as "a (2)".
 * @param {Names} names
 * @param {string} text
 */
function exactly(names, text) {
  const keyed = names.indexOf(text);
  const isRepeated = keyed !== undefined && names.subscripts[keyed] && names.names[keyed] === text;
  if (keyed !== undefined && !isRepeated) return keyed;
  const first = names.folded.indexOf(folded(text));
  return first >= 0 && first === names.folded.lastIndexOf(folded(text)) ? first : undefined;
}

/**
 * The set that a text names. Names stand between commas or spaces, and may hold both: the longest name wins.
 * `stray` is the place in the text from which it names nothing, or null.
 * @param {Names} names
 * @param {string} text
 * @returns {{ bits: bigint, stray: number | null }}
 */
export function typedNames(names, text) {
  const whole = exactly(names, text);
  if (text && whole !== undefined) return { bits: bit(whole), stray: null };
  const words = [...text.matchAll(/[^\s,，、]+/g)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
  let bits = 0n;
  let first = 0;
  while (first < words.length) {
    const { start } = words[first];
    const indices = words.slice(first).map(({ end }) => exactly(names, text.slice(start, end)));
    const longest = indices.findLastIndex((index) => index !== undefined);
    if (longest < 0) return { bits, stray: start };
    bits |= bit(required(indices[longest]));
    first += longest + 1;
  }
  return { bits, stray: null };
}

/**
 * Say that the end of a field's text, from `stray` on, is no name, and offer the names that hold it.
 * @param {Names} names
 * @param {HTMLInputElement} input
 * @param {number} stray
 * @returns {Content}
 */
export function suggestions(names, input, stray) {
  const kept = input.value.slice(0, stray);
  const text = input.value.slice(stray);
  /** @param {number} index */
  function take(index) {
    input.value = kept + (names.subscripts[index] ? names.text(index) : names.keys[index]);
    input.focus({ preventScroll: true });
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const offered = names.search(text).slice(0, MOST_SUGGESTIONS);
  return [
    gettext("No name is exactly “%(text)s”.", { text }),
    offered.map((index) => [" ", button(names.one(index), () => take(index))]),
  ];
}
