"""views.js: each view laid out once, so that a page can nest and zoom without laying anything out.

templates/scripts/composition.js puts the pieces together, in the manner of draw/diagrams/nested.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from fcareport.core.bits import Bits, Floats
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams import boxes
from fcareport.draw.diagrams.copies import dotted_copy
from fcareport.draw.diagrams.fitting import UNBOUNDED, Fitting, Size
from fcareport.draw.diagrams.key import Key
from fcareport.draw.diagrams.lattices import own_names
from fcareport.draw.diagrams.line_diagram import Inscription, Sketch, compact_points, drawing, finished
from fcareport.draw.diagrams.nested import COPY_STRETCHES, COUNT_MARGIN, PIE_RADIUS, RADIUS, TOP_STRETCHES
from fcareport.draw.diagrams.tallies import THINNEST_WEDGE, Pies, count_text, pies_for
from fcareport.draw.figure import FAINT_RADIUS, INK, Figure, OuterNode, joining_line
from fcareport.draw.look import Look
from fcareport.draw.writers import pens
from fcareport.report.browser.data_script import hexadecimal
from fcareport.support.limits import Limits

MOST_NESTED_CONCEPTS = 60
"""A larger view is not offered for nesting."""
BOX = Size(200, 240)
"""The outer diagram is arranged for boxes of this size. Stretching it to others keeps the edges out of the boxes."""
LABELLED = Fitting([Size(680, 760), Size(1_100, 1_200), UNBOUNDED], TOP_STRETCHES, (1 / 60, 1 / 30))
COMPACT = Fitting([Size(330, 380), Size(520, 600), UNBOUNDED], COPY_STRETCHES, (1 / 60, 1 / 45), COUNT_MARGIN)
DOTTED_WIDTH, DOTTED_LEVEL = 150, 14
"""The most width of a copy without counts, and the height of its levels."""


@dataclass(frozen=True, eq=False)
class ComposableView:
    """The whole concept lattice of a part of the working context."""

    name: str
    title: str
    lattice: Lattice
    attributes: Sequence[int]
    """Their places in the working context."""
    captions: Sequence[str]
    where: Bits = 0
    objects: Bits | None = None
    """Those that the view lists by name."""


def shared_data(look: Look, limits: Limits, defined: Sequence[str]) -> dict[str, object]:
    """Return what views.js has beside the views.

    `look.classes` are those of the working context, and `defined` are the names of the views in its settings.
    """
    pies = pies_for(look)
    return {
        "mostNodes": limits.drawn,
        "definedNames": defined,
        "slices": pies and _slices(pies),
        "style": {
            "ink": INK, "box": BOX._asdict(), "thinnestWedge": THINNEST_WEDGE, "faintRadius": FAINT_RADIUS,
            "outerCorner": pens.OUTER_CORNER, "pillCorner": pens.PILL_CORNER, "pillHeight": pens.PILL_HEIGHT,
        },
    }  # fmt: skip


def _slices(pies: Pies) -> list[dict[str, str]]:
    return [
        {"name": item.meaning, "colour": item.colour, "objects": f"{part.objects:x}"}
        for item, part in zip(pies.legend(), pies.slices, strict=True)
    ]


def view_data(view: ComposableView, look: Look) -> dict[str, object]:
    lattice, order, radius = view.lattice, view.lattice.order, PIE_RADIUS if look.has_pies else RADIUS
    points = compact_points(order, lattice.intents)
    names = own_names(lattice.context.columns, view.captions)
    own = [names.get(extent, []) for extent in lattice.extents]
    counts = [count_text(count, 0, "counts") for count in lattice.support.tolist()]
    labelled = [Inscription(attributes, count=count) for attributes, count in zip(own, counts, strict=True)]
    placed = boxes.arranged(order, points, [BOX] * len(lattice))
    return {
        "name": view.name,
        "title": view.title,
        "attributes": [int(m) for m in view.attributes],
        "where": f"{view.where:x}",
        "objects": None if view.objects is None else f"{view.objects:x}",
        "intents": hexadecimal(lattice.intents),
        "covers": [(int(lower), int(upper)) for lower, upper in order.covers],
        "headings": own,
        "boxes": [_rounded(box.x, box.y) for box in placed],
        "lines": _lines(order, placed),
        "labelled": _pattern(Sketch(order, labelled, radius), points, LABELLED, look),
        "compact": _pattern(Sketch(order, [Inscription(count=c) for c in counts], radius), points, COMPACT, look),
        "dotted": _dotted(Sketch(order, labelled), points, counts[0], look),
    }


def _lines(order: Order, placed: Sequence[OuterNode]) -> list[list[list[float]]]:
    """Return for each cover the points of its line, from below. It bends around the boxes that are in its way."""
    detours, lines = boxes.detours(order, placed), []
    for lower, upper in order.covers:
        start, end = joining_line(placed[lower], placed[upper])
        lines.append([_rounded(*point) for point in (start, *detours.get((lower, upper), ()), end)])
    return lines


def _pattern(sketch: Sketch, points: Floats, fitting: Fitting, look: Look) -> dict[str, object]:
    """Return a drawing whose pills have room for any count, since a part of a node's objects is never more than all."""
    key = Key(look.translations)
    fit = fitting.fit(points, sketch.covers, sketch.labels(look), sketch.radius)
    return _figure_data(finished(drawing(sketch, fit, key), key, look))


def _dotted(sketch: Sketch, points: Floats, count: str, look: Look) -> dict[str, object] | None:
    """Return the small copy whose only count is at its top, or `None` if its edges would touch its nodes."""
    copy = dotted_copy(points, sketch.covers, Size(DOTTED_WIDTH, DOTTED_LEVEL * sketch.order.height), count)
    return None if copy is None else _figure_data(finished(copy, Key(look.translations), look))


def _figure_data(figure: Figure) -> dict[str, object]:
    return {
        "width": figure.width,
        "height": figure.height,
        "radius": figure.radius,
        "nodes": [_rounded(node.x, node.y) for node in figure.nodes],
        "texts": [(*_rounded(text.x, text.y, text.width), text.text, text.role, text.node) for text in figure.texts],
        "leaders": [(*_rounded(leader.x, leader.y), leader.role, leader.node) for leader in figure.leaders],
    }


def _rounded(*numbers: float) -> list[float]:
    return [round(float(number), 1) for number in numbers]
