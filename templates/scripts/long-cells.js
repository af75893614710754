// Keeping a table's rows low. A browser squeezes the columns of a wide table until a long set has one name to a line.

import { element, fill, headCells } from "./elements.js";

/** Lengths are counted in characters. */
const LONG_CELL = 40;
const WIDEST_COLUMN = 34;
/** A column is made wide enough for its longest cell to take about this many lines. */
const USUAL_LINES = 4;
/** A longer cell scrolls by itself. */
const LONGEST_WHOLE_CELL = 300;

/**
 * Widen the columns that hold long cells. The table then scrolls sideways.
 * @param {HTMLTableElement} table
 */
export function makeRoomForLongCells(table) {
  const heads = headCells(table);
  const longest = heads.map(() => 0);
  for (const cell of table.tBodies[0].querySelectorAll("td")) {
    const { length } = cell.textContent;
    longest[cell.cellIndex] = Math.max(longest[cell.cellIndex], length);
    if (length > LONGEST_WHOLE_CELL)
      fill(cell, element("div", { class: "long-cell", tabindex: 0 }, [...cell.childNodes]));
  }
  heads.forEach((head, column) => {
    const width = Math.min(WIDEST_COLUMN, Math.ceil(longest[column] / USUAL_LINES));
    if (longest[column] > LONG_CELL) head.style.setProperty("--least-width", `${width}ch`);
  });
}
