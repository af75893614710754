"""One section of a report while it is arranged: what it offers, shows and leaves out."""

import gzip
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from fcareport.analysis.omissions import LIMIT_REACHED, Omission, setting_of
from fcareport.core.basis import Basis
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.draw.writers.fca_sty import context_to_cxt
from fcareport.draw.writers.tex import to_tabular
from fcareport.reading.formats.write import context_to_csv, to_burmeister
from fcareport.report.encoding import MOST_ENTRIES
from fcareport.report.latex import tables_to_latex
from fcareport.report.listing import Listing
from fcareport.report.products import Download, Picture
from fcareport.report.report import Drawn, Report
from fcareport.report.tables import Marks, Table
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Message, Phrase, said

Result = TypeVar("Result")
Words = Phrase | Message
COMPRESS_ABOVE = 250_000
TEX_ROWS, TEX_COLUMNS = 200, 80

LATTICE = Phrase("The concept lattice")
BASIS = Phrase("The canonical basis")
NEEDS_LATTICE = Phrase("not computed, because its search visits every concept")
TOO_MANY_ENTRIES = Phrase("listed only up to %(count)s entries")
TEX_TABLES = Phrase("Tables as LaTeX")
TEX_BOUNDS = Phrase("written only up to %(objects)s objects and %(attributes)s attributes")


class File(NamedTuple):
    name: str
    content: str | bytes
    may_compress: bool = False


class Section:
    """A section's function fills this and returns the data for its template. It only arranges."""

    def __init__(self, name: str, report: Report) -> None:
        self.name, self.report = name, report
        self.page = "index" if name == "overview" else name
        self.analysis, self.naming = report.analysis, report.naming
        self.json: dict[str, Any] = {}
        """Its keys of report.json."""
        self.scripts: dict[str, dict[str, Any]] = {}
        """Its keys of the data scripts that several sections fill, by the stem of the script."""
        self.counts: dict[str, int] = {}
        """Numbers that a note can cite by name."""
        self.files: dict[str, bytes] = {}
        self.downloads: list[Download] = []
        self.figures: dict[str, Drawn] = {}
        self.tables: dict[str, Table] = {}
        self.listings: list[Listing] = []
        self.omissions: list[Omission] = []
        self.references: list[str] = []
        self._offered: dict[str, Download] = {}

    def say(self, words: Words | str) -> str:
        return said(words, self.report.translations)

    def cite(self, key: str) -> str:
        self.references.append(key)
        return key

    # What is left out

    def omit(self, code: str, subject: Words, reason: Words) -> None:
        omission = Omission(code, *(words() if isinstance(words, Phrase) else words for words in (subject, reason)))
        if omission not in self.omissions:
            self.omissions.append(omission)

    def attempt(self, code: str, subject: Words, compute: Callable[[], Result]) -> Result | None:
        """The result, or `None` with an omission."""
        try:
            return compute()
        except LimitReached as limit:
            self.omit(code, subject, LIMIT_REACHED(limit=setting_of(limit)))
            return None

    def if_short(self, subject: Words, entries: int, encode: Callable[[], Result]) -> Result | None:
        """A list for report.json, or `None` with an omission if it would hold too many numbers."""
        if entries <= MOST_ENTRIES:
            return encode()
        self.omit("json", subject, TOO_MANY_ENTRIES(count=MOST_ENTRIES))
        return None

    def lattice(self) -> Lattice | None:
        return self.attempt("lattice", LATTICE, lambda: self.analysis.whole.lattice)

    def basis(self) -> Basis | None:
        if self.lattice() is None:
            self.omit("basis", BASIS, NEEDS_LATTICE)
            return None
        return self.attempt("basis", BASIS, lambda: self.analysis.whole.basis)

    # Files

    def include(self, file: File) -> str:
        """A file that goes with the page. Returns its name, which says so if it is compressed."""
        name, data = file.name, file.content.encode() if isinstance(file.content, str) else file.content
        if file.may_compress and len(data) > COMPRESS_ABOVE:
            name, data = f"{name}.gz", gzip.compress(data, 6, mtime=0)
        self.files[name] = data
        return name

    def offer(self, label: Words, files: dict[str, File]) -> Download:
        """A download in one or more formats. The first page lists them all. Files of one stem share a download."""
        names = {kind: self.include(file) for kind, file in files.items()}
        stem = next(iter(files.values())).name.rpartition(".")[0]
        if stem not in self._offered:
            self._offered[stem] = Download(self.say(label), {}, self.report.name)
            self.downloads.append(self._offered[stem])
        self._offered[stem].files.update(names)
        return self._offered[stem]

    def offer_context(self, label: Words, stem: str, context: Context, is_main: bool = False) -> Download:
        files = {
            ".cxt": File(f"{stem}.cxt", to_burmeister(context), may_compress=not is_main),
            "CSV": File(f"{stem}.csv", context_to_csv(context), may_compress=True),
        }
        if _fits_paper(context):
            files["fca.sty"] = File(f"{stem}-cxt.tex", context_to_cxt(context))
        return self.offer(label, files)

    def offer_as_latex(self, label: Words, stem: str, tables: Sequence[tuple[str, Table]]) -> None:
        """Tables with their captions."""
        self.offer(label, {"LaTeX": File(f"{stem}.tex", tables_to_latex(tables, self.report.translations))})

    def tex_files(self, stem: str, context: Context, marks: Marks) -> dict[str, File]:
        """A cross table for `offer`, unless it is too large for paper."""
        if not _fits_paper(context):
            self.omit("tex", TEX_TABLES, TEX_BOUNDS(objects=TEX_ROWS, attributes=TEX_COLUMNS))
            return {}
        naming = self.report.naming_of(context)
        tabular = to_tabular(naming.objects.captions, naming.attributes.captions, marks.text())
        return {"LaTeX": File(f"{stem}.tex", tabular)}

    # Tables and figures, which a note can embed too

    def table(self, table: Table, name: str = "") -> Table:
        """One with several pages continues as NAME-2.html and so on."""
        self.tables[name or table.name] = table
        return table

    def listing(self, listing: Listing) -> Table:
        self.listings.append(listing)
        table = listing.table(self.page, self.report.translations)
        if table.shown:
            self.offer_as_latex(listing.title, listing.name, [(self.say(listing.title), table)])
        return self.table(table)

    def figure(self, stem: str, draw: Callable[[], Drawn]) -> Picture:
        self.figures[stem] = self.report.figure(stem, draw)
        return self.figures[stem].picture


def _fits_paper(context: Context) -> bool:
    return len(context.objects) <= TEX_ROWS and len(context.attributes) <= TEX_COLUMNS
