// Mouse, touch and keyboard on a diagram. A finger scrolls, and drags nodes only after "Move nodes" is pressed.

const LEAST_DRAG = 4;
const KEY_STEP = 10;

class Steering {
  #wasDragged = false;

  /** `pick(node, isSecond)` is told of a choice, with null for none, and `moved()` of the end of a move. */
  constructor(diagram, viewport, { pick, moved }) {
    Object.assign(this, { diagram, viewport, pick, moved });
    const { frame, svg } = viewport;
    svg.setAttribute("role", "group");
    svg.setAttribute(
      "aria-label",
      gettext("Line diagram. The arrow keys move between concepts, and Enter chooses one."),
    );
    frame.removeAttribute("tabindex");
    for (const { group } of diagram.nodes) group.setAttribute("role", "button");
    this.offerFocus(diagram.nodes[0]);
    frame.addEventListener("pointerdown", (event) => this.#drag(event));
    frame.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
  }

  moveButton() {
    return toggle(gettext("Move nodes"), (isOn) => this.viewport.frame.classList.toggle("moving", isOn), {
      class: "for-touch",
    });
  }

  /** Make this the node that Tab reaches. */
  offerFocus(node) {
    for (const other of this.diagram.nodes) other.group.setAttribute("tabindex", other === node ? 0 : -1);
  }

  #click(event) {
    if (this.#wasDragged) return;
    this.pick(this.diagram.nodeAt(event.target) ?? this.diagram.nodeNear(event.clientX, event.clientY), event.shiftKey);
  }

  #drag(start) {
    const { diagram, viewport } = this;
    const isTouch = start.pointerType === "touch";
    this.#wasDragged = false;
    if (start.button !== 0 || !start.isPrimary || (isTouch && !viewport.frame.matches(".moving"))) return;
    const piece =
      diagram.pieceAt(start.target) ?? (isTouch ? diagram.nodeNear(start.clientX, start.clientY)?.piece : null);
    const origin = piece && { x: piece.x, y: piece.y };
    const listening = new AbortController();
    let last = start;
    const follow = (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!event.isPrimary || viewport.fingers || (last === start && Math.hypot(dx, dy) < LEAST_DRAG)) return;
      const { scale } = viewport;
      if (piece)
        diagram.move(piece, origin.x + dx / scale / diagram.stretch.x, origin.y + dy / scale / diagram.stretch.y);
      else viewport.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    };
    const finish = () => {
      listening.abort();
      this.#wasDragged = last !== start;
      if (piece && this.#wasDragged) this.moved();
    };
    addEventListener("pointermove", follow, listening);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, listening);
  }

  #press(event) {
    const { diagram, viewport } = this;
    const { key, shiftKey } = event;
    const node = diagram.nodeAt(event.target);
    const [dx, dy] = DIRECTIONS[key] ?? [];
    if (event.altKey || !node) return false;
    if (viewport.press(event)) {
      if (!(key in DIRECTIONS)) viewport.reveal(node.circle);
    } else if (event.ctrlKey || event.metaKey) return false;
    else if (key in DIRECTIONS && shiftKey) {
      diagram.move(node.piece, node.piece.x + KEY_STEP * dx, node.piece.y + KEY_STEP * dy);
      this.moved();
      this.reveal(node);
    } else if (key in DIRECTIONS) this.#focus(diagram.toward(node, dx, dy));
    else if (key === "Enter" || key === " ") this.pick(node, shiftKey);
    else if (key === "Escape") this.pick(null);
    else return false;
    return true;
  }

  #focus(node) {
    this.offerFocus(node);
    node.group.focus({ preventScroll: true });
    this.reveal(node);
  }

  /** Bring a node into the frame, and into the part of the window that the figure's panel leaves free. */
  reveal(node) {
    this.viewport.reveal(node.circle);
    const { x, y } = centreOf(node.circle);
    const panel = this.viewport.frame.closest("figure").querySelector(".panel").getBoundingClientRect();
    const floor = panel.height && panel.left < x && x < panel.right ? Math.min(panel.top, innerHeight) : innerHeight;
    const margin = 2 * REACH;
    const isUnderPanel = floor < this.viewport.frame.getBoundingClientRect().bottom;
    if (y < margin) scrollBy(0, y - margin);
    else if (isUnderPanel && y > floor - margin) scrollBy(0, y - floor + margin);
  }
}
