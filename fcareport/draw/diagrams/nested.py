"""Nested diagrams: a copy of the inner diagram in a box at each node of the outer one.

The top box has a row to itself, so its copy is larger and carries the inner attributes. The other copies share one
size and one place for each count, which makes them easy to compare. A box without objects holds a small copy.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fcareport.core.bits import Floats
from fcareport.draw.diagrams import boxes
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.fitting import Fitting, Size
from fcareport.draw.diagrams.key import Key, LegendItem
from fcareport.draw.diagrams.labels import names_label, pill_width
from fcareport.draw.diagrams.lattices import ConceptDiagram, own_names
from fcareport.draw.diagrams.lettering import text_width
from fcareport.draw.diagrams.line_diagram import Inscription, Sketch, drawing, finished, layout_points
from fcareport.draw.diagrams.marks import Emphasis, highlighted
from fcareport.draw.diagrams.saved import positions_at, saved_spots
from fcareport.draw.diagrams.tallies import count_legend, count_text, pies_for
from fcareport.draw.figure import (
    FAINT_RADIUS,
    INK,
    LINE_HEIGHT,
    WHITE,
    Edge,
    Figure,
    Leader,
    Node,
    OuterNode,
    Text,
    Wedge,
    legible_width,
)
from fcareport.draw.look import PLAIN, Look
from fcareport.methods.nesting import Nesting
from fcareport.support.phrases import Phrase

NO_CONCEPT = Phrase("no concept: it has the same objects as a node below")
SOLID = (Wedge(INK["object"], 1),)
PADDING = 5
RADIUS, PIE_RADIUS = 5.5, 8.0
WIDENINGS = (1, 1.1, 1.2, 1.4, 1.7, 2, 2.5, 3, 4, 6, 10)
"""If a copy does not fit its share of the line, it gets these multiples of it."""
TOP_HEIGHT, WIDEST_COPY = 440, 330
LOWEST_COPY, TALLEST_COPY, ALL_COPIES = 230, 380, 1_200
"""The rows share the last height, within the first two."""
TOP_STRETCHES, COPY_STRETCHES = (1, 1.25, 1.6, 2, 2.6, 3.4), (0.55, 0.7, 0.85, 1, 1.3, 1.7)
COUNT_MARGIN = 4
SMALL_GAP, SMALL_DROP = 16, 15
"""Between the nodes in a box without objects."""
MOST_HEADING_LINES = 4


def nested_diagram(nesting: Nesting, look: Look = PLAIN) -> ConceptDiagram:
    """The pair (o, i) is node o * len(inner) + i. In an intent, the inner attributes follow the outer ones."""
    composer = _Composer(nesting, look)
    return ConceptDiagram(composer.figure(), composer.intents)


def _frames(width: float, height: float) -> list[Size]:
    return [Size(max(width, 60) * factor, height * factor) for factor in WIDENINGS]


def _in_box(content: Figure, box: OuterNode) -> Figure:
    """At the bottom, so that the copies in a row are level whatever their headings."""
    left, _, right, bottom = content.bounds()
    return content.moved(box.x - (left + right) / 2, box.y + box.height / 2 - PADDING - bottom)


def _snug(pill: Text, node: Node, radius: float) -> Text:
    """The pill shrunk to its count, and moved up to its node, which may be drawn smaller than `radius`."""
    width, slack = pill_width(pill.text), radius - FAINT_RADIUS if node.faint else 0
    is_beside = abs(pill.x - node.x) > pill.width / 2
    spare = (pill.width - width) / 2 + slack * is_beside
    x = min(max(node.x, pill.x - spare), pill.x + spare)
    return pill._replace(x=x, y=pill.y - slack * (not is_beside), width=width)


class _Composer:
    def __init__(self, nesting: Nesting, look: Look) -> None:
        self.nesting, self.look = nesting, look
        self.outer, self.inner = nesting.outer, nesting.inner
        self.shift = len(self.outer.context.attributes)
        self.intents = [a | b << self.shift for a in self.outer.intents for b in self.inner.intents]
        self.total = len(self.outer.context.objects)
        self.pies = pies_for(look)
        self.radius = PIE_RADIUS if self.pies else RADIUS
        self.key = Key(look.translations, self._legend(), look.note)

    def _legend(self) -> list[LegendItem]:
        words = self.look.translations
        legend = [*(self.pies.legend() if self.pies else []), count_legend(self.total, self.look.labels, words)]
        if not self.nesting.is_concept.all():
            legend.append(LegendItem(NO_CONCEPT().text(words), WHITE, faint=True))
        return legend

    def figure(self) -> Figure:
        outer_points = layout_points(self.outer.order, [1] * len(self.outer))
        line = legible_width(self.look.width)
        share = (line + boxes.GAP_ACROSS) / (boxes.columns(outer_points).max() + 1) - boxes.GAP_ACROSS
        rows = len(np.unique(outer_points[:, 1]))
        height = min(TALLEST_COPY, max(LOWEST_COPY, ALL_COPIES / rows))
        contents = self._contents(line - 2 * PADDING, Size(min(WIDEST_COPY, share - 2 * PADDING), height))

        bounds = [content.bounds() for content in contents]
        sizes = [Size(right - left + 2 * PADDING, bottom - top + 2 * PADDING) for left, top, right, bottom in bounds]
        placed = boxes.arranged(self.outer.order, outer_points, self._evened(sizes, outer_points))
        if spots := saved_spots(self.look.saved, self.outer.context, self.outer.intents):
            points = positions_at(spots, self.outer.order, np.array([box[:2] for box in placed]))
            placed = boxes.moved_apart(self.outer.order, points, [Size(box.width, box.height) for box in placed])
        return finished(self._joined(contents, placed), self.key, self.look)

    def _evened(self, sizes: Sequence[Size], points: Floats) -> list[Size]:
        """The boxes that hold a full copy get one width, and in each row one height."""
        full = [o for o in range(1, len(sizes)) if self.outer.support[o]]
        evened = list(sizes)
        for o in full:
            row = [other for other in full if points[other, 1] == points[o, 1]]
            evened[o] = Size(max(sizes[other].width for other in full), max(sizes[other].height for other in row))
        return evened

    def _contents(self, top_width: float, copy_frame: Size) -> list[Figure]:
        """What each box holds, with the inner lattice's numbers for its nodes."""
        size, others = len(self.inner), range(1, len(self.outer))
        widest = [max((self._count(o, i) for o in others), key=text_width, default="") for i in range(size)]
        copy = Sketch(self.inner.order, [Inscription(count=count) for count in widest])
        copy_fitting = Fitting(_frames(*copy_frame), COPY_STRETCHES, (1 / 60, 1 / 45), COUNT_MARGIN)
        pattern = self._drawn(copy, layout_points(self.inner.order, [1] * size), copy_fitting)

        context, words = self.inner.context, self.look.translations
        names = own_names(context.columns, self.look.inner_names or captions(context.attributes, words))
        own = [
            Inscription(names.get(extent, ()), count=self._count(0, i)) for i, extent in enumerate(self.inner.extents)
        ]
        top_fitting = Fitting(_frames(top_width, TOP_HEIGHT), TOP_STRETCHES, (1 / 150, 1 / 30), distortion_cost=2)
        top = self._drawn(Sketch(self.inner.order, own), np.array([node[:2] for node in pattern.nodes]), top_fitting)

        copies = [self._copy(o, pattern) if self.outer.support[o] else self._small_copy(o, pattern) for o in others]
        return [self._headed(0, top, top_width), *(self._headed(o, copies[o - 1], copy_frame.width) for o in others)]

    def _count(self, o: int, i: int) -> str:
        """Of the pairs without objects, only the one that is a concept says so."""
        count = int(self.nesting.counts[o, i])
        return count_text(count, self.total, self.look.labels) if count or self.nesting.is_concept[o, i] else ""

    def _drawn(self, sketch: Sketch, points: Floats, fitting: Fitting) -> Figure:
        return drawing(sketch, fitting.fit(points, sketch.covers, sketch.labels(self.look), self.radius), self.key)

    def _copy(self, o: int, pattern: Figure) -> Figure:
        """The pattern with this box's counts. Its pills keep their room for now, so that all copies are one size."""
        texts = [text._replace(text=self._count(o, text.node)) for text in pattern.texts if text.node is not None]
        leaders = [leader for leader in pattern.leaders if self._count(o, leader.node)]
        return replace(pattern, texts=texts, leaders=leaders)

    def _small_copy(self, o: int, pattern: Figure) -> Figure:
        """Only its bottom is a concept. The other nodes are faint, and move as close together as those can."""
        points = np.array([node[:2] for node in pattern.nodes])
        least_drop = min(np.diff(np.unique(points[:, 1])), default=1)
        small = np.column_stack([boxes.columns(points) * SMALL_GAP, points[:, 1] / least_drop * SMALL_DROP])
        points = np.where(np.ptp(small, axis=0) < np.ptp(points, axis=0), small, points)
        nodes = [Node(x, y) for x, y in points.tolist()]
        bottom, count = len(nodes) - 1, self._count(o, len(nodes) - 1)
        y = nodes[bottom].y + self.radius + 2 + LINE_HEIGHT / 2
        pill = Text(nodes[bottom].x, y, pill_width(count), count, "count", bottom)
        return replace(pattern, nodes=nodes, texts=[pill], leaders=[])

    def _headed(self, o: int, content: Figure, width: float) -> Figure:
        """With the outer node's own attributes above it."""
        context, words = self.outer.context, self.look.translations
        all_names = own_names(context.columns, self.look.attribute_names or captions(context.attributes, words))
        if not (names := all_names.get(self.outer.extents[o])):
            return content
        left, top, right, _ = content.bounds()
        label = names_label(o, "attribute", names, words, len(self.outer) + len(self.inner))
        fitting = [
            w for w in label.wordings if w.width <= max(width, right - left) and len(w.lines) <= MOST_HEADING_LINES
        ]
        lines = self.key.lines_of(label, min(fitting or label.wordings, key=lambda wording: wording.cost))
        first = top - PADDING - (len(lines) - 0.5) * LINE_HEIGHT
        heading = [
            Text((left + right) / 2, first + row * LINE_HEIGHT, text_width(line), line, "attribute", outer=o)
            for row, line in enumerate(lines)
        ]
        return replace(content, texts=[*heading, *content.texts])

    def _joined(self, contents: Sequence[Figure], placed: Sequence[OuterNode]) -> Figure:
        """The contents in their boxes, and their nodes numbered as pairs."""
        starts = range(0, len(self.intents), len(self.inner))
        covers = [(start + lower, start + upper) for start in starts for lower, upper in self.inner.order.covers]
        marks, outer_marks = self._marks(covers)
        radius = min(content.radius for content in contents)
        nodes: list[Node] = []
        texts: list[Text] = []
        leaders: list[Leader] = []
        for o, start in enumerate(starts):
            content = _in_box(contents[o], placed[o])
            nodes += [self._pair(o, i, node, marks.of_node(start + i)) for i, node in enumerate(content.nodes)]
            leaders += [leader._replace(node=start + leader.node) for leader in content.leaders]
            with_leader = {leader.node for leader in content.leaders}
            for text in content.texts:
                if text.node is None:
                    texts.append(text)
                elif text.text:
                    is_loose = text.role == "count" and text.node not in with_leader
                    fitted = _snug(text, nodes[start + text.node], radius) if is_loose else text
                    texts.append(fitted._replace(node=start + text.node))
        edges = [Edge(a, b, marks.of_cover(a, b), faint=nodes[a].faint or nodes[b].faint) for a, b in covers]
        outer_edges = [Edge(a, b, outer_marks.of_cover(a, b)) for a, b in self.outer.order.covers]
        return Figure(nodes, edges, texts, leaders, radius, outer_nodes=placed, outer_edges=outer_edges)

    def _pair(self, o: int, i: int, node: Node, mark: str) -> Node:
        if not self.nesting.is_concept[o, i]:
            return Node(node.x, node.y, faint=True)
        return Node(node.x, node.y, self.pies.wedges(self.nesting.extent(o, i)) if self.pies else SOLID, mark)

    def _marks(self, covers: Sequence[tuple[int, int]]) -> tuple[Emphasis, Emphasis]:
        """Those of the pairs, and those of the outer diagram."""
        witness = Emphasis(dict.fromkeys(self.look.marked, "marked"))
        if (wanted := self.look.highlight) is None:
            return witness, Emphasis()
        outer, inner = self.outer.context, self.inner.context
        extent = outer.extent(wanted & outer.all_attributes) & inner.extent(wanted >> self.shift)
        marks = highlighted(outer.intent(extent) | inner.intent(extent) << self.shift, self.intents, covers)
        return marks | witness, highlighted(outer.intent(extent), self.outer.intents, self.outer.order.covers)
