// What a panel says about one concept.

/** @import { Context } from "./context.js" */
/** @import { Side } from "./kinds.js" */
/** @import { Concept, Content, StateChanges } from "./types.js" */
import { size, union } from "./bits.js";
import { bold, button, caution, element, paragraph } from "./elements.js";
import { gettext, ngettext, percent, separated } from "./words.js";

const MOST_NEIGHBOURS = 60;

/** @param {Side} side */
const namesLine = ({ title, content }) => element("p", { class: "names", tabindex: 0 }, bold(title), " ", content);

/** @type {(context: Context, concept: Concept) => Content} */
export const conceptSides = (context, concept) => context.kind.sides(concept).map(namesLine);

/**
 * How these objects divide among the classes. Each share is taken among the objects for which that class is known.
 * @param {Context} context
 * @param {bigint} objects
 */
export function classesLine({ classes }, objects) {
  if (!classes) return null;
  const entries = classes.columns.flatMap((column, d) => {
    const count = size(column & objects);
    if (!count) return [];
    const share = percent(count / size(objects & ~classes.guessedIn(d)));
    return [gettext("%(name)s: %(count)s (%(share)s)", { name: classes.attributes.one(d), count, share })];
  });
  const unknown = size(objects & union(classes.guessed ?? []));
  if (unknown) entries.push(gettext("unknown, and left out of the shares: %(count)s", { count: unknown }));
  return entries.length ? namesLine({ title: gettext("Classes"), content: separated(entries, "; ") }) : null;
}

/** @type {(context: Context, concept: Concept) => Content} */
function guessesLine(context, { extent, intent }) {
  const cells = context.guessedCells(extent, intent);
  if (!cells.length) return null;
  return caution(
    ngettext(
      "This concept uses the guessed cross %(cells)s.",
      "This concept uses the guessed crosses %(cells)s.",
      cells.length,
      { cells: context.cellNames(cells) },
    ),
  );
}

/** @type {(context: Context, concept: Concept) => Content} */
function undecidedLine(context, { intent }) {
  const count = size(context.undecided(intent));
  if (!count) return null;
  return caution(
    ngettext(
      "The extent has the objects known to have these attributes. For %(count)s more object, that is unknown.",
      "The extent has the objects known to have these attributes. For %(count)s more objects, that is unknown.",
      count,
    ),
  );
}

/**
 * A line of buttons to the first neighbours on one side.
 * @param {string} title
 * @param {bigint[]} neighbours Their extents or their intents.
 * @param {(neighbour: bigint) => Content} buttonFor
 */
function neighboursLine(title, neighbours, buttonFor) {
  if (!neighbours.length) return null;
  const count = neighbours.length - MOST_NEIGHBOURS;
  const rest = count > 0 ? gettext("and %(count)s more", { count }) : null;
  return paragraph(bold(title), " ", neighbours.slice(0, MOST_NEIGHBOURS).map(buttonFor), rest);
}

/**
 * Buttons to the upper and lower neighbours, each named by the attributes that it drops or adds.
 * @param {Context} context
 * @param {Concept} concept
 * @param {(intent: bigint) => void} walkTo
 */
function neighbourButtons(context, concept, walkTo) {
  const { kind } = context;
  /** @type {(sign: string, intent: bigint) => Content} */
  const step = (sign, intent) =>
    button([sign, " ", kind.difference(concept, context.concept(intent))], () => walkTo(intent));
  const [up, down] = kind.growsUpward
    ? [
        { title: gettext("Go up, adding"), sign: "+" },
        { title: gettext("Go down, dropping"), sign: "−" },
      ]
    : [
        { title: gettext("Go up, dropping"), sign: "−" },
        { title: gettext("Go down, adding"), sign: "+" },
      ];
  const upper = context.upperIntents(concept);
  // A concept without objects has every attribute, so what is kept says more than what is dropped.
  const upward = concept.extent
    ? neighboursLine(up.title, upper, (intent) => step(up.sign, intent))
    : neighboursLine(gettext("Go up to"), upper, (intent) => button(kind.summary(intent), () => walkTo(intent)));
  return [
    upward,
    neighboursLine(down.title, context.lowerExtents(concept), (extent) => step(down.sign, context.intent(extent))),
  ];
}

/**
 * @param {Context} context
 * @param {Concept} concept
 * @param {(intent: bigint) => void} walkTo Shows a neighbour.
 * @param {Content} zoomLine
 * @returns {Content}
 */
export function aboutConcept(context, concept, walkTo, zoomLine = null) {
  return [
    conceptSides(context, concept),
    context.kind.countsObjects ? classesLine(context, concept.extent) : null,
    guessesLine(context, concept),
    undecidedLine(context, concept),
    zoomLine,
    neighbourButtons(context, concept, walkTo),
  ];
}

/** The keys of an address that name a concept and its diagram. */
export const CONCEPT_KEYS = ["concept", "in"];

/**
 * The state of an address that names a concept.
 * @param {Context} context
 * @param {Concept} concept
 * @param {string | null} figure Null for a page's main diagram or list.
 * @returns {StateChanges}
 */
export function conceptState(context, concept, figure) {
  return { concept: context.attributes.keysOf(concept.intent), in: figure === null ? null : [figure] };
}

/** @param {string} href */
export const conceptLink = (href) => element("a", { href }, gettext("Link to this concept"));
