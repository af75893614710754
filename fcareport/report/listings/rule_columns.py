"""The columns that the listings of implications, association rules and decision rules share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from fcareport.analysis.analysis import Analysis
from fcareport.core.bits import Bits, lowest
from fcareport.methods.background import Background
from fcareport.methods.certainty import STATUSES, Gaps, Status
from fcareport.report.tables.columns import Form, Labels, ListColumn, Numbers, Sets, Texts, Values, set_data
from fcareport.report.tables.names import Names, attribute_name
from fcareport.report.tables.text import Text, joined, with_more
from fcareport.support.phrases import Phrase

NAMED_GAPS = 3
ARROW = "→ "
IF, THEN, SUPPORT = Phrase("If"), Phrase("Then"), Phrase("Support")
THE_REST = Phrase("every other attribute")
STATUS_WORDS = {
    Status.CERTAIN: Phrase("certain"),
    Status.DEPENDS: Phrase("depends"),
    Status.REFUTED: Phrase("refuted"),
    Status.ABOUT_UNKNOWN: Phrase("about unknown cells"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Conclusions(Sets):
    """The right-hand sides of rules. A cell leaves out what its premise brings along by the scales."""

    premises: Sequence[Bits]
    scales: Background
    supports: Values
    """A premise that no object has implies every other attribute, and pages and CSV say just that."""

    def cell(self, row: int) -> Text:
        if not self.supports[row]:
            return joined([ARROW, THE_REST])
        return joined([ARROW, self.names(self.scales.shorten_rule(self.premises[row], self.sets[row])[1])])

    def data(self, form: Form) -> Iterable[Any]:
        if form != "csv":
            return super().data(form)
        sets = [bits if support else 0 for bits, support in zip(self.sets, self.supports, strict=True)]
        the_rest = f"({THE_REST()})"
        return (text or the_rest for text in set_data(sets, self.names, form))


def premise_column(names: Names, scales: Background, premises: Sequence[Bits]) -> Sets:
    return Sets("if", IF, names, premises, shorten=scales.shorten, field="premise")


def conclusion_column(
    names: Names, scales: Background, premises: Sequence[Bits], conclusions: Sequence[Bits], supports: Values
) -> Sets:
    return Conclusions(
        "then", THEN, names, conclusions, ARROW, premises=premises, scales=scales, supports=supports, field="conclusion"
    )


def support_column(supports: Values) -> ListColumn:
    return Numbers("support", SUPPORT, supports, field="support")


def status_column(codes: Values) -> ListColumn:
    """`codes` are places in `STATUSES`."""
    labels, values = [STATUS_WORDS[status] for status in STATUSES], [status.value for status in STATUSES]
    return Labels("status", Phrase("Status"), labels, codes, values, field="status")


def gaps_column(analysis: Analysis, codes: Values, gaps_of: Callable[[int, int], Gaps]) -> ListColumn:
    """Return the column that names the unknown cells on which a rule depends.

    `gaps_of(row, most)` numbers the attributes of the table before completion, and then the decisions.
    """
    dataset = analysis.dataset
    objects = Names(dataset.context.objects, are_objects=True)
    attributes = Names(dataset.context.attributes + (dataset.decisions.attributes if dataset.decisions else ()))

    def attribute_or_column(bits: Bits) -> Text:
        if bits.bit_count() == 1:
            return attributes.one(lowest(bits))
        return attribute_name(dataset.origins[lowest(bits)].label)

    def cell(row: int) -> Text:
        if STATUSES[codes[row]] is not Status.DEPENDS:
            return ""
        first, total = gaps_of(row, NAMED_GAPS)
        by_object = [
            joined([objects.one(g), joined([attribute_or_column(gap.attributes) for gap in own], ", ")], ": ")
            for g, own in groupby(first, key=lambda gap: gap.object)
        ]
        return with_more(joined(by_object, "; "), total - len(first))

    return Texts("gaps", Phrase("Depends on"), cell)
