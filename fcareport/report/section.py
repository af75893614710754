"""A section collects what one page of a report shows, offers and leaves out."""

import gzip
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from fcareport.analysis.analysis import Analysis
from fcareport.core.basis import Basis
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.writers.fca_sty import context_to_cxt
from fcareport.draw.writers.tex import to_tabular
from fcareport.reading.formats.write import context_to_csv, to_burmeister
from fcareport.report.browser.listings import listing_files
from fcareport.report.chapter import Chapter
from fcareport.report.omissions import Omission, limit_reason
from fcareport.report.outputs import QUOTED_ROWS, CitedShare, Download, Files, Picture
from fcareport.report.report import Drawn, Report
from fcareport.report.tables.html import PagedTable, paged
from fcareport.report.tables.latex import tables_to_latex
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.matrix import Marks, Matrix
from fcareport.report.tables.plain import PlainWriter
from fcareport.report.tables.table import Table
from fcareport.report.tables.text import Words, as_text
from fcareport.report.tables.trace import Trace
from fcareport.schema import ReportData
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Message, Phrase

Result = TypeVar("Result")
Subject = Phrase | Message
COMPRESS_ABOVE = 250_000
TEX_ROWS, TEX_COLUMNS = 200, 80
MOST_ENTRIES = 2_500_000
"""Numbers in one list of report.json. The whole file then stays below the 100 MB that git hosts accept."""
SHORT_ENTRIES, SHORT_LIST_ROWS, SHORT_PAGE_ROWS = 50_000, 2_000, 100
"""In a short report: numbers in one list of report.json, rows of a list that are written, and those on a page."""

LATTICE = Phrase("The concept lattice")
BASIS = Phrase("The canonical basis")
NEEDS_LATTICE = Phrase("not computed, because its search visits every concept")
TOO_MANY_ENTRIES = Phrase("listed only up to %(count)s entries")
IN_SHORT_REPORT = Phrase("left out of a short report; `sections: all` gives it")
SHORT_LIST = Phrase("only the first %(count)s of %(total)s are written; `sections: all` gives all")
TEX_TABLES = Phrase("Tables as LaTeX")
TEX_BOUNDS = Phrase("written only up to %(objects)s objects and %(attributes)s attributes")


class File(NamedTuple):
    name: str
    content: str | bytes
    may_compress: bool = False


class Section:
    """A chapter's function fills this, and returns the variables for its template."""

    def __init__(self, chapter: Chapter, report: Report) -> None:
        self.chapter, self.report = chapter, report
        self.analysis, self.naming = report.analysis, report.naming
        self.json = ReportData()
        """Its keys of report.json."""
        self.scripts: dict[str, dict[str, Any]] = {}
        """Its keys of the data scripts that several sections fill, by the stem of the script."""
        self.counts: dict[str, int] = {}
        """Numbers that a note can cite by name."""
        self.shares: list[CitedShare] = []
        self.files: Files = {}
        self.downloads: list[Download] = []
        self.figures: dict[str, Drawn] = {}
        self.tables: dict[str, PagedTable] = {}
        self.embeds: dict[str, Table] = {}
        """What a note gets that embeds a table by this name."""
        self.latex_links: dict[str, Download] = {}
        """The LaTeX of the tables that are not among the downloads, by their name."""
        self.omissions: list[Omission] = []
        self.references: list[str] = []
        self._offered: dict[str, Download] = {}
        self._stems: list[tuple[Context, str]] = [
            (self.analysis.dataset.context, "context"),
            (self.analysis.context, "working"),
        ]
        """The contexts that the first page or this one offers, with the stem of their files."""

    @property
    def other(self) -> Analysis:
        """The second context of a page over two, which its chapter names."""
        return self.report.analysis_of(self.chapter.other)

    def say(self, words: Words) -> str:
        return PlainWriter(self.report.translations).write(as_text(words))

    def cite(self, key: str) -> str:
        self.references.append(key)
        return key

    # What is left out

    def omit(self, code: str, subject: Subject, reason: Subject, is_expected: bool = False) -> None:
        omission = Omission(code, subject, reason, is_expected)
        if omission not in self.omissions:
            self.omissions.append(omission)

    def attempt(
        self, code: str, subject: Subject, compute: Callable[[], Result], is_expected: bool = False
    ) -> Result | None:
        """Return the result. If it reaches a limit, record an `Omission` and return `None`."""
        try:
            return compute()
        except LimitReached as limit:
            self.omit(code, subject, limit_reason(limit, self.analysis.limits), is_expected)
            return None

    def if_short(self, subject: Subject, entries: int, make: Callable[[], Result]) -> Result | None:
        """Return a list for report.json. If it would hold too many numbers, record an `Omission` and return `None`."""
        if entries > MOST_ENTRIES:
            self.omit("json", subject, TOO_MANY_ENTRIES(count=MOST_ENTRIES))
        elif entries > SHORT_ENTRIES and self.report.is_short:
            self.omit("json", subject, IN_SHORT_REPORT)
        else:
            return make()
        return None

    def rows_to_write(self, subject: Subject, total: int) -> int:
        """Return how many rows of a long result the report has, and record an `Omission` if those are not all."""
        if total <= SHORT_LIST_ROWS or not self.report.is_short:
            return total
        self.omit("short", subject, SHORT_LIST(count=SHORT_LIST_ROWS, total=total))
        return SHORT_LIST_ROWS

    def lattice(self) -> Lattice | None:
        return self.attempt("lattice", LATTICE, lambda: self.analysis.whole.lattice)

    def basis(self) -> Basis | None:
        if self.lattice() is None:
            self.omit("basis", BASIS, NEEDS_LATTICE)
            return None
        return self.attempt("basis", BASIS, lambda: self.analysis.whole.basis)

    # Files

    def include(self, file: File) -> str:
        """Add a file that goes with the page, and return its name. That ends in .gz if the file was compressed."""
        name, data = _packed(file)
        self.files[name] = data
        return name

    def offer(self, label: Words, files: dict[str, File]) -> Download:
        """Add a download in one or more formats. Files of one stem share a download."""
        names = {kind: self.include(file) for kind, file in files.items()}
        stem = next(iter(files.values())).name.rpartition(".")[0]
        if stem not in self._offered:
            self._offered[stem] = Download(self.say(label), {}, self.report.name)
            self.downloads.append(self._offered[stem])
        self._offered[stem].files.update(names)
        return self._offered[stem]

    def offer_context(self, label: Words, stem: str, context: Context) -> Download:
        """Add a context as a download. If the report has the same one under another name, link to that."""
        same = next((own for offered, own in self._stems if offered == context), stem)
        if same == stem or self.report.has_everything:
            self._stems.append((context, stem))
            return self.offer(label, self._context_files(stem, context))
        names = {kind: _packed(file)[0] for kind, file in self._context_files(same, context).items()}
        self.downloads.append(Download(self.say(label), names, self.report.name))
        return self.downloads[-1]

    def _context_files(self, stem: str, context: Context) -> dict[str, File]:
        """Other programs open the main .cxt files, so only a short report compresses those."""
        is_main = stem in ("context", "working", "decisions")
        files = {
            ".cxt": File(f"{stem}.cxt", to_burmeister(context), may_compress=self.report.is_short or not is_main),
            "CSV": File(f"{stem}.csv", context_to_csv(context), may_compress=True),
        }
        if _fits_paper(context):
            files["fca.sty"] = File(f"{stem}-cxt.tex", context_to_cxt(context))
        return files

    def offer_as_latex(self, label: Words, stem: str, tables: Sequence[Table]) -> None:
        self.offer(label, {"LaTeX": File(f"{stem}.tex", tables_to_latex(tables, self.report.translations))})

    def tabular_files(self, stem: str, context: Context, marks: Marks) -> dict[str, File]:
        """Return a cross table as a LaTeX `tabular` for `offer`, unless it is too large for paper."""
        if not _fits_paper(context):
            reason = TEX_BOUNDS(objects=TEX_ROWS, attributes=TEX_COLUMNS)
            self.omit("tex", TEX_TABLES, reason, is_expected=self.report.is_short)
            return {}
        translations = self.report.translations
        objects, attributes = captions(context.objects, translations), captions(context.attributes, translations)
        return {"LaTeX": File(f"{stem}.tex", to_tabular(objects, attributes, marks.text()))}

    # Tables and figures, which a note can embed too

    def show(self, result: Listing | Trace | Matrix, with_latex: bool = True) -> PagedTable:
        """Add a table, which the template sets with `p.table(NAME)`. It also gets an embed and a LaTeX file."""
        if isinstance(result, Listing) and self.report.is_short:
            result = replace(result, most_rows=min(result.most_rows, SHORT_PAGE_ROWS))
        table = result.table(self.analysis.limits.trace) if isinstance(result, Trace) else result.table()
        shown = self.tables[table.name] = paged(table, self.report.html, f"{self.chapter.page}.html")
        self.embeds[table.name] = table
        if isinstance(result, Listing):
            self.files |= listing_files(self.report, result)
        if with_latex and table.rows and isinstance(result, Listing):
            self.offer_as_latex(table.title, table.name, [table])
        elif with_latex and table.rows:
            on_paper = table if self.report.has_everything or isinstance(result, Matrix) else table.first(QUOTED_ROWS)
            file = self.include(File(f"{table.name}.tex", tables_to_latex([on_paper], self.report.translations)))
            self.latex_links[table.name] = Download(self.say(table.title), {"LaTeX": file}, self.report.name)
        return shown

    def figure(self, stem: str, draw: Callable[[], Drawn]) -> Picture:
        self.figures[stem] = self.report.figure(stem, draw)
        return self.figures[stem].picture


def _packed(file: File) -> tuple[str, bytes]:
    data = file.content.encode() if isinstance(file.content, str) else file.content
    if file.may_compress and len(data) > COMPRESS_ABOVE:
        return f"{file.name}.gz", gzip.compress(data, 6, mtime=0)
    return file.name, data


def _fits_paper(context: Context) -> bool:
    return len(context.objects) <= TEX_ROWS and len(context.attributes) <= TEX_COLUMNS
