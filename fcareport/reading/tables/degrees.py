"""Recognising a graded table, and reading its degrees."""

from collections.abc import Sequence
from decimal import Decimal

from fcareport.core.degrees import Degrees, degrees_of
from fcareport.reading.questions import cells_line, scales_line
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.spellings import any_degree, folded, plain
from fcareport.settings.context import DEFAULT_WINDOW
from fcareport.support.phrases import Phrase

LEAST_DEGREES = 8
"""Among so many different degrees, one cell that is no degree may be a slip."""

WINDOW = Phrase("Yes: degrees from %(low)s to %(high)s, both included. No: other degrees.")
DEFAULT = Phrase(
    "Yes: degrees from %(low)s to %(high)s, both included. No: other degrees. "
    "This is the default; `window:` changes it."
)
NO_DEGREE = Phrase("Unknown: %(count)s cell without a degree.", "Unknown: %(count)s cells without a degree.")


def is_graded(columns: Sequence[Column]) -> bool:
    """Return whether all cells are numbers within [0, 1], some strictly between. Ask about a single other cell."""
    degrees: list[Decimal] = []
    strays: list[tuple[Column, int]] = []
    for column in columns:
        for code in column.known:
            degree = any_degree(column.tokens[code])
            if degree is not None and 0 <= degree <= 1:
                degrees.append(degree)
            elif strays or column.sizes[code] > 1:
                return False
            else:
                strays.append((column, code))
    if not any(0 < degree < 1 for degree in degrees) or (strays and len(degrees) < LEAST_DEGREES):
        return False
    for column, code in strays:
        column.ask(
            code,
            "stands among degrees between 0 and 1. Correct it if it is a slip.",
            ("If it stands for a missing degree", cells_line(unknown=[column.texts[code]])),
            ("If these are no degrees", scales_line([column.name], "nominal")),
        )
    return True


def degrees_in(column: Column, decimal: str) -> dict[int, Decimal]:
    """Return a column's degrees by their code. They may be fractions, and a declared no is 0."""
    nos = set(map(folded, column.rows.settings.cells.get("no", ())))
    fractions = {code: degree for code in column.words if (degree := any_degree(column.tokens[code])) is not None}
    zeros = {code: Decimal(0) for code, token in enumerate(column.tokens) if token in nos}
    return column.numbers(decimal) | fractions | zeros


def read_degrees(columns: Sequence[Column], decimal: str) -> Degrees:
    rows = columns[0].rows
    numbers = [(list(map(degrees_in(c, decimal).get, range(len(c.texts)))), c.codes) for c in columns]
    degrees = degrees_of(numbers, rows.settings.window or DEFAULT_WINDOW)
    low, high = map(plain, degrees.window)
    rows.say((WINDOW if rows.settings.window else DEFAULT)(low=low, high=high))
    if unknown := int((degrees.ranks < 0).sum()):
        rows.say(NO_DEGREE(count=unknown))
    return degrees
