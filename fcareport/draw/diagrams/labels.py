"""Placing labels: each takes the spot near its node where it covers least."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.draw.diagrams.lettering import text_width
from fcareport.draw.figure import LINE_HEIGHT, Leader, Text

OVERLAP, STRUCK, MISLEADING, LEADER = 1_000, 8, 5, 8

# Spots for a label above its node: the side that the label lies on (-1, 0, 1), the gap from the node's centre to the
# label sideways and upward, and what the spot costs. A label below mirrors them.
_NEAR = [(0, 0, 9, 0), (0, 0, 15, 1.5), (0, 0, 22, 3)] + [
    (side, across, up, cost + 0.1 * (side < 0))
    for across, up, cost in (
        (5, 7, 0.8),
        (11, -4, 0.6),
        (9, 2, 0.7),
        (-10, 9, 1),
        (16, -5, 1.5),
        (22, -6, 3),
        (14, 8, 2.5),
    )
    for side in (1, -1)
]
_FAR = [
    (side, across, up, LEADER + (across + up) / 25)
    for up in (-5, 12, 29, 46, 63, 80, 97, 114, 148, 182, 216)
    for side, across in ((0, 0), (1, 8), (-1, 8), (1, 34), (-1, 34), (1, 70), (-1, 70))
    if across + up > 27
]
NEAR_SPOTS, ALL_SPOTS = np.array(_NEAR, np.float32), np.array(_NEAR + _FAR, np.float32)


class Label(NamedTuple):
    node: int
    lines: Sequence[str]
    role: str
    is_above: bool


@dataclass(frozen=True)
class Placement:
    texts: list[Text]
    leaders: list[Leader]
    overlaps: int
    cost: float


def place_labels(labels: Sequence[Label], points: Floats, edges: Floats, radius: float, spots: Floats) -> Placement:
    """`edges` holds the two ends of each edge."""
    if not labels:
        return Placement([], [], 0, 0)
    widths = [[text_width(line) for line in label.lines] for label in labels]
    half = np.array([(max(lines) / 2, len(lines) * LINE_HEIGHT / 2) for lines in widths], np.float32)
    owners = np.array([label.node for label in labels])
    downward = np.array([-1 if label.is_above else 1 for label in labels], np.float32)[:, None]
    side, across, up, preference = spots.T
    x = points[owners, :1].astype(np.float32) + side * (across + half[:, :1])
    y = points[owners, 1:].astype(np.float32) + downward * (up + half[:, 1:])
    costs = preference + box_costs(x, y, half, points, edges, radius, owners)
    chosen, overlaps, cost = choose_spots(x, y, half, costs)

    texts, leaders = [], []
    for i, (label, spot) in enumerate(zip(labels, chosen, strict=True)):
        centre, middle, (half_width, half_height) = float(x[i, spot]), float(y[i, spot]), half[i].tolist()
        for row, (line, width) in enumerate(zip(label.lines, widths[i], strict=True)):
            flush = float(side[spot]) * (width / 2 - half_width)
            texts.append(
                Text(
                    centre + flush,
                    middle - half_height + (row + 0.5) * LINE_HEIGHT,
                    width,
                    line,
                    label.role,
                    label.node,
                )
            )
        if preference[spot] >= LEADER:
            corner = np.clip(points[label.node], [centre, middle] - half[i], [centre, middle] + half[i])
            leaders.append(Leader(label.node, *corner.tolist()))
    return Placement(texts, leaders, overlaps, cost)


def box_costs(
    x: Floats,
    y: Floats,
    half: Floats,
    points: Floats,
    edges: Floats,
    radius: float,
    owners: Indices | None = None,
    per_edge: float = 0.1,
) -> Floats:
    """For each label and spot: the cost of nodes covered, of edges running through, and of seeming another node's."""
    costs: Floats = np.zeros(x.shape, np.float32)
    px, py = points.T.astype(np.float32)
    middle, reach = edges.mean(axis=1).astype(np.float32), ((edges[:, 1] - edges[:, 0]) / 2).astype(np.float32)
    step = max(1, 200_000 // (x.shape[1] * (len(edges) + len(points))))
    for start in range(0, len(x), step):
        part = slice(start, start + step)
        cx, cy, w, h = x[part, :, None], y[part, :, None], half[part, :1, None], half[part, 1:, None]
        gaps = np.maximum(abs(cx - px) - w, 0) ** 2 + np.maximum(abs(cy - py) - h + 2, 0) ** 2
        nearest = gaps.min(axis=2)
        costs[part] = OVERLAP * (nearest < (radius + 0.5) ** 2)
        if owners is not None:
            own = gaps[np.arange(len(gaps)), :, owners[part]]
            costs[part] += MISLEADING * ((gaps < np.minimum(1.5 * own + 60, 700)[:, :, None]).sum(axis=2) > (own < 700))
        near = (abs(middle[:, 1] - cy.mean()) <= abs(reach[:, 1]) + np.ptp(cy) + h.max()).nonzero()[0]
        u, v, dx, dy = cx - middle[near, 0], cy - middle[near, 1], reach[near, 0], reach[near, 1]
        w, h = w + 1, h - 2
        through = (abs(u) < w + abs(dx)) & (abs(v) < h + abs(dy)) & (abs(u * dy - v * dx) < w * abs(dy) + h * abs(dx))
        count = through.sum(axis=2)
        costs[part] += STRUCK * ((count > 0) * (0.5 + half[part, 1:] / LINE_HEIGHT) + per_edge * np.minimum(count, 5))
    return costs


def choose_spots(x: Floats, y: Floats, half: Floats, costs: Floats) -> tuple[list[int], int, float]:
    """Each label's spot, the number of labels that still overlap something, and the whole cost."""
    chosen = costs.argmin(axis=1)
    everyone = np.arange(len(x))
    at_x, at_y = x[everyone, chosen], y[everyone, chosen]
    apart_x, apart_y = half[:, :1] + half[:, 0] + 6, half[:, 1:] + half[:, 1] - 0.5
    np.fill_diagonal(apart_x, 0)
    for _ in range(6):
        clashing = ((abs(at_x[:, None] - at_x) < apart_x) & (abs(at_y[:, None] - at_y) < apart_y)).any(axis=1)
        before = chosen.copy()
        for i in np.flatnonzero(clashing | (costs[everyone, chosen] > costs.min(axis=1))):
            clashes = (abs(x[i, :, None] - at_x) < apart_x[i]) & (abs(y[i, :, None] - at_y) < apart_y[i])
            chosen[i] = (costs[i] + OVERLAP * clashes.sum(axis=1)).argmin()
            at_x[i], at_y[i] = x[i, chosen[i]], y[i, chosen[i]]
        if (before == chosen).all():
            break
    clashing = ((abs(at_x[:, None] - at_x) < apart_x) & (abs(at_y[:, None] - at_y) < apart_y)).any(axis=1)
    paid = costs[everyone, chosen] + OVERLAP * clashing
    return chosen.tolist(), int((paid >= OVERLAP).sum()), float(paid.sum())
