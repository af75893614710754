"""The frame of a table: its header and its column of object names."""

import re
from dataclasses import dataclass

from fcareport.reading.formats.parts import column_letter
from fcareport.reading.notices import Notice
from fcareport.reading.tables.object_names import Column, as_name, is_data_column, name_column, object_names
from fcareport.reading.tables.rows import CORNER, SAMPLE, TOTAL, Rows, indent, is_data_row, reach
from fcareport.reading.tables.spellings import NO, YES, any_number, folded, is_spelling
from fcareport.settings.context import Settings
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError, counted, listed, quoted


@dataclass(frozen=True)
class Frame:
    objects: list[str]
    columns: list[Column]
    rows: Rows
    headings: tuple[str, ...]
    """The names of all columns, that of the object names included."""


def find_frame(rows: Rows, settings: Settings) -> Frame:
    margin = min(map(indent, rows.cells))
    rows.cells = [row[margin:] for row in rows.cells] if margin else rows.cells
    if max(map(reach, rows.cells)) == 1 and len(rows.cells[0]) == 1:
        advice = "Separate the cells with commas, semicolons or tabs, or set `separator:` or `format:`."
        raise InputError(f"there is only one column. {advice}", rows.at(0))
    if len(rows.cells) == 1 and settings.header is None:
        raise InputError(
            "there is one row and nothing below it. If it is the only object, set `header: false`.", rows.at(0)
        )
    header = _take_header(rows, settings)
    width = len(header)
    check_size(len(rows.cells), width - 1)
    _check_lengths(rows, width)
    if _starts_with_units(rows.cells):
        rows.skip([0], "units or a second heading, since it has no name, mark or number")
    padded = [row if len(row) == width else (row + [""] * width)[:width] for row in rows.cells]
    cells = list(zip(*padded, strict=True)) or [()] * width
    columns = [Column(as_name(name), column_letter(margin + i), cells[i]) for i, name in enumerate(header)]

    names = name_column(columns, rows, settings)
    others = [column for column in columns if column is not names]
    if blank := [column.letter for column in others if not column.name and not any(column.cells)]:
        rows.notices.append(Notice(f"Skipped column{'s' * (len(blank) > 1)} {listed(blank)}: blank."))
    others = [column for column in others if column.name or any(column.cells)]
    if len(others) > 1 and _is_row_totals(others):
        rows.notices.append(Notice(f"Skipped column {others.pop().letter}: totals."))
    if nameless := [column.letter for column in others if not column.name]:
        rows.warn(f"No name stands above column {listed(nameless)}, so the letter serves as its name.")
    others = [
        column if column.name else Column(f"column {column.letter}", column.letter, column.cells) for column in others
    ]
    return Frame(object_names(names, rows), others, rows, tuple(column.name for column in columns + others))


def _take_header(rows: Rows, settings: Settings) -> list[str]:
    """The name of each column. A header row leaves `rows`."""
    first, body = rows.cells[0], rows.cells[1:]
    widest = max(map(reach, rows.cells))
    if settings.header is False or (settings.header is None and is_data_row(first, body)):
        if settings.header is None:
            rows.warn(
                f"The first {rows.unit} reads as data, so there is no header and the columns are numbered. "
                "Confirm that with `header: false`, or set `header: true`."
            )
        lengths = {len(row) for row in rows.cells}
        width = lengths.pop() if len(lengths) == 1 and not rows.is_sheet and not _writes_no(body) else widest
        has_names = settings.object_column is True or (
            settings.object_column is None and not is_data_column([row[0] for row in rows.cells], "")
        )
        return ["", *map(str, range(1, width))] if has_names else list(map(str, range(1, width + 1)))

    header = first[: reach(first)]
    if _lacks_corner(first, body, rows):
        header = ["", *header]
        rows.notices.append(Notice("The header has no corner cell, so its first name belongs to the second column."))
    else:
        header = first[: max(len(header), widest)]
    rows.remove([0])
    return header


def _writes_no(body: list[list[str]]) -> bool:
    return any(folded(cell) in NO for row in body[:SAMPLE] for cell in set(row[1:]))


def _lacks_corner(first: list[str], body: list[list[str]], rows: Rows) -> bool:
    named = reach(first)
    if not first[0] or not body or CORNER.fullmatch(folded(first[0])) or max(map(reach, body)) > named + 1:
        return False
    beyond = [row[named] for row in body if len(row) > named and row[named]]
    if rows.is_sheet:
        return bool(beyond) and all(is_spelling(cell) or any_number(folded(cell)) is not None for cell in beyond)
    longer = sum(len(row) > len(first) for row in body)
    if beyond:
        return longer * 2 > len(body) or (longer > 0 and len({len(row) for row in body}) > 2)
    if longer < len(body) or all(cell for row in body for cell in row[1:named]):
        return False
    # Each row ends in a blank: an attribute that nothing has, or a stray separator. A series such as a, b, c decides.
    if len({re.sub(r"\d+|^.$", "", name) for name in first[:named]}) > 1:
        raise InputError(
            f"every row has one cell more than the header, a blank one, so {quoted(first[0])} may be the corner or an "
            "attribute. Start the header with a separator if it is an attribute, or else end it with one.",
            rows.at(0),
        )
    return True


def _check_lengths(rows: Rows, width: int) -> None:
    for i, row in enumerate(rows.cells):
        if len(row) > width and reach(row) > width:
            advice = "Name every column in the header, and quote cells that hold the separator."
            raise InputError(f"the row has {reach(row)} cells, but the header has {width}. {advice}", rows.at(i))
    short = [i for i, row in enumerate(rows.cells) if len(row) < width]
    if short and _writes_no(rows.cells):
        found = counted(len(rows.cells[short[0]]), "cell")
        raise InputError(f"the row has {found}, but the header has {width}. Complete or remove it.", rows.at(short[0]))


def _is_row_totals(columns: list[Column]) -> bool:
    """Whether the last column is headed Total and merely counts the crosses of each row."""
    *marks, last = columns
    if not TOTAL.fullmatch(folded(last.name)) or all(not cell or is_spelling(cell) for cell in last.cells):
        return False
    counts = (sum(folded(cell) in YES for cell in row) for row in zip(*(column.cells for column in marks), strict=True))
    return all(cell == str(count) or cell.startswith("=") for cell, count in zip(last.cells, counts, strict=True))


def _starts_with_units(body: list[list[str]]) -> bool:
    if len(body) < 3 or body[0][0] not in ("", "-") or not all(row[0] for row in body[1:SAMPLE]):
        return False
    below = {cell for row in body[1:SAMPLE] for cell in row}
    return not any(
        cell in below or folded(cell) in YES or any_number(folded(cell)) is not None for cell in body[0] if cell
    )
