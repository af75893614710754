"""A graded table: its heat map, its similar fuzzy concepts, and how the window matters."""

from collections.abc import Iterator
from dataclasses import replace

from fcareport.core.bits import members
from fcareport.core.degrees import Degrees
from fcareport.core.lattice import concept_lattice
from fcareport.methods.similar_concepts import FuzzyConcept, fuzzy_concepts, threshold_curve
from fcareport.reading.tables.spellings import plain
from fcareport.report.encoding import encoded
from fcareport.report.figures import side_picture
from fcareport.report.names import Naming
from fcareport.report.section import Report, Section, listing
from fcareport.report.tables import Table, matrix, row_start
from fcareport.support.limits import LISTED_CONCEPTS

CURVE_CONCEPTS = 100_000
NAMED_MEMBERS = 30


def graded(report: Report) -> list[Section]:
    analysis = report.analysis
    context, degrees, limits = analysis.dataset.context, analysis.dataset.degrees, analysis.limits
    if degrees is None:
        return []
    naming, similar = report.naming_of(context), context.filled(True)
    lattice = analysis.attempt("The similar fuzzy concepts", lambda: concept_lattice(similar, limits))
    is_listed = lattice is not None and len(lattice) <= LISTED_CONCEPTS
    if lattice is not None and not is_listed:
        analysis.cut("The similar fuzzy concepts", f"listed in full only up to {LISTED_CONCEPTS:,}")
    concepts = [] if lattice is None else list(fuzzy_concepts(degrees, lattice if is_listed else lattice.first(500)))
    table = listing(
        "fuzzy",
        report.macro("fuzzy_head")(),
        _rows(concepts, naming),
        len(lattice or ()),
        10,
        shares_page=True,
    )
    curve = threshold_curve(context, degrees, replace(limits, concepts=min(limits.concepts, CURVE_CONCEPTS)))
    heat = _heat_map(degrees, naming, limits.table_cells // 2)
    data = {
        "heat": heat,
        "table": table,
        "similar": lattice,
        "picture": side_picture(report, "fuzzy-lattice", "The lattice of similar fuzzy concepts", similar, lattice),
        "curve": curve,
        "tallest": max([1, *(count for point in curve for count in (point.known, point.similar) if count)]),
        "curve_limit": min(limits.concepts, CURVE_CONCEPTS),
        "window": [plain(end) for end in degrees.window],
    }
    listed = [
        encoded({"extent": members(c.extent), "intent": members(c.intent), "membership": c.membership})
        for c in concepts
    ]
    json = {
        "window": list(map(float, degrees.window)),
        "degrees": degrees.table(),
        "concepts": listed if is_listed else None,
    }
    return [Section("graded", "Degrees", data, {"graded": json}, paged=[heat, table])]


def _heat_map(degrees: Degrees, naming: Naming, most_cells: int) -> Table:
    low, high = degrees.window
    cells = [
        f'<td class="h{min(4, int(level * 5))}">' + (f"<b>{plain(level)}</b>" if low <= level <= high else plain(level))
        for level in degrees.levels
    ] + ['<td class="u">?']
    return matrix(
        naming,
        lambda g, width: (cells[rank] for rank in degrees.ranks[g, :width].tolist()),
        "degrees",
        most_cells,
        "cross heat",
    )


def _rows(concepts: list[FuzzyConcept], naming: Naming) -> Iterator[str]:
    for number, concept in enumerate(concepts):
        pairs = list(zip(members(concept.extent), concept.membership, strict=True))
        extent = ", ".join(
            f"{naming.objects.one(g)}&nbsp;({'?' if d is None else f'{d:g}'})" for g, d in pairs[:NAMED_MEMBERS]
        )
        extent += f" <small>and {len(pairs) - NAMED_MEMBERS:,} more</small>" * (len(pairs) > NAMED_MEMBERS)
        yield (
            row_start("f", number, f' data-unknown="{concept.unknown_share:.4f}"')
            + f"<td>{f'{{{extent}}}' if pairs else '∅'}<td>{naming.attributes(concept.intent)}"
            + f'<td class="n">{concept.unknown_share:.0%}'
        )
