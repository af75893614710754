// The names of the objects or of the attributes of a context, written as the pages write them.

const SHORT_SET = 30;
const LONG_SET = 100;

/** A repeated name is told apart by its count: a, a (2), a (3). Links and saved positions hold these keys. */
function nameKeys(names) {
  const taken = new Set(names);
  const counts = new Map();
  return names.map((name) => {
    if (!counts.has(name)) {
      counts.set(name, 1);
      return name;
    }
    let count = counts.get(name) + 1;
    while (taken.has(`${name} (${count})`)) count++;
    counts.set(name, count);
    return `${name} (${count})`;
  });
}

/** For each name its position from 1 if it is repeated, or else 0. */
function subscriptsOf(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, i) => (counts.get(name) > 1 ? i + 1 : 0));
}

class Names {
  #keys;
  #indices;
  #folded;

  /** `css` is "g" for objects and "m" for attributes. */
  constructor(names, css, subscripts = subscriptsOf(names)) {
    Object.assign(this, { names, css, subscripts, length: names.length });
  }

  /** Some of these names, which keep their subscripts; without indices, all. */
  select(indices) {
    if (!indices) return this;
    return new Names(
      indices.map((i) => this.names[i]),
      this.css,
      indices.map((i) => this.subscripts[i]),
    );
  }

  get keys() {
    return (this.#keys ??= nameKeys(this.names));
  }

  keysOf(bits) {
    return members(bits).map((i) => this.keys[i]);
  }

  /** The index that has this key, or undefined. */
  indexOf(key) {
    return (this.#indices ??= new Map(this.keys.map((own, i) => [own, i]))).get(key);
  }

  /** The set that these keys name, and the keys that name nothing. */
  resolve(keys) {
    const indices = keys.map((key) => this.indexOf(key));
    return {
      bits: bitsOf(indices.filter((i) => i !== undefined)),
      missing: keys.filter((_, k) => indices[k] === undefined),
    };
  }

  /** With the subscripts, which fold to plain digits. */
  get folded() {
    return (this.#folded ??= this.names.map((name, i) => folded(name) + (this.subscripts[i] || "")));
  }

  /** The indices of the names that hold every word of the text, the shortest first. */
  search(text) {
    const words = searchWords(text);
    const found = range(this.length).filter((i) => words.every((word) => this.folded[i].includes(word)));
    return found.sort((a, b) => this.names[a].length - this.names[b].length);
  }

  /** One name as plain text. */
  text(index) {
    const lowered = String(this.subscripts[index] || "").replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);
    return (this.names[index] || gettext("(no name)")) + lowered;
  }

  texts(bits) {
    return members(bits).map((i) => this.text(i));
  }

  /** A name that holds a comma or a brace is underlined, to show where it ends. */
  #item(index) {
    const name = this.names[index] || gettext("(no name)");
    const whole = this.subscripts[index] ? [name, element("sub", {}, String(this.subscripts[index]))] : name;
    return /[,{}]/.test(name) ? element("u", {}, whole) : whole;
  }

  one(index) {
    return element("span", { class: this.css }, this.#item(index));
  }

  /** Names for use in a sentence, of which only the first are given. */
  series(bits, most = SHORT_SET, between = undefined) {
    const indices = members(bits);
    const items = indices.slice(0, most).map((i) => this.#item(i));
    return element("span", { class: this.css }, series(items, indices.length, between));
  }

  /** A set in braces, of which only the first names are given. */
  brief(bits, most) {
    return bits ? ["{", this.series(bits, most, ", "), "}"] : "∅";
  }

  /**
   * A set in braces. A button gives the names after the first `most`. Those that are `guessed` stand in parentheses.
   */
  set(bits, most = SHORT_SET, guessed = 0n) {
    const indices = members(bits);
    if (!indices.length) return "∅";
    const made = element("span", { class: this.css, tabindex: indices.length > most ? -1 : undefined });
    const item = (i) =>
      guessed && has(guessed, i) ? element("span", { class: "guess" }, "(", this.#item(i), ")") : this.#item(i);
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
