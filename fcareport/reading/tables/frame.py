"""The frame of a table that has one row for each object: its header, its names and its other columns."""

import re
from dataclasses import dataclass, replace

from fcareport.reading.questions import question, scales_line
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.header import (
    check_lengths,
    has_header,
    is_data_row,
    refuse_slipped_cells,
    supply_corner,
    writes_no,
)
from fcareport.reading.tables.object_names import name_column, row_number_columns, starts_with_name_column
from fcareport.reading.tables.rows import SAMPLE, Rows, numbered, reach
from fcareport.reading.tables.second_heading import Header, take_header
from fcareport.reading.tables.spellings import any_degree, as_name, folded, is_mark, is_value
from fcareport.reading.tables.surroundings import BLANK
from fcareport.reading.tables.totals import TOTALS, counts_crosses, skip_total_rows
from fcareport.support.limits import check_size
from fcareport.support.phrases import Phrase

ROW_NUMBERS = Phrase("Skipped as row numbers: %(places)s.")
IGNORED = Phrase("Ignored by the settings: %(places)s.")
IGNORED_BY_ROLE = Phrase("Ignored, as the file’s row of roles asks: %(places)s.")
NAMELESS = Phrase("A column without a name is called by its place: %(places)s.")
TRANSPOSED = Phrase("Objects and attributes are exchanged, as the settings ask.")


@dataclass(frozen=True)
class FramedTable:
    height: int
    names: Column | None
    """The column that names the objects. Without one they are numbered."""
    columns: list[Column]
    """The others, without those that are ignored."""
    rows: Rows
    headings: tuple[str, ...]
    """The names of all columns."""


def find_frame(rows: Rows) -> FramedTable:
    settings = rows.settings
    is_guessed = not (settings.shape or rows.grid.is_exact)
    if is_guessed and max(map(reach, rows.cells)) == 1 and len(rows.cells[0]) == 1 and not _is_headed_column(rows):
        raise question(
            "there is only one column. Separate the cells with commas, semicolons or tabs.",
            rows.at(0),
            ("If each line lists the items of one object", "shape: baskets"),
            ("If the table has one column", "shape: table"),
        )
    header = _take_header(rows)
    width = len(header.names)
    check_size(len(rows.cells), width - 1)
    skip_total_rows(rows)
    check_lengths(rows, width)
    if is_guessed and not (settings.transpose or settings.scales or settings.decision):
        _refuse_turned_table(rows)

    columns = [Column(as_name(header.names[i]), i, cells, rows) for i, cells in enumerate(rows.columns(width))]
    headings = [column.name for column in columns]
    columns = _without(columns, [column for column in columns if column.index in header.ignored], IGNORED_BY_ROLE)
    row_numbers = row_number_columns(columns)
    names = name_column(columns, row_numbers) if columns else None
    others = _without([c for c in columns if c is not names], [c for c in row_numbers if c is not names], ROW_NUMBERS)
    others = _data_columns(others, rows)
    headings += [column.name for column in others]
    if header.ignored or settings.ignored.intersection(headings):
        refuse_slipped_cells(rows, width)
    return FramedTable(len(rows.cells), names, without_ignored(others, rows), rows, tuple(headings))


def _is_headed_column(rows: Rows) -> bool:
    """Return whether rows of one cell are a heading above single words or numbers that repeat."""
    heading, *cells = (row[0] for row in rows.cells[:SAMPLE])
    return heading not in cells and len(set(cells)) * 2 <= len(cells) and not re.search(r"[\s,;|]", "".join(cells))


def _take_header(rows: Rows) -> Header:
    if rows.settings.transpose:
        if rows.settings.object_column is not False and not is_data_row(rows.cells[0], rows.cells[1:SAMPLE]):
            supply_corner(rows)
        check_lengths(rows, max(reach(rows.cells[0]), min(len(rows.cells[0]), max(map(reach, rows.cells)))))
        rows.transpose()
        rows.say(TRANSPOSED())
    if has_header(rows):
        if not rows.is_transposed:
            supply_corner(rows)
        return take_header(rows)
    lengths = {len(row) for row in rows.cells}
    may_end_blank = len(lengths) == 1 and not rows.grid.is_sheet and not writes_no(rows.cells)
    width = lengths.pop() if may_end_blank else max(map(reach, rows.cells))
    return Header(["", *numbered(width - 1)] if starts_with_name_column(rows) else numbered(width))


def without_ignored(columns: list[Column], rows: Rows) -> list[Column]:
    return _without(columns, [column for column in columns if column.name in rows.settings.ignored], IGNORED)


def _without(columns: list[Column], skipped: list[Column], reason: Phrase) -> list[Column]:
    if skipped:
        rows = skipped[0].rows
        tell = rows.say if reason is BLANK else rows.withhold
        tell(reason(places=rows.column_places(column.index for column in skipped)))
    gone = set(skipped)
    return [column for column in columns if column not in gone]


def _refuse_turned_table(rows: Rows) -> None:
    """Ask if there are rows of numbers between rows of words, which suggests that each row is a variable."""
    sample = [[cell for cell in row[1:SAMPLE] if cell and not is_mark(cell)] for row in rows.cells[:SAMPLE]]
    sorts = [{"word" if any_degree(folded(cell)) is None else "number" for cell in row} for row in sample]
    long = [found for found, row in zip(sorts, sample, strict=True) if len(row) > 1]
    if all(len(found) < 2 for found in sorts) and {"number"} in long and {"word"} in long[1:] and rows.cells[0][3:]:
        raise question(
            "some rows hold only numbers and others only words, as if the table lay on its side.",
            rows.at(0),
            ("If each column is an object", "transpose: true"),
            ("If each row is an object", "shape: table"),
        )


def _data_columns(columns: list[Column], rows: Rows) -> list[Column]:
    """Return the columns without blank ones and a total, each with a name."""
    blank = [column for column in columns if not column.name and not any(column.texts)]
    columns = _without(columns, blank, BLANK)
    if blank and columns and columns[0].index < blank[-1].index:
        _ask_about_side_notes([column for column in columns if column.index > blank[-1].index], rows)
    if len(columns) > 1 and not columns[-1].is_chosen and counts_crosses(columns[-1], columns[:-1]):
        columns = _without(columns, columns[-1:], TOTALS)
    if nameless := [column.index for column in columns if not column.name]:
        rows.warn(NAMELESS(places=rows.column_places(nameless)))
    return [c if c.name else replace(c, name=str(rows.column_places([c.index]))) for c in columns]


def _ask_about_side_notes(apart: list[Column], rows: Rows) -> None:
    """Ask about the columns beyond a blank one if they hold words that end above the last row."""
    names = [column.name for column in apart]
    has_words = any(cell and not is_value(cell) for column in apart for cell in column.cells[:SAMPLE])
    is_short = not any(column.cells[-1] for column in apart if column.cells)
    if has_words and is_short and all(names) and rows.settings.scales.keys().isdisjoint(names):
        answers = ("To leave it out", scales_line(names, "ignore")), ("If it is data", scales_line(names, "nominal"))
        where = str(rows.column_places(column.index for column in apart))
        rows.ask(question("this stands apart from the table, and may be a legend or a note.", where, *answers))
