"""The figures and tables of reports as they stand in a note, numbered in the order of the text."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import unquote

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from fcareport.report.assembly import Frame
from fcareport.report.notes.library import LinkResolver
from fcareport.report.outputs import ReportOutput, SectionOutput
from fcareport.report.tables.html import HtmlWriter, PagedTable, Place, paged
from fcareport.report.tables.table import Table
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.phrases import Phrase

FIGURE, TABLE = ".svg", ".table"
_NUMBERED = {FIGURE: Phrase("Figure %(number)s"), TABLE: Phrase("Table %(number)s")}
_ROWS = re.compile(r"\s*rows\s*[:=]\s*([1-9]\d{0,5})\s*")


@dataclass(frozen=True)
class Embed:
    with_caption: Callable[[Markup], str]
    """Returns the HTML of the figure or table, given its caption."""
    anchor: str
    label: str
    """Such as "Figure 2"."""


class Embeds:
    """The figures and tables of one note."""

    def __init__(self, resolver: LinkResolver) -> None:
        self.resolver, self.library = resolver, resolver.library
        self._shown: dict[tuple[str, str] | None, Embed] = {}
        self._numbers: Counter[str] = Counter()

    def find(self, path: str) -> Embed | None:
        """Return where the note first shows this figure or table."""
        return self._shown.get(self.resolver.in_report(path))

    def add(self, address: str) -> Embed:
        """Give the figure or table of an address the next number. Raises `InputError` if there is none."""
        path, _, option = map(unquote, address.partition("#"))
        if not (found := self.resolver.in_report(path)):
            folder = posixpath.basename(posixpath.dirname(path))
            advice = suggestion(folder, self.library.all_reports())
            advice = advice or " For a figure or a table of a report, put that report's folder before its name."
            raise InputError(f"there is no such file, and it is in no report.{advice}")
        report, file = found
        frame, output = self.library.frame, self.library.output(report)
        embed = self._numbered(frame, output, file, option) if frame and output else Embed(str, "", "")
        self._shown.setdefault(found, embed)
        return embed

    def _numbered(self, frame: Frame, output: ReportOutput, file: str, option: str) -> Embed:
        report, (name, kind) = output.profile.name, posixpath.splitext(file)
        section, number = self._section_with(report, name, kind), self._numbers[kind] + 1
        label = _NUMBERED[kind](number=number).text(frame.translations)
        folder = self.resolver.way_to(f"{report}/index.html").removesuffix("index.html")
        macros: Any = frame.environment.get_template("parts/embed.html.jinja").module
        if kind == FIGURE:
            anchor = f"figure-{number}"
            macro = partial(macros.figure, picture=section.pictures[name], folder=folder)
        else:
            anchor, page = f"table-{number}", f"{section.pages[0].name}.html" if section.pages else None
            writer = HtmlWriter(frame.translations, Place(report, output.page_files, folder, page))
            macro = partial(macros.table, shown=_first_rows(section, name, option, writer), place=writer.place)
        self._numbers[kind] = number
        return Embed(lambda caption: str(macro(anchor, label, caption)).strip(), anchor, label)

    def _section_with(self, report: str, name: str, kind: str) -> SectionOutput:
        found = self.library.section_with(report, name, lambda own: own.pictures if kind == FIGURE else own.tables)
        if isinstance(found, SectionOutput):
            return found
        known = [other + kind for other in found]
        advice = suggestion(name + kind, known) or f" It has {', '.join(known) or 'none'}."
        raise InputError(f"there is no such file, and the report {quoted(report)} has none of that name.{advice}")


def _first_rows(section: SectionOutput, name: str, option: str, writer: HtmlWriter) -> PagedTable:
    """Return a table on one page, with only as many rows as an option such as `rows: 5` asks for."""
    table = msgspec.json.decode(section.tables[name], type=Table)
    if option:
        if not (wanted := _ROWS.fullmatch(option)):
            raise InputError(f"expected a number of rows such as `#rows: 5`, found {quoted(option)}.")
        table = table.first(int(wanted[1]))
    if table.kind == "listing" and not section.pages:  # The site lacks the data by which a script would sort it.
        table = replace(table, kind="trace")
    return paged(replace(table, paging=replace(table.paging, pages=1)), writer)
