// Measuring and wrapping the labels that the page writes into diagrams.

const LINE_HEIGHT = 16;
const NARROWEST_LABEL = 130;
let ruler;

function textWidth(text) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = '14px Helvetica, Arial, "Liberation Sans", sans-serif';
  return ruler.measureText(text).width;
}

/** Names on lines of about this width or, by default, of one that grows with their number. No name is broken. */
function wrapped(names, room) {
  const widths = names.map((name) => textWidth(`${name}, `));
  const total = widths.reduce((sum, width) => sum + width, 0);
  const most = room ?? Math.max(NARROWEST_LABEL, Math.sqrt(3 * total * LINE_HEIGHT));
  const lines = [];
  let used = Infinity;
  names.forEach((name, i) => {
    if (used + widths[i] > most) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1).push(name);
    used += widths[i];
  });
  return lines.map((line) => line.join(", "));
}
