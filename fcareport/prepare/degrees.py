"""Recognising a graded table, and reading its degrees."""

from collections.abc import Sequence
from decimal import Decimal

from fcareport.messages import Notice, counted, quoted
from fcareport.prepare.columns import Meanings, Values
from fcareport.prepare.grades import Grades, grades_of
from fcareport.prepare.spellings import any_number, folded, plain
from fcareport.settings import DEFAULT_WINDOW, Settings


def is_graded(columns: Sequence[Values], meanings: Meanings) -> bool:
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


def read_grades(columns: Sequence[Values], meanings: Meanings, settings: Settings, notices: list[Notice]) -> Grades:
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
