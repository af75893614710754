"""Association rules: the Luxenburger basis, one rule for each cover between frequent concepts. Standard."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from math import ceil

import numpy as np

from fcareport.core.bits import Bits, Indices, bits_of, where
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice

LEAST_TELLING_LIFT = 1.1
"""Below this lift, a rule only restates how common its conclusion is."""


@dataclass(frozen=True)
class AssociationRule:
    premise: Bits
    conclusion: Bits
    support: int
    confidence: float
    lift: float
    """The confidence, divided by the conclusion's share of all objects for which it is known."""


def least_objects(min_support: Decimal, objects: int) -> int:
    """A support up to 1 is a share of the objects, and a larger one is a count. At least one object."""
    return max(1, ceil(min_support * objects)) if min_support <= 1 else int(min_support)


def confident_covers(lattice: Lattice, table: Context, least: int, min_confidence: Decimal) -> Indices:
    """Return the covers that give a rule, by falling confidence and support. The thresholds are applied exactly.

    `lattice` is that of the known crosses of `table`.
    """
    covers = lattice.covers[lattice.support[lattice.covers[:, 0]] >= least]
    both, premise = lattice.support[covers[:, 0]], _known_holders(lattice, table, covers)
    sizes, place = np.unique(premise, return_inverse=True)
    needed = np.array([ceil(min_confidence * int(size)) for size in sizes], np.int64)[place]
    order = np.lexsort((covers[:, 0], covers[:, 1], -both, -both / premise))
    return covers[order[(both >= needed)[order]]]


def rules_of(lattice: Lattice, table: Context, covers: Indices, most: int) -> list[AssociationRule]:
    """Return the first rules in the order of the covers, but those of little lift after all others."""
    intents, support = lattice.intents, lattice.support.tolist()

    @cache
    def usual(conclusion: Bits) -> tuple[int, int]:
        """Return how many objects have it, and for how many it is known."""
        return table.extent(conclusion).bit_count(), table.known(conclusion).bit_count()

    telling, others = list[AssociationRule](), list[AssociationRule]()
    for (lower, upper), holders in zip(covers.tolist(), _known_holders(lattice, table, covers).tolist(), strict=True):
        conclusion, both = intents[lower] & ~intents[upper], support[lower]
        having, known = usual(conclusion)
        lift = both * known / (holders * having)
        rules = telling if lift >= LEAST_TELLING_LIFT else others
        if len(rules) < most:
            rules.append(AssociationRule(intents[upper], conclusion, both, both / holders, lift))
        if len(telling) == most:
            break
    return (telling + others)[:most]


def _known_holders(lattice: Lattice, table: Context, covers: Indices) -> Indices:
    """Count for each cover the objects of the upper concept for which all that the lower one adds is known."""
    holders: Indices = lattice.support[covers[:, 1]]
    if table.is_complete:
        return holders
    gaps = table.select(where(table.unknown.any(axis=1)))
    incomplete, intents = bits_of(where(gaps.unknown.any(axis=0))), lattice.intents
    extent, known = cache(gaps.extent), cache(gaps.known)
    left_out = [
        (extent(intents[upper]) & ~known(intents[lower] & ~intents[upper] & incomplete)).bit_count()
        for lower, upper in covers.tolist()
    ]
    return holders - np.array(left_out, np.int64)
