"""The laws that the lattice obeys, with their witnesses; its congruences; its direct and subdirect factors."""

from dataclasses import replace
from typing import Any, NamedTuple

from fcareport.analysis.analysis import LARGE, Analysis
from fcareport.analysis.structure import lattice_structure
from fcareport.core.arrows import arrows
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.lattices import lattice_diagram, poset_diagram
from fcareport.draw.diagrams.marks import witnessed
from fcareport.draw.figure import Figure
from fcareport.draw.look import Look
from fcareport.methods.structure.cover_laws import Diamond, Pentagon
from fcareport.methods.structure.products import Subcontext, congruence_classes
from fcareport.methods.structure.verdicts import Structure
from fcareport.report.chapter import STRUCTURE, Chapter, Variables
from fcareport.report.figures import plain_picture, whole_picture
from fcareport.report.omissions import limit_reason
from fcareport.report.outputs import Picture
from fcareport.report.report import is_small_table
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Matrix
from fcareport.report.tables.names import Naming
from fcareport.report.tables.table import Cell, number_heading
from fcareport.report.tables.text import DASH, Link, Words, or_dash
from fcareport.report.tables.trace import Trace
from fcareport.schema import DirectFactorData, StructureData, SubdirectFactorData
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase

MOST_DRAWN_FACTORS = 6
MOST_LISTED_CONGRUENCES = 64
ON_THE_ORDER, CONGRUENCES = Phrase("The width and the laws that need the whole order"), Phrase("The congruences")
FACTORS = {"direct": Phrase("Direct factors"), "subdirect": Phrase("Subdirect factors")}
PENTAGON_ROLES: list[Words] = ["x ∨ y = z ∨ y", "y", "z > x", "x", "x ∧ y = z ∧ y"]
DIAMOND_ROLES: list[Words] = [Phrase("the join of any two"), "z", "y", "x", Phrase("the meet of any two")]


class ShownFactor(NamedTuple):
    part: Subcontext
    size: int | None
    picture: Picture | None


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("structure", Phrase("Laws and factors"), STRUCTURE, 20, _fill)]


def _fill(section: Section) -> Variables:
    found = lattice_structure(section.analysis)
    section.json.structure = _data(section, found)
    _count_or_omit(section, found)
    is_small = found.lattice is not None and len(found.lattice) <= min(LARGE, found.limits.drawn)
    sublattice = found.cover_laws.sublattice if found.cover_laws else None
    subdirect = found.congruences.subdirect_factors if found.congruences else []
    if is_small_table(found.reduced.context):
        section.show(_arrow_table(section, found))
    if sublattice:
        section.show(_sublattice_trace(section, sublattice, is_small))
    _show_congruences(section, found, is_small)
    return {
        "found": found,
        "is_small": is_small,
        "is_pentagon": isinstance(sublattice, Pentagon),
        "marked": _sublattice_picture(section, sublattice, is_small) if sublattice else None,
        "direct": _show_factors(section, found, "direct", found.direct_factors),
        "subdirect": [] if subdirect == found.direct_factors else _show_factors(section, found, "subdirect", subdirect),
        "subdirect_count": len(subdirect),
    }


def _count_or_omit(section: Section, found: Structure) -> None:
    too_many_steps = limit_reason(LimitReached("steps", found.limits), found.limits)
    if found.width:
        section.counts["width"] = len(found.width.antichain)
    elif section.attempt("order", ON_THE_ORDER, lambda: section.analysis.whole.lattice, is_expected=True):
        section.omit("order", ON_THE_ORDER, too_many_steps, is_expected=True)
    if found.congruence_count is None:
        section.omit("congruences", CONGRUENCES, too_many_steps, is_expected=True)
    else:
        section.counts["congruences"] = found.congruence_count


def _data(section: Section, found: Structure) -> StructureData:
    sizes, congruences = found.factor_sizes, found.congruences
    subdirect = None
    if congruences:
        generated, needed = congruences.generated, congruences.subdirect_factors
        subdirect = section.if_short(
            Phrase("Subdirect factors in report.json"),
            sum(len(part.objects) + len(part.attributes) for part in generated),
            lambda: [SubdirectFactorData([*part.objects], [*part.attributes], part in needed) for part in generated],
        )
    laws: dict[str, Any] = found.laws
    return StructureData(
        **laws,
        width=len(found.width.chains) if found.width else None,
        congruences=found.congruence_count,
        factors=None if None in sizes else sorted(size for size in sizes if size),
        direct=[
            DirectFactorData([*part.objects], [*part.attributes], size)
            for part, size in zip(found.direct_factors, sizes, strict=True)
        ],
        subdirect=subdirect,
        witnesses=_witnesses(found),
    )


def _witnesses(found: Structure) -> dict[str, object]:
    witnesses: dict[str, object] = {law: cells for law, cells in vars(found.arrow_laws).items() if cells}
    if found.cover_laws:
        witnesses |= found.cover_laws.witnesses
    if found.width:
        witnesses |= {"antichain": found.width.antichain, "chains": found.width.chains}
    return witnesses


def _arrow_table(section: Section, found: Structure) -> Matrix:
    """Return the arrow table of the reduced context, with the cells lit that the verdicts name."""
    reduced, laws = found.reduced, found.arrow_laws
    guessed = section.analysis.treated.guessed[reduced.objects][:, reduced.attributes]
    symbols = section.report.marks(reduced.context, guessed, reduced.arrows).text()
    named = {*laws.meet_semidistributive, *laws.join_semidistributive, *laws.boolean}

    def cells(row: int, width: int) -> list[Cell]:
        g, attributes = reduced.objects[row], reduced.attributes[:width]
        return [Cell(symbols[row][place], "lit" if (g, m) in named else "") for place, m in enumerate(attributes)]

    naming = Naming.of(section.report.part(reduced.objects, reduced.attributes))
    return Matrix("reduced-arrows", Phrase("The arrow table of the reduced context"), naming, cells)


def _sublattice_trace(section: Section, five: Pentagon | Diamond, is_small: bool) -> Trace:
    lattice, naming, from_the_top = section.analysis.whole.lattice, section.naming, list(reversed(five))
    is_pentagon = isinstance(five, Pentagon)
    roles = zip(from_the_top, PENTAGON_ROLES if is_pentagon else DIAMOND_ROLES, strict=True)
    return Trace(
        "sublattice",
        Phrase("A sublattice N₅") if is_pentagon else Phrase("A sublattice M₃"),
        "five",
        [NUMBER, Phrase("Role"), Phrase("Extent"), Phrase("Intent")],
        ([role, naming.objects(lattice.extents[c]), naming.attributes(lattice.intents[c])] for c, role in roles),
        len(five),
        "concept",
        labels=[Link(f"C{c}", "concepts.html", f"c{c}") if is_small else f"C{c}" for c in from_the_top],
        most_rows=len(five),
    )


def _sublattice_picture(section: Section, five: Pentagon | Diamond, is_small: bool) -> Picture:
    """Return the report's own diagram with the five concepts marked or, if that is too large, these on their own."""
    lattice = section.analysis.whole.lattice
    if is_small:
        whole_picture(section)
        marked = _with_witness(section.figures["lattice"].figure, five, lattice.order)
        return plain_picture(section, "sublattice", lambda _: marked)
    rising = sorted(five, reverse=True)
    order = Order.by_inclusion([lattice.extents[concept] for concept in rising])
    labels = [f"C{concept}" for concept in rising]
    return plain_picture(section, "sublattice", lambda look: poset_diagram(order, labels, False, look))


def _with_witness(figure: Figure, concepts: tuple[int, ...], order: Order) -> Figure:
    marks = witnessed(concepts, order)
    nodes = [node._replace(mark=marks.of_node(concept)) for concept, node in enumerate(figure.nodes)]
    edges = [edge._replace(mark=marks.of_cover(edge.tail, edge.head)) for edge in figure.edges]
    return replace(figure, nodes=nodes, edges=edges)


def _show_factors(section: Section, found: Structure, kind: str, parts: list[Subcontext]) -> list[ShownFactor]:
    """Return the factors, and add their table unless all are drawn. A lattice that does not split has none."""
    if len(parts) <= 1:
        return []
    shown = []
    for number, part in enumerate(parts[: found.limits.trace], 1):
        lattice, picture = found.lattice_of(part), None
        if lattice and len(lattice) <= min(LARGE, found.limits.drawn) and len(parts) <= MOST_DRAWN_FACTORS:
            picture = _factor_picture(section, f"{kind}-factor-{number}", part, lattice)
        shown.append(ShownFactor(part, len(lattice) if lattice else None, picture))
    if sum(factor.picture is not None for factor in shown) < len(parts):
        naming = section.naming
        headings = (NUMBER, Phrase("Objects"), Phrase("Attributes"), number_heading(Phrase("Concepts")))
        rows = ([naming.objects(f.part.objects), naming.attributes(f.part.attributes), or_dash(f.size)] for f in shown)
        section.show(Trace(f"{kind}-factors", FACTORS[kind], kind, headings, rows, len(parts), "factor"))
    return shown


def _factor_picture(section: Section, stem: str, part: Subcontext, lattice: Lattice) -> Picture:
    def draw(look: Look) -> Figure:
        named = section.report.part(part.objects, part.attributes)
        objects, attributes = captions(named.objects, look.translations), captions(named.attributes, look.translations)
        look = replace(look, object_names=objects, attribute_names=attributes)
        return lattice_diagram(lattice, arrows(lattice.context), look).figure

    return plain_picture(section, stem, draw)


def _show_congruences(section: Section, found: Structure, is_small: bool) -> None:
    """Add the arrow-closed parts that single objects generate and, if there are few, all congruences."""
    congruences, lattice, count = found.congruences, found.lattice, found.congruence_count
    if not congruences or not congruences.generated:
        return
    objects, attributes = section.naming.objects, section.naming.attributes
    generated = list(zip(congruences.generators, congruences.generated, strict=True))
    rows = ([objects.one(g), objects(part.objects), attributes(part.attributes)] for g, part in generated)
    headings: list[Words] = [NUMBER, Phrase("Start from"), "H", "N"]
    title = Phrase("The arrow-closed parts")
    section.show(Trace("arrow-closed", title, "generated", headings, rows, len(generated), "row"))
    if is_small and lattice and count and count <= min(MOST_LISTED_CONGRUENCES, found.limits.trace):
        parts = congruences.closed_subcontexts()
        rows = ([objects(part.objects), attributes(part.attributes), _classes(lattice, part)] for part in parts)
        headings = [NUMBER, "H", "N", Phrase("Classes of more than one concept")]
        section.show(Trace("congruences", CONGRUENCES, "congruence", headings, rows, count, "row"))


def _classes(lattice: Lattice, part: Subcontext) -> str:
    """Return the classes of a congruence that have more than one concept."""
    classes = [", ".join(f"C{c}" for c in equal) for equal in congruence_classes(lattice, part) if len(equal) > 1]
    return " ".join(f"{{{concepts}}}" for concepts in classes) or DASH
