"""The rows of a grid while its table is being found, their places in the file, and what is said and asked of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress

from fcareport.reading.formats.parts import Grid, Row, column_letter
from fcareport.reading.notices import Notice
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError
from fcareport.support.phrases import Message, Phrase, Series

SAMPLE = 200
"""How many rows are looked at to judge a table's layout."""

LINES = Phrase("line %(places)s", "lines %(places)s")
ROWS = Phrase("row %(places)s", "rows %(places)s")
COLUMNS = Phrase("column %(places)s", "columns %(places)s")


@dataclass
class Rows:
    """The rows that are still taken for the table.

    Notices give the place of what is skipped and never its text, which may be private.
    """

    grid: Grid
    settings: Settings
    cells: list[Row]
    numbers: list[int]
    """The place of each row in the file, from 1."""
    column_numbers: list[int]
    notices: list[Notice]
    questions: list[InputError] = field(default_factory=list)
    is_transposed: bool = False

    @classmethod
    def of(cls, grid: Grid, settings: Settings) -> "Rows":
        columns = grid.column_numbers or range(1, max(map(len, grid.rows), default=0) + 2)
        return cls(grid, settings, list(grid.rows), list(grid.numbers), list(columns), list(grid.notices))

    def places(self, rows: Iterable[int]) -> Message:
        return self._places([self.numbers[i] for i in rows], self.is_transposed)

    def column_places(self, columns: Iterable[int]) -> Message:
        return self._places([self.column_numbers[i] for i in columns], not self.is_transposed)

    def _places(self, numbers: list[int], are_columns: bool) -> Message:
        phrase = COLUMNS if are_columns else ROWS if self.grid.is_sheet else LINES
        labels = (column_letter(number - 1) if are_columns else str(number) for number in numbers)
        return phrase(count=len(numbers), places=Series(tuple(labels), 40))

    def at(self, row: int, column: int | None = None) -> str:
        if column is None:
            return str(self.places([row]))
        line, number = self.numbers[row], self.column_numbers[column]
        if self.is_transposed:
            line, number = number, line
        letter = column_letter(number - 1)
        return f"cell {letter}{line}" if self.grid.is_sheet else f"line {line}, column {letter}"

    def may_skip(self, row: int) -> bool:
        return self.is_transposed or not (self.grid.is_exact or self.numbers[row] in self.settings.keep_rows)

    def skip_or_keep(self, rows: Iterable[int], if_skipped: str) -> list[tuple[str, str]]:
        """Return the two answers to a question on whether these rows are objects."""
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
        """Return the cells of the first columns, with blanks where a row is short."""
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

    def ask(self, question: InputError) -> None:
        """Note a question. Reading goes on with the likeliest answer, so that all questions come in one round."""
        self.questions.append(question)


def indent(row: Row) -> int:
    """Return the number of blanks that a row starts with."""
    return 0 if row and row[0] else next((i for i, cell in enumerate(row) if cell), 0)


def reach(row: Row) -> int:
    """Return the length of a row without its trailing blanks."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return end


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def numbered(count: int) -> list[str]:
    return list(map(str, range(1, count + 1)))


def are_row_numbers(cells: Sequence[str]) -> bool:
    """Return whether cells are different whole numbers, as R and pandas write them also after sorting or filtering."""
    return bool(cells) and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
