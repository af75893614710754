// What a panel says about one concept.

const MOST_NEIGHBOURS = 60;

const namesLine = (title, content) => element("p", { class: "names", tabindex: 0 }, bold(title), " ", content);

const conceptSides = (context, concept) =>
  context.kind.sides(concept).map(([title, content]) => namesLine(title, content));

/** How many of these objects each class has. */
const classCounts = (classes, objects) => classes.columns.map((column) => size(column & objects));

function classesLine({ classes }, objects) {
  if (!classes || !objects) return null;
  const total = size(objects);
  const entry = (count, d) =>
    count
      ? [
          gettext("%(name)s: %(count)s (%(share)s)", {
            name: classes.attributes.one(d),
            count,
            share: percent(count / total),
          }),
        ]
      : [];
  const entries = classCounts(classes, objects).flatMap(entry);
  return entries.length ? namesLine(gettext("Classes"), separated(entries, "; ")) : null;
}

function guessesLine(context, { extent, intent }) {
  const cells = context.guessedCells(extent, intent);
  if (!cells.length) return null;
  const values = { cells: context.cellNames(cells) };
  return caution(
    ngettext(
      "This concept uses the guessed cross %(cells)s.",
      "This concept uses the guessed crosses %(cells)s.",
      cells.length,
      values,
    ),
  );
}

/** Buttons to the upper and lower neighbours, each named by the attributes that it drops or adds. */
function neighbourButtons(context, concept, choose) {
  const { kind } = context;
  const line = (title, label, sets, intentOf) => {
    const rest = sets.length - MOST_NEIGHBOURS;
    const buttons = sets
      .slice(0, MOST_NEIGHBOURS)
      .map(intentOf)
      .map((intent) => button(label(intent), () => choose(intent)));
    return sets.length
      ? paragraph(bold(title), " ", buttons, rest > 0 ? gettext("and %(count)s more", { count: rest }) : null)
      : null;
  };
  const [adding, dropping] = ["+ ", "− "].map((sign) => (intent) => [
    sign,
    kind.difference(concept, context.concept(intent)),
  ]);
  const up = kind.growsUpward ? [gettext("Go up, adding"), adding] : [gettext("Go up, dropping"), dropping];
  const down = kind.growsUpward ? [gettext("Go down, dropping"), dropping] : [gettext("Go down, adding"), adding];
  // A concept without objects has every attribute, so what is kept says more than what is dropped.
  const fromBottom = [gettext("Go up to"), (intent) => kind.summary(intent)];
  return [
    line(...(concept.extent ? up : fromBottom), context.upperIntents(concept), (intent) => intent),
    line(...down, context.lowerExtents(concept), (extent) => context.intent(extent)),
  ];
}

function aboutConcept(context, concept, choose, zoom = null) {
  return [
    conceptSides(context, concept),
    context.kind.countsObjects ? classesLine(context, concept.extent) : null,
    guessesLine(context, concept),
    zoom,
    neighbourButtons(context, concept, choose),
  ];
}

/** The state of an address that names a concept. `figure` is left out for a page's main diagram or list. */
function conceptState(context, concept, figure) {
  return { concept: concept && context.attributes.keysOf(concept.intent), in: concept && figure && [figure] };
}

const conceptLink = (href) => element("a", { href }, gettext("Link to this concept"));
