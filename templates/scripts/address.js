// A page's state in the fragment of its address, as in #concept=b,d&in=view-bills. Every value is a list of texts.

/** @import { State, StateChanges } from "./types.js" */
import { reportNameOf } from "./data.js";
import { element } from "./elements.js";
import { required } from "./lists.js";
import { VISITED } from "./visits.js";
import { ngettext, series } from "./words.js";

const EMPTY_TEXT = "@";

/**
 * A text as it stands in an address. Brackets are encoded too, so that the link can stand in Markdown.
 * @param {string} text
 */
function encodedText(text) {
  const code = encodeURIComponent(text.toWellFormed?.() ?? text).replaceAll("%20", "+");
  return code.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`) || EMPTY_TEXT;
}

/**
 * The reverse of `encodedText`. It forgives a stray %, as a form's data does.
 * @param {string} code
 */
function decodedText(code) {
  return code === EMPTY_TEXT ? "" : required(new URLSearchParams(`text=${code}`).get("text"));
}

/** @param {StateChanges} state */
function fragmentOf(state) {
  return Object.entries(state)
    .flatMap(([key, list]) => (list ? [`${encodedText(key)}=${list.map(encodedText).join(",")}`] : []))
    .join("&");
}

/**
 * The link to a state of the page that an anchor leads to.
 * @param {Element} anchor
 * @param {StateChanges} state
 */
export function linkThrough(anchor, state) {
  const page = required(anchor.getAttribute("href"));
  return page + (page.startsWith("#") ? "--" : "#") + fragmentOf(state);
}

/**
 * The changes that remove these keys from a state.
 * @param {string[]} keys
 * @returns {StateChanges}
 */
export const without = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

/**
 * @typedef {object} Watcher
 * @property {() => State | null} read
 * @property {(state: State | null) => unknown} changed
 * @property {string} seen What `read` gave last, as JSON.
 */

export class Address {
  /** @type {Watcher[]} */
  #watchers = [];

  /** @param {HTMLElement} page In a single-file bundle every page has an id, with which its fragments begin. */
  constructor(page) {
    this.page = page;
    this.prefix = page.id ? `#${page.id}--` : "#";
    addEventListener("hashchange", async () => {
      for (const watcher of this.#watchers) await this.#notify(watcher);
    });
  }

  /** @returns {State} */
  get state() {
    const fragment = location.hash.startsWith(this.prefix) ? location.hash.slice(this.prefix.length) : "";
    const entries = [...fragment.matchAll(/([^&=]+)=([^&]*)/g)];
    return Object.fromEntries(
      entries.map(([, key, list]) => [decodedText(key), list ? list.split(",").map(decodedText) : []]),
    );
  }

  /**
   * The part of the state that has these keys, or null if it has none of them.
   * @param {string[]} keys
   */
  part(keys) {
    const entries = Object.entries(this.state).filter(([key]) => keys.includes(key));
    return entries.length ? Object.fromEntries(entries) : null;
  }

  /** @param {StateChanges} state */
  link(state) {
    return this.prefix + fragmentOf(state);
  }

  /**
   * The name of a figure or a table in links. If it comes from another report, that report's name stands first.
   * @param {Element} part
   * @param {string} name
   */
  nameOf(part, name) {
    return reportNameOf(part) === this.page.dataset.report ? name : `${reportNameOf(part)}/${name}`;
  }

  /**
   * Note a change that the page shows already. If it `isStep`, Back undoes it.
   * @param {StateChanges} changes
   */
  record(changes, isStep = false) {
    const link = this.link({ ...this.state, ...changes });
    const bare = this.page.id ? `#${this.page.id}` : location.pathname + location.search;
    history[isStep ? "pushState" : "replaceState"](VISITED, "", link === this.prefix ? bare : link);
    for (const watcher of this.#watchers) watcher.seen = JSON.stringify(watcher.read());
  }

  /**
   * Call `changed` with what `read` finds in the address: now if that is not null, and whenever a link or Back
   * changes it.
   * @param {Watcher["read"]} read
   * @param {Watcher["changed"]} changed
   */
  async watch(read, changed) {
    const watcher = { read, changed, seen: "null" };
    this.#watchers.push(watcher);
    await this.#notify(watcher);
  }

  /** @param {Watcher} watcher */
  async #notify(watcher) {
    const before = watcher.seen;
    const state = watcher.read();
    watcher.seen = JSON.stringify(state);
    if (watcher.seen !== before) await watcher.changed(state);
  }
}

/**
 * What a page says of a link whose attributes are gone.
 * @param {string[]} missing
 */
export function goneText(missing) {
  return ngettext(
    "This link names the attribute %(names)s, which is not here any more.",
    "This link names the attributes %(names)s, which are not here any more.",
    missing.length,
    { names: element("span", { class: "m" }, series(missing)) },
  );
}
