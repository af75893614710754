"""Similar fuzzy concepts: the concepts of the window's cut with unknown cells as crosses ([HW] definitions 3 to 6).

Membership and the share of unknown cells are our own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.support.limits import LimitReached, Limits

THRESHOLDS = [Decimal(k) / 20 for k in range(1, 21)]


@dataclass(frozen=True)
class FuzzyConcept:
    extent: Bits
    intent: Bits
    membership: list[float | None]
    """For each object of the extent its least known degree over the intent; 1 for an empty intent."""
    unknown_share: float


@dataclass(frozen=True)
class Threshold:
    """The numbers of concepts for one lower end of the window; `None` past the limit."""

    low: Decimal
    known: int | None
    similar: int | None


def fuzzy_concepts(degrees: Degrees, similar: Lattice) -> Iterator[FuzzyConcept]:
    """Yield each concept of `similar` with the membership of its objects."""
    values = np.array([*map(float, degrees.levels), None])
    absent = len(degrees.levels)
    ranks = np.where(degrees.ranks < 0, absent, degrees.ranks)
    for extent, intent in zip(similar.extents, similar.intents, strict=True):
        cells = ranks[members(extent)][:, members(intent)]
        membership = values[cells.min(axis=1)].tolist() if intent else [1.0] * len(cells)
        yield FuzzyConcept(extent, intent, membership, float((cells == absent).mean()) if cells.size else 0.0)


def threshold_curve(context: Context, degrees: Degrees, limits: Limits) -> list[Threshold]:
    """Return how the lattice size changes with the lower end of the window."""
    low, high = degrees.window

    def size(threshold: Decimal, with_unknown: bool) -> int | None:
        crosses = degrees.cut(threshold, high) | (context.unknown & with_unknown)
        try:
            return len(concept_lattice(Context.of(context.objects, context.attributes, crosses), limits))
        except LimitReached:
            return None

    curve = []
    for threshold in sorted({low, *(t for t in THRESHOLDS if t <= high)}):
        known = size(threshold, False)
        curve.append(Threshold(threshold, known, known if context.is_complete else size(threshold, True)))
    return curve
