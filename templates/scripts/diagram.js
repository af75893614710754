// A drawn lattice: its nodes and edges, and where they stand.

/** @import { Concept, Point } from "./types.js" */
import { isSubset } from "./bits.js";
import { centreOf, closest, findAll } from "./elements.js";
import { required } from "./lists.js";

/** How far a node stays below its upper covers. fcareport/draw/ keeps the same; both run tests/vectors/positions.json. */
export const LEAST_DROP = 8;
/** The radius of a fingertip, in pixels. */
export const REACH = 22;

/**
 * @typedef {object} DiagramNode
 * @property {number} index
 * @property {bigint} intent
 * @property {SVGElement} group
 * @property {SVGElement} circle
 * @property {SVGElement[]} parts Its group, labels and leaders.
 */

/** @typedef {{ group: SVGElement, lower: DiagramNode, upper: DiagramNode }} Edge */

/**
 * An edge between two pieces. `drawn` is its path as the build drew it, which may bend around a box.
 * @typedef {{ path: Element, drawn: string, lower: Piece, upper: Piece }} Line
 */

/**
 * The factors by which the pieces are drawn apart, and the room to leave above the key.
 * @typedef {{ x: number, y: number, room: number }} Stretch
 */

/** @type {Stretch} */
export const UNSTRETCHED = { x: 1, y: 1, room: 0 };

/** What can be dragged: a node with its labels, or a box of a nested diagram with all that is in it. */
export class Piece {
  /** @type {Line[]} */
  lines = [];

  /**
   * @param {Element} outline An ellipse or a rectangle.
   * @param {bigint} intent
   * @param {SVGElement[]} parts
   */
  constructor(outline, intent, parts) {
    /** @param {string} name */
    const read = (name) => Number(outline.getAttribute(name));
    const isBox = outline.matches("rect");
    this.intent = intent;
    this.parts = parts;
    this.height = isBox ? read("height") : 0;
    /** Where its centre was drawn. */
    this.home = isBox
      ? { x: read("x") + read("width") / 2, y: read("y") + this.height / 2 }
      : { x: read("cx"), y: read("cy") };
    this.x = this.home.x;
    this.y = this.home.y;
  }
}

/** @param {SVGElement} part */
const nodeIndexOf = (part) => Number(part.dataset.node ?? part.dataset.of);

export class Diagram {
  stretch = UNSTRETCHED;

  /**
   * @param {SVGSVGElement} svg
   * @param {bigint[]} intents
   */
  constructor(svg, intents) {
    this.svg = svg;
    /** @type {DiagramNode[]} */
    this.nodes = [];
    for (const group of this.#all("[data-node]")) {
      const index = nodeIndexOf(group);
      this.nodes[index] = {
        index,
        intent: intents[index],
        group,
        circle: required(group.querySelector("ellipse")),
        parts: [],
      };
    }
    for (const part of this.#all("[data-node], [data-of]")) this.nodes[nodeIndexOf(part)].parts.push(part);
    /** @type {Edge[]} */
    this.edges = this.#all(".cover").map((group) => ({
      group,
      lower: this.nodes[Number(group.dataset.lower)],
      upper: this.nodes[Number(group.dataset.upper)],
    }));
    this.isNested = svg.querySelector(".outer") !== null;
    this.pieces = this.isNested
      ? this.#boxes()
      : this.nodes.map(({ circle, intent, parts }) => new Piece(circle, intent, parts));
    for (const group of this.#all(this.isNested ? ".outer-cover" : ".cover")) this.#addLine(group);
  }

  /** @param {string} selector */
  #all(selector) {
    return findAll(this.svg, selector, SVGElement);
  }

  #boxes() {
    /** @type {Piece[]} */
    const boxes = [];
    for (const group of this.#all(".outer")) {
      const { outer } = group.dataset;
      const inside = this.nodes.filter((node) => node.group.dataset.outer === outer);
      const edges = this.edges.filter((edge) => edge.lower.group.dataset.outer === outer).map((edge) => edge.group);
      const parts = [
        group,
        ...inside.flatMap((node) => node.parts),
        ...edges,
        ...this.#all(`[data-of-outer="${outer}"]`),
      ];
      boxes[Number(outer)] = new Piece(required(group.querySelector("rect")), inside[0].intent, parts);
    }
    return boxes;
  }

  /** @param {SVGElement} group */
  #addLine(group) {
    const path = required(group.querySelector("path"));
    const drawn = required(path.getAttribute("d"));
    const line = {
      path,
      drawn,
      lower: this.pieces[Number(group.dataset.lower)],
      upper: this.pieces[Number(group.dataset.upper)],
    };
    line.lower.lines.push(line);
    line.upper.lines.push(line);
  }

  /**
   * The piece with which a node moves.
   * @param {DiagramNode} node
   */
  pieceOf(node) {
    return this.pieces[this.isNested ? Number(node.group.dataset.outer) : node.index];
  }

  /** @param {EventTarget | null} target */
  nodeAt(target) {
    const part = closest(target, "[data-node], [data-of]", SVGElement);
    return part && this.nodes[nodeIndexOf(part)];
  }

  /** @param {EventTarget | null} target */
  pieceAt(target) {
    const node = this.nodeAt(target);
    if (node) return this.pieceOf(node);
    const box = closest(target, ".outer", SVGElement);
    return box && this.pieces[Number(box.dataset.outer)];
  }

  /**
   * The node within a fingertip of the pointer, or null.
   * @param {MouseEvent} event
   */
  nodeNear({ clientX, clientY }) {
    return this.#cheapest(({ x, y }) => {
      const distance = Math.hypot(x - clientX, y - clientY);
      return distance < REACH ? distance : Infinity;
    });
  }

  /**
   * The node nearest to this one in a direction, preferring those straight ahead.
   * @param {DiagramNode} node
   * @param {[number, number]} direction
   */
  toward(node, [dx, dy]) {
    const from = centreOf(node.circle);
    const nearest = this.#cheapest(({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs((x - from.x) * dy + (y - from.y) * dx);
      return ahead > 0.5 ? ahead + 1.5 * aside : Infinity;
    });
    return nearest ?? node;
  }

  /** @param {(centre: Point) => number} cost */
  #cheapest(cost) {
    const costs = this.nodes.map((node) => cost(centreOf(node.circle)));
    const least = Math.min(...costs);
    return least < Infinity ? this.nodes[costs.indexOf(least)] : null;
  }

  /**
   * Move a piece, but never past a neighbour: every cover keeps going upward.
   * @param {Piece} piece
   * @param {number} x
   * @param {number} y
   */
  move(piece, x, y) {
    piece.x = x;
    piece.y = y;
    for (const { lower, upper } of piece.lines) {
      const drop = LEAST_DROP + (lower.height + upper.height) / 2;
      piece.y = lower === piece ? Math.max(piece.y, upper.y + drop) : Math.min(piece.y, lower.y - drop);
    }
    this.#draw(piece);
  }

  /** Undo all moves. */
  reset() {
    for (const piece of this.pieces) {
      piece.x = piece.home.x;
      piece.y = piece.home.y;
    }
    this.spread(this.stretch);
  }

  /**
   * Draw the pieces apart, and move the key down to stay below them.
   * @param {Stretch} stretch
   */
  spread(stretch) {
    this.stretch = stretch;
    for (const piece of this.pieces) this.#draw(piece);
    const height = Math.max(...this.pieces.map((piece) => piece.y)) - this.pieces[0].home.y;
    const drop = height * (stretch.y - 1) + stretch.room;
    for (const key of this.#all(".key, .swatch")) key.setAttribute("transform", `translate(0 ${drop})`);
  }

  /**
   * How far a piece is shown from where it was drawn. Stretching leaves the first piece's place alone.
   * @param {Piece} piece
   */
  #shift({ x, y, home }) {
    const origin = this.pieces[0].home;
    return [origin.x + (x - origin.x) * this.stretch.x - home.x, origin.y + (y - origin.y) * this.stretch.y - home.y];
  }

  /** @param {Piece} piece */
  #draw(piece) {
    for (const part of piece.parts) part.setAttribute("transform", `translate(${this.#shift(piece).join(" ")})`);
    for (const { path, drawn, lower, upper } of piece.lines) {
      const shifts = [...this.#shift(lower), ...this.#shift(upper)];
      const numbers = required(drawn.match(/-?[\d.]+/g)).map(Number);
      const ends = [...numbers.slice(0, 2), ...numbers.slice(-2)];
      const [x1, y1, x2, y2] = ends.map((number, i) => number + shifts[i]);
      path.setAttribute("d", shifts.some(Boolean) ? `M${x1},${y1}L${x2},${y2}` : drawn);
    }
  }

  /**
   * Light up what is comparable with the chosen concepts and, for a pair, lies between their bounds.
   * @param {Concept[]} chosen
   * @param {Concept[]} bounds The join and the meet, or nothing.
   */
  light(chosen, bounds) {
    const [join, meet] = bounds;
    /** @param {DiagramNode} node */
    const isWithin = ({ intent }) => !join || (isSubset(join.intent, intent) && isSubset(intent, meet.intent));
    /** @type {(node: DiagramNode, concept: Concept) => boolean} */
    const isAbove = (node, concept) => isSubset(node.intent, concept.intent) && isWithin(node);
    /** @type {(node: DiagramNode, concept: Concept) => boolean} */
    const isBelow = (node, concept) => isSubset(concept.intent, node.intent) && isWithin(node);
    /** @type {(node: DiagramNode, concepts: Concept[]) => boolean} */
    const isOneOf = (node, concepts) => concepts.some(({ intent }) => intent === node.intent);
    for (const node of this.nodes) {
      const isLit = chosen.some((concept) => isAbove(node, concept) || isBelow(node, concept));
      for (const part of node.parts) part.classList.toggle("lit", isLit);
      node.group.classList.toggle("chosen", isOneOf(node, chosen));
      node.group.classList.toggle("bound", isOneOf(node, bounds));
    }
    for (const { group, lower, upper } of this.edges) {
      const isLit = chosen.some((concept) =>
        [isAbove, isBelow].some((test) => test(lower, concept) && test(upper, concept)),
      );
      group.classList.toggle("lit", isLit);
    }
    this.svg.classList.toggle("choosing", chosen.length > 0);
  }
}
