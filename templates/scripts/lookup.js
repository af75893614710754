// Looking up objects or attributes, which leads to their concept.

/** @import { Context } from "./context.js" */
/** @import { Names } from "./names.js" */
/** @import { Content } from "./types.js" */
import { bit, has, isSubset, size } from "./bits.js";
import { button, element, fill, paragraph } from "./elements.js";
import { ConceptKind } from "./kinds.js";
import { typedNames } from "./name-filter.js";
import { gettext } from "./words.js";

const MOST_MATCHES = 6;

/**
 * @typedef {object} Match
 * @property {string} name
 * @property {() => Content} label
 * @property {() => Content} remark What the panel says about the concept.
 * @property {(() => bigint) | null} attributes Those of the concept; null for an object that the diagram leaves out.
 */

/** @type {(context: Context, m: number) => Match} */
function attributeMatch({ attributes }, m) {
  return {
    name: attributes.names[m],
    label: () => gettext("attribute %(name)s", { name: attributes.one(m) }),
    remark: () => gettext("This is the highest concept with the attribute %(name)s.", { name: attributes.one(m) }),
    attributes: () => bit(m),
  };
}

/** @type {(context: Context, g: number) => Match} */
function objectMatch(context, g) {
  const { objects } = context;
  return {
    name: objects.names[g],
    label: () => gettext("object %(name)s", { name: objects.one(g) }),
    remark: () => gettext("This is the lowest concept with the object %(name)s.", { name: objects.one(g) }),
    attributes: has(context.allObjects, g) ? () => context.intent(bit(g)) : null,
  };
}

/**
 * The match as another kind of lattice words it, where a name may be of either side.
 * @type {(match: Match, name: () => Content) => Match}
 */
function asLabel(match, name) {
  return {
    ...match,
    label: name,
    remark: () => gettext("This is the concept with the label %(name)s.", { name: name() }),
  };
}

/**
 * The matches for a text that lists several objects, or several attributes, such as "gold, silver".
 * @type {(context: Context, text: string) => Match[]}
 */
function listMatches(context, text) {
  return [context.attributes, context.objects].flatMap((names) => {
    const { bits, stray } = typedNames(names, text);
    const areObjects = names === context.objects;
    if (stray !== null || size(bits) < 2 || (areObjects && !isSubset(bits, context.allObjects))) return [];
    const label = () => names.brief(bits, MOST_MATCHES);
    const remark = () =>
      areObjects
        ? gettext("This is the lowest concept with the objects %(names)s.", { names: label() })
        : gettext("This is the highest concept with the attributes %(names)s.", { names: label() });
    return [{ name: text, label, remark, attributes: () => (areObjects ? context.intent(bits) : bits) }];
  });
}

/**
 * All matches, the exact ones first and then the shortest.
 * @type {(context: Context, text: string) => Match[]}
 */
function matchesFor(context, text) {
  const isPlain = context.kind instanceof ConceptKind;
  /** @type {(names: Names, matchOf: typeof objectMatch) => Match[]} */
  const within = (names, matchOf) =>
    names.search(text).map((i) => (isPlain ? matchOf(context, i) : asLabel(matchOf(context, i), () => names.one(i))));
  const found = [...within(context.attributes, attributeMatch), ...within(context.objects, objectMatch)];
  found.sort((a, b) => Number(b.name === text) - Number(a.name === text) || a.name.length - b.name.length);
  return isPlain ? [...found, ...listMatches(context, text)] : found;
}

/**
 * Make the search field.
 * @param {Context} context
 * @param {(attributes: bigint, remark: Content) => void} choose Shows the concept.
 */
export function lookup(context, choose) {
  const label = gettext("Find an object or attribute");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off" });
  const list = element("div", { class: "matches", role: "status", onmousedown: (event) => event.preventDefault() });
  /** @param {Content} content */
  const note = (content) => element("small", {}, content);

  /** @param {Match} match */
  function entry({ label, remark, attributes }) {
    if (!attributes) return note(gettext("%(name)s is not in this diagram.", { name: label() }));
    return button(label(), () => {
      input.value = "";
      input.focus({ preventScroll: true });
      fill(list);
      choose(attributes(), paragraph(remark()));
    });
  }

  function search() {
    const text = input.value.trim();
    if (!text) return fill(list);
    const found = matchesFor(context, text);
    if (!found.length) return fill(list, note(gettext("No name matches.")));
    const count = found.length - MOST_MATCHES;
    fill(
      list,
      found.slice(0, MOST_MATCHES).map(entry),
      count > 0 ? note(gettext("and %(count)s more", { count })) : null,
    );
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && list.firstChild instanceof HTMLButtonElement) list.firstChild.click();
  });
  return element("div", { class: "lookup" }, input, list);
}
