// Why a cell of the arrow table holds what it does. A cell that the source leaves unknown is never stated as a fact.

/** @import { Context } from "./context.js" */
/** @import { Content, Values } from "./types.js" */
import { showAnswer } from "./answer.js";
import { bit, bitsOf, everything, has, members } from "./bits.js";
import { revealCell } from "./cross-table.js";
import { contextOf } from "./data.js";
import { DIRECTIONS, bold, caution, closest, hint, paragraph, scrollFrameOf } from "./elements.js";
import { required } from "./lists.js";
import { SHORT_SET } from "./names.js";
import { gettext } from "./words.js";

/**
 * @typedef {object} ArrowWords
 * @property {string} yes
 * @property {string} no
 * @property {string} largest
 * @property {(values: Values) => Content} line
 * @property {(values: Values) => Content} allHave
 * @property {(values: Values) => Content} lacks
 * @property {(values: Values) => Content} mayLack
 */

/** @type {ArrowWords} */
const ABOUT_ROWS = {
  yes: gettext("↙:"),
  no: gettext("No ↙:"),
  largest: gettext("No row is larger."),
  line: (values) => gettext("The row of %(own)s is %(set)s.", values),
  allHave: (values) => gettext("The larger rows are those of %(larger)s, and each has %(other)s.", values),
  lacks: (values) => gettext("The row of %(larger)s is larger and still lacks %(other)s.", values),
  mayLack: (values) =>
    gettext("The row of %(larger)s is larger, and its unknown cell at %(other)s is taken as blank.", values),
};

/** @type {ArrowWords} */
const ABOUT_COLUMNS = {
  yes: gettext("↗:"),
  no: gettext("No ↗:"),
  largest: gettext("No column is larger."),
  line: (values) => gettext("The column of %(own)s is %(set)s.", values),
  allHave: (values) => gettext("The larger columns are those of %(larger)s, and each has %(other)s.", values),
  lacks: (values) => gettext("The column of %(larger)s is larger and still lacks %(other)s.", values),
  mayLack: (values) =>
    gettext("The column of %(larger)s is larger, and its unknown cell at %(other)s is taken as blank.", values),
};

/**
 * Why the blank cell (g, m) has a ↙ or has none, and the rows that this compares. In the dual context it is the ↗.
 * @param {Context} context
 * @param {number} g
 * @param {number} m
 * @param {ArrowWords} words
 */
function arrowReason(context, g, m, words) {
  const { objects, attributes, rows } = context;
  const larger = bitsOf(members(context.extent(rows[g])).filter((h) => rows[h] !== rows[g]));
  const lacking = larger & ~context.columns[m];
  const guessed = context.guessedIn(m);
  const guessedInRow = bitsOf(context.guessedCells(bit(g), rows[g]).map(([, n]) => n));
  const line = words.line({ own: objects.one(g), set: attributes.set(rows[g], SHORT_SET, guessedInRow) });
  const other = attributes.one(m);
  if (lacking) {
    const knownToLack = lacking & ~guessed;
    const [h] = members(knownToLack || lacking);
    const why = (knownToLack ? words.lacks : words.mayLack)({ larger: objects.one(h), other });
    return { text: paragraph(bold(words.no), " ", line, " ", why), compared: bit(g) | bit(h) };
  }
  const why = larger ? words.allHave({ larger: objects.set(larger, SHORT_SET, guessed), other }) : words.largest;
  return { text: paragraph(bold(words.yes), " ", line, " ", why), compared: bit(g) | larger };
}

/** @type {(context: Context, g: number, m: number) => Content} */
function cellFact(context, g, m) {
  const names = { object: context.objects.one(g), attribute: context.attributes.one(m) };
  const isCross = has(context.columns[m], g);
  if (!has(context.guessedIn(m), g)) {
    return isCross
      ? gettext("%(object)s has %(attribute)s.", names)
      : gettext("%(object)s lacks %(attribute)s.", names);
  }
  if (isCross)
    return gettext("Whether %(object)s has %(attribute)s is unknown. The completion guesses a cross.", names);
  return context.isFilled
    ? gettext("Whether %(object)s has %(attribute)s is unknown. The completion guesses a blank.", names)
    : gettext("Whether %(object)s has %(attribute)s is unknown. The cell is taken as blank.", names);
}

/** @type {(context: Context, g: number, m: number) => Content} */
function aboutCell(context, g, m) {
  const fact = paragraph(cellFact(context, g, m));
  if (has(context.columns[m], g)) return [fact, paragraph(gettext("Arrows stand only in cells without a cross."))];
  const down = arrowReason(context, g, m, ABOUT_ROWS);
  const up = arrowReason(context.dual, m, g, ABOUT_COLUMNS);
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

/** @param {HTMLTableCellElement} cell */
const rowIndexOf = (cell) => required(cell.closest("tr")).sectionRowIndex;

/**
 * Let a click or a key on any cell of an arrow table explain it.
 * @param {HTMLTableElement} table
 */
export async function explainArrows(table) {
  const context = await contextOf(table);
  const body = table.tBodies[0];
  const first = body.querySelector("td");
  if (!first) return;
  let current = first;
  current.tabIndex = 0;
  table.classList.add("live");
  scrollFrameOf(table).before(hint(gettext("Choose a cell to see why it has an arrow, or has none.")));

  /** @param {HTMLTableCellElement} cell */
  function focus(cell) {
    current.removeAttribute("tabindex");
    current = cell;
    cell.tabIndex = 0;
    cell.focus({ preventScroll: true });
    revealCell(cell);
  }

  /** @param {HTMLTableCellElement} cell */
  function explain(cell) {
    focus(cell);
    const g = Number(table.dataset.start ?? 0) + rowIndexOf(cell);
    showAnswer(cell, aboutCell(context, g, cell.cellIndex - 1), () => cell.classList.remove("lit"));
    cell.classList.add("lit");
  }

  /** @param {[number, number]} direction */
  function move([dx, dy]) {
    const next = body.rows[rowIndexOf(current) + dy]?.cells[current.cellIndex + dx];
    if (!next?.matches("td")) return;
    if (current.matches(".lit")) explain(next);
    else focus(next);
  }

  body.addEventListener("click", ({ target }) => {
    const cell = closest(target, "td", HTMLTableCellElement);
    if (cell) explain(cell);
  });
  body.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") explain(current);
    else if (event.key in DIRECTIONS && !event.altKey) move(DIRECTIONS[event.key]);
    else return;
    event.preventDefault();
  });
}
