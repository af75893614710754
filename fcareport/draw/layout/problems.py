"""What the annealer may move in an ordered set, and what it should aim at."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.order import Order
from fcareport.draw.layout.additive import Additive, Diamond
from fcareport.draw.layout.anneal import Problem
from fcareport.draw.layout.anneal_kernel import END, LayoutRules

SMALL = 24
LONG_EDGE_COST, LOW_LONG_EDGE_COST = 80, 14
"""In a small or distributive diagram a long edge stands out."""
OFF_AXIS_COST, OFF_AXIS_COST_PER_EDGE = 200, 25
WIDEST = 60
"""A diagram stays within this many steps, unless one of its levels needs more."""
DIAMONDS_PER_NODE, UPPERS_IN_DIAMONDS = 4, 8


def is_bounded(order: Order) -> bool:
    """Whether there are a top and a bottom, as in every lattice."""
    return END not in (_top(order), _top(order.dual))


def rise_of(order: Order) -> int:
    """The height of a level in steps: the more, the wider the diagram will be."""
    slimness = 1.7 if is_bounded(order) else 1.3
    return max(2, round(slimness * _widest_level(order) / (order.height + 1) + 0.7))


def free_problem(order: Order, room: Indices, sides: Sequence[Additive]) -> Problem:
    """Return the problem in which each node may move alone, and so may each vector of the additive diagrams."""
    rise = rise_of(order)
    keeps_rows = not is_bounded(order) or (order.size <= SMALL and _is_graded(order))
    return Problem(
        np.array(order.covers, np.int32),
        _rows(list(islice(_diamonds(order), DIAMONDS_PER_NODE * order.size))),
        room,
        _rules(order, rise, 0 if keeps_rows else rise, _long_edge_cost(order)),
        singles=list(range(order.size)),
        groups=np.vstack([np.zeros((0, order.size), np.int64), *(side.ideals for side in sides)]),
        leaders=[m for side in sides for m in side.order.meet_irreducibles],
    )


def regular_problem(additive: Additive, room: Indices, rise: int) -> Problem:
    """Return the problem in which only vectors change, so that every diamond stays a parallelogram.

    Nodes that are in no diamond may also move alone.
    """
    order, bottom = additive.order, additive.order.from_top[-1]
    parts = additive.runs + [chain for chain in additive.chains if chain not in additive.runs]
    groups, rigid_diamonds = additive.multiples(parts), list(_diamonds(order))
    rewarded_diamonds, least_lift = additive.continuations(), 1
    if order.is_distributive:
        room = np.ones_like(room)  # Labels get their room by scaling, and a cube still looks like a cube.
    else:
        groups[:, bottom] = 0  # The sum of all vectors would be far off.
        if len(order.uppers[bottom]) == 2:
            rewarded_diamonds += [diamond for diamond in rigid_diamonds if diamond[0] == bottom]
        rigid_diamonds = [diamond for diamond in rigid_diamonds if diamond[0] != bottom]
        if _is_graded(order):
            least_lift = rise
    return Problem(
        np.array(order.covers, np.int32),
        _rows(rewarded_diamonds),
        room,
        _rules(order, rise, least_lift, LONG_EDGE_COST if order.is_distributive else _long_edge_cost(order)),
        singles=sorted(
            set(range(order.size)).difference(*rigid_diamonds, *(run for run in additive.runs if len(run) > 1))
        ),
        groups=groups,
        leaders=[part[0] for part in parts],
    )


def _rules(order: Order, rise: int, least_lift: int, long_edge_cost: int) -> LayoutRules:
    return LayoutRules(
        rise=rise,
        least_lift=least_lift,
        long_edge_cost=long_edge_cost,
        off_axis_cost=OFF_AXIS_COST + OFF_AXIS_COST_PER_EDGE * len(order.covers),
        widest=max(WIDEST, 2 * _widest_level(order)),
        top=_top(order),
        bottom=_top(order.dual),
    )


def _is_graded(order: Order) -> bool:
    """Whether each cover spans one level. The nodes then look best in rows."""
    return all(order.depths[lower] == order.depths[upper] + 1 for lower, upper in order.covers)


def _long_edge_cost(order: Order) -> int:
    return LONG_EDGE_COST if order.size <= SMALL else LOW_LONG_EDGE_COST


def _top(order: Order) -> int:
    """Return the greatest element, or `END` if there is none."""
    return order.from_top[0] if order.depths.count(0) == 1 else END


def _widest_level(order: Order) -> int:
    return int(np.bincount(order.depths).max())


def _diamonds(order: Order) -> Iterator[Diamond]:
    """The cycles of four covers."""
    sets = [set(uppers) for uppers in order.uppers]
    for bottom, uppers in enumerate(order.uppers):
        for left, right in combinations(uppers[:UPPERS_IN_DIAMONDS], 2):
            yield from ((bottom, left, right, top) for top in sorted(sets[left] & sets[right]))


def _rows(diamonds: Sequence[Diamond]) -> Indices:
    return np.array(diamonds, np.int32).reshape(-1, 4)
