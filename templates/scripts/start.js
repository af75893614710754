// Where the script starts. All that it does only adds to pages that are readable without it.

/** @import { Display } from "./types.js" */
import { Address } from "./address.js";
import { explainArrows } from "./arrows.js";
import { followConceptLinks } from "./concept-links.js";
import { nameCountedSets } from "./counted.js";
import { findAll } from "./elements.js";
import { followEvidenceLinks } from "./evidence.js";
import { addExplorer } from "./explorer.js";
import { addListing } from "./listing.js";
import { makeRoomForLongCells } from "./long-cells.js";
import { addNesting } from "./nesting.js";
import { fitTablesWhenPrinting } from "./print.js";
import { addSearch } from "./search.js";
import { makeSortable } from "./sorting.js";
import { addTester } from "./tester.js";
import { addZoomToWideFigures } from "./viewport.js";
import { trackVisits } from "./visits.js";
import { addWalker } from "./walker.js";

/** @param {HTMLElement} page */
async function enhance(page) {
  const address = new Address(page);

  /**
   * Call `add` for each part of the page that matches.
   * @template {Element} T
   * @template R
   * @param {string} selector
   * @param {new () => T} type
   * @param {(part: T, address: Address) => R} add
   */
  const each = (selector, type, add) => Promise.all(findAll(page, selector, type).map((part) => add(part, address)));

  page.classList.add("scripted");
  nameCountedSets(page);
  findAll(page, "table.listing:not(.contexts)", HTMLTableElement).forEach(makeRoomForLongCells);
  addZoomToWideFigures(page);
  const found = await Promise.all([
    each(".explorer", HTMLElement, addExplorer),
    each(".navigator", HTMLElement, addWalker),
  ]);
  /** @type {Set<Display>} */
  const displays = new Set(found.flat());
  await Promise.all([
    each("table[data-listing]", HTMLTableElement, addListing),
    each("table.contexts", HTMLTableElement, makeSortable),
    each("table.arrows", HTMLTableElement, explainArrows),
    each(".tester", HTMLElement, addTester),
    each(".search", HTMLElement, addSearch),
    each(".nesting", HTMLElement, (place) => addNesting(place, address, displays)),
  ]);
  await followConceptLinks(address, displays);
  await followEvidenceLinks(address);
  page.classList.add("ready");
}

trackVisits();
fitTablesWhenPrinting();
// A single-file bundle holds many pages.
document.querySelectorAll("main").forEach(enhance);
