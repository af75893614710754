"""Improving the positions of a line diagram on an integer grid, by simulated annealing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices
from fcareport.draw.layout.anneal_kernel import (
    END,
    FORBIDDEN,
    GRAZE,
    Edges,
    Groups,
    LayoutRules,
    Move,
    Nodes,
    price,
    run,
)

SINGLE_PERCENT = 92
"""The share of rounds that go to single nodes if all of them may move alone."""


class Trial(NamedTuple):
    cost: int
    positions: Indices
    """Rows (x, y) in steps."""
    problem: "Problem"


@dataclass(frozen=True, eq=False)
class Problem:
    """An ordered set as the annealer sees it: what may move, and what a layout costs."""

    covers: Indices
    diamonds: Indices
    """Rows (bottom, left, right, top) that should form a parallelogram."""
    room: Indices
    """The steps that each node's labels would like on either side."""
    rules: LayoutRules
    singles: Sequence[int]
    """The nodes that may move alone."""
    groups: Indices
    """For each group of nodes that move together, how many times each node takes the group's shift."""
    leaders: Sequence[int]
    """For each group, the node whose place stands for the group's."""
    mirror: Sequence[int] | None = None
    """Each node's mirror image in the axis x = 0, if moves are to keep a reflection."""

    def anneal(self, positions: Indices, rounds: int, heat: int, seed: int = 0) -> Trial:
        """Return improved positions. A move may raise the cost by up to `heat` at first, and by nothing in the end."""
        x, y = np.array(positions.T, np.int32, order="C")
        nodes = Nodes(x, y, self.room)
        state = np.array([seed + self._cost(nodes)], np.int64)  # Runs from different starts take different ways.
        run(nodes, self._edges, self.diamonds, self._groups, self._whole_move(), self.rules, state, rounds, heat)
        return Trial(self._cost(nodes), np.column_stack([x, y]), self)

    def _cost(self, nodes: Nodes) -> int:
        """Return the cost of the whole layout, and bring the edges up to date with the nodes."""
        return price(nodes, self._edges, self.diamonds, self._whole_move(), self.rules, GRAZE, FORBIDDEN) // 2

    def _whole_move(self) -> Move:
        """A move in which everything takes part."""
        nodes, edges = len(self.room), len(self.covers)
        return Move(
            sideways=np.zeros(nodes, np.int32),
            upward=np.zeros(nodes, np.int32),
            is_node_moving=np.ones(nodes, np.int32),
            is_edge_moving=np.ones(edges, np.int32),
            nodes=_list_of_all(nodes),
            edges=_list_of_all(edges),
            diamonds=_list_of_all(len(self.diamonds)),
        )

    @cached_property
    def _edges(self) -> Edges:
        rows = np.zeros((len(Edges._fields), len(self.covers)), np.int32)
        rows[:2] = self.covers.T
        return Edges(*rows)

    @cached_property
    def _groups(self) -> Groups:
        alone = np.eye(len(self.room), dtype=np.int16).take(self.singles, axis=0)
        sideways = upward = np.vstack([alone, self.groups]).astype(np.int16)
        if self.mirror is not None:  # The image of a group goes the other way, and as far up.
            images = sideways.take(self.mirror, axis=1)
            is_own_image = (images == sideways).all(axis=1, keepdims=True)
            sideways, upward = sideways - images, upward + images * ~is_own_image
        percent = 100 * len(self.singles) // len(sideways)
        if len(self.singles) == len(self.room):
            percent = max(percent, SINGLE_PERCENT)
        return Groups(sideways, upward, np.array([*self.singles, *self.leaders], np.int32), len(self.singles), percent)


def _list_of_all(count: int) -> Indices:
    listed = np.arange(count + 1, dtype=np.int32)
    listed[count] = END
    return listed
