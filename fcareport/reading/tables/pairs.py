"""Pair lists: two columns, an object and one of its attributes in each row."""

from collections.abc import Iterable

from fcareport.reading.formats.parts import Grid, Relation, Row, context_of_names
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.answers import are_word_lists
from fcareport.reading.tables.frame import IGNORED
from fcareport.reading.tables.free_text import is_personal
from fcareport.reading.tables.lengths import refuse_slipped_cells
from fcareport.reading.tables.object_names import are_measurements, as_name
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, reach
from fcareport.reading.tables.spellings import any_degree, first_spellings, folded, is_mark, is_spelling, word_key
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

PAIR_LIST = Phrase("pair list, %(format)s")
PAIRS = Phrase("Yes: the listed pairs. No: all else. To read one object in each row instead, set `shape: table`.")
HEADER = Phrase("Skipped as the header: %(places)s.")
FIRST_IS_PAIR = Phrase(
    "The first row is read as a pair, though neither of its names occurs again. "
    "Confirm that with `header: false`, or set `header: true`."
)
MERGED = Phrase("Names that differ only in letter case or spacing count as one.")
TWINS = Phrase("Some names differ only in letter case or spacing. They are kept apart.")


def is_pair_list(cells: list[Row], where: str, is_numbered: bool, settings: Settings) -> bool:
    """`is_numbered` says that the rows had numbers, which may name the objects of a table."""
    first, body = cells[0], cells[1:]
    if not first[0] or any(reach(row) > 2 for row in cells) or settings.scales.keys() & first:
        return False
    seconds = {cell_at(row, 1) for row in body} - {""}
    if all(map(is_spelling, seconds)) or (all(map(is_mark, seconds)) and not _recurs(cells)):
        return False
    if any(map(_is_fractional, seconds)) or (not _recurs(cells) and any(name in settings.decision for name in first)):
        return False
    if not _recurs(cells) and are_measurements([row[0] for row in body[:SAMPLE]]):
        return False
    objects = len({row[0] for row in cells})
    if _is_headed_as_attributes(first) and not _recurs(cells):
        has_signs = any(sign in cell for cell in seconds for sign in ",;|")
        return objects < len(cells) or not (has_signs or are_word_lists(first[1], seconds))
    if objects == len(cells) or (is_numbered and not _has_heading(cells)):
        return False
    has_few_repeats = (len(cells) - objects) * 10 < len(cells)
    has_equal_rows = len({tuple(row) for row in body[:SAMPLE]}) * 5 < len(body[:SAMPLE]) * 4
    if has_few_repeats or has_equal_rows or is_personal(seconds):
        raise question(
            "there are two columns, and the first has repeats.",
            where,
            ("If each row gives an object and one of its attributes", "shape: pairs"),
            ("If each row is an object of its own", "shape: table"),
            ("If each row lists one or two items", "shape: baskets"),
        )
    return True


def is_attribute_first(cells: list[Row]) -> bool:
    """Whether two columns are headed as attributes and objects, in that order."""
    first, second = (folded(cell_at(cells[0], i)) for i in (0, 1))
    is_headed = first.startswith("attr") and second.startswith("obj") and _is_headed_as_attributes((second, first))
    return is_headed and all(reach(row) <= 2 for row in cells)


def read_pairs(rows: Rows, settings: Settings, grid: Grid) -> Relation:
    headings: tuple[str, ...] = ()
    if settings.header or (settings.header is None and _has_heading(rows.cells)):
        headings = tuple(map(clean, rows.cells[0]))
        refuse_ignored_heading(headings[:2], rows, settings)
        rows.skip([0], HEADER)
    elif settings.header is None and not _recurs(rows.cells):
        rows.warn(FIRST_IS_PAIR())
    ignored = [i for i, name in enumerate(headings) if name in settings.ignored]
    if ignored:
        refuse_slipped_cells(rows, reach(headings))
        rows.withhold(IGNORED(places=rows.column_places(ignored)))
    intents: dict[str, list[str]] = {}
    for i, row in enumerate(rows.cells):
        if not row[0] or (len(row) > 2 and any(cell for at, cell in enumerate(row[2:], 2) if at not in ignored)):
            raise InputError("expected an object and one attribute in each row of a pair list.", rows.at(i))
        intents.setdefault(clean(row[0]), []).extend(map(clean, filter(None, row[1:2])))
    context = context_of_names(list(intents.items()))
    if any(len(set(map(word_key, side))) < len(side) for side in (context.objects, context.attributes)):
        rows.warn(TWINS())
    rows.say(PAIRS())
    known = tuple(headings[i] for i in ignored)
    return Relation(PAIR_LIST(format=grid.format), context, tuple(rows.notices), name=grid.name, unread_names=known)


def refuse_ignored_heading(headings: Iterable[str], rows: Rows, settings: Settings) -> None:
    if settings.ignored.intersection(headings):
        raise InputError("`scales:` ignores a column without which this shape cannot be read.", rows.at(0))


def merge_twins(names: Iterable[str], rows: Rows) -> dict[str, str]:
    """The name that each text stands for."""
    spelling = {text: as_name(first) for text, first in first_spellings(names).items()}
    if len(set(spelling.values())) < len(spelling):
        rows.say(MERGED())
    return spelling


def _is_fractional(cell: str) -> bool:
    return (value := any_degree(cell)) is not None and value != value.to_integral_value()


def _recurs(cells: list[Row]) -> bool:
    first = cells[0]
    return any(row[0] == first[0] or row[1:2] == first[1:2] for row in cells[1:])


def _is_headed_as_attributes(first: Row) -> bool:
    return bool(heading_words.ATTRIBUTES.fullmatch(folded(cell_at(first, 1))))


def _has_heading(cells: list[Row]) -> bool:
    left, right = folded(cells[0][0]), cell_at(cells[0], 1)
    is_headed_as_names = len(left) > 1 and heading_words.NAMES.fullmatch(left) and not right.isdecimal()
    return bool(_is_headed_as_attributes(cells[0]) or is_headed_as_names) and not _recurs(cells)
