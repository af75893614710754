"""First positions for the annealer, as rows (step, level). Every cover goes upward in them."""

from math import isqrt

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.order import Order

SWEEPS, MANY_SWEEPS = 12, 50


def middle_levels(order: Order) -> Indices:
    """Each node midway between its highest and its lowest possible level. An iceberg hangs from its top instead."""
    highest: Indices = order.height - np.array(order.depths)
    is_iceberg = order.depths.count(0) == 1 and order.dual.depths.count(0) > 1
    return highest if is_iceberg else (highest + order.dual.depths) // 2


def by_barycentres(order: Order, levels: Indices, keys: Indices, is_large: bool = False) -> Indices:
    """Return positions on evenly spaced levels, sorted by key and then repeatedly by the mean of the neighbours.

    A large diagram will change little afterwards, so it gets more sweeps, and its narrow levels get wider gaps.
    """
    counts = np.bincount(levels)
    widest = int(counts.max())
    gaps = [isqrt(4 * widest // count) if is_large and count else 2 for count in counts.tolist()]
    spots = np.concatenate([gap * np.arange(n) - gap * (n - 1) // 2 for gap, n in zip(gaps, counts, strict=True)])
    lowers, uppers = np.array(order.covers).T
    own, other = np.concatenate([lowers, uppers]), np.concatenate([uppers, lowers])
    weights = np.bincount(own, minlength=order.size) + 1
    x = np.zeros(order.size, np.int64)
    x[np.lexsort((keys, levels))] = spots
    for _ in range(MANY_SWEEPS if is_large else SWEEPS):
        barycentres = (x + np.bincount(own, x[other], order.size)) / weights
        x[np.lexsort((barycentres, levels))] = spots
    return np.column_stack([x, levels])


def _leftmost_places(order: Order, keys: list[int]) -> Indices:
    """Each node's place in a walk down from the maximal nodes that always takes the free node with the least key."""
    waiting, places = [len(uppers) for uppers in order.uppers], np.zeros(order.size, np.int64)
    stack = sorted((node for node, count in enumerate(waiting) if not count), key=keys.__getitem__, reverse=True)
    previous = stack[-1]
    while stack:
        node = stack.pop()
        places[node] = places[previous] + (not order.is_below(node, previous))
        previous = node
        for lower in sorted(order.lowers[node], key=keys.__getitem__, reverse=True):
            waiting[lower] -= 1
            if not waiting[lower]:
                stack.append(lower)
    return places


def from_two_extensions(order: Order, keys: Indices) -> Indices:
    """Return positions whose axes are a leftmost and a rightmost linear extension. This suits a planar lattice."""
    left, right = _leftmost_places(order, keys.tolist()), _leftmost_places(order, (-keys).tolist())
    depths = left + right
    for node in order.from_top:
        depths[node] = max([depths[node], *(depths[upper] + 1 for upper in order.uppers[node])])
    return np.column_stack([2 * (left - right), -depths])
