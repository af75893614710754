"""The arrow table and the irreducibles."""

import numpy as np

from fcareport.analysis.analysis import Analysis
from fcareport.core.arrows import Arrows
from fcareport.core.context import Context
from fcareport.methods.irreducibles import Irreducible, row_comparisons
from fcareport.reading.formats.write import to_csv
from fcareport.report.chapter import STRUCTURE, Chapter, Variables
from fcareport.report.section import File, Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Matrix
from fcareport.report.tables.names import Naming
from fcareport.report.tables.text import Text, Words, joined
from fcareport.report.tables.trace import STEP, Trace
from fcareport.schema import ArrowsData, IrreduciblesData
from fcareport.support.phrases import Phrase

ARROW_TABLE, WITNESS = Phrase("The arrow table"), Phrase("Witness")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("arrows", Phrase("Arrows"), STRUCTURE, 10, _fill)]


def _fill(section: Section) -> Variables:
    view, naming = section.analysis.whole, section.naming
    show_arrows(section, most_cells=section.report.table_cells // 4)
    section.show(irreducibles_trace(view.join_irreducibles, view.context, naming))
    section.show(irreducibles_trace(view.meet_irreducibles, view.context.dual, naming.dual))
    section.show(_comparisons_trace(view.context, view.arrows, naming))
    section.show(_comparisons_trace(view.context.dual, view.arrows.dual, naming.dual))
    return {"view": view, "double_arrows": int(view.arrows.both.sum())}


def show_arrows(section: Section, most_cells: int) -> None:
    """Add the arrow table with its downloads, and the arrows and the irreducibles to report.json."""
    view = section.analysis.whole
    context, arrows = view.context, view.arrows
    marks = section.report.marks(context, section.analysis.treated.guessed, arrows)
    rows = [["", *context.attributes], *([name, *row] for name, row in zip(context.objects, marks.text(), strict=True))]
    csv = File("arrows.csv", to_csv(rows), may_compress=True)
    section.offer(ARROW_TABLE, {"CSV": csv} | section.tabular_files("arrows", context, marks))
    section.show(
        Matrix(
            "arrows", ARROW_TABLE, section.naming, marks.cells, style="arrows", most_cells=most_cells, has_download=True
        ),
        with_latex=False,
    )
    section.json.arrows = section.if_short(
        Phrase("Arrows in report.json"),
        2 * int(arrows.down.sum() + arrows.up.sum()),
        lambda: ArrowsData(np.argwhere(arrows.down).tolist(), np.argwhere(arrows.up).tolist()),
    )
    section.json.irreducibles = _irreducibles_data(section)
    section.counts["join-irreducibles"] = len(view.join_irreducibles)
    section.counts["meet-irreducibles"] = len(view.meet_irreducibles)


def _irreducibles_data(section: Section) -> IrreduciblesData:
    view, join, meet = section.analysis.whole, None, None
    if (lattice := section.lattice()) is not None:
        rows, columns = view.context.rows, view.context.columns
        join = sorted(lattice.with_intent(rows[item.objects[0]]) or 0 for item in view.join_irreducibles)
        meet = sorted(lattice.with_extent(columns[item.objects[0]]) or 0 for item in view.meet_irreducibles)
    return IrreduciblesData(join, meet, view.arrows.irreducible_objects, view.arrows.irreducible_attributes)


def irreducibles_trace(found: list[Irreducible], context: Context, side: Naming, most_rows: int | None = None) -> Trace:
    """Return the join-irreducibles or, for the dual context and naming, the meet-irreducibles."""

    def row(item: Irreducible) -> list[Text]:
        own, other = side.objects.one(item.objects[0]), side.attributes.one(item.witness)
        witness = joined([other, own] if side.is_dual else [own, other], " ↕ ")
        return [side.objects.series(item.objects), witness, side.concept(*item.concept(context))]

    if side.is_dual:
        name, title, prefix = "meet-irreducibles", Phrase("Meet-irreducible concepts"), "m"
        headings = [NUMBER, Phrase("Attribute m"), WITNESS, Phrase("Concept (m′, m″)")]
    else:
        name, title, prefix = "join-irreducibles", Phrase("Join-irreducible concepts"), "j"
        headings = [NUMBER, Phrase("Object g"), WITNESS, Phrase("Concept (g″, g′)")]
    return Trace(name, title, prefix, headings, map(row, found), len(found), "irreducible", most_rows=most_rows)


def _comparisons_trace(context: Context, arrows: Arrows, side: Naming) -> Trace:
    """Return how each row gets its ↙ or, for the dual context, each column its ↗."""
    objects, attributes = side.objects, side.attributes
    rows = (
        [objects.one(item.object), attributes(item.row), objects.series(item.larger), attributes(item.arrows)]
        for item in row_comparisons(context, arrows)
    )
    headings: list[Words]
    if side.is_dual:
        headings = [STEP, "m", "m′", Phrase("Larger columns"), Phrase("Gets ↗")]
        return Trace("up-arrows", Phrase("Deriving the arrows ↗"), "up", headings, rows, len(objects), "column")
    headings = [STEP, "g", "g′", Phrase("Larger rows"), Phrase("Gets ↙")]
    return Trace("down-arrows", Phrase("Deriving the arrows ↙"), "down", headings, rows, len(objects), "row")
