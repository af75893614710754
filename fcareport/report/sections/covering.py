"""Concepts that cover every cross: the Boolean factors and the concept reducts."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.reduction import factorisation, reduction_of_concepts
from fcareport.core.bits import members
from fcareport.methods.boolean_factors import Factorisation
from fcareport.methods.concept_reduction import ConceptReduction
from fcareport.report.chapter import REDUCTION, Chapter, Variables
from fcareport.report.formulas import show_derivation
from fcareport.report.listings.factors import FACTORS, factor_listing
from fcareport.report.omissions import setting_of
from fcareport.report.section import Section
from fcareport.report.tables.data import listing_to_records
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Matrix
from fcareport.report.tables.names import Names
from fcareport.report.tables.table import Cell, number_heading
from fcareport.report.tables.text import joined, styled
from fcareport.report.tables.trace import STEP, Trace
from fcareport.schema import ConceptReductionData, FactorData
from fcareport.support.phrases import Phrase

LEADING_FACTORS = 2
TABLE_BYTES = 40_000
SAMPLE = 10
"""How many concept reducts report.json gives where there are too many to find all."""
CONCEPT_REDUCTS = Phrase("The concept reducts")
SOME_FACTORS = Phrase("only the first %(count)s were found, because the limit `%(limit)s` was reached")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("covering", Phrase("Covering the crosses"), REDUCTION, 20, _fill)]


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    found, listing = factorisation(analysis), factor_listing(analysis, section.naming)
    reduction = section.attempt("reducts", CONCEPT_REDUCTS, lambda: reduction_of_concepts(analysis), is_expected=True)
    if found.stopped:
        section.omit("factors", FACTORS, SOME_FACTORS(count=len(found.factors), limit=setting_of(found.stopped)))
    data = ConceptReductionData(factors=listing_to_records(listing, FactorData), uncovered=found.uncovered)
    section.json.concept_reduction = data
    section.counts["factors"] = len(found.factors)
    section.show(listing)
    section.show(_covered_table(section, found))
    section.show(_growth_trace(found, section.naming.attributes))
    variables = {
        "found": found,
        "leading": found.factors[:LEADING_FACTORS],
        "shares": [covered / found.crosses for covered in found.covered_so_far],
        "reduction": reduction,
    }
    if reduction is None:
        return variables
    function = reduction.function
    data.core = members(function.core)
    data.reducts = [members(reduct) for reduct in (function.reducts[:SAMPLE] if function.stopped else function.reducts)]
    data.count = None if function.stopped else len(function.reducts)
    return variables | _show_reducts(section, reduction)


def _covered_table(section: Section, found: Factorisation) -> Matrix:
    """Return the cross table with, in place of each cross, the numbers of the factors that cover it."""
    context = section.analysis.context

    def cell(is_cross: bool, numbers: list[str]) -> Cell:
        if not numbers:
            return Cell("×" if is_cross else "")
        first, later = styled("b", numbers[0]), " ".join(numbers[1:])
        return Cell(joined([first, styled("small", later)], " ") if later else first)

    def cells(g: int, width: int) -> list[Cell]:
        covering: list[list[str]] = [[] for _ in context.attributes]
        for number, factor in enumerate(found.factors, 1):
            if factor.extent >> g & 1:
                for m in members(factor.intent):
                    covering[m].append(str(number))
        return list(map(cell, context.crosses[g, :width].tolist(), covering))

    title = Phrase("The crosses that each factor covers")
    return Matrix("covered", title, section.naming, cells, style="covered", inset_bytes=TABLE_BYTES)


def _growth_trace(found: Factorisation, names: Names) -> Trace:
    steps = [(number, step) for number, factor in enumerate(found.factors, 1) for step in factor.growth]
    headings = (STEP, Phrase("Factor"), Phrase("Add"), Phrase("Closure"), number_heading(Phrase("New crosses")))
    rows = ([str(number), names.one(step.attribute), names(step.intent), step.covered] for number, step in steps)
    return Trace("factor-growth", Phrase("How each factor grew"), "grow", headings, rows, len(steps))


def _show_reducts(section: Section, reduction: ConceptReduction) -> Variables:
    analysis, function, most = section.analysis, reduction.function, section.analysis.limits.trace
    concepts = Names([f"C{concept}" for concept in range(len(analysis.whole.lattice))])
    derivation = None
    if not function.stopped:
        headings, rows = [NUMBER, Phrase("Concept reduct")], ([concepts(reduct)] for reduct in function.reducts)
        count = len(function.reducts)
        section.show(Trace("concept-reducts", CONCEPT_REDUCTS, "reduct", headings, rows, count, "reduct"))
    if (function.core | function.relative).bit_count() <= most:
        section.show(_used_concepts_trace(section, reduction))
    if not analysis.is_large and not function.stopped and len(reduction.crosses) <= most:
        section.show(_crosses_trace(section, reduction, concepts))
        derivation = show_derivation(section, "concept-reducts", "cover", function, concepts)
    return {
        "concepts": concepts,
        "derivation": derivation,
        "smallest": min((reduct.bit_count() for reduct in function.reducts), default=0),
        "limit": setting_of(function.stopped) if function.stopped else "",
    }


def _used_concepts_trace(section: Section, reduction: ConceptReduction) -> Trace:
    lattice, naming, core = section.analysis.whole.lattice, section.naming, members(reduction.function.core)
    used = core + members(reduction.function.relative)
    every, some = Phrase("every reduct"), Phrase("some reducts")
    return Trace(
        "used-concepts",
        Phrase("The concepts that occur in a reduct"),
        "used",
        [Phrase("Concept"), Phrase("Extent"), Phrase("Intent"), Phrase("Occurs in")],
        (
            [naming.objects(lattice.extents[c]), naming.attributes(lattice.intents[c]), every if c in core else some]
            for c in used
        ),
        len(used),
        "concept",
        labels=[f"C{concept}" for concept in used],
    )


def _crosses_trace(section: Section, reduction: ConceptReduction, concepts: Names) -> Trace:
    naming, crosses = section.naming, reduction.crosses
    headings = [NUMBER, Phrase("Object"), Phrase("Attribute"), Phrase("Concepts with this cross")]
    rows = ([naming.objects.one(x.object), naming.attributes.one(x.attribute), concepts(x.concepts)] for x in crosses)
    return Trace("crosses", Phrase("Deriving the concept reducts"), "cross", headings, rows, len(crosses), "cross")
