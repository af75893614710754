"""A graded table: its heat map, its similar fuzzy concepts, and how the window matters."""

from typing import Any

from markupsafe import escape

from fcareport.analysis.degrees import curve, curve_limit, similar_concepts, similar_view
from fcareport.core.bits import members
from fcareport.core.degrees import Degrees
from fcareport.methods.similar_concepts import FuzzyConcept
from fcareport.reading.tables.spellings import plain
from fcareport.report.encoding import encoded
from fcareport.report.figures import legible_picture
from fcareport.report.listing import Free, Listing, Sets, Shares
from fcareport.report.names import MORE, Naming
from fcareport.report.section import Section
from fcareport.report.tables import Table, matrix
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase

NAMED_MEMBERS = 30
SHOWN_OF_MANY = 500
SIMILAR = Phrase("The similar fuzzy concepts")


def graded(section: Section) -> dict[str, Any] | None:
    analysis = section.analysis
    if (degrees := analysis.dataset.degrees) is None:
        return None
    naming, view = section.report.naming_of(analysis.dataset.context), similar_view(analysis)
    lattice = section.attempt("similar", SIMILAR, lambda: view.lattice)
    concepts, listed = [], None
    if lattice is not None and len(lattice) > LISTED_CONCEPTS:
        section.omit("similar", SIMILAR, Phrase("listed in full only up to %(count)s")(count=LISTED_CONCEPTS))
        concepts = list(similar_concepts(analysis, SHOWN_OF_MANY))
    elif lattice is not None:
        concepts = list(similar_concepts(analysis))
        subject = Phrase("The similar fuzzy concepts in report.json")
        listed = section.if_short(subject, 2 * int(lattice.support.sum()), lambda: list(map(_json, concepts)))
    section.json["graded"] = {
        "window": list(map(float, degrees.window)),
        "degrees": section.if_short(Phrase("The degrees in report.json"), degrees.ranks.size, degrees.table),
        "concepts": listed,
    }
    points = curve(analysis)
    return {
        "heat": section.table(_heat_map(degrees, naming, analysis.limits.table_cells // 2)),
        "table": section.listing(_listing(section, concepts, len(lattice or ()), naming)),
        "similar": lattice,
        "picture": legible_picture(section, "fuzzy-lattice", Phrase("The lattice of similar fuzzy concepts"), view),
        "curve": points,
        "tallest": max([1, *(count for point in points for count in (point.known, point.similar) if count)]),
        "curve_limit": curve_limit(analysis),
        "window": [plain(end) for end in degrees.window],
    }


def _json(concept: FuzzyConcept) -> object:
    sides = {"extent": members(concept.extent), "intent": members(concept.intent)}
    return encoded(sides | {"membership": concept.membership})


def _heat_map(degrees: Degrees, naming: Naming, most_cells: int) -> Table:
    low, high = degrees.window
    cells = [
        f'<td class="h{min(4, int(level * 5))}">' + (f"<b>{plain(level)}</b>" if low <= level <= high else plain(level))
        for level in degrees.levels
    ] + ['<td class="u">?']

    def row(g: int, width: int) -> list[str]:
        return [cells[rank] for rank in degrees.ranks[g, :width].tolist()]

    return matrix(naming, row, "degrees", most_cells, "cross heat")


def _listing(section: Section, concepts: list[FuzzyConcept], total: int, naming: Naming) -> Listing:
    def with_membership(row: int) -> str:
        pairs = list(zip(members(concepts[row].extent), concepts[row].membership, strict=True))
        named = ", ".join(
            f"{naming.objects.one(g)}&nbsp;({'?' if degree is None else f'{degree:g}'})"
            for g, degree in pairs[:NAMED_MEMBERS]
        )
        if len(pairs) > NAMED_MEMBERS:
            named += f" <small>{escape(section.say(MORE(count=len(pairs) - NAMED_MEMBERS)))}</small>"
        return f"{{{named}}}" if pairs else "∅"

    columns = [
        Free("extent", Phrase("Objects (membership)"), with_membership),
        Sets("intent", Phrase("Intent"), naming.attributes, [concept.intent for concept in concepts]),
        Shares("unknown", Phrase("Unknown cells"), [concept.unknown_share for concept in concepts], ".0%"),
    ]
    return Listing(
        "fuzzy", SIMILAR, "f", columns, len(concepts), first=0, total=total, shares_page=True, has_download=False,
        row_attributes=lambda row: f' data-unknown="{concepts[row].unknown_share:.4f}"',
    )  # fmt: skip
