"""The laws that can be read off the arrows of the reduced context, without the lattice."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.methods.reduction import reduce_attributes


class CellIndex(NamedTuple):
    object: int
    attribute: int


@dataclass(frozen=True, eq=False)
class Reduced:
    """The reduced context with its arrows. `objects` and `attributes` lead back to the whole context."""

    context: Context
    arrows: Arrows
    objects: list[int]
    attributes: list[int]

    @cached_property
    def dual(self) -> "Reduced":
        return Reduced(self.context.dual, self.arrows.dual, self.attributes, self.objects)


def reduced_context(context: Context, arrows: Arrows) -> Reduced:
    """Return the reduced context. Its arrows are those that the whole context has in the same cells."""
    objects = reduce_attributes(context.dual, arrows.dual).reduced
    attributes = reduce_attributes(context, arrows).reduced
    kept = Arrows(arrows.down[objects][:, attributes], arrows.up[objects][:, attributes])
    return Reduced(context.select(objects, attributes), kept, objects, attributes)


@dataclass(frozen=True)
class ArrowLaws:
    """For each law, cells of the whole context that break it. A law holds exactly when it has none."""

    meet_semidistributive: list[CellIndex]
    """Two ↕ in one row."""
    join_semidistributive: list[CellIndex]
    """Two ↕ in one column."""
    distributive: list[CellIndex]
    """One of those pairs, or a single arrow."""
    boolean: list[CellIndex]
    """The same, or a blank cell without an arrow."""


def arrow_laws(reduced: Reduced) -> ArrowLaws:
    arrows = reduced.arrows
    in_row = _two_in_a_row(reduced)
    in_column = [CellIndex(g, m) for m, g in _two_in_a_row(reduced.dual)]
    distributive = in_row or in_column or _first_cell(reduced, arrows.down ^ arrows.up)
    boolean = distributive or _first_cell(reduced, ~(reduced.context.crosses | arrows.both))
    return ArrowLaws(in_row, in_column, distributive, boolean)


def _two_in_a_row(reduced: Reduced) -> list[CellIndex]:
    """Return the first two cells with ↕ in one row, or none."""
    rows = where(reduced.arrows.both.sum(axis=1) > 1)
    if not rows:
        return []
    g = rows[0]
    return [CellIndex(reduced.objects[g], reduced.attributes[m]) for m in where(reduced.arrows.both[g])[:2]]


def _first_cell(reduced: Reduced, cells: Flags) -> list[CellIndex]:
    if not cells.any():
        return []
    g, m = np.unravel_index(cells.argmax(), cells.shape)
    return [CellIndex(reduced.objects[g], reduced.attributes[m])]
