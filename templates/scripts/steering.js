// Mouse, touch and keyboard on a diagram. A finger scrolls, and drags nodes only after "Move nodes" is pressed.

/** @import { Diagram, DiagramNode } from "./diagram.js" */
/** @import { Viewport } from "./viewport.js" */
import { REACH } from "./diagram.js";
import { DIRECTIONS, centreOf, toggle } from "./elements.js";
import { required } from "./lists.js";
import { gettext } from "./words.js";

const LEAST_DRAG = 4;
const KEY_STEP = 10;

export class Steering {
  #wasDragged = false;

  /**
   * @param {Diagram} diagram
   * @param {Viewport} viewport
   * @param {(node: DiagramNode | null, isSecond: boolean) => void} pick Is told of a choice, with null for none.
   * @param {() => void} moved Is told of the end of a move.
   */
  constructor(diagram, viewport, pick, moved) {
    this.diagram = diagram;
    this.viewport = viewport;
    this.pick = pick;
    this.moved = moved;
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

  /**
   * Make this the node that Tab reaches.
   * @param {DiagramNode} node
   */
  offerFocus(node) {
    for (const other of this.diagram.nodes) other.group.tabIndex = other === node ? 0 : -1;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.#wasDragged) this.pick(this.diagram.nodeAt(event.target) ?? this.diagram.nodeNear(event), event.shiftKey);
  }

  /**
   * The piece that a pointer takes hold of. For a finger it is enough to be near.
   * @param {PointerEvent} event
   */
  #pieceUnder(event) {
    const near = event.pointerType === "touch" ? this.diagram.nodeNear(event) : null;
    return this.diagram.pieceAt(event.target) ?? (near && this.diagram.pieceOf(near));
  }

  /**
   * Move a piece, or else the picture, until the pointer is let go.
   * @param {PointerEvent} start
   */
  #drag(start) {
    const { diagram, viewport } = this;
    const isScrolling = start.pointerType === "touch" && !viewport.frame.matches(".moving");
    this.#wasDragged = false;
    if (start.button !== 0 || !start.isPrimary || isScrolling) return;
    const piece = this.#pieceUnder(start);
    const { x, y } = piece ?? { x: 0, y: 0 };
    const listening = new AbortController();
    let last = start;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const dx = event.clientX - start.clientX;
      const dy = event.clientY - start.clientY;
      if (!event.isPrimary || viewport.fingers || (last === start && Math.hypot(dx, dy) < LEAST_DRAG)) return;
      const { scale } = viewport;
      if (piece) diagram.move(piece, x + dx / scale / diagram.stretch.x, y + dy / scale / diagram.stretch.y);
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

  /**
   * Act on a key. Returns whether it meant something here.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const node = this.diagram.nodeAt(event.target);
    if (event.altKey || !node) return false;
    if (this.viewport.press(event)) {
      if (!(event.key in DIRECTIONS)) this.viewport.reveal(node.circle);
      return true;
    }
    return !event.ctrlKey && !event.metaKey && this.#pressOnNode(node, event);
  }

  /**
   * @param {DiagramNode} node
   * @param {KeyboardEvent} event
   */
  #pressOnNode(node, { key, shiftKey }) {
    if (key in DIRECTIONS && shiftKey) this.#nudge(node, DIRECTIONS[key]);
    else if (key in DIRECTIONS) this.#focus(this.diagram.toward(node, DIRECTIONS[key]));
    else if (key === "Enter" || key === " ") this.pick(node, shiftKey);
    else if (key === "Escape") this.pick(null, false);
    else return false;
    return true;
  }

  /**
   * @param {DiagramNode} node
   * @param {[number, number]} direction
   */
  #nudge(node, [dx, dy]) {
    const piece = this.diagram.pieceOf(node);
    this.diagram.move(piece, piece.x + KEY_STEP * dx, piece.y + KEY_STEP * dy);
    this.moved();
    this.reveal(node);
  }

  /** @param {DiagramNode} node */
  #focus(node) {
    this.offerFocus(node);
    node.group.focus({ preventScroll: true });
    this.reveal(node);
  }

  /**
   * Bring a node into the frame, and into the part of the window that the figure's panel leaves free.
   * @param {DiagramNode} node
   */
  reveal(node) {
    const { frame } = this.viewport;
    this.viewport.reveal(node.circle);
    const { x, y } = centreOf(node.circle);
    const panel = required(frame.closest("figure")?.querySelector(".panel")).getBoundingClientRect();
    const isOverPanel = panel.height > 0 && panel.left < x && x < panel.right;
    const floor = isOverPanel ? Math.min(panel.top, innerHeight) : innerHeight;
    const margin = 2 * REACH;
    if (y < margin) scrollBy(0, y - margin);
    else if (floor < frame.getBoundingClientRect().bottom && y > floor - margin) scrollBy(0, y - floor + margin);
  }
}
