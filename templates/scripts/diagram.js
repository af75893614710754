// A drawn lattice: its nodes and edges, and where they stand.

const LEAST_DROP = 8;
const REACH = 22;

/** What can be dragged: a node with its labels, or an outer node of a nested diagram with all that is in it. */
class Piece {
  parts = [];
  lines = [];

  constructor(outline, intent) {
    const read = (name) => Number(outline.getAttribute(name));
    this.height = read("height");
    this.home = { x: read("cx") + read("x") + read("width") / 2, y: read("cy") + read("y") + this.height / 2 };
    Object.assign(this, this.home, { intent });
  }
}

class Diagram {
  /** Full labels draw the pieces further apart by these factors. */
  stretch = { x: 1, y: 1 };

  constructor(svg, intents) {
    const all = (selector) => [...svg.querySelectorAll(selector)];
    this.svg = svg;
    this.nodes = intents.map((intent, index) => ({ index, intent, parts: [] }));
    for (const group of all("[data-node]"))
      Object.assign(this.nodes[group.dataset.node], { group, circle: group.querySelector("ellipse") });
    for (const part of all("[data-node], [data-of]")) this.nodes[part.dataset.node ?? part.dataset.of].parts.push(part);
    this.edges = all(".cover").map((group) => ({
      group,
      lower: this.nodes[group.dataset.lower],
      upper: this.nodes[group.dataset.upper],
    }));
    this.isNested = all(".outer").length > 0;
    this.pieces = this.isNested ? this.#outerPieces(all) : this.nodes.map((node) => this.#ownPiece(node));
    for (const group of all(this.isNested ? ".outer-cover" : ".cover")) {
      const path = group.querySelector("path");
      const line = {
        path,
        drawn: path.getAttribute("d"),
        lower: this.pieces[group.dataset.lower],
        upper: this.pieces[group.dataset.upper],
      };
      for (const piece of [line.lower, line.upper]) piece.lines.push(line);
    }
  }

  #ownPiece(node) {
    return (node.piece = Object.assign(new Piece(node.circle, node.intent), { parts: node.parts }));
  }

  #outerPieces(all) {
    const pieces = [];
    for (const group of all(".outer")) {
      const inside = this.nodes.filter((node) => node.group.dataset.outer === group.dataset.outer);
      const piece = (pieces[group.dataset.outer] = new Piece(group.querySelector("rect"), inside[0].intent));
      for (const node of inside) node.piece = piece;
      piece.parts.push(group, ...inside.flatMap((node) => node.parts));
    }
    for (const label of all("[data-of-outer]")) pieces[label.dataset.ofOuter].parts.push(label);
    for (const edge of this.edges) edge.lower.piece.parts.push(edge.group);
    return pieces;
  }

  nodeAt(target) {
    const group = target.closest("[data-node], [data-of]");
    return group && this.nodes[group.dataset.node ?? group.dataset.of];
  }

  pieceAt(target) {
    return this.nodeAt(target)?.piece ?? this.pieces[target.closest(".outer")?.dataset.outer];
  }

  /** The node within a fingertip of a point of the window. */
  nodeNear(x, y) {
    return this.#cheapest((centre) => {
      const distance = Math.hypot(centre.x - x, centre.y - y);
      return distance < REACH ? distance : Infinity;
    });
  }

  /** The node nearest to this one in a direction, preferring those straight ahead. */
  toward(node, dx, dy) {
    const from = centreOf(node.circle);
    const cost = ({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      return ahead > 0.5 ? ahead + 1.5 * Math.abs((x - from.x) * dy + (y - from.y) * dx) : Infinity;
    };
    return this.#cheapest(cost) ?? node;
  }

  #cheapest(cost) {
    const costs = this.nodes.map((node) => cost(centreOf(node.circle)));
    const least = Math.min(...costs);
    return least < Infinity ? this.nodes[costs.indexOf(least)] : null;
  }

  /** Move a piece, but never past a neighbour: every cover keeps going upward. */
  move(piece, x, y) {
    for (const { lower, upper } of piece.lines) {
      const drop = LEAST_DROP + (lower.height + upper.height) / 2;
      y = lower === piece ? Math.max(y, upper.y + drop) : Math.min(y, lower.y - drop);
    }
    this.#draw(Object.assign(piece, { x, y }));
  }

  reset() {
    for (const piece of this.pieces) Object.assign(piece, piece.home);
    this.spread(this.stretch);
  }

  spread(stretch) {
    this.stretch = stretch;
    for (const piece of this.pieces) this.#draw(piece);
    const lowest = this.pieces.reduce((a, b) => (a.y > b.y ? a : b));
    const drop = (lowest.y - this.pieces[0].home.y) * (stretch.y - 1) + (stretch.room ?? 0);
    for (const key of this.svg.querySelectorAll(".key, .swatch")) key.setAttribute("transform", `translate(0 ${drop})`);
  }

  /** How far a piece is shown from where it was drawn. Stretching leaves the first piece's place alone. */
  #shift({ x, y, home }) {
    const origin = this.pieces[0].home;
    return [origin.x + (x - origin.x) * this.stretch.x - home.x, origin.y + (y - origin.y) * this.stretch.y - home.y];
  }

  #draw(piece) {
    for (const part of piece.parts) part.setAttribute("transform", `translate(${this.#shift(piece).join(" ")})`);
    for (const { path, drawn, lower, upper } of piece.lines) {
      const shifts = [...this.#shift(lower), ...this.#shift(upper)];
      const [x1, y1, x2, y2] = drawn.match(/-?[\d.]+/g).map((number, i) => Number(number) + shifts[i]);
      path.setAttribute("d", `M${x1},${y1}L${x2},${y2}`);
    }
  }

  /**
   * Light up what is comparable with the chosen concepts and, for a pair, lies between their `bounds`: join and
   * meet.
   */
  light(chosen, bounds = []) {
    const [join, meet] = bounds;
    const isWithin = (intent) => !join || (isSubset(join.intent, intent) && isSubset(intent, meet.intent));
    const isAbove = (node, concept) => isSubset(node.intent, concept.intent) && isWithin(node.intent);
    const isBelow = (node, concept) => isSubset(concept.intent, node.intent) && isWithin(node.intent);
    for (const node of this.nodes) {
      const isLit = chosen.some((concept) => isAbove(node, concept) || isBelow(node, concept));
      for (const part of node.parts) part.classList.toggle("lit", isLit);
      node.group.classList.toggle(
        "chosen",
        chosen.some(({ intent }) => intent === node.intent),
      );
      node.group.classList.toggle(
        "bound",
        bounds.some(({ intent }) => intent === node.intent),
      );
    }
    for (const { group, lower, upper } of this.edges) {
      const isLit = (concept) => [isAbove, isBelow].some((test) => test(lower, concept) && test(upper, concept));
      group.classList.toggle("lit", chosen.some(isLit));
    }
    this.svg.classList.toggle("choosing", chosen.length > 0);
  }
}
