"""What the sections of one context's report share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from gettext import NullTranslations
from typing import NamedTuple, cast

import numpy as np
from jinja2 import Environment
from markupsafe import escape

from fcareport.analysis.analysis import Analysis
from fcareport.core.arrows import Arrows
from fcareport.core.bits import Flags
from fcareport.core.context import Context
from fcareport.draw.diagrams.saved import SavedLayout
from fcareport.draw.figure import Figure
from fcareport.report.browser.contexts import objects_reference
from fcareport.report.names import MANY_OBJECTS, Naming, Wording
from fcareport.report.products import Picture
from fcareport.report.tables import Marks, Table, matrix

REPEATED_CELLS = 800


class Drawn(NamedTuple):
    picture: Picture
    figure: Figure
    files: dict[str, bytes]
    missing_letters: str


class Positions(NamedTuple):
    file_name: str
    """Where the page saves a figure's positions."""
    saved: SavedLayout | None


class Report:
    def __init__(
        self,
        name: str,
        file: str,
        analysis: Analysis,
        environment: Environment,
        positions_of: Callable[[str], Positions],
    ) -> None:
        self.name, self.analysis, self.environment, self.positions_of = name, analysis, environment, positions_of
        self.file = file
        self.translations = cast(NullTranslations, environment.globals["translations"])
        self.wording = Wording(self.translations)
        self.naming = self.naming_of(analysis.context)
        self._figures: dict[str, Drawn] = {}

    def figure(self, stem: str, draw: Callable[[], Drawn]) -> Drawn:
        """The registry of figures: each is drawn when the first section asks for it."""
        if stem not in self._figures:
            self._figures[stem] = draw()
        return self._figures[stem]

    def naming_of(self, context: Context, key: str | None = None) -> Naming:
        """Many objects are only counted where the scripts can name them: those of the working context, or of a figure.

        `key` is that figure's.
        """
        if len(self.analysis.context.objects) <= MANY_OBJECTS:
            return Naming.of(context, self.wording)
        if context.objects == self.analysis.context.objects:
            return Naming.of(context, self.wording, partial(objects_reference, self.analysis.context))
        if key is None:
            return Naming.of(context, self.wording)
        place = f' data-context="{escape(key)}"'
        return Naming.of(
            context, self.wording, lambda bits: (found := objects_reference(context, bits)) and found + place
        )

    def marks(self, context: Context, guessed: Flags, arrows: Arrows | None = None) -> Marks:
        """For the working context or a part of it."""
        return Marks.of(context, guessed, self.analysis.settings.completion != "zero", arrows)

    @cached_property
    def with_decisions(self) -> tuple[Context, Marks]:
        """The working context with the decisions as its last columns."""
        analysis = self.analysis
        context, guessed = analysis.context, analysis.treated.guessed
        if analysis.decisions and analysis.classes:
            context = context.beside(analysis.decisions)
            guessed = np.hstack([guessed, analysis.classes.unknown])
        return context, self.marks(context, guessed)

    def cross_table(self, name: str = "", css: str = "cross") -> Table:
        (context, marks), most = self.with_decisions, self.analysis.limits.table_cells
        conditions = len(self.analysis.context.attributes)
        return matrix(self.naming_of(context), marks.html, name, most, css, rule_at=conditions, has_download=True)

    @cached_property
    def reminder(self) -> Table | None:
        """The cross table, where it is small enough to stand beside every trace."""
        return self.cross_table() if 0 < self.analysis.context.crosses.size <= REPEATED_CELLS else None

    def part(self, objects: Iterable[int] | None, attributes: Iterable[int]) -> Context:
        """Of the working context. A repeated name keeps the subscript that it has there."""
        whole = replace(self.analysis.context, attributes=tuple(self.naming.attributes.captions))
        if objects is not None:
            whole = replace(whole, objects=tuple(self.naming.objects.captions))
        return whole.select(objects, attributes)

    def inset(
        self, objects: list[int], attributes: list[int], naming: Naming | None = None, has_download: bool = False
    ) -> Table:
        """A part of the working context as a table."""
        part = self.part(objects, attributes)
        marks = self.marks(part, self.analysis.treated.guessed[objects][:, attributes])
        return matrix(naming or self.naming_of(part), marks.html, has_download=has_download)
