"""Rows and columns of totals. They are skipped only if they add up. `keep_rows` and the scale `keep` override."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from fcareport.reading.formats.parts import UNCOMPUTED, Row
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.rows import Rows, cell_at
from fcareport.reading.tables.spellings import DASHES, any_number, folded, is_mark, may_be_yes, number
from fcareport.support.phrases import Phrase

TOTALS = Phrase("Skipped as totals: %(places)s.")
NO_TOTALS = Phrase("Read as an object, since it does not hold the totals of the others: %(places)s.")


def skip_total_rows(rows: Rows) -> None:
    """They stand at the end of the table or at its start."""
    end = len(rows.cells)
    while end > 2 and _may_be_totals(rows, end - 1):
        end -= 1
    start = int(end > 2 and _is_labelled(rows.cells[0]) and _may_be_totals(rows, 0))
    body = rows.cells[start:end]
    rows.skip([i for i in (*range(start), *range(end, len(rows.cells))) if _adds_up(rows, i, body)], TOTALS)


def _is_labelled(row: Row) -> bool:
    return any(heading_words.TOTALS.fullmatch(folded(cell)) for cell in (*row[:2], *row[-1:]))


def _may_be_totals(rows: Rows, at: int) -> bool:
    row = rows.cells[at]
    is_nameless = at == len(rows.cells) - 1 and not row[0] and all(other[0] for other in rows.cells[:at])
    words = [cell for cell in row if cell and cell not in (*DASHES, UNCOMPUTED) and any_number(folded(cell)) is None]
    return rows.may_skip(at) and (len(words) == 1 if _is_labelled(row) else is_nameless and not words)


def _adds_up(rows: Rows, at: int, body: list[Row]) -> bool:
    row = rows.cells[at]
    figures = {i: cell for i, cell in enumerate(row) if cell == UNCOMPUTED or any_number(folded(cell)) is not None}
    if not _is_labelled(row):
        figures = figures if len(figures) > 1 else {}
    elif row[0].isdecimal():
        del figures[0]  # A row number.
    columns = {i: Counter(cell_at(other, i) for other in body) for i in figures}
    marks = {text for column in columns.values() for text in column}
    if all(is_mark(cell) and cell in marks for cell in figures.values()):
        return False
    right = sum(cell == UNCOMPUTED or _is_summary(folded(cell), columns[i]) for i, cell in figures.items())
    if right == len(figures):
        return True
    if _is_labelled(row) and not rows.is_transposed and (right or all(not text or is_mark(text) for text in marks)):
        raise question(
            "this row is named like a total, but not all of it adds up.",
            rows.at(at),
            ("If it is a total", f"skip_rows: [{rows.numbers[at]}]"),
            ("If it is an object", f"keep_rows: [{rows.numbers[at]}]"),
        )
    if _is_labelled(row):
        rows.say(NO_TOTALS(places=rows.places([at])))
    return False


def _is_summary(token: str, column: Counter[str]) -> bool:
    """Whether a figure is the sum, mean or median of a column, to the digits shown. A cross counts as 1."""
    for mark in ".,":
        figure = number(token, mark)
        if all(not text or is_mark(text) for text in column):
            values = [Decimal(may_be_yes(text)) for text in column.elements()]
        else:
            numbers = {text: number(folded(text), mark) for text in column}
            values = [value for text in column.elements() if (value := numbers[text]) is not None]
        if figure is not None and values:
            total, rounding = sum(values, Decimal(0)), Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1)
            if abs(total - figure) <= max(rounding, abs(figure).scaleb(-12)):
                return True
            # An average that is rounded to a whole number would fit too many rows.
            slack = max(rounding, abs(figure).scaleb(-12)) if rounding < Decimal("0.5") else 0
            if any(abs(average - figure) <= slack for average in (total / len(values), median(values))):
                return True
    return False


def counts_crosses(last: Column, others: Sequence[Column]) -> bool:
    """Whether a column is headed Total and merely counts the crosses of each row."""
    if not heading_words.TOTALS.fullmatch(folded(last.name)):
        return False
    marks = {text for column in others for text in set(column.cells)}
    if all(not cell or (is_mark(cell) and cell in marks) for cell in set(last.cells)):
        return False
    yes = set(filter(may_be_yes, marks))
    counts = (sum(cell in yes for cell in row) for row in zip(*(column.cells for column in others), strict=True))
    return all(cell in (str(count), UNCOMPUTED) for cell, count in zip(last.cells, counts, strict=True))
