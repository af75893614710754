"""What the sections of one context's report share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from gettext import NullTranslations
from typing import NamedTuple

import numpy as np
from jinja2 import Environment

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.exploration import deduced_working_cells
from fcareport.analysis.knowledge import knowledge_of
from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, Flags
from fcareport.core.context import Context
from fcareport.draw.diagrams.saved import SavedLayout
from fcareport.draw.figure import Figure
from fcareport.report.contents import is_short_report
from fcareport.report.environment import translations_in
from fcareport.report.outputs import Picture
from fcareport.report.tables.html import HtmlWriter, PagedTable, Place, paged
from fcareport.report.tables.matrix import Marks, Matrix
from fcareport.report.tables.names import MANY_OBJECTS, Naming
from fcareport.report.tables.text import Words
from fcareport.settings.context import ALL_SECTIONS
from fcareport.support.phrases import Phrase

SMALL_TABLE_CELLS = 800
"""A cross table up to this size is repeated beside the traces that it explains."""
MOST_REFERRED_OBJECTS = 16_000
"""A set that reaches beyond this object would be too long to write into the page for a script."""
SHORT_TABLE_SHARE = 10
"""A short report shows a tenth of the cells that the limit `table_cells` allows."""
CROSS_TABLE = Phrase("The cross table")


class Drawn(NamedTuple):
    picture: Picture
    figure: Figure
    files: dict[str, bytes]
    missing_letters: str


class Positions(NamedTuple):
    file_name: str
    """Where the page saves a figure's positions."""
    saved: SavedLayout | None


@dataclass(frozen=True, eq=False)
class Report:
    name: str
    file: str
    analysis: Analysis
    environment: Environment
    pages: frozenset[str]
    """The file of each page that is in the navigation."""
    positions_of: Callable[[str], Positions]
    """Gives the saved positions of a figure."""
    analysis_of: Callable[[str], Analysis]
    """Gives the analysis of another context of the site."""
    _figures: dict[str, Drawn] = field(default_factory=dict)

    @property
    def translations(self) -> NullTranslations:
        return translations_in(self.environment)

    @property
    def is_short(self) -> bool:
        return is_short_report(self.analysis)

    @property
    def has_everything(self) -> bool:
        """Whether the author asked for every page, and every download in every format."""
        return self.analysis.settings.sections == ALL_SECTIONS

    @property
    def table_cells(self) -> int:
        """How many cells of the cross table its pages show. Other large tables get a share of this."""
        cells = self.analysis.limits.table_cells
        return cells // SHORT_TABLE_SHARE if self.is_short else cells

    @property
    def value_cells(self) -> int:
        """How many cells of the original table its page shows."""
        return self.table_cells // 3

    @cached_property
    def html(self) -> HtmlWriter:
        return HtmlWriter(self.translations, Place(self.name, self.pages))

    @cached_property
    def naming(self) -> Naming:
        """The names of the working context."""
        return self.naming_of(self.analysis.context)

    def figure(self, stem: str, draw: Callable[[], Drawn]) -> Drawn:
        """Return a figure, which is drawn when the first section asks for it."""
        if stem not in self._figures:
            self._figures[stem] = draw()
        return self._figures[stem]

    def naming_of(self, context: Context, figure: str = "") -> Naming:
        """Return the names of a context.

        A large set of objects is only counted if a script can give its names on a click. That is so for the objects of
        the working context, and for those of the `figure` with this stem.
        """
        working = self.analysis.context
        if len(working.objects) <= MANY_OBJECTS:
            return Naming.of(context)
        if context.objects == working.objects:
            return Naming.of(context, partial(_reference, working, ""))
        return Naming.of(context, partial(_reference, context, figure) if figure else None)

    def marks(
        self, context: Context, guessed: Flags, arrows: Arrows | None = None, deduced: Flags | None = None
    ) -> Marks:
        """Return the marks of the working context, or of a part of it."""
        return Marks.of(context, guessed, self.analysis.settings.completion != "zero", arrows, deduced)

    @cached_property
    def deduced(self) -> Flags | None:
        """The cells of the working context that knowledge forced, if there are any."""
        if knowledge_of(self.analysis.dataset) and (cells := deduced_working_cells(self.analysis)).any():
            return cells
        return None

    @cached_property
    def with_decisions(self) -> tuple[Context, Marks]:
        """The working context with the decisions as its last columns."""
        analysis = self.analysis
        context, guessed = analysis.context, analysis.treated.guessed
        if analysis.decisions and analysis.classes:
            context = context.beside(analysis.decisions)
            guessed = np.hstack([guessed, analysis.classes.unknown])
        return context, self.marks(context, guessed, deduced=self.deduced)

    def cross_table(self, style: str = "", most_cells: int = 0) -> Matrix:
        context, marks = self.with_decisions
        return Matrix(
            "table",
            CROSS_TABLE,
            self.naming_of(context),
            marks.cells,
            style=style,
            most_cells=most_cells,
            rule_at=len(self.analysis.context.attributes),
            has_download=True,
        )

    @cached_property
    def reminder(self) -> PagedTable | None:
        """The cross table, if it is small enough to stand beside every trace."""
        return paged(self.cross_table().table(), self.html) if is_small_table(self.analysis.context) else None

    def part(self, objects: Iterable[int] | None, attributes: Iterable[int]) -> Context:
        """Return a part of the working context, to be shown."""
        return self.analysis.context.select(objects, attributes, keep_subscripts=True)

    def part_matrix(
        self, name: str, title: Words, objects: list[int], attributes: list[int], has_download: bool = False
    ) -> Matrix:
        part = self.part(objects, attributes)
        deduced = None if self.deduced is None else self.deduced[objects][:, attributes]
        marks = self.marks(part, self.analysis.treated.guessed[objects][:, attributes], deduced=deduced)
        return Matrix(name, title, self.naming_of(part), marks.cells, has_download=has_download)


def is_small_table(context: Context) -> bool:
    return 0 < context.crosses.size <= SMALL_TABLE_CELLS


def _reference(context: Context, figure: str, objects: Bits) -> tuple[tuple[str, str], ...]:
    """Return what a script needs to find these objects: their intent if they are an extent, else the set itself."""
    where = (("context", figure),) if figure else ()
    intent = context.intent(objects)
    if context.extent(intent) == objects:
        return (("extent-of", f"{intent:x}"), *where)
    return (("objects", f"{objects:x}"), *where) if objects.bit_length() <= MOST_REFERRED_OBJECTS else ()
