"""Reading the shapes that list what each object has: baskets, and pairs of an object and an attribute."""

from collections.abc import Iterable

from fcareport.reading.formats.parts import Relation, Row, context_of_names
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.frame import IGNORED
from fcareport.reading.tables.header import refuse_slipped_cells
from fcareport.reading.tables.object_names import NAMED_BY, NUMBERED
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, indent, numbered, reach
from fcareport.reading.tables.shapes import first_pair_recurs, starts_with_counts, starts_with_names
from fcareport.reading.tables.spellings import as_name, is_headed, is_series, word_key
from fcareport.reading.tables.totals import TOTALS
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

BASKET_LIST = Phrase("baskets, %(format)s")
BASKETS = Phrase("Yes: the items that a row lists. No: all else. To read columns instead, set `shape: table`.")
NAMES_ASSUMED = Phrase(
    "The first word of each row occurs nowhere else, and is taken for the name of the object. "
    "Confirm that with `object_column: true`, or set `object_column: false`."
)
PAIR_LIST = Phrase("pair list, %(format)s")
PAIRS = Phrase("Yes: the listed pairs. No: all else. To read one object in each row instead, set `shape: table`.")
FIRST_IS_PAIR = Phrase(
    "The first row is read as a pair, though neither of its names occurs again. "
    "Confirm that with `header: false`, or set `header: true`."
)
HEADER = Phrase("Skipped as the header: %(places)s.")
MERGED = Phrase("Names that differ only in letter case or spacing count as one.")
TWINS = Phrase("Some names differ only in letter case or spacing. They are kept apart.")


def read_baskets(rows: Rows) -> Relation:
    rows.drop_leading_columns(min(map(indent, rows.cells)))
    if not rows.settings.separator and all(reach(row) == 1 for row in rows.cells):
        _split_lone_cells(rows)
    _split_names_at_colon(rows)
    headings = _take_header(rows, slice(1, None)) if _has_basket_header(rows) else ()
    ignored = tuple(name for name in headings[:1] if name in rows.settings.ignored)
    lists = [row[: reach(row)] or ("",) for row in rows.cells]
    objects, start, first_column = numbered(len(lists)), 1, rows.column_places([0])
    if ignored:
        rows.withhold(IGNORED(places=first_column))
    elif _has_names(lists, rows, bool(headings)):
        objects = [clean(row[0]) or rows.at(i) for i, row in enumerate(lists)]
        rows.say(NAMED_BY(places=first_column))
    elif starts_with_counts(lists):
        rows.withhold(TOTALS(places=first_column))
    else:
        start = 0
        rows.say(NUMBERED())
    item_of = merge_twins((cell for row in lists for cell in row[start:] if cell), rows)
    items = ([item_of[cell] for cell in row[start:] if cell] for row in lists)
    context = context_of_names(list(zip(objects, items, strict=True)))
    rows.say(BASKETS())
    description = BASKET_LIST(format=rows.grid.format)
    return Relation(description, context, tuple(rows.notices), name=rows.grid.name, unread_names=ignored)


def _split_lone_cells(rows: Rows) -> None:
    """Split rows of one cell. A spreadsheet saves a column of lists with each list in quotes."""
    sample = [row[0] for row in rows.cells[:SAMPLE]]
    if sign := next((sign for sign in ";," if any(sign in cell for cell in sample)), ""):
        rows.cells = [tuple(map(str.strip, row[0].split(sign))) for row in rows.cells]
    elif spaced := [i for i, cell in enumerate(sample) if " " in cell]:
        answers = ("If spaces separate the items", "separator: space"), ("If each line is one item", 'separator: ","')
        raise question("no line has a comma or the like, but some have spaces.", rows.at(spaced[0]), *answers)


def _split_names_at_colon(rows: Rows) -> None:
    """Split lines such as `duck: flies, swims`. Items such as `colour: red` would repeat what precedes the colon."""
    if all(":" in row[0] for row in rows.cells):
        split = [(*map(str.strip, row[0].split(":", 1)), *row[1:]) for row in rows.cells]
        if len({row[0] for row in split}) == len(split) > 1:
            rows.cells = list(split)


def _has_basket_header(rows: Rows) -> bool:
    if rows.settings.header is not None:
        return bool(rows.settings.header)
    first, body = [cell for cell in rows.cells[0] if cell], rows.cells[1:]
    if not rows.cells[0][0]:
        return True
    if not body or any(not set(first).isdisjoint(row) for row in body):
        return False
    is_full, stands_apart = len(first) >= max(map(reach, body)), rows.numbers[1] > rows.numbers[0] + 1
    if (is_full and is_series(first[1:])) or is_headed(first[-1], lexicon.ATTRIBUTES):
        return True
    if is_doubtful := is_full or stands_apart or len(first) == 1 or is_headed(first[0], lexicon.NAMES):
        answers = ("If it is a title or header", "header: true"), ("If it is an object", "header: false")
        finding = "if the rows are lists of items, this may be their header, since nothing in it occurs again."
        rows.ask(question(finding, rows.at(0), *answers))
    return is_doubtful


def _has_names(lists: list[Row], rows: Rows, has_header: bool) -> bool:
    choice = rows.settings.object_column
    if isinstance(choice, str):
        raise InputError("in baskets, only the first column can name objects, so `object_column:` is true or false.")
    if choice is not None or len(lists) < 2 or not starts_with_names(lists):
        return bool(choice)
    if not has_header and not is_series([row[0] for row in lists[:SAMPLE]]):
        rows.warn(NAMES_ASSUMED())
    return True


def read_pairs(rows: Rows, has_header: bool | None) -> Relation:
    """Read a list of pairs. `has_header` is `None` where the first row has to show it."""
    if has_header is None and not first_pair_recurs(rows.cells):
        left, right = rows.cells[0][0], cell_at(rows.cells[0], 1)
        heads_objects = len(left) > 1 and is_headed(left, lexicon.NAMES) and not right.isdecimal()
        if not (has_header := heads_objects or is_headed(right, lexicon.ATTRIBUTES)):
            rows.warn(FIRST_IS_PAIR())
    headings = _take_header(rows, slice(2)) if has_header else ()
    ignored = {i: name for i, name in enumerate(headings) if name in rows.settings.ignored}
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
    description, unread = PAIR_LIST(format=rows.grid.format), tuple(ignored.values())
    return Relation(description, context, tuple(rows.notices), name=rows.grid.name, unread_names=unread)


def _take_header(rows: Rows, needed: slice) -> Row:
    headings = tuple(map(clean, rows.cells[0]))
    refuse_ignored_heading(headings[needed], rows)
    rows.skip([0], HEADER)
    return headings


def refuse_ignored_heading(headings: Iterable[str], rows: Rows) -> None:
    if rows.settings.ignored.intersection(headings):
        raise InputError("`scales:` ignores a column without which this shape cannot be read.", rows.at(0))


def merge_twins(texts: Iterable[str], rows: Rows) -> dict[str, str]:
    """Return the name that each text stands for: the first that differs from it only in letter case or spacing."""
    first: dict[str, str] = {}
    names = {text: as_name(first.setdefault(word_key(text), text)) for text in dict.fromkeys(texts)}
    if len(set(names.values())) < len(names):
        rows.say(MERGED())
    return names
