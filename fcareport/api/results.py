"""The lattice and the basis."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Self

from fcareport.api.frames import frame, named
from fcareport.core import basis, lattice
from fcareport.core.arrows import arrows
from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.draw.figure import Figure
from fcareport.draw.writers.graphviz import Rendering
from fcareport.draw.writers.tex import to_tikz
from fcareport.methods.association import least_objects
from fcareport.methods.stability import stability
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Lattice(lattice.Lattice):
    limits: Limits = DEFAULT_LIMITS
    is_whole: bool = True

    def first(self, count: int) -> Self:
        return replace(super().first(count), is_whole=self.is_whole and count >= len(self))

    def to_dataframe(self) -> "DataFrame":
        """Extent, intent and support. A whole lattice adds stability, or its bounds above 20,000 concepts."""
        objects, attributes = self.context.objects, self.context.attributes
        rows = ((named(objects, a), named(attributes, b)) for a, b in zip(self.extents, self.intents, strict=True))
        table = frame(rows, ["extent", "intent"]).assign(support=self.support)
        if not self.is_whole:
            return table
        values = stability(self)
        return (
            table.assign(stability=values.low)
            if values.is_exact
            else table.assign(stability_low=values.low, stability_high=values.high)
        )

    @cached_property
    def _figure(self) -> Figure:
        if len(self) > self.limits.drawn:
            raise LimitReached("drawn", self.limits)
        return lattice_diagram(self, arrows(self.context)).figure

    def to_svg(self) -> str:
        return Rendering(self._figure).svg()

    def to_pdf(self) -> bytes:
        return Rendering(self._figure).pdf()

    def to_png(self) -> bytes:
        return Rendering(self._figure).png()

    def to_dot(self) -> str:
        return Rendering(self._figure).dot

    def to_tikz(self) -> str:
        return to_tikz(self._figure)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self) <= self.limits.drawn else None


class Basis(basis.Basis):
    def to_dataframe(self) -> "DataFrame":
        names = self.context.attributes
        rows = ((named(names, premise), named(names, conclusion), support) for premise, conclusion, support in self)
        return frame(rows, ["premise", "conclusion", "support"])


def concept_lattice(context: Context, min_support: float = 0, limits: Limits = DEFAULT_LIMITS) -> Lattice:
    """All concepts and covers; with `min_support`, the iceberg. Up to 1 that is a share, and above it a count."""
    least = least_objects(Decimal(str(min_support)), len(context.objects)) if min_support else 0
    found = lattice.concept_lattice(context, limits, least)
    return Lattice(context, found.stored, found.stores_extents, found.support, found.covers, limits, not least)


def canonical_basis(context: Context, limits: Limits = DEFAULT_LIMITS) -> Basis:
    """The Duquenne-Guigues basis, implications of support 0 included."""
    found = basis.canonical_basis(context, limits)
    return Basis(context, found.premises, found.conclusions, found.support, found.places)
