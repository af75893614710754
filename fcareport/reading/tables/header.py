"""Whether a table has a header, and whether that has a corner cell. `header` and `corner` override."""

import re

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.rows import SAMPLE, Rows, reach
from fcareport.reading.tables.spellings import NO, any_degree, any_number, folded, is_spelling, is_value
from fcareport.settings.context import Settings
from fcareport.support.phrases import Phrase

NO_CORNER = Phrase("The header has no corner cell, so its first name belongs to the second column.")
NO_HEADER = Phrase(
    "There is no header, since the first row reads as data, and the columns are numbered. "
    "Confirm that with `header: false`, or set `header: true`."
)


def has_header(rows: Rows, settings: Settings) -> bool:
    if settings.header is not None:
        return bool(settings.header)
    if settings.ignored.intersection(rows.cells[0]):
        return True
    if len(rows.cells) == 1:
        raise question(
            "there is one row and nothing below it.",
            rows.at(0),
            ("If it is the only object", "header: false"),
            ("If it is the header of an empty table", "header: true"),
        )
    if is_data_row(rows.cells[0], rows.cells[1:SAMPLE]):
        rows.warn(NO_HEADER())
        return False
    return True


def is_data_row(first: Row, body: list[Row]) -> bool:
    """Whether a first row reads like the rows below it rather than like their header."""
    tokens = [folded(cell) for cell in first[1:]]
    others = [row for row in body if row != first]
    if len(others) < len(body) and all(is_value(cell) for row in others for cell in row[1:] if cell):
        body = others or body  # Files that were joined repeat their header.
    below = [{folded(row[i]) for row in body if i < len(row)} for i in range(1, min(len(first), SAMPLE))]
    filled = [token for token in tokens if token]
    all_differ = len(set(filled)) == len(filled)
    has_names = not all(is_spelling(row[0]) for row in body if row[0])
    if not first[0] and filled and (has_names or all_differ or not set(filled) <= set().union(*below)):
        return False
    is_universe = first[0] == "U" and heading_words.is_series([row[0] for row in body])  # U above x1, x2, …
    is_corner = is_universe or (heading_words.NAMES.fullmatch(folded(first[0])) and any_degree(first[0]) is None)
    if filled and all(map(is_spelling, filled)):
        return not (all_differ and is_corner)
    alike = [
        token in column or ((value := any_degree(token)) is not None and value != value.to_integral_value())
        for token, column in zip(tokens, below, strict=False)
        if token
    ]
    return sum(alike) * 2 > len(alike) and not is_corner


def writes_no(body: list[Row]) -> bool:
    return any(folded(cell) in NO for row in body[:SAMPLE] for cell in set(row[1:]))


def supply_corner(rows: Rows, settings: Settings) -> None:
    """Makes a header that is one cell short as long as the rows."""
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
    if longer == len(beyond) == len(body) and has_row_numbers(body):
        return True
    if heading_words.NAMES.fullmatch(folded(first[0])):
        return False
    if rows.is_sheet:
        return bool(beyond) and all(is_spelling(cell) or any_number(folded(cell)) is not None for cell in beyond)
    if beyond:
        return longer * 2 > len(body) or (longer > 0 and len({len(row) for row in body}) > 2)
    if longer < len(body) or all(cell for row in body for cell in row[1:named]):
        return False
    # Each row ends in a blank: an attribute that nothing has, or a stray separator. A series such as a, b, c decides.
    if len({re.sub(r"\d+|^.$", "", name) for name in first[:named]}) > 1:
        raise question(
            "every row has one cell more than the header, a blank one.",
            rows.at(0),
            ("If the first heading stands above the names of the objects", "corner: true"),
            ("If it is an attribute", "corner: false"),
        )
    return True


def has_row_numbers(body: list[Row]) -> bool:
    """Whether rows start with different whole numbers, as R and pandas write them also after sorting or filtering."""
    firsts = [row[0] for row in body[:SAMPLE]]
    return bool(firsts) and all(map(str.isdecimal, firsts)) and len(set(firsts)) == len(firsts)
