"""The association rules at the thresholds of the settings."""

from dataclasses import dataclass

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import doubt
from fcareport.analysis.once import once
from fcareport.methods.association import AssociationRule, confident_covers, least_objects, rules_of
from fcareport.methods.certainty import RuleRange, Status


@dataclass(frozen=True)
class AssociationRules:
    count: int
    first: list[AssociationRule]
    """All of them, up to the limit on implications."""


def least_support(analysis: Analysis) -> int:
    return least_objects(analysis.settings.min_support, len(analysis.context.objects))


@once
def association_rules(analysis: Analysis) -> AssociationRules:
    frequent = analysis.whole.iceberg(least_support(analysis))
    covers = confident_covers(frequent, least_support(analysis), analysis.settings.min_confidence)
    return AssociationRules(len(covers), rules_of(frequent, covers[: analysis.limits.implications]))


@once
def rule_ranges(analysis: Analysis) -> list[RuleRange | None]:
    """For each rule, how far the unknown cells can move it. `None` for one that names an added column."""
    return [doubt(analysis).rule_range(rule.premise, rule.conclusion) for rule in association_rules(analysis).first]


@once
def rule_statuses(analysis: Analysis) -> list[Status] | None:
    """`None` where no cell is unknown."""
    if not analysis.is_treated:
        return None
    thresholds = least_support(analysis), analysis.settings.min_confidence
    return [found.status(*thresholds) if found else Status.ABOUT_UNKNOWN for found in rule_ranges(analysis)]
