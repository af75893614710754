// The fields that filter a listing: a text of names, or a slider for the greatest share.

/** @import { Rows } from "./rows.js" */
/** @import { Content } from "./types.js" */
import { element } from "./elements.js";
import { required } from "./lists.js";
import { suggestions, typedNames } from "./name-filter.js";
import { CodedColumn } from "./rows.js";
import { gettext, percent } from "./words.js";

/**
 * The rows that remain or, if the field's text names nothing, why there are none.
 * @typedef {{ found: Uint32Array, problem: Content }} Filtered
 */

export class Filter {
  #shownShare = element("output", {}, percent(1));

  /** @param {HTMLTableCellElement} head */
  constructor(head) {
    const column = head.textContent.trim();
    this.key = required(head.dataset.key);
    this.isShare = head.dataset.filter === "share";
    this.title = this.isShare
      ? gettext("%(column)s at most", { column })
      : gettext("“%(column)s” contains", { column });
    this.input = this.isShare
      ? element("input", { type: "range", min: 0, max: 100, value: 100 })
      : element("input", {
          type: "search",
          value: "",
          placeholder: gettext("exact names"),
          autocomplete: "off",
          autocapitalize: "off",
        });
    this.label = element("label", {}, this.title, " ", this.input, this.isShare ? this.#shownShare : null);
    this.input.addEventListener("input", () => this.#showShare());
  }

  /** What the reader has set; empty if nothing. */
  get text() {
    return this.input.value === this.input.defaultValue ? "" : this.input.value;
  }

  set text(text) {
    this.input.value = text || this.input.defaultValue;
    this.#showShare();
  }

  /** The filter in words, for paper. */
  get description() {
    return `${this.title} ${this.isShare ? this.#shownShare.value : this.text}`;
  }

  #showShare() {
    if (this.isShare) this.#shownShare.value = percent(this.input.valueAsNumber / 100);
  }

  /**
   * @param {Rows} rows
   * @param {Uint32Array} found What the other filters have left.
   * @returns {Filtered}
   */
  apply(rows, found) {
    const column = required(rows.columns.get(this.key));
    if (column instanceof CodedColumn) return { found: column.atMost(found, this.input.valueAsNumber), problem: null };
    const { bits, stray } = typedNames(column.names, this.input.value);
    if (stray !== null) return { found: new Uint32Array(), problem: suggestions(column.names, this.input, stray) };
    return { found: column.matching(found, bits), problem: null };
  }
}
