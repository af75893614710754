"""Intensional stability: the share of the subsets of an extent whose derivation is the intent. Standard."""

from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Floats
from fcareport.core.lattice import Lattice
from fcareport.support.limits import LISTED_CONCEPTS


@dataclass(frozen=True, eq=False)
class Stability:
    """Bounds for each concept. They coincide where the value is exact."""

    low: Floats
    high: Floats
    is_exact: bool


def stability(lattice: Lattice) -> Stability:
    """Return the stability of each concept: exact up to 20,000 concepts, and as bounds above that.

    The exact values cost one test for each pair of concepts.
    """
    if len(lattice) > LISTED_CONCEPTS:
        return stability_bounds(lattice)
    # Every subset of an extent derives to the intent of exactly one concept at or below it.
    support = lattice.support.astype(np.int32)
    words = np.ascontiguousarray((~lattice.stored if lattice.stores_extents else lattice.stored).T)
    values = np.ones(len(lattice))
    for c in range(len(lattice) - 2, -1, -1):
        own = words[:, c, None]
        below = ((words[:, c + 1 :] & own) == own).all(axis=0).nonzero()[0] + c + 1
        values[c] -= np.ldexp(values[below], support[below] - support[c]).sum()
    return Stability(values, values, True)


def stability_bounds(lattice: Lattice) -> Stability:
    """Return the bounds 1 - Σ 2^-d ≤ stability ≤ 1 - max 2^-d.

    Here d runs over the numbers of objects that a concept loses to each of its lower covers.
    """
    lower, upper = lattice.covers.T
    shares = np.ldexp(1.0, (lattice.support[lower] - lattice.support[upper]).astype(np.int32))
    largest = np.zeros(len(lattice))
    np.maximum.at(largest, upper, shares)
    return Stability(np.maximum(0, 1 - np.bincount(upper, shares, len(lattice))), 1 - largest, False)
