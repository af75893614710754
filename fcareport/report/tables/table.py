"""A table as plain data: its headings and the rows that are shown."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fcareport.report.tables.text import Text, Words, as_text

PAGE_BYTES, PAGE_ROWS = 900_000, 2_000


class Heading(Struct, frozen=True):
    """The head of a column."""

    content: Text
    style: str = ""
    """A CSS class for the column's cells: "n" for numbers, or "prose" for sentences."""
    key: str = ""
    """The name of the column in a page's address."""
    filter: Literal["", "names", "share"] = ""
    sorts: bool = False
    is_navigation: bool = False
    """Whether the column holds only links, which paper has no use for."""


class Cell(Struct, frozen=True, cache_hash=True):
    content: Text
    style: str = ""
    """A CSS class, in place of that of the column."""


class Row(Struct, frozen=True):
    heading: Text
    cells: list[Cell]
    anchor: str = ""
    data: tuple[tuple[str, str], ...] = ()
    """Keys and values for a page's script."""


class Paging(Struct, frozen=True):
    """How much of a table goes onto one page, and how many pages it may have."""

    size: int
    """In bytes of HTML."""
    rows: int
    pages: int = 1


class Table(Struct, frozen=True, kw_only=True):
    name: str
    """Unique in its report. A note embeds NAME.table, and its files are NAME.tex, NAME-2.html and so on."""
    title: Text
    kind: Literal["listing", "trace", "matrix"]
    """A listing can be sorted and filtered, a trace has the steps of a derivation, and a matrix is like a context."""
    headings: list[Heading]
    """The first stands above the headings of the rows."""
    rows: list[Row]
    total_rows: int | None
    """The size of the whole result, or `None` if a limit kept it from being counted."""
    paging: Paging
    columns_left_out: int = 0
    style: str = ""
    """Further CSS classes."""
    noun: str = "row"
    """What a row of a trace is, as a key of `COUNTED`."""
    rule_at: int = 0
    """A vertical rule stands after this many columns of cells, unless it is 0."""
    summary_rows: int = 0
    """So many rows at the end sum up the others, and stand under a rule."""
    has_download: bool = False
    """Whether a download has the rows that the pages leave out."""

    def first(self, count: int) -> "Table":
        """Return the table with at most so many rows."""
        return self if count >= len(self.rows) else replace(self, rows=self.rows[:count], summary_rows=0)


def heading(words: Words | Heading) -> Heading:
    return words if isinstance(words, Heading) else Heading(as_text(words))


def number_heading(words: Words) -> Heading:
    return Heading(as_text(words), "n")


def prose_heading(words: Words) -> Heading:
    return Heading(as_text(words), "prose")
