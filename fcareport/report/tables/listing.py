"""A listing is a result with one row for each concept, rule or reduct. It is described once, by its typed columns."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import ceil

from fcareport.report.tables.columns import ListColumn
from fcareport.report.tables.table import PAGE_BYTES, PAGE_ROWS, Cell, Paging, Row, Table, heading
from fcareport.report.tables.text import Link, Words, as_text
from fcareport.support.phrases import Phrase

NUMBER = Phrase("No.")
SHOWN_OF_MANY = 500


@dataclass(frozen=True, eq=False)
class Listing:
    name: str
    title: Words
    prefix: str
    """A row's anchor is this and its number."""
    columns: Sequence[ListColumn]
    length: int
    _: KW_ONLY
    first: int = 1
    """The number of the first row."""
    most_rows: int = PAGE_ROWS
    """A longer listing has at most `SHOWN_OF_MANY` rows on its pages, and the scripts page through the rest."""
    total: int | None = None
    """The size of the whole result, where a limit made it larger than `length`."""
    shares_page: bool = False
    """Whether other long tables stand on its page."""
    has_download: bool = False
    row_data: Callable[[int], dict[str, str]] | None = None
    """Gives the keys and values that a page's script needs for a row."""

    @property
    def shown_columns(self) -> list[ListColumn]:
        return [column for column in self.columns if column.head is not None]

    def table(self) -> Table:
        """Return the rows that pages and LaTeX show."""
        columns = self.shown_columns
        count = self.length if self.length <= self.most_rows else min(self.most_rows, SHOWN_OF_MANY)
        page_bytes = PAGE_BYTES * 2 // 3 if self.shares_page else PAGE_BYTES
        return Table(
            name=self.name,
            title=as_text(self.title),
            kind="listing",
            headings=[heading(NUMBER), *(column.heading() for column in columns)],
            rows=[self._row(row, columns) for row in range(count)],
            total_rows=self.total or self.length,
            paging=Paging(page_bytes, PAGE_ROWS, pages=2 * ceil(self.most_rows / PAGE_ROWS)),
            has_download=self.has_download,
        )

    def _row(self, row: int, columns: Sequence[ListColumn]) -> Row:
        number = str(self.first + row)
        anchor = self.prefix + number
        data = tuple(self.row_data(row).items()) if self.row_data else ()
        return Row(Link(number, anchor=anchor), [Cell(column.cell(row)) for column in columns], anchor, data)
