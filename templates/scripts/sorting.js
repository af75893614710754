// Sorting a short table, such as the front page's, by what its cells say.

import { button, fill, headCells } from "./elements.js";
import { language } from "./words.js";

/**
 * The whole number in a text. A text without one comes last.
 * @param {string} text
 */
const numberIn = (text) => (/^\d/.test(text) ? Number(text.replace(/\D/g, "")) : Number.MAX_VALUE);

/**
 * Sort by a column: rising, or falling if it rises already.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} head
 */
function sortBy(table, head) {
  const collator = new Intl.Collator(language, { numeric: true });
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[head.cellIndex].textContent.trim();
  /** @type {(a: string, b: string) => number} */
  const compare = head.matches(".n") ? (a, b) => numberIn(a) - numberIn(b) : collator.compare;
  const sign = head.ariaSort === "ascending" ? -1 : 1;
  for (const other of headCells(table)) other.ariaSort = null;
  head.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort((a, b) => sign * compare(text(a), text(b))));
}

/** @param {HTMLTableElement} table */
export function makeSortable(table) {
  for (const head of headCells(table).filter((head) => !head.querySelector(".unseen"))) {
    const sort = () => sortBy(table, head);
    fill(head, button(head.textContent.trim(), sort));
  }
}
