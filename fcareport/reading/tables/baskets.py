"""Baskets: each row lists what one object has, perhaps after its name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from fcareport.reading.formats.parts import Grid, Relation, Row, context_of_names
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.frame import IGNORED
from fcareport.reading.tables.object_names import NAMED_BY, NUMBERED, numbered
from fcareport.reading.tables.pairs import HEADER, merge_twins, refuse_ignored_heading
from fcareport.reading.tables.rows import SAMPLE, Rows, indent, reach
from fcareport.reading.tables.spellings import any_degree, folded, is_mark
from fcareport.reading.tables.totals import TOTALS
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

BASKET_LIST = Phrase("baskets, %(format)s")
BASKETS = Phrase("Yes: the items that a row lists. No: all else. To read columns instead, set `shape: table`.")
NAMES_ASSUMED = Phrase(
    "The first word of each row occurs nowhere else, and is taken for the name of the object. "
    "Confirm that with `object_column: true`, or set `object_column: false`."
)


@dataclass(frozen=True)
class _BasketSigns:
    """What speaks for rows being baskets."""

    widest: int
    is_uneven: bool
    """The rows differ in how many cells they fill, and not only above the first full row."""
    is_ragged: bool
    """They also differ in how many cells they have."""
    moving: float
    """The share of cells whose word stands in several columns."""
    has_names: bool
    first_recurs: bool
    first_is_short: bool


def holds_baskets(rows: Rows, settings: Settings) -> bool:
    """Ragged rows, or the same words in several columns but never twice in a row."""
    margin = min(map(indent, rows.cells[:SAMPLE]))
    sample = [row[margin:] for row in rows.cells[:SAMPLE]]
    first, *body = (row[: reach(row)] for row in sample)
    if len(body) < 2 or not all(body):
        return False
    data = [first, *body] if not set(first).isdisjoint(chain.from_iterable(body)) else body
    start = int(_starts_with_names(data) or _starts_with_counts(body))
    items = [row[start:] for row in body]
    words = Counter(cell for row in items for cell in row)
    if not _are_sets(items) or sum(count for word, count in words.items() if is_mark(word)) >= 0.7 * words.total():
        return False
    signs = _signs(sample, start)
    if not signs.first_recurs and any(cell in (*settings.scales, *settings.decision) for cell in first):
        return False
    if not _may_be_baskets(signs, first[start:], items):
        return False
    is_headed = heading_words.is_series(first[1:]) and heading_words.ATTRIBUTES.fullmatch(
        folded(first[-1]).strip(" _0123456789")
    )
    starts_as_basket = signs.first_recurs or (signs.is_ragged and signs.first_is_short)
    if signs.is_uneven and signs.moving >= 0.25 and signs.widest > 2 and (starts_as_basket or is_headed):
        return True
    raise question(
        "the rows may be lists of items, since their lengths differ or the same words stand in several columns.",
        rows.at(0),
        ("If each row lists what one object has", "shape: baskets"),
        ("If each column has a meaning of its own", "shape: table"),
    )


def _signs(sample: list[Row], start: int) -> _BasketSigns:
    lists = [row[start : reach(row)] for row in sample]
    rows_with = Counter(cell for row in lists for cell in set(row))
    recurs = [sum(rows_with[cell] > 1 for cell in row if cell) for row in lists]
    widest = max(map(len, lists))
    # Titles and remarks may stand above a table, and one remark below it.
    top = next(i for i, row in enumerate(lists) if len(row) == widest or recurs[i])
    short = [i for i in range(top, len(lists)) if len(lists[i]) < widest]
    is_uneven = len(short) * 10 > len(lists) and bool(len(short) > 1 or recurs[top] or recurs[short[0]])
    is_ragged = is_uneven and len({len(row) for row in sample[max(top, not recurs[0]) :]}) > 1
    moving = _share_in_several_columns(lists[not recurs[0] :])
    return _BasketSigns(
        widest + start, is_uneven, is_ragged, moving, bool(start), recurs[0] * 2 > len(lists[0]), len(lists[0]) < widest
    )


def _may_be_baskets(signs: _BasketSigns, first: Row, items: list[Row]) -> bool:
    """Columns of numbers share their values anyway, so there the rows must be uneven."""
    words = {cell for row in items for cell in row}
    numbers = [value for word in words if (value := any_degree(word)) is not None]
    if len(numbers) * 2 > len(words):
        are_whole = all(value == value.to_integral_value() for value in numbers)
        if not are_whole or not (signs.is_ragged or (signs.is_uneven and signs.first_recurs)):
            return False
    if not signs.is_uneven:
        return signs.widest > 2 and signs.moving >= 0.5 and (signs.first_recurs or _avoids_repeats(first, items))
    if signs.moving >= 0.25:
        return True
    if signs.widest == 2:
        return (
            sum(len(row) == 1 for row in items) * 3 > len(items) > len({row[0] for row in items if row})
            and not signs.has_names
        )
    is_odd = signs.is_ragged or signs.first_recurs or (signs.first_is_short and len(first) > 1)
    return is_odd and not any(is_mark(word) for word in words if not word.isdecimal())


def _are_sets(lists: list[Row]) -> bool:
    """No gaps and no repeats, but for the rare slip in a long file."""
    return sum(not all(row) or len(set(row)) < len(row) for row in lists) * 20 <= len(lists)


def _share_in_several_columns(items: list[Row]) -> float:
    columns = Counter(word for _, word in {place for row in items for place in enumerate(row)})
    cells = [cell for row in items for cell in row]
    return sum(columns[cell] > 1 for cell in cells) / len(cells)


def _avoids_repeats(headings: Row, items: list[Row]) -> bool:
    """Whether columns that were filled independently would have put some word twice into a row."""
    places = Counter(place for row in items for place in enumerate(row))
    words = Counter(cell for row in items for cell in row)
    meetings = (sum(count**2 for count in words.values()) - sum(count**2 for count in places.values())) / 2
    return meetings / len(items) >= 3 or heading_words.is_series(headings)


def _starts_with_names(lists: Sequence[Row]) -> bool:
    firsts = {row[0] for row in lists}
    if len(firsts) < len(lists) or all(len(row) == 1 for row in lists):
        return False
    is_counted = [row[0] for row in lists] in (numbered(len(lists)), ["0", *numbered(len(lists) - 1)])
    return (is_counted and len(lists) > 4) or not any(cell in firsts for row in lists for cell in row[1:])


def _starts_with_counts(lists: Sequence[Row]) -> bool:
    return len(lists) > 3 and all(row[0] == str(len(row) - 1) for row in lists)


def read_baskets(rows: Rows, settings: Settings, grid: Grid) -> Relation:
    rows.drop_leading_columns(min(map(indent, rows.cells)))
    if not settings.separator and all(reach(row) == 1 for row in rows.cells):
        _split_lone_cells(rows)
    _split_names_at_colon(rows)
    headings: Row = ()
    if _has_header(rows, settings):
        headings = tuple(map(clean, rows.cells[0]))
        refuse_ignored_heading(headings[1:], rows, settings)
        rows.skip([0], HEADER)
    ignored = tuple(name for name in headings[:1] if name in settings.ignored)
    lists = [row[: reach(row)] or ("",) for row in rows.cells]
    objects, start = numbered(len(lists)), 1
    if ignored:
        rows.withhold(IGNORED(places=rows.column_places([0])))
    elif _has_names(lists, rows, settings, bool(headings)):
        objects = [clean(row[0]) or rows.at(i) for i, row in enumerate(lists)]
        rows.say(NAMED_BY(places=rows.column_places([0])))
    elif _starts_with_counts(lists):
        rows.withhold(TOTALS(places=rows.column_places([0])))
    else:
        start = 0
        rows.say(NUMBERED())
    item_of = merge_twins((cell for row in lists for cell in row[start:] if cell), rows)
    intents = [
        (name, [item_of[cell] for cell in row[start:] if cell]) for name, row in zip(objects, lists, strict=True)
    ]
    context = context_of_names(intents)
    rows.say(BASKETS())
    return Relation(BASKET_LIST(format=grid.format), context, tuple(rows.notices), name=grid.name, unread_names=ignored)


def _split_lone_cells(rows: Rows) -> None:
    """A spreadsheet saves a column of lists with each list in quotes."""
    sample = [row[0] for row in rows.cells[:SAMPLE]]
    if sign := next((sign for sign in ";," if any(sign in cell for cell in sample)), ""):
        rows.cells = [tuple(map(str.strip, row[0].split(sign))) for row in rows.cells]
    elif spaced := [i for i, cell in enumerate(sample) if " " in cell]:
        raise question(
            "no line has a comma or the like, but some have spaces.",
            rows.at(spaced[0]),
            ("If spaces separate the items", "separator: space"),
            ("If each line is one item", 'separator: ","'),
        )


def _split_names_at_colon(rows: Rows) -> None:
    """For lines such as `duck: flies, swims`. Items such as `colour: red` would repeat what stands before the colon."""
    if not all(":" in row[0] for row in rows.cells):
        return
    parts = [row[0].partition(":") for row in rows.cells]
    if len({name for name, _, _ in parts}) == len(parts) > 1:
        pairs = zip(parts, rows.cells, strict=True)
        rows.cells = [(name.strip(), item.strip(), *row[1:]) for (name, _, item), row in pairs]


def _has_header(rows: Rows, settings: Settings) -> bool:
    if settings.header is not None:
        return bool(settings.header)
    first, body = [cell for cell in rows.cells[0] if cell], rows.cells[1:]
    later = {cell for row in body for cell in row}
    is_full = len(first) >= max(map(reach, body), default=0)
    if not rows.cells[0][0] or (
        is_full and len(first) > 2 and heading_words.is_series(first[1:]) and later.isdisjoint(first)
    ):
        return True
    if not body or later.intersection(first):
        return False
    if heading_words.ATTRIBUTES.fullmatch(folded(first[-1])):
        return True
    if (
        is_full
        or len(first) == 1
        or rows.numbers[1] > rows.numbers[0] + 1
        or heading_words.NAMES.fullmatch(folded(first[0]))
    ):
        raise question(
            "the rows are read as lists of items (`shape: baskets`), but nothing in the first occurs again.",
            rows.at(0),
            ("If it is a title or header", "header: true"),
            ("If it is an object", "header: false"),
        )
    return False


def _has_names(lists: list[Row], rows: Rows, settings: Settings, has_header: bool) -> bool:
    if isinstance(settings.object_column, str):
        raise InputError(
            "in baskets, only the first column can name the objects, so `object_column:` is true or false."
        )
    if settings.object_column is not None:
        return settings.object_column
    if len(lists) < 2 or not _starts_with_names(lists):
        return False
    if not has_header and not heading_words.is_series([row[0] for row in lists[:SAMPLE]]):
        rows.warn(NAMES_ASSUMED())
    return True
