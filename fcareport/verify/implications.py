"""The canonical basis: every implication holds, every premise is a pseudo-intent, and nothing else is needed."""

from fcareport.verify.case import Case
from fcareport.verify.claims import afford, elements, require, require_equal
from fcareport.verify.incidence import Incidence, cells_of


class RuleIndex:
    """Implications, indexed by the attributes of their premises and conclusions."""

    def __init__(self, pairs: list[tuple[int, int]], width: int) -> None:
        self.all = (1 << len(pairs)) - 1
        self.needing, self.giving = (
            Incidence([cells_of(pair[side], width) for pair in pairs], width).columns for side in (0, 1)
        )

    def gains(self, attributes: int, rules: int) -> int:
        """What those of the rules whose premise lies in a set add to it."""
        outside = list(elements(attributes ^ ((1 << len(self.needing)) - 1)))
        blocked = 0
        for m in outside:
            blocked |= self.needing[m]
        applying = rules & ~blocked
        return sum(1 << m for m in outside if applying & self.giving[m])


def _pass_cost(case: Case) -> int:
    return case.table.width * (12 + len(case.implications) // 128)


def check_implications(case: Case) -> None:
    pairs, table = case.implications, case.table
    afford(len(pairs) * table.width * table.step / 2, "the implications")
    for i, (premise, conclusion) in enumerate(pairs):
        extent = table.extent(premise)
        require(
            conclusion and conclusion == table.intent(extent) & ~premise,
            f"implication {i}: its conclusion is not what its premise implies",
        )
        require_equal(case.report["implications"][i]["support"], extent.bit_count(), f"the support of implication {i}")
    require(len(set(pairs)) == len(pairs), "an implication is listed twice")
    require_equal(case.report["counts"]["implications"], len(pairs), "counts.implications")


def check_pseudo_intents(case: Case) -> None:
    afford(len(case.implications) * _pass_cost(case), "that the premises are pseudo-intents")
    rules = RuleIndex(case.implications, case.table.width)
    for i, (premise, _) in enumerate(case.implications):
        require(not rules.gains(premise, rules.all ^ 1 << i), f"implication {i}: its premise is no pseudo-intent")


def check_completeness(case: Case) -> None:
    """If the rules close ∅, and each intent with one attribute more, to an intent, they close every set to one."""
    table = case.table
    afford(_pass_cost(case) * len(case.listed_intents) * table.width / 2, "that no implication is missing")
    rules, intents = RuleIndex(case.implications, table.width), set(case.listed_intents)
    for start in sorted({0} | {intent | 1 << m for intent in intents for m in range(table.width)}):
        reached = start
        while reached not in intents:
            gained = rules.gains(reached, rules.all)
            require(
                gained, f"an implication is missing: nothing follows from {list(elements(reached))}, which is no intent"
            )
            reached |= gained
