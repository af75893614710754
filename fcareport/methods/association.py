"""Association rules: the Luxenburger basis, one rule for each cover between frequent concepts. Standard."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil

import numpy as np

from fcareport.core.bits import Bits, Indices
from fcareport.core.lattice import Lattice


@dataclass(frozen=True)
class AssociationRule:
    premise: Bits
    conclusion: Bits
    support: int
    confidence: float


def least_objects(min_support: Decimal, objects: int) -> int:
    """A support up to 1 is a share of the objects, and a larger one is a count. At least one object."""
    return max(1, ceil(min_support * objects)) if min_support <= 1 else int(min_support)


def confident_covers(lattice: Lattice, least: int, min_confidence: Decimal) -> Indices:
    """The covers that give a rule, by falling confidence and support. The thresholds are applied exactly."""
    covers = lattice.covers[lattice.support[lattice.covers[:, 0]] >= least]
    both, premise = lattice.support[covers[:, 0]], lattice.support[covers[:, 1]]
    sizes, place = np.unique(premise, return_inverse=True)
    needed = np.array([ceil(min_confidence * int(size)) for size in sizes], np.int64)[place]
    order = np.lexsort((covers[:, 0], covers[:, 1], -both, -both / premise))
    return covers[order[(both >= needed)[order]]]


def rules_of(lattice: Lattice, covers: Indices) -> list[AssociationRule]:
    intents, support = lattice.intents, lattice.support.tolist()
    return [
        AssociationRule(
            intents[upper], intents[lower] & ~intents[upper], support[lower], support[lower] / support[upper]
        )
        for lower, upper in covers.tolist()
    ]
