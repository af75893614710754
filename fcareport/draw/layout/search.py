"""The search for a good layout: several starts get a short trial, free and mirrored, and the best is finished."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.order import Order
from fcareport.draw.layout.additive import Additive
from fcareport.draw.layout.anneal import Problem, Trial
from fcareport.draw.layout.anneal_kernel import END, Rules
from fcareport.draw.layout.clearing import is_clear
from fcareport.draw.layout.reflections import Reflections
from fcareport.draw.layout.starts import by_barycentres, from_two_extensions, middle_levels

SMALL, LARGE = 24, 80
"""In a small diagram a long edge stands out. A large one gets a single start, whose nodes move one by one."""
STRETCH, SMALL_STRETCH = 28, 75
WIDEST = 60
"""A diagram stays within this many steps, unless one of its levels needs more."""
ROUNDS_PER_NODE, SMALL_ROUNDS_PER_NODE, ROUNDS_PER_VECTOR = 400, 150, 70
WORK = 110_000_000
HOT, WARM = 600, 60
MIRROR_BONUS, MIRROR_PERCENT = 450, 75
"""A mirrored layout competes with this share of its cost, less the bonus."""


class Search:
    """For an ordered set in which every node has an edge. Positions are rows (x, y) in steps."""

    def __init__(self, order: Order, room: Sequence[int], effort: float) -> None:
        self.order, self.room, self.effort = order, np.array(room, np.int32), effort
        self.covers = np.array(order.covers, np.int32)
        top, bottom = _only_maximum(order), _only_maximum(order.dual)
        self.is_bounded = END not in (top, bottom)
        widest = int(np.bincount(order.depths).max())
        self.rise = max(2, round((1.7 if self.is_bounded else 1.3) * widest / (order.height + 1) + 0.7))
        self.rules = Rules(
            rise=self.rise,
            lift=self.rise if self.is_bounded else 0,
            stretch=SMALL_STRETCH if order.size <= SMALL else STRETCH,
            widest=max(WIDEST, 2 * widest),
            top=top,
            bottom=bottom,
        )
        self.downward, self.upward = Additive(order), Additive(order.dual)

    def best(self) -> Indices:
        if self.is_bounded:
            for additive, sign in ((self.downward, 1), (self.upward, -1)):
                if additive.is_regular:
                    positions = _scaled(self._regular(additive), sign)
                    if self.order.is_distributive or is_clear(positions, self.covers):
                        return positions
                    break
        return self._large() if self.order.size > LARGE else self._free()

    def _rounds(self, wanted: int, moving_edges: float) -> int:
        """As many as are wanted, if the work allows. A round compares each moving edge with all edges and nodes."""
        return 20 + int(self.effort * min(wanted, WORK / (len(self.covers) + self.order.size) / (8 + moving_edges)))

    def _regular(self, additive: Additive) -> Indices:
        """Only the vectors change, so that a cube looks like a cube."""
        order = additive.order
        bottom, is_distributive = order.from_top[-1], order.is_distributive
        groups = np.vstack([additive.chain_ideals, additive.ideals])
        leaders = [chain[0] for chain in additive.chains] + order.meet_irreducibles
        diamonds = additive.continuations()
        if not is_distributive:  # The sum of all vectors would be far off, so the bottom moves by itself.
            groups[:, bottom] = 0
            groups, leaders = np.vstack([groups, np.arange(order.size) == bottom]), [*leaders, bottom]
            if len(order.uppers[bottom]) == 2:
                diamonds += [diamond for diamond in _diamonds(order) if diamond[0] == bottom]
        problem = Problem(
            np.array(order.covers, np.int32),
            np.array(diamonds, np.int32).reshape(-1, 4),
            np.ones_like(self.room) if is_distributive else self.room,
            self.rules._replace(lift=1 if is_distributive else self.rise),
            groups,
            np.array(leaders),
            moves_singles=False,
        )
        levels = order.height - np.array(order.depths)
        fanned = additive.fanned()
        starts = [
            np.column_stack([x, levels]) for x in (fanned, additive.like(by_barycentres(order, levels, fanned)[:, 0]))
        ]
        if not is_distributive:
            for start in starts:
                start[bottom, 0] = 0
        rounds = self._rounds(ROUNDS_PER_VECTOR * len(leaders), 4 * len(self.covers))
        return self._contest(problem, starts, rounds)

    def _problem(self, groups: Indices, leaders: Sequence[int]) -> Problem:
        diamonds = np.array(list(islice(_diamonds(self.order), 4 * self.order.size)), np.int32).reshape(-1, 4)
        return Problem(self.covers, diamonds, self.room, self.rules, groups, np.array(leaders))

    def _large(self) -> Indices:
        start = by_barycentres(self.order, middle_levels(self.order), self.downward.fanned(), is_airy=True)
        problem = self._problem(np.zeros((0, self.order.size), np.int64), [])
        rounds = self._rounds(ROUNDS_PER_NODE * self.order.size, 8 * len(self.covers) / self.order.size)
        return problem.anneal(_scaled(start, self.rise), rounds, WARM).positions

    def _free(self) -> Indices:
        """Nodes move alone, or with all that is below or above them, which keeps parallel edges parallel."""
        order = self.order
        groups = np.vstack([self.downward.ideals, self.upward.ideals])
        problem = self._problem(groups, order.meet_irreducibles + order.dual.meet_irreducibles)
        layered = by_barycentres(order, middle_levels(order), self.downward.fanned())
        starts = [layered]
        if self.is_bounded:
            starts += [
                np.column_stack([self.downward.fanned(), np.negative(order.depths)]),
                np.column_stack([self.upward.fanned(), order.dual.depths]),
                from_two_extensions(order, layered[:, 0]),
            ]
        per_node = SMALL_ROUNDS_PER_NODE if order.size <= SMALL else ROUNDS_PER_NODE
        return self._contest(problem, starts, self._rounds(per_node * order.size, 8 * len(self.covers) / order.size))

    def _contest(self, problem: Problem, starts: list[Indices], rounds: int) -> Indices:
        starts = [_scaled(start, self.rise) for start in starts]
        trials = [problem.anneal(start, rounds // 4, HOT) for start in starts]
        trials.append(problem.anneal(starts[0], rounds // 8, 0))
        if self.order.size <= LARGE:
            trials += self._mirrored(
                problem, [starts[0], *(trial.positions for trial in trials)], starts[0][:, 1], rounds // 6
            )
        best = min(trials, key=_merit)
        best = min(best, best.problem.anneal(best.positions, rounds, HOT), key=_merit)
        return best.problem.anneal(best.positions, rounds // 6, 0).positions

    def _mirrored(self, problem: Problem, layouts: list[Indices], y: Indices, rounds: int) -> Iterator[Trial]:
        """Each layout made symmetric under the reflection that it comes nearest to."""
        reflections = Reflections(self.order)
        for i, positions in enumerate(layouts):
            x = positions[:, 0]
            images = reflections.nearest((2 * x - x.min() - x.max()).tolist())
            if images is None:
                return
            mirror = np.array(images)
            difference = x - x[mirror]
            half = np.sign(difference) * ((abs(difference) + 1) // 2)
            yield replace(problem, mirror=mirror).anneal(np.column_stack([half, y]), rounds, HOT if i else 0)


def _merit(trial: Trial) -> int:
    return trial.cost if trial.problem.mirror is None else trial.cost * MIRROR_PERCENT // 100 - MIRROR_BONUS


def _scaled(positions: Indices, factor: int) -> Indices:
    return np.column_stack([positions[:, 0], positions[:, 1] * factor])


def _only_maximum(order: Order) -> int:
    return order.from_top[0] if order.depths.count(0) == 1 else END


def _diamonds(order: Order) -> Iterator[tuple[int, int, int, int]]:
    """Four covers in a cycle, as (bottom, left, right, top)."""
    sets = [set(uppers) for uppers in order.uppers]
    for bottom, uppers in enumerate(order.uppers):
        for left, right in combinations(uppers[:8], 2):
            yield from ((bottom, left, right, top) for top in sorted(sets[left] & sets[right]))
