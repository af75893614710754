"""Line diagrams of ordered sets, in three steps: lay out the nodes, fit the labels, and put the figure together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from fcareport.core.bits import Bits, Floats, Indices
from fcareport.core.order import Order
from fcareport.draw.diagrams.attribute_order import in_attribute_order
from fcareport.draw.diagrams.fitting import UNBOUNDED, Fit, Fitting, Size, fit_in_place
from fcareport.draw.diagrams.key import Key, LegendItem
from fcareport.draw.diagrams.labels import Label, count_label, names_label
from fcareport.draw.diagrams.lettering import text_width
from fcareport.draw.diagrams.marks import Emphasis
from fcareport.draw.diagrams.placement import Placed
from fcareport.draw.diagrams.saved import Spots, positions_at
from fcareport.draw.figure import (
    LINE_HEIGHT,
    PAGE_HEIGHT,
    RADIUS,
    Edge,
    Figure,
    Leader,
    Node,
    Text,
    Wedge,
    legible_width,
)
from fcareport.draw.layout.positions import lay_out
from fcareport.draw.look import Look
from fcareport.settings.views import FigureSettings

STEP = 28.0
"""The length of a step of the layout, before it is stretched."""
MOST_FOR_PRINT, MOST_FOR_SCREEN = 35, 80
"""Up to these many nodes, a diagram is fitted to the line of a paper, and to a screen."""
TALLEST_KEY_ON_SCREEN = 500
SCREEN = Size(1_800, 1_700)
"""Fitted into 1,200 pixels, this leaves labels of 9."""


@dataclass(frozen=True)
class Inscription:
    """What stands at a node, and how its disc is filled."""

    attributes: Sequence[str] = ()
    objects: Sequence[str] = ()
    count: str = ""
    wedges: tuple[Wedge, ...] = ()


@dataclass(frozen=True)
class Sketch:
    """A diagram before anything has a place."""

    order: Order
    inscriptions: Sequence[Inscription]
    radius: float = RADIUS
    legend: Sequence[LegendItem] = ()
    marks: Emphasis = field(default_factory=Emphasis)
    saved: Spots = field(default_factory=dict)
    intents: Sequence[Bits] = ()
    """Those of the nodes, if the diagram counts its objects and does not name them."""

    @property
    def covers(self) -> Indices:
        return np.array(self.order.covers, np.int64).reshape(-1, 2)

    def labels(self, look: Look) -> list[Label]:
        labels = []
        named = sum(bool(own.attributes) + bool(own.objects) for own in self.inscriptions)
        for node, own in enumerate(self.inscriptions):
            for role, names in (("attribute", own.attributes), ("object", own.objects)):
                if names:
                    labels.append(names_label(node, role, names, look.translations, named))
            if own.count:
                labels.append(count_label(node, own.count))
        return labels


def line_diagram(sketch: Sketch, look: Look, effort: float = 1) -> Figure:
    labels = sketch.labels(look)
    if sketch.intents:
        points = compact_points(sketch.order, sketch.intents, effort)
    else:
        points = layout_points(sketch.order, _room(labels, sketch.order.size), effort)
    fit = _fitting(sketch.order.size, look.width).fit(points, sketch.covers, labels, sketch.radius)
    if sketch.saved:
        points = positions_at(sketch.saved, sketch.order, fit.points)
        fit = fit_in_place(points, sketch.covers, labels, sketch.radius)
    key = Key(look.translations, list(sketch.legend), look.note)
    return finished(drawing(sketch, fit, key), key, look)


def layout_points(order: Order, room: Sequence[int], effort: float = 1) -> Floats:
    """Return the position of each node in the figure's units, before any stretching."""
    grid, rise = remembered_layout(order.size, tuple(order.covers), tuple(room), effort)
    return np.ascontiguousarray(grid * [STEP, -STEP * rise], np.float64)


def compact_points(order: Order, intents: Sequence[Bits], effort: float = 1) -> Floats:
    """Return the positions of a diagram that counts its objects. They are the same alone, nested and in the browser."""
    return in_attribute_order(layout_points(order, [1] * order.size, effort), intents)


@lru_cache(maxsize=256)
def remembered_layout(
    size: int, covers: tuple[tuple[int, int], ...], room: tuple[int, ...], effort: float
) -> tuple[Floats, int]:
    """Lay out an ordered set, or return its earlier layout: many small diagrams have the same shape."""
    return lay_out(Order(size, covers), room, effort)


def _room(labels: Sequence[Label], size: int) -> list[int]:
    """The steps that each node would like on either side: two where a label is wide however it is worded."""
    room = [1] * size
    for label in labels:
        if min(label.wordings, key=lambda wording: wording.cost).width > 2.4 * STEP:
            room[label.node] = 2
    return room


def _print_frames(line: float) -> list[Size]:
    """Return the frames to try: those that fill the line with labels of 7, 6 and 5 points, a screen, and no bound."""
    widths = [legible_width(line * factor) for factor in (1, 1.18, 1.42)]
    return [*(Size(width, max(legible_width(PAGE_HEIGHT), 1.5 * width)) for width in widths), SCREEN, UNBOUNDED]


def _fitting(size: int, line: float) -> Fitting:
    """Return how to fit a diagram of this many nodes. A large one gets fewer attempts, since each costs more."""
    if size <= MOST_FOR_PRINT:
        return Fitting(_print_frames(line))
    if size <= MOST_FOR_SCREEN:
        return Fitting([SCREEN, UNBOUNDED], (1, 1.3, 1.7, 2.3), size_costs=(1 / 20, 1 / 20))
    return Fitting([UNBOUNDED], (1, 1.5) if size <= 2 * MOST_FOR_SCREEN else (1,), size_costs=(1 / 20, 1 / 20))


def drawing(sketch: Sketch, fit: Fit, key: Key) -> Figure:
    """The nodes, edges and labels. Names that were left out go into `key`, in the order of reading."""
    marks = sketch.marks
    nodes = [
        Node(x, y, own.wedges, marks.of_node(node))
        for node, ((x, y), own) in enumerate(zip(fit.points.tolist(), sketch.inscriptions, strict=True))
    ]
    edges = [Edge(lower, upper, marks.of_cover(lower, upper)) for lower, upper in sketch.order.covers]
    labels = sorted(fit.placement.labels, key=lambda placed: (nodes[placed.label.node].y, nodes[placed.label.node].x))
    texts = [text for placed in labels for text in _texts(placed, key.lines_of(placed.label, placed.wording))]
    leaders = [_leader(placed, nodes[placed.label.node]) for placed in labels if placed.has_leader]
    return Figure(nodes, edges, texts, leaders, fit.radius)


def finished(figure: Figure, key: Key, look: Look) -> Figure:
    """Return the figure with its key under it, in its frame, and with its settings for print."""
    figure = replace(figure, printing=FigureSettings(look.width, look.greyscale))
    whole = key.under(figure, legible_width(look.width)).framed()
    if key.entries and whole.height > figure.framed().height + TALLEST_KEY_ON_SCREEN:
        return replace(whole, for_screen=key.abridged().under(figure, legible_width(look.width)).framed())
    return whole


def _texts(placed: Placed, lines: Sequence[str]) -> list[Text]:
    """Return the lines of a label. Beside a node, they are flush with the side that faces it."""
    label, wording, texts = placed.label, placed.wording, []
    for row, line in enumerate(lines):
        width = wording.width if label.role == "count" else text_width(line)
        x = placed.x + placed.side * (width - wording.width) / 2
        y = placed.y - wording.height / 2 + (row + 0.5) * LINE_HEIGHT
        texts.append(Text(x, y, width, line, label.role, label.node))
    return texts


def _leader(placed: Placed, node: Node) -> Leader:
    """Return the line from a node to the nearest point of its label."""
    across, down = placed.wording.width / 2, placed.wording.height / 2
    x = min(max(node.x, placed.x - across), placed.x + across)
    y = min(max(node.y, placed.y - down), placed.y + down)
    return Leader(placed.label.node, x, y, placed.label.role)
