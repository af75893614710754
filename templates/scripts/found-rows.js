// Showing some rows of a whole result in place of those that the page lists. They stand in a table body of their own.

/** @import { Address } from "./address.js" */
/** @import { Rows } from "./rows.js" */
import { toCsv } from "./csv.js";
import { button, element, fill, findAll, headCells, scrollFrameOf } from "./elements.js";
import { required } from "./lists.js";
import { addWalkButton } from "./walker.js";
import { gettext, ngettext } from "./words.js";

const ROWS_AT_ONCE = 100;

export class FoundRows {
  #body = element("tbody", { class: "found" });
  #more = element("p", { class: "found-more" });
  #ownRows;
  #start;

  /**
   * @param {HTMLTableElement} table
   * @param {Address} address
   */
  constructor(table, address) {
    this.table = table;
    this.address = address;
    this.heads = headCells(table);
    this.#ownRows = findAll(table.tBodies[0], "tr:not(.answer-row)", HTMLTableRowElement);
    this.#start = Number(table.dataset.start);
    table.append(this.#body);
    scrollFrameOf(table).after(this.#more);
  }

  /**
   * The page's own row with this index in the whole result, if it has one.
   * @param {number} index
   * @returns {HTMLTableRowElement | undefined}
   */
  ownRow(index) {
    return this.#ownRows[index - this.#start];
  }

  /**
   * The index in the whole result of a row that is shown.
   * @param {HTMLTableRowElement} row
   */
  indexOf(row) {
    return row.dataset.row ? Number(row.dataset.row) : this.#start + this.#ownRows.indexOf(row);
  }

  /** Show the page's own rows again. */
  clear() {
    this.#replaceOwnRows(false);
  }

  /**
   * @param {Rows} rows
   * @param {Uint32Array} found
   */
  show(rows, found) {
    this.#replaceOwnRows(true);
    this.#append(rows, found, 0);
  }

  /**
   * All the rows found as CSV, also those that are not shown yet.
   * @param {Rows} rows
   * @param {Uint32Array} found
   */
  csv(rows, found) {
    const columns = this.heads.slice(1).map((head) => rows.columns.get(head.dataset.key ?? ""));
    const lines = Array.from(found, (index) => [
      String(rows.first + index),
      ...columns.map((column, k) => column?.text(index) ?? this.ownRow(index)?.cells[k + 1].textContent.trim() ?? "…"),
    ]);
    return toCsv([this.heads.map((head) => head.textContent.trim()), ...lines]);
  }

  /** @param {boolean} isReplaced */
  #replaceOwnRows(isReplaced) {
    const paging = findAll(required(this.table.closest(".paged")), ":scope > :is(.pager, .cut)", HTMLElement);
    for (const part of [this.table.tBodies[0], ...paging]) part.hidden = isReplaced;
    fill(this.#body);
    fill(this.#more);
    scrollFrameOf(this.table).scrollTop = 0;
  }

  /**
   * Add the next rows, and say what is still missing.
   * @param {Rows} rows
   * @param {Uint32Array} found
   * @param {number} start How many are shown already.
   */
  #append(rows, found, start) {
    const shown = Math.min(start + ROWS_AT_ONCE, found.length);
    this.#body.append(...Array.from(found.slice(start, shown), (index) => this.#written(rows, index)));
    const count = Math.min(ROWS_AT_ONCE, found.length - shown);
    const more = [
      gettext("Shown are the first %(shown)s of %(total)s rows.", { shown, total: found.length }),
      " ",
      button(ngettext("Show %(count)s more row", "Show %(count)s more rows", count), () =>
        this.#append(rows, found, shown),
      ),
      " ",
    ];
    const gaps = gettext("Cells marked … are written only for the rows that this page lists.");
    fill(this.#more, count ? more : null, this.#body.querySelector(".elsewhere") ? gaps : null);
  }

  /**
   * @param {Rows} rows
   * @param {number} index
   */
  #written(rows, index) {
    const own = this.ownRow(index);
    const row = own ? document.importNode(own, true) : this.#fromData(rows, index);
    for (const name of ["id", "class"]) row.removeAttribute(name);
    row.dataset.row = String(index);
    return row;
  }

  /**
   * @param {Rows} rows
   * @param {number} index
   */
  #fromData(rows, index) {
    const cells = this.heads.slice(1).map(({ dataset, className }) => {
      const column = rows.columns.get(dataset.key ?? "");
      return column
        ? element("td", { class: className }, column.cell(index))
        : element("td", { class: "elsewhere" }, "…");
    });
    const link = element("a", { href: this.address.prefix }, String(rows.first + index));
    const row = element("tr", {}, element("th", { scope: "row" }, link), cells);
    if (this.#ownRows[0].querySelector(".walk")) {
      row.dataset.intent = rows.sets("intent").at(index).toString(16);
      addWalkButton(row);
    }
    return row;
  }
}
