"""How each part of a figure is stroked, in every format."""

from typing import NamedTuple

from fcareport.draw.figure import FAINT_RADIUS, INK, Edge, Figure, Node

MARKED_GROWTH = 1.5
OUTER_CORNER, PILL_CORNER, PILL_HEIGHT = 12, 5, 15
LEADER_WIDTH = 1.8


class Pen(NamedTuple):
    colour: str
    width: float


OUTER_PEN, FAINT_PEN, NODE_PEN = Pen(INK["edge"], 1.2), Pen(INK["faint"], 1), Pen(INK["object"], 1.2)


def node_pen(node: Node) -> Pen:
    if node.mark:
        return Pen(INK["marked"], 4.5 if node.mark == "marked" else 1.8)
    return FAINT_PEN if node.faint else NODE_PEN


def node_radius(figure: Figure, node: Node) -> float:
    return FAINT_RADIUS if node.faint else figure.radius + MARKED_GROWTH * (node.mark == "marked")


def edge_pen(edge: Edge) -> Pen:
    if edge.mark:
        return Pen(INK["marked"], 2.2)
    return FAINT_PEN if edge.faint else Pen(INK["edge"], 1)


def outer_edge_pen(edge: Edge) -> Pen:
    return Pen(INK["marked"], 3.2) if edge.mark else Pen(INK["object"], 1.8)
