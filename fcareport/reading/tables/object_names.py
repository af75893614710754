"""Which column of a table names the objects. `object_column` overrides."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, takewhile

from fcareport.core.bits import Indices
from fcareport.reading.formats.write import from_text
from fcareport.reading.ignored import no_such_column
from fcareport.reading.questions import question, scales_line
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.free_text import are_e_mail_addresses, are_home_addresses, is_personal
from fcareport.reading.tables.header import has_row_numbers
from fcareport.reading.tables.rows import SAMPLE, Rows
from fcareport.reading.tables.spellings import NO, UNKNOWN, YES, any_degree, folded, is_mark, is_spelling, is_value
from fcareport.settings.context import Settings
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

NAMED_BY = Phrase("The names of the objects: %(places)s.")
NUMBERED = Phrase("The objects are numbered.")
READS_AS_DATA = Phrase(
    "The objects are numbered, since the first column reads as data. "
    "Confirm that with `object_column: false`, or set `object_column: true`."
)
UNORDERED_NUMBERS = Phrase(
    "The first column holds numbers in no order, and is taken for the names of the objects. "
    "Confirm that with `object_column: true`, or set `object_column: false`."
)
REPEATED_NAMES = Phrase(
    "Most names in the first column repeat, and each row is read as an object of its own. "
    "Confirm that with `object_column: true`, or set `object_column: false`."
)
NAMELESS = Phrase("An object without a name is called by its place: %(places)s.")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    index: int
    """Its position in the rows."""
    cells: Sequence[str]
    sources: Indices | None = None
    """The row that each cell comes from, in a column that was gathered from a long table."""


def as_name(cell: str) -> str:
    return from_text(clean(cell))


def is_data_column(cells: Sequence[str], heading: str) -> bool:
    counts = Counter(cells)
    if len(counts) < len(cells) and all(not cell or is_spelling(cell) for cell in counts):
        return True
    if _is_headed_as_names(heading):
        return False
    if len(cells) > 2 and (len(cells) - len(counts)) * 2 >= len(cells):
        return True
    if _decimals(cells):
        return True
    return len(cells) > 1 and all(folded(cell) in YES or folded(cell) in NO for cell in counts)


def _decimals(cells: Sequence[str]) -> list[Decimal]:
    """The known values of a column of numbers that are not all whole. Of any other column, none."""
    numbers = [any_degree(folded(cell)) for cell in cells[:SAMPLE] if cell and folded(cell) not in UNKNOWN]
    known = [value for value in numbers if value is not None]
    return known if len(known) == len(numbers) and any(value != value.to_integral_value() for value in known) else []


def are_measurements(cells: Sequence[str]) -> bool:
    """Decimals that repeat and stand in no order, unlike the numbers of sections or exercises."""
    values = _decimals(cells)
    return len(set(values)) < len(values) and values != sorted(values)


def _is_headed_as_names(heading: str) -> bool:
    return bool(heading_words.NAMES.fullmatch(folded(heading)))


def chosen_column(columns: Sequence[Column], choice: str, settings: Settings) -> Column:
    """The column that `object_column` gives by its name or number."""
    numbered = columns[int(choice) - 1 : int(choice)] if choice.isdecimal() and len(choice) < 9 else []
    if found := [column for column in columns if column.name == choice] or numbered:
        return found[0]
    raise no_such_column("object_column", choice, [column.name for column in columns], settings)


def is_row_numbers(column: Column) -> bool:
    """An unnamed column of different whole numbers, as R and pandas write it."""
    is_unnamed = heading_words.ROW_NUMBERS.fullmatch(folded(column.name))
    return bool(is_unnamed) and all(map(str.isdecimal, column.cells)) and len(set(column.cells)) == len(column.cells)


def repeated_row_numbers(columns: list[Column], settings: Settings) -> list[Column]:
    """A file that R or pandas has read and written again has its earlier row numbers after the new ones."""
    if not columns or not is_row_numbers(columns[0]):
        return []

    def is_earlier(column: Column) -> bool:
        is_chosen = column.name in (*settings.scales, *settings.decision, settings.object_column)
        is_named = heading_words.EARLIER_ROW_NUMBERS.fullmatch(folded(column.name))
        return bool(is_named) and not is_chosen and has_row_numbers([(cell,) for cell in column.cells[:SAMPLE]])

    found = list(takewhile(is_earlier, columns[1:]))
    rest = columns[1 + len(found) :]
    is_plain = all(folded(column.name).startswith("unnamed") for column in found)  # X may also be a coordinate.
    return found if is_plain or (len(rest) > 1 and _follows_row_numbers(rest[0], rest[1:], settings)) else []


def name_column(columns: list[Column], rows: Rows, settings: Settings) -> Column | None:
    choice = settings.object_column
    if choice is False:
        return None
    if isinstance(choice, str):
        column = chosen_column(columns, choice, settings)
    else:
        column = columns[0] if choice else _likeliest(columns, settings)
    if column.name in settings.ignored or (choice is None and column.name in (*settings.scales, *settings.decision)):
        return None
    sample = column.cells[:SAMPLE]
    if choice is None and (are_e_mail_addresses(sample) or are_home_addresses(column.name, sample)):
        readings = [("To name the objects by them", "object_column: true")]
        if column.name:
            readings.insert(
                0, ("To keep them out of the site and number the objects", scales_line([column.name], "ignore"))
            )
        raise question("the names of the objects are addresses, which may be private.", "the first column", *readings)
    if choice is None and _is_first_of_a_series(columns):
        rows.say(NUMBERED())
        return None
    if choice is None and column.name and not is_row_numbers(column):
        if is_data_column(column.cells, column.name):
            if are_measurements(column.cells):
                rows.say(NUMBERED())
            else:
                rows.warn(READS_AS_DATA())
            return None
        _warn_if_unlike_names(column, rows)
    rows.say(NAMED_BY(places=rows.column_places([column.index])))
    return column


def _is_first_of_a_series(columns: list[Column]) -> bool:
    """Headed Q1, Q2, Q3 and with repeats, the first column is a question like the others."""
    names, cells = [column.name for column in columns], columns[0].cells
    return len(names) > 2 and all(names) and heading_words.is_series(names) and len(set(cells)) < len(cells)


def _likeliest(columns: list[Column], settings: Settings) -> Column:
    """The first column, unless it holds row numbers before the names, or data while a later one is headed as names."""
    first, *others = columns
    if len(others) > 1 and is_row_numbers(first) and _follows_row_numbers(others[0], others[1:], settings):
        return others[0]
    if first.name and not _is_headed_as_names(first.name):
        moved = next((column for column in others if _is_moved_names(column)), None)
        if moved and is_data_column(first.cells, first.name):
            return moved
    return first


def _follows_row_numbers(column: Column, others: list[Column], settings: Settings) -> bool:
    distinct = set(column.cells)
    if column.name in (*settings.scales, *settings.decision) or "" in distinct or is_personal(distinct):
        return False
    if all(map(is_value, distinct)):
        return False
    if _is_headed_as_names(column.name):
        return len(distinct) * 2 > len(column.cells)
    # Two or three different words may as well be the values of a short table.
    among_marks = all(not cell or is_mark(cell) for other in others for cell in set(other.cells[:SAMPLE]))
    return len(distinct) >= 0.9 * len(column.cells) and (len(distinct) > 3 or among_marks)


def _is_moved_names(column: Column) -> bool:
    if column.name and not _is_headed_as_names(column.name):
        return False
    is_distinct = len(set(column.cells)) == len(column.cells) > 1 and all(column.cells)
    return is_distinct and not is_data_column(column.cells, "") and not is_personal(column.cells)


def _warn_if_unlike_names(column: Column, rows: Rows) -> None:
    numbers = [int(cell) for cell in column.cells[:SAMPLE] if cell.isdecimal() and len(cell) < 19]
    is_counted = all(a < b for a, b in pairwise(numbers)) or _is_headed_as_names(column.name)
    if len(numbers) == len(column.cells[:SAMPLE]) and not is_counted:
        rows.warn(UNORDERED_NUMBERS())
    elif len(column.cells) > 3 and len(set(column.cells)) * 2 <= len(column.cells):
        rows.warn(REPEATED_NAMES())


def numbered(count: int) -> list[str]:
    return list(map(str, range(1, count + 1)))


def object_names(column: Column | None, rows: Rows) -> list[str]:
    if column is None:
        return numbered(len(rows.cells))
    names = list(map(as_name, column.cells))
    if nameless := [i for i, name in enumerate(names) if not name]:
        rows.warn(NAMELESS(places=rows.places(nameless)))
    for i in nameless:
        names[i] = rows.at(i)
    return names
