// The boxes of a nested picture that the page composes: what each holds, and where it stands.

/** @import { Pair } from "./composition.js" */
/** @import { Coordinates, Drawing, Size, ViewData } from "./types.js" */
import { LINE_HEIGHT, textWidth, wrapped } from "./lettering.js";
import { needsDots } from "./page-fit.js";

export const BOX_PADDING = 4;
const EMPTY_BOX = { width: 110, height: 70 };
const NARROWEST_HEADING = 150;

/**
 * @typedef {object} Box
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 * @property {Drawing} drawing Its copy of the inner lattice.
 * @property {string[]} heading The lines of its own attributes.
 */

/**
 * The copy for a box without objects: small, and with a count only at the bottom.
 * @param {Drawing} drawing
 * @returns {Drawing}
 */
function shrunk({ nodes, width, height, radius }) {
  const factor = Math.min(1, EMPTY_BOX.width / width, EMPTY_BOX.height / height);
  const points = nodes.map(([x, y]) => [x * factor + BOX_PADDING, y * factor + BOX_PADDING]);
  const bottom = nodes.length - 1;
  const [x, y] = points[bottom];
  return {
    nodes: points,
    radius: Math.min(radius, 5.5),
    texts: [[x, y + radius + 10, 16, "", "count", bottom]],
    leaders: [],
    width: width * factor + 2 * BOX_PADDING,
    height: y + radius + 22,
  };
}

/** @type {(drawing: Drawing, heading: string[]) => Size} */
function sizeAround(drawing, heading) {
  return {
    width: Math.max(drawing.width, ...heading.map((line) => textWidth(line) + 12)) + 2 * BOX_PADDING,
    height: drawing.height + LINE_HEIGHT * heading.length + 2 * BOX_PADDING,
  };
}

/**
 * The outer layout, stretched from the boxes that it was made for to these.
 * The top box has the inner labels and grows upward. Those between it and the bottom one all have one size.
 * @param {ViewData} outer
 * @param {ViewData} inner
 * @param {Pair[][]} pairs
 * @param {Size} assumed The size of a box for which `outer` was laid out.
 * @returns {{ boxes: Box[], lines: Coordinates[][] }} With the corners of the line of each cover.
 */
export function placeBoxes(outer, inner, pairs, assumed) {
  const copy = (needsDots(outer, inner) && inner.dotted) || inner.compact;
  const headings = outer.headings.map((names) => wrapped(names, Math.max(copy.width, NARROWEST_HEADING)));
  const copies = pairs.slice(1).map(([top]) => (top.count ? copy : shrunk(copy)));
  const drawings = [inner.labelled, ...copies];
  const sizes = drawings.map((drawing, o) => sizeAround(drawing, headings[o]));
  const widest = Math.max(1, ...sizes.slice(1).map(({ width }) => width));
  const tallest = Math.max(1, ...sizes.slice(1).map(({ height }) => height));
  /** @param {Coordinates} point */
  const stretched = ([x, y]) => [(x * widest) / assumed.width, (y * tallest) / assumed.height];
  const boxes = outer.boxes.map(stretched).map(([x, y], o) => {
    const width = Math.max(widest, sizes[o].width);
    const keepsOwnHeight = o === 0 || o === pairs.length - 1;
    const height = keepsOwnHeight ? sizes[o].height : tallest;
    const top = o === 0 ? y + tallest / 2 - height : y - tallest / 2;
    return { left: x - width / 2, top, width, height, drawing: drawings[o], heading: headings[o] };
  });
  return { boxes, lines: outer.lines.map((points) => points.map(stretched)) };
}
