"""The frame of a table: its header and its column of object names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from fcareport.formats.write import from_text
from fcareport.limits import check_size
from fcareport.messages import InputError, Notice, counted, listed, quoted, suggestion
from fcareport.prepare.rows import CORNER, SAMPLE, Rows, indent, is_data_row, reach
from fcareport.prepare.spellings import NO, YES, any_number, folded, is_spelling
from fcareport.settings import Settings
from fcareport.text import clean


@dataclass(frozen=True)
class Column:
    name: str
    letter: str
    cells: Sequence[str]


@dataclass(frozen=True)
class Frame:
    objects: list[str]
    columns: list[Column]
    rows: Rows
    headings: tuple[str, ...]
    """The names of all columns, that of the object names included."""


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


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
    columns = [Column(_name(name), column_letter(margin + i), cells[i]) for i, name in enumerate(header)]

    names = _name_column(columns, rows, settings)
    others = [column for column in columns if column is not names]
    if blank := [column.letter for column in others if not column.name and not any(column.cells)]:
        rows.notices.append(Notice(f"Skipped column{'s' * (len(blank) > 1)} {listed(blank)}: blank."))
    others = [column for column in others if column.name or any(column.cells)]
    if nameless := [column.letter for column in others if not column.name]:
        rows.warn(f"No name stands above column {listed(nameless)}, so the letter serves as its name.")
    others = [
        column if column.name else Column(f"column {column.letter}", column.letter, column.cells) for column in others
    ]
    return Frame(_object_names(names, rows), others, rows, tuple(column.name for column in columns + others))


def _name(cell: str) -> str:
    return from_text(clean(cell))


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
            settings.object_column is None and not _is_data_column([row[0] for row in rows.cells], "")
        )
        return ["", *map(str, range(1, width))] if has_names else list(map(str, range(1, width + 1)))

    header = first[: reach(first)]
    if _lacks_corner(first, body, rows.is_sheet):
        header = ["", *header]
        rows.notices.append(Notice("The header has no corner cell, so its first name belongs to the second column."))
    else:
        header = first[: max(len(header), widest)]
    rows.remove([0])
    return header


def _writes_no(body: list[list[str]]) -> bool:
    return any(folded(cell) in NO for row in body[:SAMPLE] for cell in set(row[1:]))


def _lacks_corner(first: list[str], body: list[list[str]], is_sheet: bool) -> bool:
    named = reach(first)
    if not first[0] or not body or CORNER.fullmatch(folded(first[0])) or max(map(reach, body)) > named + 1:
        return False
    beyond = [row[named] for row in body if len(row) > named and row[named]]
    if is_sheet:
        return bool(beyond) and all(is_spelling(cell) or any_number(folded(cell)) is not None for cell in beyond)
    longer = sum(len(row) > len(first) for row in body)
    if beyond:
        return longer * 2 > len(body) or (longer > 0 and len({len(row) for row in body}) > 2)
    # An empty last column, unless the rows end with a separator that the header lacks.
    return longer == len(body) and any(not cell for row in body for cell in row[1:named])


def _check_lengths(rows: Rows, width: int) -> None:
    for i, row in enumerate(rows.cells):
        if len(row) > width and reach(row) > width:
            advice = "Name every column in the header, and quote cells that hold the separator."
            raise InputError(f"the row has {reach(row)} cells, but the header has {width}. {advice}", rows.at(i))
    short = [i for i, row in enumerate(rows.cells) if len(row) < width]
    if short and _writes_no(rows.cells):
        found = counted(len(rows.cells[short[0]]), "cell")
        raise InputError(f"the row has {found}, but the header has {width}. Complete or remove it.", rows.at(short[0]))


def _starts_with_units(body: list[list[str]]) -> bool:
    if len(body) < 3 or body[0][0] not in ("", "-") or not all(row[0] for row in body[1:SAMPLE]):
        return False
    below = {cell for row in body[1:SAMPLE] for cell in row}
    return not any(
        cell in below or folded(cell) in YES or any_number(folded(cell)) is not None for cell in body[0] if cell
    )


def _is_data_column(cells: Sequence[str], heading: str) -> bool:
    counts = Counter(cells)
    if len(counts) < len(cells) and all(not cell or is_spelling(cell) for cell in counts):
        return True
    if CORNER.fullmatch(folded(heading)):
        return False
    if len(cells) > 2 and (len(cells) - len(counts)) * 2 >= len(cells):
        return True
    numbers = [any_number(folded(cell)) for cell in cells[:SAMPLE] if cell]
    known = [value for value in numbers if value is not None]
    if len(known) == len(numbers) and any(value != value.to_integral_value() for value in known):
        return True
    return len(cells) > 1 and all(folded(cell) in YES | NO for cell in counts)


def _name_column(columns: list[Column], rows: Rows, settings: Settings) -> Column | None:
    choice, first = settings.object_column, columns[0]
    if isinstance(choice, str):
        numbered = columns[int(choice) - 1 : int(choice)] if choice.isdecimal() and len(choice) < 9 else []
        found = [column for column in columns if column.name == choice] or numbered
        if not found:
            public = [column.name for column in columns if column.name not in settings.scales]
            raise InputError(f"`object_column:` names no column: {quoted(choice)}.{suggestion(choice, public)}")
        first = found[0]
    elif choice is None and first.name and not CORNER.fullmatch(folded(first.name)):
        first = next((column for column in columns[1:] if _is_moved_names(column, first)), first)
    if choice is False or (first.name in settings.scales and settings.scales[first.name].kind == "ignore"):
        return None
    if choice is None and first.name in (*settings.scales, *settings.decision):
        return None
    if choice is None and first.name:
        if _is_data_column(first.cells, first.name):
            rows.warn(
                f"Column {first.letter} reads as data, so the objects are numbered. "
                "Confirm that with `object_column: false`, or set `object_column: true`."
            )
            return None
        numbers = [int(cell) for cell in first.cells[:SAMPLE] if cell.isdecimal() and len(cell) < 19]
        is_counted = all(a < b for a, b in pairwise(numbers)) or CORNER.fullmatch(folded(first.name))
        if len(numbers) == len(first.cells[:SAMPLE]) and not is_counted:
            rows.warn(
                f"Column {first.letter} holds numbers in no order, and is taken for the names of the objects. "
                "Confirm that with `object_column: true`, or set `object_column: false`."
            )
    rows.notices.append(Notice(f"Column {first.letter} names the objects."))
    return first


def _is_moved_names(column: Column, first: Column) -> bool:
    """A later column of distinct words with an empty or name-like heading, where the first column is data."""
    if column.name and not CORNER.fullmatch(folded(column.name)):
        return False
    is_distinct = len(set(column.cells)) == len(column.cells) > 1 and all(column.cells)
    return is_distinct and not _is_data_column(column.cells, "") and _is_data_column(first.cells, first.name)


def _object_names(column: Column | None, rows: Rows) -> list[str]:
    if column is None:
        return [str(number) for number in range(1, len(rows.cells) + 1)]
    names = [_name(cell) for cell in column.cells]
    if nameless := [rows.numbers[i] for i, name in enumerate(names) if not name]:
        rows.warn(f"The object in {rows.unit} {listed(nameless)} has no name, so its place serves as one.")
    return [name or rows.at(i) for i, name in enumerate(names)]
