"""Text and tables as HTML. Users' names are escaped here."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from gettext import NullTranslations
from itertools import accumulate
from urllib.parse import quote

from markupsafe import Markup, escape

from fcareport.report.spacing import WIDE
from fcareport.report.tables.plain import PlainWriter
from fcareport.report.tables.table import Cell, Heading, Paging, Row, Table
from fcareport.report.tables.text import Link, NameList, ObjectCount, Styled
from fcareport.support.phrases import ENGLISH


@dataclass(frozen=True)
class Place:
    """Where HTML stands, which decides where its links lead."""

    report: str = ""
    pages: Container[str] = ()
    """The report's pages, as file names. A link to any other page is written as plain words."""
    folder: str = ""
    """The way to the report's folder."""
    table_page: str | None = ""
    """For a table that is embedded elsewhere, the page that has its rows and their anchors, or `None` if none has."""


NOWHERE = Place()


class HtmlWriter(PlainWriter):
    def __init__(self, translations: NullTranslations = ENGLISH, place: Place = NOWHERE) -> None:
        super().__init__(translations)
        self.place = place

    def words(self, text: str) -> str:
        return _escaped(str(text))

    def subscript(self, position: int) -> str:
        return f"<sub>{position}</sub>"

    def delimited(self, name: str) -> str:
        return f"<u>{name}</u>"

    def styled(self, text: Styled) -> str:
        return f"<{text.style}>{self.write(text.content)}</{text.style}>"

    def object_count(self, objects: ObjectCount) -> str:
        return f'<span class="g"{data_attributes(objects.reference)}>{super().object_count(objects)}</span>'

    def name_list(self, names: NameList) -> str:
        return f'<span class="{"g" if names.are_objects else "m"}">{super().name_list(names)}</span>'

    def link(self, link: Link) -> str:
        content = self.write(link.content)
        file = link.file or self.page_of_row(link.anchor)
        if file is None or (link.file and not link.is_download and file not in self.place.pages):
            return content
        address = self.place.folder + quote(file) + (f"#{link.anchor}" if link.anchor else "")
        saved_as = f' download="{escape(download_name(self.place.report, file))}"' if link.is_download else ""
        return f'<a href="{_escaped(address)}"{saved_as}>{content}</a>'

    def page_of_row(self, anchor: str) -> str | None:
        """Return the file that has a row of the same table: "" for this page, and `None` if no page has it."""
        return self.place.table_page


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    """Tables repeat a few short texts very often."""
    return str(escape(text))


def data_attributes(data: Iterable[tuple[str, str]]) -> str:
    return "".join(f' data-{key}="{_escaped(value)}"' for key, value in data)


def download_name(report: str, file: str) -> str:
    """Return the name under which a browser saves a report's file."""
    return f"{report.replace('/', '-')}-{file}"


@dataclass(frozen=True)
class PagedTable:
    """A table with its rows as HTML, split into pages. templates/parts/table.html.jinja shows it."""

    table: Table
    head: Markup
    pages: list[list[str]]

    @cached_property
    def starts(self) -> list[int]:
        """The first row of each page, and then the number of rows on all pages."""
        return list(accumulate(map(len, self.pages), initial=0))

    @property
    def shown(self) -> int:
        return self.starts[-1]

    @property
    def total(self) -> int | None:
        return self.table.total_rows


def paged(table: Table, writer: HtmlWriter, first_page: str = "") -> PagedTable:
    """Write a table. `first_page` is the file that holds its first rows."""
    head = _head(table, writer)
    written = PagedTable(table, head, _split(_rows(table, table.rows, writer), table.paging))
    links_rows = any(heading.is_navigation for heading in table.headings)
    if not links_rows or not first_page or len(written.pages[0]) == table.total_rows:
        return written
    # Only now is it known which page each row is on, so the links between the rows are written again.
    files = [first_page, *(f"{table.name}-{number}.html" for number in range(2, len(written.pages) + 1))]
    parts = [table.rows[start : start + len(page)] for start, page in zip(written.starts, written.pages, strict=False)]
    file_of = {row.anchor: file for file, rows in zip(files, parts, strict=True) for row in rows}
    writers = [_PageWriter(writer, file, file_of) for file in files]
    return PagedTable(table, head, [list(_rows(table, rows, own)) for rows, own in zip(parts, writers, strict=True)])


class _PageWriter(HtmlWriter):
    """Writes one of several pages of a table."""

    def __init__(self, usual: HtmlWriter, file: str, file_of: dict[str, str]) -> None:
        super().__init__(usual.translations, usual.place)
        self.file, self.file_of = file, file_of

    def page_of_row(self, anchor: str) -> str | None:
        file = self.file_of.get(anchor)
        return "" if file == self.file else file


def _split(rows: Iterable[str], paging: Paging) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size = 0
    for row in rows:
        size += len(row.encode())
        if pages[-1] and (size > paging.size or len(pages[-1]) == paging.rows):
            if len(pages) == paging.pages:
                break
            pages.append([])
            size = len(row.encode())
        pages[-1].append(row)
    return pages


def _head(table: Table, writer: HtmlWriter) -> Markup:
    if table.kind != "matrix":
        return Markup("<tr>" + "".join(_list_heading(heading, writer) for heading in table.headings))
    cells = []
    for place, heading in enumerate(table.headings[1:]):
        text = writer.write(heading.content)
        upright = ' class="upright"' if WIDE.search(text) else ""  # Chinese is not turned, but reads downward.
        cells.append(f'<th{_rule(table, place)} scope="col"><span{upright}>{text}</span>')
    return Markup("<tr><td>" + "".join(cells))


def _list_heading(heading: Heading, writer: HtmlWriter) -> str:
    given = {"class": heading.style, "data-key": heading.key, "data-filter": heading.filter}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in given.items() if value)
    sorts = " data-sorts" if heading.sorts else ""
    return f'<th scope="col"{attributes}{sorts}>{writer.write(heading.content)}'


def _rule(table: Table, place: int) -> str:
    return " data-rule" if 0 < table.rule_at == place else ""


def _rows(table: Table, rows: Iterable[Row], writer: HtmlWriter) -> Iterator[str]:
    styles = [heading.style for heading in table.headings[1:]]
    written_marks: dict[Cell, str] = {}

    def mark(cell: Cell) -> str:
        """A matrix has many cells but few different ones, so each is written once."""
        written_marks[cell] = _cell(cell, cell.style, writer)
        return written_marks[cell]

    first_summary = table.rows[-table.summary_rows] if table.summary_rows else None
    for row in rows:
        if table.kind == "matrix":
            cells = [written_marks.get(cell) or mark(cell) for cell in row.cells]
        else:
            cells = [_cell(cell, cell.style or style, writer) for cell, style in zip(row.cells, styles, strict=True)]
        if 0 < table.rule_at < len(cells):
            ruled = row.cells[table.rule_at]
            cells[table.rule_at] = _cell(ruled, ruled.style, writer, _rule(table, table.rule_at))
        anchor = f' id="{_escaped(row.anchor)}"' if row.anchor and writer.place.table_page == "" else ""
        if row is first_summary:
            anchor += ' class="summary"'
        yield f'<tr{anchor}{data_attributes(row.data)}><th scope="row">{writer.write(row.heading)}{"".join(cells)}'


def _cell(cell: Cell, style: str, writer: HtmlWriter, rule: str = "") -> str:
    css = f' class="{style}"' if style else ""
    return f"<td{rule}{css}>{writer.write(cell.content)}"
