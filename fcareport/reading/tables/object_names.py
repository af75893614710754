"""Which column of a table names the objects. `object_column` overrides."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from fcareport.reading.ignored import no_such_column
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.dates import look_like_dates
from fcareport.reading.tables.readings import HINT, PROOF, SIGN, Reading, contenders
from fcareport.reading.tables.rows import SAMPLE, Rows, are_row_numbers, numbered
from fcareport.reading.tables.scaling import FEW_VALUES
from fcareport.reading.tables.spellings import (
    as_name,
    is_fractional,
    is_mark,
    is_series,
    is_spelling,
    is_value,
    most_match,
)
from fcareport.support.phrases import Phrase

MANY_REPEATS = 5
"""If each text stands in so many rows on average, a column is data even under a heading such as `label`."""
DISTINCT = 0.9
"""After row numbers, a column names the objects if this share of its cells are different."""
LEAST_NAMES = 4
"""Fewer different words may as well be the values of a short table."""

NAMED_BY = Phrase("The names of the objects: %(places)s.")
NUMBERED = Phrase("The objects are numbered.")
READS_AS_DATA = Phrase(
    "The objects are numbered, since the first column reads as data. To name them by it, set `object_column: true`."
)
UNORDERED_NUMBERS = Phrase(
    "The first column holds numbers in no order, and is taken for the names of the objects. "
    "Confirm that with `object_column: true`, or set `object_column: false`."
)
NAMELESS = Phrase("An object without a name is called by its place: %(places)s.")


def chosen_column(columns: Sequence[Column], choice: str) -> Column:
    """Return the column that `object_column` gives by its name or number."""
    by_number = dict(zip(numbered(len(columns)), columns, strict=True))
    if found := next((column for column in columns if column.name == choice), by_number.get(choice)):
        return found
    raise no_such_column("object_column", choice, [column.name for column in columns], columns[0].rows.settings)


def row_number_columns(columns: list[Column]) -> list[Column]:
    """Return the row numbers that R or pandas wrote, and those that they kept from reading an earlier file."""

    def are_numbers(column: Column) -> bool:
        is_headed = column.is_headed(lexicon.ROW_NUMBERS) or column.is_headed(lexicon.EARLIER_ROW_NUMBERS)
        return is_headed and not column.is_chosen and are_row_numbers(column.cells)

    found = list(takewhile(are_numbers, columns))
    certain = list(takewhile(lambda column: column.is_headed(lexicon.ROW_NUMBERS), found))
    if certain and _follows_row_numbers(columns[len(found) :]):
        return found
    return [column for column in certain if column.name or column is certain[0]]  # X may also be a coordinate.


def name_column(columns: list[Column], row_numbers: list[Column]) -> Column | None:
    """Return the column that names the objects, or `None` if they are to be numbered."""
    rows, choice = columns[0].rows, columns[0].rows.settings.object_column
    if choice is None:
        names = _likeliest(columns, row_numbers)
    else:
        names = chosen_column(columns, choice) if isinstance(choice, str) else columns[0] if choice else None
    if names is None or names.name in rows.settings.ignored:
        return None
    rows.say(NAMED_BY(places=rows.column_places([names.index])))
    return names


def _likeliest(columns: list[Column], row_numbers: list[Column]) -> Column | None:
    """Return the first column after any row numbers, unless it is data. Then a later one may be headed as names."""
    first, rest = columns[0], columns[len(row_numbers) :]
    if row_numbers:
        return rest[0] if _follows_row_numbers(rest) else first
    if first.is_chosen or _are_private(first):
        return None
    if not first.name or first.is_headed(lexicon.ROW_NUMBERS):
        return first
    best, *rivals = contenders(*_readings(first, columns[1:]))
    if best.result:
        if rivals and first.are_whole:
            first.rows.warn(UNORDERED_NUMBERS())
        return first
    moved = next(filter(_is_moved_names, columns[1:]), None)
    if not moved:
        first.rows.say(READS_AS_DATA())
    return moved


def starts_with_name_column(rows: Rows) -> bool:
    """Return whether the first column of a table without a header names the objects."""
    if rows.settings.object_column is not None:
        return rows.settings.object_column is True
    first, *others = (Column("", i, cells, rows) for i, cells in enumerate(rows.columns(2)))
    return contenders(*_readings(first, others))[0].result


def _readings(first: Column, others: list[Column]) -> list[Reading[bool]]:
    """Score a first column as names and as data."""
    height, different, sample = len(first.cells), len(first.texts), first.texts[:SAMPLE]
    repeats = different < height
    headings = [column.name for column in (first, *others)]
    numbers = [int(text) for text in sample if text.isdecimal() and len(text) < SAMPLE]

    is_headed = first.is_headed(lexicon.NAMES) or (first.is_headed(lexicon.IDENTIFIERS) and not repeats)
    has_numbers = bool(first.known) and not first.words
    are_counted = len(numbers) == len(sample) and not repeats and all(a < b for a, b in pairwise(numbers))
    stands_among_marks = len(numbers) == len(sample) and not repeats and _hold_marks(others)
    has_marks = height > 1 and all(not text or is_spelling(text) for text in sample) and (repeats or not are_counted)
    mostly_repeats = height > 2 and different * 2 <= height
    has_few_values = different * MANY_REPEATS <= height
    has_decimals = has_numbers and any(map(is_fractional, sample))
    repeats_like_data = repeats and (look_like_dates(sample) or (len(headings) > 2 and is_series(headings)))

    as_names = SIGN + PROOF * is_headed + PROOF * are_counted + SIGN * stands_among_marks
    as_data = 2 * PROOF * (has_marks and (repeats or not is_headed)) + PROOF * has_few_values
    as_data += (SIGN + HINT) * (has_numbers or mostly_repeats or repeats_like_data) + HINT * has_decimals
    return [Reading(True, as_names), Reading(False, as_data)]


def _hold_marks(columns: list[Column]) -> bool:
    return all(not text or is_mark(text) for column in columns for text in column.texts)


def _are_private(column: Column) -> bool:
    """Return whether names would be private. For streets the heading must say so: 10 Downing Street may be a name."""
    sample = column.texts[:SAMPLE]
    if column.is_headed(lexicon.PERSONS) and len(column.known) > FEW_VALUES:
        return True
    return most_match(sample, lexicon.E_MAIL) or (
        column.is_headed(lexicon.HOMES) and most_match(sample, lexicon.STREET)
    )


def _may_be_names(column: Column) -> bool:
    is_prose = most_match(column.texts, lexicon.WEB_ADDRESS) or most_match(column.texts, lexicon.SENTENCE)
    return not (column.is_chosen or "" in column.texts or is_prose or _are_private(column))


def _follows_row_numbers(columns: list[Column]) -> bool:
    """Return whether the first of these columns, which follow the row numbers, holds the real names."""
    if len(columns) < 2 or all(map(is_value, columns[0].texts)) or not _may_be_names(columns[0]):
        return False
    different, height = len(columns[0].texts), len(columns[0].cells)
    if columns[0].is_headed(lexicon.NAMES):
        return different * 2 > height
    return different >= DISTINCT * height and (different >= LEAST_NAMES or _hold_marks(columns[1:]))


def _is_moved_names(column: Column) -> bool:
    is_headed = not column.name or column.is_headed(lexicon.NAMES)
    if not is_headed or not len(column.texts) == len(column.cells) > 1 or not _may_be_names(column):
        return False
    return not all(map(is_spelling, column.texts)) and not any(map(is_fractional, column.texts[:SAMPLE]))


def object_names(column: Column) -> list[str]:
    names, rows = list(map(as_name, column.cells)), column.rows
    sources = range(len(names)) if column.sources is None else column.sources
    if nameless := [i for i, name in enumerate(names) if not name]:
        rows.warn(NAMELESS(places=rows.places(sources[i] for i in nameless)))
    for i in nameless:
        names[i] = rows.at(sources[i])
    return names
