"""The association rules at the thresholds of the settings."""

from dataclasses import dataclass

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.association import AssociationRule, association_rule, confident_covers, least_objects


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
    first = covers[: analysis.limits.implications].tolist()
    return AssociationRules(len(covers), [association_rule(frequent, *cover) for cover in first])
