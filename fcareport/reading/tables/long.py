"""Long tables: an object, an attribute and its value in each row."""

from collections.abc import Sequence

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question, scales_line
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.columns import coded
from fcareport.reading.tables.frame import TRANSPOSED, FramedTable, without_ignored
from fcareport.reading.tables.lengths import refuse_slipped_cells
from fcareport.reading.tables.object_names import Column, as_name, chosen_column, numbered
from fcareport.reading.tables.pairs import HEADER, merge_twins, refuse_ignored_heading
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, reach
from fcareport.reading.tables.spellings import folded, is_mark, is_value
from fcareport.reading.tables.totals import skip_total_rows
from fcareport.settings.context import Settings
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

LONG = Phrase(
    "The table is long. Objects: %(objects)s. Attributes: %(attributes)s. Values: %(values)s. "
    "A pair that is not listed counts as a blank cell. To read one object in each row instead, set `shape: table`."
)
IGNORED_ATTRIBUTES = Phrase(
    "%(count)s attribute is ignored by the settings.", "%(count)s attributes are ignored by the settings."
)


def is_long(cells: list[Row], where: str, settings: Settings) -> bool:
    """The first two columns repeat, and no pair of them does. Only the headings can make that certain."""
    headings = [folded(cell) for cell in cells[0][: reach(cells[0])]]
    if len(headings) < 3 or not all(headings) or any(name in settings.decision for name in cells[0]):
        return False
    attribute, value = _roles(headings)
    has_value = bool(heading_words.VALUES.fullmatch(headings[value]))
    has_attribute = bool(heading_words.ATTRIBUTES.fullmatch(headings[attribute]))
    if len(headings) > 3 and not has_value:
        return False
    name = next(i for i in range(3) if i not in (attribute, value))
    is_headless = is_value(cells[0][value]) and cells[0][attribute] in (cell_at(row, attribute) for row in cells[1:])
    pairs = [(row[name], row[attribute]) for row in cells[0 if is_headless else 1 :] if len(row) > max(name, attribute)]
    pairs = [pair for pair in pairs if pair[0] and pair[1]]
    objects, attributes = {g for g, _ in pairs}, {m for _, m in pairs}
    if len(objects) == len(pairs) or len(pairs) < 0.9 * len(cells) - 3:
        return False
    if has_value and has_attribute:
        return True
    if len(attributes) == len(pairs) or all(map(is_mark, attributes)) or len(set(pairs)) < 0.95 * len(pairs):
        return False
    if (has_value or has_attribute) and len(headings) == 3 and value == 2:
        return True
    has_few_repeats = len(pairs) < 1.25 * len(objects) and not is_headless
    if has_few_repeats or any("." in cell and is_value(cell) for _, cell in pairs[:SAMPLE]):
        return False
    raise question(
        "two columns repeat, but their pairs do not.",
        where,
        ("If each row gives an object, an attribute and its value", "shape: long"),
        ("If each row is an object of its own", "shape: table"),
    )


def _roles(headings: Sequence[str]) -> tuple[int, int]:
    """The columns of attributes and of values: those so headed, or else the last two."""
    places = range(len(headings))[::-1]
    value = next((i for i in places if heading_words.VALUES.fullmatch(folded(headings[i]))), places[0])
    others = [i for i in places if i != value]
    before = next((i for i in others if i < value), others[0])
    return next((i for i in others if heading_words.ATTRIBUTES.fullmatch(folded(headings[i]))), before), value


def read_long(rows: Rows, settings: Settings) -> FramedTable:
    """Further columns must describe the objects."""
    width = max(map(reach, rows.cells))
    if width < 3:
        raise InputError("expected three columns in a long table: object, attribute and value.", rows.at(0))
    headings = _take_headings(rows, width, settings)
    skip_total_rows(rows)
    if settings.ignored.intersection(headings):
        refuse_slipped_cells(rows, width)
    columns = [Column(headings[i], i, cells) for i, cells in enumerate(rows.columns(width))]
    names, attributes, values, *extras = _in_roles(columns, rows, settings)
    places = [rows.column_places([column.index]) for column in (names, attributes, values)]
    rows.say(LONG(objects=places[0], attributes=places[1], values=places[2]))
    if settings.transpose:
        names, attributes = attributes, names
        refuse_ignored_heading([attributes.name], rows, settings)
        rows.say(TRANSPOSED())
    objects, object_of = _coded_names(names, rows)
    labels, attribute_of = _coded_names(attributes, rows, merges=True)
    check_size(len(objects), len(labels))
    public = {m: label for m, label in enumerate(labels) if label not in settings.ignored}
    if len(public) < len(labels):
        rows.withhold(IGNORED_ATTRIBUTES(count=len(labels) - len(public)))
    gathered = _gathered(values, public, attribute_of, object_of, rows)
    described = [_per_object(column, object_of, rows) for column in extras]
    shown = numbered(len(objects)) if names.name in settings.ignored else objects
    return FramedTable(shown, described + gathered, rows, (*headings, *labels))


def _gathered(
    values: Column, labels: dict[int, str], attribute_of: Indices, object_of: Indices, rows: Rows
) -> list[Column]:
    """A column for each of these attributes. A pair may be listed twice only with the same value."""
    sources = np.full((attribute_of.max(initial=0) + 1, object_of.max(initial=0) + 1), -1, np.int32)
    sources[attribute_of, object_of] = np.arange(len(rows.cells))
    taken = sources[attribute_of, object_of]
    if (clash := _first_clash(values, taken, np.isin(attribute_of, list(labels)))) is not None:
        raise InputError(
            f"this object and attribute have another value in {rows.at(taken[clash])}. Keep one.", rows.at(clash)
        )
    texts = np.array([*values.cells, ""], object)
    return [Column(label, values.index, texts[sources[m]].tolist(), sources[m]) for m, label in labels.items()]


def _take_headings(rows: Rows, width: int, settings: Settings) -> list[str]:
    first, body = rows.cells[0], rows.cells[1:]
    has_header = settings.header
    if has_header is None:
        recurs = any(cell and cell == cell_at(row, i) for row in body for i, cell in enumerate(first))
        has_header = not recurs and not is_value(cell_at(first, width - 1))
    if not has_header:
        return numbered(width)
    rows.skip([0], HEADER)
    return [as_name(cell_at(first, i)) or str(rows.column_places([i])) for i in range(width)]


def _in_roles(columns: list[Column], rows: Rows, settings: Settings) -> list[Column]:
    """The columns of objects, attributes and values, and then the others that are not ignored."""
    public = [column for column in columns if column.name not in settings.ignored or column.index == 0]
    if len(public) < 3:
        refuse_ignored_heading([column.name for column in columns], rows, settings)
    chosen = settings.object_column
    names = [chosen_column(columns, chosen, settings)] if isinstance(chosen, str) else []
    candidates = [column for column in public if column not in names]
    attributes, values = (candidates[i] for i in _roles([column.name for column in candidates]))
    refuse_ignored_heading([attributes.name, values.name], rows, settings)
    first, *extras = names + [column for column in candidates if column not in (attributes, values)]
    without_ignored(columns, rows, settings)
    return [first, attributes, values, *(column for column in extras if column.name not in settings.ignored)]


def _coded_names(column: Column, rows: Rows, merges: bool = False) -> tuple[list[str], Indices]:
    texts, codes = coded(column.cells)
    if "" in texts:
        row = column.cells.index("")
        raise question(
            "expected a name here, in a long table. Fill it in.",
            rows.at(row, column.index),
            ("If the row is no data", f"skip_rows: [{rows.numbers[row]}]"),
        )
    names, merged = coded(list(merge_twins(texts, rows).values() if merges else map(as_name, texts)))
    return names, merged[codes]


def _first_clash(column: Column, taken: Indices, matters: Flags | bool = True) -> int | None:
    """The first row whose cell differs from that of the row which is taken in its place."""
    _, codes = coded(column.cells)
    clashes = np.flatnonzero((codes != codes[taken]) & matters)
    return int(clashes[0]) if len(clashes) else None


def _per_object(column: Column, object_of: Indices, rows: Rows) -> Column:
    _, firsts = np.unique(object_of, return_index=True)
    if (clash := _first_clash(column, firsts[object_of])) is not None:
        raise question(
            "this column of a long table differs between the rows of one object.",
            rows.at(clash, column.index),
            ("To leave it out", scales_line([column.name], "ignore")),
        )
    return Column(column.name, column.index, [column.cells[i] for i in firsts], firsts)
