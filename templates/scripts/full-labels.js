// Every concept's whole intent and extent, written at its node. The nodes move apart until no name is cut or covered.

const LABEL_GAP = 14;

class FullLabels {
  /** `namesAt(intent)` gives the texts for above and for below a node. */
  constructor(diagram, namesAt) {
    this.diagram = diagram;
    this.labels = diagram.nodes.map((node) =>
      this.#write(node, ...namesAt(node.intent).map((names) => wrapped(names))),
    );
  }

  #write(node, above, below) {
    const gap = LABEL_GAP;
    const { x, y } = node.piece.home;
    const line = (text, drop, role) => shape("text", { x, y: y + drop, class: role }, text);
    const group = shape(
      "g",
      { class: node.group.matches(".lit") ? "label whole lit" : "label whole", "data-of": node.index },
      above.map((text, i) => line(text, -gap - LINE_HEIGHT * (above.length - 1 - i), "above")),
      below.map((text, i) => line(text, gap + LINE_HEIGHT * (i + 0.7), "below")),
    );
    node.group.parentNode.append(group);
    node.parts.push(group);
    const width = Math.max(gap, ...[...above, ...below].map((text) => textWidth(text))) + gap;
    return { piece: node.piece, width, up: gap + LINE_HEIGHT * above.length, down: gap + LINE_HEIGHT * below.length };
  }

  /** Of the stretches that keep all labels apart, the one that gives the smallest picture. */
  get stretch() {
    const labels = [...this.labels].sort((a, b) => a.piece.y - b.piece.y);
    const span = (axis) =>
      Math.max(...labels.map(({ piece }) => piece[axis])) - Math.min(...labels.map(({ piece }) => piece[axis]));
    const across = (y) => {
      let x = 1;
      labels.forEach((upper, i) => {
        for (const lower of labels.slice(i + 1)) {
          if ((lower.piece.y - upper.piece.y) * y >= upper.down + lower.up) continue;
          x = Math.max(x, (upper.width + lower.width) / 2 / Math.max(1, Math.abs(upper.piece.x - lower.piece.x)));
        }
      });
      return x;
    };
    const choices = range(24).map((step) => ({ x: across(1.2 ** step), y: 1.2 ** step, room: labels.at(-1).down }));
    const cost = ({ x, y }) => x * Math.max(span("x"), 200) + y * span("y");
    return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best));
  }
}
