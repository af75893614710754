"""A long result as typed columns. From these come its pages, its LaTeX table and the data to sort and filter it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from gettext import NullTranslations
from typing import Any, ClassVar

from markupsafe import Markup, escape
from numpy.typing import NDArray

from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.report.names import MORE, Names
from fcareport.report.tables import PAGE_BYTES, PAGE_ROWS, Table, into_pages
from fcareport.support.phrases import Message, Phrase, said, share_text

NUMBER = Phrase("No.")
MOST_NEIGHBOURS = 24
SHOWN_OF_MANY = 500


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a listing."""

    key: str
    """Names it in a page's address."""
    head: Phrase | Message | str
    css: ClassVar[str] = ""
    sorts: ClassVar[bool] = False

    @property
    def filter(self) -> str:
        """What a reader can filter it by: "names", a greatest "share", or nothing."""
        return ""

    def head_cell(self, translations: NullTranslations) -> str:
        given = {"class": self.css, "data-key": self.key, "data-filter": self.filter}
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in given.items() if value)
        return f'<th scope="col"{attributes}{" data-sorts" * self.sorts}>{escape(said(self.head, translations))}'

    def html(self, row: int) -> str:
        raise NotImplementedError

    def text(self, row: int) -> str:
        return Markup(self.html(row)).striptags()


@dataclass(frozen=True, eq=False)
class Sets(Field):
    names: Names
    sets: Sequence[Bits]
    before: str = ""
    """Stands before each set, such as an arrow."""
    shortened: Callable[[Bits], Bits] = int
    """What is shown of a set. Filters act on all of it."""
    sorts: ClassVar[bool] = True

    @property
    def filter(self) -> str:
        return "names"

    def html(self, row: int) -> str:
        return self.before + str(self.names(self.shortened(self.sets[row])))

    def text(self, row: int) -> str:
        return self.before + self.names.text(self.shortened(self.sets[row]))


@dataclass(frozen=True, eq=False)
class Extents(Field):
    """The objects that have the attributes of another column."""

    names: Names
    context: Context
    of: Sets

    @property
    def filter(self) -> str:
        return "names"

    def html(self, row: int) -> str:
        return self.names(self.context.extent(self.of.sets[row]))

    def text(self, row: int) -> str:
        return self.names.text(self.context.extent(self.of.sets[row]))


@dataclass(frozen=True, eq=False)
class Numbers(Field):
    values: Sequence[float] | NDArray[Any]
    form: str = "d"
    """A format such as ".3f" or ".0%"."""
    upper: NDArray[Any] | None = None
    """Where `values` are only lower bounds."""
    css: ClassVar[str] = "n"
    sorts: ClassVar[bool] = True

    @property
    def filter(self) -> str:
        return "share" if self.key == "unknown" else ""

    def written(self, value: float) -> str:
        return format(value, self.form)

    def text(self, row: int) -> str:
        low = self.written(self.values[row])
        high = low if self.upper is None else self.written(self.upper[row])
        return low if low == high else f"{low}–{high}"

    html = text


class Shares(Numbers):
    """Numbers from 0 to 1, of which the two ends mean none and all."""

    def written(self, value: float) -> str:
        return share_text(value, self.form)

    def html(self, row: int) -> str:
        return escape(self.text(row))


@dataclass(frozen=True, eq=False)
class Labels(Field):
    """One of a few texts in each row."""

    labels: Sequence[str]
    """HTML."""
    codes: Sequence[int] | NDArray[Any]
    sorts: ClassVar[bool] = True

    def html(self, row: int) -> str:
        return self.labels[self.codes[row]]


@dataclass(frozen=True, eq=False)
class Free(Field):
    """HTML that is made only for the rows on a page."""

    cell: Callable[[int], str]

    def html(self, row: int) -> str:
        return self.cell(row)


@dataclass(frozen=True, eq=False)
class Neighbours(Field):
    """Links to other rows."""

    rows_of: Callable[[int], Sequence[int]]
    prefix: str
    translations: NullTranslations

    def html(self, row: int) -> str:
        rows = self.rows_of(row)
        links = " ".join(f'<a href="#{self.prefix}{other}">{other}</a>' for other in rows[:MOST_NEIGHBOURS])
        rest = len(rows) - MOST_NEIGHBOURS
        return f"{links} {escape(MORE(count=rest).text(self.translations))}" if rest > 0 else links


@dataclass(frozen=True, eq=False)
class Listing:
    name: str
    """Its files are NAME.tex, NAME-2.html and so on, and a note embeds it by this name."""
    title: Phrase | Message
    prefix: str
    """A row's anchor is this and its number."""
    columns: Sequence[Field]
    length: int
    first: int = 1
    """The number of the first row."""
    most_rows: int = PAGE_ROWS
    """On pages. A longer listing has at most `SHOWN_OF_MANY` there, and the scripts page through the rest."""
    total: int | None = None
    """The size of the whole result, where a limit made it larger than `length`."""
    shares_page: bool = False
    has_download: bool = True
    row_attributes: Callable[[int], str] = lambda _: ""

    def table(self, page: str, translations: NullTranslations) -> Table:
        """`page` is the one that holds its first rows."""
        opens = [f' class="{column.css}">' if column.css else ">" for column in self.columns]
        head = f'<tr><th scope="col">{escape(said(NUMBER, translations))}'
        head += "".join(column.head_cell(translations) for column in self.columns)

        def rows() -> Iterator[str]:
            for row in range(self.length if self.length <= self.most_rows else min(self.most_rows, SHOWN_OF_MANY)):
                number, anchor = self.first + row, f"{self.prefix}{self.first + row}"
                cells = [f"<td{start}{column.html(row)}" for start, column in zip(opens, self.columns, strict=True)]
                yield (
                    f'<tr id="{anchor}"{self.row_attributes(row)}><th scope="row"><a href="#{anchor}">{number}</a>'
                    + "".join(cells)
                )

        page_bytes = PAGE_BYTES * 2 // 3 if self.shares_page else PAGE_BYTES
        pages = into_pages(rows(), page_bytes, PAGE_ROWS, 2 * -(-self.most_rows // PAGE_ROWS))
        total = self.total or self.length
        table = Table(Markup(head), pages, total, "listing", self.name, has_download=self.has_download, is_listing=True)
        has_links = any(isinstance(column, Neighbours) for column in self.columns)
        return self._linked_across_pages(table, page) if has_links and len(pages[0]) < total else table

    def _linked_across_pages(self, table: Table, first_page: str) -> Table:
        """A link to a row on another page names that page, and one to a row on no page becomes text."""
        link = re.compile(rf'<a href="(#{self.prefix}(\d+))">\d+</a>')

        def linked(page: int, row: str) -> str:
            def target(match: re.Match[str]) -> str:
                other = bisect_right(table.starts, int(match[2]) - self.first) - 1
                if other == len(table.pages):
                    return match[2]
                file = "" if other == page else f"{self.name}-{other + 1}.html" if other else f"{first_page}.html"
                return f'<a href="{file}{match[1]}">{match[2]}</a>'

            return link.sub(target, row)

        return replace(table, pages=[[linked(i, row) for row in page] for i, page in enumerate(table.pages)])
