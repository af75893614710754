"""Several heading rows: groups above the names, and questions, types or units below them.

A heading row is dropped only where another one names every column. `header`, `skip_rows` and `keep_rows` override.
"""

import re
from dataclasses import dataclass

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at, reach
from fcareport.reading.tables.spellings import DASHES, folded, is_spelling, is_value
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

DEEPEST = 4
LETTER_MARKS = ("t", "f", "o")
"""These are headings as often as marks."""
TYPE = re.compile(r"discrete|continuous|string|time|integer|int|float(?:\(\d\))?|real|numeric|nominal|boolean|text")
SHORT_TYPE = re.compile(r"[dcst]|\S+(?: \S+)+")
ROLE = re.compile(
    r"meta|class|ignore|weight|conditions?|decisions?|(?:condition|decision) attributes?|条件属性|决策属性"
)
SHORT_ROLE = re.compile(r"[mciw]")
UNIT = re.compile(r"[(\[].*[)\]]|.*[/°%$€£].*|[kcmμn]?[gmlsjwv][23]?|h|in|ft|lbs?|min|years?|days?|eur|usd|count|元|岁")
FILLER = re.compile(r"(?:open-ended )?response|unnamed: \d+_level_\d")

DESCRIPTIONS = Phrase("Skipped as a description of the columns, whose names stand above it: %(places)s.")
GROUPS = Phrase("Skipped as a heading of groups, since the names stand below it: %(places)s.")
JOINED = Phrase("The names of the columns are joined from these headings: %(places)s.")
INDEX_NAME = Phrase("Skipped as the heading of the names of the objects: %(places)s.")
REPEATED = Phrase("Skipped as a repetition of the header: %(places)s.")


@dataclass(frozen=True)
class Header:
    names: list[str]
    ignored: frozenset[int] = frozenset()
    """The columns that a row of roles marks as ignored."""


def take_header(rows: Rows, settings: Settings) -> Header:
    """The name of each column. The heading rows leave `rows`."""
    first = rows.cells[0]
    ignored: frozenset[int] = frozenset()
    if len(settings.header_lines) < 2 and not rows.is_transposed:
        ignored = _skip_tool_rows(rows)
        depth = 1
        while depth < DEEPEST and _absorb_second_row(rows, settings):
            depth += 1
        _settle_lone_names(rows, has_several_headings=rows.cells[0] != first)
    header = rows.cells[0]
    if reach(header) > 2 and header[0]:
        rows.skip([i for i, row in enumerate(rows.cells) if row == header and i and rows.may_skip(i)], REPEATED)
    names = list(header[: max(map(reach, rows.cells))])
    rows.remove([0])
    return Header(names, ignored)


def join_given_headings(rows: Rows, settings: Settings) -> None:
    """Makes one row of the lines that `header` lists."""
    if len(settings.header_lines) > 1:
        places = [rows.numbers.index(line) for line in settings.header_lines if line in rows.numbers]
        for place in places[1:]:
            rows.cells[0] = _joined(rows.cells[0], rows.cells[place])
        rows.say(JOINED(places=rows.places(places)))
        rows.remove(places[1:])


def is_grouped(heading: Row) -> bool:
    """Whether a row leaves columns without a name of their own."""
    return not all(heading[1:]) or len(set(heading[1:])) < len(heading[1:])


def _skip_tool_rows(rows: Rows) -> frozenset[int]:
    """Skips what Qualtrics, Orange and Rosetta write below the names, and gives the columns whose role is `ignore`."""
    top = [[folded(cell) for cell in row if cell] for row in rows.cells[:DEEPEST]] + [[], []]

    def consists_of(at: int, *patterns: re.Pattern[str]) -> bool:
        return bool(top[at]) and all(any(pattern.fullmatch(cell) for pattern in patterns) for cell in top[at])

    def recurs(at: int) -> bool:
        below = rows.cells[at + 1 : SAMPLE]
        return any(cell and cell == cell_at(row, i) for row in below for i, cell in enumerate(rows.cells[at]))

    last = max((at for at, row in enumerate(top) if sum('"importid"' in cell for cell in row) > 1), default=0)
    has_roles = consists_of(2, ROLE, SHORT_ROLE) and consists_of(1, TYPE, SHORT_TYPE) and not recurs(2)
    is_orange = rows.separator == "\t" and consists_of(1, TYPE, SHORT_TYPE) and len(top[1]) == len(top[0])
    has_types = (
        consists_of(1, TYPE) or (is_orange and any(len(cell.split()) == 1 for cell in top[1][1:]))
    ) and not recurs(1)
    last = last or (2 if has_roles else int(has_types or (consists_of(1, ROLE) and not recurs(1))))
    found = [at for at in range(1, last + 1) if rows.may_skip(at)]
    roles = rows.cells[2] if has_roles and 2 in found else ()
    rows.skip(found, DESCRIPTIONS)
    return frozenset(i for i, role in enumerate(roles) if folded(role) in ("i", "ignore"))


@dataclass(frozen=True)
class _HeadingSigns:
    """What speaks for the second row being a heading."""

    is_nameless: bool
    """Unlike the rows below, it names no object."""
    has_corner: bool
    is_fresh: bool
    """None of its cells occurs again in its column."""
    has_values: bool
    words_above_values: int
    has_questions: bool
    has_units: bool


def _signs(upper: Row, row: Row, below: list[Row]) -> _HeadingSigns:
    filled = {i: folded(cell) for i, cell in enumerate(row[:SAMPLE]) if i and cell and cell not in DASHES}
    constant = [i for i in filled if all(cell_at(other, i) == row[i] for other in below)]
    if len(constant) * 3 < len(filled):
        filled = {i: token for i, token in filled.items() if i not in constant}
    data = below[max(0, min(DEEPEST - 2, len(below) - 2)) :]
    columns = {i: {folded(cell_at(other, i)) for other in data} - {""} for i in filled}
    longest = max((len(token.split()) for column in columns.values() for token in column), default=0)
    questions = [token for token in filled.values() if token.endswith("?") or len(token.split()) > max(3, longest)]
    return _HeadingSigns(
        is_nameless=row[0] in ("", "-") and all(other[0] for other in data),
        has_corner=bool(row[0]) and (row[0] in (upper[0], "U") or bool(heading_words.NAMES.fullmatch(folded(row[0])))),
        is_fresh=not any(token == folded(cell_at(other, i)) for i, token in filled.items() for other in below),
        has_values=not filled or any(is_value(token) and token not in LETTER_MARKS for token in filled.values()),
        words_above_values=sum(bool(column) and all(map(is_value, column)) for column in columns.values()),
        has_questions=len(questions) * 2 > len(filled) > 1,
        has_units=all(map(UNIT.fullmatch, filled.values())),
    )


def _absorb_second_row(rows: Rows, settings: Settings) -> bool:
    """If the second row is a heading too, makes one row of the first two."""
    if len(rows.cells) > 2 and rows.may_skip(1) and _is_rule(rows.cells[1], rows.cells[2:SAMPLE]):
        rows.skip([1], DESCRIPTIONS)
        return True
    if len(rows.cells) < 3 or not rows.may_skip(1) or not any(rows.cells[1][1:]):
        return False
    upper, row, below = rows.cells[0], rows.cells[1], rows.cells[2:SAMPLE]
    signs = _signs(upper, row, below)
    spread = upper[: max(reach(upper), reach(row))]
    is_group = is_grouped(spread) or all(ROLE.fullmatch(folded(cell)) for cell in spread[1:])
    is_group |= any(FILLER.fullmatch(folded(cell)) for cell in row)
    is_foreign = signs.is_fresh and not signs.has_values
    is_unnamed = signs.is_nameless or signs.has_corner
    is_headed = signs.is_nameless and not all(map(is_spelling, filter(None, row)))
    has_options = not all(spread[1:]) and not signs.has_values

    if is_group and ((is_headed and (signs.is_fresh or has_options)) or (is_foreign and is_unnamed)):
        _merge_group(rows, signs.has_units)
    elif not is_foreign:
        return False
    elif is_group and signs.words_above_values > 1:
        _merge_group(rows, signs.has_units)
    elif (
        _spells_out(row[0], upper[0])
        or (signs.has_questions and (is_unnamed or signs.words_above_values))
        or (signs.words_above_values and is_unnamed and (signs.has_units or is_grouped(row[: len(spread)])))
    ):
        rows.skip([1], DESCRIPTIONS)
    elif signs.is_nameless or signs.words_above_values + signs.has_corner > 1 or _stands_out(signs, is_group, below):
        raise _second_row_question(rows, settings)
    else:
        return False
    return True


def _spells_out(cell: str, heading: str) -> bool:
    """As Response ID below ResponseId."""
    return cell != heading and "".join(folded(cell).split()) == folded(heading).replace("_", "")


def _is_rule(row: Row, below: list[Row]) -> bool:
    """Only dashes, as for "no unit", though the other rows have names."""
    has_names = all(other[0] for other in below) and not all(is_spelling(other[0]) for other in below)
    return has_names and not "".join(row).strip("-–—:")


def _stands_out(signs: _HeadingSigns, is_group: bool, below: list[Row]) -> bool:
    """In a table of words that recur, whether a row of new words is suspect."""
    cells = [(i, cell) for row in below for i, cell in enumerate(row) if i and cell]
    return (is_group or signs.has_questions) and len(set(cells)) * 4 <= len(cells) * 3


def _second_row_question(rows: Rows, settings: Settings) -> InputError:
    upper, lower = rows.numbers[:2]
    readings = rows.skip_or_keep([1], "If it describes the columns")
    if settings.header is None:
        readings[1:1] = [
            ("If it holds their names", f"header: {lower}"),
            ("To join both headings", f"header: [{upper}, {lower}]"),
        ]
    return question("this row is unlike those below it, and may be a second heading.", rows.at(1), *readings)


def _merge_group(rows: Rows, has_units: bool) -> None:
    upper, lower = rows.cells[0], ["" if FILLER.fullmatch(folded(cell)) else cell for cell in rows.cells[1]]
    names = [cell_at(lower, i) or cell_at(upper, i) for i in range(max(len(upper), len(lower)))]
    named = [name for name in names[1:] if name]
    if len(set(named)) == len(named) and not has_units and not any(name.isdecimal() for name in lower[1:]):
        rows.cells[1] = tuple(names)
        rows.skip([0], GROUPS)
    else:
        rows.cells[0] = _joined(upper, lower)
        rows.say(JOINED(places=rows.places([0, 1])))
        rows.remove([1])


def _joined(upper: Row, lower: Row) -> Row:
    """A group's heading holds for the columns to its right that have only a lower one."""
    names, group = [], ""
    for i in range(max(len(upper), len(lower))):
        own = cell_at(lower, i)
        group = cell_at(upper, i) or (group if own and i > 1 else "")
        names.append(" / ".join(dict.fromkeys(filter(None, [group, own]))))
    return tuple(names)


def _settle_lone_names(rows: Rows, has_several_headings: bool) -> None:
    """A first row with only a name may head a section or, as pandas writes it, the first column."""
    if len(rows.cells) < 3 or reach(rows.cells[1]) != 1 or not rows.may_skip(1):
        return
    lone = [i for i, row in enumerate(rows.cells) if i and reach(row) == 1]
    others = [row for row in rows.cells[2:SAMPLE] if reach(row) > 1]
    cells = [cell_at(row, i) for row in others for i in range(1, reach(rows.cells[0]))]
    are_others_full = cells.count("") * 5 <= len(cells) and len(set(cells) - {""}) > 1
    is_like_others = bool(others) and heading_words.is_series([rows.cells[1][0], others[0][0]])
    if not has_several_headings and (not are_others_full or is_like_others or reach(rows.cells[0]) < 3):
        return
    # The upper heading of a sheet may have passed for a title.
    is_as_pandas = has_several_headings or rows.separator == " " or (rows.is_sheet and rows.numbers[0] == 2)
    if are_others_full and is_as_pandas and len(lone) == 1:
        rows.cells[0] = (rows.cells[1][0], *rows.cells[0][1:])
        rows.skip([1], INDEX_NAME)
        return
    places = lone if are_others_full else [1]
    readings = rows.skip_or_keep(places, "If it heads a section or the first column")
    raise question("there is only a name here.", str(rows.places(places)), *readings)
