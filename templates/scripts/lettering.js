// Measuring and wrapping the labels that the page writes into diagrams.

import { required, sum } from "./lists.js";

export const LINE_HEIGHT = 16;
export const FONT_SIZE = 14;
export const FONT_FAMILY = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const NARROWEST_LABEL = 130;

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/** @param {string} text */
export function textWidth(text) {
  ruler ??= required(document.createElement("canvas").getContext("2d"));
  ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;
  return ruler.measureText(text).width;
}

/**
 * Names on lines. No name is broken.
 * @param {string[]} names
 * @param {number} [room] The width of a line. By default the block is about three times as wide as it is high.
 */
export function wrapped(names, room) {
  const widths = names.map((name) => textWidth(`${name}, `));
  const most = room ?? Math.max(NARROWEST_LABEL, Math.sqrt(3 * sum(widths) * LINE_HEIGHT));
  /** @type {string[][]} */
  const lines = [];
  let used = Infinity;
  names.forEach((name, i) => {
    if (used + widths[i] > most) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(name);
    used += widths[i];
  });
  return lines.map((line) => line.join(", "));
}
