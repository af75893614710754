"""Diagrams of the attribute topology and of its search trees."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from fcareport.core.bits import Bits, Floats, members
from fcareport.core.order import Order
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.key import Key, KeyEntry
from fcareport.draw.diagrams.lettering import shortened, text_width, wrapped
from fcareport.draw.diagrams.line_diagram import finished
from fcareport.draw.diagrams.placement import struck
from fcareport.draw.figure import LINE_HEIGHT, RADIUS, Edge, Figure, Node, Point, Text, legible_width
from fcareport.draw.look import PLAIN, Look
from fcareport.methods.topology import Outcome, PathEnd, Topology
from fcareport.support.phrases import Phrase

MOST_EDGE_LABELS = 60
GROWTHS, LARGEST_RING = (1, 1.2, 1.45, 1.75), 380
CLASSES = ("vertex", "link")
NARROWEST_RING, NAME_GAP = 120, 12
LEAST_SCALE, PRINTED_PAGE = 0.72, 640
"""A page shows these diagrams with labels of at least 10 pixels, unless they would then be wider than paper."""
NOTES = {Outcome.SEEN: Phrase("found before"), Outcome.DROPPED: Phrase("dropped")}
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
    """Draw the attributes on a ring, so that no edge touches a third node.

    An edge is labelled with the objects that its ends share. If every place on it is crossed by another edge, its
    label goes into the key.
    """
    ring = _ring(attributes, lambda m, n: bool(topology.neighbours[m] >> n & 1))
    all_names = look.attribute_names or captions(topology.context.attributes, look.translations)
    names = [all_names[m] for m in ring]
    edges, shared = _links(topology, ring)
    labels = [_caption(bits, object_names, 60) for bits in shared] if len(edges) <= MOST_EDGE_LABELS else []

    directions = _directions(len(ring))
    widest_name = max((text_width(line) for name in names for line in _name_lines(name)), default=0)
    half_width = max(NARROWEST_RING, legible_width(look.width) / 2 - NAME_GAP - widest_name)
    points, placed = _ring_with_labels(directions, half_width, labels, edges)

    key = Key(look.translations)
    for number, (edge, label) in enumerate(zip(edges, labels, strict=False)):
        if number not in placed:
            ends = (shortened(names[node], 200) for node in edge[:2])
            key.entries.append(KeyEntry(" – ".join(ends) + ":", "object", [label]))
    texts = list(placed.values())
    for node, name in enumerate(names):
        texts += _outside(name, node, points[node], directions[node])
    nodes = [Node(x, y) for x, y in points.tolist()]
    return _finished(Figure(nodes, edges, texts), key, look)


def _directions(count: int) -> Floats:
    """Return evenly spaced directions from the middle of a ring: the first is up or, if there are two, left."""
    first = -np.pi if count == 2 else -np.pi / 2
    angles = first + 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(6)


def _ring_with_labels(
    directions: Floats, half_width: float, labels: Sequence[str], edges: Sequence[Edge]
) -> tuple[Floats, dict[int, Text]]:
    """Return the points and the edge labels of the smallest ring that holds the most labels.

    A ring that has reached `half_width` grows only in height.
    """
    smallest = 45 + 11.0 * len(directions) + 3.5 * len(labels)
    attempts = []
    for growth in GROWTHS:
        radius = min(smallest * growth, LARGEST_RING)
        points = directions * [min(1.2 * radius, half_width), radius]
        placed = _edge_labels(labels, points, edges)
        attempts.append((points, placed))
        if len(placed) == len(labels) or radius == LARGEST_RING:
            break
    return max(attempts, key=lambda attempt: len(attempt[1]))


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


def _name_lines(name: str) -> list[str]:
    return wrapped(shortened(name, 390), 130)


def _outside(name: str, node: int, point: Floats, direction: Floats) -> list[Text]:
    """A name beside its node, away from the middle of the ring."""
    lines, texts = _name_lines(name), []
    (x, y), (across, down) = point.tolist(), direction.tolist()
    side = 0 if abs(across) < 0.1 else math.copysign(1, across)
    middle = y + down * (10 + len(lines) * LINE_HEIGHT / 2)
    for row, line in enumerate(lines):
        width, offset = text_width(line), (row - (len(lines) - 1) / 2) * LINE_HEIGHT
        texts.append(Text(x + across * NAME_GAP + side * width / 2, middle + offset, width, line, "attribute", node))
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
    """Draw a search tree that grows to the right. Each node has its attribute above and its extent below."""
    edges = [
        Edge(end.parent, number, dashed=_replaces(end, tree[end.parent]))
        for number, end in enumerate(tree)
        if end.parent is not None
    ]
    order = Order(len(tree), [(edge.head, edge.tail) for edge in edges])
    names = [shortened(attribute_names[end.attribute], 130) for end in tree]
    extents = [_caption(end.extent, object_names, 80) for end in tree]
    widths = [max(text_width(name), text_width(extent)) for name, extent in zip(names, extents, strict=True)]

    nodes, texts = [], []
    for number, (end, (x, y)) in enumerate(zip(tree, _tree_points(order, widths), strict=True)):
        nodes.append(Node(x, y, dashed=end.outcome is Outcome.FALSE_INTENT))
        is_leaf = not order.lowers[number]
        for line, role, downward in ((names[number], "attribute", -1), (extents[number], "object", 1)):
            width = text_width(line)
            if is_leaf:
                across, down = width / 2 + 11, 8
            else:  # To the left and, but for the root, clear of the edge that comes from there.
                across, down = (4 - width / 2, 16) if number else (-width / 2 - 11, 8)
            texts.append(Text(x + across, y + downward * down, width, line, role, number))
        if end.outcome in NOTES:
            note = NOTES[end.outcome]().text(look.translations)
            texts.append(
                Text(x + 22 + widths[number] + text_width(note) / 2, y, text_width(note), note, "note", number)
            )
    return _finished(Figure(nodes, edges, texts), Key(look.translations), look)


def _replaces(end: PathEnd, parent: PathEnd) -> bool:
    """Whether the parent is a false intent whose place this node takes."""
    return parent.outcome is Outcome.FALSE_INTENT and end.extent == parent.extent


def _tree_points(tree: Order, widths: Sequence[float]) -> list[Point]:
    """Return each node's place. Leaves take a row each, and a parent stands midway between its children."""
    rows = {leaf: float(row) for row, leaf in enumerate(node for node in range(len(tree)) if not tree.lowers[node])}
    for node in reversed(range(len(tree))):
        if children := tree.lowers[node]:
            rows[node] = (rows[children[0]] + rows[children[-1]]) / 2
    widest = [0.0] * (tree.height + 1)
    for depth, width in zip(tree.depths, widths, strict=True):
        widest[depth] = max(widest[depth], width)
    columns = np.cumsum([0, *(max(75, width + 45) for width in widest[1:])]).tolist()
    return [(columns[tree.depths[node]], 50 * rows[node]) for node in range(len(tree))]


def _finished(figure: Figure, key: Key, look: Look) -> Figure:
    figure = finished(replace(figure, classes=CLASSES), key, look)
    return replace(figure, least_width=min(LEAST_SCALE * figure.width, PRINTED_PAGE))
