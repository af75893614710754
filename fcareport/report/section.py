"""What the sections of one context's report share, and what each hands back."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from jinja2 import Environment
from markupsafe import Markup

from fcareport.analysis.analysis import Analysis
from fcareport.core.arrows import Arrows
from fcareport.core.bits import Flags
from fcareport.core.context import Context
from fcareport.draw.diagrams.saved import SavedLayout
from fcareport.draw.writers.tex import to_tabular
from fcareport.reading.formats.write import context_to_csv, to_burmeister
from fcareport.report.names import Allowance, Naming
from fcareport.report.tables import PAGE_BYTES, PAGE_ROWS, TEX_COLUMNS, TEX_ROWS, Marks, Table, into_pages, matrix

COMPRESS_ABOVE = 250_000


@dataclass(frozen=True)
class Section:
    page: str
    """The name of its page and of its template."""
    title: str
    data: dict[str, Any]
    json: dict[str, Any] = field(default_factory=dict)
    downloads: Sequence["Download"] = ()
    paged: Sequence[Table] = ()
    """Tables that may continue on further pages."""


@dataclass(frozen=True)
class Download:
    label: str
    files: dict[str, str]
    """File names by the name of their format."""


class Report:
    def __init__(self, analysis: Analysis, environment: Environment, layout: SavedLayout | None, key: str) -> None:
        self.analysis, self.environment, self.layout = analysis, environment, layout
        self.key = key
        """Tells this report's data from others' where one page holds several."""
        self.allowance = Allowance()
        self.naming = self.naming_of(analysis.context)
        self.files: dict[str, bytes] = {}
        self.contexts: dict[str, Context] = {"": analysis.context}
        """The contexts that the page's scripts work on."""
        self.warnings: list[str] = []

    def naming_of(self, context: Context) -> Naming:
        return Naming.of(context, self.allowance)

    def add(self, name: str, content: str | bytes, compress: bool = False) -> str:
        """Keep a file, compressed if that is allowed and it is large. Returns its name."""
        data = content.encode() if isinstance(content, str) else content
        if compress and len(data) > COMPRESS_ABOVE:
            name, data = f"{name}.gz", gzip.compress(data, 6, mtime=0)
        self.files[name] = data
        return name

    def context_download(self, label: str, stem: str, context: Context, is_main: bool = False) -> Download:
        cxt = self.add(f"{stem}.cxt", to_burmeister(context), compress=not is_main)
        return Download(label, {".cxt": cxt, "CSV": self.add(f"{stem}.csv", context_to_csv(context), compress=True)})

    def tex_file(self, stem: str, context: Context, marks: Marks) -> dict[str, str]:
        """An entry for `Download.files`, unless the table is too large for a page of paper."""
        if len(context.objects) > TEX_ROWS or len(context.attributes) > TEX_COLUMNS:
            self.analysis.cut("Tables as LaTeX", f"written only up to {TEX_ROWS} objects and {TEX_COLUMNS} attributes")
            return {}
        return {"LaTeX": self.add(f"{stem}.tex", to_tabular(context.objects, context.attributes, marks.text()))}

    @cached_property
    def with_decisions(self) -> tuple[Context, Marks]:
        """The working context with the decisions as its last columns."""
        analysis = self.analysis
        context, guessed = analysis.context, analysis.treated.guessed
        if analysis.decisions and analysis.dataset.decisions:
            crosses = np.hstack([context.crosses, analysis.decisions.crosses])
            context = Context.of(context.objects, context.attributes + analysis.decisions.attributes, crosses)
            guessed = np.hstack([guessed, analysis.dataset.decisions.unknown[list(analysis.treated.objects)]])
        return context, self.marks(context, guessed)

    def cross_table(self, name: str = "", css: str = "cross") -> Table:
        (context, marks), most = self.with_decisions, self.analysis.limits.table_cells
        return matrix(
            self.naming_of(context), marks.html, name, most, css, rule_at=len(self.analysis.context.attributes)
        )

    def marks(self, context: Context, guessed: Flags, arrows: Arrows | None = None) -> Marks:
        """For the working context or a part of it."""
        return Marks.of(context, guessed, self.analysis.settings.completion != "zero", arrows)

    def inset(self, objects: Sequence[int], attributes: Sequence[int], naming: Naming | None = None) -> Table:
        """A part of the working context as a table."""
        part = self.analysis.context.select(objects, attributes)
        marks = self.marks(part, self.analysis.treated.guessed[list(objects)][:, list(attributes)])
        return matrix(naming or self.naming_of(part), marks.html)

    def macro(self, name: str) -> Any:
        return getattr(self.environment.get_template("parts.html.jinja").module, name)


def listing(
    name: str, head: Markup, rows: Iterable[str], total: int, most_pages: int, shares_page: bool = False
) -> Table:
    """A long table that can be sorted and filtered."""
    page_bytes = PAGE_BYTES * 2 // 3 if shares_page else PAGE_BYTES
    return Table(head, into_pages(rows, page_bytes, PAGE_ROWS, most_pages), total, "listing sortable", name)
