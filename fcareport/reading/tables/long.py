"""Reading a long table, which has an object, an attribute and its value in each row."""

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.reading.questions import question, scales_line
from fcareport.reading.tables.column import Column, coded
from fcareport.reading.tables.frame import TRANSPOSED, FramedTable, without_ignored
from fcareport.reading.tables.header import refuse_slipped_cells
from fcareport.reading.tables.lists import HEADER, merge_twins, refuse_ignored_heading
from fcareport.reading.tables.object_names import chosen_column
from fcareport.reading.tables.rows import Rows, cell_at, numbered, reach
from fcareport.reading.tables.shapes import long_roles
from fcareport.reading.tables.spellings import as_name, is_value
from fcareport.reading.tables.totals import skip_total_rows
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


def read_long(rows: Rows) -> FramedTable:
    """Return the table with a row for each object. Further columns must describe the objects."""
    width, ignored = max(map(reach, rows.cells)), rows.settings.ignored
    if width < 3:
        raise InputError("expected three columns in a long table: object, attribute and value.", rows.at(0))
    headings = _take_headings(rows, width)
    skip_total_rows(rows)
    if ignored.intersection(headings):
        refuse_slipped_cells(rows, width)
    columns = [Column(headings[i], i, cells, rows) for i, cells in enumerate(rows.columns(width))]
    names, attributes, values, *extras = _in_roles(columns, rows)
    places = [rows.column_places([column.index]) for column in (names, attributes, values)]
    rows.say(LONG(objects=places[0], attributes=places[1], values=places[2]))
    if rows.settings.transpose:
        names, attributes = attributes, names
        refuse_ignored_heading([attributes.name], rows)
        rows.say(TRANSPOSED())
    objects, object_of = _coded_names(names, list(map(as_name, names.texts)))
    labels, attribute_of = _coded_names(attributes, list(merge_twins(attributes.texts, rows).values()))
    check_size(len(objects), len(labels))
    public = {m: label for m, label in enumerate(labels) if label not in ignored}
    if len(public) < len(labels):
        rows.withhold(IGNORED_ATTRIBUTES(count=len(labels) - len(public)))
    gathered = _gathered(values, public, attribute_of, object_of)
    described = [_per_object(column, object_of) for column in extras]
    name_column = None if names.name in ignored else Column(names.name, names.index, objects, rows)
    return FramedTable(len(objects), name_column, described + gathered, rows, (*headings, *labels))


def _take_headings(rows: Rows, width: int) -> list[str]:
    first, has_header = rows.cells[0], rows.settings.header
    if has_header is None:
        recurs = any(cell and cell == cell_at(row, i) for row in rows.cells[1:] for i, cell in enumerate(first))
        has_header = not recurs and not is_value(cell_at(first, width - 1))
    if not has_header:
        return numbered(width)
    rows.skip([0], HEADER)
    return [as_name(cell_at(first, i)) or str(rows.column_places([i])) for i in range(width)]


def _in_roles(columns: list[Column], rows: Rows) -> list[Column]:
    """Return the columns of objects, attributes and values, and then the others that are not ignored."""
    kept = without_ignored(columns, rows)
    public = [column for column in columns if column in kept or column.index == 0]
    if len(public) < 3:
        refuse_ignored_heading([column.name for column in columns], rows)
    choice = rows.settings.object_column
    names = [chosen_column(columns, choice)] if isinstance(choice, str) else []
    candidates = [column for column in public if column not in names]
    attributes, values = (candidates[i] for i in long_roles([column.name for column in candidates]))
    refuse_ignored_heading([attributes.name, values.name], rows)
    first, *extras = names + [column for column in candidates if column not in (attributes, values)]
    return [first, attributes, values, *(column for column in extras if column in kept)]


def _coded_names(column: Column, name_of_text: list[str]) -> tuple[list[str], Indices]:
    """Return the different names in a column, and each row's place among them."""
    if "" in column.texts:
        row = column.first_row(column.texts.index(""))
        answer = ("If the row is no data", f"skip_rows: [{column.rows.numbers[row]}]")
        raise question("expected a name here, in a long table. Fill it in.", column.rows.at(row, column.index), answer)
    names, merged = coded(name_of_text)
    return names, merged[column.codes]


def _gathered(values: Column, labels: dict[int, str], attribute_of: Indices, object_of: Indices) -> list[Column]:
    """Return a column for each of these attributes. A pair may be listed twice only with the same value."""
    rows = values.rows
    sources = np.full((attribute_of.max(initial=0) + 1, object_of.max(initial=0) + 1), -1, np.int32)
    sources[attribute_of, object_of] = np.arange(len(rows.cells))
    taken = sources[attribute_of, object_of]
    if (clash := _first_clash(values, taken, np.isin(attribute_of, list(labels)))) is not None:
        cause = f"this object and attribute have another value in {rows.at(taken[clash])}. Keep one."
        raise InputError(cause, rows.at(clash))
    texts = np.array([*values.cells, ""], object)
    return [Column(label, values.index, texts[sources[m]].tolist(), rows, sources[m]) for m, label in labels.items()]


def _per_object(column: Column, object_of: Indices) -> Column:
    _, firsts = np.unique(object_of, return_index=True)
    if (clash := _first_clash(column, firsts[object_of])) is not None:
        finding, rows = "this column of a long table differs between the rows of one object.", column.rows
        answer = ("To leave it out", scales_line([column.name], "ignore"))
        rows.ask(question(finding, rows.at(clash, column.index), answer))
    return column.select(firsts)


def _first_clash(column: Column, taken: Indices, matters: Flags | bool = True) -> int | None:
    """Return the first row whose cell differs from that of the row which is taken in its place."""
    clashes = np.flatnonzero((column.codes != column.codes[taken]) & matters)
    return int(clashes[0]) if len(clashes) else None
