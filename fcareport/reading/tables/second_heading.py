"""Several heading rows: groups above the names, and questions, types or units below them.

A heading row is dropped only where another one names every column. `header`, `skip_rows` and `keep_rows` override.
"""

import re
from typing import NamedTuple

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.readings import PROOF, SIGN, USUAL, Reading, contenders
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, reach
from fcareport.reading.tables.spellings import folded, is_headed, is_series, is_spelling, is_value
from fcareport.support.phrases import Phrase

MOST_HEADINGS = 4
QUESTION_WORDS = 4
"""A cell with so many words, and more than any cell below it, reads as the question of a survey."""
RECURRING = 0.75
"""The words of a table recur if at most this share of its cells are different."""
FULL = 0.8
"""Rows are full if this share of their cells is filled."""
LETTER_MARKS = ("t", "f", "o")
"""These are headings as often as marks."""

DESCRIPTIONS = Phrase("Skipped as a description of the columns, whose names stand above it: %(places)s.")
GROUPS = Phrase("Skipped as a heading of groups, since the names stand below it: %(places)s.")
JOINED = Phrase("The names of the columns are joined from these headings: %(places)s.")
INDEX_NAME = Phrase("Skipped as the heading of the names of the objects: %(places)s.")
REPEATED = Phrase("Skipped as a repetition of the header: %(places)s.")


class Header(NamedTuple):
    names: list[str]
    ignored: frozenset[int] = frozenset()
    """The columns that a row of roles marks as ignored."""


def take_header(rows: Rows) -> Header:
    """Return the name of each column, and take all heading rows out of `rows`."""
    first = rows.cells[0]
    ignored: frozenset[int] = frozenset()
    if len(rows.settings.header_lines) < 2 and not rows.is_transposed:
        ignored = _skip_tool_rows(rows)
        for _ in range(1, MOST_HEADINGS):
            if len(rows.cells) < 3 or not rows.may_skip(1) or not _absorb_second_row(rows):
                break
        _settle_lone_names(rows, has_several_headings=rows.cells[0] != first)
    header = rows.cells[0]
    if reach(header) > 2 and header[0]:
        rows.skip([i for i, row in enumerate(rows.cells) if row == header and i and rows.may_skip(i)], REPEATED)
    names = list(header[: max(map(reach, rows.cells))])
    rows.remove([0])
    return Header(names, ignored)


def join_headings(rows: Rows, places: list[int]) -> None:
    """Make one row of these. A group's heading holds for the columns to its right that have only a lower one."""
    for place in places[1:]:
        upper, lower, names, group = rows.cells[0], rows.cells[place], [], ""
        for i in range(max(len(upper), len(lower))):
            own = cell_at(lower, i)
            group = cell_at(upper, i) or (group if own and i > 1 else "")
            names.append(" / ".join(dict.fromkeys(filter(None, [group, own]))))
        rows.cells[0] = tuple(names)
    rows.say(JOINED(places=rows.places(places)))
    rows.remove(places[1:])


def is_grouped(heading: Row) -> bool:
    """Return whether a row leaves columns without a name of their own."""
    return not all(heading[1:]) or len(set(heading[1:])) < len(heading[1:])


def _skip_tool_rows(rows: Rows) -> frozenset[int]:
    """Skip what a known tool writes below the names, and return the columns whose role is to be ignored."""

    def fits(at: int, pattern: str) -> bool:
        filled = [folded(cell) for cell in rows.cells[at] if cell] if at < len(rows.cells) else []
        return bool(filled) and all(re.fullmatch(pattern, cell) for cell in filled)

    def recurs(at: int) -> bool:
        below = rows.cells[at + 1 : SAMPLE]
        return any(cell and cell == cell_at(row, i) for row in below for i, cell in enumerate(rows.cells[at]))

    for patterns in lexicon.TOOL_ROWS.values():
        if all(fits(at, pattern) for at, pattern in enumerate(patterns, 1)) and not recurs(len(patterns)):
            found = [at for at in range(1, len(patterns) + 1) if rows.may_skip(at)]
            roles = rows.cells[2] if 2 in found else ()
            rows.skip(found, DESCRIPTIONS)
            return frozenset(i for i, role in enumerate(roles) if folded(role) in lexicon.IGNORING_ROLES)
    return frozenset()


def _absorb_second_row(rows: Rows) -> bool:
    """Make one row of the first two if the second is a heading too, and return whether it was."""
    best, *rivals = contenders(*_readings(rows.cells[0], rows.cells[1], rows.cells[2:SAMPLE]))
    if rivals:
        upper, lower = rows.numbers[:2]
        answers = rows.skip_or_keep([1], "If it describes the columns")
        if rows.settings.header is None:
            answers.insert(1, ("If it holds their names", f"header: {lower}"))
            answers.insert(2, ("To join both headings", f"header: [{upper}, {lower}]"))
        rows.ask(question("this row is unlike those below it, and may be a second heading.", rows.at(1), *answers))
    if best.result == "names":
        _merge_group(rows)
    elif best.result == "description":
        rows.skip([1], DESCRIPTIONS)
    return best.result != "object"


def _readings(upper: Row, row: Row, below: list[Row]) -> list[Reading[str]]:
    """Score a second row as a description of the columns, as their names below a row of groups, and as an object."""
    filled = {i: folded(cell) for i, cell in enumerate(row[:SAMPLE]) if i and cell and cell not in lexicon.DASHES}
    constant = {i for i in filled if all(cell_at(other, i) == row[i] for other in below)}
    if len(constant) * 3 < len(filled):  # A few constant columns say nothing about the row.
        filled = {i: token for i, token in filled.items() if i not in constant}
    data = below[max(0, min(MOST_HEADINGS - 2, len(below) - 2)) :]
    columns = [{folded(cell_at(other, i)) for other in data} - {""} for i in filled]
    longest = max((len(token.split()) for column in columns for token in column), default=0)
    least_words = max(QUESTION_WORDS, longest + 1)
    cells = [(i, cell) for other in below for i, cell in enumerate(other) if i and cell]
    spread = upper[: max(reach(upper), reach(row))]

    has_groups_above = (
        is_grouped(spread)
        or all(lexicon.ROLE.fullmatch(folded(cell)) for cell in spread[1:])
        or any(lexicon.FILLER.fullmatch(folded(cell)) for cell in row)
    )
    letters = LETTER_MARKS + ("y", "n") * has_groups_above
    is_nameless = row[0] in ("", "-") and all(other[0] for other in data)
    has_corner = bool(row[0]) and (row[0] in (upper[0], "U") or is_headed(row[0], lexicon.NAMES))
    is_unnamed = is_nameless or has_corner
    is_fresh = not any(token == folded(cell_at(other, i)) for i, token in filled.items() for other in below)
    has_words = bool(filled) and not any(is_value(token) and token not in letters for token in filled.values())
    is_foreign = is_fresh and has_words
    words_above_values = sum(bool(column) and all(map(is_value, column)) for column in columns)
    has_questions = sum(t.endswith("?") or len(t.split()) >= least_words for t in filled.values()) * 2 > len(filled) > 1
    has_units = all(map(lexicon.UNIT.fullmatch, filled.values())) or is_grouped(row[: len(spread)])
    has_options = has_words and not all(spread[1:])
    spells_out = row[0] != upper[0] and "".join(folded(row[0]).split()) == folded(upper[0]).replace("_", "")
    stands_out = (has_groups_above or has_questions) and len(set(cells)) <= RECURRING * len(cells)
    is_rule = not "".join(row).strip("-–—:") and all(other[0] and not is_spelling(other[0]) for other in below)

    names_columns = has_groups_above and (
        (is_nameless and not all(map(is_spelling, filter(None, row))) and (is_fresh or has_options))
        or (is_foreign and (is_unnamed or words_above_values > 1))
    )
    asks_questions = has_questions and (is_unnamed or words_above_values > 0)
    gives_units = has_units and is_unnamed and words_above_values > 0
    describes = is_rule or (is_foreign and (spells_out or asks_questions or gives_units))
    is_odd = is_foreign and (is_nameless or words_above_values + has_corner > 1 or stands_out)
    return [
        Reading("description", PROOF if describes else SIGN * is_odd),
        Reading("names", 2 * PROOF * names_columns),
        Reading("object", USUAL),
    ]


def _merge_group(rows: Rows) -> None:
    """Keep the lower heading alone if it names every column, and else join the two."""
    upper = rows.cells[0]
    lower = rows.cells[1] = tuple("" if lexicon.FILLER.fullmatch(folded(cell)) else cell for cell in rows.cells[1])
    names = [cell_at(lower, i) or cell_at(upper, i) for i in range(max(len(upper), len(lower)))]
    named = [name for name in names[1:] if name]
    own = [folded(name) for name in lower[1:] if name]
    are_no_names = any(map(str.isdecimal, own)) or (bool(own) and all(map(lexicon.UNIT.fullmatch, own)))
    if len(set(named)) < len(named) or are_no_names:
        join_headings(rows, [0, 1])
    else:
        rows.cells[1] = tuple(names)
        rows.skip([0], GROUPS)


def _settle_lone_names(rows: Rows, has_several_headings: bool) -> None:
    """Settle a first row with only a name. It may head a section or, as pandas writes it, the first column."""
    if len(rows.cells) < 3 or reach(rows.cells[1]) != 1 or not rows.may_skip(1):
        return
    lone = [i for i, row in enumerate(rows.cells) if i and reach(row) == 1]
    others = [row for row in rows.cells[2:SAMPLE] if reach(row) > 1]
    filled = [cell for row in others for cell in row[1 : reach(rows.cells[0])] if cell]
    are_others_full = len(filled) >= FULL * len(others) * (reach(rows.cells[0]) - 1) and len(set(filled)) > 1
    is_like_others = bool(others) and is_series([rows.cells[1][0], others[0][0]])
    if not has_several_headings and (not are_others_full or is_like_others or reach(rows.cells[0]) < 3):
        return
    # The upper heading of a sheet may have passed for a title.
    is_as_pandas = has_several_headings or rows.grid.separator == " " or (rows.grid.is_sheet and rows.numbers[0] == 2)
    places = lone if are_others_full else [1]
    if are_others_full and is_as_pandas and len(lone) == 1:
        rows.cells[0] = (rows.cells[1][0], *rows.cells[0][1:])
    else:
        answers = rows.skip_or_keep(places, "If it heads a section or the first column")
        rows.ask(question("there is only a name here.", str(rows.places(places)), *answers))
    rows.skip(places, INDEX_NAME)
