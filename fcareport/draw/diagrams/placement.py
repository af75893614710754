"""Placing labels. Each has many candidates, a wording at a spot, and takes the one where it costs least."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.draw.diagrams.labels import Label, LabelWording
from fcareport.draw.diagrams.placement_kernel import FAULT, choose_candidates, mark_struck

LEADER = 10
"""What a leader costs, before its length."""
ENCLOSED_ON_THE_LEFT = 0.6
"""Counts and markers are easiest to read if they all keep to the same sides."""


class Spot(NamedTuple):
    """A place for a label above a node. A label below takes its mirror image."""

    side: int
    """The label lies to the left (-1), in the middle (0) or to the right (1)."""
    across: float
    """From the node's centre to the near side of the label, in radii of the node."""
    up: float
    """From the node's centre to the label's lower edge, in radii."""
    further_across: float
    """Added to these, in the figure's units."""
    further_up: float
    cost: float
    has_leader: bool = False


def _both_sides(across: float, up: float, further_across: float, further_up: float, cost: float) -> list[Spot]:
    """Return a spot on the right and its mirror image on the left, which costs a little more."""
    right = Spot(1, across, up, further_across, further_up, cost)
    return [right, right._replace(side=-1, cost=cost + 0.1)]


NEAR_SPOTS = [
    Spot(0, 0, 1, 0, 2, 0),
    Spot(0, 0, 1, 0, 8, 2),
    *_both_sides(1, 0, 4.5, -4, 0.6),
    *_both_sides(0.9, 0.3, 3.5, 0, 0.7),
    *_both_sides(0.7, 0.7, 1, 2, 0.8),
    *_both_sides(0, 1, -10, 2, 1),
    *_both_sides(1, 0, 4.5, -7, 1.2),
    *_both_sides(1, 0, 9, -5, 2),
]
FAR_SPOTS = [
    Spot(side, abs(side), 1, across, up, LEADER + (1.5 * across + abs(up)) / 14, has_leader=True)
    for up in (-12, 4, 20, 36, 52, 68, 84, 116)
    for side, across in ((0, 0), (1, 4), (-1, 4), (1, 22), (-1, 22), (1, 46), (-1, 46), (1, 80), (-1, 80))
    if max(across, up) >= 20
]


class Placed(NamedTuple):
    """A label at its place, by its centre."""

    label: Label
    wording: LabelWording
    x: float
    y: float
    side: int
    has_leader: bool


@dataclass(frozen=True)
class Placement:
    labels: list[Placed]
    cost: float
    faults: int
    """How many labels cover something, leave the frame, or could be taken for another node's."""


def struck(boxes: ArrayLike, lines: ArrayLike) -> Flags:
    """For each box, given by its centre and half its sides, the lines that run through it."""
    boxes, lines = (np.array(rows, np.float64, order="C").reshape(-1, 4) for rows in (boxes, lines))
    found = np.empty((len(boxes), len(lines)), np.bool_)
    mark_struck(boxes, lines, found)
    return found


class LabelCandidates:
    """Every wording of every label at every spot, relative to the label's node. A label's candidates are adjacent."""

    def __init__(self, labels: Sequence[Label], radius: float) -> None:
        self.radius, self.spots = radius, NEAR_SPOTS + FAR_SPOTS
        self.wordings = [(label, wording) for label in labels for wording in label.wordings]
        self.nodes = np.array([label.node for label in labels], np.int64)
        self.least_cost = sum(min(wording.cost for wording in label.wordings) for label in labels)
        self.starts = len(self.spots) * np.cumsum([0, *(len(label.wordings) for label in labels)], dtype=np.int64)

        # One row for each wording and one column for each spot.
        def by_wording(value: Callable[[Label, LabelWording], float]) -> Floats:
            return np.array([value(label, wording) for label, wording in self.wordings], float)[:, None]

        half_width = by_wording(lambda _, wording: wording.width / 2)
        half_height = by_wording(lambda _, wording: wording.height / 2)
        wording_cost = by_wording(lambda _, wording: wording.cost)
        downward = by_wording(lambda label, _: -1 if label.role == "attribute" else 1)
        is_enclosed = by_wording(lambda label, wording: label.role == "count" or wording.is_bare_marker)
        side, across, up, further_across, further_up, spot_cost, has_leader = np.array(self.spots).T
        x = side * (across * radius + further_across + half_width)
        y = downward * (up * radius + further_up + half_height)
        cost = wording_cost + spot_cost + is_enclosed * (side < 0) * ENCLOSED_ON_THE_LEFT
        columns = np.broadcast_arrays(x, y, half_width, half_height, has_leader, is_enclosed, cost)
        self.table = np.stack(columns, axis=2).reshape(-1, len(columns))

    def place(
        self, points: Floats, covers: Indices, width: float = np.inf, margin: float = 8, limit: float = np.inf
    ) -> Placement | None:
        """Choose a candidate for each label, or return `None` if that would cost more than `limit`.

        Labels stay within `width` about the middle of the nodes, and `margin` nearer to their node than to any other.
        """
        count = len(self.nodes)
        if not count:
            return Placement([], 0, 0)
        middle = (points[:, 0].min() + points[:, 0].max()) / 2
        chosen, paid = np.zeros(count, np.int64), np.zeros(count)
        scene = points, covers, float(self.radius), float(margin), middle - width / 2, middle + width / 2
        scratch = np.full(len(self.table), -1.0), np.zeros(count, np.int64)
        choose_candidates(self.table, self.starts, self.nodes, scene, float(limit), *scratch, chosen, paid)
        if paid.sum() > limit:
            return None
        placed = []
        for candidate in chosen.tolist():
            row, column = divmod(candidate, len(self.spots))
            (label, wording), spot = self.wordings[row], self.spots[column]
            x, y = (points[label.node] + self.table[candidate, :2]).tolist()
            placed.append(Placed(label, wording, x, y, spot.side, spot.has_leader))
        return Placement(placed, float(paid.sum()), int((paid >= FAULT).sum()))
