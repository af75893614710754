"""Rows and columns of totals. They are skipped only if they add up. `keep_rows` and the scale `keep` override."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from statistics import mean, median, pstdev, stdev

from fcareport.reading.formats.parts import UNCOMPUTED, Row
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.rows import SAMPLE, Rows, are_row_numbers, cell_at
from fcareport.reading.tables.spellings import any_number, folded, is_headed, is_mark, is_series, is_value, number
from fcareport.support.phrases import Phrase

Statistic = Callable[[list[Decimal]], Decimal | int]
MOST_SUMMARIES = 10
"""Totals are looked for among so many rows at the end."""
LEAST_SUMS = 3
"""A row with a name of its own must add up in so many columns, of so many rows, to be suspect."""

TOTALS = Phrase("Skipped as totals: %(places)s.")
NO_TOTALS = Phrase("Read as an object, since it does not hold the totals of the others: %(places)s.")


def skip_total_rows(rows: Rows) -> None:
    """Skip the totals at the start of the table, and those at its end with the other statistics beside them."""
    count = len(rows.cells)
    total = next((i for i in range(max(2, count - MOST_SUMMARIES), count) if _may_be_totals(rows, i)), count)
    start = int(total > 2 and _may_be_totals(rows, 0))
    end = _end_of_objects(rows, start, total)
    body = rows.cells[start:end]
    if end <= total < count:
        later = [i for i in range(end, count) if rows.may_skip(i)]
        summaries = [i for i in later if _fits(rows.cells[i], body)]
        if odd := [i for i in later if i not in summaries and not rows.is_transposed]:
            finding = "this stands below the totals, but does not sum up the table."
            rows.ask(question(finding, str(rows.places(odd)), *rows.skip_or_keep(odd, "If it is no object")))
            summaries = later
    else:
        summaries = [total] if total == count - 1 and _is_total(rows, total, body[:-1]) else []
    if start and _is_total(rows, 0, body):
        summaries.insert(0, 0)
    rows.skip(summaries or _unlabelled_total(rows), TOTALS)


def _end_of_objects(rows: Rows, start: int, total: int) -> int:
    """Return where the objects end that the row `total` sums up, if it does. Rows such as Max may stand between."""
    if total == len(rows.cells):
        return total
    least = total
    while least > max(start + 2, total - MOST_SUMMARIES) and is_headed(rows.cells[least - 1][0], lexicon.STATISTICS):
        least -= 1
    for end in range(least, total + 1):
        if all(rows.may_skip(i) and _fits(rows.cells[i], rows.cells[start:end]) for i in range(end, total + 1)):
            return end
    return len(rows.cells)


def _may_be_totals(rows: Rows, at: int) -> bool:
    """Return whether a row has a label or no name at all, and else figures. A remark may stand among many of them."""
    row = rows.cells[at]
    if not rows.may_skip(at) or not any(row):
        return False
    words = [c for c in row if c and c not in (*lexicon.DASHES, UNCOMPUTED) and any_number(folded(c)) is None]
    if _is_labelled(row):
        has_few_words = len(words) == 1 or (_is_labelled(row[:1]) and len(words) * 2 < sum(map(bool, row)))
        return has_few_words and not any(words[0] in other for other in rows.cells[max(0, at - SAMPLE) : at])
    return at == len(rows.cells) - 1 and not row[0] and not words and all(other[0] for other in rows.cells[:at])


def _is_total(rows: Rows, at: int, body: list[Row]) -> bool:
    """Return whether a row that may be a total is one. If it is labelled so and adds up in part, ask."""
    row = rows.cells[at]
    if (fits := _fits(row, body)) or not (_is_labelled(row) and (figures := _figures(row, body))):
        return fits
    are_marks = all(not cell or is_mark(cell) for i in figures for cell in {cell_at(other, i) for other in body})
    if rows.is_transposed or not (are_marks or any(_agrees(row, i, body, _statistics(row)) for i in figures)):
        rows.say(NO_TOTALS(places=rows.places([at])))
        return False
    finding = "this row is named like a total, but not all of it adds up."
    rows.ask(question(finding, rows.at(at), *rows.skip_or_keep([at], "If it is a total")))
    return True


def _unlabelled_total(rows: Rows) -> list[int]:
    """Ask about a last row that adds up under a name of its own, such as World. It may be an object as well."""
    last = len(rows.cells) - 1
    if last < LEAST_SUMS or rows.is_transposed or not rows.may_skip(last) or is_value(rows.cells[last][0]):
        return []
    row, body = rows.cells[last], rows.cells[:last]
    figures = _figures(row, body[:SAMPLE])
    if is_series([body[-1][0], row[0]]) or len(figures) < LEAST_SUMS or all(is_mark(row[i]) for i in figures):
        return []
    if not all(_agrees(row, i, body, [sum]) for i in figures):
        return []
    finding = "this row holds the sums of those above it."
    rows.ask(question(finding, rows.at(last), *rows.skip_or_keep([last], "If it is a total")))
    return [last]


def _is_labelled(row: Row) -> bool:
    return is_headed(row[0], lexicon.AVERAGES) or any(is_headed(c, lexicon.TOTALS) for c in (*row[:2], row[-1]))


def _statistics(row: Row) -> list[Statistic]:
    """Return what a row's label promises. One with a label of its own may hold any statistic."""
    if is_headed(row[0], lexicon.AVERAGES):
        return [mean, median]
    return [sum] if _is_labelled(row) or not row[0] else [sum, mean, median, min, max, len, stdev, pstdev]


def _figures(row: Row, body: list[Row]) -> list[int]:
    """Return the columns where a row has a figure. There are none if they are too few, or just the table's marks."""
    figures = [i for i, cell in enumerate(row) if cell == UNCOMPUTED or any_number(folded(cell)) is not None]
    if len(figures) > 1 and are_row_numbers([other[0] for other in (*body[:SAMPLE], row)]):
        del figures[0]
    texts = {cell_at(other, i) for other in body[:SAMPLE] for i in figures}
    has_only_marks = all(is_mark(row[i]) and row[i] in texts for i in figures)
    return [] if has_only_marks or len(figures) + _is_labelled(row) < 2 else figures


def _fits(row: Row, body: list[Row]) -> bool:
    """Return whether all figures of a row are one and the same statistic of the columns above."""
    figures = _figures(row, body)
    return bool(figures) and any(all(_agrees(row, i, body, [one]) for i in figures) for one in _statistics(row))


def _agrees(row: Row, i: int, body: list[Row], statistics: Sequence[Statistic]) -> bool:
    """Return whether a figure is a statistic of its column, to the digits shown. A cross counts as 1."""
    column = Counter(cell_at(other, i) for other in body)
    are_marks = all(not text or is_mark(text) for text in column)
    yeses = _likely_yeses({cell for other in body[:SAMPLE] for cell in other[1:SAMPLE]} | set(column))
    for decimal in ".,":
        numbers = {text: Decimal(text in yeses) if are_marks else number(folded(text), decimal) for text in column}
        values = [value for text in column.elements() if (value := numbers[text]) is not None]
        if values and (figure := number(folded(row[i]), decimal)) is not None:
            rounding = max(Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1), abs(figure).scaleb(-12))
            if any(abs(one(values) - figure) <= rounding for one in statistics if one is not stdev or values[1:]):
                return True
    return row[i] == UNCOMPUTED


def _likely_yeses(cells: Collection[str]) -> set[str]:
    """Return the cells that mean yes in each other's company, as far as that shows before the table is understood."""
    tokens = set(map(folded, cells))
    ranks = (lexicon.DISCS, lexicon.TICKS | lexicon.CIRCLES | {"o"}, lexicon.YES | lexicon.RARER_YES | {"t"})
    best = next((rank for rank in ranks if rank & tokens), frozenset())
    return {cell for cell in cells if folded(cell) in best}


def counts_crosses(last: Column, others: Sequence[Column]) -> bool:
    """Return whether a column is headed Total and merely counts the crosses of each row."""
    if not last.is_headed(lexicon.TOTALS):
        return False
    marks = {text for column in others for text in column.texts}
    if all(not text or (is_mark(text) and text in marks) for text in last.texts):
        return False
    yeses = _likely_yeses(marks)
    counts = (sum(cell in yeses for cell in row) for row in zip(*(column.cells for column in others), strict=True))
    return all(cell in (str(count), UNCOMPUTED) for cell, count in zip(last.cells, counts, strict=True))
