"""The canonical basis: every implication holds, every premise is a pseudo-intent, and nothing else is needed."""

from collections.abc import Iterable
from functools import lru_cache

from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import Meter, afford, elements, present, require, require_equal


class RuleIndex:
    """Implications, indexed by the attributes of their premises and conclusions. A set of them is a bit set."""

    def __init__(self, rules: Iterable[Rule], width: int) -> None:
        self.count, self.attributes = 0, (1 << width) - 1
        self.needing, self.giving = [0] * width, [0] * width
        for premise, conclusion in rules:
            self.add(premise, conclusion)

    def add(self, premise: int, conclusion: int) -> None:
        rule = 1 << self.count
        for m in elements(premise):
            self.needing[m] |= rule
        for m in elements(conclusion):
            self.giving[m] |= rule
        self.count += 1

    def gains(self, attributes: int, ignored: int = 0) -> int:
        """Return what the rules whose premise lies in a set add to it, without the `ignored` ones."""
        outside = list(elements(self.attributes & ~attributes))
        blocked = ignored
        for m in outside:
            blocked |= self.needing[m]
        applying = ((1 << self.count) - 1) & ~blocked
        return sum(1 << m for m in outside if applying & self.giving[m])


def _cost_of_gains(case: Case, rules: int) -> int:
    return case.table.width * (12 + rules // 128)


def check_implications(case: Case) -> None:
    rules, table = case.implications, case.table
    afford(len(rules) * table.width * table.step / 2, "the implications")
    for i, (item, (premise, conclusion)) in enumerate(zip(case.listed_implications, rules, strict=True)):
        extent = table.extent(premise)
        implied = table.intent(extent) & ~premise
        require(
            conclusion and conclusion == implied, f"implication {i}: its conclusion is not what its premise implies"
        )
        require_equal(item.support, extent.bit_count(), f"the support of implication {i}")
    require(len(set(rules)) == len(rules), "an implication is listed twice")


def check_pseudo_intents(case: Case) -> None:
    rules = case.implications
    afford(len(rules) * _cost_of_gains(case, len(rules)), "that the premises are pseudo-intents")
    index = RuleIndex(rules, case.table.width)
    for i, (premise, _) in enumerate(rules):
        require(not index.gains(premise, ignored=1 << i), f"implication {i}: its premise is no pseudo-intent")


def _starting_sets(case: Case, rules: int, what: str) -> set[int]:
    """Return ∅ and each intent with one attribute more. Rules that close these to intents close every set to one."""
    width = case.table.width
    afford(_cost_of_gains(case, rules) * present(case.counts.concepts, what) * width / 2, what)
    return {0} | {intent | 1 << m for intent in case.intents for m in range(width)}


def check_completeness(case: Case) -> None:
    starts = _starting_sets(case, len(case.implications), "that no implication is missing")
    index, intents = RuleIndex(case.implications, case.table.width), case.intents
    for start in sorted(starts):
        reached = start
        while reached not in intents:
            gained = index.gains(reached)
            require(
                gained, f"an implication is missing: nothing follows from {list(elements(reached))}, which is no intent"
            )
            reached |= gained


@lru_cache(maxsize=1)
def pseudo_intents(case: Case) -> set[int]:
    """Return the premises of the canonical basis, worked out from the table.

    Sets are taken from small to large. One that is no intent, and gains nothing from the implications found so far,
    is a pseudo-intent.
    """
    table, meter = case.table, Meter("the premises of the canonical basis")
    waiting: list[set[int]] = [set() for _ in range(table.width + 1)]
    for start in _starting_sets(case, present(case.counts.implications, meter.what), meter.what):
        waiting[start.bit_count()].add(start)
    index, found = RuleIndex([], table.width), set()
    for sets in waiting:
        for attributes in sorted(sets - case.intents):
            meter.spend(_cost_of_gains(case, index.count) / 2)
            if gained := index.gains(attributes):
                larger = attributes | gained
                waiting[larger.bit_count()].add(larger)
            else:
                meter.spend(table.width * table.step)
                index.add(attributes, table.intent(table.extent(attributes)))
                found.add(attributes)
    return found


def check_implication_count(case: Case) -> None:
    """Compare the count with the list, which has its own checks. Without a list, count afresh."""
    stated, listed = case.counts.implications, case.report.implications
    if isinstance(listed, list):
        require_equal(stated, len(listed), "counts.implications")
    else:
        stated = case.unless_cut("the number of implications", stated)
        require_equal(stated, len(pseudo_intents(case)), "counts.implications")
