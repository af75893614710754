// What stands under a composed picture. Saved or printed, it must say by itself which objects it counts.

const LEGEND = { gap: 18, row: 20, sample: 14, narrowest: 400 };

/** Pairs of a meaning and a function that draws its sample at a point. */
function legendItems({ objects, pairs }, slices, pens) {
  const disc = (wedges) => (x, y) => pens.disc([x, y], LEGEND.sample / 2, wedges);
  const present = (slices ?? []).filter((slice) => slice.objects & objects);
  const items = present.map(({ name, colour }) => [name, disc([[colour, 1]])]);
  items.push([gettext("number of objects"), (x, y) => pens.pill(x, y, LEGEND.sample, "n")]);
  if (pairs.flat().some((pair) => !pair.isConcept)) {
    items.push([gettext("no concept: it has the same objects as a node below"), disc(null)]);
  }
  return items;
}

/** The legend as a group whose upper left corner is the origin, with its size. */
function legend(composition, slices, pens, pictureWidth) {
  const room = Math.max(pictureWidth, LEGEND.narrowest);
  const parts = [];
  let [x, y, width] = [0, LEGEND.row, 0];
  const write = (text) => {
    parts.push(pens.text(x + textWidth(text) / 2, y, textWidth(text), text, "note"));
    width = Math.max(width, x + textWidth(text));
    x += textWidth(text) + LEGEND.gap;
  };
  const newRow = () => ([x, y] = [0, y + LEGEND.row]);

  for (const [meaning, sample] of legendItems(composition, slices, pens)) {
    if (x && x + 1.5 * LEGEND.sample + textWidth(meaning) > room) newRow();
    parts.push(sample(x + LEGEND.sample / 2, y));
    x += 1.5 * LEGEND.sample;
    write(meaning);
  }
  for (const line of composition.scope ? wrapped(composition.scope.split(", "), room) : []) {
    newRow();
    write(line);
  }
  return { group: shape("g", {}, parts), width, height: y + LEGEND.row };
}
