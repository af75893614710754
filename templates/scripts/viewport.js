// The frame around a diagram. Zooming resizes the picture and panning scrolls the frame, so the picture cannot leave
// it.

const ZOOM_STEP = 1.4;
const LARGEST_SCALE = 4;
const LEGIBLE_SCALE = 0.8;
const SMALLEST_WHOLE_SCALE = 0.55;

class Viewport {
  /** A picture wider than its frame starts with its top node in the middle, or whole if it can still be read so. */
  #centring = new ResizeObserver(() => {
    if (!this.frame.clientWidth) return;
    this.pan(centreOf(this.frame).x - centreOf(this.svg.querySelector("ellipse")).x, 0);
    const shown = this.frame.clientWidth / this.frame.scrollWidth;
    if (shown < 1 && shown * this.scale >= SMALLEST_WHOLE_SCALE) this.fit();
  });

  constructor(frame) {
    Object.assign(this, { frame, svg: frame.querySelector("svg") });
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.drawn = { x, y, width, height };
    this.#setBox(this.drawn);
    this.#centring.observe(frame);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    for (const type of ["touchstart", "touchmove", "touchend"])
      frame.addEventListener(type, (event) => this.#pinch(event), { passive: false });
  }

  buttons() {
    return [
      button("+", () => this.zoom(ZOOM_STEP), { "aria-label": gettext("Zoom in") }),
      button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": gettext("Zoom out") }),
      button(gettext("Fit"), () => this.fit()),
    ];
  }

  /** Pixels in one unit of the diagram. */
  get scale() {
    return this.svg.getBoundingClientRect().width / this.svg.viewBox.baseVal.width;
  }

  pan(dx, dy) {
    this.#centring.disconnect();
    this.frame.scrollBy(-dx, -dy);
  }

  /** The point `at`, in the window's coordinates, stays where it is. */
  zoom(factor, at = centreOf(this.frame)) {
    const { frame, svg } = this;
    const before = svg.getBoundingClientRect();
    const scale = Math.min(this.scale * factor, LARGEST_SCALE);
    if (factor < 1 && before.width * factor <= frame.clientWidth && before.height * factor <= frame.clientHeight)
      return this.fit();
    frame.style.setProperty("--held-height", `${frame.offsetHeight}px`);
    frame.style.setProperty("--scale", scale);
    frame.classList.add("zoomed");
    const after = svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.pan(at.x - after.x - (at.x - before.x) * grown, at.y - after.y - (at.y - before.y) * grown);
  }

  fit() {
    this.frame.classList.remove("zoomed");
    this.frame.classList.add("fitted");
  }

  /** Take in whatever is now drawn outside the picture's own frame. */
  enclose() {
    const [box, { x, y, width, height }, margin] = [this.svg.getBBox(), this.drawn, 4];
    const [left, top] = [Math.min(x, box.x - margin), Math.min(y, box.y - margin)];
    const [right, bottom] = [
      Math.max(x + width, box.x + box.width + margin),
      Math.max(y + height, box.y + box.height + margin),
    ];
    this.#setBox({ x: left, y: top, width: right - left, height: bottom - top });
  }

  makeLegible() {
    this.fit();
    if (this.scale < LEGIBLE_SCALE) this.zoom(LEGIBLE_SCALE / this.scale);
  }

  /** Scroll the frame until a part of the picture stands well inside it. */
  reveal(part) {
    const [frame, { x, y }] = [this.frame.getBoundingClientRect(), centreOf(part)];
    const shift = (place, start, length) =>
      Math.abs(start + length / 2 - place) > 0.4 * length ? start + length / 2 - place : 0;
    this.pan(shift(x, frame.x, frame.width), shift(y, frame.y, frame.height));
  }

  /** Act on a key that zooms or pans. Returns whether it was one. */
  press({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) {
      if (key in DIRECTIONS) this.pan(...DIRECTIONS[key].map((step) => -40 * step));
      return key in DIRECTIONS;
    }
    if (key === "+" || key === "=") this.zoom(ZOOM_STEP);
    else if (key === "-") this.zoom(1 / ZOOM_STEP);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  #setBox({ x, y, width, height }) {
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.frame.style.setProperty("--width", width);
    this.frame.style.setProperty("--height", height);
  }

  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY / 300), { x: event.clientX, y: event.clientY });
  }

  #pinch(event) {
    const before = this.fingers;
    const [a, b] = event.touches;
    this.fingers = b && {
      x: (a.clientX + b.clientX) / 2,
      y: (a.clientY + b.clientY) / 2,
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (!this.fingers) return;
    if (event.cancelable) event.preventDefault();
    if (!before) return;
    this.pan(this.fingers.x - before.x, this.fingers.y - before.y);
    this.zoom(this.fingers.span / before.span, this.fingers);
  }
}

function centreOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
