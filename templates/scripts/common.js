// Building elements, and contexts as bit sets. Names only ever enter the page as text nodes.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity));
  return made;
}

const button = (label, onclick, attributes = {}) => element("button", { type: "button", onclick, ...attributes }, label);
const paragraph = (...children) => element("p", {}, children);
const bold = (text) => element("b", {}, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const fromHex = (text) => BigInt(`0x${text}`);
const fromDigits = (digits) => BigInt(`0b0${digits.reverse().join("")}`);
const bit = (index) => 1n << BigInt(index);
const isSubset = (small, large) => (small & large) === small;
const bitsOf = (indices) => indices.reduce((bits, index) => bits | bit(index), 0n);

function members(bits) {
  const digits = bits.toString(2);
  const found = [];
  for (let i = digits.lastIndexOf("1"); i >= 0; i = i ? digits.lastIndexOf("1", i - 1) : -1) found.push(digits.length - 1 - i);
  return found;
}

/** The objects or the attributes of a context. `sets[i]` is the row or column of member i. */
class Side {
  constructor(names, sets, css) {
    Object.assign(this, { names, sets, css });
  }

  /** The members whose row or column contains this set: the derivation operator. */
  having(bits) {
    return fromDigits(this.sets.map((set) => +isSubset(bits, set)));
  }

  /** The largest proper intersections of a closed set with our rows or columns: its neighbours. */
  neighbours(bits) {
    const smaller = new Set(this.sets.map((set) => set & bits));
    smaller.delete(bits);
    const largest = [];
    for (const set of [...smaller].sort((a, b) => (a < b ? 1 : -1))) {
      if (!largest.some((kept) => isSubset(set, kept))) largest.push(set);
    }
    return largest;
  }

  list(bits) {
    return members(bits).map((i) => this.names[i]);
  }

  one(index) {
    return element("span", { class: this.css }, this.names[index]);
  }

  set(bits, most = Infinity) {
    const names = this.list(bits);
    const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
    const rest = names.length > most ? ` and ${(names.length - most).toLocaleString("en")} more` : "";
    return element("span", { class: this.css }, names.length ? `{${names.slice(0, most).join(separator)}${rest}}` : "∅");
  }
}

class Context {
  constructor(data) {
    const rows = data.rows.map(fromHex);
    const columns = data.attributes.map(() => new Uint8Array(rows.length));
    rows.forEach((row, g) => members(row).forEach((m) => (columns[m][g] = 1)));
    this.objects = new Side(data.objects, rows, "g");
    this.attributes = new Side(data.attributes, columns.map(fromDigits), "m");
  }

  /** The largest concept that has these attributes. */
  concept(attributes) {
    const extent = this.objects.having(attributes);
    return { extent, intent: this.attributes.having(extent) };
  }
}

function contextOf(page, key = "") {
  const data = window.fcareport.contexts.get(page.dataset.report)[key];
  return (data.context ??= new Context(data));
}

/** A checkbox for each attribute. `changed` gets the ticked set. */
function attributeTicks(context, legend, changed) {
  const boxes = context.attributes.names.map(() => element("input", { type: "checkbox" }));
  const labels = boxes.map((box, m) => element("label", {}, box, context.attributes.names[m]));
  const ticked = () => bitsOf(boxes.flatMap((box, m) => (box.checked ? [m] : [])));
  const fieldset = element("fieldset", { class: "ticks", onchange: () => changed(ticked()) }, element("legend", {}, legend));
  for (const label of labels) fieldset.append(label);
  return { fieldset, boxes, labels, ticked };
}
