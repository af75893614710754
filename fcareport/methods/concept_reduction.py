"""Concept reducts: the minimal sets of concepts whose rectangles cover every cross. Standard: Cao, Wei and Qi, 2018."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fcareport.core.bits import Bits, equal_classes, members
from fcareport.core.lattice import Lattice
from fcareport.methods.discernibility import Discernibility, discernibility
from fcareport.methods.structure.verdicts import pairs_fit
from fcareport.support.limits import Budget, LimitReached, Limits

STEPS_PER_CROSS = 20


class Cross(NamedTuple):
    object: int
    attribute: int
    concepts: Bits
    """Those whose rectangle holds the cross: all from the object's concept up to the attribute's."""


@dataclass(frozen=True, eq=False)
class ConceptReduction:
    crosses: list[Cross]
    """The crosses of the table. Of equal rows or columns, only the first is taken."""
    function: Discernibility
    """Its clauses are the sets of concepts of the crosses, and its reducts the concept reducts."""


def concept_reduction(lattice: Lattice, limits: Limits) -> ConceptReduction:
    """Return the concepts that cover each cross, and the reducts that follow. Raises `LimitReached`."""
    if not pairs_fit(lattice, limits):
        raise LimitReached("steps", limits)
    crosses = list(_crosses(lattice, Budget(limits)))
    return ConceptReduction(crosses, discernibility((cross.concepts for cross in crosses), limits))


def _crosses(lattice: Lattice, budget: Budget) -> Iterator[Cross]:
    context, order = lattice.context, lattice.order
    above, below = dict(zip(lattice.intents, order.above, strict=True)), {}
    for m, *_ in equal_classes(context.columns, range(len(context.attributes))):
        below[m] = order.below[lattice.extents.index(context.columns[m])]
    for g, *_ in equal_classes(context.rows, range(len(context.objects))):
        row = context.rows[g]
        budget.spend(STEPS_PER_CROSS * min(row.bit_count(), len(below)))
        yield from (Cross(g, m, above[row] & below[m]) for m in members(row) if m in below)
