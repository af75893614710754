"""A finished diagram: everything has its place, in points, with y growing downward."""

from dataclasses import dataclass
from typing import NamedTuple

FONT_SIZE = 14
LINE_HEIGHT = 16
RADIUS = 7.0
UPPER_FILL = "#5b9be0"
INK = {"attribute": "#17508f", "object": "#1c1c1c", "edge": "#6b7280", "note": "#5a5f68"}


class Node(NamedTuple):
    x: float
    y: float
    upper_filled: bool = False
    lower_filled: bool = False
    dashed: bool = False


class Edge(NamedTuple):
    tail: int
    head: int
    dashed: bool = False
    arrowheads: int = 0
    """0, 1 at the head, or 2 at both ends."""


class Text(NamedTuple):
    """One line of a label, by its centre."""

    x: float
    y: float
    width: float
    text: str
    role: str
    """A key of `INK`. Objects are also set in italics."""
    node: int | None


class Leader(NamedTuple):
    """A thin line from a node to a label that found no room beside it."""

    node: int
    x: float
    y: float


@dataclass(frozen=True)
class Figure:
    nodes: list[Node]
    edges: list[Edge]
    texts: list[Text]
    leaders: list[Leader]
    width: float
    height: float
    radius: float = RADIUS
    classes: tuple[str, str] = ("concept", "cover")
    """The SVG classes of nodes and of edges."""


def framed(
    nodes: list[Node],
    edges: list[Edge],
    texts: list[Text],
    leaders: list[Leader],
    radius: float,
    classes: tuple[str, str],
) -> Figure:
    """The figure moved into the smallest frame that leaves a margin."""
    margin = 10
    boxes = [(n.x, n.y, radius, radius) for n in nodes] + [(t.x, t.y, t.width / 2, LINE_HEIGHT / 2) for t in texts]
    left = min((x - w for x, _, w, _ in boxes), default=0) - margin
    top = min((y - h for _, y, _, h in boxes), default=0) - margin
    width = max((x + w for x, _, w, _ in boxes), default=0) + margin - left
    height = max((y + h for _, y, _, h in boxes), default=0) + margin - top
    return Figure(
        [node._replace(x=node.x - left, y=node.y - top) for node in nodes],
        edges,
        [text._replace(x=text.x - left, y=text.y - top) for text in texts],
        [leader._replace(x=leader.x - left, y=leader.y - top) for leader in leaders],
        round(width),
        round(height),
        radius,
        classes,
    )
