"""Clarification, reduction and the reducts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.reduction import (
    attribute_discernibility,
    attribute_reduction,
    matrix_of_concepts,
    object_reduction,
    table_reduction,
)
from fcareport.core.bits import Bits, bits_of, members
from fcareport.methods.reduction import Reduction, Removal
from fcareport.report.chapter import REDUCTION, Chapter, Variables
from fcareport.report.formulas import Formulas, discernibility_listing, show_derivation
from fcareport.report.section import SHORT_ENTRIES, Section
from fcareport.report.tables.columns import Sets, Texts
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Naming
from fcareport.report.tables.text import Text, Words, joined, sentence
from fcareport.report.tables.trace import STEP, Trace
from fcareport.schema import ReductionData, SubcontextData
from fcareport.support.phrases import Phrase

LONGEST_COUNT_BITS = 13_000
"""Readers of JSON refuse integers of more than 4,300 digits."""
MOST_REDUCT_ENTRIES = 1_000_000
SPELLED_OUT_FACTORS = 4
SOME_LISTED = Phrase("only the first %(count)s are listed (`limits: {reducts: %(limit)s}`); the classes give all")
TOO_LONG = Phrase("not written, since it has some four thousand digits or more")
REDUCTS, FUNCTION = Phrase("The reducts"), Phrase("The discernibility function")
MATRIX, REDUCED = Phrase("The discernibility matrix"), Phrase("The reduced context")

SAME_COLUMN, SAME_ROW = Phrase("Clarify: the same column as %(name)s."), Phrase("Clarify: the same row as %(name)s.")
FULL_COLUMN = Phrase("Reduce: a full column tells nothing apart.")
FULL_ROW = Phrase("Reduce: a full row tells nothing apart.")
MANY_COLUMNS = Phrase("Reduce: the intersection of the columns %(factors)s.")
MANY_ROWS = Phrase("Reduce: the intersection of the rows %(factors)s.")
FEW_COLUMNS = Phrase("Reduce: the intersection of the columns %(factors)s, that is %(sets)s.")
FEW_ROWS = Phrase("Reduce: the intersection of the rows %(factors)s, that is %(sets)s.")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("reduction", Phrase("Attributes and objects"), REDUCTION, 10, _fill)]


def _fill(section: Section) -> Variables:
    analysis, report, naming = section.analysis, section.report, section.naming
    removable, data = table_reduction(analysis), show_reducts(section, analysis.limits.trace)
    rows, columns = removable.objects, removable.attributes
    function = section.attempt("discernibility", FUNCTION, lambda: attribute_discernibility(analysis))
    data.discernibility = [members(clause) for clause in function.minimal] if function else None
    _show_discernibility_matrix(section)
    section.show(_removals_trace(columns, analysis.context.columns, naming))
    section.show(_removals_trace(rows, analysis.context.rows, naming.dual))
    section.show(report.part_matrix("clarified", Phrase("The clarified context"), rows.clarified, columns.clarified))
    section.show(report.part_matrix("reduced", REDUCED, rows.reduced, columns.reduced, has_download=True))
    return {
        "attributes": attribute_reduction(analysis),
        "objects": object_reduction(analysis),
        "removable": removable,
        "count": data.count,
        "derivation": function and show_derivation(section, "discernibility", "f", function, naming.attributes),
    }


def show_reducts(section: Section, most_rows: int) -> ReductionData:
    """Add the list of reducts and the download of the reduced context. Return their part of report.json."""
    analysis, limits = section.analysis, section.analysis.limits
    found, removable = attribute_reduction(analysis), table_reduction(analysis)
    entries = SHORT_ENTRIES if section.report.is_short else MOST_REDUCT_ENTRIES
    most = min(limits.reducts, max(1, entries // (len(found.irreducible) + 1)))
    reducts = list(islice(found.reducts(), most))
    if len(reducts) < found.count:
        section.omit("reducts", REDUCTS, SOME_LISTED(count=most, limit=str(limits.reducts)))
    count = found.count if found.count.bit_length() <= LONGEST_COUNT_BITS else None
    if count is None:
        section.omit("reducts", Phrase("The number of reducts"), TOO_LONG)
    data = ReductionData(found.core, found.relative, found.unnecessary, count, reducts, len(reducts))
    kept = SubcontextData(removable.objects.reduced, removable.attributes.reduced)
    if not removable.is_plain:
        data.kept = kept
    section.json.reduction = data
    section.offer_context(REDUCED, "reduced", analysis.known.select(kept.objects, kept.attributes))
    column = Sets("reduct", Phrase("Reduct"), section.naming.attributes, [bits_of(reduct) for reduct in reducts])
    section.show(Listing("reducts", REDUCTS, "reduct", [column], len(reducts), most_rows=most_rows, total=count))
    return data


def _show_discernibility_matrix(section: Section) -> None:
    cells = section.attempt("matrix", MATRIX, lambda: matrix_of_concepts(section.analysis), is_expected=True)
    if cells is None:
        return
    names, intents = section.naming.attributes, section.analysis.whole.lattice.intents
    formulas = Formulas(names)
    row_heads = Texts("intent", Phrase("Intent"), lambda concept: formulas.cell(intents[concept]))
    column_heads = [str(concept) for concept in range(len(cells) - 1)]
    section.show(discernibility_listing("discernibility", MATRIX, names, cells, column_heads, row_heads, first=0))


def _removals_trace(reduction: Reduction, columns: Sequence[Bits], side: Naming) -> Trace:
    """Return why each attribute goes or, for the dual naming and the rows, each object."""

    def rows() -> Iterator[list[Words]]:
        for gone, kept in reduction.duplicates:
            reason = sentence(SAME_ROW if side.is_dual else SAME_COLUMN, name=side.attributes.one(kept))
            yield [side.attributes.one(gone), side.objects(columns[gone]), reason]
        for removal in reduction.removals():
            gone = removal.attribute
            yield [side.attributes.one(gone), side.objects(columns[gone]), _why_reducible(removal, columns, side)]

    if side.is_dual:
        name, title, prefix, own = "object-removals", Phrase("Removing objects"), "o", Phrase("Its row")
    else:
        name, title, prefix, own = "attribute-removals", Phrase("Removing attributes"), "a", Phrase("Its column")
    headings = [STEP, Phrase("Remove"), own, Phrase("Reason")]
    total = len(reduction.duplicates) + len(reduction.reducible)
    return Trace(name, title, prefix, headings, rows(), total, "removal")


def _why_reducible(removal: Removal, columns: Sequence[Bits], side: Naming) -> Text:
    if not removal.factors:
        return sentence(FULL_ROW if side.is_dual else FULL_COLUMN)
    factors = side.attributes(removal.factors)
    if len(removal.factors) > SPELLED_OUT_FACTORS:
        return sentence(MANY_ROWS if side.is_dual else MANY_COLUMNS, factors=factors)
    sets = joined((side.objects(columns[factor]) for factor in removal.factors), " ∩ ")
    return sentence(FEW_ROWS if side.is_dual else FEW_COLUMNS, factors=factors, sets=sets)
