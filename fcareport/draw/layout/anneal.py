"""Improving the positions of a line diagram on an integer grid, by simulated annealing."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices
from fcareport.draw.layout.anneal_kernel import END, FORBIDDEN, GRAZE, Edges, Groups, Move, Nodes, Rules, price, run

SINGLE_PERCENT = 85


class Trial(NamedTuple):
    cost: int
    positions: Indices
    """Rows (x, y) in steps."""
    problem: "Problem"


@dataclass(frozen=True, eq=False)
class Problem:
    covers: Indices
    diamonds: Indices
    """Rows (bottom, left, right, top) that should form a parallelogram."""
    room: Indices
    """The steps that each node's labels would like on either side."""
    rules: Rules
    groups: Indices
    """For each group of nodes that move together, how many times each node takes the group's shift."""
    leaders: Indices
    """For each group, the node whose place stands for the group's."""
    moves_singles: bool = True
    """Whether every node also moves alone."""
    mirror: Indices | None = None
    """Each node's mirror image in the axis x = 0, if moves are to keep a reflection."""

    def anneal(self, positions: Indices, rounds: int, heat: int) -> Trial:
        """`heat` is the most by which a move may raise the cost at first; it falls to 0."""
        x, y = np.array(positions.T, np.int32, order="C")
        nodes, edges = Nodes(x, y, self.room), self._edges
        single_percent = 0 if not self.moves_singles else SINGLE_PERCENT if len(self.groups) else 100
        self._cost(nodes)
        state = np.array([rounds + heat + int(x @ np.arange(len(x)))], np.int64)
        run(
            nodes,
            edges,
            self.diamonds,
            self._groups,
            self._whole_move(),
            self.rules,
            state,
            rounds,
            heat,
            single_percent,
        )
        return Trial(self._cost(nodes), np.column_stack([x, y]), self)

    def mirrored(self, mirror: Indices) -> "Problem":
        return replace(self, mirror=mirror)

    def _cost(self, nodes: Nodes) -> int:
        """Also brings the edges up to date."""
        return price(nodes, self._edges, self.diamonds, self._whole_move(), self.rules, GRAZE, FORBIDDEN) // 2

    def _whole_move(self) -> Move:
        """A move in which everything takes part."""
        nodes, edges = len(self.room), len(self.covers)
        flags = (np.ones(count, np.int32) for count in (nodes, nodes, nodes, edges))
        lists = [np.arange(count + 1, dtype=np.int32) for count in (nodes, edges, len(self.diamonds))]
        for listed in lists:
            listed[-1] = END
        return Move(*flags, *lists)

    @cached_property
    def _edges(self) -> Edges:
        rows = np.zeros((len(Edges._fields), len(self.covers)), np.int32)
        rows[:2] = self.covers.T
        return Edges(*rows)

    @cached_property
    def _groups(self) -> Groups:
        singles = len(self.room) if self.moves_singles else 0
        sideways = upward = np.vstack([np.eye(singles, len(self.room)), self.groups]).astype(np.int16)
        if self.mirror is not None:  # The image of a group goes the other way, and as far up.
            images = sideways.take(self.mirror, axis=1)
            is_own_image = (images == sideways).all(axis=1, keepdims=True)
            sideways, upward = sideways - images, upward + images * ~is_own_image
        return Groups(sideways, upward, np.concatenate([np.arange(singles), self.leaders]).astype(np.int32), singles)
