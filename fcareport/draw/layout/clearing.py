"""What every layout keeps to, whatever the annealer found: distinct spots, and no edge through another node.

The arithmetic is in floats, but has only sums and products, which every machine rounds alike.
"""

from itertools import count

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.core.compiled import Array, kernel

GAP = 0.3
"""The least distance, in steps, from an edge to a node that is not one of its ends."""
SHRINKING = 0.9
_QUARTERS = [(dx, dy) for dx in range(-8, 9) for dy in range(-6, 7)]
NUDGES = np.array(sorted(_QUARTERS, key=lambda nudge: nudge[0] ** 2 + 3 * nudge[1] ** 2)) / 4
"""Where a node may go: nowhere first, then the nearest spots, and rather sideways than up or down."""


def separated(positions: Indices) -> Indices:
    """Return the positions with each node whose spot is taken moved to the nearest free one at its height."""
    spots: dict[tuple[int, int], None] = {}
    for x, y in positions.tolist():
        nearby = ((x + side * distance, y) for distance in count() for side in (1, -1))
        spots[next(spot for spot in nearby if spot not in spots)] = None
    return np.array(list(spots))


def is_clear(positions: Indices, covers: Indices) -> bool:
    """Whether the nodes are distinct and every edge keeps its distance."""
    x, y = np.array(positions.T, np.float64, order="C")
    return not _nudge(x, y, covers, NUDGES[:1], GAP)


def cleared(positions: Indices, covers: Indices) -> Floats:
    """Return positions at which no edge touches a node. Nodes leave the grid and, if need be, the diagram grows."""
    x, y = np.array(positions.T, np.float64, order="C")
    gap = GAP
    faults = _nudge(x, y, covers, NUDGES, gap)
    while faults:
        before, faults = faults, _nudge(x, y, covers, NUDGES, gap)
        if 2 * faults > before:
            gap *= SHRINKING
    return np.column_stack([x * (GAP / gap), y * (GAP / gap)])


@kernel
def _nudge(x: Array, y: Array, covers: Array, nudges: Array, gap: float) -> int:
    """Give each node in turn the nudge that leaves it the fewest faults, and count the faults that were left."""
    total = 0
    for node in range(len(x)):
        home_x, home_y, best, fewest = x[node], y[node], 0, len(x) * len(covers) + 1
        for i in range(len(nudges)):
            x[node], y[node] = home_x + nudges[i, 0], home_y + nudges[i, 1]
            faults = _faults(x, y, covers, node, gap, fewest)
            if faults < fewest:
                best, fewest = i, faults
            if not fewest:
                break
        x[node], y[node] = home_x + nudges[best, 0], home_y + nudges[best, 1]
        total += fewest
    return total


@kernel
def _faults(x: Array, y: Array, covers: Array, node: int, gap: float, limit: int) -> int:
    """How often an edge touches the node, or one of its edges another node, counted up to `limit`.

    A spot within a step of another node, or that leaves a cover less than a step of height, counts as `limit`.
    """
    faults = 0
    for other in range(len(x)):
        u, v = x[other] - x[node], y[other] - y[node]
        faults += limit * ((u * u + v * v < 1) & (other != node))
    for e in range(len(covers)):
        if faults >= limit:
            return limit
        lower, upper = covers[e, 0], covers[e, 1]
        dx, dy = x[upper] - x[lower], y[upper] - y[lower]
        if dy < 1:
            return limit
        squared_length = dx * dx + dy * dy
        is_own_edge = (node == lower) | (node == upper)
        first, last = (0, len(x)) if is_own_edge else (node, node + 1)
        for n in range(np.uint32(first), np.uint32(last)):
            u, v = x[n] - x[lower], y[n] - y[lower]
            along, across = dx * u + dy * v, dx * v - dy * u
            faults += (along > 0) & (along < squared_length) & (across * across < gap * gap * squared_length)
    return faults
