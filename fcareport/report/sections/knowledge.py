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
from fcareport.report.tables.text import Text, Words, joined, sentence
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase

HAS, LACKS = Phrase("has %(attributes)s"), Phrase("lacks %(attributes)s")
OBJECT_CELLS = Phrase("%(object)s %(cells)s")
IMPLICATION, ALL_ATTRIBUTES = Phrase("Implication"), Phrase("all attributes")
STARTS_FROM, BY = Phrase("It %(cells)s."), Phrase("Use %(implications)s.")
BY_ITS_SCALE = Phrase("The scale of its column allows nothing else.")


def chapters(analysis: Analysis) -> list[Chapter]:
    knowledge = knowledge_of(analysis.dataset)
    if not knowledge or not (knowledge.asserted or knowledge.table.deductions):
        return []
    return [Chapter("knowledge", Phrase("Knowledge"), DATA, 35, lambda s: _fill(s, knowledge), uses_completion=False)]


def implication_text(naming: Naming, sides: Sides) -> Text:
    """Return an implication. A long conclusion that has every other attribute is not spelled out."""
    premise, conclusion = sides
    is_all = conclusion.bit_count() > 2 and (premise | conclusion).bit_count() == len(naming.attributes)
    return joined([naming.attributes(premise), ALL_ATTRIBUTES if is_all else naming.attributes(conclusion)], " → ")


def cells_text(naming: Naming, cells: PartialRow) -> Text:
    """Return words such as "has a, b; lacks c"."""
    sides = zip((HAS, LACKS), cells, strict=True)
    parts = [sentence(verb, attributes=naming.attributes.series(side)) for verb, side in sides if side]
    return joined(parts, "; ")


def object_text(naming: Naming, g: int, cells: PartialRow) -> Text:
    return sentence(OBJECT_CELLS, object=naming.objects.one(g), cells=cells_text(naming, cells))


def _fill(section: Section, knowledge: Knowledge) -> Variables:
    context, deductions = section.analysis.dataset.context, knowledge.table.deductions
    naming = section.report.naming_of(context)
    section.counts["deduced"] = len(deductions)
    if knowledge.asserted:
        rows = ([implication_text(naming, sides)] for sides in knowledge.asserted)
        title = Phrase("What the author asserts")
        section.show(Trace("asserted", title, "k", [NUMBER, IMPLICATION], rows, len(knowledge.asserted), "implication"))
    if deductions:
        headings = [NUMBER, Phrase("Deduced"), Phrase("Proof")]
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
        proof: list[Words] = [sentence(STARTS_FROM, cells=cells_text(naming, cells))] if cells.known else []
        proof.append(sentence(BY, implications=joined(implications, "; ")) if used else BY_ITS_SCALE)
        yield [object_text(naming, item.object, item.cell), joined(proof, " ")]
