"""The frame of a table that has one row for each object: its header, its names and its other columns."""

from dataclasses import dataclass, replace

from fcareport.reading.questions import question, scales_line
from fcareport.reading.tables.header import has_header, is_data_row, supply_corner, writes_no
from fcareport.reading.tables.headings import Header, take_header
from fcareport.reading.tables.lengths import check_lengths, refuse_slipped_cells
from fcareport.reading.tables.object_names import (
    Column,
    as_name,
    is_data_column,
    is_row_numbers,
    name_column,
    numbered,
    object_names,
    repeated_row_numbers,
)
from fcareport.reading.tables.rows import SAMPLE, Rows, reach
from fcareport.reading.tables.spellings import any_degree, folded, is_mark, is_value
from fcareport.reading.tables.surroundings import BLANK
from fcareport.reading.tables.totals import TOTALS, counts_crosses, skip_total_rows
from fcareport.settings.context import Settings
from fcareport.support.limits import check_size
from fcareport.support.phrases import Phrase

ROW_NUMBERS = Phrase("Skipped as row numbers: %(places)s.")
IGNORED = Phrase("Ignored by the settings: %(places)s.")
IGNORED_BY_ROLE = Phrase("Ignored, as the file’s row of roles asks: %(places)s.")
NAMELESS = Phrase("A column without a name is called by its place: %(places)s.")
TRANSPOSED = Phrase("Objects and attributes are exchanged, as the settings ask.")


@dataclass(frozen=True)
class FramedTable:
    objects: list[str]
    columns: list[Column]
    """Without the names of the objects, and without what is ignored."""
    rows: Rows
    headings: tuple[str, ...]
    """The names of all columns."""


def find_frame(rows: Rows, settings: Settings) -> FramedTable:
    if max(map(reach, rows.cells)) == 1 and len(rows.cells[0]) == 1 and not settings.shape:
        raise question(
            "there is only one column. Separate the cells with commas, semicolons or tabs.",
            rows.at(0),
            ("If each line lists the items of one object", "shape: baskets"),
            ("If the table has one column", "shape: table"),
        )
    if settings.transpose:
        _transpose(rows, settings)
    if has_header(rows, settings):
        if not rows.is_transposed:
            supply_corner(rows, settings)
        header = take_header(rows, settings)
    else:
        header = _numbered_header(rows, settings)
    check_size(len(rows.cells), len(header.names) - 1)
    skip_total_rows(rows)
    check_lengths(rows, len(header.names))
    if not (settings.shape or settings.transpose or settings.scales or settings.decision):
        _refuse_turned_table(rows)

    cells = rows.columns(len(header.names))
    columns = [Column(as_name(name), i, cells[i]) for i, name in enumerate(header.names)]
    headings = [column.name for column in columns]
    columns = _without(columns, [columns[i] for i in sorted(header.ignored) if i < len(columns)], rows, IGNORED_BY_ROLE)
    columns = _without(columns, repeated_row_numbers(columns, settings), rows, ROW_NUMBERS)
    names = name_column(columns, rows, settings) if columns else None
    others = _named(_data_columns(columns, names, rows, settings), rows)
    headings += [column.name for column in others]
    if header.ignored or settings.ignored.intersection(headings):
        refuse_slipped_cells(rows, len(header.names))
    return FramedTable(object_names(names, rows), without_ignored(others, rows, settings), rows, tuple(headings))


def without_ignored(columns: list[Column], rows: Rows, settings: Settings) -> list[Column]:
    return _without(columns, [column for column in columns if column.name in settings.ignored], rows, IGNORED)


def _without(columns: list[Column], skipped: list[Column], rows: Rows, reason: Phrase) -> list[Column]:
    if skipped:
        tell = rows.say if reason is BLANK else rows.withhold
        tell(reason(places=rows.column_places(column.index for column in skipped)))
    gone = set(skipped)
    return [column for column in columns if column not in gone]


def _transpose(rows: Rows, settings: Settings) -> None:
    if settings.object_column is not False and not is_data_row(rows.cells[0], rows.cells[1:SAMPLE]):
        supply_corner(rows, settings)
    check_lengths(rows, max(reach(rows.cells[0]), min(len(rows.cells[0]), max(map(reach, rows.cells)))))
    rows.transpose()
    rows.say(TRANSPOSED())


def _refuse_turned_table(rows: Rows) -> None:
    """Rows of numbers between rows of words suggest that each row is a variable."""
    sample = [[cell for cell in row[1:SAMPLE] if cell and not is_mark(cell)] for row in rows.cells[:SAMPLE]]
    kinds = [{any_degree(folded(cell)) is None for cell in row} for row in sample]
    alike = [kind for kind, row in zip(kinds, sample, strict=True) if len(row) > 1]
    if all(len(kind) < 2 for kind in kinds) and {False} in alike and {True} in alike[1:] and reach(rows.cells[0]) > 3:
        raise question(
            "some rows hold only numbers and others only words, as if the table lay on its side.",
            rows.at(0),
            ("If each column is an object", "transpose: true"),
            ("If each row is an object", "shape: table"),
        )


def _numbered_header(rows: Rows, settings: Settings) -> Header:
    lengths = {len(row) for row in rows.cells}
    may_end_blank = len(lengths) == 1 and not rows.is_sheet and not writes_no(rows.cells)
    width = lengths.pop() if may_end_blank else max(map(reach, rows.cells))
    has_names = settings.object_column is True or (
        settings.object_column is None and not is_data_column([row[0] for row in rows.cells], "")
    )
    return Header(["", *numbered(width - 1)] if has_names else numbered(width))


def _data_columns(columns: list[Column], names: Column | None, rows: Rows, settings: Settings) -> list[Column]:
    others = [column for column in columns if column is not names]
    blank = [column for column in others if not column.name and not any(column.cells)]
    others = _without(others, blank, rows, BLANK)
    if blank and others and others[0].index < blank[-1].index:
        _refuse_side_notes([column for column in others if column.index > blank[-1].index], rows, settings)
    if others and others[0].index == 0 and is_row_numbers(others[0]):
        others = _without(others, others[:1], rows, ROW_NUMBERS)
    if len(others) > 1 and others[-1].name not in settings.scales and counts_crosses(others[-1], others[:-1]):
        others = _without(others, others[-1:], rows, TOTALS)
    return others


def _refuse_side_notes(apart: list[Column], rows: Rows, settings: Settings) -> None:
    """Of the columns beyond a blank one: words that end above the last row may be a legend."""
    names = [column.name for column in apart]
    has_words = any(cell and not is_value(cell) for column in apart for cell in column.cells[:SAMPLE])
    is_short = not any(column.cells[-1] for column in apart if column.cells)
    if has_words and is_short and all(names) and settings.scales.keys().isdisjoint(names):
        raise question(
            "this stands apart from the table, and may be a legend or a note.",
            str(rows.column_places(column.index for column in apart)),
            ("To leave it out", scales_line(names, "ignore")),
            ("If it belongs to the table", scales_line(names, "nominal")),
        )


def _named(columns: list[Column], rows: Rows) -> list[Column]:
    if nameless := [column.index for column in columns if not column.name]:
        rows.warn(NAMELESS(places=rows.column_places(nameless)))
    return [
        column if column.name else replace(column, name=str(rows.column_places([column.index]))) for column in columns
    ]
