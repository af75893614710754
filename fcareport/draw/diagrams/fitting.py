"""Stretching a layout until its labels find room, within the width that print allows.

Width and height are stretched separately, which keeps parallel edges parallel and a symmetric layout symmetric.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.draw.diagrams.labels import Label, LabelWording
from fcareport.draw.diagrams.placement import LabelCandidates, Placement
from fcareport.draw.diagrams.placement_kernel import FAULT, clearance

LABEL_ROOM = (26, 70, 150)
"""What the nodes may leave of a frame's width for the labels beside them."""
LABEL_HEADROOM = 110
LEAST_RADIUS_SHARE = 0.72
"""Nodes may shrink to this share of their radius to stay clear of edges."""
SHRINKING_COST = 40
"""The cost of losing the whole radius."""
RESPACING_COST = 20
"""What the labels must gain before the layout gives way to evenly spaced rows."""


class Size(NamedTuple):
    width: float
    height: float


UNBOUNDED = Size(np.inf, np.inf)


@dataclass(frozen=True)
class Fit:
    """Stretched positions, with the place of every label and what it all costs."""

    points: Floats
    radius: float
    placement: Placement
    cost: float
    is_clear: bool = True
    """No edge touches a node."""

    @property
    def is_sound(self) -> bool:
        """Whether nothing overlaps, leaves the frame or could be misread."""
        return self.is_clear and not self.placement.faults

    @property
    def is_cramped(self) -> bool:
        """Whether it has a fault, or a label that needs a leader."""
        return not self.is_sound or any(placed.has_leader for placed in self.placement.labels)


@dataclass(frozen=True)
class Fitting:
    """The frames and stretches to try for a layout, and what size and distortion cost."""

    frames: Sequence[Size]
    """The sizes to fit into, the most wanted first."""
    stretches: Sequence[float] = (1, 1.25, 1.6, 2, 2.6)
    size_costs: tuple[float, float] = (1 / 45, 1 / 45)
    """For each unit of width and of height."""
    margin: float = 8
    """How much nearer to its own node than to any other a label must be."""
    distortion_cost: float = 5
    """For stretching one way twice as much as the other."""

    def fit(self, points: Floats, covers: Indices, labels: Sequence[Label], radius: float) -> Fit:
        """Return the best fit in the first frame that has a sound one, or else the best of all."""
        candidates, fits = LabelCandidates(labels, radius), []
        for frame in self.frames:
            fit = self._best_in(frame, points, covers, candidates)
            if fit.is_cramped and (even := _evenly_spaced(points, covers)) is not None:
                other = self._best_in(frame, even, covers, candidates)
                fit = other if other.cost + RESPACING_COST < fit.cost else fit
            if fit.is_sound:
                return fit
            fits.append(fit)
        return min(fits, key=lambda fit: fit.cost)

    def _best_in(self, frame: Size, points: Floats, covers: Indices, candidates: LabelCandidates) -> Fit:
        """Return the cheapest fit in a frame. A stretch is skipped if it could not win even with ideal labels."""
        best, least = None, np.inf
        for size_cost, stretched in sorted(self._stretched(points, frame), key=lambda item: item[0]):
            radius, is_clear = _radius_among(stretched, covers, candidates.radius)
            cost = size_cost + SHRINKING_COST * (1 - radius / candidates.radius)
            if not is_clear:
                cost += FAULT
            if cost + candidates.least_cost < least:
                placement = candidates.place(stretched, covers, frame.width, self.margin, limit=least - cost)
                if placement and cost + placement.cost < least:
                    least = cost + placement.cost
                    best = Fit(stretched, radius, placement, least, is_clear)
        assert best
        return best

    def _stretched(self, points: Floats, frame: Size) -> Iterator[tuple[float, Floats]]:
        """The points at each pair of stretches that fits the frame, and what its size and shape cost."""
        width, height = np.maximum(np.ptp(points, axis=0), 1).tolist() if len(points) else (1, 1)
        widest = [max(frame.width - room, frame.width / 2) / width for room in LABEL_ROOM]
        across = {min(stretch, most) for stretch in self.stretches for most in widest}
        tallest = (frame.height - LABEL_HEADROOM) / height
        down = {min(stretch, tallest) for stretch in (*self.stretches, min(across))}
        for x, y in product(sorted(across), sorted(down)):
            distortion = max(x / y, y / x) - 1
            size_cost = self.size_costs[0] * x * width + self.size_costs[1] * y * height
            yield size_cost + self.distortion_cost * distortion, points * [x, y]


def fit_in_place(points: Floats, covers: Indices, labels: Sequence[Label], radius: float) -> Fit:
    """Place the labels at positions that a user chose. No node moves or shrinks, and names stay out of the key."""
    whole = [label._replace(wordings=list(map(_dearer_if_keyed, label.wordings))) for label in labels]
    placement = LabelCandidates(whole, radius).place(points, covers)
    assert placement
    return Fit(points, radius, placement, placement.cost)


def _dearer_if_keyed(wording: LabelWording) -> LabelWording:
    return wording._replace(cost=wording.cost + FAULT / 2) if wording.is_keyed else wording


def _evenly_spaced(points: Floats, covers: Indices) -> Floats | None:
    """Return the layout with each row spread over the whole width.

    This adds no crossing if all edges join adjacent rows. For any other layout the result is `None`.
    """
    _, rows = np.unique(points[:, 1], return_inverse=True)
    if not len(covers) or (rows[covers[:, 0]] - rows[covers[:, 1]] != 1).any():
        return None
    even, longest = points.copy(), np.bincount(rows).max()
    width = np.ptp(points[:, 0]) * longest / max(1, longest - 1)
    for row in range(rows.max() + 1):
        nodes = np.flatnonzero(rows == row)
        even[nodes[np.argsort(points[nodes, 0])], 0] = width * (np.arange(len(nodes)) + 0.5) / len(nodes)
    return even


def _radius_among(points: Floats, covers: Indices, wanted: float) -> tuple[float, bool]:
    """The radius to draw with, and whether the nodes then stay clear."""
    possible, least = clearance(points, covers) - 1, LEAST_RADIUS_SHARE * wanted
    return round(min(wanted, max(least, possible)), 1), possible >= least
