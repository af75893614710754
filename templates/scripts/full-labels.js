// Every concept's whole intent and extent, written at its node. The nodes move apart until no name is cut or covered.

/** @import { DiagramNode, Piece, Stretch } from "./diagram.js" */
import { shape } from "./elements.js";
import { LINE_HEIGHT, textWidth, wrapped } from "./lettering.js";
import { range, required } from "./lists.js";

const GAP = 14;
/** The vertical stretches that are tried. */
const STRETCHES = range(24).map((step) => 1.2 ** step);
/** A narrower diagram counts as this wide, so that stretching it sideways is never free. */
const LEAST_WIDTH = 200;

/**
 * The room that a node's labels take: their width, and how far they reach up and down.
 * @typedef {{ piece: Piece, width: number, up: number, down: number }} LabelBox
 */

/**
 * Write the labels of a node into the diagram.
 * @param {DiagramNode} node
 * @param {Piece} piece
 * @param {{ above: string[], below: string[] }} names
 * @returns {LabelBox}
 */
export function writeFullLabel(node, piece, names) {
  const above = wrapped(names.above);
  const below = wrapped(names.below);
  const { x, y } = piece.home;
  const group = shape(
    "g",
    { class: node.group.matches(".lit") ? "label whole lit" : "label whole", "data-of": node.index },
    above.map((text, i) =>
      shape("text", { x, y: y - GAP - LINE_HEIGHT * (above.length - 1 - i), class: "above" }, text),
    ),
    below.map((text, i) => shape("text", { x, y: y + GAP + LINE_HEIGHT * (i + 0.7), class: "below" }, text)),
  );
  required(node.group.parentNode).append(group);
  node.parts.push(group);
  const width = Math.max(GAP, ...[...above, ...below].map(textWidth)) + GAP;
  return { piece, width, up: GAP + LINE_HEIGHT * above.length, down: GAP + LINE_HEIGHT * below.length };
}

/**
 * The horizontal stretch that parts the labels which still share a height after this vertical one.
 * @param {LabelBox[]} boxes From the top down.
 * @param {number} vertical
 */
function horizontalStretch(boxes, vertical) {
  let stretch = 1;
  boxes.forEach((upper, i) => {
    for (const lower of boxes.slice(i + 1)) {
      if ((lower.piece.y - upper.piece.y) * vertical >= upper.down + lower.up) continue;
      const distance = Math.max(1, Math.abs(upper.piece.x - lower.piece.x));
      stretch = Math.max(stretch, (upper.width + lower.width) / 2 / distance);
    }
  });
  return stretch;
}

/**
 * Of the stretches that keep all labels apart, the one that gives the smallest picture.
 * @param {LabelBox[]} labels
 * @returns {Stretch}
 */
export function stretchFor(labels) {
  const boxes = [...labels].sort((a, b) => a.piece.y - b.piece.y);
  const lowest = boxes[boxes.length - 1];
  const xs = boxes.map(({ piece }) => piece.x);
  const width = Math.max(LEAST_WIDTH, Math.max(...xs) - Math.min(...xs));
  const height = lowest.piece.y - boxes[0].piece.y;
  /** @param {Stretch} stretch */
  const cost = ({ x, y }) => x * width + y * height;
  const choices = STRETCHES.map((y) => ({ x: horizontalStretch(boxes, y), y, room: lowest.down }));
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best));
}
