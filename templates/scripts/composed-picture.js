// The picture of a composition, made of the drawings in views.js.

/** @import { Box } from "./boxes.js" */
/** @import { Composition, Pair } from "./composition.js" */
/** @import { Content, Coordinates, Drawing, Slice, ViewData, ViewsData, Wedge } from "./types.js" */
import { fromHex, size } from "./bits.js";
import { BOX_PADDING, placeBoxes } from "./boxes.js";
import { shape } from "./elements.js";
import { legend } from "./legend.js";
import { FONT_FAMILY, FONT_SIZE, LINE_HEIGHT, textWidth } from "./lettering.js";
import { sum } from "./lists.js";
import { Pens, tenths } from "./pens.js";
import { numberFormat } from "./words.js";

const MARGIN = 6;

/**
 * One copy of the inner lattice.
 * @typedef {object} Copy
 * @property {number} outer The index of its outer concept.
 * @property {number} start The number of its first node in the whole picture.
 * @property {Pair[]} pairs
 * @property {Drawing} drawing
 * @property {(point: Coordinates) => Coordinates} at Where a point of the drawing comes to lie.
 */

/**
 * A pair without objects shows its count only if it is a concept.
 * @param {Pair} pair
 */
const hasCount = (pair) => pair.count > 0 || pair.isConcept;

/**
 * A point moved by one step toward a goal.
 * @type {(point: Coordinates, goal: Coordinates, step: number) => Coordinates}
 */
function nearer(point, goal, step) {
  const share = step / Math.hypot(goal[0] - point[0], goal[1] - point[1]);
  return point.map((own, axis) => own + share * (goal[axis] - own));
}

export class ComposedPicture {
  /**
   * From the back to the front.
   * @type {Record<"outerEdges" | "boxes" | "edges" | "nodes" | "labels", Content[]>}
   */
  #layers = { outerEdges: [], boxes: [], edges: [], nodes: [], labels: [] };

  /**
   * @param {Composition} composition
   * @param {ViewsData} data
   */
  constructor(composition, { style, slices }) {
    this.composition = composition;
    this.style = style;
    this.pens = new Pens(style);
    /** @type {Slice[]} */
    this.slices = (slices ?? []).map((slice) => ({ ...slice, objects: fromHex(slice.objects) }));
  }

  svg() {
    const { outer } = this.composition;
    const { left, top, right, bottom } = outer ? this.#drawNested(outer) : this.#drawSingle();
    const key = legend(this.composition, this.slices, this.pens, right - left);
    key.group.setAttribute("transform", `translate(${tenths((left + right - key.width) / 2)} ${tenths(bottom)})`);
    this.#layers.labels.push(shape("g", { class: "key" }, key.group));
    const width = Math.round(Math.max(right - left, key.width) + 2 * MARGIN);
    const height = Math.round(bottom + key.height - top + MARGIN);
    const viewBox = [tenths((left + right - width) / 2), tenths(top - MARGIN), width, height].join(" ");
    const font = { "font-family": FONT_FAMILY, "font-size": FONT_SIZE, "text-anchor": "middle" };
    return shape("svg", { class: "diagram", width, height, viewBox }, shape("g", font, Object.values(this.#layers)));
  }

  /** Draw the inner view alone, and return its bounds. */
  #drawSingle() {
    const { labelled } = this.composition.inner;
    this.#drawCopy(0, labelled, 0, 0);
    return { left: 0, top: 0, right: labelled.width, bottom: labelled.height };
  }

  /**
   * Draw the boxes with their copies, and return their bounds.
   * @param {ViewData} outer
   */
  #drawNested(outer) {
    const { boxes, lines } = placeBoxes(outer, this.composition.inner, this.composition.pairs, this.style.box);
    outer.covers.forEach(([lower, upper], k) => {
      const line = this.pens.line(lines[k], "object", 1.8);
      this.#layers.outerEdges.push(
        shape("g", { class: "outer-cover", "data-lower": lower, "data-upper": upper }, line),
      );
    });
    boxes.forEach((box, o) => this.#drawBox(box, o));
    const xs = lines.flat().map(([x]) => x);
    return {
      left: Math.min(...boxes.map((box) => box.left), ...xs),
      top: Math.min(...boxes.map((box) => box.top)),
      right: Math.max(...boxes.map((box) => box.left + box.width), ...xs),
      bottom: Math.max(...boxes.map((box) => box.top + box.height)),
    };
  }

  /**
   * @param {Box} box
   * @param {number} outer
   */
  #drawBox({ left, top, width, height, drawing, heading }, outer) {
    const { ink, outerCorner } = this.style;
    const middle = left + width / 2;
    const place = { x: tenths(left), y: tenths(top), width: tenths(width), height: tenths(height) };
    const frame = shape("rect", { ...place, rx: outerCorner, fill: ink.outer, stroke: ink.edge, "stroke-width": 1.2 });
    this.#layers.boxes.push(shape("g", { class: "outer", "data-outer": outer }, frame));
    heading.forEach((line, row) => {
      const y = top + 2 * BOX_PADDING + (row + 0.5) * LINE_HEIGHT;
      const text = this.pens.text([middle, y], textWidth(line), line, "attribute");
      this.#layers.labels.push(shape("g", { class: "label attribute", "data-of-outer": outer }, text));
    });
    this.#drawCopy(outer, drawing, middle - drawing.width / 2, top + height - BOX_PADDING - drawing.height);
  }

  /**
   * @param {number} outer
   * @param {Drawing} drawing
   * @param {number} left
   * @param {number} top
   */
  #drawCopy(outer, drawing, left, top) {
    const pairs = this.composition.pairs[outer];
    /** @type {Copy} */
    const copy = { outer, start: outer * pairs.length, pairs, drawing, at: ([x, y]) => [left + x, top + y] };
    this.#drawEdges(copy);
    this.#drawLeaders(copy);
    this.#drawNodes(copy);
    this.#drawLabels(copy);
  }

  /** @param {Copy} copy */
  #drawEdges({ start, pairs, drawing, at }) {
    for (const [lower, upper] of this.composition.inner.covers) {
      const isFaint = !pairs[lower].isConcept || !pairs[upper].isConcept;
      const line = this.pens.line([at(drawing.nodes[lower]), at(drawing.nodes[upper])], isFaint ? "faint" : "edge", 1);
      const ends = { "data-lower": start + lower, "data-upper": start + upper };
      this.#layers.edges.push(shape("g", { class: isFaint ? "cover faint" : "cover", ...ends }, line));
    }
  }

  /** @param {Copy} copy */
  #drawLeaders({ start, pairs, drawing, at }) {
    const dotted = { "stroke-dasharray": "0.5,3", "stroke-linecap": "round" };
    for (const [x, y, role, i] of drawing.leaders) {
      if (role === "count" && !hasCount(pairs[i])) continue;
      const line = this.pens.line([at(drawing.nodes[i]), at([x, y])], role, 1.5, dotted);
      this.#layers.edges.push(shape("g", { class: "leader", "data-of": start + i }, line));
    }
  }

  /** @param {Copy} copy */
  #drawNodes({ outer, start, pairs, drawing, at }) {
    pairs.forEach((pair, i) => {
      const numbers = {
        "data-node": start + i,
        "data-outer": this.composition.outer ? outer : undefined,
        "data-inner": i,
      };
      const disc = this.pens.disc(at(drawing.nodes[i]), drawing.radius, pair.isConcept ? this.#wedges(pair) : null);
      this.#layers.nodes.push(shape("g", { class: pair.isConcept ? "pair concept" : "pair faint", ...numbers }, disc));
    });
  }

  /** @param {Copy} copy */
  #drawLabels({ start, pairs, drawing, at }) {
    for (const [x, y, width, text, role, i] of drawing.texts) {
      const attributes = i === null ? { class: "key" } : { class: `label ${role}`, "data-of": start + i };
      if (role !== "count" || i === null) {
        this.#layers.labels.push(shape("g", attributes, this.pens.text(at([x, y]), width, text, role)));
      } else if (hasCount(pairs[i])) {
        // A faint node is smaller, and its count moves up to it.
        const place = pairs[i].isConcept
          ? [x, y]
          : nearer([x, y], drawing.nodes[i], drawing.radius - this.style.faintRadius);
        this.#layers.labels.push(
          shape("g", attributes, this.pens.pill(at(place), width, numberFormat.format(pairs[i].count))),
        );
      }
    }
  }

  /**
   * The pie of a node. One object among thousands still shows, as a line.
   * @param {Pair} pair
   * @returns {Wedge[]}
   */
  #wedges({ extent, count }) {
    if (!this.slices.length) return [[this.style.ink.object, 1]];
    const present = this.slices.filter(({ objects }) => extent & objects);
    const sizes = present.map(({ objects }) => Math.max(size(extent & objects), this.style.thinnestWedge * count));
    return present.map(({ colour }, k) => [colour, sizes[k] / sum(sizes)]);
  }
}
