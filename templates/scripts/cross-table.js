// Pointing at cells of a cross table.

/** @import { Concept } from "./types.js" */
import { members } from "./bits.js";
import { headCells, scrollFrameOf } from "./elements.js";
import { required } from "./lists.js";

/**
 * Light up a concept's rectangle in the cross table, and nothing else.
 * @param {HTMLTableElement} table
 * @param {Concept | null} concept
 */
export function lightRectangle(table, concept) {
  for (const cell of table.querySelectorAll(".lit")) cell.classList.remove("lit");
  if (!concept) return;
  const columns = members(concept.intent).map((m) => m + 1);
  const heads = headCells(table);
  const rows = [...table.tBodies[0].rows];
  const start = Number(table.dataset.start ?? 0);
  const litRows = members(concept.extent)
    .map((g) => rows[g - start])
    .filter(Boolean);
  const cells = litRows.flatMap((row) => [0, ...columns].map((column) => row.cells[column]));
  // A table that is cut short lacks some of the columns.
  for (const cell of [...columns.map((column) => heads[column]), ...cells]) cell?.classList.add("lit");
}

/**
 * Scroll a cell into view, clear of the names that stay at the table's top and left.
 * @param {HTMLTableCellElement} cell
 */
export function revealCell(cell) {
  const [corner] = headCells(required(cell.closest("table")));
  scrollFrameOf(cell).style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}
