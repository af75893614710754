"""The columns that listings of implications, association rules and decision rules share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup, escape

from fcareport.core.bits import Bits, Indices, lowest
from fcareport.methods.background import Background
from fcareport.methods.certainty import STATUSES, Gaps, Status
from fcareport.report.listing import Field, Free, Labels, Sets
from fcareport.report.names import MORE, Names
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase

NAMED_GAPS = 3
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
    """Shown without what their premises bring along by construction."""

    premises: Sequence[Bits]
    background: Background
    supports: Sequence[int] | Indices | None
    """Of implications, where some may have none."""
    the_rest: str

    def html(self, row: int) -> str:
        return self.before + str(escape(self.the_rest) if self._is_the_rest(row) else self.names(self._shown(row)))

    def text(self, row: int) -> str:
        return self.before + (self.the_rest if self._is_the_rest(row) else self.names.text(self._shown(row)))

    def _is_the_rest(self, row: int) -> bool:
        """A premise that no object has implies everything, which is not spelled out."""
        return self.supports is not None and not self.supports[row]

    def _shown(self, row: int) -> Bits:
        return self.background.shorten_rule(self.premises[row], self.sets[row])[1]


def premise_field(section: Section, premises: Sequence[Bits]) -> Sets:
    return Sets("if", IF, section.naming.attributes, premises, shortened=section.analysis.background.shorten)


def conclusion_field(
    section: Section,
    premises: Sequence[Bits],
    conclusions: Sequence[Bits],
    supports: Sequence[int] | Indices | None = None,
    names: Names | None = None,
    scales: Background | None = None,
) -> Sets:
    """`names` and `scales` are those of the working context unless given."""
    names = section.naming.attributes if names is None else names
    scales = scales or section.analysis.background
    return Conclusions(
        "then", THEN, names, conclusions, "→ ", scales.shorten,
        premises=premises, background=scales, supports=supports, the_rest=section.say(THE_REST),
    )  # fmt: skip


def status_field(section: Section, codes: Sequence[int] | Indices) -> Field:
    """`codes` are places in `STATUSES`."""
    return Labels("status", Phrase("Status"), [escape(section.say(STATUS_WORDS[status])) for status in STATUSES], codes)


def gaps_field(section: Section, codes: Sequence[int] | Indices, gaps_of: Callable[[int, int], Gaps]) -> Field:
    """`gaps_of(row, most)` numbers the attributes of the table before completion, and then the decisions."""
    data, wording = section.analysis.dataset, section.report.wording
    objects = section.report.naming_of(data.context).objects
    attributes = Names(data.context.attributes + (data.decisions.attributes if data.decisions else ()), wording)

    def column(bits: Bits) -> Markup:
        if bits.bit_count() == 1:
            return attributes.one(lowest(bits))
        return Names([data.origins[lowest(bits)].label], wording).one(0)

    def cell(row: int) -> str:
        if STATUSES[codes[row]] is not Status.DEPENDS:
            return ""
        first, total = gaps_of(row, NAMED_GAPS)
        by_object = groupby(first, key=lambda gap: gap.object)
        named = "; ".join(f"{objects.one(g)}: " + ", ".join(column(bits) for _, bits in own) for g, own in by_object)
        return (
            f"{named} <small>{escape(section.say(MORE(count=total - len(first))))}</small>"
            if total > len(first)
            else named
        )

    return Free("gaps", Phrase("Depends on"), cell)
