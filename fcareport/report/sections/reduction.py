"""Clarification, reduction and the reducts."""

from itertools import islice
from typing import Any

from fcareport.analysis.reduction import (
    attribute_discernibility,
    attribute_reduction,
    matrix_of_concepts,
    object_reduction,
    table_reduction,
)
from fcareport.core.bits import bits_of, members
from fcareport.report.asides import aside
from fcareport.report.formulas import Formulas, matrix_listing
from fcareport.report.listing import Free, Listing, Sets
from fcareport.report.section import Section
from fcareport.report.tables import Table
from fcareport.support.phrases import Phrase

LONGEST_COUNT_BITS = 13_000
"""Readers of JSON refuse integers of more than 4,300 digits."""
MOST_REDUCT_ENTRIES = 1_000_000
SOME_LISTED = Phrase("only the first %(count)s are listed (`limits: {reducts: %(limit)s}`); the classes give all")
REDUCTS, FUNCTION = Phrase("The reducts"), Phrase("The discernibility function")
MATRIX = Phrase("The discernibility matrix")
TOO_LONG = Phrase("not written, since it has some four thousand digits or more")


def reduction(section: Section) -> dict[str, Any]:
    analysis, report = section.analysis, section.report
    attributes, objects, limits = attribute_reduction(analysis), object_reduction(analysis), analysis.limits
    most = min(limits.reducts, max(1, MOST_REDUCT_ENTRIES // (len(attributes.irreducible) + 1)))
    reducts = list(islice(attributes.reducts(), most))
    if len(reducts) < attributes.count:
        section.omit("reducts", REDUCTS, SOME_LISTED(count=most, limit=str(limits.reducts)))
    count = attributes.count if attributes.count.bit_length() <= LONGEST_COUNT_BITS else None
    if count is None:
        section.omit("reducts", Phrase("The number of reducts"), TOO_LONG)
    classes = {"core": attributes.core, "relative": attributes.relative, "unnecessary": attributes.unnecessary}
    function = section.attempt("discernibility", FUNCTION, lambda: attribute_discernibility(analysis))
    clauses = function and [*map(members, function.minimal)]
    listed = {"count": count, "reducts": reducts, "listed": len(reducts), "discernibility": clauses}
    table = table_reduction(analysis)
    rows, columns = table.objects, table.attributes
    kept = {} if table.is_plain else {"kept": {"objects": rows.reduced, "attributes": columns.reduced}}
    section.json["reduction"] = classes | listed | kept
    if count is not None and count < 2**63:  # The cache holds no larger number.
        section.counts["reducts"] = count
    formulas = Formulas(section.naming.attributes)
    column = Sets("reduct", Phrase("Reduct"), section.naming.attributes, [*map(bits_of, reducts)])
    listing = Listing(
        "reducts", REDUCTS, "reduct", [column], len(reducts), most_rows=limits.trace, total=count, has_download=False
    )
    reduced = analysis.known.select(rows.reduced, columns.reduced)
    section.offer_context(Phrase("The reduced context"), "reduced", reduced)
    return {
        "attributes": attributes,
        "objects": objects,
        "removable": table,
        "count": count,
        "reducts": section.listing(listing),
        "function": function,
        "formulas": formulas,
        "matrix": _matrix(section, formulas),
        "attribute_removals": list(islice(columns.removals(), limits.trace)),
        "object_removals": list(islice(rows.removals(), limits.trace)),
        "clarified": section.table(report.inset(rows.clarified, columns.clarified), "clarified"),
        "reduced": section.table(report.inset(rows.reduced, columns.reduced, has_download=True), "reduced"),
    }


def _matrix(section: Section, formulas: Formulas) -> Table | None:
    cells, _ = aside(MATRIX, lambda: matrix_of_concepts(section.analysis))
    if cells is None:
        return None
    intents = section.analysis.whole.lattice.intents
    row_heads = Free("intent", Phrase("Intent"), lambda concept: formulas.cell(intents[concept]))
    column_heads = [str(concept) for concept in range(len(cells) - 1)]
    return section.listing(matrix_listing("discernibility", MATRIX, formulas, cells, column_heads, row_heads, first=0))
