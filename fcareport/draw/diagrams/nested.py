"""Nested diagrams: a copy of the inner diagram in a box at each node of the outer one.

The top box has a row to itself, so its copy is larger and carries the inner attributes. The other copies share one
size and one place for each count, which makes them easy to compare. If the figure fits a page only without those
counts, each of these copies keeps just the count of its top. A box without objects holds a small copy.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from fcareport.core.order import Order
from fcareport.draw.diagrams import boxes
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.copies import dotted_copy, empty_copy
from fcareport.draw.diagrams.fitting import LABEL_HEADROOM, Fit, Fitting, Size
from fcareport.draw.diagrams.key import Key, LegendItem
from fcareport.draw.diagrams.labels import Label, names_label, pill_width
from fcareport.draw.diagrams.lattices import ConceptDiagram, own_names
from fcareport.draw.diagrams.lettering import text_width
from fcareport.draw.diagrams.line_diagram import Inscription, Sketch, compact_points, drawing, finished
from fcareport.draw.diagrams.marks import Emphasis, highlighted
from fcareport.draw.diagrams.saved import Spots, positions_at, saved_spots
from fcareport.draw.diagrams.tallies import count_legend, count_text, pies_for
from fcareport.draw.figure import (
    FAINT_RADIUS,
    INK,
    LINE_HEIGHT,
    PAGE_HEIGHT,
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
WIDEST_COPY, GAP_DOWN = 330, 24
MOST_HEADING_LINES = 4
PAGE = Size(345, 550)
"""The text of an article's page, in points."""
WIDENINGS = (1.1, 1.2, 1.4, 1.7, 2, 2.5, 3, 4, 6, 10)
"""If a copy's labels find no room in its frame, it gets these multiples of the frame."""
TOP_STRETCHES, COPY_STRETCHES = (1, 1.25, 1.6, 2, 2.6, 3.4), (0.55, 0.7, 0.85, 1, 1.3, 1.7)
COUNT_MARGIN = 4
COUNTED_DROP, ROOMY_TOP, LOW_TOP = 24, 56, 28
"""A drop is the height of a level. These are for a copy with all counts, and for the top box."""
DROP_GROWTHS = (1, 1.25, 1.6, 2)
"""The multiples of its drop that a copy may take to make room for its labels."""
DOT_DROPS = {20: ROOMY_TOP, 16: 42, 14: 36, 13: LOW_TOP, 12: LOW_TOP, 11: LOW_TOP, 10: LOW_TOP, 9: LOW_TOP}
"""The drops that are tried for copies without counts, each with the drop of the top box."""


class _Form(NamedTuple):
    """One way to draw a nested diagram."""

    pattern: Figure
    """The copy for all boxes but the top one."""
    heading_width: float
    gap: float
    """Between the rows of boxes."""
    top_drop: float
    """The height of a level in the top box."""


def fits_page(outer: Order, inner: Order) -> bool:
    """Whether the nested diagram of two lattices fits an article's page with labels of 7 points.

    This is judged from their shapes alone, without drawing, and errs on the safe side. Very long names, or an inner
    diagram whose edges pass very near its nodes, can still make a figure larger.
    """
    (rows, columns), (levels, across) = _shape(outer), _shape(inner)
    width = max(columns * max(110, 24 * across + 16), 80 * across)
    height = 90 + 30 * levels + (rows - 1) * (11 * levels + 52)
    return width <= 680 and height <= 1_080


def _shape(order: Order) -> tuple[int, int]:
    """Return the number of levels, and the most nodes on one. A node's level is its longest way up to the top."""
    levels = Counter(order.depths)
    return len(levels), max(levels.values())


def nested_diagram(nesting: Nesting, look: Look = PLAIN) -> ConceptDiagram:
    """Draw the fullest form of a nested diagram that fits a page or, if none does, the one with all counts.

    The pair (o, i) is node o * len(inner) + i. In an intent, the inner attributes follow the outer ones.
    """
    composer = _Composer(nesting, look)
    form, figure = _chosen_form(composer, look.width)
    if spots := saved_spots(look.saved, nesting.outer.context, nesting.outer.intents):
        figure = composer.figure(form, spots)
    return ConceptDiagram(figure, composer.intents)


def _chosen_form(composer: "_Composer", line: float) -> tuple[_Form, Figure]:
    """Return the first form that leaves room for a caption, or else the first that fits a page, or else the first."""
    tried = []
    for form in composer.forms():
        figure = composer.figure(form)
        if _is_within(figure, line, PAGE_HEIGHT):
            return form, figure
        tried.append((form, figure))
    return next(((form, figure) for form, figure in tried if _is_within(figure, line, PAGE.height)), tried[0])


def _is_within(figure: Figure, line: float, height: float) -> bool:
    """Whether it fits this many points with legible labels. A line longer than an article's has a taller page."""
    left, top, right, bottom = figure.bounds()
    height *= max(1, line / PAGE.width)
    return right - left <= legible_width(line) + 0.5 and bottom - top <= legible_width(height)


def _top_fitting(width: float, levels: int, drop: float) -> Fitting:
    """Return how to fit the copy in the top box, which has a row to itself and carries the inner attributes."""
    return Fitting(_frames(width, levels, drop), TOP_STRETCHES, (1 / 150, 1 / 30), COUNT_MARGIN, distortion_cost=2)


def _counted_fitting(width: float, levels: int) -> Fitting:
    """Return how to fit a copy that has a count at every node."""
    return Fitting(_frames(width, levels, COUNTED_DROP), COPY_STRETCHES, (1 / 60, 1 / 45), COUNT_MARGIN)


def _frames(width: float, levels: int, drop: float) -> list[Size]:
    frames = [Size(max(width, 60), LABEL_HEADROOM + drop * growth * max(1, levels - 1)) for growth in DROP_GROWTHS]
    return frames + [Size(frames[-1].width * factor, frames[-1].height * factor) for factor in WIDENINGS]


def _in_box(content: Figure, box: OuterNode) -> Figure:
    """Return the content moved to the bottom of its box, so that the copies in a row are level."""
    left, _, right, bottom = content.bounds()
    return content.moved(box.x - (left + right) / 2, box.y + box.height / 2 - PADDING - bottom)


def _snug(pill: Text, node: Node, radius: float) -> Text:
    """Return the pill shrunk to its count, and moved up to its node, which may be drawn smaller than `radius`."""
    width = pill_width(pill.text)
    slack = radius - FAINT_RADIUS if node.faint else 0
    is_beside = abs(pill.x - node.x) > pill.width / 2
    spare = (pill.width - width) / 2 + (slack if is_beside else 0)
    x = min(max(node.x, pill.x - spare), pill.x + spare)
    return pill._replace(x=x, y=pill.y if is_beside else pill.y - slack, width=width)


class _Composer:
    def __init__(self, nesting: Nesting, look: Look) -> None:
        self.nesting, self.look = nesting, look
        self.outer, self.inner = nesting.outer, nesting.inner
        self.shift = len(self.outer.context.attributes)
        self.intents = [a | b << self.shift for a in self.outer.intents for b in self.inner.intents]
        self.total = len(self.outer.context.objects)
        self.pies = pies_for(look)
        self.radius = PIE_RADIUS if self.pies else RADIUS
        self.line = legible_width(look.width)
        self.outer_points = compact_points(self.outer.order, self.outer.intents)
        self.inner_points = compact_points(self.inner.order, self.inner.intents)
        self.levels = self.inner.order.height + 1
        self._top_fits: dict[float, Fit] = {}

    def forms(self) -> Iterator[_Form]:
        """Yield ever more compact forms: first with all counts, and then with copies that have only one."""
        sketch = Sketch(self.inner.order, [Inscription(count=self._widest_count(i)) for i in range(len(self.inner))])
        width, labels = self._copy_width(boxes.columns(self.outer_points).max() + 1), sketch.labels(self.look)
        fit = _counted_fitting(width, self.levels).fit(self.inner_points, sketch.covers, labels, self.radius)
        counted = drawing(sketch, fit, Key(self.look.translations))
        for top_drop in (ROOMY_TOP, LOW_TOP):
            yield _Form(counted, width, GAP_DOWN, top_drop)

        _, columns = _shape(self.outer.order)
        for (drop, top_drop), spare_columns in product(DOT_DROPS.items(), (0, 1)):
            size = Size(self._copy_width(columns + spare_columns), drop * (self.levels - 1))
            if dotted := dotted_copy(self.inner_points, sketch.covers, size, self._widest_count(0)):
                yield _Form(dotted, size.width, drop + 2, top_drop)

    def _copy_width(self, columns: float) -> float:
        """Return how wide a copy may be if this many boxes are to stand side by side."""
        box = (self.line + boxes.GAP_ACROSS) / columns - boxes.GAP_ACROSS
        return min(WIDEST_COPY, box - 2 * PADDING)

    def figure(self, form: _Form, spots: Spots | None = None) -> Figure:
        """Return the figure in this form, with its boxes at their saved spots if there are any."""
        pattern, width, gap, top_drop = form
        key = Key(self.look.translations, self._legend(), self.look.note)
        contents = [self._headed(0, self._top_copy(top_drop, key), self.line - 2 * PADDING, key)]
        contents += [self._headed(o, self._copy(o, pattern), width, key) for o in range(1, len(self.outer))]
        order = self.outer.order
        placed = boxes.arranged(order, self.outer_points, self._box_sizes(contents), self.line, [gap])
        detours = boxes.detours(order, placed)
        if spots:
            points = positions_at(spots, order, np.array([box[:2] for box in placed]))
            placed = boxes.moved_apart(order, points, [Size(box.width, box.height) for box in placed])
            detours = {}
        return finished(self._joined(contents, placed, detours), key, self.look)

    def _legend(self) -> list[LegendItem]:
        words = self.look.translations
        legend = [*(self.pies.legend() if self.pies else []), count_legend(self.total, self.look.labels, words)]
        if not self.nesting.is_concept.all():
            legend.append(LegendItem(NO_CONCEPT().text(words), WHITE, faint=True))
        return legend

    def _box_sizes(self, contents: Sequence[Figure]) -> list[Size]:
        """Return the size of each box. Those that hold a full copy get one width, and in each row one height."""
        bounds = [content.bounds() for content in contents]
        sizes = [Size(right - left + 2 * PADDING, bottom - top + 2 * PADDING) for left, top, right, bottom in bounds]
        full = [o for o in range(1, len(sizes)) if self.outer.support[o]]
        evened, rows = list(sizes), self.outer.order.depths
        for o in full:
            row = [other for other in full if rows[other] == rows[o]]
            evened[o] = Size(max(sizes[other].width for other in full), max(sizes[other].height for other in row))
        return evened

    @cached_property
    def _top_sketch(self) -> Sketch:
        context = self.inner.context
        names = own_names(
            context.columns, self.look.inner_names or captions(context.attributes, self.look.translations)
        )
        own = [
            Inscription(names.get(extent, ()), count=self._count(0, i)) for i, extent in enumerate(self.inner.extents)
        ]
        return Sketch(self.inner.order, own)

    def _top_copy(self, drop: float, key: Key) -> Figure:
        sketch, fitting = self._top_sketch, _top_fitting(self.line - 2 * PADDING, self.levels, drop)
        if drop not in self._top_fits:
            self._top_fits[drop] = fitting.fit(self.inner_points, sketch.covers, sketch.labels(self.look), self.radius)
        return drawing(sketch, self._top_fits[drop], key)

    def _count(self, o: int, i: int) -> str:
        """Return what a pair's pill says. A pair without objects has none, unless it is a concept."""
        count = int(self.nesting.counts[o, i])
        return count_text(count, self.total, self.look.labels) if count or self.nesting.is_concept[o, i] else ""

    def _widest_count(self, i: int) -> str:
        return max((self._count(o, i) for o in range(1, len(self.outer))), key=text_width, default="")

    def _copy(self, o: int, pattern: Figure) -> Figure:
        """Return the pattern with this box's counts. Pills keep their room for now, so that all copies are one size."""
        if not self.outer.support[o]:
            return empty_copy(self.inner_points, pattern.radius, self._count(o, len(self.inner) - 1))
        texts = [text._replace(text=self._count(o, text.node)) for text in pattern.texts if text.node is not None]
        leaders = [leader for leader in pattern.leaders if self._count(o, leader.node)]
        return replace(pattern, texts=texts, leaders=leaders)

    @cached_property
    def _headings(self) -> dict[int, Label]:
        """The label of each outer node that has attributes of its own."""
        context, words = self.outer.context, self.look.translations
        names = own_names(context.columns, self.look.attribute_names or captions(context.attributes, words))
        return {
            o: names_label(o, "attribute", names[extent], words, len(self.outer) + len(self.inner))
            for o, extent in enumerate(self.outer.extents)
            if extent in names
        }

    def _headed(self, o: int, content: Figure, width: float, key: Key) -> Figure:
        """Return a box's content with the outer node's own attributes above it."""
        if (label := self._headings.get(o)) is None:
            return content
        left, top, right, _ = content.bounds()
        fitting = [
            w for w in label.wordings if w.width <= max(width, right - left) and len(w.lines) <= MOST_HEADING_LINES
        ]
        lines = key.lines_of(label, min(fitting or label.wordings, key=lambda wording: wording.cost))
        first = top - 2 - (len(lines) - 0.5) * LINE_HEIGHT
        heading = [
            Text((left + right) / 2, first + row * LINE_HEIGHT, text_width(line), line, "attribute", outer=o)
            for row, line in enumerate(lines)
        ]
        return replace(content, texts=[*heading, *content.texts])

    def _joined(self, contents: Sequence[Figure], placed: Sequence[OuterNode], detours: boxes.Detours) -> Figure:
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
                    is_loose = o > 0 and text.role == "count" and text.node not in with_leader
                    fitted = _snug(text, nodes[start + text.node], radius) if is_loose else text
                    texts.append(fitted._replace(node=start + text.node))
        edges = [Edge(a, b, marks.of_cover(a, b), faint=nodes[a].faint or nodes[b].faint) for a, b in covers]
        outer_edges = [
            Edge(a, b, outer_marks.of_cover(a, b), corners=detours.get((a, b), ())) for a, b in self.outer.order.covers
        ]
        return Figure(nodes, edges, texts, leaders, radius, outer_nodes=placed, outer_edges=outer_edges)

    def _pair(self, o: int, i: int, node: Node, mark: str) -> Node:
        if not self.nesting.is_concept[o, i]:
            return Node(node.x, node.y, faint=True)
        if not (extent := self.nesting.extent(o, i)):
            return Node(node.x, node.y, mark=mark)
        return Node(node.x, node.y, self.pies.wedges(extent) if self.pies else SOLID, mark)

    def _marks(self, covers: Sequence[tuple[int, int]]) -> tuple[Emphasis, Emphasis]:
        """Return the marks of the pairs, and those of the outer diagram."""
        witness = Emphasis(dict.fromkeys(self.look.marked, "marked"))
        if (wanted := self.look.highlight) is None:
            return witness, Emphasis()
        outer, inner = self.outer.context, self.inner.context
        extent = outer.extent(wanted & outer.all_attributes) & inner.extent(wanted >> self.shift)
        marks = highlighted(outer.intent(extent) | inner.intent(extent) << self.shift, self.intents, covers)
        return marks | witness, highlighted(outer.intent(extent), self.outer.intents, self.outer.order.covers)
