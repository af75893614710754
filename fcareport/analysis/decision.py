"""The reducts and rules of a decision context, and the descriptions of its classes."""

from dataclasses import dataclass

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import doubt
from fcareport.analysis.once import once
from fcareport.core.bits import Bits, union, where
from fcareport.core.context import Context
from fcareport.methods.certainty import DecisionDoubt, Status
from fcareport.methods.column_reducts import ColumnReducts, column_reducts, positive_region
from fcareport.methods.decision import Conflict, DecisionAnalysis, Rule
from fcareport.methods.descriptions.classes import ClassDescriptions, describe_classes
from fcareport.support.limits import LimitReached


@dataclass(frozen=True)
class DecisionRules:
    """The rules that one reduct gives."""

    reduct: Bits
    found: list[Rule]
    coverage: list[Bits]
    """For each decision, those of its objects to which one of its rules applies."""
    statuses: list[Status] | None
    """`None` where no cell is unknown."""
    stopped: LimitReached | None
    """The limit that stopped the search for a reduct. `reduct` then holds all conditions."""

    @property
    def covered(self) -> Bits:
        return union(self.coverage)


@dataclass(frozen=True)
class Conflicts:
    """The objects whose conditions do not determine their decisions."""

    first: list[Conflict]
    """As many groups of equal objects as a trace shows."""
    groups: int
    objects: int


def _required(decisions: Context | None) -> Context:
    if decisions is None:
        raise ValueError("the context has no decisions; name them with decision=[...] when you read it")
    return decisions


@once
def decision_analysis(analysis: Analysis) -> DecisionAnalysis:
    return DecisionAnalysis(analysis.context, _required(analysis.classes), analysis.limits)


@once
def conflicts(analysis: Analysis) -> Conflicts:
    first: list[Conflict] = []
    groups = objects = 0
    for conflict in decision_analysis(analysis).conflicts():
        groups += 1
        objects += len(conflict.objects)
        if groups <= analysis.limits.trace:
            first.append(conflict)
    return Conflicts(first, groups, objects)


@once
def decision_doubt(analysis: Analysis) -> DecisionDoubt:
    return DecisionDoubt(doubt(analysis), _required(analysis.dataset.decisions))


@once
def decision_rules(analysis: Analysis) -> DecisionRules:
    """Return the rules of the greedy reduct or, if a limit stops the search for it, of all conditions."""
    result, judge = decision_analysis(analysis), decision_doubt(analysis)
    try:
        reduct, stopped = result.leading.greedy, None
    except LimitReached as limit:
        reduct, stopped = analysis.context.all_attributes, limit
    rules = result.rules(reduct)
    is_complete = judge.certainty.context.is_complete
    statuses = None if is_complete else [judge.status(rule.premise, rule.decision) for rule in rules]
    return DecisionRules(reduct, rules, result.coverage(rules), statuses, stopped)


def positive_objects(analysis: Analysis) -> list[int]:
    """Return the objects of the positive region."""
    return where(positive_region(analysis.context, _required(analysis.classes)))


@once
def reducts_over_columns(analysis: Analysis) -> ColumnReducts:
    return column_reducts(analysis.context, analysis.origins, _required(analysis.classes), analysis.limits)


@once
def class_descriptions(analysis: Analysis) -> ClassDescriptions:
    """Return the descriptions of the classes, found in the table before completion."""
    _required(analysis.dataset.decisions)
    return describe_classes(analysis.dataset, analysis.limits)
