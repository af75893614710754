"""Line diagrams of ordered sets: the layout, scaled until the labels find room."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.core.order import Order
from fcareport.draw.diagrams.labels import ALL_SPOTS, NEAR_SPOTS, Label, Placement, place_labels
from fcareport.draw.diagrams.lettering import name_lines, text_width
from fcareport.draw.figure import RADIUS, Edge, Figure, Node, framed
from fcareport.draw.layout.positions import LARGEST_LAYERED, lay_out

STEP = 28.0
PAGE = 1840
"""At this size in points, labels have 9 pixels when the diagram is fitted into 1200."""
SCALES = ((1, 1), (1.25, 1.3), (1.65, 1.45), (1.65, 1.9), (2.2, 2.2), (3, 2.6))
MANY_NAMES = 20
"""Of a longer list, one line serves as a sample."""
WIDE_LABELS = (250, 4)
LABEL_SHAPES = ((125, 5), (100, 3), (70, 2), (45, 1))
"""Width and lines of a label, from the most generous to the last resort."""


@dataclass(frozen=True)
class Names:
    """What stands at a node, and which of its halves are filled."""

    above: Sequence[str] = ()
    below: Sequence[str] = ()
    upper_filled: bool = False
    lower_filled: bool = False


def line_diagram(
    order: Order,
    names: Sequence[Names],
    classes: tuple[str, str] = ("concept", "cover"),
    effort: float = 1,
    adjust: Callable[[Floats], Floats] | None = None,
) -> Figure:
    """`adjust` may replace the automatic positions, which are then kept as it gives them."""
    room = [1] * order.size
    for label in _labels(names, *LABEL_SHAPES[0]):
        room[label.node] = max(room[label.node], min(2, round(max(map(text_width, label.lines)) / 2 / STEP + 0.3)))
    grid, rise = lay_out(order, room, effort)
    covers = np.array(order.covers, np.int64).reshape(-1, 2)
    points: Floats = grid * [STEP, -STEP * rise]
    is_small = order.size <= LARGEST_LAYERED
    scalings = list(_scalings(_nudged(points, covers) if is_small else points, is_small))
    figure, points = _labelled(scalings, covers, names, classes)
    return _labelled([adjust(points)], covers, names, classes)[0] if adjust else figure


def _labels(names: Sequence[Names], width: float, lines: int) -> list[Label]:
    return [
        Label(node, text, role, is_above)
        for node, own in enumerate(names)
        for role, is_above, items in (("attribute", True, own.above), ("object", False, own.below))
        if (text := name_lines(items, width, lines if len(items) <= MANY_NAMES else min(lines, 2)))
    ]


def _scalings(points: Floats, is_small: bool) -> Iterator[Floats]:
    if not is_small:
        yield from (points * scale for scale in SCALES[: 3 if len(points) <= 2 * LARGEST_LAYERED else 1])
        return
    if not len(points):
        yield points
        return
    largest = np.array([PAGE - 270, PAGE - 170]) / np.maximum(np.ptp(points, axis=0), 1)
    for scale in dict.fromkeys(tuple(np.minimum(scale, largest)) for scale in SCALES):
        yield points * scale


def _labelled(
    scalings: list[Floats], covers: Indices, names: Sequence[Names], classes: tuple[str, str]
) -> tuple[Figure, Floats]:
    is_small = len(names) <= LARGEST_LAYERED

    def attempt(points: Floats, labels: list[Label], spots: Floats) -> tuple[float, Placement, Floats]:
        placement = place_labels(labels, points, points[covers], RADIUS, spots)
        size = float(np.ptp(points, axis=0).max(initial=0)) if len(points) else 0
        return placement.cost + size / 25 + is_small * max(0, size - 700) / 9, placement, points

    for shape in LABEL_SHAPES:
        labels, attempts = _labels(names, *shape), []
        for points in scalings:
            attempts.append(attempt(points, labels, NEAR_SPOTS))
            if attempts[-1][1].cost < len(labels):
                break
        _, placement, points = min(attempts, key=lambda item: item[0])
        if placement.overlaps or (is_small and placement.cost > 2.5 * len(labels)):
            choices = [labels]
            if shape == LABEL_SHAPES[0] and is_small and (wide := _labels(names, *WIDE_LABELS)) != labels:
                choices.append(wide)
            placement = min((attempt(points, choice, ALL_SPOTS) for choice in choices), key=lambda item: item[0])[1]
        nodes = [
            Node(x, y, own.upper_filled, own.lower_filled) for (x, y), own in zip(points.tolist(), names, strict=True)
        ]
        radius = min(RADIUS, max(2, float(_distances(points, covers).min(initial=np.inf)) - 1)) if is_small else RADIUS
        figure = framed(
            nodes, [Edge(*cover) for cover in covers.tolist()], placement.texts, placement.leaders, radius, classes
        )
        if not placement.overlaps and (not is_small or max(figure.width, figure.height) <= PAGE + 20):
            break
    return figure, points


def _nudged(points: Floats, covers: Indices) -> Floats:
    """Where the grid is too crowded to keep every node clear of other edges, move those nodes off it sideways."""

    def crowding(trial: Floats) -> float:
        return float((np.maximum(0, RADIUS + 2 - _distances(trial, covers)) ** 3).sum())

    for node in np.flatnonzero(_distances(points, covers).min(axis=0, initial=np.inf) < RADIUS + 1)[:20]:
        sideways = np.outer(np.arange(len(points)) == node, [STEP / 10, 0])
        points = min((points + shift * sideways for shift in (0, 2, -2, 3, -3, 4, -4, 5, -5)), key=crowding)
    return points


def _distances(points: Floats, covers: Indices) -> Floats:
    """From each edge to each node that is not one of its ends."""
    start, along = points[covers[:, 0], None], (points[covers[:, 1]] - points[covers[:, 0]])[:, None]
    offset = points - start
    share = np.clip((offset * along).sum(axis=2) / (along**2).sum(axis=2), 0, 1)
    distance: Floats = np.linalg.norm(offset - share[:, :, None] * along, axis=2)
    np.put_along_axis(distance, covers, np.inf, axis=1)
    return distance
