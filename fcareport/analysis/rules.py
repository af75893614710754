"""The association rules at the thresholds of the settings."""

from copy import copy
from dataclasses import dataclass, replace
from decimal import Decimal

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty, doubt
from fcareport.analysis.once import forget_results, once
from fcareport.core.lattice import concept_lattice, fitting_iceberg
from fcareport.methods.association import AssociationRule, confident_covers, least_objects, rules_of
from fcareport.methods.certainty import RuleRange, Status
from fcareport.support.limits import LimitReached


@dataclass(frozen=True)
class AssociationRules:
    count: int
    listed: list[AssociationRule]
    """All of them, up to the limit on implications."""
    left_out: list[int] | None
    """For each of them, the objects that its confidence leaves out for their unknown cells; `None` without any."""


def least_support(analysis: Analysis) -> int:
    return least_objects(analysis.settings.min_support, len(analysis.context.objects))


def with_fewer_rules(analysis: Analysis, most_concepts: int, most_rules: int) -> Analysis:
    """Return the same analysis with a bound on the work for its rules.

    Unless the author chose the least support, it is raised until at most `most_concepts` concepts reach it.
    """
    settings, least = analysis.settings, least_support(analysis)
    if "min_support" not in settings.given:
        try:
            concept_lattice(analysis.context, replace(analysis.limits, concepts=most_concepts), least)
        except LimitReached:
            least = max(2, int(fitting_iceberg(analysis.context, most_concepts, analysis.limits).support[-1]))
            settings = replace(settings, min_support=Decimal(least))
    bounded = copy(analysis)
    bounded.settings = settings
    bounded.limits = replace(analysis.limits, implications=min(most_rules, analysis.limits.implications))
    forget_results(bounded)
    return bounded


@once
def association_rules(analysis: Analysis) -> AssociationRules:
    frequent = analysis.whole.iceberg(least_support(analysis))
    covers = confident_covers(frequent, analysis.known, least_support(analysis), analysis.settings.min_confidence)
    listed = rules_of(frequent, analysis.known, covers, analysis.limits.implications)
    if analysis.known.is_complete:
        return AssociationRules(len(covers), listed, None)
    left_out = [certainty(analysis).share(rule.premise, rule.conclusion).left_out for rule in listed]
    return AssociationRules(len(covers), listed, left_out)


@once
def rule_ranges(analysis: Analysis) -> list[RuleRange | None]:
    """For each rule, how far the unknown cells can move it. `None` for one that names an added column."""
    return [doubt(analysis).rule_range(rule.premise, rule.conclusion) for rule in association_rules(analysis).listed]


@once
def rule_statuses(analysis: Analysis) -> list[Status] | None:
    """`None` where no cell is unknown."""
    if not analysis.is_treated:
        return None
    thresholds = least_support(analysis), analysis.settings.min_confidence
    return [found.status(*thresholds) if found else Status.ABOUT_UNKNOWN for found in rule_ranges(analysis)]
