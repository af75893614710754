"""Small copies of the inner diagram, for the boxes of a nested diagram. Their nodes have the inner numbers."""

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.draw.diagrams import boxes
from fcareport.draw.diagrams.fitting import Size
from fcareport.draw.diagrams.labels import pill_width
from fcareport.draw.diagrams.placement_kernel import clearance
from fcareport.draw.figure import LINE_HEIGHT, Figure, Node, Text

DOT_RADIUS, LEAST_DOT_RADIUS = 5.5, 4
DOT_GAPS = (28, 34, 42, 52)
"""The distances that are tried between neighbours in a row of a copy without counts."""
EMPTY_GAP = 16
"""The same in a box without objects."""


def dotted_copy(points: Floats, covers: Indices, size: Size, count: str) -> Figure | None:
    """Return a copy of about this size whose only count is at its top, or `None` if edges would touch its nodes."""
    columns = boxes.columns(points)
    y = (points[:, 1] - points[:, 1].min()) * size.height / max(1, np.ptp(points[:, 1]))
    widest_gap = (size.width - 2 * DOT_RADIUS) / max(1, columns.max())
    attempts = [np.column_stack([columns * min(gap, widest_gap), y]) for gap in DOT_GAPS]
    radii = [min(DOT_RADIUS, round(clearance(attempt, covers) - 0.5, 1)) for attempt in attempts]
    if (radius := max(radii)) < LEAST_DOT_RADIUS:
        return None
    nodes = [Node(x, y) for x, y in attempts[radii.index(radius)].tolist()]
    width = pill_width(count)
    second_row = min((node.y for node in nodes[1:]), default=np.inf)
    middle = min(nodes[0].y, second_row - radius - 5 - LINE_HEIGHT / 2)  # It must be nearest to the top node.
    pill = Text(nodes[0].x + radius + 2 + width / 2, middle, width, count, "count", 0)
    return Figure(nodes, [], [pill], radius=radius)


def empty_copy(points: Floats, radius: float, count: str) -> Figure:
    """Return the copy for a box without objects. Only its bottom is a concept, so the other nodes move close."""
    least_drop = min(np.diff(np.unique(points[:, 1])), default=1)
    small = np.column_stack([boxes.columns(points) * EMPTY_GAP, points[:, 1] / least_drop * (radius + 5)])
    points = np.where(np.ptp(small, axis=0) < np.ptp(points, axis=0), small, points)
    nodes = [Node(x, y) for x, y in points.tolist()]
    y = nodes[-1].y + radius + 2 + LINE_HEIGHT / 2
    pill = Text(nodes[-1].x, y, pill_width(count), count, "count", len(nodes) - 1)
    return Figure(nodes, [], [pill], radius=radius)
