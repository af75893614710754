"""The compiled part of the annealer: what a diagram costs, and the moves that try to make it cheaper.

Lengths are whole steps of the grid and y grows upward. The cost is an integer, so every machine finds the same result.
Cost and moves share this file because numba renews a cached kernel only when the kernel's own file changes.
"""

from typing import Any, NamedTuple

import numpy as np

from fcareport.core.compiled import Array, kernel, part

# What each flaw costs.
CROSSING = 115
GRAZE = 1_800  # an edge within the clearance of a node, or two nodes side by side
CLASH = 3  # two nodes on one spot, in grazes
CLOSE = 20  # an edge within twice the clearance of a node
SKEW, SKEW_STEP, SKEW_STEPS = 55, 2, 8  # a diamond that is no parallelogram, and each of its first steps of error
CROWDING = 12  # each step that the labels of two nodes lack between them
FLATNESS = 12  # an edge as wide as a level is high; it grows with the square, and favours the vertical
BETWEEN_LEVELS = 12  # an edge whose height is no whole number of levels
FORBIDDEN = 1 << 40  # a cover that does not go upward
CLEARANCE = 0.4
"""How near, in steps, an edge may come to a node that is not one of its ends."""

END = -1
"""In place of a node, an edge or a group: none."""
EXCHANGE_PERCENT, LIFT_PERCENT, LEAP_PERCENT = 50, 25, 15
LONGEST_LEAP = 8
TRIES = 4
"""Shifts that are tried on one group in a row, so that its old place is priced only once."""

i32: Any = np.int32
"""Narrows a sum or product, which lets the compiler work on many edges at once."""
i64: Any = np.int64
"""Keeps a constant argument from having its function compiled once more."""
index: Any = np.uint32
"""Tells the compiler that an index is not negative."""


class Nodes(NamedTuple):
    x: Array
    y: Array
    room: Array
    """The steps that a node's labels would like on either side."""


class Edges(NamedTuple):
    """Each edge's ends, and what follows from their positions."""

    lower: Array
    upper: Array
    x: Array
    y: Array
    dx: Array
    dy: Array
    reach: Array
    """The clearance times the length, to compare with a cross product."""


class Groups(NamedTuple):
    """Nodes that move together. Row g of `sideways` and `upward` says how many times each node takes g's shift."""

    sideways: Array
    upward: Array
    leader: Array
    """The node whose place stands for the group's."""
    singles: int
    """So many groups, the first ones, are single nodes."""
    single_percent: int
    """The share of the rounds that they get."""


class Move(NamedTuple):
    """How many times each node takes the present shift, and what has to be priced anew."""

    sideways: Array
    upward: Array
    is_node_moving: Array
    is_edge_moving: Array
    nodes: Array
    edges: Array
    diamonds: Array
    """These three list what moves, up to an `END`."""


class LayoutRules(NamedTuple):
    rise: int
    """The height of a level."""
    least_lift: int
    """The least change of height: a level, a step, or 0 if nodes keep their height."""
    long_edge_cost: int
    """The cost of an edge two levels high. It grows faster than the height, so a chain is spaced evenly."""
    off_axis_cost: int
    """The cost of the top or the bottom, if it stood a whole width away from the axis."""
    widest: int
    """Each step of width beyond this costs a graze."""
    top: int
    bottom: int
    """The nodes that belong on the axis, or `END`."""


# The cost. A flaw between two moving things is met from both sides, so all costs are doubled and it counts half.


@part
def _follow(nodes: Nodes, edges: Edges, e: int) -> None:
    """Bring an edge up to date with its ends."""
    lower, upper = index(edges.lower[e]), index(edges.upper[e])
    dx, dy = nodes.x[upper] - nodes.x[lower], nodes.y[upper] - nodes.y[lower]
    edges.x[e], edges.y[e], edges.dx[e], edges.dy[e] = nodes.x[lower], nodes.y[lower], dx, dy
    edges.reach[e] = CLEARANCE * np.sqrt(dx * dx + dy * dy) + 1


@part
def _slope_cost(dx: int, dy: int, rules: LayoutRules) -> int:
    if dy < 2:
        return FORBIDDEN
    flatness: int = FLATNESS * (dx * dx + (dx != 0)) // (rules.rise * dy)
    if dy == rules.rise:
        return flatness
    excess = abs(dy - rules.rise)
    stretch = rules.long_edge_cost * excess * (rules.rise + 2 * excess) // (3 * rules.rise * rules.rise)
    return flatness + stretch + BETWEEN_LEVELS * (dy % rules.rise != 0)


@part
def _skew_cost(nodes: Nodes, diamonds: Array, d: int) -> int:
    bottom, left = index(diamonds[d, 0]), index(diamonds[d, 1])
    right, top = index(diamonds[d, 2]), index(diamonds[d, 3])
    x, y = nodes.x, nodes.y
    error: int = abs(x[bottom] + x[top] - x[left] - x[right]) + abs(y[bottom] + y[top] - y[left] - y[right])
    return SKEW * (error > 0) + SKEW_STEP * min(error, SKEW_STEPS)


@part
def _outline_cost(x: Array, rules: LayoutRules, graze: int) -> int:
    """Return the cost of the width, and of how far the top and the bottom stand from the middle."""
    left = right = x[0]
    for n in range(len(x)):
        left, right = min(left, x[n]), max(right, x[n])
    width: int = right - left
    twice_off_axis = 0
    for end in (rules.top, rules.bottom):
        if end != END:
            twice_off_axis += abs(2 * x[end] - left - right)
    return (
        width * width // 2
        + graze * max(0, width - rules.widest)
        + rules.off_axis_cost * twice_off_axis // (2 * width + 1)
    )


@part
def _passing_cost(u: int, v: int, dx: int, dy: int, reach: int, graze: int) -> Any:
    """Return what it costs that an edge from the origin to (dx, dy) passes a node at (u, v)."""
    along, across = i32(dx * u + dy * v), i32(abs(i32(dx * v - dy * u)))
    is_beside = (along > 0) & (along < i32(dx * dx + dy * dy))
    return i32((graze * (across < reach) + CLOSE * (across < i32(2 * reach))) * is_beside)


@part
def _node_cost(nodes: Nodes, edges: Edges, move: Move, n: int, graze: int) -> Any:
    """Return what a moving node pays for the resting edges that pass it and the nodes that crowd it."""
    x, y, room = nodes.x[n], nodes.y[n], nodes.room[n]
    passing, crowding = i32(0), i32(0)
    for e in range(len(edges.x)):
        cost = _passing_cost(i32(x - edges.x[e]), i32(y - edges.y[e]), edges.dx[e], edges.dy[e], edges.reach[e], graze)
        passing = i32(passing + cost * (1 - move.is_edge_moving[e]))
    for other in range(len(nodes.x)):
        gap = i32(abs(i32(nodes.x[other] - x)))
        lack = max(i32(0), i32(room + nodes.room[other] - gap))
        cost = i32(CROWDING * lack + CLASH * graze * (gap == 0) + graze * (gap == 1))
        is_in_row = (i32(abs(i32(nodes.y[other] - y))) < 2) & (i32(other) != i32(n))
        crowding = i32(crowding + cost * is_in_row * (2 - move.is_node_moving[other]))
    return 2 * passing + crowding


@part
def _edge_cost(nodes: Nodes, edges: Edges, move: Move, e: int, graze: int) -> Any:
    """Return what a moving edge pays for the edges that it crosses and the nodes that it passes."""
    x, y, dx, dy, reach = edges.x[e], edges.y[e], edges.dx[e], edges.dy[e], edges.reach[e]
    crossings, passing = i32(0), i32(0)
    for other in range(len(edges.x)):
        # Two edges cross if each has the other's ends on different sides. A cross product tells the side.
        u, v = i32(edges.x[other] - x), i32(edges.y[other] - y)
        turn = i32(dx * edges.dy[other] - dy * edges.dx[other])
        its_start, own_start = i32(dx * v - dy * u), i32(edges.dy[other] * u - edges.dx[other] * v)
        its_end, own_end = i32(its_start + turn), i32(own_start - turn)
        splits_it = (min(its_start, its_end) < 0) & (max(its_start, its_end) > 0)
        is_split = (min(own_start, own_end) < 0) & (max(own_start, own_end) > 0)
        crossings = i32(crossings + (splits_it & is_split) * (2 - move.is_edge_moving[other]))
    for n in range(len(nodes.x)):
        passing = i32(passing + _passing_cost(i32(nodes.x[n] - x), i32(nodes.y[n] - y), dx, dy, reach, graze))
    return CROSSING * crossings + 2 * passing


@kernel
def price(nodes: Nodes, edges: Edges, diamonds: Array, move: Move, rules: LayoutRules, graze: int, limit: int) -> int:
    """Twice the cost of all that involves the moving nodes. Cheap terms come first, and past `limit` it gives up."""
    total = 2 * _outline_cost(nodes.x, rules, graze)
    for e in move.edges:
        if e == END:
            break
        _follow(nodes, edges, index(e))
        total += 2 * _slope_cost(edges.dx[index(e)], edges.dy[index(e)], rules)
    for d in move.diamonds:
        if d == END:
            break
        total += 2 * _skew_cost(nodes, diamonds, index(d))
    for n in move.nodes:
        if n == END or total > limit:
            break
        total += _node_cost(nodes, edges, move, index(n), graze)
    for e in move.edges:
        if e == END or total > limit:
            break
        total += _edge_cost(nodes, edges, move, index(e), graze)
    return total


# The moves.


@part
def _random(state: Array, count: int) -> Any:
    """A number from 0 to `count` - 1, from the high bits of Knuth's linear congruential generator."""
    state[0] = state[0] * 6364136223846793005 + 1442695040888963407
    return (state[0] >> 32 & 0x7FFFFFFF) * count >> 31


@part
def _partner(nodes: Nodes, groups: Groups, group: int, first: int, count: int, state: Array) -> int:
    """Another of `count` groups from `first` whose leader is on the same level, or else `END`."""
    own = groups.leader[group]
    other: int = first + _random(state, count)
    for _ in range(count):
        if nodes.y[groups.leader[other]] == nodes.y[own] and groups.leader[other] != own:
            return other
        other = other + 1 if other + 1 < first + count else first
    return END


@part
def _list_what_moves(edges: Edges, diamonds: Array, move: Move) -> None:
    moving, count = move.is_node_moving, 0
    for n in range(len(moving)):
        moving[n] = (move.sideways[n] != 0) | (move.upward[n] != 0)
        move.nodes[index(count)] = n
        count += moving[n]
    move.nodes[count], count = END, 0
    for e in range(len(edges.lower)):
        move.is_edge_moving[e] = moving[index(edges.lower[e])] | moving[index(edges.upper[e])]
        move.edges[index(count)] = e
        count += move.is_edge_moving[e]
    move.edges[count], count = END, 0
    for d in range(len(diamonds)):
        move.diamonds[index(count)] = d
        lower_half = moving[index(diamonds[d, 0])] | moving[index(diamonds[d, 1])]
        count += lower_half | moving[index(diamonds[d, 2])] | moving[index(diamonds[d, 3])]
    move.diamonds[count] = END


@part
def _random_shift(rules: LayoutRules, state: Array) -> tuple[int, int]:
    """Return a random shift: mostly a step or two sideways, sometimes a leap or a change of height."""
    kind, sign = _random(state, 100), 2 * _random(state, 2) - 1
    if kind < LIFT_PERCENT and rules.least_lift:
        return _random(state, 5) - 2, sign * (rules.least_lift if _random(state, 2) else rules.rise)
    return sign * (1 + _random(state, LONGEST_LEAP if kind >= 100 - LEAP_PERCENT else 2)), 0


@part
def _shift(nodes: Nodes, move: Move, dx: int, dy: int) -> None:
    for n in move.nodes:
        if n == END:
            break
        nodes.x[index(n)] += dx * move.sideways[index(n)]
        nodes.y[index(n)] += dy * move.upward[index(n)]


@kernel
def run(
    nodes: Nodes, edges: Edges, diamonds: Array, groups: Groups, move: Move, rules: LayoutRules,
    state: Array, rounds: int, heat: int,
) -> None:  # fmt: skip
    """Anneal the positions in `nodes`. The edges must be up to date with them.

    In each round one group changes places with a partner, or tries a few shifts.
    """
    for done in range(rounds):
        left = rounds - done
        temperature = heat * left * left // (rounds * rounds)
        # While it is hot, grazes are cheap, so that nodes can pass through edges.
        graze = GRAZE // 20 + GRAZE * (max(0, done - left) if heat else rounds) // rounds

        is_single = _random(state, 100) < groups.single_percent
        first, count = (0, groups.singles) if is_single else (groups.singles, len(groups.leader) - groups.singles)
        group, partner = first + _random(state, count), END
        if _random(state, 100) < EXCHANGE_PERCENT:
            partner = _partner(nodes, groups, group, first, count, state)
        is_exchange = partner != END
        for n in range(len(nodes.x)):
            move.sideways[n] = groups.sideways[group, n] - is_exchange * groups.sideways[partner, n]
            move.upward[n] = (1 - is_exchange) * groups.upward[group, n]
        _list_what_moves(edges, diamonds, move)

        cost = price(nodes, edges, diamonds, move, rules, graze, i64(FORBIDDEN))
        for _ in range(1 if is_exchange else TRIES):
            if is_exchange:
                own, other = groups.leader[group], groups.leader[partner]
                dx, dy = (nodes.x[other] - nodes.x[own]) // max(1, move.sideways[own]), 0
            else:
                dx, dy = _random_shift(rules, state)
            limit = cost + 2 * temperature * _random(state, 100) * _random(state, 100) // 10_000
            _shift(nodes, move, dx, dy)
            new_cost = price(nodes, edges, diamonds, move, rules, graze, limit)
            if new_cost <= limit:
                cost = new_cost
            else:
                _shift(nodes, move, -dx, -dy)
        for e in move.edges:
            if e == END:
                break
            _follow(nodes, edges, index(e))
