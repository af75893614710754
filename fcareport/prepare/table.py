"""Telling cross tables, graded tables and many-valued tables apart, and turning each into a context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from fcareport.core.bits import Flags
from fcareport.core.context import Context
from fcareport.limits import check_size
from fcareport.messages import Notice, counted, listed, quoted
from fcareport.prepare.columns import Values, decimal_mark
from fcareport.prepare.frame import Frame
from fcareport.prepare.grades import Grades, grades_of
from fcareport.prepare.scaling import ScaledColumn, scale_column
from fcareport.prepare.spellings import BALLOT_CROSSES, Meaning, any_number, folded, plain, vocabulary
from fcareport.settings import DEFAULT_WINDOW, Settings

Meanings = Mapping[str, Meaning]


@dataclass(frozen=True, eq=False)
class Table:
    context: Context
    origins: tuple[str, ...]
    """The name of the column that each attribute was made from."""
    scaled: tuple[ScaledColumn, ...] = ()
    """Every column, if any of them needed a scale."""
    grades: Grades | None = None
    """The degrees of the leading attributes: all but the decisions."""


def understand(frame: Frame, settings: Settings) -> Table:
    notices = frame.rows.notices
    ignored = {name for name, scale in settings.scales.items() if scale.kind == "ignore"}
    if letters := [column.letter for column in frame.columns if column.name in ignored]:
        notices.append(Notice(f"Skipped column{'s' * (len(letters) > 1)} {listed(letters)}: ignored by the settings."))
    columns = [Values.of(column, frame.rows) for column in frame.columns if column.name not in ignored]
    meanings = vocabulary({token for values in columns for token in values.tokens}, settings.cells)

    settings = replace(settings, decimal=settings.decimal or decimal_mark(columns, meanings))

    def is_class(values: Values) -> bool:
        name = values.column.name
        return name in settings.scales or (name in settings.decision and not _holds_marks(values, meanings))

    free = [values for values in columns if not is_class(values)]
    conditions = [values for values in columns if values.column.name not in settings.decision]
    grades = None
    if not any(map(is_class, conditions)) and _is_graded(conditions, meanings):
        grades = _grades(conditions, meanings, settings, notices)
        columns = [values for values in columns if values.column.name in settings.decision]
    else:
        _refuse_ambiguous_marks(free, meanings, bool(settings.cells))

    marked = {values for values in columns if not is_class(values) and _holds_marks(values, meanings)}
    is_cross_table = len(marked) == len(columns)
    writes_no = {values for values in marked if any(meanings.get(token) is Meaning.NO for token in values.tokens)}
    blank_is_unknown = marked if is_cross_table and writes_no else writes_no
    scaled = [
        _mark_column(values, meanings, values in blank_is_unknown)
        if values in marked
        else scale_column(values, settings.scales.get(values.column.name), meanings, settings.decimal)
        for values in columns
    ]
    notices += _meaning_notices([values for values in columns if values in marked], blank_is_unknown, meanings)
    if missing := sum(int((column.value_of < 0).sum()) for column in scaled if column.kind != "yes/no"):
        notices.append(
            Notice(f"{counted(missing, 'missing value')} (blank, ? or NA): unknown in each attribute of the column.")
        )

    names = [name for column in scaled for name in column.scale.attributes]
    origins = [column.name for column in scaled for _ in column.scale.attributes]
    check_size(len(frame.objects), len(names))
    blocks = [column.derived() for column in scaled]
    if grades:
        graded_names = [values.column.name for values in conditions]
        names, origins = graded_names + names, graded_names + origins
        blocks.insert(0, (grades.cut(*grades.window), grades.ranks < 0))
    nothing: Flags = np.zeros((len(frame.objects), 0), np.bool_)
    crosses, unknown = (np.hstack([nothing, *(block[side] for block in blocks)]) for side in (0, 1))
    context = Context(tuple(frame.objects), tuple(names), crosses, unknown)
    return Table(context, tuple(origins), () if is_cross_table else tuple(scaled), grades)


def _holds_marks(values: Values, meanings: Meanings) -> bool:
    """X beside Y or N is a code, as in a column of chromosomes or axes."""
    tokens = set(values.tokens)
    return not values.strays(meanings) and not ({"x", "y"} <= tokens and meanings["x"] is meanings["y"])


def _mark_column(values: Values, meanings: Meanings, blank_is_unknown: bool) -> ScaledColumn:
    blank = Meaning.UNKNOWN if blank_is_unknown else Meaning.NO
    place = {Meaning.YES: 0, Meaning.NO: 1, Meaning.UNKNOWN: -1}
    value_of = np.array([place[meanings.get(token, blank)] for token in values.tokens], np.int8)[values.codes]
    scale = Context.of(("yes", "no"), (values.column.name,), np.array([[True], [False]]))
    return ScaledColumn(values.column.name, "yes/no", True, scale, value_of, values.column.cells)


def _meaning_notices(marked: list[Values], blank_is_unknown: set[Values], meanings: Meanings) -> list[Notice]:
    spelled: dict[Meaning, dict[str, None]] = {meaning: {} for meaning in Meaning}
    unknown_blanks = 0
    for values in marked:
        for text, token in zip(values.texts, values.tokens, strict=True):
            if token:
                spelled[meanings[token]][quoted(text)] = None
            elif values in blank_is_unknown:
                unknown_blanks += values.count(lambda token: not token)
            else:
                spelled[Meaning.NO]["blank"] = None
    parts = [f"{meaning.value.title()}: {listed(sorted(texts))}." for meaning, texts in spelled.items() if texts]
    notices = [Notice(" ".join(parts))] if parts else []
    if unknown_blanks:
        advice = 'To read them as no, set `cells: {no: [""]}`.'
        notices.append(
            Notice(f"Unknown: {counted(unknown_blanks, 'blank cell')}, since no is written out elsewhere. {advice}")
        )
    return notices


def _refuse_ambiguous_marks(columns: Sequence[Values], meanings: Meanings, declared: bool) -> None:
    """Stop at a table that is nearly a cross table, since scaling it would hide the mistake."""
    tokens = {token for values in columns for token in values.tokens}
    strays = [(values, code) for values in columns for code in values.strays(meanings)]
    stray_tokens = {values.tokens[code] for values, code in strays}
    has_yes = any(meanings.get(token) is Meaning.YES for token in tokens)
    doubtful = stray_tokens or tokens & ({"*", "#"} | BALLOT_CROSSES)
    if not has_yes and len(doubtful) == 1 and (stray_tokens or not declared):
        values, code = next((v, v.tokens.index(t)) for v in columns for t in doubtful if t in v.tokens)
        mark = quoted(values.texts[code])
        advice = f"Set `cells: {{yes: [{mark}]}}`, or `no` or `unknown` in place of `yes`."
        hint = "" if mark.isascii() else " If it is a garbled ×, set `encoding: gbk` or the file's true encoding."
        raise values.error(code, f"is the only mark in the table, and its meaning is unclear. {advice}{hint}")
    if not strays or not has_yes:
        return
    stray_cells = [v.count(lambda token: bool(token) and token not in meanings) for v in dict(strays)]
    marks = sum(values.count(lambda token: token in meanings) for values in columns)
    values, code = strays[0]
    token = values.tokens[code]
    is_slip = max(stray_cells) == 1 and len(stray_cells) < marks
    is_symbol = len(stray_tokens) == 1 and len(stray_cells) > 1 and len(token) == 1 and not token.isdecimal()
    if is_slip or is_symbol:
        raise values.error(
            code,
            "stands in a table of crosses. Correct it, "
            f"give its meaning with `cells: {{yes: [{quoted(values.texts[code])}]}}` "
            f"(or `no`, `unknown`), or scale the column with `scales: {{{quoted(values.column.name)}: nominal}}`. "
            "If the whole row is a heading, set `header:` to the number of the row that names the attributes.",
        )


def _is_graded(columns: Sequence[Values], meanings: Meanings) -> bool:
    """Numbers within [0, 1], some strictly between. One cell that is no degree is a slip, not another kind of table."""
    between, strays, degrees = False, [], 0
    for values in columns:
        for code, absent in enumerate(values.is_missing(meanings, numeric=True)):
            degree = None if absent else any_number(values.tokens[code])
            if degree is not None and 0 <= degree <= 1:
                between, degrees = between or 0 < degree < 1, degrees + 1
            elif not absent:
                strays.append((values, code))
                if len(strays) > 1:
                    return False
    if between and strays:
        values, code = strays[0]
        if degrees > 7 and int((values.codes == code).sum()) == 1:
            advice = f"Correct it, or scale the columns, as in `scales: {{{quoted(values.column.name)}: ordinal}}`."
            raise values.error(code, f"stands in a table of degrees between 0 and 1. {advice}")
    return between and not strays


def _grades(columns: Sequence[Values], meanings: Meanings, settings: Settings, notices: list[Notice]) -> Grades:
    as_zero = {folded(word) for word in settings.cells.get("no", ())}
    degrees = []
    for values in columns:
        numbers = values.numbers(meanings, settings.decimal)
        for code, absent in enumerate(values.is_missing(meanings, numeric=True)):
            if values.tokens[code] in as_zero:
                numbers[code] = Decimal(0)
            elif numbers[code] is None and not absent:
                raise values.error(code, f'is no number with the decimal mark "{settings.decimal}".')
        degrees.append((numbers, values.codes))
    grades = grades_of(degrees, settings.window or DEFAULT_WINDOW)
    low, high = map(plain, grades.window)
    origin = "" if settings.window else " This is the default; `window:` changes it."
    notices.append(Notice(f"Yes: degrees from {low} to {high}, both included. No: other degrees.{origin}"))
    if unknown := int((grades.ranks < 0).sum()):
        notices.append(Notice(f"Unknown: {counted(unknown, 'cell')} without a degree."))
    return grades
