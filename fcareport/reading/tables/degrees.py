"""Recognising a graded table, and reading its degrees."""

from collections.abc import Sequence
from decimal import Decimal

from fcareport.core.degrees import Degrees, degrees_of
from fcareport.reading.notices import Notice
from fcareport.reading.questions import cells_line, question, scales_line
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.spellings import Meanings, any_degree, folded, plain
from fcareport.settings.context import DEFAULT_WINDOW, Settings
from fcareport.support.messages import quoted
from fcareport.support.phrases import Phrase

WINDOW = Phrase("Yes: degrees from %(low)s to %(high)s, both included. No: other degrees.")
DEFAULT = Phrase(
    "Yes: degrees from %(low)s to %(high)s, both included. No: other degrees. "
    "This is the default; `window:` changes it."
)
NO_DEGREE = Phrase("Unknown: %(count)s cell without a degree.", "Unknown: %(count)s cells without a degree.")


def is_graded(columns: Sequence[Values], meanings: Meanings) -> bool:
    """Numbers within [0, 1], some strictly between. One cell that is no degree is a slip, not another kind of table."""
    between, strays, degrees = False, [], 0
    for values in columns:
        for code, absent in enumerate(values.is_missing(meanings, numeric=True)):
            degree = None if absent else any_degree(values.tokens[code])
            if degree is not None and 0 <= degree <= 1:
                between, degrees = between or 0 < degree < 1, degrees + 1
            elif not absent:
                strays.append((values, code))
                if len(strays) > 1:
                    return False
    if between and strays:
        values, code = strays[0]
        if degrees > 7 and int((values.codes == code).sum()) == 1:
            raise question(
                f"{quoted(values.texts[code])} stands among degrees between 0 and 1. Correct it if it is a slip.",
                values.at(code),
                ("If it stands for a missing degree", cells_line(unknown=[values.texts[code]])),
                ("If these are no degrees", scales_line([values.column.name], "nominal")),
            )
    return between and not strays


def read_degrees(columns: Sequence[Values], meanings: Meanings, settings: Settings, notices: list[Notice]) -> Degrees:
    as_zero = {folded(word) for word in settings.cells.get("no", ())}
    columns_read = []
    for values in columns:
        numbers = values.numbers(meanings, settings.decimal)
        for code, absent in enumerate(values.is_missing(meanings, numeric=True)):
            if values.tokens[code] in as_zero:
                numbers[code] = Decimal(0)
            elif "/" in values.tokens[code] and not absent:
                numbers[code] = any_degree(values.tokens[code])
            elif numbers[code] is None and not absent:
                raise values.error(code, f'is no number with the decimal mark "{settings.decimal}".')
        columns_read.append((numbers, values.codes))
    degrees = degrees_of(columns_read, settings.window or DEFAULT_WINDOW)
    low, high = map(plain, degrees.window)
    notices.append(Notice((WINDOW if settings.window else DEFAULT)(low=low, high=high)))
    if unknown := int((degrees.ranks < 0).sum()):
        notices.append(Notice(NO_DEGREE(count=unknown)))
    return degrees
