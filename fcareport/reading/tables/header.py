"""Whether a table has a header, and whether the rows fit it. `header` and `corner` override."""

import re
from collections import Counter

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.readings import PROOF, SIGN, USUAL, Reading, contenders
from fcareport.reading.tables.rows import SAMPLE, Rows, are_row_numbers, cell_at, reach
from fcareport.reading.tables.spellings import (
    folded,
    is_fractional,
    is_headed,
    is_mark,
    is_series,
    is_spelling,
    is_value,
)
from fcareport.support.messages import InputError, counted
from fcareport.support.phrases import Phrase

NO_CORNER = Phrase("The header has no corner cell, so its first name belongs to the second column.")
NO_HEADER = Phrase(
    "There is no header, since the first row reads as data, and the columns are numbered. "
    "Confirm that with `header: false`, or set `header: true`."
)
DATA_AS_HEADER = Phrase(
    "The first row is taken for the header, though it looks like the data below it. "
    "Confirm that with `header: true`, or set `header: false`."
)


def has_header(rows: Rows) -> bool:
    if rows.settings.header is not None:
        return bool(rows.settings.header)
    if rows.settings.ignored.intersection(rows.cells[0]):
        return True
    if len(rows.cells) == 1:
        answers = ("If it is the only object", "header: false"), ("If it heads an empty table", "header: true")
        raise question("there is one row and nothing below it.", rows.at(0), *answers)
    score = _data_score(rows.cells[0], rows.cells[1:SAMPLE])
    is_header, *rivals = contenders(Reading(True, USUAL), Reading(False, score))
    if rivals or not is_header.result:
        rows.warn(DATA_AS_HEADER() if is_header.result else NO_HEADER())
    return is_header.result


def is_data_row(first: Row, body: list[Row]) -> bool:
    return _data_score(first, body) > USUAL


def _data_score(first: Row, body: list[Row]) -> int:
    """Return what speaks for a first row being data like the rows below it, and not their header."""
    others = [row for row in body if row != first]
    if others and all(is_value(cell) for row in others for cell in row[1:] if cell):
        body = others  # Files that were joined repeat their header.
    tokens = {i: folded(cell) for i, cell in enumerate(first[:SAMPLE]) if i and cell}
    below = {i: {folded(cell_at(row, i)) for row in body} - {""} for i in tokens}
    all_differ = len(set(tokens.values())) == len(tokens)
    has_names = not all(is_spelling(row[0]) for row in body if row[0])
    if not tokens or (not first[0] and (has_names or all_differ)):
        return 0
    is_universe = first[0] == "U" and is_series([row[0] for row in body])  # U above x1, x2, …
    has_corner = is_universe or (is_headed(first[0], lexicon.NAMES) and not is_value(first[0].strip("#")))
    if all(map(is_spelling, tokens.values())) and any(all(map(is_mark, column)) for column in below.values()):
        return PROOF * (not (all_differ and has_corner))
    alike = sum(token in below[i] or is_fractional(token) for i, token in tokens.items())
    above_values = [token for i, token in tokens.items() if below[i] and all(map(is_value, below[i]))]
    # Numbers in their order, such as years, are common headings.
    numbers = [int(token) for token in above_values if token.isdecimal() and len(token) < SAMPLE]
    are_counted = len(numbers) > 1 and numbers in (sorted(set(numbers)), sorted(set(numbers), reverse=True))
    heads_no_values = len(numbers) == len(above_values) > 0 and not are_counted
    is_mostly_alike = alike * 2 > len(tokens)
    return 0 if has_corner else PROOF if is_mostly_alike else SIGN * heads_no_values


def writes_no(body: list[Row]) -> bool:
    return any(folded(cell) in lexicon.NO for row in body[:SAMPLE] for cell in set(row[1:]))


def supply_corner(rows: Rows) -> None:
    """Make a header that is one cell short as long as the rows. R leaves out the heading of the first column."""
    settings = rows.settings
    if _lacks_corner(rows) if settings.corner is None else not settings.corner:
        if settings.corner is None and not settings.transpose and settings.ignored.intersection(rows.cells[0]):
            raise question(
                "the rows have one cell more than the header, so it is unclear which column is to be ignored. "
                "Name every column in the header.",
                rows.at(0),
                ("If the first heading belongs to the second column", "corner: false"),
            )
        rows.cells[0] = ("", *rows.cells[0][: reach(rows.cells[0])])
        rows.say(NO_CORNER())


def _lacks_corner(rows: Rows) -> bool:
    first, body = rows.cells[0], rows.cells[1:]
    named = reach(first)
    if not first[0] or not body or max(map(reach, body)) > named + 1:
        return False
    beyond = [row[named] for row in body if len(row) > named and row[named]]
    longer = sum(len(row) > len(first) for row in body)
    if longer == len(beyond) == len(body) and are_row_numbers([row[0] for row in body[:SAMPLE]]):
        return True
    if is_headed(first[0], lexicon.NAMES):
        return False
    if rows.grid.is_sheet:
        return bool(beyond) and all(map(is_value, beyond))
    if beyond:
        return longer * 2 > len(body) or (longer > 0 and len({len(row) for row in body}) > 2)
    if longer < len(body) or all(cell for row in body for cell in row[1:named]):
        return False
    # Each row ends in a blank: an attribute that nothing has, or a stray separator. A series such as a, b, c decides.
    if len({re.sub(r"\d+|^.$", "", name) for name in first[:named]}) == 1:
        return True
    raise question(
        "every row has one cell more than the header, a blank one.",
        rows.at(0),
        ("If the first heading stands above the names of the objects", "corner: true"),
        ("If it is an attribute", "corner: false"),
    )


def check_lengths(rows: Rows, width: int) -> None:
    """Refuse rows that are too long or too short. They may leave out their last blanks where a blank means no."""
    uneven = [i for i, row in enumerate(rows.cells) if len(row) != width]
    if long := [i for i in uneven if reach(rows.cells[i]) > width]:
        advice = "Name every column in the header, and quote cells that hold the separator."
        found = counted(reach(rows.cells[long[0]]), "cell")
        raise InputError(f"the row has {found}, but the header has {width}. {advice}", rows.at(long[0]))
    short = [i for i in uneven if len(rows.cells[i]) < width]
    if short and (writes_no(rows.cells) or rows.grid.separator == " "):
        found = counted(len(rows.cells[short[0]]), "cell")
        raise InputError(f"the row has {found}, but the header has {width}. Complete or remove it.", rows.at(short[0]))


def refuse_slipped_cells(rows: Rows, width: int) -> None:
    """Refuse uneven rows beside a private column, since a lost separator would move its cell into another column."""
    lengths = Counter(map(len, rows.cells))
    usual = max(width, max(sorted(lengths), key=lengths.__getitem__, default=0))
    for i, row in enumerate(rows.cells):
        if len(row) != usual:
            raise InputError(
                f"the row has {counted(len(row), 'cell')} instead of {usual}, so a private cell may stand in another "
                "column. Give every row all its cells, blank ones too, and quote those that hold the separator.",
                rows.at(i),
            )
