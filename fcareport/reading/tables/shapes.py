"""Scoring the four shapes of a table: a row for each object, baskets, pairs and long. `shape` overrides."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.answers import are_word_lists
from fcareport.reading.tables.readings import PROOF, SIGN, USUAL, Reading, advice, contenders
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, indent, numbered, reach
from fcareport.reading.tables.spellings import (
    any_degree,
    is_fractional,
    is_headed,
    is_mark,
    is_series,
    is_spelling,
    is_value,
    most_match,
)
from fcareport.settings.context import Settings

SLIPS = 0.05
"""The share of rows that may break the pattern of a shape, as by an item or a pair that is listed twice."""
RARE = 0.1
"""Short rows, repeated objects and rows without a pair say little up to this share."""
MARKS = 0.7
"""From this share of marks among the cells, rows are no baskets."""
MOVING = 0.25
"""Words move between columns if this share of the cells has a word from several. Even rows need twice that."""
EXPECTED_REPEATS = 3
"""If chance would have put a word twice into so many rows and none has, the rows are sets."""
EQUAL_ROWS = 0.2
"""More equal rows than this share are unusual for a list of pairs."""
LEAST_COUNTED = 4
"""It takes so many baskets to see that a first column numbers them or counts their items."""

CLAUSES = {
    "baskets": "If each row lists what one object has",
    "pairs": "If each row gives an object and one of its attributes",
    "long": "If each row gives an object, an attribute and its value",
    "table": "If each row is an object, and each column has a meaning of its own",
}


def likeliest_shape(rows: Rows, **scores: int) -> str:
    """Return the shape with the best score, and ask if another is close. A row for each object is the usual one."""
    scores["table"] = USUAL
    found = contenders(*(Reading(shape, score, CLAUSES[shape], f"shape: {shape}") for shape, score in scores.items()))
    if len(found) > 1:
        rows.ask(question("the rows can be read in more than one way.", rows.at(0), *advice(found)))
    return found[0].result


def basket_score(rows: Rows) -> int:
    """Score ragged rows, or the same words in several columns but never twice in a row."""
    margin = min(map(indent, rows.cells[:SAMPLE]))
    sample = [row[margin:] for row in rows.cells[:SAMPLE]]
    first, *body = (row[: reach(row)] for row in sample)
    if len(body) < 2 or not all(body):
        return 0
    data = body if set(first).isdisjoint(chain.from_iterable(body)) else [first, *body]
    start = int(starts_with_names(data) or starts_with_counts(body))
    lists = [row[start:] for row in (first, *body)]
    words = Counter(chain.from_iterable(lists[1:]))
    are_sets = sum(not all(row) or len(set(row)) < len(row) for row in lists[1:]) <= SLIPS * len(body)
    if not are_sets or sum(count for word, count in words.items() if is_mark(word)) >= MARKS * words.total():
        return 0

    rows_with = Counter(cell for row in lists for cell in set(row))
    recurring = [sum(rows_with[cell] > 1 for cell in row if cell) for row in lists]
    widest = max(map(len, lists))
    # Titles and remarks may stand above a table, and one remark below it.
    top = next(i for i, row in enumerate(lists) if len(row) == widest or recurring[i])
    short = [i for i in range(top, len(lists)) if len(lists[i]) < widest]
    is_uneven = len(short) > RARE * len(lists) and bool(len(short) > 1 or recurring[top] or recurring[short[0]])
    is_ragged = is_uneven and len({len(row) for row in sample[max(top, not recurring[0]) :]}) > 1
    first_recurs, first_is_short = recurring[0] * 2 > len(lists[0]), len(lists[0]) < widest
    moving = _share_in_several_columns(lists[not recurring[0] :])
    is_wide = widest + start > 2
    names_columns = any(cell in (*rows.settings.scales, *rows.settings.decision) for cell in first)
    # Columns of numbers share their values anyway.
    has_numbers = sum(any_degree(word) is not None for word in words) * 2 > len(words)
    are_items = not any(map(is_fractional, words)) and (is_ragged or (is_uneven and first_recurs))
    if (names_columns and not first_recurs) or (has_numbers and not are_items):
        return 0
    if not is_uneven:
        avoids_repeats = _expected_repeats(lists[1:]) >= EXPECTED_REPEATS or is_series(lists[0])
        return SIGN * (is_wide and moving >= 2 * MOVING and (first_recurs or avoids_repeats))
    if moving >= MOVING:
        heads_items = is_series(first[1:]) and is_headed(first[-1].strip(" _0123456789"), lexicon.ATTRIBUTES)
        return SIGN + SIGN * (is_wide and (first_recurs or (is_ragged and first_is_short) or heads_items))
    has_marks = any(is_mark(word) for word in words if not word.isdecimal())
    return SIGN * ((is_ragged or (is_wide and first_recurs)) and (is_wide or not start) and not has_marks)


def _share_in_several_columns(lists: list[Row]) -> float:
    columns = Counter(word for _, word in {place for row in lists for place in enumerate(row)})
    cells = list(chain.from_iterable(lists))
    return sum(columns[cell] > 1 for cell in cells) / len(cells)


def _expected_repeats(lists: list[Row]) -> float:
    """Return how often columns that were filled independently would have put some word twice into a row."""
    places = Counter(place for row in lists for place in enumerate(row))
    words = Counter(chain.from_iterable(lists))
    return (sum(count**2 for count in words.values()) - sum(count**2 for count in places.values())) / 2 / len(lists)


def starts_with_names(lists: Sequence[Row]) -> bool:
    firsts = [row[0] for row in lists]
    names = set(firsts)
    if len(names) < len(lists) or all(len(row) == 1 for row in lists):
        return False
    is_numbered = len(lists) > LEAST_COUNTED and firsts in (numbered(len(lists)), ["0", *numbered(len(lists) - 1)])
    return is_numbered or not any(cell in names for row in lists for cell in row[1:])


def starts_with_counts(lists: Sequence[Row]) -> bool:
    return len(lists) >= LEAST_COUNTED and all(row[0] == str(len(row) - 1) for row in lists)


def pair_score(cells: list[Row], settings: Settings) -> int:
    """Score two columns, of which the first repeats and the second holds no values."""
    first, body = cells[0], cells[1:]
    if not first[0] or any(reach(row) > 2 for row in cells) or settings.scales.keys() & first:
        return 0
    firsts, seconds = {row[0] for row in body}, {cell_at(row, 1) for row in body} - {""}
    has_header = not first_pair_recurs(cells)
    has_marks = all(map(is_spelling, seconds)) or (has_header and all(map(is_mark, seconds)))
    has_measurements = any(map(is_fractional, seconds)) or (has_header and most_are_fractional(firsts))
    if has_marks or has_measurements or (has_header and any(name in settings.decision for name in first)):
        return 0
    repeats = len(cells) - len(firsts | {first[0]})
    heads_attributes = has_header and is_headed(cell_at(first, 1), lexicon.ATTRIBUTES)
    if heads_attributes:
        has_lists = any(sign in cell for cell in seconds for sign in ",;|") or are_word_lists(first[1], seconds)
        return PROOF * (repeats > 0 or not has_lists)
    has_few_repeats = repeats < RARE * len(cells)
    equal_rows = 1 - len({tuple(row) for row in body[:SAMPLE]}) / len(body[:SAMPLE])
    has_prose = most_match(seconds, lexicon.WEB_ADDRESS) or most_match(seconds, lexicon.SENTENCE)
    heading = cell_at(first, 1)
    heads_numbers = all(map(is_value, seconds)) and not is_value(heading) and not is_headed(heading, lexicon.NAMES)
    measures_groups = heads_numbers and not all(map(is_value, firsts))
    against = has_few_repeats + (equal_rows > EQUAL_ROWS) + (equal_rows > 1 / 2) + has_prose
    against += heads_numbers + measures_groups
    return PROOF * (repeats > 0) - SIGN * against


def most_are_fractional(texts: set[str]) -> bool:
    return sum(map(is_fractional, texts)) * 2 > len(texts)


def first_pair_recurs(cells: list[Row]) -> bool:
    first = cells[0]
    return any(row[0] == first[0] or row[1:2] == first[1:2] for row in cells[1:])


def long_score(cells: list[Row], settings: Settings) -> int:
    """Score columns of objects and attributes that repeat, while no pair of them does."""
    headings = cells[0][: reach(cells[0])]
    if len(headings) < 3 or not all(headings) or any(name in settings.decision for name in headings):
        return 0
    attribute, value = long_roles(headings)
    heads_values = is_headed(headings[value], lexicon.VALUES)
    heads_attributes = is_headed(headings[attribute], lexicon.ATTRIBUTES)
    if len(headings) > 3 and not (heads_values and heads_attributes):
        return 0
    name = next(i for i in range(3) if i not in (attribute, value))
    is_headless = is_value(headings[value]) and any(cell_at(row, attribute) == headings[attribute] for row in cells[1:])
    body = cells if is_headless else cells[1:]
    pairs = [(row[name], row[attribute]) for row in body if cell_at(row, name) and cell_at(row, attribute)]
    objects, attributes = {g for g, _ in pairs}, {m for _, m in pairs}
    if len(objects) == len(pairs) or len(pairs) < (1 - RARE) * len(body) - 2:
        return 0
    if heads_values and heads_attributes:
        return PROOF
    if len(attributes) == len(pairs) or all(map(is_mark, attributes)) or len(set(pairs)) < (1 - SLIPS) * len(pairs):
        return 0
    is_headed_as_long = (heads_values or heads_attributes) and value == 2
    lists_marks = all(map(is_mark, {cell_at(row, value) for row in body} - {""})) and len(objects) * 2 <= len(pairs)
    return PROOF if is_headed_as_long else SIGN * ((is_headless or lists_marks) and not most_are_fractional(objects))


def long_roles(headings: Sequence[str]) -> tuple[int, int]:
    """Return the columns of attributes and of values: those so headed, or else the last two."""
    places = range(len(headings))[::-1]
    value = next((i for i in places if is_headed(headings[i], lexicon.VALUES)), places[0])
    others = [i for i in places if i != value]
    before = next((i for i in others if i < value), others[0])
    return next((i for i in others if is_headed(headings[i], lexicon.ATTRIBUTES)), before), value
