// Building elements. Names only ever enter the page as text nodes.

function furnished(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  fill(made, children);
  return made;
}

const element = (tag, attributes = {}, ...children) => furnished(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);
const closeButton = (onclick) => button("×", onclick, { class: "close", "aria-label": gettext("Close") });
const paragraph = (...children) => element("p", {}, children);
const caution = (...children) => element("p", { class: "cut" }, children);
const bold = (...children) => element("b", {}, children);
const emptyPanel = () => element("div", { class: "panel", tabindex: -1, "aria-live": "polite" });

/** A button that stays pressed until it is pressed again. */
function toggle(label, changed, attributes = {}) {
  const flip = () => {
    const isOn = made.getAttribute("aria-pressed") !== "true";
    made.setAttribute("aria-pressed", isOn);
    changed(isOn);
  };
  const made = button(label, flip, { "aria-pressed": false, ...attributes });
  return made;
}

/**
 * Replace an element's content without losing the keyboard's place. Children are nodes, text, lists of them or null.
 */
function fill(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child !== null) content.append(child);
  parent.replaceChildren(content);
  if (hadFocus) parent.focus({ preventScroll: true });
}

/** Hide something on the screen, but not on paper. */
const leaveOut = (part, isOut) => part.classList.toggle("left-out", isOut);

function download(name, type, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

const range = (count) => Array.from({ length: count }, (_, i) => i);
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
