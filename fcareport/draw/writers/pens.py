"""How each part of a figure is stroked, in every format."""

import math
from typing import NamedTuple

from fcareport.draw.figure import FAINT_RADIUS, INK, Edge, Figure, Node, Point

MARKED_GROWTH = 1.5
OUTER_CORNER, PILL_CORNER, PILL_HEIGHT = 12, 5, 15
LEADER_WIDTH = 1.8
ARROWHEAD = 8


class Pen(NamedTuple):
    colour: str
    width: float


OUTER_PEN, FAINT_PEN, NODE_PEN = Pen(INK["edge"], 1.2), Pen(INK["faint"], 1), Pen(INK["object"], 1.2)


def node_pen(node: Node) -> Pen:
    if node.mark:
        return Pen(INK["marked"], 4.5 if node.mark == "marked" else 1.8)
    return FAINT_PEN if node.faint else NODE_PEN


def node_radius(figure: Figure, node: Node) -> float:
    if node.faint:
        return FAINT_RADIUS
    return figure.radius + MARKED_GROWTH if node.mark == "marked" else figure.radius


def edge_pen(edge: Edge) -> Pen:
    if edge.mark:
        return Pen(INK["marked"], 2.2)
    return FAINT_PEN if edge.faint else Pen(INK["edge"], 1)


def edge_ends(figure: Figure, edge: Edge) -> tuple[tuple[Point | None, Point | None], tuple[Point, Point]]:
    """Return the tips of an edge's arrowheads and the ends of its line, each as (at the tail, at the head)."""
    tail, head = figure.nodes[edge.tail], figure.nodes[edge.head]
    if not edge.arrowheads:
        return (None, None), (tail[:2], head[:2])
    length = math.dist(tail[:2], head[:2])

    def after(distance: float) -> Point:
        return tail.x + (head.x - tail.x) * distance / length, tail.y + (head.y - tail.y) * distance / length

    gap = figure.radius + 2
    first_tip, start = (after(gap), after(gap + ARROWHEAD)) if edge.arrowheads == 2 else (None, tail[:2])
    return (first_tip, after(length - gap)), (start, after(length - gap - ARROWHEAD))


def outer_edge_pen(edge: Edge) -> Pen:
    return Pen(INK["marked"], 3.2) if edge.mark else Pen(INK["object"], 1.8)
