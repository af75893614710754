"""Where the boxes of a nested diagram go. Each level of the outer layout becomes a row."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from fcareport.core.bits import Floats
from fcareport.core.order import Order
from fcareport.draw.diagrams.fitting import Size
from fcareport.draw.diagrams.placement import struck
from fcareport.draw.figure import OuterNode, joining_line

GAP_ACROSS, GAP_DOWN = 8, 24
SPREADS = sorted(product((1, 1.1, 1.25, 1.5, 1.8, 2.2, 3), (1, 2, 3.5)), key=lambda spread: 6 * spread[0] + spread[1])
"""Factors for the columns and for the gaps between rows, from the most compact on."""
ROW_SLANT = 0.07
"""The gap between rows grows by this share of the widest step sideways, so that no edge lies flat."""


def columns(points: Floats) -> Floats:
    """Return each node's column: its x, scaled so that the nearest two nodes in a row are 1 apart."""
    gaps = [abs(a[0] - b[0]) for a, b in combinations(points.tolist(), 2) if a[1] == b[1]]
    across: Floats = points[:, 0] - points[:, 0].min()
    return across / min(gaps, default=max(1.0, across.max()))


def arranged(order: Order, points: Floats, sizes: Sequence[Size]) -> list[OuterNode]:
    """Return the boxes as close together as they can be without an edge that runs through one."""
    attempts = []
    for across, down in SPREADS:
        boxes = _in_rows(order, points, sizes, across, down)
        if not (faults := _struck_boxes(order, boxes)):
            return boxes
        attempts.append((faults, across * down, boxes))
    return min(attempts)[2]


def _in_rows(order: Order, points: Floats, sizes: Sequence[Size], across: float, down: float) -> list[OuterNode]:
    pitch = max((size.width for size in sizes[1:]), default=0) + GAP_ACROSS
    xs = (columns(points) * pitch * across).tolist()
    levels, middles, top = points[:, 1].tolist(), {}, 0.0
    for level in sorted(set(levels)):
        reach = max((abs(xs[lower] - xs[upper]) for lower, upper in order.covers if levels[lower] == level), default=0)
        height = max(size.height for size, own in zip(sizes, levels, strict=True) if own == level)
        top += (GAP_DOWN + ROW_SLANT * reach) * down
        middles[level], top = top + height / 2, top + height
    return [OuterNode(x, middles[level], *size) for x, level, size in zip(xs, levels, sizes, strict=True)]


def _struck_boxes(order: Order, boxes: Sequence[OuterNode]) -> int:
    """Count how often an edge runs through a box that is not one of its ends."""
    lines = [joining_line(boxes[lower], boxes[upper]) for lower, upper in order.covers]
    found = struck([(x, y, width / 2 + 2, height / 2 + 2) for x, y, width, height in boxes], lines)
    for line, (lower, upper) in enumerate(order.covers):
        found[lower, line] = found[upper, line] = False
    return int(found.sum())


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
