"""The laws that the lattice obeys, with their witnesses; its congruences; its direct and subdirect factors."""

from dataclasses import replace
from typing import Any, NamedTuple

from fcareport.analysis.analysis import LARGE
from fcareport.analysis.structure import lattice_structure
from fcareport.core.arrows import arrows
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.lattices import lattice_diagram, poset_diagram
from fcareport.draw.diagrams.marks import witnessed
from fcareport.draw.figure import Figure
from fcareport.draw.look import Look
from fcareport.methods.structure.cover_laws import Diamond, Pentagon
from fcareport.methods.structure.products import Subcontext, congruence_classes
from fcareport.methods.structure.verdicts import Structure
from fcareport.report.asides import aside, not_computed
from fcareport.report.figures import plain_picture, whole_picture
from fcareport.report.products import Picture
from fcareport.report.report import REPEATED_CELLS
from fcareport.report.section import Section
from fcareport.report.tables import Table, matrix
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase

MOST_DRAWN_FACTORS = 6
MOST_LISTED_CONGRUENCES = 64

ON_THE_ORDER = Phrase("The width and the laws that need the whole order")
CONGRUENCES = Phrase("The congruences")


class ShownFactor(NamedTuple):
    part: Subcontext
    size: int | None
    picture: Picture | None


def structure(section: Section) -> dict[str, Any]:
    found, limits = lattice_structure(section.analysis), section.analysis.limits
    section.json["structure"] = _json(section, found)
    if found.width:
        section.counts["width"] = len(found.width.antichain)
    if found.congruence_count and found.congruence_count < 2**63:  # The cache holds no larger number.
        section.counts["congruences"] = found.congruence_count
    is_small = found.lattice is not None and len(found.lattice) <= min(LARGE, limits.drawn)
    sublattice = found.cover_laws.sublattice if found.cover_laws else None
    steps = LimitReached("steps", limits)
    _, no_lattice = aside(ON_THE_ORDER, lambda: section.analysis.whole.lattice)
    subdirect = found.congruences.subdirect_factors if found.congruences else []
    return {
        "found": found,
        "is_small": is_small,
        "arrow_table": _arrow_table(section, found),
        "sublattice": sublattice,
        "is_pentagon": isinstance(sublattice, Pentagon),
        "marked": _sublattice_picture(section, sublattice, is_small) if sublattice else None,
        "direct": _factors(section, found, "direct", found.direct_factors),
        "subdirect": [] if subdirect == found.direct_factors else _factors(section, found, "subdirect", subdirect),
        "subdirect_count": len(subdirect),
        "classes": _congruence_classes(found) if is_small else [],
        "no_order": None if found.width else no_lattice or not_computed(ON_THE_ORDER, steps),
        "no_congruences": not_computed(CONGRUENCES, steps) if found.congruence_count is None else None,
    }


def _json(section: Section, found: Structure) -> dict[str, object]:
    sizes, congruences = found.factor_sizes, found.congruences
    direct = zip(found.direct_factors, sizes, strict=True)
    generated = congruences.generated if congruences else []
    needed = congruences.subdirect_factors if congruences else []
    subdirect = section.if_short(
        Phrase("Subdirect factors in report.json"),
        sum(len(part.objects) + len(part.attributes) for part in generated),
        lambda: [part._asdict() | {"needed": part in needed} for part in generated],
    )
    return {
        **found.laws,
        "width": len(found.width.chains) if found.width else None,
        "congruences": found.congruence_count,
        "factors": None if None in sizes else sorted(filter(None, sizes)),
        "direct": [part._asdict() | {"concepts": size} for part, size in direct],
        "subdirect": subdirect if congruences else None,
        "witnesses": _witnesses(found),
    }


def _witnesses(found: Structure) -> dict[str, object]:
    witnesses: dict[str, object] = {law: cells for law, cells in vars(found.arrow_laws).items() if cells}
    if found.cover_laws:
        witnesses |= found.cover_laws.witnesses
    if found.width:
        witnesses |= {"antichain": found.width.antichain, "chains": found.width.chains}
    return witnesses


def _arrow_table(section: Section, found: Structure) -> Table | None:
    """Of the reduced context, with the cells lit that the verdicts name."""
    reduced, laws = found.reduced, found.arrow_laws
    if not 0 < reduced.context.crosses.size <= REPEATED_CELLS:
        return None
    guessed = section.analysis.treated.guessed[reduced.objects][:, reduced.attributes]
    symbols = section.report.marks(reduced.context, guessed, reduced.arrows).text()
    named = {*laws.meet_semidistributive, *laws.join_semidistributive, *laws.boolean}

    def cells(row: int, width: int) -> list[str]:
        is_named = ((reduced.objects[row], m) in named for m in reduced.attributes[:width])
        return [
            ('<td class="lit">' if lit else "<td>") + text for lit, text in zip(is_named, symbols[row], strict=False)
        ]

    return matrix(section.report.naming_of(section.report.part(reduced.objects, reduced.attributes)), cells)


def _sublattice_picture(section: Section, five: Pentagon | Diamond, is_small: bool) -> Picture:
    """Marked in the report's own diagram or, where that is too large, on its own with the numbers of the concepts."""
    lattice = section.analysis.whole.lattice
    if is_small:
        whole_picture(section)
        marked = _with_witness(section.figures["lattice"].figure, five, lattice.order)
        return plain_picture(section, "sublattice", lambda _: marked)
    rising = sorted(five, reverse=True)
    order = Order.by_inclusion([lattice.extents[concept] for concept in rising])
    captions = [f"C{concept}" for concept in rising]
    return plain_picture(section, "sublattice", lambda look: poset_diagram(order, captions, False, look))


def _with_witness(figure: Figure, concepts: tuple[int, ...], order: Order) -> Figure:
    marks = witnessed(concepts, order)
    nodes = [node._replace(mark=marks.of_node(concept)) for concept, node in enumerate(figure.nodes)]
    edges = [edge._replace(mark=marks.of_cover(edge.tail, edge.head)) for edge in figure.edges]
    return replace(figure, nodes=nodes, edges=edges)


def _factors(section: Section, found: Structure, stem: str, parts: list[Subcontext]) -> list[ShownFactor]:
    """None of a lattice that does not split."""
    shown = []
    for number, part in enumerate(parts[: found.limits.trace] if len(parts) > 1 else [], 1):
        lattice, picture = found.lattice_of(part), None
        if lattice and len(lattice) <= min(LARGE, found.limits.drawn) and len(parts) <= MOST_DRAWN_FACTORS:
            picture = _factor_picture(section, f"{stem}-factor-{number}", part, lattice)
        shown.append(ShownFactor(part, len(lattice) if lattice else None, picture))
    return shown


def _factor_picture(section: Section, stem: str, part: Subcontext, lattice: Lattice) -> Picture:
    def draw(look: Look) -> Figure:
        objects = [section.naming.objects.captions[g] for g in part.objects]
        attributes = [section.naming.attributes.captions[m] for m in part.attributes]
        look = replace(look, object_names=objects, attribute_names=attributes)
        return lattice_diagram(lattice, arrows(lattice.context), look).figure

    return plain_picture(section, stem, draw)


def _congruence_classes(found: Structure) -> list[tuple[Subcontext, list[list[int]]]]:
    """Each arrow-closed subcontext with its classes of more than one concept, if there are few."""
    count, lattice = found.congruence_count, found.lattice
    if not (found.congruences and lattice and count) or count > min(MOST_LISTED_CONGRUENCES, found.limits.trace):
        return []
    parts = found.congruences.closed_subcontexts()
    return [(part, [equal for equal in congruence_classes(lattice, part) if len(equal) > 1]) for part in parts]
