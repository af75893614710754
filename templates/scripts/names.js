// The names of the objects or of the attributes of a context, written as the pages write them.

import { bitsOf, has, members } from "./bits.js";
import { button, element, fill } from "./elements.js";
import { folded, searchWords } from "./folding.js";
import { range } from "./lists.js";
import { gettext, ngettext, separated, series } from "./words.js";

export const SHORT_SET = 30;
export const LONG_SET = 100;
/** In a context of more objects, sets of objects are counted rather than listed. */
export const MANY_OBJECTS = 40;

/**
 * The keys by which links and saved positions tell repeated names apart: a, a (2), a (3).
 * @param {string[]} names
 */
export function nameKeys(names) {
  const taken = new Set(names);
  /** @type {Map<string, number>} */
  const counts = new Map();
  return names.map((name) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

/**
 * For each name its position from 1 if it is repeated, or else 0.
 * @param {string[]} names
 */
function subscriptsOf(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, i) => (counts.get(name) > 1 ? i + 1 : 0));
}

/** @param {number} count */
export const objectCount = (count) => ngettext("%(count)s object", "%(count)s objects", count);

export class Names {
  /** @type {string[] | undefined} */
  #keys;
  /** @type {Map<string, number> | undefined} */
  #indices;
  /** @type {string[] | undefined} */
  #folded;

  /**
   * @param {string[]} names
   * @param {"g" | "m"} css The class of objects, or that of attributes.
   */
  constructor(names, css, subscripts = subscriptsOf(names)) {
    this.names = names;
    this.css = css;
    this.subscripts = subscripts;
    this.length = names.length;
  }

  /**
   * Some of these names, which keep their subscripts; without indices, all.
   * @param {number[]} [indices]
   * @returns {Names}
   */
  select(indices) {
    if (!indices) return this;
    const subscripts = indices.map((i) => this.subscripts[i]);
    const names = indices.map((i) => this.names[i]);
    return new Names(names, this.css, subscripts);
  }

  get keys() {
    return (this.#keys ??= nameKeys(this.names));
  }

  /** @param {bigint} bits */
  keysOf(bits) {
    return members(bits).map((i) => this.keys[i]);
  }

  /**
   * The index that has this key, or undefined.
   * @param {string} key
   */
  indexOf(key) {
    this.#indices ??= new Map(this.keys.map((own, i) => [own, i]));
    return this.#indices.get(key);
  }

  /**
   * The set that these keys name, and the keys that name nothing.
   * @param {string[]} keys
   */
  resolve(keys = []) {
    const indices = keys.map((key) => this.indexOf(key));
    return {
      bits: bitsOf(indices.filter((i) => i !== undefined)),
      missing: keys.filter((_, k) => indices[k] === undefined),
    };
  }

  /** The names as a search compares them, with their subscripts as plain digits. */
  get folded() {
    return (this.#folded ??= this.names.map((name, i) => folded(name) + (this.subscripts[i] || "")));
  }

  /**
   * The indices of the names that hold every word of the text, the shortest first.
   * @param {string} text
   */
  search(text) {
    const words = searchWords(text);
    return this.shortestFirst(range(this.length).filter((i) => words.every((word) => this.folded[i].includes(word))));
  }

  /** @param {number[]} indices */
  shortestFirst(indices) {
    return [...indices].sort((a, b) => this.names[a].length - this.names[b].length);
  }

  /**
   * One name as plain text.
   * @param {number} index
   */
  text(index) {
    const lowered = String(this.subscripts[index] || "").replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
    return (this.names[index] || gettext("(no name)")) + lowered;
  }

  /** @param {bigint} bits */
  texts(bits) {
    return members(bits).map((i) => this.text(i));
  }

  /**
   * One name within a list. If it holds a comma or a brace it is underlined, to show where it ends.
   * @param {number} index
   */
  #item(index) {
    const name = this.names[index] || gettext("(no name)");
    const whole = this.subscripts[index] ? [name, element("sub", {}, String(this.subscripts[index]))] : name;
    return /[,{}]/.test(name) ? element("u", {}, whole) : whole;
  }

  /** @param {number} index */
  one(index) {
    return element("span", { class: this.css }, this.#item(index));
  }

  /**
   * The first `most` names of a set, for use in a sentence.
   * @param {bigint} bits
   * @param {number} most
   * @param {string} [separator]
   */
  series(bits, most, separator) {
    const indices = members(bits);
    const items = indices.slice(0, most).map((i) => this.#item(i));
    return element("span", { class: this.css }, series(items, indices.length, separator));
  }

  /**
   * The first `most` names of a set, in braces.
   * @param {bigint} bits
   * @param {number} most
   */
  brief(bits, most) {
    return bits ? ["{", this.series(bits, most, ", "), "}"] : "∅";
  }

  /**
   * A set in braces. A button gives the names after the first `most`. Those that are `guessed` stand in parentheses.
   * @param {bigint} bits
   */
  set(bits, most = SHORT_SET, guessed = 0n) {
    const indices = members(bits);
    if (!indices.length) return "∅";
    const made = element("span", { class: this.css, tabindex: indices.length > most ? -1 : undefined });
    /** @param {number} i */
    const item = (i) =>
      guessed && has(guessed, i) ? element("span", { class: "guess" }, "(", this.#item(i), ")") : this.#item(i);
    /** @param {number} count */
    const show = (count) => {
      const rest = indices.length - count;
      const more = () =>
        button(gettext("and %(count)s more", { count: rest }), () => show(indices.length), { class: "more" });
      fill(made, "{", separated(indices.slice(0, count).map(item)), rest > 0 ? [" ", more()] : null, "}");
      made.normalize();
    };
    show(most);
    return made;
  }
}
