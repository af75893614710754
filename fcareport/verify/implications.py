"""The canonical basis: every implication holds, every premise is a pseudo-intent, and nothing else is needed."""

from typing import Any

from fcareport.verify.claims import Table, Unchecked, afford, as_set, elements, require, require_limit
from fcareport.verify.lattice import listed_extents


def _implications(report: dict[str, Any], table: Table) -> list[tuple[int, int]]:
    if report["implications"] is None:
        require_limit(report, "The canonical basis", "The basis")
        raise Unchecked("the implications: the report does not list them")
    return [
        (
            as_set(item["premise"], table.width, f"the premise of implication {i}"),
            as_set(item["conclusion"], table.width, f"the conclusion of implication {i}"),
        )
        for i, item in enumerate(report["implications"])
    ]


def _pass_cost(pairs: list[tuple[int, int]], table: Table) -> int:
    return table.width * (12 + len(pairs) // 128)


class Rules:
    """Implications, indexed by the attributes of their premises and conclusions."""

    def __init__(self, pairs: list[tuple[int, int]], width: int) -> None:
        self.all = (1 << len(pairs)) - 1
        self.needing, self.giving = (
            [
                int("0" + "".join("1" if pair[side] >> m & 1 else "0" for pair in reversed(pairs)), 2)
                for m in range(width)
            ]
            for side in (0, 1)
        )

    def gains(self, attributes: int, rules: int) -> int:
        """What those of the rules whose premise lies in a set add to it."""
        outside = list(elements(attributes ^ ((1 << len(self.needing)) - 1)))
        blocked = 0
        for m in outside:
            blocked |= self.needing[m]
        applying = rules & ~blocked
        return sum(1 << m for m in outside if applying & self.giving[m])


def check_implications(report: dict[str, Any], table: Table) -> None:
    pairs, claimed = _implications(report, table), report["counts"]["implications"]
    for i, (premise, conclusion) in enumerate(pairs):
        extent = table.extent(premise)
        require(
            conclusion and conclusion == table.intent(extent) & ~premise,
            f"implication {i}: its conclusion is not what its premise implies",
        )
        require(
            report["implications"][i]["support"] == extent.bit_count(),
            f"implication {i}: its support is {extent.bit_count()}",
        )
    require(len(set(pairs)) == len(pairs), "an implication is listed twice")
    require(claimed == len(pairs), f"counts.implications is {claimed}, but {len(pairs)} are listed")


def check_pseudo_intents(report: dict[str, Any], table: Table) -> None:
    pairs = _implications(report, table)
    afford(len(pairs) * _pass_cost(pairs, table), "that the premises are pseudo-intents")
    rules = Rules(pairs, table.width)
    for i, (premise, _) in enumerate(pairs):
        require(not rules.gains(premise, rules.all ^ 1 << i), f"implication {i}: its premise is no pseudo-intent")


def check_completeness(report: dict[str, Any], table: Table) -> None:
    """If the rules close ∅, and each intent with one attribute more, to an intent, they close every set to one."""
    pairs = _implications(report, table)
    if report["concepts"] is None:
        raise Unchecked("that no implication is missing: the concepts are not listed")
    afford(len(report["concepts"]) * table.width * _pass_cost(pairs, table) / 2, "that no implication is missing")
    rules, intents = Rules(pairs, table.width), {table.intent(extent) for extent in listed_extents(report, table)}
    for start in sorted({0} | {intent | 1 << m for intent in intents for m in range(table.width)}):
        reached = start
        while reached not in intents:
            gained = rules.gains(reached, rules.all)
            require(
                gained, f"an implication is missing: nothing follows from {list(elements(reached))}, which is no intent"
            )
            reached |= gained
