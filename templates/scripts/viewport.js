// The frame around a diagram. Zooming resizes the picture and panning scrolls the frame, so the picture stays inside.

/** @import { Point, Size } from "./types.js" */
import { DIRECTIONS, button, centreOf, element, findAll, scrollFrameOf } from "./elements.js";
import { required } from "./lists.js";
import { gettext } from "./words.js";

const ZOOM_STEP = 1.4;
const PAN_STEP = 40;
const LARGEST_SCALE = 4;
const LEGIBLE_SCALE = 0.8;
const SMALLEST_WHOLE_SCALE = 0.55;
/** Turning the wheel by this many pixels zooms by the factor e. */
const WHEEL_PIXELS = 300;

export class Viewport {
  /**
   * What the buttons and keys keep in view as they zoom, such as the chosen node.
   * @type {Element | null}
   */
  subject = null;
  /**
   * While two fingers touch the frame, their middle and their distance.
   * @type {(Point & { span: number }) | null}
   */
  fingers = null;
  #opening = new ResizeObserver(() => this.#open());
  #drawn;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    this.svg = required(frame.querySelector("svg"));
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.#drawn = { x, y, width, height };
    this.#setBox(this.#drawn);
    this.#opening.observe(frame);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
      frame.addEventListener(type, (event) => this.#pinch(event), { passive: false });
    }
  }

  /** A picture wider than its frame starts with its top node in the middle, or whole if it can still be read so. */
  #open() {
    if (!this.frame.clientWidth) return;
    this.pan(centreOf(this.frame).x - centreOf(this.svg.querySelector("ellipse") ?? this.svg).x, 0);
    const shown = this.frame.clientWidth / this.frame.scrollWidth;
    if (shown < 1 && shown * this.scale >= SMALLEST_WHOLE_SCALE) this.fit();
  }

  buttons() {
    return [
      button("+", () => this.#zoomOnSubject(ZOOM_STEP), { "aria-label": gettext("Zoom in") }),
      button("−", () => this.#zoomOnSubject(1 / ZOOM_STEP), { "aria-label": gettext("Zoom out") }),
      button(gettext("Fit"), () => this.fit()),
    ];
  }

  /** Pixels in one unit of the diagram. */
  get scale() {
    return this.svg.getBoundingClientRect().width / this.svg.viewBox.baseVal.width;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#opening.disconnect();
    this.frame.scrollBy(-dx, -dy);
  }

  /** @param {number} factor */
  #zoomOnSubject(factor) {
    this.#zoom(factor, centreOf(this.subject ?? this.frame));
    if (this.subject) this.reveal(this.subject);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the window that stays where it is.
   */
  #zoom(factor, fixed) {
    const { frame, svg } = this;
    const before = svg.getBoundingClientRect();
    const wouldFit = before.width * factor <= frame.clientWidth && before.height * factor <= frame.clientHeight;
    if (factor < 1 && wouldFit) return this.fit();
    frame.style.setProperty("--held-height", `${frame.offsetHeight}px`);
    frame.style.setProperty("--scale", String(Math.min(this.scale * factor, LARGEST_SCALE)));
    frame.classList.add("zoomed");
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.pan(fixed.x - after.x - (fixed.x - before.x) * grown, fixed.y - after.y - (fixed.y - before.y) * grown);
  }

  fit() {
    this.frame.classList.remove("zoomed");
    this.frame.classList.add("fitted");
  }

  /** Enlarge the picture's own box to take in whatever is now drawn outside it. */
  enclose() {
    const margin = 4;
    const drawn = this.#drawn;
    const now = this.svg.getBBox();
    const left = Math.min(drawn.x, now.x - margin);
    const top = Math.min(drawn.y, now.y - margin);
    const right = Math.max(drawn.x + drawn.width, now.x + now.width + margin);
    const bottom = Math.max(drawn.y + drawn.height, now.y + now.height + margin);
    this.#setBox({ x: left, y: top, width: right - left, height: bottom - top });
  }

  makeLegible() {
    this.fit();
    if (this.scale < LEGIBLE_SCALE) this.#zoom(LEGIBLE_SCALE / this.scale, centreOf(this.frame));
  }

  /**
   * Scroll the frame until a part of the picture stands well inside it.
   * @param {Element} part
   */
  reveal(part) {
    const { width, height } = this.frame.getBoundingClientRect();
    const dx = centreOf(this.frame).x - centreOf(part).x;
    const dy = centreOf(this.frame).y - centreOf(part).y;
    this.pan(Math.abs(dx) > 0.4 * width ? dx : 0, Math.abs(dy) > 0.4 * height ? dy : 0);
  }

  /**
   * Act on a key that zooms or pans. Returns whether it was one.
   * @param {KeyboardEvent} event
   */
  press({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) {
      if (key in DIRECTIONS) this.pan(-PAN_STEP * DIRECTIONS[key][0], -PAN_STEP * DIRECTIONS[key][1]);
      return key in DIRECTIONS;
    }
    if (key === "+" || key === "=") this.#zoomOnSubject(ZOOM_STEP);
    else if (key === "-") this.#zoomOnSubject(1 / ZOOM_STEP);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  /** @param {Point & Size} box */
  #setBox({ x, y, width, height }) {
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.frame.style.setProperty("--width", String(width));
    this.frame.style.setProperty("--height", String(height));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoom(Math.exp(-event.deltaY / WHEEL_PIXELS), { x: event.clientX, y: event.clientY });
  }

  /** @param {TouchEvent} event */
  #pinch(event) {
    const before = this.fingers;
    this.fingers = null;
    if (event.touches.length < 2) return;
    const [a, b] = event.touches;
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    this.fingers = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, span };
    if (event.cancelable) event.preventDefault();
    if (!before) return;
    this.pan(this.fingers.x - before.x, this.fingers.y - before.y);
    this.#zoom(span / before.span, this.fingers);
  }
}

/**
 * Give the same frame and buttons to those plain figures, such as graphs, that the page could only show shrunk.
 * @param {HTMLElement} page
 */
export function addZoomToWideFigures(page) {
  const room = page.clientWidth;
  for (const svg of findAll(page, "figure.plain > .scroll > svg.diagram", SVGSVGElement)) {
    if (svg.viewBox.baseVal.width * LEGIBLE_SCALE <= room) continue;
    const frame = scrollFrameOf(svg);
    frame.className = "viewport";
    required(frame.parentElement).className = "graph live";
    const viewport = new Viewport(frame);
    frame.before(element("div", { class: "toolbar" }, viewport.buttons()));
    frame.addEventListener("keydown", (event) => viewport.press(event) && event.preventDefault());
  }
}
