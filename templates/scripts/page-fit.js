// Whether a nested diagram fits an article's page, judged from the shapes of its two lattices.
// This follows `fits_page` in fcareport/draw/diagrams/nested.py; both run tests/vectors/nesting.json.

/** @import { ViewData } from "./types.js" */
import { greatest, range } from "./lists.js";

/** In the units of a diagram, where labels of 14 units are printed at 7 points. */
const PAGE = { width: 680, height: 1080 };
/** The most height that the copies below the top box may take if each of their nodes has a count. */
const ROOM_FOR_COUNTS = 750;
const COUNTED_LEVEL = 30;

/** @typedef {Pick<ViewData, "covers">} Order */

/**
 * The number of levels, and the most nodes on one. A node's level is its longest way up to the top.
 * @param {Order} order Its nodes are numbered from the top down.
 */
function shapeOf({ covers }) {
  const depths = [0];
  for (const [lower, upper] of [...covers].sort(([a], [b]) => a - b)) {
    depths[lower] = Math.max(depths[lower] ?? 0, depths[upper] + 1);
  }
  const levels = greatest(depths) + 1;
  return { levels, across: greatest(range(levels).map((level) => depths.filter((depth) => depth === level).length)) };
}

/** @type {(outer: Order, inner: Order) => boolean} */
export function fitsPage(outer, inner) {
  const { levels: rows, across: columns } = shapeOf(outer);
  const { levels, across } = shapeOf(inner);
  const width = Math.max(columns * Math.max(110, 24 * across + 16), 80 * across);
  const height = 90 + COUNTED_LEVEL * levels + (rows - 1) * (11 * levels + 52);
  return width <= PAGE.width && height <= PAGE.height;
}

/**
 * Whether the diagram fits a page only if each box below the top one shows just its total.
 * @type {(outer: Order, inner: Order) => boolean}
 */
export function needsDots(outer, inner) {
  const height = (shapeOf(outer).levels - 1) * COUNTED_LEVEL * shapeOf(inner).levels;
  return height > ROOM_FOR_COUNTS && fitsPage(outer, inner);
}
