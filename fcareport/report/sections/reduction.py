"""Clarification, reduction and the reducts."""

from itertools import islice

from fcareport.methods.reduction import reduce_attributes
from fcareport.report.section import Report, Section

LONGEST_COUNT_BITS = 13_000
"""Readers of JSON refuse integers of more than 4,300 digits."""
MOST_REDUCT_ENTRIES = 1_000_000


def reduction(report: Report) -> list[Section]:
    analysis = report.analysis
    context, limits = analysis.context, analysis.limits
    attributes = reduce_attributes(context, analysis.arrows)
    objects = reduce_attributes(context.dual, analysis.arrows.dual)
    count: int | None = attributes.count
    most = min(limits.reducts, max(1, MOST_REDUCT_ENTRIES // (len(attributes.irreducible) + 1)))
    reducts = list(islice(attributes.reducts(), most))
    if len(reducts) < attributes.count:
        analysis.cut(
            "The reducts",
            f"only the first {most:,} are listed (`limits: {{reducts: {limits.reducts}}}`); the classes give all",
        )
    if attributes.count.bit_length() > LONGEST_COUNT_BITS:
        count = None
        analysis.cut("The number of reducts", "not written, since it has some four thousand digits or more")
    json = {"core": attributes.core, "relative": attributes.relative, "unnecessary": attributes.unnecessary}
    data = {
        "attributes": attributes,
        "objects": objects,
        "count": count,
        "reducts": reducts,
        "attribute_removals": list(islice(attributes.removals(), limits.trace)),
        "object_removals": list(islice(objects.removals(), limits.trace)),
        "clarified": report.inset(objects.clarified, attributes.clarified),
        "reduced": report.inset(objects.reduced, attributes.reduced),
    }
    download = report.context_download(
        "The reduced context", "reduced", context.select(objects.reduced, attributes.reduced)
    )
    return [
        Section(
            "reduction",
            "Reduction",
            data,
            {"reduction": json | {"count": count, "reducts": reducts, "listed": len(reducts)}},
            [download],
        )
    ]
