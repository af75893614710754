// Walking from concept to concept without a diagram. The panel stands under the concept's row, where the page has one.

/** @import { Address } from "./address.js" */
/** @import { Context } from "./context.js" */
/** @import { Content, Display } from "./types.js" */
import { without } from "./address.js";
import { fromHex } from "./bits.js";
import { CONCEPT_KEYS, aboutConcept, conceptLink, conceptState } from "./concept.js";
import { contextOf } from "./data.js";
import { button, closest, element, emptyPanel, fill, findAll, paragraph, scrollFrameOf } from "./elements.js";
import { required } from "./lists.js";
import { lookup } from "./lookup.js";
import { gettext } from "./words.js";

/** @param {HTMLTableRowElement} row */
export function addWalkButton(row) {
  const title = gettext("Show it whole, and walk to its neighbours");
  row.cells[0].append(element("button", { type: "button", class: "walk", title }, gettext("walk")));
}

/** @implements {Display} */
export class Walker {
  isMain = true;
  /** @type {HTMLTableRowElement | undefined} */
  #chosenRow;
  #panel = emptyPanel();
  #panelRow = element("tr", { class: "answer-row" }, element("td"));

  /**
   * @param {HTMLElement} place
   * @param {HTMLTableElement | null} table The list of concepts.
   * @param {Context} context
   * @param {Address} address
   */
  constructor(place, table, context, address) {
    this.place = place;
    this.table = table;
    this.context = context;
    this.address = address;
    place.append(lookup(context, (attributes, remark) => this.#walkTo(attributes, remark, false)));
    table?.addEventListener("click", (event) => this.#click(event));
    this.#rows.forEach(addWalkButton);
  }

  get #rows() {
    return this.table ? findAll(this.table, "tbody:not([hidden]) tr[data-intent]", HTMLTableRowElement) : [];
  }

  /** @param {Event} event */
  #click({ target }) {
    const row = closest(target, ".walk", HTMLElement)?.closest("tr");
    if (!row) return;
    this.#walkTo(fromHex(required(row.dataset.intent)), null, false);
    this.#panel.focus({ preventScroll: true });
  }

  /**
   * @param {bigint} attributes
   * @param {Content} remark
   * @param {boolean} isStep Whether Back undoes it.
   */
  #walkTo(attributes, remark, isStep) {
    this.choose(attributes, remark, isStep);
    this.bringIntoView();
  }

  /**
   * Show the largest concept that has these attributes.
   * @param {bigint} attributes
   * @param {Content} remark
   */
  choose(attributes, remark = null, isStep = false) {
    const concept = this.context.concept(attributes);
    const state = conceptState(this.context, concept, null);
    const hadFocus = this.#panel.contains(document.activeElement);
    const content = [
      remark,
      aboutConcept(this.context, concept, (intent) => this.#walkTo(intent, null, true)),
      paragraph(
        button(gettext("Close"), () => this.#close()),
        " ",
        conceptLink(this.address.link(state)),
      ),
    ];
    const row = this.#rows.find((row) => row.dataset.intent === concept.intent.toString(16));
    this.address.record(state, isStep);
    this.say(content, row);
    if (hadFocus) this.#panel.focus({ preventScroll: true });
  }

  #close() {
    this.#chosenRow?.querySelector("button")?.focus({ preventScroll: true });
    this.say(null);
    this.address.record(without(CONCEPT_KEYS));
  }

  /**
   * Fill the panel, and put it under a row or else above the table.
   * @param {Content} content
   * @param {HTMLTableRowElement} [row]
   */
  say(content, row) {
    this.#chosenRow?.classList.remove("chosen");
    this.#chosenRow = row;
    fill(this.#panel, content);
    this.#panelRow.remove();
    if (!row) return this.place.append(this.#panel);
    const [cell] = this.#panelRow.cells;
    cell.colSpan = row.cells.length;
    cell.append(this.#panel);
    this.#panelRow.style.setProperty("--room", `${scrollFrameOf(row).clientWidth}px`);
    row.classList.add("chosen");
    row.after(this.#panelRow);
  }

  bringIntoView() {
    for (const part of [this.#panel, this.#chosenRow?.cells[0]]) part?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} place
 * @param {Address} address
 */
export async function addWalker(place, address) {
  const row = required(place.parentElement).querySelector(".navigator ~ * tr[data-intent]");
  return new Walker(place, row?.closest("table") ?? null, await contextOf(place), address);
}
