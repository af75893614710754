// The picture of a composition, made of the drawings in views.js.

const BOX_PADDING = 4;
const EMPTY_BOX = { width: 110, height: 70 };

class ComposedPicture {
  #layers = { edges: [], boxes: [], covers: [], nodes: [], labels: [] };

  constructor(composition, { style, slices }) {
    Object.assign(this, { composition, style, ink: style.ink, pens: new Pens(style) });
    this.slices = slices?.map((slice) => ({ ...slice, objects: fromHex(slice.objects) }));
  }

  svg() {
    const { outer, inner } = this.composition;
    const { width, height } = inner.labelled;
    const boxes = outer ? this.#boxes() : [{ left: 0, top: 0, width, height }];
    if (outer) this.#drawOuter(boxes);
    else this.#drawCopy(0, inner.labelled, 0, 0);
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = [
      Math.max(...boxes.map((box) => box.left + box.width)),
      Math.max(...boxes.map((box) => box.top + box.height)),
    ];
    const key = legend(this.composition, this.slices, this.pens, right - left);
    key.group.setAttribute("transform", `translate(${tenths((left + right - key.width) / 2)} ${tenths(bottom)})`);
    this.#layers.labels.push(shape("g", { class: "key" }, key.group));
    const [across, down] = [Math.max(right - left, key.width) + 12, bottom + key.height - top + 6].map(Math.round);
    const font = {
      "font-family": "Helvetica, Arial, 'Liberation Sans', sans-serif",
      "font-size": 14,
      "text-anchor": "middle",
    };
    const viewBox = [tenths((left + right - across) / 2), tenths(top - 6), across, down].join(" ");
    return shape(
      "svg",
      { class: "diagram", width: across, height: down, viewBox },
      shape("g", font, Object.values(this.#layers)),
    );
  }

  /** The outer layout, stretched from the boxes that it was made for to these. The top box grows upward. */
  #boxes() {
    const { outer, inner, pairs } = this.composition;
    const headings = outer.headings.map((names) => wrapped(names, Math.max(inner.compact.width, 150)));
    const around = (content, lines) => ({
      width: Math.max(content.width, ...lines.map((line) => textWidth(line) + 12)) + 2 * BOX_PADDING,
      height: content.height + LINE_HEIGHT * lines.length + 2 * BOX_PADDING,
    });
    const patterns = pairs.map((row, o) =>
      o === 0 ? inner.labelled : row[0].count ? inner.compact : shrunk(inner.compact),
    );
    const sizes = patterns.map((pattern, o) => around(pattern, headings[o]));
    const [width, height] = ["width", "height"].map((side) => Math.max(1, ...sizes.slice(1).map((own) => own[side])));
    return outer.boxes.map(([across, down], o) => {
      const own = patterns[o] === inner.compact ? { width, height: sizes[o].height } : sizes[o];
      const [x, y] = [(across * width) / this.style.box.width, (down * height) / this.style.box.height];
      const isLast = o === pairs.length - 1;
      const top = o === 0 ? y + height / 2 - own.height : y - (isLast ? height : own.height) / 2;
      return { ...own, x, left: x - own.width / 2, top, pattern: patterns[o], heading: headings[o] };
    });
  }

  #drawOuter(boxes) {
    const { ink } = this;
    for (const [lower, upper] of this.composition.outer.covers) {
      const line = this.pens.line(
        [boxes[lower].x, boxes[lower].top],
        [boxes[upper].x, boxes[upper].top + boxes[upper].height],
        ink.object,
        1.8,
      );
      this.#layers.edges.push(shape("g", { class: "outer-cover", "data-lower": lower, "data-upper": upper }, line));
    }
    boxes.forEach(({ x, left, top, width, height, pattern, heading }, o) => {
      const look = { rx: this.style.outerCorner, fill: ink.outer, stroke: ink.edge, "stroke-width": 1.2 };
      const frame = shape("rect", {
        x: tenths(left),
        y: tenths(top),
        width: tenths(width),
        height: tenths(height),
        ...look,
      });
      this.#layers.boxes.push(shape("g", { class: "outer", "data-outer": o }, frame));
      heading.forEach((line, row) => {
        const text = this.pens.text(
          x,
          top + 2 * BOX_PADDING + (row + 0.5) * LINE_HEIGHT,
          textWidth(line),
          line,
          "attribute",
        );
        this.#layers.labels.push(shape("g", { class: "label attribute", "data-of-outer": o }, text));
      });
      this.#drawCopy(o, pattern, x - pattern.width / 2, top + height - BOX_PADDING - pattern.height);
    });
  }

  #drawCopy(o, pattern, left, top) {
    const { outer, inner, pairs } = this.composition;
    const [row, start] = [pairs[o], o * inner.intents.length];
    const at = ([x, y]) => [left + x, top + y];
    const isCounted = (i) => row[i].count > 0 || row[i].isConcept;
    for (const [lower, upper] of inner.covers) {
      const isFaint = !(row[lower].isConcept && row[upper].isConcept);
      const line = this.pens.line(
        at(pattern.nodes[lower]),
        at(pattern.nodes[upper]),
        isFaint ? this.ink.faint : this.ink.edge,
        1,
      );
      this.#layers.covers.push(
        shape(
          "g",
          { class: isFaint ? "cover faint" : "cover", "data-lower": start + lower, "data-upper": start + upper },
          line,
        ),
      );
    }
    for (const [x, y, role, i] of pattern.leaders.filter(([, , role, i]) => role !== "count" || isCounted(i))) {
      const line = this.pens.line(at(pattern.nodes[i]), at([x, y]), this.ink[role], 1.5, {
        "stroke-dasharray": "0.5,3",
        "stroke-linecap": "round",
      });
      this.#layers.covers.push(shape("g", { class: "leader", "data-of": start + i }, line));
    }
    row.forEach((pair, i) => {
      const numbers = { "data-node": start + i, "data-outer": outer ? o : undefined, "data-inner": i };
      const disc = this.pens.disc(at(pattern.nodes[i]), pattern.radius, pair.isConcept ? this.#wedges(pair) : null);
      this.#layers.nodes.push(shape("g", { class: pair.isConcept ? "pair concept" : "pair faint", ...numbers }, disc));
    });
    for (const [x, y, width, text, role, i] of pattern.texts) {
      if (role === "count" && !isCounted(i)) continue;
      const place =
        role === "count" && !row[i].isConcept
          ? nearer([x, y], pattern.nodes[i], pattern.radius - this.style.faintRadius)
          : [x, y];
      const content =
        role === "count"
          ? this.pens.pill(...at(place), width, numberFormat.format(row[i].count))
          : this.pens.text(...at(place), width, text, role);
      this.#layers.labels.push(
        shape("g", i === null ? { class: "key" } : { class: `label ${role}`, "data-of": start + i }, content),
      );
    }
  }

  /** Pairs of a colour and a share. One object among thousands still shows, as a line. */
  #wedges({ extent, count }) {
    if (!this.slices) return [[this.ink.object, 1]];
    const counts = this.slices
      .map(({ colour, objects }) => [colour, count && size(extent & objects)])
      .filter(([, own]) => own);
    const sizes = counts.map(([, own]) => Math.max(own, this.style.thinnestWedge * count));
    const total = sizes.reduce((a, b) => a + b, 0);
    return counts.map(([colour], k) => [colour, sizes[k] / total]);
  }
}

function nearer(point, goal, step) {
  const share = step / Math.hypot(goal[0] - point[0], goal[1] - point[1]);
  return point.map((own, axis) => own + share * (goal[axis] - own));
}

/** The copy for a box without objects: small, and with a count only at the bottom. */
function shrunk({ nodes, width, height, radius }) {
  const factor = Math.min(1, EMPTY_BOX.width / width, EMPTY_BOX.height / height);
  const points = nodes.map(([x, y]) => [x * factor + 4, y * factor + 4]);
  const [x, y] = points.at(-1);
  const texts = [[x, y + radius + 10, 16, "", "count", nodes.length - 1]];
  return {
    nodes: points,
    radius: Math.min(radius, 5.5),
    texts,
    leaders: [],
    width: width * factor + 8,
    height: y + radius + 22,
  };
}
