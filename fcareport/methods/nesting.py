"""Nested diagrams: a copy of an inner lattice in each concept of an outer one. Standard: Wille; the TOSCANA systems."""

from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Bits, Flags, Indices
from fcareport.core.lattice import Lattice


@dataclass(frozen=True, eq=False)
class Nesting:
    """Two whole lattices on the same objects. The arrays are indexed by an outer and an inner concept."""

    outer: Lattice
    inner: Lattice
    counts: Indices
    """How many objects the two extents share."""
    is_concept: Flags
    """Whether the two intents together are closed in the context of both sets of attributes."""

    def extent(self, outer: int, inner: int) -> Bits:
        return self.outer.extents[outer] & self.inner.extents[inner]


def nest(outer: Lattice, inner: Lattice) -> Nesting:
    """Return the nesting of two lattices.

    A pair is a concept when going down to a lower cover, on either side, always loses an object.
    """
    counts = np.array([[(a & b).bit_count() for b in inner.extents] for a in outer.extents], np.int64)
    is_concept = np.ones(counts.shape, np.bool_)
    for lower, upper in outer.order.covers:
        is_concept[upper] &= counts[lower] < counts[upper]
    for lower, upper in inner.order.covers:
        is_concept[:, upper] &= counts[:, lower] < counts[:, upper]
    return Nesting(outer, inner, counts, is_concept)
