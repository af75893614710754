// What stands under a composed picture. Saved or printed, it must say by itself which objects it counts.

/** @import { Composition } from "./composition.js" */
/** @import { Pens } from "./pens.js" */
/** @import { Content, Coordinates, Slice, Wedge } from "./types.js" */
import { shape } from "./elements.js";
import { textWidth, wrapped } from "./lettering.js";
import { gettext } from "./words.js";

const GAP = 18;
const ROW_HEIGHT = 20;
const SAMPLE_SIZE = 14;
const LEAST_ROOM = 400;

/** @typedef {{ meaning: string, sample: (centre: Coordinates) => Content }} LegendItem */

/** @type {(composition: Composition, slices: Slice[], pens: Pens) => LegendItem[]} */
function legendItems({ scope, context, pairs }, slices, pens) {
  /** @type {(meaning: string, wedges: Wedge[] | null) => LegendItem} */
  const node = (meaning, wedges) => ({ meaning, sample: (centre) => pens.disc(centre, SAMPLE_SIZE / 2, wedges) });
  const present = slices.filter((slice) => slice.objects & scope.objects);
  const items = present.map(({ name, colour }) => node(name, [[colour, 1]]));
  const couldBeMore = context.hasOpenCells && context.columns.some((_, m) => context.guessedIn(m));
  items.push({
    meaning: couldBeMore ? gettext("number of objects known to have the attributes") : gettext("number of objects"),
    sample: (centre) => pens.pill(centre, SAMPLE_SIZE, "n"),
  });
  if (pairs.flat().some((pair) => !pair.isConcept))
    items.push(node(gettext("no concept: it has the same objects as a node below"), null));
  return items;
}

/**
 * The legend as a group whose upper left corner is the origin, with its size.
 * @param {Composition} composition
 * @param {Slice[]} slices
 * @param {Pens} pens
 * @param {number} pictureWidth
 */
export function legend(composition, slices, pens, pictureWidth) {
  const room = Math.max(pictureWidth, LEAST_ROOM);
  /** @type {Content[]} */
  const parts = [];
  let x = 0;
  let y = ROW_HEIGHT;
  let width = 0;

  /** @param {string} text */
  function write(text) {
    parts.push(pens.text([x + textWidth(text) / 2, y], textWidth(text), text, "note"));
    width = Math.max(width, x + textWidth(text));
    x += textWidth(text) + GAP;
  }

  function startRow() {
    x = 0;
    y += ROW_HEIGHT;
  }

  for (const { meaning, sample } of legendItems(composition, slices, pens)) {
    if (x && x + 1.5 * SAMPLE_SIZE + textWidth(meaning) > room) startRow();
    parts.push(sample([x + SAMPLE_SIZE / 2, y]));
    x += 1.5 * SAMPLE_SIZE;
    write(meaning);
  }
  const { description } = composition.scope;
  for (const line of description ? wrapped(description.split(", "), room) : []) {
    startRow();
    write(line);
  }
  return { group: shape("g", {}, parts), width, height: y + ROW_HEIGHT };
}
