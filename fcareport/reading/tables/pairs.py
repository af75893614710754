"""Pair lists: two columns, an object and one of its attributes in each row."""

import re
from collections import Counter

from fcareport.reading.formats.parts import Relation, context_of_names
from fcareport.reading.notices import Notice
from fcareport.reading.tables.rows import CORNER, Rows, reach
from fcareport.reading.tables.spellings import folded, is_spelling
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.text import clean

ATTRIBUTE_HEADING = re.compile(
    r"(?:attr(?:ibute?)?|feature|item|tag|merkmale?|target)s?(?:[ _](?:name|id))?|propert(?:y|ies)|属性"
)


def is_pair_list(rows: Rows, settings: Settings) -> bool:
    if settings.format == "pairs":
        return True
    if settings.scales.keys() & rows.cells[0] or settings.object_column is not None or max(map(reach, rows.cells)) != 2:
        return False
    if not rows.cells[0][0] or all(is_spelling(row[1]) for row in rows.cells[1:] if reach(row) == 2):
        return False
    if settings.decision and rows.cells[0][-1] in settings.decision and not _recurs(rows):
        return False
    return _has_heading(rows) or len({row[0] for row in rows.cells}) < len(rows.cells)


def read_pairs(rows: Rows, settings: Settings, format_name: str) -> Relation:
    if settings.header or (settings.header is None and _has_heading(rows)):
        rows.skip([0], "the header")
    elif settings.header is None and not _recurs(rows):
        rows.warn(
            f"Neither name in the first {rows.unit} occurs again. It is read as a pair. "
            "Confirm that with `header: false`, or set `header: true`."
        )
    intents: dict[str, list[str]] = {}
    for i, row in enumerate(rows.cells):
        if not row[0] or reach(row) > 2:
            raise InputError("expected an object and one attribute in each row of a pair list.", rows.at(i))
        intents.setdefault(clean(row[0]), []).extend(map(clean, row[1 : reach(row)]))
    is_unsure = len(intents) == len(rows.cells) and settings.format != "pairs"
    if is_unsure and any(", " in name for names in intents.values() for name in names):
        raise InputError(
            "a cell seems to list several attributes. Give each pair a row, or set `format: pairs`.", rows.at(0)
        )
    for side in (set(intents), {name for names in intents.values() for name in names}):
        spellings = Counter(folded(name) for name in sorted(side) if len(name) > 2)
        if twins := [quoted(name) for name, count in spellings.items() if count > 1]:
            rows.warn(f"Names that differ only in letter case are kept apart: {listed(twins)}.")
    meaning = Notice("Yes: the listed pairs. No: all else. To read a table instead, set `object_column:`.")
    return Relation(f"pair list, {format_name}", context_of_names(list(intents.items())), (*rows.notices, meaning))


def _recurs(rows: Rows) -> bool:
    first, *others = rows.cells
    return any(row[0] == first[0] or row[1:2] == first[1:2] for row in others)


def _has_heading(rows: Rows) -> bool:
    left, right = (folded(cell) for cell in [*rows.cells[0], ""][:2])
    is_named = ATTRIBUTE_HEADING.fullmatch(right) or (
        len(left) > 1 and CORNER.fullmatch(left) and not right.isdecimal()
    )
    repeats = len({row[0] for row in rows.cells}) < len(rows.cells)
    return bool(is_named and not _recurs(rows) and (repeats or ATTRIBUTE_HEADING.fullmatch(right)))
