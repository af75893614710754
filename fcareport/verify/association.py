"""Association rules: one for each cover between frequent concepts that is confident enough."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from fcareport.support.limits import DEFAULT_LIMITS
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, elements, require, require_equal
from fcareport.verify.settings import as_fraction
from fcareport.verify.treatments import method_in_use

Counts = dict[tuple[int, int], tuple[int, int]]
"""For a premise and a conclusion, how many objects have both and how many of those counted the premise."""


def thresholds(case: Case) -> tuple[int, Fraction]:
    """The least number of objects and the least confidence, from the settings."""
    stated = case.settings.get("min_support", "0.1")
    return least_objects(stated, case.table.height), as_fraction(case.settings.get("min_confidence", "0.8"))


def least_objects(support: str, objects: int) -> int:
    """A support up to 1 is a share, and a larger one a count, in which a comma groups digits."""
    share = as_fraction(support)
    return max(1, ceil(share * objects)) if share <= 1 else int(support.replace(",", ""))


@lru_cache(maxsize=1)
def true_rules(case: Case) -> Counts:
    table, meter, (least, confidence) = case.table, Meter("the association rules"), thresholds(case)
    extents = table.extents(meter, least)
    meter.spend(2 * len(extents) * table.width * table.step)
    intents = {extent: table.intent(extent) for extent in extents}
    # Without `unknown_cells`, a report took the confidence among all objects with the premise.
    among_known = "unknown_cells" in (case.report["association"] or ())
    rules: Counts = {}
    for upper, premise in intents.items():
        needed = least if among_known else max(least, ceil(confidence * upper.bit_count()))
        for lower in table.lower_neighbours(upper, needed):
            conclusion, known = intents[lower] & ~premise, upper
            for m in elements(conclusion) if among_known else ():
                known &= ~case.unknown.columns[m]
            if lower.bit_count() >= confidence * known.bit_count():
                rules[premise, conclusion] = lower.bit_count(), known.bit_count()
    return rules


def check_unknown_cells(case: Case) -> None:
    require(method_in_use(case) == "zero", "association.unknown_cells is given, though the cells were completed")
    true = sum(map(int.bit_count, case.unknown.columns))
    require_equal(case.report["association"]["unknown_cells"], true, "association.unknown_cells")


def check_association(case: Case) -> None:
    section, (least, confidence) = (
        case.unless_cut("the association rules", case.report["association"]),
        thresholds(case),
    )
    require_equal(section["min_support"], least, "association.min_support, by the settings,")
    require_equal(section["min_confidence"], float(confidence), "association.min_confidence, by the settings,")
    true = true_rules(case)
    require_equal(section["count"], len(true), "association.count")
    if section["rules"] is None:
        require(case.report["limits"], "the association rules: left out without a limit")
        return
    rules = [case.sides(rule, f"association rule {i}") for i, rule in enumerate(section["rules"])]
    for i, (rule, sides) in enumerate(zip(section["rules"], rules, strict=True)):
        require(sides in true, f"association rule {i} is no cover that reaches the thresholds")
        both, premise = true[sides]
        require_equal(rule["support"], both, f"the support of association rule {i}")
        require(abs(rule["confidence"] - both / premise) < 1e-9, f"the confidence of association rule {i} is wrong")
    require_all_rules(case, rules)


def require_all_rules(case: Case, rules: list[tuple[int, int]]) -> None:
    """Each true rule once, as far as the setting `limits` lets them be written."""
    most = int(case.settings.get("limits", {}).get("implications", str(DEFAULT_LIMITS.implications)).replace(",", ""))
    require(len(set(rules)) == len(rules), "an association rule is listed twice")
    require_equal(len(rules), min(len(true_rules(case)), max(1, most)), "the number of association rules")
