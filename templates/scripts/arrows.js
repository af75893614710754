// Why a cell of the arrow table holds what it does. A cell that the source leaves unknown is never stated as a fact.

/** The sentences about rows, and their duals about columns. */
function arrowWords(isDual) {
  if (isDual) {
    return {
      yes: gettext("↗:"),
      no: gettext("No ↗:"),
      line: (values) => gettext("The column of %(own)s is %(set)s.", values),
      largest: () => gettext("No column is larger."),
      allHave: (values) => gettext("The larger columns are those of %(larger)s, and each has %(other)s.", values),
      lacks: (values) => gettext("The column of %(larger)s is larger and still lacks %(other)s.", values),
      mayLack: (values) =>
        gettext("The column of %(larger)s is larger, and its unknown cell at %(other)s is taken as blank.", values),
    };
  }
  return {
    yes: gettext("↙:"),
    no: gettext("No ↙:"),
    line: (values) => gettext("The row of %(own)s is %(set)s.", values),
    largest: () => gettext("No row is larger."),
    allHave: (values) => gettext("The larger rows are those of %(larger)s, and each has %(other)s.", values),
    lacks: (values) => gettext("The row of %(larger)s is larger and still lacks %(other)s.", values),
    mayLack: (values) =>
      gettext("The row of %(larger)s is larger, and its unknown cell at %(other)s is taken as blank.", values),
  };
}

/** Why the blank cell (g, m) has a ↙ or has none, and the rows that this compares. In the dual context it is the ↗. */
function arrowReason(context, g, m, words) {
  const { objects, attributes, rows } = context;
  const larger = bitsOf(members(context.extent(rows[g])).filter((h) => rows[h] !== rows[g]));
  const lacking = larger & ~context.columns[m];
  const guessed = context.guessed?.[m] ?? 0n;
  const guessedInRow = bitsOf(context.guessedCells(bit(g), rows[g]).map(([, n]) => n));
  const line = words.line({ own: objects.one(g), set: attributes.set(rows[g], SHORT_SET, guessedInRow) });
  const other = attributes.one(m);
  if (lacking) {
    const [h] = members(lacking & ~guessed || lacking);
    const why = (has(guessed, h) ? words.mayLack : words.lacks)({ larger: objects.one(h), other });
    return { text: paragraph(bold(words.no), " ", line, " ", why), compared: bit(g) | bit(h) };
  }
  const why = larger ? words.allHave({ larger: objects.set(larger, SHORT_SET, guessed), other }) : words.largest();
  return { text: paragraph(bold(words.yes), " ", line, " ", why), compared: bit(g) | larger };
}

function cellFact(context, g, m, isFilled) {
  const names = { object: context.objects.one(g), attribute: context.attributes.one(m) };
  const isCross = has(context.columns[m], g);
  if (!context.guessedCells(bit(g), bit(m)).length) {
    return isCross
      ? gettext("%(object)s has %(attribute)s.", names)
      : gettext("%(object)s lacks %(attribute)s.", names);
  }
  if (isCross)
    return gettext("Whether %(object)s has %(attribute)s is unknown. The completion guesses a cross.", names);
  if (isFilled)
    return gettext("Whether %(object)s has %(attribute)s is unknown. The completion guesses a blank.", names);
  return gettext("Whether %(object)s has %(attribute)s is unknown. The cell is taken as blank.", names);
}

function aboutCell(context, g, m, isFilled) {
  const fact = paragraph(cellFact(context, g, m, isFilled));
  if (has(context.columns[m], g)) return [fact, paragraph(gettext("Arrows stand only in cells without a cross."))];
  const down = arrowReason(context, g, m, arrowWords(false));
  const up = arrowReason(context.dual, m, g, arrowWords(true));
  if (!context.guessed) return [fact, down.text, up.text];
  const inRows = context.guessedCells(down.compared, everything(context.attributes.length));
  const cells = [...inRows, ...context.guessedCells(context.allObjects & ~down.compared, up.compared)];
  const proviso = cells.length
    ? gettext(
        "The reasons hold for the table as completed. In the rows and columns that they compare, these cells are unknown: %(cells)s.",
        { cells: context.cellNames(cells) },
      )
    : gettext("The reasons hold for the table as completed. Another completion may give other arrows.");
  return [fact, caution(proviso), down.text, up.text];
}

async function explainArrows(table) {
  const [report, context] = [await reportOf(table), await contextOf(table)];
  const body = table.tBodies[0];
  let current = body.querySelector("td");
  if (!current) return;
  current.tabIndex = 0;
  table.classList.add("live");
  table.parentNode.before(
    element("p", { class: "hint" }, gettext("Choose a cell to see why it has an arrow, or has none.")),
  );

  function focus(cell) {
    current.removeAttribute("tabindex");
    current = cell;
    cell.tabIndex = 0;
    cell.focus({ preventScroll: true });
    revealCell(cell);
  }

  function explain(cell) {
    focus(cell);
    const [g, m] = [Number(table.dataset.start ?? 0) + cell.parentNode.sectionRowIndex, cell.cellIndex - 1];
    showPopover(cell, aboutCell(context, g, m, report.isFilled), () => cell.classList.remove("lit"));
    cell.classList.add("lit");
  }

  body.addEventListener("click", ({ target }) => target.matches("td") && explain(target));
  body.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") explain(current);
    else if (event.key in DIRECTIONS && !event.altKey) {
      const [dx, dy] = DIRECTIONS[event.key];
      const next = body.rows[current.parentNode.sectionRowIndex + dy]?.cells[current.cellIndex + dx];
      if (next?.matches("td")) (current.matches(".lit") ? explain : focus)(next);
    } else return;
    event.preventDefault();
  });
}
