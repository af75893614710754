"""The statuses of implications and rules, and which gaps are worth looking up."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from fcareport.verify.association import thresholds
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, afford, as_set, elements, present, require, require_equal
from fcareport.verify.completions import Completions, scale_patterns
from fcareport.verify.decisions import decision_rules
from fcareport.verify.incidence import Incidence, cells_of
from fcareport.verify.treatments import attribute_origins

ABOUT_UNKNOWN = "about unknown cells"
MOST_LOOKUPS = 20


class Inquiry:
    """Statements about the working context, put to the table that it came from."""

    def __init__(self, case: Case) -> None:
        self.case, self.origins = case, attribute_origins(case)

    @cached_property
    def completions(self) -> Completions:
        return Completions(self.case.original, scale_patterns(self.case))

    def as_given(self, premise: int, conclusion: int) -> tuple[int, int] | None:
        """`None` if it names a column m? that the treatment `extend` added."""
        if (premise | conclusion) >> self.case.original.width:
            return None
        if len(self.origins) >= self.case.original.width:
            return premise, conclusion
        premise, conclusion = (sum(1 << self.origins[m] for m in elements(side)) for side in (premise, conclusion))
        return premise, conclusion


def _require_statuses(items: list[dict[str, Any]], true: Iterator[str], what: str) -> None:
    for i, (item, status) in enumerate(zip(items, true, strict=True)):
        require_equal(item["status"], status, f"the status of {what} {i}")


def check_statuses(case: Case) -> None:
    inquiry = Inquiry(case)
    pairs, completions = [inquiry.as_given(*pair) for pair in case.implications], inquiry.completions
    afford(completions.cost(pairs), "the statuses of the implications")
    true = (completions.status(*pair) if pair else ABOUT_UNKNOWN for pair in pairs)
    _require_statuses(case.report["implications"], true, "implication")


def check_by_construction(case: Case) -> None:
    """An implication holds by construction when an object of which nothing is known cannot break it."""
    number: dict[int, int] = {}
    for m, origin in enumerate(attribute_origins(case)):
        number.setdefault(origin, m)

    def in_working(attributes: int) -> int:
        return sum(1 << number[m] for m in elements(attributes) if m in number)

    patterns = {in_working(column): [*map(in_working, values)] for column, values in scale_patterns(case).items()}
    stranger = Completions(Incidence(["?" * case.table.width], case.table.width), patterns)
    afford(stranger.cost(case.implications) / 4, "which implications hold by construction")
    for i, (item, pair) in enumerate(zip(case.report["implications"], case.implications, strict=True)):
        require_equal(item["by_construction"], not stranger.can_break(*pair), f"by_construction of implication {i}")


def check_decision_statuses(case: Case) -> None:
    inquiry, width = Inquiry(case), case.original.width
    completions = Completions(case.original.beside(case.given_decision_table), scale_patterns(case))
    rules = [(inquiry.as_given(premise, 0), decision) for premise, decision in decision_rules(case)]
    pairs = [pair and (pair[0], 1 << width + decision) for pair, decision in rules]
    afford(completions.cost(pairs), "the statuses of the decision rules")
    true = (completions.status(*pair) if pair else ABOUT_UNKNOWN for pair in pairs)
    _require_statuses(case.report["decision"]["rules"], true, "decision rule")


def association_statuses(case: Case, rules: list[tuple[int, int]]) -> Iterator[str]:
    """At worst every object that can break a rule does; at best every object that can confirm it does."""
    inquiry, (least, confidence) = Inquiry(case), thresholds(case)
    pairs, completions = [inquiry.as_given(*rule) for rule in rules], inquiry.completions
    afford(3 * completions.cost(pairs), "the statuses of the association rules")

    def reaches(confirming: int, breaking: int) -> bool:
        support = confirming.bit_count()
        return support >= least and support >= confidence * (support + breaking.bit_count())

    for pair in pairs:
        if pair is None:
            yield ABOUT_UNKNOWN
        elif reaches(completions.must_have(pair[0] | pair[1]), completions.can_break(*pair)):
            yield "certain"
        else:
            can = reaches(completions.can_have(pair[0] | pair[1]), completions.must_break(*pair))
            yield "depends" if can else "refuted"


def check_association_statuses(case: Case) -> None:
    listed = case.report["association"]["rules"]
    true = association_statuses(case, [case.sides(rule, "an association rule") for rule in listed])
    _require_statuses(listed, true, "association rule")


def check_lookups(case: Case) -> None:
    """An answer settles an implication if it makes its object break it, or clears the only object that could."""
    listed, inquiry, meter = present(case.report["lookups"], "the lookups"), Inquiry(case), Meter("the lookups")
    completions, width = inquiry.completions, case.original.width
    pairs = list(filter(None, (inquiry.as_given(*pair) for pair in case.implications)))
    meter.spend(completions.cost(pairs))
    doubted = [(pair, completions.can_break(*pair)) for pair in pairs if completions.status(*pair) == "depends"]

    def settled(g: int, column: int) -> tuple[int, int]:
        """The least and the most over the answers."""
        open_here = [(pair, who == 1 << g) for pair, who in doubted if who >> g & 1 and (pair[0] | pair[1]) & column]
        cost = 2 * completions.cost([pair for pair, _ in open_here]) + 20 * width
        meter.spend(len(doubted) * case.original.step + len(completions.values(column)) * cost)
        counts = []
        for value in completions.values(column):
            cells = zip(case.given.rows[g], cells_of(column, width), cells_of(value, width), strict=True)
            row = "".join(new if asked == "X" else old for old, asked, new in cells)
            alone = Completions(Incidence([row], width), completions.patterns)
            verdicts = ((alone.status(*pair), is_only) for pair, is_only in open_here)
            counts.append(sum(status == "refuted" or (status == "certain" and is_only) for status, is_only in verdicts))
        return min(counts), max(counts)

    gaps = [(g, column) for g, row in enumerate(case.unknown.rows) for column in sorted(completions.columns(row))]
    stated = [(item["object"], as_set(item["attributes"], width, "a lookup")) for item in listed]
    for item, gap in zip(listed, stated, strict=True):
        require(gap in gaps, f"the lookup of object {gap[0]} is no gap of the table")
        require_equal((item["least"], item["most"]), settled(*gap), f"what the lookup of object {gap[0]} settles")
    figures = {gap: settled(*gap) for gap in gaps}
    ranked = sorted((gap for gap in gaps if figures[gap][1]), key=lambda gap: (-figures[gap][1], -figures[gap][0]))
    require(stated == ranked[:MOST_LOOKUPS], "the lookups are not the best gaps in their order")
