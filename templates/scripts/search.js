// Searching the front page: its contexts with their names, the author's pages, and the files that could not be read.

/** @import { Address } from "./address.js" */
/** @import { Names } from "./names.js" */
/** @import { Content } from "./types.js" */
import { linkThrough } from "./address.js";
import { bit } from "./bits.js";
import { reportNamed } from "./data.js";
import { element, fill, findAll } from "./elements.js";
import { folded, searchWords } from "./folding.js";
import { greatest, range, required } from "./lists.js";
import { gettext, series } from "./words.js";

const MOST_HITS = 6;

/**
 * The objects, the attributes or the decisions of a context.
 * @typedef {{ names: Names, say: (names: Content) => Content, link: (index: number) => string }} SearchedNames
 */

/**
 * Hide something on the screen, but not on paper.
 * @type {(part: Element, isOut: boolean) => unknown}
 */
const leaveOut = (part, isOut) => part.classList.toggle("left-out", isOut);

/**
 * Links to the names that hold most of the words.
 * @param {SearchedNames} searched
 * @param {string[]} words
 */
function hitsIn({ names, say, link }, words) {
  const telling = words.filter((word) => words.length === 1 || /[\p{L}\p{N}]/u.test(word));
  const scores = names.folded.map((name) => telling.filter((word) => name.includes(word)).length);
  const best = greatest(scores);
  if (!best) return null;
  const found = names.shortestFirst(range(names.length).filter((i) => scores[i] === best));
  const links = found.slice(0, MOST_HITS).map((i) => element("a", { href: link(i) }, names.text(i)));
  return [element("mark", {}, say(series(links, found.length))), " "];
}

/**
 * The heading of a table or a list, and the sentences between the two.
 * @param {Element} group
 * @returns {Element[]}
 */
function introductionOf(group) {
  const before = required(group.previousElementSibling);
  return before.matches("p") ? [...introductionOf(before), before] : [before];
}

/** A row of the table of contexts, or an item of a list. */
class SearchEntry {
  /** @type {SearchedNames[]} */
  searched = [];

  /** @param {HTMLElement} item */
  constructor(item) {
    this.item = item;
    this.group = required(item.closest(".scroll, ul"));
    this.introduction = introductionOf(this.group);
    const parts = item instanceof HTMLTableRowElement ? [...item.cells] : [item];
    const texts = [this.introduction[0], ...parts].map((part) => part.textContent);
    this.text = folded([...texts, item.dataset.report ?? "", item.dataset.text ?? ""].join(" "));
    this.hits = element("small", { class: "hits" });
    (item.querySelector("th") ?? item).append(this.hits);
  }

  async loadNames() {
    const { report } = this.item.dataset;
    const context = report && (await reportNamed(report))?.context;
    if (!context) return;
    const anchor = required(this.item.querySelector("th a"));
    /** @param {bigint} intent */
    const link = (intent) => linkThrough(anchor, { concept: context.attributes.keysOf(intent) });
    this.searched.push(
      {
        names: context.objects,
        say: (names) => gettext("objects: %(names)s", { names }),
        link: (g) => link(context.intent(bit(g))),
      },
      {
        names: context.attributes,
        say: (names) => gettext("attributes: %(names)s", { names }),
        link: (m) => link(context.concept(bit(m)).intent),
      },
    );
    if (!context.classes) return;
    this.searched.push({
      names: context.classes.attributes,
      say: (names) => gettext("decisions: %(names)s", { names }),
      link: () => required(anchor.getAttribute("href")),
    });
  }

  /**
   * Show the entry, with its hits, only if every word occurs in it. Returns whether they do.
   * @param {string[]} words
   */
  filter(words) {
    const isFound = words.every(
      (word) =>
        this.text.includes(word) || this.searched.some(({ names }) => names.folded.some((name) => name.includes(word))),
    );
    leaveOut(this.item, !isFound);
    fill(this.hits, isFound ? this.searched.map((searched) => hitsIn(searched, words)) : null);
    return isFound;
  }
}

/**
 * @param {HTMLElement} place
 * @param {Address} address
 */
export function addSearch(place, address) {
  const items = findAll(address.page, "tr[data-report], .errors li, .own-pages li", HTMLElement);
  const entries = items.map((item) => new SearchEntry(item));
  const label = gettext("Search contexts, names and pages");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label });
  const status = element("span", { role: "status" });
  /** @type {Promise<unknown> | undefined} */
  let namesLoaded;

  async function search() {
    await (namesLoaded ??= Promise.all(entries.map((entry) => entry.loadNames())));
    const words = searchWords(input.value);
    const found = entries.filter((entry) => entry.filter(words));
    const groups = new Set(found.map((entry) => entry.group));
    for (const { group, introduction } of entries) {
      for (const part of [group, ...introduction]) leaveOut(part, !groups.has(group));
    }
    fill(
      status,
      words.length ? gettext("%(found)s of %(total)s", { found: found.length, total: entries.length }) : null,
    );
  }

  input.addEventListener("input", () => {
    address.record({ search: input.value ? [input.value] : null });
    search();
  });
  place.append(element("div", { class: "toolbar" }, input, status));
  return address.watch(
    () => address.part(["search"]),
    (state) => {
      input.value = state?.search?.join(",") ?? "";
      return search();
    },
  );
}
