"""Association rules, and what the scales and the unknown cells mean for implications."""

from typing import TYPE_CHECKING

from fcareport.analysis import rules as results
from fcareport.analysis.implications import judged_basis
from fcareport.api.contexts import Context, report_analysis
from fcareport.api.frames import frame, named
from fcareport.methods.certainty import STATUSES, Status
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def association_rules(
    context: Context, min_support: float = 0.1, min_confidence: float = 0.8, limits: Limits = DEFAULT_LIMITS
) -> "DataFrame":
    """The Luxenburger basis. A `min_support` up to 1 is a share of the objects, and a larger one is a count."""
    analysis = report_analysis(context, limits, min_support=min_support, min_confidence=min_confidence)
    if (rules := results.association_rules(analysis)).count > len(rules.first):
        raise LimitReached("implications", limits)
    names, statuses = context.attributes, results.rule_statuses(analysis)
    rows = ((named(names, r.premise), named(names, r.conclusion), r.support, r.confidence) for r in rules.first)
    table = frame(rows, ["premise", "conclusion", "support", "confidence"])
    if rules.left_out is not None:
        table = table.assign(left_out=rules.left_out)
    return table if statuses is None else table.assign(status=list(map(str, statuses)))


def implication_statuses(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The canonical basis in a report's order: whether each implication holds by construction, and is certain."""
    judged, names = judged_basis(report_analysis(context, limits)), context.attributes
    rows = (
        (named(names, premise), named(names, conclusion), support, i >= judged.observed)
        for i, (premise, conclusion, support) in enumerate(judged.basis)
    )
    statuses = Status.CERTAIN.value if judged.statuses is None else [STATUSES[code].value for code in judged.statuses]
    return frame(rows, ["premise", "conclusion", "support", "by_construction"]).assign(status=statuses)
