"""Which column of a table names the objects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from fcareport.reading.formats.write import from_text
from fcareport.reading.notices import Notice
from fcareport.reading.tables.rows import CORNER, SAMPLE, Rows
from fcareport.reading.tables.spellings import NO, YES, any_number, folded, is_spelling
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, listed, quoted, suggestion
from fcareport.support.text import clean


@dataclass(frozen=True)
class Column:
    name: str
    letter: str
    cells: Sequence[str]


def as_name(cell: str) -> str:
    return from_text(clean(cell))


def is_data_column(cells: Sequence[str], heading: str) -> bool:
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


def name_column(columns: list[Column], rows: Rows, settings: Settings) -> Column | None:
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
        if is_data_column(first.cells, first.name):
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
        elif len(first.cells) > 3 and len(set(first.cells)) * 2 <= len(first.cells):
            rows.warn(
                f"Most names in column {first.letter} repeat, and each row is read as an object of its own. "
                "Confirm that with `object_column: true`, or give each object one row with a column for each attribute."
            )
    rows.notices.append(Notice(f"Column {first.letter} names the objects."))
    return first


def _is_moved_names(column: Column, first: Column) -> bool:
    """A later column of distinct words with an empty or name-like heading, where the first column is data."""
    if column.name and not CORNER.fullmatch(folded(column.name)):
        return False
    is_distinct = len(set(column.cells)) == len(column.cells) > 1 and all(column.cells)
    return is_distinct and not is_data_column(column.cells, "") and is_data_column(first.cells, first.name)


def object_names(column: Column | None, rows: Rows) -> list[str]:
    if column is None:
        return [str(number) for number in range(1, len(rows.cells) + 1)]
    names = [as_name(cell) for cell in column.cells]
    if nameless := [rows.numbers[i] for i, name in enumerate(names) if not name]:
        rows.warn(f"The object in {rows.unit} {listed(nameless)} has no name, so its place serves as one.")
    return [name or rows.at(i) for i, name in enumerate(names)]
