"""Where the boxes of a nested diagram go. Each level of the outer lattice becomes a row."""

from collections.abc import Sequence
from itertools import combinations, compress, product

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.order import Order
from fcareport.draw.diagrams.fitting import Size
from fcareport.draw.diagrams.placement import struck
from fcareport.draw.figure import OuterNode, Point, joining_line

Detours = dict[tuple[int, int], tuple[Point, ...]]

GAP_ACROSS, GAPS_DOWN = 12, (24, 48, 84)
ACROSS = (1, 0.8, 0.6, 0.3, 0.01, 1.1, 1.25, 1.5, 1.8, 2.2, 3)
"""The factors that are tried for the columns, in this order."""
ROW_SLANT = 0.003
"""For each unit of an edge's step sideways, the gap that it crosses grows by this share, so that it is not flat."""


def columns(points: Floats) -> Floats:
    """Return each node's column: its x, scaled so that the nearest two nodes in a row are 1 apart."""
    gaps = [abs(a[0] - b[0]) for a, b in combinations(points.tolist(), 2) if a[1] == b[1]]
    across: Floats = points[:, 0] - points[:, 0].min()
    return across / min(gaps, default=max(1.0, across.max()))


def arranged(
    order: Order, points: Floats, sizes: Sequence[Size], width: float = np.inf, gaps: Sequence[float] = GAPS_DOWN
) -> list[OuterNode]:
    """Return the boxes in rows: no wider than `width` if possible, and then with the fewest in the way of an edge."""
    wanted, levels = columns(points), np.array(order.depths)
    attempts: list[tuple[int, int, int, list[OuterNode]]] = []
    for gap, across in product(gaps, ACROSS):
        boxes = _in_rows(order, _kept_apart(wanted * across, levels), sizes, gap)
        extent = max(box.x + box.width / 2 for box in boxes) - min(box.x - box.width / 2 for box in boxes)
        excess, blocked = round(max(0, extent - width)), int(_blocked(order, boxes).sum())
        if not excess and not blocked:
            return boxes
        attempts.append((excess, blocked, len(attempts), boxes))
    return min(attempts)[-1]


def _kept_apart(wanted: Floats, levels: Indices) -> Floats:
    """Return columns near the wanted ones, and at least 1 apart in each row. A symmetric row stays symmetric."""
    found = wanted.copy()
    for level in np.unique(levels):
        row = np.flatnonzero(levels == level)
        row = row[np.argsort(wanted[row])]
        places = np.arange(len(row))
        pushed_right = np.maximum.accumulate(wanted[row] - places)
        pushed_left = np.minimum.accumulate((wanted[row] - places)[::-1])[::-1]
        found[row] = places + (pushed_right + pushed_left) / 2
    return found


def _in_rows(order: Order, columns: Floats, sizes: Sequence[Size], gap: float) -> list[OuterNode]:
    pitch = max((size.width for size in sizes[1:]), default=0) + GAP_ACROSS
    xs, rows = (columns * pitch).tolist(), order.depths
    if len(xs) > 1:
        xs[0] = (min(xs[1:]) + max(xs[1:])) / 2  # The top box is wide, and would stick out on one side.
    middles, top = {}, 0.0
    for level in sorted(set(rows)):
        reach = max((abs(xs[lower] - xs[upper]) for lower, upper in order.covers if rows[lower] == level), default=0)
        height = max(size.height for size, own in zip(sizes, rows, strict=True) if own == level)
        top += gap * (1 + ROW_SLANT * reach)
        middles[level] = top + height / 2
        top += height
    return [OuterNode(x, middles[level], *size) for x, level, size in zip(xs, rows, sizes, strict=True)]


def _blocked(order: Order, boxes: Sequence[OuterNode]) -> Flags:
    """Return for each cover whether its straight line runs through a box that is not one of its ends."""
    lines = [joining_line(boxes[lower], boxes[upper]) for lower, upper in order.covers]
    found = struck([(x, y, width / 2 + 2, height / 2 + 2) for x, y, width, height in boxes], lines)
    for line, (lower, upper) in enumerate(order.covers):
        found[lower, line] = found[upper, line] = False
    return np.asarray(found.any(axis=0))


def detours(order: Order, boxes: Sequence[OuterNode]) -> Detours:
    """Return the corners, from below, of each cover that a box is in the way of. It passes each row in a free lane."""
    rows: dict[int, list[OuterNode]] = {}
    for depth, box in zip(order.depths, boxes, strict=True):
        rows.setdefault(depth, []).append(box)
    taken: dict[int, list[float]] = {depth: [] for depth in rows}
    found = {}
    for lower, upper in compress(order.covers, _blocked(order, boxes)):
        start, end = joining_line(boxes[lower], boxes[upper])
        corners: list[Point] = []
        for depth in range(order.depths[lower] - 1, order.depths[upper], -1):
            middle, reach = rows[depth][0].y, max(box.height for box in rows[depth]) / 2
            straight = np.interp(middle, [end[1], start[1]], [end[0], start[0]])
            taken[depth].append(x := _free_lane(rows[depth], taken[depth], float(straight)))
            corners += [(x, middle + reach), (x, middle - reach)]
        found[lower, upper] = tuple(corners)
    return found


def _free_lane(row: Sequence[OuterNode], taken: Sequence[float], wanted: float) -> float:
    """Return the x nearest to the wanted one that keeps clear of a row's boxes and of the lanes already taken."""
    obstacles = [(box.x, box.width / 2 + GAP_ACROSS / 2) for box in row] + [(x, GAP_ACROSS / 2) for x in taken]
    places = [wanted, *(x + side * reach for x, reach in obstacles for side in (-1, 1))]
    free = [place for place in places if all(abs(place - x) > reach - 0.01 for x, reach in obstacles)]
    return min(free, key=lambda place: abs(place - wanted))


def moved_apart(order: Order, points: Floats, sizes: Sequence[Size]) -> list[OuterNode]:
    """Return boxes at the chosen points. One that overlaps moves down below its upper covers, and then to the right."""
    boxes: dict[int, OuterNode] = {}
    for node in order.from_top:
        (x, y), (width, height) = points[node].tolist(), sizes[node]
        floors = [boxes[upper].y + boxes[upper].height / 2 + GAP_ACROSS for upper in order.uppers[node]]
        y = max(y, max(floors, default=-np.inf) + height / 2)
        for other in sorted(boxes.values(), key=lambda box: box.x - box.width / 2):
            if abs(y - other.y) < (height + other.height) / 2 and abs(x - other.x) < (width + other.width) / 2:
                x = other.x + (width + other.width) / 2 + GAP_ACROSS
        boxes[node] = OuterNode(x, y, width, height)
    return [boxes[node] for node in range(order.size)]
