"""The rows of a grid while its table is being found, and their places in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress

from fcareport.reading.formats.parts import Row, column_letter
from fcareport.reading.notices import Notice
from fcareport.settings.values import Lines
from fcareport.support.phrases import Message, Phrase, Series

SAMPLE = 200
"""How many rows are looked at to judge a table's layout."""

LINES = Phrase("line %(places)s", "lines %(places)s")
ROWS = Phrase("row %(places)s", "rows %(places)s")
COLUMNS = Phrase("column %(places)s", "columns %(places)s")


@dataclass
class Rows:
    """The rows that are still taken for the table, and what was said of the others.

    Notices give the place of what is skipped and never its text, which may be private.
    """

    cells: list[Row]
    numbers: list[int]
    """The place of each row in the file, from 1."""
    column_numbers: list[int]
    is_sheet: bool
    separator: str
    notices: list[Notice]
    kept: Lines
    """The lines that no stage may skip of its own accord."""
    is_transposed: bool = False

    def places(self, rows: Iterable[int]) -> Message:
        return self._places([self.numbers[i] for i in rows], self.is_transposed)

    def column_places(self, columns: Iterable[int]) -> Message:
        return self._places([self.column_numbers[i] for i in columns], not self.is_transposed)

    def _places(self, numbers: list[int], are_columns: bool) -> Message:
        phrase = COLUMNS if are_columns else ROWS if self.is_sheet else LINES
        labels = (column_letter(number - 1) if are_columns else str(number) for number in numbers)
        return phrase(count=len(numbers), places=Series(tuple(labels), 40))

    def at(self, row: int, column: int | None = None) -> str:
        if column is None:
            return str(self.places([row]))
        line, number = (self.numbers[row], self.column_numbers[column])[:: -1 if self.is_transposed else 1]
        letter = column_letter(number - 1)
        return f"cell {letter}{line}" if self.is_sheet else f"line {line}, column {letter}"

    def may_skip(self, row: int) -> bool:
        return self.is_transposed or self.numbers[row] not in self.kept

    def skip_or_keep(self, rows: Iterable[int], if_skipped: str) -> list[tuple[str, str]]:
        """The two readings for a question on whether these rows are objects."""
        lines = [self.numbers[i] for i in rows]
        return [(if_skipped, f"skip_rows: {lines}"), ("If it is an object", f"keep_rows: {lines}")]

    def skip(self, indices: Sequence[int], reason: Phrase) -> None:
        if indices:
            has_text = any(any(self.cells[i]) for i in indices)
            self.notices.append(Notice(reason(places=self.places(indices)), withholds=has_text))
            self.remove(indices)

    def remove(self, indices: Iterable[int]) -> None:
        stays = [True] * len(self.cells)
        for i in indices:
            stays[i] = False
        self.cells, self.numbers = list(compress(self.cells, stays)), list(compress(self.numbers, stays))

    def drop_leading_columns(self, count: int) -> None:
        if count:
            self.cells, self.column_numbers = [row[count:] or ("",) for row in self.cells], self.column_numbers[count:]

    def columns(self, width: int) -> list[list[str]]:
        """The cells of the first columns, with blanks where a row is short."""
        even = (row if len(row) == width else (*row, *[""] * width)[:width] for row in self.cells)
        flat = list(chain.from_iterable(even))
        return [flat[i::width] for i in range(width)]

    def transpose(self) -> None:
        width = max(map(reach, self.cells))
        self.cells = list(map(tuple, self.columns(width)))
        self.numbers, self.column_numbers = self.column_numbers[:width], self.numbers
        self.is_transposed = True

    def say(self, message: Message) -> None:
        self.notices.append(Notice(message))

    def warn(self, message: Message) -> None:
        self.notices.append(Notice(message, warning=True))

    def withhold(self, message: Message) -> None:
        self.notices.append(Notice(message, withholds=True))


def indent(row: Row) -> int:
    """The number of blanks that a row starts with."""
    return 0 if row and row[0] else next((i for i, cell in enumerate(row) if cell), 0)


def reach(row: Row) -> int:
    """The length of a row without its trailing blanks."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return end


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
