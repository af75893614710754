"""Improving the positions of a line diagram on an integer grid, by simulated annealing.

A move shifts one node, or everything below a meet-irreducible, or everything above a join-irreducible. The last two
change one vector of an additive diagram, so they keep parallel edges parallel. All arithmetic is in integers, so the
result is the same on every machine.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.compiled import Array, kernel

# What each flaw costs.
CROSSING = 100
GRAZE, CLOSE = 1_800, 20  # an edge within the clearance of a node, and within twice that
SKEW = 55  # four covers that are no parallelogram
CROWDING = 12  # for each step that labels on one level lack
SPREAD = 6  # the flatness of an edge
STRETCH, TIGHT_STRETCH, FEW_NODES = 28, 75, 20  # each level of an edge; in a small diagram a long edge stands out
i32: Any = np.int32
"""Narrows a sum or product, which lets the compiler work on many edges at once."""
CLEARANCE = 0.4
"""How near, in steps of the grid, an edge may come to a node that is not one of its ends."""
X, Y, ROOM, MOVED, SHIFT_X, SHIFT_Y = range(6)
LOWER, UPPER, X1, Y1, DX, DY, NEAR, WEIGHT = range(8)


@dataclass(frozen=True, eq=False)
class Problem:
    covers: Indices
    diamonds: Indices
    """Rows (bottom, left, right, top) of four covers, which should form a parallelogram."""
    room: Indices
    """The steps that each node's labels would like on either side."""
    groups: list[list[int]]
    """Sets of nodes that move together, each with its irreducible first."""
    rise: int
    """The height of a level, in steps."""
    half_width: int
    may_lift: bool
    """Whether nodes may change their level."""


def anneal(problem: Problem, positions: Indices, moves: int, heat: int, single_share: int) -> tuple[int, Indices]:
    """The cost and the positions (step, level) after the moves, `single_share` in 16 of which shift single nodes."""
    count = len(positions)
    nodes, edges = np.zeros((6, count), np.int32), np.zeros((8, len(problem.covers)), np.int32)
    nodes[X], nodes[Y], nodes[ROOM] = positions[:, 0], positions[:, 1] * problem.rise, problem.room
    edges[:2] = problem.covers.T
    groups = [[node] for node in range(count)] + problem.groups
    starts = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    flat = np.array([node for group in groups for node in group], np.int32)
    diamonds = problem.diamonds.astype(np.int32)
    share = single_share if problem.groups else 16
    cost = _anneal(
        nodes, edges, diamonds, starts, flat, problem.rise, problem.half_width, problem.may_lift, moves, heat, share
    )
    return cost, np.column_stack([nodes[X], nodes[Y] // problem.rise])


@kernel
def _cost(nodes: Array, edges: Array, diamonds: Array, rise: int, half_width: int, graze: int, in_full: bool) -> int:
    """Update the edges of the moved nodes and, if `in_full`, give twice the cost of all that involves them."""
    x, y, moved = nodes[X], nodes[Y], nodes[MOVED]
    x1, y1, dx, dy, near, weight = edges[X1], edges[Y1], edges[DX], edges[DY], edges[NEAR], edges[WEIGHT]
    total, stretch = 0, STRETCH if len(x) > FEW_NODES else TIGHT_STRETCH
    for e in range(len(x1)):
        lower, upper = np.uint32(edges[LOWER, e]), np.uint32(edges[UPPER, e])
        weight[e] = 2
        if moved[lower] | moved[upper]:
            weight[e], x1[e], y1[e], dx[e], dy[e] = 1, x[lower], y[lower], x[upper] - x[lower], y[upper] - y[lower]
            near[e] = CLEARANCE * np.sqrt(dx[e] * dx[e] + dy[e] * dy[e]) + 1
            total += 2 * (SPREAD * dx[e] * dx[e] * 2 // (rise * max(dy[e], 1)) + stretch * dy[e] // rise)
            if dy[e] <= 0:
                total += 1 << 40
    if total >> 40 or not in_full:
        return total
    for e in range(len(x1)):
        if weight[e] == 1:
            ex, ey, edx, edy, enear, crossed, grazed = x1[e], y1[e], dx[e], dy[e], near[e], i32(0), i32(0)
            for f in range(len(x1)):
                u, v = i32(x1[f] - ex), i32(y1[f] - ey)
                a, c, turn = i32(edx * v - edy * u), i32(dy[f] * u - dx[f] * v), i32(edx * dy[f] - edy * dx[f])
                b, d = i32(a + turn), i32(c - turn)
                cuts = (min(a, b) < 0) & (max(a, b) > 0) & (min(c, d) < 0) & (max(c, d) > 0)
                crossed = i32(crossed + weight[f] * cuts)
            length = i32(edx * edx + edy * edy)
            for n in range(len(x)):
                u, v = i32(x[n] - ex), i32(y[n] - ey)
                along, across = i32(edx * u + edy * v), i32(edx * v - edy * u)
                price = i32(graze * (i32(abs(across)) < enear) + CLOSE * (i32(abs(across)) < i32(2 * enear)))
                grazed = i32(grazed + price * ((along > 0) & (along < length)))
            total += CROSSING * crossed + 2 * grazed
    for n in range(len(x)):
        if moved[n]:
            px, py, room, grazed, crowded = x[n], y[n], nodes[ROOM, n], i32(0), i32(0)
            for f in range(len(x1)):
                u, v = i32(px - x1[f]), i32(py - y1[f])
                along, across = i32(dx[f] * u + dy[f] * v), i32(dx[f] * v - dy[f] * u)
                inside = (along > 0) & (along < i32(dx[f] * dx[f] + dy[f] * dy[f])) & (weight[f] == 2)
                price = i32(graze * (i32(abs(across)) < near[f]) + CLOSE * (i32(abs(across)) < i32(2 * near[f])))
                grazed = i32(grazed + price * inside)
            for k in range(len(x)):
                gap = i32(abs(x[k] - px))
                pressure = (
                    CROWDING * max(0, room + nodes[ROOM, k] - gap) + (3 * graze + 200) * (gap == 0) + graze * (gap == 1)
                )
                crowded = i32(crowded + pressure * ((y[k] == py) & (k != n)) * (2 - moved[k]))
            total += 2 * (grazed + graze * max(0, abs(px) - half_width)) + crowded
            total += abs(px) * (16 if n == 0 or n == len(x) - 1 else 1) // 2 + abs(py) // rise  # A pull to the middle
    for d in range(len(diamonds)):
        p, q = np.uint32(diamonds[d, 0]), np.uint32(diamonds[d, 1])
        r, s = np.uint32(diamonds[d, 2]), np.uint32(diamonds[d, 3])
        if moved[p] | moved[q] | moved[r] | moved[s]:
            skew = abs(x[p] + x[s] - x[q] - x[r]) + abs(y[p] + y[s] - y[q] - y[r])
            total += 2 * (SKEW * (skew > 0) + 2 * min(skew, 8))
    return total


@kernel
def _anneal(
    nodes: Array, edges: Array, diamonds: Array, starts: Array, flat: Array,
    rise: int, half_width: int, may_lift: bool, moves: int, heat: int, single_share: int,
) -> int:  # fmt: skip
    count, seed, cost = nodes.shape[1], moves, 0
    for move in range(moves + 1):
        is_real = 0 < move < moves  # The first and the last round move every node by nothing, to price the whole.
        for n in range(count):
            nodes[MOVED, n], nodes[SHIFT_X, n], nodes[SHIFT_Y, n] = not is_real, 0, 0
        # Grazes are cheap at first, so that nodes can pass through edges.
        graze = GRAZE // 20 + GRAZE * (max(0, 2 * move - moves) if heat else moves) // moves
        seed = seed * 6364136223846793005 + 1442695040888963407
        first, number = (0, count) if seed >> 20 & 15 < single_share else (count, len(starts) - 1 - count)
        group, partner, kind = (
            first + (seed >> 24 & 0xFFFF) % number,
            first + (seed >> 40 & 0xFFFF) % number,
            seed >> 56 & 15,
        )
        step_x, step_y = (1 + (seed >> 60 & 1)) * (1 if seed < 0 else -1), 0
        if kind < 5:  # Exchange with a partner on the same level.
            for _ in range(min(number, 32)):
                if partner != group and nodes[Y, flat[starts[partner]]] == nodes[Y, flat[starts[group]]]:
                    break
                partner = first + (partner - first + 1) % number
            step_x = nodes[X, flat[starts[partner]]] - nodes[X, flat[starts[group]]]
        elif kind < 8 and may_lift:
            step_x, step_y = (seed >> 40 & 0xFF) % 5 - 2, rise if seed < 0 else -rise
        elif kind < 10:
            step_x = (seed >> 40 & 0xFF) % 17 - 8
        for side in range((1 + (kind < 5)) * is_real):
            for i in range(starts[partner if side else group], starts[(partner if side else group) + 1]):
                nodes[SHIFT_X, flat[i]] += step_x * (1 - 2 * side)
                nodes[SHIFT_Y, flat[i]] += step_y
                nodes[MOVED, flat[i]] = 1

        seed = seed * 6364136223846793005 + 1442695040888963407
        tolerance = (
            2 * heat * (moves - move) // moves * (moves - move) // moves * (seed >> 40 & 0xFF) * (seed >> 48 & 0xFF)
            >> 16
        )
        change = 0
        for phase in range(3):  # Price the old place, price the new one, and go back if it is too dear.
            if phase == 2 and change <= tolerance:
                break
            for n in range(count * (phase > 0)):
                nodes[X, n] += nodes[SHIFT_X, n] * (3 - 2 * phase)
                nodes[Y, n] += nodes[SHIFT_Y, n] * (3 - 2 * phase)
            cost = _cost(nodes, edges, diamonds, rise, half_width, graze, phase < 2)
            change = cost - change
    return cost
