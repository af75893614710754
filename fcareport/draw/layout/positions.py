"""Where the nodes of an ordered set go: several candidates, each improved, and the best one kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
from numpy.typing import ArrayLike

from fcareport.core.bits import Indices, members
from fcareport.core.order import Order
from fcareport.draw.engine import parsed_graph
from fcareport.draw.layout.anneal import Problem, anneal

LARGEST_LAYERED = 80
HALF_WIDTH = 30
"""A diagram stays within this many steps of its axis, unless one of its levels needs more."""
WORK = 220_000_000


def layered_positions(size: int, covers: Sequence[tuple[int, int]]) -> list[float]:
    """The horizontal position that dot gives each node."""
    statements = [*map(str, range(size)), *(f"{upper}->{lower}" for lower, upper in covers)]
    source = "digraph{splines=none;nslimit=1;mclimit=0.5;node[shape=point];" + ";".join(statements) + "}"
    lines = parsed_graph(source).draw(format="plain", prog="dot").decode().splitlines()
    return [float(line.split()[2]) for line in lines if line.startswith("node ")]


def _ideals(order: Order) -> dict[int, list[int]]:
    """For each meet-irreducible, from the top: itself and all below it."""
    place = {node: i for i, node in enumerate(order.from_top)}
    return {m: sorted(members(order.below[m]), key=place.__getitem__) for m in order.meet_irreducibles}


def _chain_ideals(order: Order) -> list[list[int]]:
    """The meet-irreducibles split into chains, and for each chain the ideals of its members, one after another."""
    chains: dict[int, list[int]] = {}
    for m, ideal in _ideals(order).items():
        end = next((end for end in reversed(chains) if order.is_below(m, end)), -1)
        chains[m] = chains.pop(end, []) + ideal
    return sorted(chains.values())


def _diamonds(order: Order) -> Iterator[tuple[int, int, int, int]]:
    sets = [set(uppers) for uppers in order.uppers]
    for bottom, uppers in enumerate(order.uppers):
        for left, right in combinations(uppers[:8], 2):
            yield from ((bottom, left, right, top) for top in sorted(sets[left] & sets[right]))


def lay_out(order: Order, room: Sequence[int], effort: float = 1) -> tuple[Indices, int]:
    """Each node's step and level, levels growing upward, and the height of a level in steps."""
    joined = sorted({node for cover in order.covers for node in cover})
    if len(joined) == order.size > 0:
        return _lay_out_joined(order, room, effort)
    positions, rise, number = np.zeros((order.size, 2), np.int64), 2, {node: i for i, node in enumerate(joined)}
    if joined:
        rest = Order(len(joined), [(number[lower], number[upper]) for lower, upper in order.covers])
        positions[joined], rise = _lay_out_joined(rest, [room[node] for node in joined], effort)
    # Nodes without an edge stand in rows to the right, the last of them first.
    alone = [node for node in reversed(range(order.size)) if node not in number]
    gap, left, bottom = 2 * max(room, default=1), positions[:, 0].max(initial=0), positions[joined, 1].min(initial=0)
    per_row = max(6, -(-len(alone) // (1 + np.ptp(positions[:, 1]))) if joined else 12)
    for i, node in enumerate(alone):
        positions[node] = left + gap * (1 + i % per_row), bottom + i // per_row
    return positions, rise


def _lay_out_joined(order: Order, room: Sequence[int], effort: float) -> tuple[Indices, int]:
    is_bounded = order.depths.count(0) == order.dual.depths.count(0) == 1
    widest, levels = int(np.bincount(order.depths).max()), max(order.depths) + 1
    problem = Problem(
        np.array(order.covers, np.int32).reshape(-1, 2),
        np.array(list(islice(_diamonds(order), 4 * order.size)), np.int32).reshape(-1, 4),
        np.array(room),
        [*_ideals(order).values(), *_ideals(order.dual).values()],
        rise=max(2, round((1.7 if is_bounded else 1.3) * widest / levels + 0.7)),
        half_width=max(HALF_WIDTH, widest),
        may_lift=is_bounded,
    )
    edges = len(order.covers)
    moves = 60 + int(effort * min(520 * order.size, WORK / (edges + order.size) / (8 + 8 * edges / order.size)))

    if is_bounded and order.is_distributive:
        return _regular(order, problem, moves), problem.rise
    if order.size > LARGEST_LAYERED:
        return anneal(problem, _centred(_by_barycentres(order)), moves, 60, single_share=16)[1], problem.rise
    candidates, share = [_in_layers(order, layered_positions(order.size, order.covers))], 14
    if is_bounded:
        upside_down = _additive(order.dual)
        upside_down[:, 1] *= -1
        candidates += [_additive(order), upside_down, _from_two_extensions(order, candidates[0][:, 0])]
    trials = [anneal(problem, _centred(start), moves // 4, 700, share) for start in candidates]
    _, best = min(trials, key=lambda trial: trial[0])
    _, best = min([*trials, anneal(problem, best, moves, 600, share)], key=lambda trial: trial[0])
    return anneal(problem, best, moves // 6, 0, share)[1], problem.rise


def _regular(order: Order, problem: Problem, moves: int) -> Indices:
    """A distributive lattice stays additive, so that a cube looks like a cube. Labels get their room by scaling."""
    bare = replace(problem, room=np.ones_like(problem.room), groups=[list(range(order.size)), *_chain_ideals(order)])
    start, moves = _centred(_additive(order)), max(1_600, moves)
    trials = [anneal(bare, start, moves // 12, heat, single_share=0) for heat in (0, 500)]
    _, positions = min(trials, key=lambda trial: trial[0])
    return anneal(replace(bare, groups=problem.groups), positions, moves // 16, 0, single_share=0)[1]


def _centred(positions: Indices) -> Indices:
    centred: Indices = positions - (positions.max(axis=0) + positions.min(axis=0)) // 2
    return centred


def _additive(order: Order) -> Indices:
    """Each node at the sum of one vector for each meet-irreducible above it. A chain of them shares a vector."""
    positions = np.zeros((order.size, 2), np.int64)
    for number, nodes in enumerate(_chain_ideals(order)):
        np.add.at(positions[:, 0], nodes, 2 * number - len(_chain_ideals(order)) + 1)
    positions[:, 1] = np.negative(order.depths)
    return positions


def _in_layers(order: Order, keys: ArrayLike) -> Indices:
    """Each node midway between its highest and its lowest possible level, and each level evenly spaced by key."""
    levels = (np.array(order.dual.depths) - order.depths + max(order.depths)) // 2
    if order.depths.count(0) == 1 < order.dual.depths.count(0):  # An iceberg hangs from its top.
        levels = max(order.depths) - np.array(order.depths)
    positions = np.column_stack([np.zeros_like(levels), levels])
    widest = np.bincount(levels).max()
    for level in np.unique(levels):
        nodes = np.flatnonzero(levels == level)
        gap = round(2 * (widest / len(nodes)) ** 0.5) if order.size > LARGEST_LAYERED else 2
        positions[nodes[np.argsort(np.take(keys, nodes), kind="stable")], 0] = (
            gap * np.arange(len(nodes)) - gap * (len(nodes) - 1) // 2
        )
    return positions


def _by_barycentres(order: Order) -> Indices:
    """Layers in which each node is drawn again and again toward the mean of its neighbours. Cheap for any size."""
    positions = _in_layers(order, _additive(order)[:, 0])
    own, other = np.array([*order.covers, *(cover[::-1] for cover in order.covers)], np.int64).reshape(-1, 2).T
    degrees = np.bincount(own, minlength=order.size) + 1
    for _ in range(20):
        positions = _in_layers(order, (positions[:, 0] + np.bincount(own, positions[other, 0], order.size)) / degrees)
    return positions


def _from_two_extensions(order: Order, keys: Indices) -> Indices:
    """The places in a leftmost and a rightmost linear extension as two axes. A planar lattice gets no crossing."""
    axes = np.zeros((2, order.size), np.int64)
    for axis, sign in zip(axes, (1, -1), strict=True):
        waiting, stack, previous = [len(uppers) for uppers in order.uppers], [0], 0
        while stack:
            node = stack.pop()
            axis[node], previous = axis[previous] + (not order.above[node] >> previous & 1), node
            for lower in sorted(order.lowers[node], key=lambda n: sign * keys[n]):
                waiting[lower] -= 1
                if not waiting[lower]:
                    stack.append(lower)
    depths = axes.sum(axis=0)
    for node, uppers in enumerate(order.uppers):
        depths[node] = max([depths[node], *(depths[upper] + 1 for upper in uppers)])
    return np.column_stack([2 * (axes[1] - axes[0]), -depths])
