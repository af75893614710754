// Fitting tables to paper. A browser shrinks the whole document for one wide table, and then cuts off the rest.
// So a table that is too wide is printed in parts, each of which repeats the first column.

import { element, findAll, headCells } from "./elements.js";
import { sum } from "./lists.js";
import { gettext } from "./words.js";

/** In CSS pixels: the text of an A4 page, less some room for indentation. */
const PAPER_WIDTH = 650;
/** A table is made smaller by up to this factor, if that keeps it whole. */
const SMALLEST_ZOOM = 0.85;

/**
 * Divide the columns after the first into runs that fit the paper together with the first.
 * @param {number[]} widths
 */
function columnRuns(widths) {
  /** @type {number[][]} */
  const runs = [];
  let used = Infinity;
  for (let column = 1; column < widths.length; column++) {
    if (used + widths[column] > PAPER_WIDTH) {
      runs.push([0]);
      used = widths[0];
    }
    runs[runs.length - 1].push(column);
    used += widths[column];
  }
  return runs;
}

/**
 * A copy of some columns of the rows that a table shows.
 * @param {HTMLTableElement} table
 * @param {number[]} columns
 */
function partOf(table, columns) {
  /** @param {string} selector */
  const copies = (selector) =>
    findAll(table, selector, HTMLTableRowElement).map((row) => {
      const cells = columns.map((column) => row.cells[column]?.cloneNode(true) ?? null);
      return element("tr", {}, cells);
    });
  const head = element("thead", {}, copies("thead > tr"));
  const body = element("tbody", {}, copies("tbody:not([hidden]) > tr:not(.answer-row)"));
  return element("table", { class: table.className }, head, body);
}

/** @type {(table: HTMLTableElement, widths: number[]) => void} */
function shrinkToFit(table, widths) {
  table.style.setProperty("--print-zoom", String(Math.min(1, PAPER_WIDTH / sum(widths))));
}

/** @type {(table: HTMLTableElement, widths: number[]) => void} */
function printInParts(table, widths) {
  const runs = columnRuns(widths);
  const parts = runs.map((columns, k) => {
    const part = partOf(table, columns);
    const caption = gettext("The table’s columns, part %(part)s of %(parts)s", { part: k + 1, parts: runs.length });
    part.prepend(element("caption", {}, caption));
    shrinkToFit(
      part,
      columns.map((column) => widths[column]),
    );
    return part;
  });
  table.classList.add("printed-in-parts");
  table.after(element("div", { class: "table-parts" }, parts));
}

function fitTables() {
  const { classList } = document.documentElement;
  const tables = findAll(document, ".scroll > table:not(.contexts)", HTMLTableElement).filter(
    (table) => table.tHead && !table.closest("details:not([open])"),
  );
  // The page is still laid out for the screen. These classes give the tables their look on paper, at their narrowest.
  classList.add("on-paper", "measuring");
  const measured = tables.map((table) => ({ table, widths: headCells(table).map((head) => head.offsetWidth) }));
  classList.remove("measuring");
  for (const { table, widths } of measured) {
    const staysWhole = sum(widths) * SMALLEST_ZOOM <= PAPER_WIDTH || widths.length <= 2;
    if (staysWhole) shrinkToFit(table, widths);
    else printInParts(table, widths);
  }
}

function restoreTables() {
  document.documentElement.classList.remove("on-paper");
  for (const parts of document.querySelectorAll(".table-parts")) parts.remove();
  for (const table of document.querySelectorAll(".printed-in-parts")) table.classList.remove("printed-in-parts");
}

export function fitTablesWhenPrinting() {
  addEventListener("beforeprint", () => {
    restoreTables();
    fitTables();
  });
  addEventListener("afterprint", restoreTables);
}
