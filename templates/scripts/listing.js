// Sorting and filtering a table by its whole result. The address keeps the state: #rules.sort=-support&rules.if=a.

/** @import { Address } from "./address.js" */
/** @import { Content, State } from "./types.js" */
import { without } from "./address.js";
import { reportOf } from "./data.js";
import { button, download, element, fill, scrollFrameOf } from "./elements.js";
import { Filter } from "./filters.js";
import { FoundRows } from "./found-rows.js";
import { required } from "./lists.js";
import { linkRows } from "./row-links.js";
import { Rows, rowsByRank } from "./rows.js";
import { isNewVisit } from "./visits.js";
import { gettext, ngettext } from "./words.js";

const FEW_ROWS = 5;
const BY_NUMBER = "number";

/** @param {HTMLTableCellElement} head */
const keyOf = (head) => head.dataset.key ?? BY_NUMBER;

export class Listing {
  /** @type {Promise<Rows> | undefined} */
  #rows;
  /** The key of the column to sort by, after a minus if it falls. Empty for the usual order. */
  #sort = "";
  #status = element("p", { class: "found-count", role: "status" });
  /** @type {Filter[]} */
  #filters;

  /**
   * @param {HTMLTableElement} table
   * @param {Address} address
   */
  constructor(table, address) {
    this.table = table;
    this.address = address;
    this.name = required(table.dataset.listing);
    /** Its name in links. */
    this.id = address.nameOf(table, this.name);
    this.found = new FoundRows(table, address);
    const { heads } = this.found;
    for (const head of heads.filter((head) => head.matches(":first-child, [data-sorts]"))) {
      fill(
        head,
        button([...head.childNodes], () => this.#sortBy(head)),
      );
    }
    this.#filters = heads.filter((head) => head.dataset.filter).map((head) => new Filter(head));
    const isShort = table.tBodies[0].rows.length <= FEW_ROWS && !Number(table.dataset.start);
    if (!isShort || this.#filters.some((filter) => filter.isShare)) scrollFrameOf(table).before(this.#toolbar());
    scrollFrameOf(table).before(this.#status);
  }

  /** The whole result, which is loaded on first use. */
  rows() {
    return (this.#rows ??= reportOf(this.table).then((report) => Rows.load(report, this.name)));
  }

  #toolbar() {
    const listeners = { oninput: () => this.#changed(), onfocusin: () => this.rows() };
    return element(
      "div",
      { class: "toolbar filters", ...listeners },
      this.#filters.map((filter) => filter.label),
    );
  }

  /** The keys that this table has in the address: that of the order, and then one for each filter. */
  get keys() {
    return ["sort", ...this.#filters.map((filter) => filter.key)].map((key) => `${this.id}.${key}`);
  }

  /** What the reader has set for each of the keys. */
  get #texts() {
    return [this.#sort, ...this.#filters.map((filter) => filter.text)];
  }

  /**
   * Numbers fall at first and all else rises. A second click reverses the order.
   * @param {HTMLTableCellElement} head
   */
  #sortBy(head) {
    const key = keyOf(head);
    const [first, second] = head.matches(".n") ? [`-${key}`, key] : [key, `-${key}`];
    const sort = (this.#sort || BY_NUMBER) === first ? second : first;
    this.#sort = sort === BY_NUMBER ? "" : sort;
    return this.#changed();
  }

  #changed() {
    const texts = this.#texts;
    const state = Object.fromEntries(this.keys.map((key, i) => [key, texts[i] ? [texts[i]] : null]));
    this.address.record({ ...state, row: null });
    return this.#update();
  }

  /**
   * Take the order and the filters from an address.
   * @param {State | null} state
   */
  async restore(state) {
    const [sort, ...texts] = this.keys.map((key) => state?.[key]?.join(",") ?? "");
    this.#sort = sort;
    this.#filters.forEach((filter, i) => (filter.text = texts[i]));
    await this.#update();
    if (state) this.reveal();
    else if (isNewVisit()) this.table.querySelector(":target")?.scrollIntoView({ block: "center" });
  }

  /**
   * Unfold the table and, if a link has just led here, scroll to a part of it.
   * @param {Element} part
   */
  reveal(part = this.#status) {
    const folded = this.table.closest("details");
    if (folded) folded.open = true;
    if (isNewVisit()) part.scrollIntoView({ block: "center" });
  }

  async #update() {
    const rows = this.#texts.some(Boolean) ? await this.rows() : null;
    for (const head of this.found.heads) {
      const directions = { [keyOf(head)]: "ascending", [`-${keyOf(head)}`]: "descending" };
      head.ariaSort = directions[this.#sort] ?? null;
    }
    // The reader may have emptied the fields while the rows were loading.
    if (!rows || !this.#texts.some(Boolean)) return this.showOwnRows();
    /** @type {Uint32Array} */
    let found = rows.all;
    for (const filter of this.#filters) {
      const filtered = filter.apply(rows, found);
      if (filtered.problem) return this.showNone(rows, filtered.problem);
      found = filtered.found;
    }
    this.show(rows, this.#sorted(rows, found));
  }

  /** @type {(rows: Rows, found: Uint32Array) => Uint32Array} */
  #sorted(rows, found) {
    if (this.#sort === `-${BY_NUMBER}`) return found.slice().reverse();
    const ranks = rows.columns.get(this.#sort.replace(/^-/, ""))?.ranks;
    return ranks ? rowsByRank(found, ranks, this.#sort.startsWith("-")) : found;
  }

  showOwnRows() {
    this.found.clear();
    fill(this.#status);
  }

  /**
   * Show no rows, and say why.
   * @param {Rows} rows
   * @param {Content} reason
   */
  showNone(rows, reason) {
    this.found.show(rows, new Uint32Array());
    fill(this.#status, reason, " ", this.#resetButton());
  }

  /**
   * Show these of the rows in place of the page's own.
   * @param {Rows} rows
   * @param {Uint32Array} found
   */
  show(rows, found) {
    const count = rows.all.length;
    const filters = this.#filters.filter((filter) => filter.text).map((filter) => `${filter.description}. `);
    const save = async () => {
      const name = (await reportOf(this.table)).fileName(`${this.name}-filtered.csv`);
      download(name, "text/csv", this.found.csv(rows, found));
    };
    this.found.show(rows, found);
    fill(
      this.#status,
      element("span", { class: "only-on-paper" }, filters),
      ngettext("%(found)s of %(count)s row.", "%(found)s of %(count)s rows.", count, { found: found.length }),
      count < rows.total
        ? [" ", gettext("Only these first rows of %(total)s can be searched here.", { total: rows.total })]
        : null,
      " ",
      this.#resetButton(),
      found.length ? [" ", button(gettext("Save as CSV"), save)] : null,
    );
  }

  #resetButton() {
    return button(gettext("Reset"), () => {
      this.address.record(without([...this.keys, "row"]));
      return this.restore(null);
    });
  }
}

/**
 * @param {HTMLTableElement} table
 * @param {Address} address
 */
export async function addListing(table, address) {
  const listing = new Listing(table, address);
  await address.watch(
    () => address.part(listing.keys),
    (state) => listing.restore(state),
  );
  await linkRows(listing);
}
