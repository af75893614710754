"""Association rules: one for each cover between frequent concepts that is confident enough."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, isclose
from typing import NamedTuple

from msgspec import UNSET

from fcareport.schema import AssociationData
from fcareport.support.limits import DEFAULT_LIMITS
from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import Meter, elements, require, require_equal
from fcareport.verify.settings import as_fraction
from fcareport.verify.treatments import method_in_use


class RuleCounts(NamedTuple):
    support: int
    """The number of objects that have the premise and the conclusion."""
    counted: int
    """The number of objects with the premise among which the confidence is taken."""

    @property
    def confidence(self) -> float:
        return self.support / self.counted


def association_data(case: Case) -> AssociationData:
    return case.unless_cut("the association rules", case.report.association)


def thresholds(case: Case) -> tuple[int, Fraction]:
    """Return the least number of objects and the least confidence that the settings ask of a rule."""
    least = least_objects(case.settings.get("min_support", "0.1"), case.table.height)
    if not case.settings.keys() & {"min_support", "sections"} and case.report.limits:  # A short report may raise it.
        least = max(least, association_data(case).min_support)
    return least, as_fraction(case.settings.get("min_confidence", "0.8"))


def least_objects(support: str, objects: int) -> int:
    """Return the number of objects that a setting `min_support` asks for.

    A value up to 1 is a share. A larger one is a count, which may have commas between its digits.
    """
    share = as_fraction(support)
    if share <= 1:
        return max(1, ceil(share * objects))
    return int(support.replace(",", ""))


@lru_cache(maxsize=1)
def true_rules(case: Case) -> dict[Rule, RuleCounts]:
    """Return every rule that reaches the thresholds, worked out from the table."""
    table, meter = case.table, Meter("the association rules")
    least, confidence = thresholds(case)
    # Without `unknown_cells`, a report took the confidence among all objects with the premise.
    among_known = association_data(case).unknown_cells is not UNSET
    extents = table.extents(meter, least)
    meter.spend(2 * len(extents) * table.width * table.step)
    intents = {extent: table.intent(extent) for extent in extents}
    rules = {}
    for upper, premise in intents.items():
        needed = least if among_known else max(least, ceil(confidence * upper.bit_count()))
        for lower in table.lower_neighbours(upper, needed):
            conclusion = intents[lower] & ~premise
            counted = _knowing(case, upper, conclusion) if among_known else upper
            if lower.bit_count() >= confidence * counted.bit_count():
                rules[premise, conclusion] = RuleCounts(lower.bit_count(), counted.bit_count())
    return rules


def _knowing(case: Case, objects: int, attributes: int) -> int:
    """Return those of the objects whose cells are known for all these attributes."""
    for m in elements(attributes):
        objects &= ~case.unknown.columns[m]
    return objects


def lift_of(case: Case, rule: Rule) -> float:
    """Return a true rule's confidence, divided by its conclusion's share of the objects for which that is known."""
    table, (_, conclusion) = case.table, rule
    among_known = association_data(case).unknown_cells is not UNSET
    counted = _knowing(case, table.everyone, conclusion) if among_known else table.everyone
    return true_rules(case)[rule].confidence * counted.bit_count() / table.extent(conclusion).bit_count()


def check_unknown_cells(case: Case) -> None:
    require(method_in_use(case) == "zero", "association.unknown_cells is given, though the cells were completed")
    true = sum(map(int.bit_count, case.unknown.columns))
    require_equal(association_data(case).unknown_cells, true, "association.unknown_cells")


def check_association(case: Case) -> None:
    stated = association_data(case)
    least, confidence = thresholds(case)
    require_equal(stated.min_support, least, "association.min_support, by the settings,")
    require_equal(stated.min_confidence, float(confidence), "association.min_confidence, by the settings,")
    true = true_rules(case)
    require_equal(stated.count, len(true), "association.count")
    if stated.rules is None:
        case.require_limit("the association rules")
        return
    rules = [case.sides(item, f"association rule {i}") for i, item in enumerate(stated.rules)]
    for i, (item, rule) in enumerate(zip(stated.rules, rules, strict=True)):
        require(rule in true, f"association rule {i} is no cover that reaches the thresholds")
        require_equal(item.support, true[rule].support, f"the support of association rule {i}")
        require(abs(item.confidence - true[rule].confidence) < 1e-9, f"the confidence of association rule {i} is wrong")
        is_lift_right = item.lift is UNSET or isclose(item.lift, lift_of(case, rule))
        require(is_lift_right, f"the lift of association rule {i} is wrong")
    require(len(set(rules)) == len(rules), "an association rule is listed twice")
    require_equal(len(rules), rules_to_write(case), "the number of association rules")


def rules_to_write(case: Case) -> int:
    """Return how many rules a report lists: all, or as many as the setting `limits` allows."""
    limit = case.settings.get("limits", {}).get("implications", str(DEFAULT_LIMITS.implications))
    most = max(1, int(limit.replace(",", "")))
    return min(len(true_rules(case)), most)
