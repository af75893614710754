// The picture of a composition, made of the drawings in views.js. Its markup and colours are those of the build's figures.

const BOX_PADDING = 4;
const EMPTY_BOX = { width: 110, height: 70 };
const BASELINE = 4.8;
const LEGEND = { gap: 18, row: 20, sample: 14, narrowest: 400 };

const tenths = (number) => Math.round(10 * number) / 10;

class ComposedPicture {
  #layers = { edges: [], boxes: [], covers: [], nodes: [], labels: [] };

  constructor(composition, { style, slices }) {
    Object.assign(this, { composition, style, ink: style.ink });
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
    const [middle, room] = [(left + right) / 2, Math.max(right - left, LEGEND.narrowest)];
    const legend = this.#drawScope(middle, room, this.#drawLegend(middle, bottom + LEGEND.row, room));
    const [across, down] = [Math.max(right - left, legend.width) + 12, legend.bottom - top + 6].map(Math.round);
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

  /** The outer layout, stretched from the boxes that it was made for to these. The top box grows upward from its place. */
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
      const line = this.#line(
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
        const text = this.#text(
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
      const line = this.#line(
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
      const line = this.#line(at(pattern.nodes[i]), at([x, y]), this.ink[role], 1.5, {
        "stroke-dasharray": "0.5,3",
        "stroke-linecap": "round",
      });
      this.#layers.covers.push(shape("g", { class: "leader", "data-of": start + i }, line));
    }
    row.forEach((pair, i) => {
      const numbers = { "data-node": start + i, "data-outer": outer ? o : undefined, "data-inner": i };
      const disc = this.#disc(at(pattern.nodes[i]), pattern.radius, pair.isConcept ? this.#wedges(pair) : null);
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
          ? this.#pill(...at(place), width, numberFormat.format(row[i].count))
          : this.#text(...at(place), width, text, role);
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

  /** Without wedges it is faint. */
  #disc([x, y], radius, wedges) {
    const circle = (r, look) => shape("ellipse", { cx: tenths(x), cy: tenths(y), rx: r, ry: r, ...look });
    if (!wedges) return circle(this.style.faintRadius, { fill: "white", stroke: this.ink.faint });
    const rim = { stroke: this.ink.object, "stroke-width": 1.2 };
    if (wedges.length < 2) return circle(radius, { fill: wedges[0]?.[0] ?? "white", ...rim });
    const onRim = (turn) =>
      [x + radius * Math.cos(2 * Math.PI * turn), y - radius * Math.sin(2 * Math.PI * turn)].map(tenths);
    let turn = 0;
    const paths = wedges.map(([fill, share]) => {
      const d = `M${tenths(x)},${tenths(y)}L${onRim(turn)}A${radius},${radius} 0 ${Number(share > 0.5)} 0 ${onRim((turn += share))}Z`;
      return shape("path", { d, fill, stroke: this.ink.object, "stroke-width": 0.5, "stroke-linejoin": "round" });
    });
    return [paths, circle(radius, { fill: "none", ...rim })];
  }

  #line(from, to, stroke, width, look = {}) {
    return shape("path", {
      d: `M${from.map(tenths)}L${to.map(tenths)}`,
      fill: "none",
      stroke,
      "stroke-width": width,
      ...look,
    });
  }

  #text(x, y, width, text, role) {
    const halo = { stroke: "#fff", "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
    const held = { textLength: tenths(width), lengthAdjust: "spacingAndGlyphs" };
    return shape("text", { x: tenths(x), y: tenths(y + BASELINE), fill: this.ink[role], ...held, ...halo }, text);
  }

  #pill(x, y, width, text) {
    const { pillHeight, pillCorner } = this.style;
    return [
      shape("rect", {
        x: tenths(x - width / 2),
        y: tenths(y - pillHeight / 2),
        width,
        height: pillHeight,
        rx: pillCorner,
        fill: this.ink.pill,
      }),
      shape("text", { x: tenths(x), y: tenths(y + BASELINE), fill: this.ink.count, "stroke-width": 0 }, text),
    ];
  }

  #drawLegend(middle, top, room) {
    const { objects, pairs } = this.composition;
    const disc = (wedges) => (x, y) => this.#disc([x, y], LEGEND.sample / 2, wedges);
    const items = [
      ...(this.slices ?? [])
        .filter((slice) => slice.objects & objects)
        .map(({ name, colour }) => [name, disc([[colour, 1]])]),
      [gettext("number of objects"), (x, y) => this.#pill(x, y, LEGEND.sample, "n")],
      ...(pairs.flat().every((pair) => pair.isConcept)
        ? []
        : [[gettext("no concept: it has the same objects as a node below"), disc(null)]]),
    ];
    let [x, y] = [0, top];
    const places = items.map(([meaning]) => {
      const width = 1.5 * LEGEND.sample + textWidth(meaning);
      if (x && x + width > room) [x, y] = [0, y + LEGEND.row];
      x += width + LEGEND.gap;
      return { end: x - LEGEND.gap, y, width };
    });
    const width = Math.max(...places.map(({ end }) => end));
    items.forEach(([meaning, sample], k) => {
      const [end, own] = [middle - width / 2 + places[k].end, textWidth(meaning)];
      const content = [
        sample(end - places[k].width + LEGEND.sample / 2, places[k].y),
        this.#text(end - own / 2, places[k].y, own, meaning, "note"),
      ];
      this.#layers.labels.push(shape("g", { class: "key" }, content));
    });
    return { width, bottom: y + LEGEND.row };
  }

  /** A saved or printed picture must say by itself that it counts only some objects. Gives the legend's new size. */
  #drawScope(middle, room, { width, bottom }) {
    const { scope } = this.composition;
    const lines = scope ? wrapped(scope.split(", "), room) : [];
    lines.forEach((line, row) => {
      const text = this.#text(middle, bottom + row * LEGEND.row, textWidth(line), line, "note");
      this.#layers.labels.push(shape("g", { class: "key" }, text));
    });
    return { width: Math.max(width, ...lines.map(textWidth)), bottom: bottom + lines.length * LEGEND.row };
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
