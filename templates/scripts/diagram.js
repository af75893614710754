// The geometry of a drawn lattice: its view, its nodes' positions and its labels.

const LEAST_DROP = 10;

class Diagram {
  constructor(figure) {
    this.figure = figure;
    this.svg = figure.querySelector("svg");
    const intents = figure.dataset.intents.split(" ").map(fromHex);
    this.nodes = intents.map((intent, index) => ({ index, intent, parts: [], edges: [] }));
    for (const group of this.svg.querySelectorAll("[data-node]")) {
      const circle = group.querySelector("ellipse");
      const home = { x: circle.cx.baseVal.value, y: circle.cy.baseVal.value };
      Object.assign(this.nodes[group.dataset.node], { group, home, ...home }).parts.push(group);
    }
    for (const label of this.svg.querySelectorAll("[data-of]")) this.nodes[label.dataset.of].parts.push(label);
    this.edges = [...this.svg.querySelectorAll(".cover")].map((group) => {
      const edge = { group, lower: this.nodes[group.dataset.lower], upper: this.nodes[group.dataset.upper] };
      edge.lower.edges.push(edge);
      edge.upper.edges.push(edge);
      return edge;
    });
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    this.svg.style.setProperty("--natural", `${1.25 * height}px`);
  }

  nodeAt(target) {
    const group = target.closest("[data-node], [data-of]");
    return group && this.nodes[group.dataset.node ?? group.dataset.of];
  }

  /** Units of the diagram in one pixel. */
  get unit() {
    return 1 / this.svg.getScreenCTM().a;
  }

  pan(dx, dy) {
    const view = this.svg.viewBox.baseVal;
    view.x -= dx * this.unit;
    view.y -= dy * this.unit;
  }

  zoom(factor, pointer) {
    const view = this.svg.viewBox.baseVal;
    const scale = Math.min(Math.max(1 / factor, 40 / view.width), (3 * this.whole.width) / view.width);
    const centre = pointer
      ? new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(this.svg.getScreenCTM().inverse())
      : { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    view.x = centre.x - (centre.x - view.x) * scale;
    view.y = centre.y - (centre.y - view.y) * scale;
    view.width *= scale;
    view.height *= scale;
    this.figure.classList.add("zoomed");
  }

  fit() {
    Object.assign(this.svg.viewBox.baseVal, this.whole);
    this.figure.classList.remove("zoomed");
  }

  reveal(node) {
    const frame = this.svg.parentNode.getBoundingClientRect();
    const { x, y } = node.group.getBoundingClientRect();
    if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) {
      this.pan(frame.x + frame.width / 2 - x, frame.y + frame.height / 2 - y);
    }
  }

  /** Move a node, but never past a neighbour: every cover keeps going upward. */
  move(node, x, y) {
    for (const { lower, upper } of node.edges) {
      y = lower === node ? Math.max(y, upper.y + LEAST_DROP) : Math.min(y, lower.y - LEAST_DROP);
    }
    Object.assign(node, { x, y });
    for (const part of node.parts) part.setAttribute("transform", `translate(${x - node.home.x} ${y - node.home.y})`);
    for (const { group, lower, upper } of node.edges) {
      group.querySelector("path").setAttribute("d", `M${lower.x},${lower.y}L${upper.x},${upper.y}`);
    }
  }

  /** The node nearest to this one in a direction, preferring those straight ahead. */
  toward(from, dx, dy) {
    const cost = ({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      return ahead > 0 ? ahead + 1.5 * Math.abs((x - from.x) * dy + (y - from.y) * dx) : Infinity;
    };
    return this.nodes.reduce((best, node) => (cost(node) < cost(best) ? node : best), from);
  }

  /** Write every concept's whole intent and extent at its node, as far as the room between nodes allows. */
  addFullLabels(context) {
    const gap = (node, axis) => {
      const others = this.nodes.filter((other) => (other.y === node.y) === (axis === "x") && other !== node);
      return Math.min(260, ...others.map((other) => Math.abs(other[axis] - node[axis])));
    };
    const size = Math.min(12, Math.max(9, Math.min(...this.nodes.map((node) => gap(node, "x"))) / 7));
    for (const node of this.nodes) {
      const letters = Math.max(6, Math.floor(gap(node, "x") / (0.56 * size)));
      const most = Math.max(1, Math.floor((gap(node, "y") / 2 - 9) / size));
      const group = document.createElementNS(this.svg.namespaceURI, "g");
      group.setAttribute("class", node.group.matches(".lit") ? "label whole lit" : "label whole");
      group.dataset.of = node.index;
      const write = (line, y, look) => {
        const text = group.appendChild(document.createElementNS(this.svg.namespaceURI, "text"));
        const attributes = { x: node.home.x, y, "font-size": size, "paint-order": "stroke", "stroke-width": 2.5, ...look };
        for (const [name, value] of Object.entries(attributes)) text.setAttribute(name, value);
        text.textContent = line;
      };
      const above = fitted(context.attributes.list(node.intent), letters, most);
      const below = fitted(context.objects.list(context.objects.having(node.intent)), letters, most);
      above.forEach((line, i) => write(line, node.home.y - 11 - size * (above.length - 1 - i), { fill: "#17508f" }));
      below.forEach((line, i) => write(line, node.home.y + 8 + size * (i + 1), { fill: "#1c1c1c", "font-style": "italic" }));
      node.group.parentNode.append(group);
      node.parts.push(group);
      this.move(node, node.x, node.y);
    }
  }

  /** The content of NAME.layout.json. */
  layout(context) {
    const keys = (names) => {
      const seen = new Map();
      return names.map((name) => (seen.set(name, (seen.get(name) ?? 0) + 1).get(name) > 1 ? `${name} (${seen.get(name)})` : name));
    };
    const [attributes, objects] = [keys(context.attributes.names), keys(context.objects.names)];
    const nodes = this.nodes.map(({ intent, x, y }) => ({
      intent: members(intent).map((m) => attributes[m]),
      objects: objects.filter((_, g) => context.objects.sets[g] === intent).slice(0, 5),
      x: +x.toFixed(1),
      y: +y.toFixed(1),
    }));
    return `{"format": 1, "nodes": [\n${nodes.map((node) => JSON.stringify(node)).join(",\n")}\n]}\n`;
  }
}

/** Names on at most `most` lines; "+4" stands for four more. */
function fitted(names, letters, most) {
  const lines = [];
  for (const [count, whole] of names.entries()) {
    const name = whole.length > letters ? `${whole.slice(0, letters - 1)}…` : whole;
    if (lines.length && lines.at(-1).length + name.length + 2 <= letters) lines.push(`${lines.pop()}, ${name}`);
    else if (lines.length < most) lines.push(name);
    else return [...lines.slice(0, -1), `${lines.at(-1)} +${names.length - count}`];
  }
  return lines;
}
