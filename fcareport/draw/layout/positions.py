"""Where the nodes of an ordered set go."""

import math
from collections.abc import Sequence

import numpy as np

from fcareport.core.bits import Bits, Floats, bits_of
from fcareport.core.order import Order
from fcareport.draw.layout.clearing import cleared, separated
from fcareport.draw.layout.problems import is_bounded, rise_of
from fcareport.draw.layout.search import search

FLATTEST = 0.75
"""The least height of a lattice, as a share of its width."""


def lay_out(order: Order, room: Sequence[int], effort: float = 1) -> tuple[Floats, int]:
    """Each node's step and level, levels growing upward, and the height of a level in steps.

    `room` gives the steps that each node's labels would like on either side. Every cover goes upward, any two
    nodes are at least a step apart, and edges keep `clearing.GAP` from other nodes. `effort` scales the search.
    """
    joined = sorted({node for cover in order.covers for node in cover})
    number = {node: i for i, node in enumerate(joined)}
    positions, rise = np.zeros((order.size, 2)), 2
    if joined:
        covers = [(number[lower], number[upper]) for lower, upper in order.covers]
        part = order if len(joined) == order.size else Order(len(joined), covers)
        positions[joined], rise = _lay_out_joined(part, [room[node] for node in joined], effort)
    alone = [node for node in reversed(range(order.size)) if node not in number]
    if alone:
        positions[alone] = _rows_beside(positions[joined], len(alone), 2 * max(1, *room))
    return positions, rise


def _lay_out_joined(order: Order, room: Sequence[int], effort: float) -> tuple[Floats, int]:
    grid, rise = separated(search(order, room, effort)), rise_of(order)
    for twins in _twins(order, room):
        grid[twins] = sorted(grid[twins].tolist())
    positions = cleared(grid, np.array(order.covers, np.int32)) / [1, rise]
    if is_bounded(order):  # The edges of a flat diagram would meet at narrow angles.
        width, levels = np.ptp(positions, axis=0)
        rise = max(rise, int(FLATTEST * width / levels + 0.5))
    return positions, rise


def _twins(order: Order, room: Sequence[int]) -> list[list[int]]:
    """Return the groups of nodes that can change places without changing the picture."""
    classes: dict[tuple[Bits, Bits, int], list[int]] = {}
    for node, (uppers, lowers) in enumerate(zip(order.uppers, order.lowers, strict=True)):
        classes.setdefault((bits_of(uppers), bits_of(lowers), room[node]), []).append(node)
    return [nodes for nodes in classes.values() if len(nodes) > 1]


def _rows_beside(others: Floats, count: int, gap: int) -> Floats:
    """Positions for nodes without an edge: rows to the right of the other nodes, from the bottom up."""
    right, bottom, per_row = 0, 0, 12
    if len(others):
        right, bottom = others[:, 0].max(), others[:, 1].min()
        levels = 1 + int(np.ptp(others[:, 1]))
        per_row = max(6, math.ceil(count / levels))
    rows, places = np.divmod(np.arange(count), per_row)
    return np.column_stack([right + gap * (1.0 + places), bottom + rows])
