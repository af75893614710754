"""Rows and columns of totals. They are skipped only if they add up. `keep_rows` and the scale `keep` override."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from fcareport.reading.formats.parts import UNCOMPUTED, Row
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.header import has_row_numbers
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.rows import SAMPLE, Rows, cell_at
from fcareport.reading.tables.spellings import DASHES, any_number, folded, is_mark, likely_yeses, number
from fcareport.support.phrases import Phrase

TOTALS = Phrase("Skipped as totals: %(places)s.")
NO_TOTALS = Phrase("Read as an object, since it does not hold the totals of the others: %(places)s.")


def skip_total_rows(rows: Rows) -> None:
    """They stand at the end of the table or at its start."""
    end = len(rows.cells)
    while end > 2 and _may_be_totals(rows, end - 1):
        end -= 1
    start = int(end > 2 and _may_be_totals(rows, 0))
    body = rows.cells[start:end]
    rows.skip([i for i in (*range(start), *range(end, len(rows.cells))) if _adds_up(rows, i, body)], TOTALS)


def _is_average(row: Row) -> bool:
    return bool(heading_words.AVERAGES.fullmatch(folded(row[0])))


def _is_labelled(row: Row) -> bool:
    return _is_average(row) or any(heading_words.TOTALS.fullmatch(folded(cell)) for cell in (*row[:2], row[-1]))


def _may_be_totals(rows: Rows, at: int) -> bool:
    """It has a label or no name at all, and else only figures."""
    row = rows.cells[at]
    if not rows.may_skip(at) or not any(row):
        return False
    words = [cell for cell in row if cell and cell not in (*DASHES, UNCOMPUTED) and any_number(folded(cell)) is None]
    if _is_labelled(row):
        return len(words) == 1 and not any(words[0] in other for other in rows.cells[max(0, at - SAMPLE) : at])
    return at == len(rows.cells) - 1 and not row[0] and not words and all(other[0] for other in rows.cells[:at])


def _adds_up(rows: Rows, at: int, body: list[Row]) -> bool:
    row, is_labelled = rows.cells[at], _is_labelled(rows.cells[at])
    figures = {i: cell for i, cell in enumerate(row) if cell == UNCOMPUTED or any_number(folded(cell)) is not None}
    if has_row_numbers([*body[:SAMPLE], row]) and len(figures) > 1:
        del figures[0]
    columns = {i: Counter(cell_at(other, i) for other in body) for i in figures}
    texts = {text for column in columns.values() for text in column}
    if all(is_mark(cell) and cell in texts for cell in figures.values()) or len(figures) + is_labelled < 2:
        return False
    yeses = likely_yeses(texts)
    right = sum(
        cell == UNCOMPUTED or any(_is_summary(folded(cell), columns[i], yeses, mark, _is_average(row)) for mark in ".,")
        for i, cell in figures.items()
    )
    if right == len(figures) or not is_labelled:
        return right == len(figures)
    if not rows.is_transposed and (right or all(not text or is_mark(text) for text in texts)):
        raise question(
            "this row is named like a total, but not all of it adds up.",
            rows.at(at),
            ("If it is a total", f"skip_rows: [{rows.numbers[at]}]"),
            ("If it is an object", f"keep_rows: [{rows.numbers[at]}]"),
        )
    rows.say(NO_TOTALS(places=rows.places([at])))
    return False


def _is_summary(token: str, column: Counter[str], yeses: set[str], decimal: str, is_average: bool) -> bool:
    """Whether a figure is a column's sum, or else its mean or median, to the digits shown. A cross counts as 1."""
    are_marks = all(not text or is_mark(text) for text in column)
    numbers = {text: Decimal(text in yeses) if are_marks else number(folded(text), decimal) for text in column}
    values = [value for text in column.elements() if (value := numbers[text]) is not None]
    if (figure := number(token, decimal)) is None or not values:
        return False
    total = sum(values, Decimal(0))
    rounding = max(Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1), abs(figure).scaleb(-12))
    candidates = (total / len(values), median(values)) if is_average else (total,)
    return any(abs(candidate - figure) <= rounding for candidate in candidates)


def counts_crosses(last: Column, others: Sequence[Column]) -> bool:
    """Whether a column is headed Total and merely counts the crosses of each row."""
    if not heading_words.TOTALS.fullmatch(folded(last.name)):
        return False
    marks = {text for column in others for text in set(column.cells)}
    if all(not cell or (is_mark(cell) and cell in marks) for cell in set(last.cells)):
        return False
    yes = likely_yeses(marks)
    counts = (sum(cell in yes for cell in row) for row in zip(*(column.cells for column in others), strict=True))
    return all(cell in (str(count), UNCOMPUTED) for cell, count in zip(last.cells, counts, strict=True))
