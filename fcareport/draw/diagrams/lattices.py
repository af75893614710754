"""Diagrams of concept lattices with reduced labelling, and of the ordered sets derived from them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, Floats, equal_classes
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.line_diagram import Names, line_diagram
from fcareport.draw.diagrams.saved import saved_positions
from fcareport.draw.figure import Figure
from fcareport.draw.look import PLAIN, Look

ICEBERG_CONCEPTS, ICEBERG_WIDTH = 32, 8


@dataclass(frozen=True)
class ConceptDiagram:
    figure: Figure
    intents: Sequence[Bits]
    """The concept at each node."""


def lattice_diagram(
    lattice: Lattice, arrows: Arrows, look: Look = PLAIN, adjust: Callable[[Floats], Floats] | None = None
) -> ConceptDiagram:
    """Attribute m stands above (m', m'') and object g below (g'', g')."""
    if look.labels != "names":
        return iceberg_diagram(lattice, arrows)
    if look.saved:
        adjust = partial(saved_positions, look.saved, lattice)
    names = _reduced_labels(lattice.context, arrows, lattice.extents, lattice.intents)
    return ConceptDiagram(line_diagram(lattice.order, names, adjust=adjust), lattice.intents)


def legible_iceberg(upper_part: Lattice) -> Lattice:
    """The largest iceberg whose levels fit across a page, or else the smallest that is more than a few concepts."""
    iceberg = upper_part.iceberg(ICEBERG_CONCEPTS)
    while max(Counter(iceberg.order.depths).values()) > ICEBERG_WIDTH:
        if len(smaller := iceberg.iceberg(len(iceberg) - 1)) < ICEBERG_WIDTH:
            break
        iceberg = smaller
    return iceberg


def iceberg_diagram(iceberg: Lattice, arrows: Arrows) -> ConceptDiagram:
    """Most objects have their concept further down, so each node gives its number of objects instead."""
    labels = _reduced_labels(iceberg.context, arrows, iceberg.extents, iceberg.intents)
    names = [
        Names(own.above, [f"{count:,}"], own.upper_filled) for own, count in zip(labels, iceberg.support, strict=True)
    ]
    return ConceptDiagram(line_diagram(iceberg.order, names, effort=0.3), iceberg.intents)


def generator_diagram(
    context: Context, arrows: Arrows, most: int, look: Look = PLAIN
) -> tuple[ConceptDiagram, bool] | None:
    """The object and attribute concepts (the AOC-poset) or, if too many, the attribute concepts; and which it is."""
    columns, rows = set(context.columns), set(context.rows)
    if len(columns) > most:
        return None
    intents = {context.intent(column) for column in columns}
    with_objects = len(intents | rows) <= most
    sets = sorted(intents | rows if with_objects else intents, key=lambda bits: (bits.bit_count(), bits))
    names = _reduced_labels(context, arrows, [context.extent(intent) for intent in sets], sets)
    order = Order.by_inclusion(sets).dual
    return ConceptDiagram(line_diagram(order, names, effort=0.2), sets), with_objects


def poset_diagram(poset: Order, captions: Sequence[str], are_objects: bool, look: Look = PLAIN) -> Figure:
    """A Hasse diagram of sets under inclusion, the larger above."""
    last = len(poset) - 1
    order = Order(len(poset), [(last - lower, last - upper) for lower, upper in poset.covers])
    names = [Names(below=[caption]) if are_objects else Names(above=[caption]) for caption in reversed(captions)]
    return line_diagram(order, names, ("element", "relation"), effort=0.2)


def _reduced_labels(context: Context, arrows: Arrows, extents: Sequence[Bits], intents: Sequence[Bits]) -> list[Names]:
    def by_set(side: Context, side_arrows: Arrows) -> dict[Bits, tuple[list[str], bool]]:
        irreducible = set(side_arrows.irreducible_objects)
        classes = equal_classes(side.rows, range(len(side.objects)))
        return {side.rows[gs[0]]: ([side.objects[g] for g in gs], gs[0] in irreducible) for gs in classes}

    objects, attributes, names = by_set(context, arrows), by_set(context.dual, arrows.dual), []
    for extent, intent in zip(extents, intents, strict=True):
        (above, is_meet), (below, is_join) = attributes.get(extent, ([], False)), objects.get(intent, ([], False))
        names.append(Names(above, below, is_meet, is_join))
    return names
