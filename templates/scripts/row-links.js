// A row's number links to it by the names in it, as in #row=rules&if=a&then=b, so that the link outlasts a change of
// the data. Within a page, a link may give the row's number instead: #row=implications,612. The rows of a table
// in an author's text link to the report's page that has the whole table.

/** @import { Listing } from "./listing.js" */
/** @import { Rows } from "./rows.js" */
/** @import { State } from "./types.js" */
import { goneText, linkThrough } from "./address.js";
import { closest } from "./elements.js";
import { required } from "./lists.js";
import { gettext } from "./words.js";

/**
 * The state of an address that names a row, by its number if it has no names.
 * @param {Listing} listing
 * @param {HTMLTableRowElement} row
 * @param {string} table The table's name on the page that the address leads to.
 * @returns {Promise<State>}
 */
async function stateOfRow(listing, row, table) {
  const rows = await listing.rows();
  const index = listing.found.indexOf(row);
  const sides = Object.fromEntries(
    rows.namingKeys.map((key) => [key, rows.sets(key).names.keysOf(rows.sets(key).at(index))]),
  );
  if (row.querySelector(".walk")) return { concept: sides.intent };
  return rows.namingKeys.length ? { row: [table], ...sides } : { row: [table, String(rows.first + index)] };
}

/**
 * Let a row's link name the row before the reader copies or follows it.
 * @param {Listing} listing
 * @param {Event} event
 */
async function renameLink(listing, event) {
  const link = closest(event.target, "tbody th > a:first-child", HTMLAnchorElement);
  if (!link) return;
  const isPlainClick = event instanceof MouseEvent && event.type === "click" && !event.ctrlKey && !event.metaKey;
  if (isPlainClick) event.preventDefault();
  const tablePage = link.closest(".embedded")?.querySelector("a.table-page");
  const state = await stateOfRow(listing, required(link.closest("tr")), tablePage ? listing.name : listing.id);
  link.href = tablePage ? linkThrough(tablePage, state) : listing.address.link(state);
  if (isPlainClick) location.assign(link.href);
}

/**
 * The rows that a link names, and those of its names that are gone.
 * @param {Rows} rows
 * @param {State} state
 * @returns {{ found: Uint32Array, missing: string[] }}
 */
function rowsNamed(rows, state) {
  const number = state.row?.[1];
  if (number) return { found: rows.all.filter((index) => rows.first + index === Number(number)), missing: [] };
  /** @type {Uint32Array} */
  let found = rows.all;
  const missing = [];
  for (const key of rows.namingKeys) {
    const side = rows.sets(key).names.resolve(state[key]);
    found = rows.sets(key).matching(found, side.bits, ~side.bits);
    missing.push(...side.missing);
  }
  return { found, missing };
}

/**
 * Mark the row that a link names. If the page does not list it, show it in place of the page's own.
 * @param {Listing} listing
 * @param {State} state
 */
async function showRow(listing, state) {
  const rows = await listing.rows();
  const { found, missing } = rowsNamed(rows, state);
  const own = found.length === 1 && !missing.length ? listing.found.ownRow(found[0]) : undefined;
  if (own) {
    listing.showOwnRows();
    own.classList.add("chosen");
  } else if (missing.length) listing.showNone(rows, goneText(missing));
  else if (found.length) listing.show(rows, found);
  else listing.showNone(rows, gettext("The row that this link names is not in the table any more."));
  listing.reveal(own);
  return own;
}

/** @param {Listing} listing */
export function linkRows(listing) {
  const { table, address } = listing;
  /** @type {HTMLTableRowElement | undefined} */
  let marked;

  /** @param {State | null} state */
  async function follow(state) {
    marked?.classList.remove("chosen");
    if (state) marked = await showRow(listing, state);
    else if (!address.part(listing.keys)) listing.showOwnRows();
  }

  for (const type of ["pointerover", "focusin", "click"])
    table.addEventListener(type, (event) => renameLink(listing, event));
  return address.watch(() => (address.state.row?.[0] === listing.id ? address.state : null), follow);
}
