"""Diagrams of the attribute topology and of its search trees."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from fcareport.core.bits import Bits, Floats, Indices, members
from fcareport.draw.diagrams.labels import box_costs, choose_spots
from fcareport.draw.diagrams.lettering import name_lines, shortened, text_width
from fcareport.draw.figure import LINE_HEIGHT, RADIUS, Edge, Figure, Node, Text, framed
from fcareport.draw.look import PLAIN, Look
from fcareport.methods.topology import Outcome, PathEnd, Topology

MOST_EDGE_LABELS = 60
_ALONG = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8])


def set_caption(names: Sequence[str], width: float = 90) -> str:
    """A set on one line; "+4" stands for four more."""
    count = 1
    while count < len(names) and text_width(",".join(names[: count + 1])) <= width:
        count += 1
    return shortened(",".join(names[:count]), 1.5 * width) + (f" +{len(names) - count}" if count < len(names) else "")


def topology_diagram(
    topology: Topology, attributes: Sequence[int], object_names: Sequence[str], look: Look = PLAIN
) -> Figure:
    """The attributes on a circle, so that no edge touches a third node."""
    ring = _ring(attributes, lambda m, n: bool(topology.neighbours[m] >> n & 1))
    edges, shared = [], []
    for (i, m), (j, n) in combinations(enumerate(ring), 2):
        if common := topology.context.columns[m] & topology.context.columns[n]:
            if topology.adjacency(m, n) and topology.adjacency(n, m):
                edges.append(Edge(i, j, dashed=bool(topology.hosts[m] or topology.hosts[n]), arrowheads=2))
            else:
                edges.append(Edge(*((i, j) if topology.adjacency(m, n) else (j, i)), arrowheads=1))
            shared.append(common)
    captions = [_caption(bits, object_names, 60) for bits in shared] if len(edges) <= MOST_EDGE_LABELS else []

    angles = 2 * np.pi * np.arange(len(ring)) / len(ring) - np.pi / 2 * (1 + (len(ring) == 2))
    directions = np.column_stack([np.cos(angles), np.sin(angles)]).round(6)
    radius = 45 + 11.0 * len(ring) + 3.5 * len(captions)
    while True:
        points = directions * radius * [1.2, 1]
        texts, overlaps = _edge_labels(captions, points, np.array([edge[:2] for edge in edges]))
        if not overlaps or radius > 600:
            break
        radius *= 1.2
    for i, m in enumerate(ring):
        lines = name_lines([topology.context.attributes[m]], 130, 2)
        (x, y), (across, down) = points[i].tolist(), directions[i].tolist()
        side = 0 if abs(across) < 0.1 else math.copysign(1, across)
        middle = y + down * (10 + len(lines) * LINE_HEIGHT / 2)
        for row, line in enumerate(lines):
            width, offset = text_width(line), (row - (len(lines) - 1) / 2) * LINE_HEIGHT
            texts.append(Text(x + across * 12 + side * width / 2, middle + offset, width, line, "attribute", i))
    nodes = [Node(x, y) for x, y in points.tolist()]
    return framed(nodes, edges, texts, [], RADIUS, ("vertex", "link"))


def _caption(objects: Bits, names: Sequence[str], width: float) -> str:
    return set_caption([names[g] for g in members(objects)], width)


def _ring(attributes: Sequence[int], are_joined: Callable[[int, int], bool]) -> list[int]:
    """An order in which joined attributes stand near each other: each is put where its edges are shortest."""
    ring: list[int] = []

    def length(order: list[int]) -> int:
        return sum(
            min(j - i, len(order) - j + i) for (i, m), (j, n) in combinations(enumerate(order), 2) if (m, n) in joined
        )

    joined = {(m, n) for m in attributes for n in attributes if are_joined(m, n)}
    for m in attributes:
        ring = min(([*ring[:i], m, *ring[i:]] for i in range(len(ring), 0, -1)), key=length, default=[m])
    return ring


def _edge_labels(captions: list[str], points: Floats, ends: Indices) -> tuple[list[Text], int]:
    if not captions:
        return [], 0
    half = np.array([(text_width(caption) / 2, LINE_HEIGHT / 2) for caption in captions])
    lines = points[ends]
    x, y = (lines[:, 0, k, None] * (1 - _ALONG) + lines[:, 1, k, None] * _ALONG for k in (0, 1))
    costs = box_costs(x, y, half, points, lines, RADIUS + 10, per_edge=3) + abs(_ALONG - 0.5)
    chosen, overlaps, _ = choose_spots(x, y, half, costs)
    spots = enumerate(zip(captions, chosen, strict=True))
    return [
        Text(x[i, spot], y[i, spot], 2 * half[i, 0], caption, "object", None) for i, (caption, spot) in spots
    ], overlaps


def tree_diagram(
    tree: Sequence[PathEnd], attribute_names: Sequence[str], object_names: Sequence[str], look: Look = PLAIN
) -> Figure:
    """The tree grows to the right. Each node has its attribute above and its extent below."""
    nodes: list[Node] = []
    edges, texts = [], []
    notes = {Outcome.SEEN: "found before", Outcome.DROPPED: "dropped"}
    children: list[list[int]] = [[] for _ in tree]
    for number, end in enumerate(tree):
        if end.parent is not None:
            children[end.parent].append(number)
            edges.append(
                Edge(
                    end.parent,
                    number,
                    dashed=tree[end.parent].outcome is Outcome.FALSE_INTENT and end.extent == tree[end.parent].extent,
                )
            )
    names = [shortened(attribute_names[end.attribute], 130) for end in tree]
    captions = [_caption(end.extent, object_names, 80) for end in tree]

    # Leaves take a row each, a parent the middle of its children, and each depth is as wide as its widest label.
    depths, rows, leaves = [0] * len(tree), [0.0] * len(tree), 0
    for number, end in enumerate(tree):
        depths[number] = 0 if end.parent is None else depths[end.parent] + 1
        rows[number], leaves = leaves, leaves + (not children[number])
    for number in reversed(range(len(tree))):
        if children[number]:
            rows[number] = (rows[children[number][0]] + rows[children[number][-1]]) / 2
    widths = [0.0] * (max(depths) + 1)
    for depth, name, caption in zip(depths, names, captions, strict=True):
        widths[depth] = max(widths[depth], text_width(name), text_width(caption))
    columns = np.cumsum([0, *(max(75, width + 45) for width in widths[1:])]).tolist()

    for number, end in enumerate(tree):
        x, y = columns[depths[number]], 50.0 * rows[number]
        nodes.append(Node(x, y, dashed=end.outcome is Outcome.FALSE_INTENT))
        side = -1 if children[number] else 1
        for line, role, rise in ((names[number], "attribute", -1), (captions[number], "object", 1)):
            width = text_width(line)
            shift = (side * (width / 2 + 11), rise * 8) if side > 0 or not number else (4 - width / 2, rise * 16)
            texts.append(Text(x + shift[0], y + shift[1], width, line, role, number))
        if note := notes.get(end.outcome):
            start = x + 22 + max(text_width(names[number]), text_width(captions[number]))
            texts.append(Text(start + text_width(note) / 2, y, text_width(note), note, "note", number))
    return framed(nodes, edges, texts, [], RADIUS, ("vertex", "link"))
