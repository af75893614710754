// The shapes of a picture that the page composes, with the markup and colours of the build's figures.

const BASELINE = 4.8;

const tenths = (number) => Math.round(10 * number) / 10;

class Pens {
  /** `style` comes from views.js. */
  constructor(style) {
    Object.assign(this, { style, ink: style.ink });
  }

  /** Without wedges it is faint. */
  disc([x, y], radius, wedges) {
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

  line(from, to, stroke, width, look = {}) {
    return shape("path", {
      d: `M${from.map(tenths)}L${to.map(tenths)}`,
      fill: "none",
      stroke,
      "stroke-width": width,
      ...look,
    });
  }

  text(x, y, width, text, role) {
    const halo = { stroke: "#fff", "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
    const held = { textLength: tenths(width), lengthAdjust: "spacingAndGlyphs" };
    return shape("text", { x: tenths(x), y: tenths(y + BASELINE), fill: this.ink[role], ...held, ...halo }, text);
  }

  pill(x, y, width, text) {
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
}
