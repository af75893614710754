"""Diagrams of the attribute topology and of its search trees."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from fcareport.core.bits import Bits, Floats, members
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.key import Key, KeyEntry
from fcareport.draw.diagrams.lettering import shortened, text_width, wrapped
from fcareport.draw.diagrams.line_diagram import finished
from fcareport.draw.diagrams.placement import struck
from fcareport.draw.figure import LINE_HEIGHT, RADIUS, Edge, Figure, Node, Text
from fcareport.draw.look import PLAIN, Look
from fcareport.methods.topology import Outcome, PathEnd, Topology
from fcareport.support.phrases import Phrase

MOST_EDGE_LABELS = 60
GROWTHS, LARGEST_RING = (1, 1.2, 1.45, 1.75), 380
CLASSES = ("vertex", "link")
FOUND_BEFORE, DROPPED = Phrase("found before"), Phrase("dropped")
_ALONG = np.array(sorted((step / 32 for step in range(3, 30)), key=lambda share: abs(share - 0.5)))
"""Places on an edge, from its middle outward."""


def set_caption(names: Sequence[str], width: float = 90) -> str:
    """A set on one line; "+4" stands for four more."""
    count = 1
    while count < len(names) and text_width(",".join(names[: count + 1])) <= width:
        count += 1
    return shortened(",".join(names[:count]), 1.5 * width) + (f" +{len(names) - count}" if count < len(names) else "")


def topology_diagram(
    topology: Topology, attributes: Sequence[int], object_names: Sequence[str], look: Look = PLAIN
) -> Figure:
    """The attributes on a circle, so that no edge touches a third node.

    An edge is labelled with the objects that its ends share. If every place on it is crossed by another edge, its
    label goes into the key.
    """
    ring = _ring(attributes, lambda m, n: bool(topology.neighbours[m] >> n & 1))
    all_names = look.attribute_names or captions(topology.context.attributes, look.translations)
    names = [all_names[m] for m in ring]
    edges, shared = _links(topology, ring)
    labels = [_caption(bits, object_names, 60) for bits in shared] if len(edges) <= MOST_EDGE_LABELS else []

    angles = 2 * np.pi * np.arange(len(ring)) / len(ring) - np.pi / 2 * (1 + (len(ring) == 2))
    directions = np.column_stack([np.cos(angles), np.sin(angles)]).round(6)
    smallest = 45 + 11.0 * len(ring) + 3.5 * len(labels)
    attempts = []
    for growth in GROWTHS:
        points = directions * smallest * growth * [1.2, 1]
        attempts.append((points, _edge_labels(labels, points, edges)))
        if len(attempts[-1][1]) == len(labels) or smallest * growth > LARGEST_RING:
            break
    points, placed = max(attempts, key=lambda attempt: len(attempt[1]))

    key = Key(look.translations)
    for number, (edge, label) in enumerate(zip(edges, labels, strict=False)):
        if number not in placed:
            ends = (shortened(names[node], 200) for node in edge[:2])
            key.entries.append(KeyEntry(" – ".join(ends) + ":", "object", [label]))
    texts = list(placed.values())
    for node, name in enumerate(names):
        texts += _outside(name, node, points[node], directions[node])
    nodes = [Node(x, y) for x, y in points.tolist()]
    return finished(Figure(nodes, edges, texts, classes=CLASSES), key, look)


def _links(topology: Topology, ring: Sequence[int]) -> tuple[list[Edge], list[Bits]]:
    """The edges between places on the ring, and the objects on each."""
    edges, shared = [], []
    for (i, m), (j, n) in combinations(enumerate(ring), 2):
        if common := topology.context.columns[m] & topology.context.columns[n]:
            if topology.adjacency(m, n) and topology.adjacency(n, m):
                edges.append(Edge(i, j, dashed=bool(topology.hosts[m] or topology.hosts[n]), arrowheads=2))
            else:
                tail, head = (i, j) if topology.adjacency(m, n) else (j, i)
                edges.append(Edge(tail, head, arrowheads=1))
            shared.append(common)
    return edges, shared


def _outside(name: str, node: int, point: Floats, direction: Floats) -> list[Text]:
    """A name beside its node, away from the middle of the ring."""
    lines, texts = wrapped(shortened(name, 390), 130), []
    (x, y), (across, down) = point.tolist(), direction.tolist()
    side = 0 if abs(across) < 0.1 else math.copysign(1, across)
    middle = y + down * (10 + len(lines) * LINE_HEIGHT / 2)
    for row, line in enumerate(lines):
        width, offset = text_width(line), (row - (len(lines) - 1) / 2) * LINE_HEIGHT
        texts.append(Text(x + across * 12 + side * width / 2, middle + offset, width, line, "attribute", node))
    return texts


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


def _edge_labels(labels: Sequence[str], points: Floats, edges: Sequence[Edge]) -> dict[int, Text]:
    """By edge, the labels that have a place on it which no other edge, arrowhead or label touches."""
    ends = points[[edge[:2] for edge in edges]] if labels else np.zeros((0, 2, 2))
    free_places = [_free_places(ends, number, text_width(label) / 2 + 2) for number, label in enumerate(labels)]

    placed: dict[int, Text] = {}
    for number in sorted(range(len(labels)), key=lambda number: len(free_places[number])):
        for x, y, half_width, _ in free_places[number]:
            if all(abs(x - t.x) > half_width + t.width / 2 or abs(y - t.y) > LINE_HEIGHT for t in placed.values()):
                placed[number] = Text(x, y, text_width(labels[number]), labels[number], "object")
                break
    return placed


def _free_places(ends: Floats, own: int, half_width: float) -> list[list[float]]:
    """The boxes along one edge that keep clear of its arrowheads and of the other edges."""
    (start, end), halves = ends[own], np.array([half_width, LINE_HEIGHT / 2])
    centres = start + _ALONG[:, None] * (end - start)
    boxes = np.hstack([centres, np.broadcast_to(halves, centres.shape)])
    at_a_tip = (abs(centres[:, None] - ends[own]) < halves + (RADIUS + 10)).all(axis=2).any(axis=1)
    crossed = struck(boxes, ends)
    crossed[:, own] = at_a_tip
    places: list[list[float]] = boxes[~crossed.any(axis=1)].tolist()
    return places


def tree_diagram(
    tree: Sequence[PathEnd], attribute_names: Sequence[str], object_names: Sequence[str], look: Look = PLAIN
) -> Figure:
    """The tree grows to the right. Each node has its attribute above and its extent below."""
    nodes: list[Node] = []
    edges, texts = [], []
    notes = {Outcome.SEEN: FOUND_BEFORE().text(look.translations), Outcome.DROPPED: DROPPED().text(look.translations)}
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
    extents = [_caption(end.extent, object_names, 80) for end in tree]

    # Leaves take a row each, a parent the middle of its children, and each depth is as wide as its widest label.
    depths, rows, leaves = [0] * len(tree), [0.0] * len(tree), 0
    for number, end in enumerate(tree):
        depths[number] = 0 if end.parent is None else depths[end.parent] + 1
        rows[number], leaves = leaves, leaves + (not children[number])
    for number in reversed(range(len(tree))):
        if children[number]:
            rows[number] = (rows[children[number][0]] + rows[children[number][-1]]) / 2
    widths = [0.0] * (max(depths) + 1)
    for depth, name, extent in zip(depths, names, extents, strict=True):
        widths[depth] = max(widths[depth], text_width(name), text_width(extent))
    columns = np.cumsum([0, *(max(75, width + 45) for width in widths[1:])]).tolist()

    for number, end in enumerate(tree):
        x, y = columns[depths[number]], 50.0 * rows[number]
        nodes.append(Node(x, y, dashed=end.outcome is Outcome.FALSE_INTENT))
        side = -1 if children[number] else 1
        for line, role, rise in ((names[number], "attribute", -1), (extents[number], "object", 1)):
            width = text_width(line)
            shift = (side * (width / 2 + 11), rise * 8) if side > 0 or not number else (4 - width / 2, rise * 16)
            texts.append(Text(x + shift[0], y + shift[1], width, line, role, number))
        if note := notes.get(end.outcome):
            start = x + 22 + max(text_width(names[number]), text_width(extents[number]))
            texts.append(Text(start + text_width(note) / 2, y, text_width(note), note, "note", number))
    return finished(Figure(nodes, edges, texts, classes=CLASSES), Key(look.translations), look)
