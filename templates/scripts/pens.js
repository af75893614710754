// The shapes of a picture that the page composes, with the markup and colours of the build's figures.

/** @import { Attributes } from "./elements.js" */
/** @import { Content, Coordinates, DrawingStyle, Wedge } from "./types.js" */
import { shape } from "./elements.js";

/** How far the baseline of a label lies below its middle. */
const BASELINE = 4.8;

/** @param {number} number */
export const tenths = (number) => Math.round(10 * number) / 10;

export class Pens {
  /** @param {DrawingStyle} style */
  constructor(style) {
    this.style = style;
    this.ink = style.ink;
  }

  /**
   * A node.
   * @param {Coordinates} centre
   * @param {number} radius
   * @param {Wedge[] | null} wedges Null for a faint node.
   * @returns {Content}
   */
  disc([x, y], radius, wedges) {
    /** @type {(r: number, look: Attributes) => Content} */
    const circle = (r, look) => shape("ellipse", { cx: tenths(x), cy: tenths(y), rx: r, ry: r, ...look });
    if (!wedges) return circle(this.style.faintRadius, { fill: "white", stroke: this.ink.faint });
    const rim = { stroke: this.ink.object, "stroke-width": 1.2 };
    if (wedges.length < 2) return circle(radius, { fill: wedges[0]?.[0] ?? "white", ...rim });
    /** @param {number} turn */
    const onRim = (turn) =>
      [x + radius * Math.cos(2 * Math.PI * turn), y - radius * Math.sin(2 * Math.PI * turn)].map(tenths);
    let turn = 0;
    const paths = wedges.map(([colour, share]) => {
      const arc = `A${radius},${radius} 0 ${Number(share > 0.5)} 0 ${onRim(turn + share)}`;
      const d = `M${tenths(x)},${tenths(y)}L${onRim(turn)}${arc}Z`;
      turn += share;
      return shape("path", {
        d,
        fill: colour,
        stroke: this.ink.object,
        "stroke-width": 0.5,
        "stroke-linejoin": "round",
      });
    });
    return [paths, circle(radius, { fill: "none", ...rim })];
  }

  /**
   * @param {Coordinates[]} points
   * @param {string} ink The name of its colour.
   * @param {number} width
   * @param {Attributes} look
   */
  line(points, ink, width, look = {}) {
    const d = `M${points.map((point) => point.map(tenths)).join("L")}`;
    return shape("path", { d, fill: "none", stroke: this.ink[ink], "stroke-width": width, ...look });
  }

  /**
   * A line of a label, held to its width whatever the font.
   * @param {Coordinates} centre
   * @param {number} width
   * @param {string} text
   * @param {string} ink
   */
  text([x, y], width, text, ink) {
    const halo = { stroke: "#fff", "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };
    const held = { textLength: tenths(width), lengthAdjust: "spacingAndGlyphs" };
    return shape("text", { x: tenths(x), y: tenths(y + BASELINE), fill: this.ink[ink], ...held, ...halo }, text);
  }

  /**
   * A count on its grey ground.
   * @param {Coordinates} centre
   * @param {number} width
   * @param {string} text
   */
  pill([x, y], width, text) {
    const { pillHeight: height, pillCorner } = this.style;
    return [
      shape("rect", {
        x: tenths(x - width / 2),
        y: tenths(y - height / 2),
        width,
        height,
        rx: pillCorner,
        fill: this.ink.pill,
      }),
      shape("text", { x: tenths(x), y: tenths(y + BASELINE), fill: this.ink.count, "stroke-width": 0 }, text),
    ];
  }
}
