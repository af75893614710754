"""Clarification, reduction and the reducts."""

from itertools import islice
from typing import Any

from fcareport.analysis.reduction import attribute_reduction, object_reduction
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase

LONGEST_COUNT_BITS = 13_000
"""Readers of JSON refuse integers of more than 4,300 digits."""
MOST_REDUCT_ENTRIES = 1_000_000
SOME_LISTED = Phrase("only the first %(count)s are listed (`limits: {reducts: %(limit)s}`); the classes give all")
TOO_LONG = Phrase("not written, since it has some four thousand digits or more")


def reduction(section: Section) -> dict[str, Any]:
    analysis, report = section.analysis, section.report
    attributes, objects, limits = attribute_reduction(analysis), object_reduction(analysis), analysis.limits
    most = min(limits.reducts, max(1, MOST_REDUCT_ENTRIES // (len(attributes.irreducible) + 1)))
    reducts = list(islice(attributes.reducts(), most))
    if len(reducts) < attributes.count:
        section.omit("reducts", Phrase("The reducts"), SOME_LISTED(count=most, limit=str(limits.reducts)))
    count = attributes.count if attributes.count.bit_length() <= LONGEST_COUNT_BITS else None
    if count is None:
        section.omit("reducts", Phrase("The number of reducts"), TOO_LONG)
    classes = {"core": attributes.core, "relative": attributes.relative, "unnecessary": attributes.unnecessary}
    section.json["reduction"] = classes | {"count": count, "reducts": reducts, "listed": len(reducts)}
    reduced = analysis.context.select(objects.reduced, attributes.reduced)
    section.offer_context(Phrase("The reduced context"), "reduced", reduced)
    return {
        "attributes": attributes,
        "objects": objects,
        "count": count,
        "reducts": reducts,
        "attribute_removals": list(islice(attributes.removals(), limits.trace)),
        "object_removals": list(islice(objects.removals(), limits.trace)),
        "clarified": section.table(report.inset(objects.clarified, attributes.clarified), "clarified"),
        "reduced": section.table(report.inset(objects.reduced, attributes.reduced, has_download=True), "reduced"),
    }
