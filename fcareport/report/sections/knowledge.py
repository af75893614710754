"""The implications that the author asserts, and the unknown cells that they force, each with its proof."""

from collections.abc import Iterable

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.exploration import explored
from fcareport.analysis.knowledge import Knowledge, knowledge_of
from fcareport.methods.theory import PartialRow, Sides
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Naming
from fcareport.report.tables.text import DASH, Text, Words, joined, sentence
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase

HAS, LACKS = Phrase("has %(attributes)s"), Phrase("lacks %(attributes)s")
IMPLICATION = Phrase("Implication")


def chapters(analysis: Analysis) -> list[Chapter]:
    knowledge = knowledge_of(analysis.dataset)
    if not knowledge or not (knowledge.asserted or knowledge.table.deductions):
        return []
    return [Chapter("knowledge", Phrase("Knowledge"), DATA, 35, lambda s: _fill(s, knowledge), uses_completion=False)]


def implication_text(naming: Naming, sides: Sides) -> Text:
    return joined(map(naming.attributes, sides), " → ")


def cells_text(naming: Naming, cells: PartialRow) -> Text:
    """Return words such as "has a, b; lacks c"."""
    sides = zip((HAS, LACKS), cells, strict=True)
    parts = [sentence(verb, attributes=naming.attributes.series(side)) for verb, side in sides if side]
    return joined(parts, "; ") if parts else DASH


def _fill(section: Section, knowledge: Knowledge) -> Variables:
    context, deductions = section.analysis.dataset.context, knowledge.table.deductions
    naming = section.report.naming_of(context)
    section.counts["deduced"] = len(deductions)
    if knowledge.asserted:
        rows = ([implication_text(naming, sides)] for sides in knowledge.asserted)
        title = Phrase("What the author asserts")
        section.show(Trace("asserted", title, "k", [NUMBER, IMPLICATION], rows, len(knowledge.asserted), "implication"))
    if deductions:
        headings = [NUMBER, Phrase("Object"), Phrase("Deduced"), Phrase("Since it"), Phrase("By")]
        title = Phrase("The deduced cells")
        section.show(Trace("deduced", title, "cell", headings, _proofs(knowledge, naming), len(deductions), "cell"))
    return {
        "asserted": len(knowledge.asserted),
        "deduced": len(deductions),
        "unknown": int(context.unknown.sum()),
        "is_explored": bool(explored(section.analysis)),
    }


def _proofs(knowledge: Knowledge, naming: Naming) -> Iterable[list[Words]]:
    table = knowledge.table
    for item in table.deductions:
        cells, used = table.proof(item)
        implications = [implication_text(naming, table.theory.implications[place]) for place in used]
        reasons = joined(implications, "; ") if used else Phrase("its scale")
        yield [naming.objects.one(item.object), cells_text(naming, item.cell), cells_text(naming, cells), reasons]
