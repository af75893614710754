"""Diagrams of concept lattices with reduced labelling, and of the ordered sets derived from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, equal_classes
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.line_diagram import Inscription, Sketch, line_diagram
from fcareport.draw.diagrams.marks import highlighted, witnessed
from fcareport.draw.diagrams.saved import saved_spots
from fcareport.draw.diagrams.tallies import count_legend, count_text, pies_for
from fcareport.draw.figure import INK, RADIUS, WHITE, Figure, Wedge
from fcareport.draw.look import PLAIN, Look

ICEBERG_CONCEPTS, ICEBERG_WIDTH = 32, 8
MOST_NAMED = 1_000
"""With more objects, a diagram counts them even if names were asked for."""
PIE_RADIUS = 12.0


@dataclass(frozen=True)
class ConceptDiagram:
    figure: Figure
    intents: Sequence[Bits]
    """The concept at each node."""


def lattice_diagram(lattice: Lattice, arrows: Arrows, look: Look = PLAIN) -> ConceptDiagram:
    """Draw a lattice or an iceberg. Attribute m stands above (m', m'') and object g below (g'', g')."""
    sketch = concept_sketch(lattice.context, arrows, lattice.order, lattice.intents, look)
    if look.labels != "names":
        sketch = replace(sketch, intents=lattice.intents)
    is_whole = lattice.intents[-1] == lattice.context.all_attributes
    return ConceptDiagram(line_diagram(sketch, look, effort=1 if is_whole else 0.3), lattice.intents)


def legible_iceberg(upper_part: Lattice) -> Lattice:
    """Return the largest iceberg whose levels fit across a page, but never one of only a few concepts."""
    iceberg = upper_part.iceberg(ICEBERG_CONCEPTS)
    while max(Counter(iceberg.order.depths).values()) > ICEBERG_WIDTH:
        if len(smaller := iceberg.iceberg(len(iceberg) - 1)) < ICEBERG_WIDTH:
            break
        iceberg = smaller
    return iceberg


def generator_diagram(context: Context, arrows: Arrows, most: int, look: Look = PLAIN) -> ConceptDiagram | None:
    """Draw the object and attribute concepts (the AOC-poset), or return `None` if there are more than `most`."""
    columns, rows = set(context.columns), set(context.rows)
    if len(columns) > most or len(chosen := rows.union(map(context.intent, columns))) > most:
        return None
    intents = sorted(chosen, key=lambda bits: (bits.bit_count(), bits))
    sketch = concept_sketch(context, arrows, Order.by_inclusion(intents).dual, intents, look)
    return ConceptDiagram(line_diagram(sketch, look, effort=0.2), intents)


def poset_diagram(poset: Order, captions: Sequence[str], are_objects: bool, look: Look = PLAIN) -> Figure:
    """A Hasse diagram of sets under inclusion, the larger above."""
    last = len(poset) - 1
    order = Order(len(poset), [(last - lower, last - upper) for lower, upper in poset.covers])
    inscriptions = [Inscription(objects=[text]) if are_objects else Inscription([text]) for text in reversed(captions)]
    return replace(line_diagram(Sketch(order, inscriptions), look, effort=0.2), classes=("element", "relation"))


def concept_sketch(context: Context, arrows: Arrows, order: Order, intents: Sequence[Bits], look: Look) -> Sketch:
    """What a diagram of the concepts with these intents shows."""
    total, words = len(context.objects), look.translations
    is_counted = look.labels != "names" or total > MOST_NAMED
    pies = pies_for(look)
    attributes = own_names(context.columns, look.attribute_names or captions(context.attributes, words))
    objects = {} if is_counted else own_names(context.rows, look.object_names or captions(context.objects, words))
    meet_irreducible = {context.columns[m] for m in arrows.dual.irreducible_objects}
    join_irreducible = {context.rows[g] for g in arrows.irreducible_objects}

    inscriptions = []
    for intent in intents:
        extent = context.extent(intent)
        count = count_text(extent.bit_count(), total, look.labels) if is_counted else ""
        wedges = pies.wedges(extent) if pies else _halves(extent in meet_irreducible, intent in join_irreducible)
        inscriptions.append(Inscription(attributes.get(extent, ()), objects.get(intent, ()), count, wedges))

    legend = pies.legend() if pies else []
    if is_counted:
        legend.append(count_legend(total, look.labels, words))
    marks = witnessed(look.marked, order)
    if look.highlight is not None:
        marks = highlighted(context.intent(context.extent(look.highlight)), intents, order.covers) | marks
    saved = saved_spots(look.saved, context, intents)
    return Sketch(order, inscriptions, PIE_RADIUS if pies else RADIUS, legend, marks, saved)


def own_names(sets: Sequence[Bits], names: Sequence[str]) -> dict[Bits, list[str]]:
    """The names of the rows, or of the columns, by their set."""
    return {sets[equal[0]]: [names[i] for i in equal] for equal in equal_classes(sets, range(len(sets)))}


def _halves(is_meet_irreducible: bool, is_join_irreducible: bool) -> tuple[Wedge, ...]:
    """Return the wedges that fill a node's upper half if it is meet-irreducible, and its lower if join-irreducible."""
    if not (is_meet_irreducible or is_join_irreducible):
        return ()
    upper, lower = INK["upper"] if is_meet_irreducible else WHITE, INK["object"] if is_join_irreducible else WHITE
    return Wedge(upper, 0.5), Wedge(lower, 0.5)
