"""Whether a row holds the sums, the means or other statistics of other rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from statistics import median, pstdev, stdev

from fcareport.reading.formats.parts import UNCOMPUTED, Row
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.header import has_row_numbers
from fcareport.reading.tables.rows import SAMPLE, cell_at
from fcareport.reading.tables.spellings import any_number, folded, is_mark, likely_yeses, number

Statistic = Callable[[list[Decimal]], Decimal | int]


def _is_average(row: Row) -> bool:
    return bool(heading_words.AVERAGES.fullmatch(folded(row[0])))


def is_labelled(row: Row) -> bool:
    return _is_average(row) or any(heading_words.TOTALS.fullmatch(folded(cell)) for cell in (*row[:2], row[-1]))


def names_a_statistic(row: Row) -> bool:
    return bool(heading_words.STATISTICS.fullmatch(folded(row[0])))


def _are_marks(texts: Iterable[str]) -> bool:
    return all(not text or is_mark(text) for text in texts)


def _mean(values: list[Decimal]) -> Decimal:
    return sum(values, Decimal(0)) / len(values)


def statistics_of(row: Row) -> list[Statistic]:
    """What a row's label promises. One with a label of its own may hold any."""
    if _is_average(row):
        return [_mean, median]
    return [sum] if is_labelled(row) or not row[0] else [sum, _mean, median, min, max, len, stdev, pstdev]


@dataclass(frozen=True)
class Summary:
    """A row's figures, compared with the columns of other rows. A cross counts as 1."""

    row: Row
    body: list[Row]

    @cached_property
    def _figures(self) -> dict[int, str]:
        row = self.row
        figures = {i: cell for i, cell in enumerate(row) if cell == UNCOMPUTED or any_number(folded(cell)) is not None}
        if has_row_numbers([*self.body[:SAMPLE], row]) and len(figures) > 1:
            del figures[0]
        return figures

    @cached_property
    def _columns(self) -> dict[int, Counter[str]]:
        return {i: Counter(cell_at(other, i) for other in self.body) for i in self._figures}

    @cached_property
    def _texts(self) -> set[str]:
        return {text for column in self._columns.values() for text in column}

    @cached_property
    def _yeses(self) -> set[str]:
        return likely_yeses(self._texts)

    @property
    def are_marks(self) -> bool:
        return _are_marks(self._texts)

    @property
    def is_possible(self) -> bool:
        """It has figures enough, and they are not just the marks of the other rows."""
        has_only_marks = all(is_mark(cell) and cell in self._texts for cell in self._figures.values())
        return not has_only_marks and len(self._figures) + is_labelled(self.row) >= 2

    def fits(self, statistics: Sequence[Statistic]) -> bool:
        """Whether all figures are the same one of these statistics."""
        return self.is_possible and any(all(self._agreement(statistic)) for statistic in statistics)

    def fits_in_part(self, statistics: Sequence[Statistic]) -> bool:
        return any(any(self._agreement(statistic)) for statistic in statistics)

    def exceeds_all(self) -> bool:
        """A quick test for three or more sums of what is not negative."""
        if len(self._figures) < 3 or all(map(is_mark, self._figures.values())):
            return False
        pairs = ((number(folded(cell), "."), self._values(i, ".")) for i, cell in self._figures.items())
        return all(figure is not None and figure >= max(values, default=0) for figure, values in pairs)

    def _agreement(self, statistic: Statistic) -> Iterator[bool]:
        for i, cell in self._figures.items():
            yield cell == UNCOMPUTED or any(self._agrees(i, mark, statistic) for mark in ".,")

    def _agrees(self, i: int, decimal: str, statistic: Statistic) -> bool:
        """To the digits shown."""
        figure, values = number(folded(self._figures[i]), decimal), self._values(i, decimal)
        if figure is None or len(values) < (2 if statistic is stdev else 1):
            return False
        rounding = max(Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1), abs(figure).scaleb(-12))
        return abs(statistic(values) - figure) <= rounding

    def _values(self, i: int, decimal: str) -> list[Decimal]:
        column, yeses = self._columns[i], self._yeses
        are_marks = _are_marks(column)
        numbers = {text: Decimal(text in yeses) if are_marks else number(folded(text), decimal) for text in column}
        return [value for text in column.elements() if (value := numbers[text]) is not None]
