// Building and finding elements. Names only ever enter the page as text nodes.

/** @import { Content, Point } from "./types.js" */
import { required } from "./lists.js";
import { gettext } from "./words.js";

/**
 * The attributes of an element. One whose name begins with "on" is a listener, and an undefined one is left out.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes
 */

/**
 * The step [dx, dy] of each arrow key.
 * @type {Record<string, [number, number]>}
 */
export const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Element} made
 * @param {Attributes} attributes
 */
function setAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice("on".length), value);
    else if (value !== undefined) made.setAttribute(name, String(value));
  }
}

/**
 * Make an HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  fill(made, children);
  return made;
}

/**
 * Make an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  fill(made, children);
  return made;
}

/**
 * @param {ParentNode} parent
 * @param {Content} content
 */
function append(parent, content) {
  if (Array.isArray(content)) for (const child of content) append(parent, child);
  else if (content !== null) parent.append(content);
}

/**
 * Replace an element's content without losing the keyboard's place.
 * @param {HTMLElement | SVGElement} parent
 * @param {Content[]} children
 */
export function fill(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  const content = document.createDocumentFragment();
  append(content, children);
  parent.replaceChildren(content);
  if (hadFocus) parent.focus({ preventScroll: true });
}

/** @type {(label: Content, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

/** @param {() => unknown} onclick */
export const closeButton = (onclick) => button("×", onclick, { class: "close", "aria-label": gettext("Close") });

/** @param {Content[]} children */
export const paragraph = (...children) => element("p", {}, children);

/** @param {Content[]} children */
export const caution = (...children) => element("p", { class: "cut" }, children);

/** @param {Content[]} children */
export const hint = (...children) => element("p", { class: "hint" }, children);

/** @param {Content[]} children */
export const bold = (...children) => element("b", {}, children);

export const emptyPanel = () => element("div", { class: "panel", tabindex: -1, "aria-live": "polite" });

/** @param {Content} content */
export const plainText = (content) => element("span", {}, content).textContent;

/**
 * Make a button that stays pressed until it is pressed again.
 * @param {Content} label
 * @param {(isOn: boolean) => unknown} changed
 * @param {Attributes} attributes
 */
export function toggle(label, changed, attributes = {}) {
  const made = button(label, flip, { "aria-pressed": false, ...attributes });
  function flip() {
    const isOn = made.getAttribute("aria-pressed") !== "true";
    made.setAttribute("aria-pressed", String(isOn));
    changed(isOn);
  }
  return made;
}

/**
 * All elements of this type, under `root`, that match a selector.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function findAll(root, selector, type) {
  return [...root.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * The nearest element of this type, at or above an event's target, that matches a selector; or null.
 * @template {Element} T
 * @param {EventTarget | null} target
 * @param {string} selector
 * @param {new () => T} type
 */
export function closest(target, selector, type) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof type ? found : null;
}

/**
 * The frame in which a table, or the table of a cell, scrolls.
 * @param {Element} part
 */
export const scrollFrameOf = (part) => required(closest(part, ".scroll", HTMLElement));

/**
 * The cells of a table's heading.
 * @param {HTMLTableElement} table
 */
export const headCells = (table) => [...required(table.tHead).rows[0].cells];

/**
 * The middle of an element, in the window's coordinates.
 * @param {Element} part
 * @returns {Point}
 */
export function centreOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Let the browser save a text as a file.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}
