"""The search for a good layout: several starts get a short trial, free and mirrored, and the best is finished.

Every node of the ordered set has an edge. Positions are rows (x, y) in steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.order import Order
from fcareport.draw.layout.additive import Additive
from fcareport.draw.layout.anneal import Problem, Trial
from fcareport.draw.layout.clearing import is_clear
from fcareport.draw.layout.problems import SMALL, free_problem, is_bounded, regular_problem, rise_of
from fcareport.draw.layout.reflections import Reflections
from fcareport.draw.layout.starts import by_barycentres, from_two_extensions, middle_levels

LARGE = 80
"""With more nodes there is no search for reflections, and only a regular lattice gets several starts."""
ROUNDS_PER_NODE, SMALL_ROUNDS_PER_NODE, ROUNDS_PER_VECTOR = 400, 200, 40
TANGLED, TANGLED_RUNS = 3_500, 3
"""A small diagram that costs more than this after its trial gets so many long runs."""
WORK = 150_000_000
"""Comparisons of an edge with an edge or a node, roughly, that one run of the annealer may take."""
HOT, WARM, COLD = 900, 60, 0
MIRROR_PERCENT, MIRROR_BONUS = 72, 550
"""A mirrored layout competes with this share of its cost, less the bonus."""


def search(order: Order, room: Sequence[int], effort: float) -> Indices:
    """Return the best positions found.

    A regular lattice gets an additive diagram, if need be upside down, unless none is clear of its nodes.
    """
    wishes, downward, upward = np.array(room, np.int32), Additive(order), Additive(order.dual)
    regular = next((side for side in (downward, upward) if is_bounded(order) and side.is_regular), None)
    if regular:
        positions = _regular(regular, wishes, rise_of(order), effort)
        if regular is upward:
            positions[:, 1] *= -1
        if order.is_distributive or is_clear(positions, np.array(order.covers, np.int32)):
            return positions
    return _large(downward, wishes, effort) if order.size > LARGE else _free(downward, upward, wishes, effort)


def _regular(additive: Additive, room: Indices, rise: int, effort: float) -> Indices:
    """Return an additive diagram."""
    order, problem = additive.order, regular_problem(additive, room, rise)
    levels, fanned = order.height - np.array(order.depths), additive.fanned()
    untangled = additive.like(by_barycentres(order, levels, fanned)[:, 0])
    starts = [np.column_stack([x, levels]) for x in (fanned, untangled)]
    if not order.is_distributive:
        for start in starts:
            start[order.from_top[-1], 0] = 0
    vectors = len(problem.leaders)
    wanted = ROUNDS_PER_VECTOR * vectors * min(vectors, 5)  # Few vectors have few arrangements.
    return _best_of(order, problem, starts, _rounds(order, wanted, effort, edges_priced=4 * len(order.covers)))


def _free(downward: Additive, upward: Additive, room: Indices, effort: float) -> Indices:
    """Return a layout in which every node may stand anywhere."""
    order = downward.order
    layered = by_barycentres(order, middle_levels(order), downward.fanned())
    starts = [layered]
    if is_bounded(order):
        starts += [
            np.column_stack([downward.fanned(), np.negative(order.depths)]),
            np.column_stack([upward.fanned(), order.dual.depths]),
            from_two_extensions(order, layered[:, 0]),
        ]
    return _best_of(order, free_problem(order, room, [downward, upward]), starts, _free_rounds(order, effort))


def _large(additive: Additive, room: Indices, effort: float) -> Indices:
    """Return a layout from a single start, in layers."""
    order, problem = additive.order, free_problem(additive.order, room, [])
    start = by_barycentres(order, middle_levels(order), additive.fanned(), is_large=True)
    return problem.anneal(_in_steps(start, problem), _free_rounds(order, effort), WARM).positions


def _free_rounds(order: Order, effort: float) -> int:
    wanted = order.size * (SMALL_ROUNDS_PER_NODE if order.size <= SMALL else ROUNDS_PER_NODE)
    return _rounds(order, wanted, effort, edges_priced=8 + 8 * len(order.covers) // order.size)


def _rounds(order: Order, wanted: int, effort: float, edges_priced: int) -> int:
    """Return the number of rounds: as many as are wanted, if `WORK` allows.

    In a round, each edge that is priced is compared with all edges and nodes.
    """
    return 20 + int(effort * min(wanted, WORK // (edges_priced * (len(order.covers) + order.size))))


def _in_steps(start: Indices, problem: Problem) -> Indices:
    return np.column_stack([start[:, 0], start[:, 1] * problem.rules.rise])


def _best_of(order: Order, problem: Problem, starts: list[Indices], rounds: int) -> Indices:
    """Give each start a short trial, free and mirrored, and return the best after a long run.

    The first start's levels must follow from the order alone, so that every reflection keeps them.
    """
    starts = [_in_steps(start, problem) for start in starts]
    first = starts[0]
    trials = [problem.anneal(start, rounds // 4, HOT) for start in starts]
    trials.append(problem.anneal(first, rounds // 8, COLD))
    finalists = [min(trials, key=_discounted_cost)]
    if order.size <= LARGE and (mirrored := list(_mirrored(order, problem, first, trials, rounds // 6))):
        favourite = min(mirrored, key=_discounted_cost)
        finalists = (
            [favourite] if _discounted_cost(favourite) < _discounted_cost(finalists[0]) else [favourite, *finalists]
        )
    return min((_finished(order, trial, rounds) for trial in finalists), key=_discounted_cost).positions


def _finished(order: Order, best: Trial, rounds: int) -> Trial:
    """Return the best of a trial, long runs from it, and a last run without heat."""
    for seed in range(TANGLED_RUNS if order.size <= SMALL and best.cost > TANGLED else 1):
        best = min(best, best.problem.anneal(best.positions, rounds, HOT, seed), key=_discounted_cost)
    best = min(best, best.problem.anneal(best.positions, rounds // 4, WARM), key=_discounted_cost)
    return best.problem.anneal(best.positions, rounds // 10, COLD)


def _mirrored(order: Order, problem: Problem, first: Indices, trials: list[Trial], rounds: int) -> Iterator[Trial]:
    """Yield a symmetric trial for the first start and for each trial, under the reflection that is nearest to it."""
    reflections = Reflections(order)
    for positions in (first, *(trial.positions for trial in trials)):
        x = positions[:, 0]
        mirror = reflections.nearest((2 * x - x.min() - x.max()).tolist())
        if mirror is None:
            return
        apart = x - x[mirror]
        symmetric = apart if (apart % 2).any() else apart // 2  # Rounding would spoil the parallelograms.
        start = np.column_stack([symmetric, first[:, 1]])
        yield replace(problem, mirror=mirror).anneal(start, rounds, COLD if positions is first else HOT)


def _discounted_cost(trial: Trial) -> int:
    """Return the cost by which trials are compared. A mirrored one gets a discount."""
    return trial.cost if trial.problem.mirror is None else trial.cost * MIRROR_PERCENT // 100 - MIRROR_BONUS
