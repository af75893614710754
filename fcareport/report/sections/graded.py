"""A graded table: its heat map, its similar fuzzy concepts, and how the window matters."""

from decimal import Decimal

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.degrees import curve, curve_limit, graded_cells, similar_concepts, similar_view
from fcareport.core.bits import members
from fcareport.core.lattice import Lattice
from fcareport.methods.similar_concepts import FuzzyConcept, Threshold
from fcareport.reading.tables.spellings import plain
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.figures import legible_picture
from fcareport.report.section import Section
from fcareport.report.tables.columns import Sets, Shares, Texts
from fcareport.report.tables.listing import SHOWN_OF_MANY, Listing
from fcareport.report.tables.matrix import UNKNOWN_CELL, Matrix
from fcareport.report.tables.names import Naming
from fcareport.report.tables.table import Cell
from fcareport.report.tables.text import Text, joined, or_dash, styled, with_more
from fcareport.report.tables.trace import Trace
from fcareport.schema import FuzzyConceptData, GradedData
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase

NAMED_MEMBERS = 30
SHADES = 5
SIMILAR = Phrase("The similar fuzzy concepts")


def chapters(analysis: Analysis) -> list[Chapter]:
    chapter = Chapter("graded", Phrase("Degrees"), DATA, 30, _fill, uses_completion=False)
    return [chapter] if analysis.dataset.degrees else []


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    degrees, view, points = graded_cells(analysis), similar_view(analysis), curve(analysis)
    naming = section.report.naming_of(analysis.dataset.context)
    lattice = section.attempt("similar", SIMILAR, lambda: view.lattice)
    concepts, listed = _concepts(section, lattice) if lattice else ([], None)
    section.json.graded = GradedData(
        window=[float(end) for end in degrees.window],
        degrees=section.if_short(Phrase("The degrees in report.json"), degrees.ranks.size, degrees.table),
        concepts=listed,
    )
    section.show(_heat_map(section, naming))
    section.show(_listing(concepts, len(lattice or ()), naming))
    section.show(_thresholds(points))
    return {
        "similar": lattice,
        "picture": legible_picture(section, "fuzzy-lattice", Phrase("The lattice of similar fuzzy concepts"), view),
        "curve": points,
        "tallest": max([1, *(count for point in points for count in (point.known, point.similar) if count)]),
        "curve_limit": curve_limit(analysis),
        "window": [plain(end) for end in degrees.window],
    }


def _concepts(section: Section, lattice: Lattice) -> tuple[list[FuzzyConcept], list[FuzzyConceptData] | None]:
    """Return the concepts for the page, and those for report.json."""
    if len(lattice) > LISTED_CONCEPTS:
        section.omit("similar", SIMILAR, Phrase("listed in full only up to %(count)s")(count=LISTED_CONCEPTS))
        return list(similar_concepts(section.analysis, SHOWN_OF_MANY)), None
    concepts = list(similar_concepts(section.analysis))
    return concepts, section.if_short(
        Phrase("The similar fuzzy concepts in report.json"),
        2 * int(lattice.support.sum()),
        lambda: [FuzzyConceptData(members(c.extent), members(c.intent), list(c.membership)) for c in concepts],
    )


def _heat_map(section: Section, naming: Naming) -> Matrix:
    degrees = graded_cells(section.analysis)
    low, high = degrees.window

    def cell(level: Decimal) -> Cell:
        shade = min(SHADES - 1, int(level * SHADES))
        return Cell(styled("b", plain(level)) if low <= level <= high else plain(level), f"h{shade}")

    by_rank = [*map(cell, degrees.levels), UNKNOWN_CELL]  # An unknown degree has the rank -1.

    def row(g: int, width: int) -> list[Cell]:
        return [by_rank[rank] for rank in degrees.ranks[g, :width].tolist()]

    most_cells = section.report.table_cells // 2
    return Matrix("degrees", Phrase("The degrees"), naming, row, style="heat", most_cells=most_cells)


def _listing(concepts: list[FuzzyConcept], total: int, naming: Naming) -> Listing:
    def with_membership(row: int) -> Text:
        pairs = list(zip(members(concepts[row].extent), concepts[row].membership, strict=True))
        named = [
            joined([naming.objects.one(g), "(?)" if degree is None else f"({degree:g})"], "\N{NO-BREAK SPACE}")
            for g, degree in pairs[:NAMED_MEMBERS]
        ]
        return joined(["{", with_more(joined(named, ", "), len(pairs) - len(named)), "}"]) if pairs else "∅"

    shares = [concept.unknown_share for concept in concepts]
    columns = [
        Texts("extent", Phrase("Objects (membership)"), with_membership),
        Sets("intent", Phrase("Intent"), naming.attributes, [concept.intent for concept in concepts]),
        Shares("unknown", Phrase("Unknown cells"), shares, ".0%", has_slider=True),
    ]
    return Listing("fuzzy", SIMILAR, "f", columns, len(concepts), first=0, total=total, shares_page=True)


def _thresholds(points: list[Threshold]) -> Trace:
    return Trace(
        "thresholds",
        Phrase("How the threshold matters"),
        "threshold-",
        [Phrase("Lower end"), Phrase("Known crosses"), Phrase("Unknown cells as crosses")],
        ([or_dash(point.known), or_dash(point.similar)] for point in points),
        len(points),
        "threshold",
        labels=[str(point.low) for point in points],
        most_rows=len(points),
    )
