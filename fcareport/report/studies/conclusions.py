"""Which method is best by one measure, by how much, and whether the data can tell."""

import math
from dataclasses import dataclass

from fcareport.methods.paired_tests import fewest_to_tell
from fcareport.methods.study_summary import mean_over_contexts, signed
from fcareport.schema.study import MeasureData, MeasureName


@dataclass(frozen=True)
class Margin:
    """The means of the two methods that rank highest, over the contexts on which both have a result."""

    leader: float
    next: float
    contexts: int


@dataclass(frozen=True)
class Conclusion:
    leader: str
    next: str | None
    is_tied: bool
    """Whether these two have the same mean rank."""
    margin: Margin | None
    best_mean: str | None
    """The ranked method with the best mean, if that is better than the leader's."""
    beaten: list[str]
    """The methods that the tests put behind the leader."""
    open: list[str]
    """The other ones."""
    p: float
    """The largest adjusted p-value of the tests against the beaten ones."""
    fewest: int
    """With fewer paired results than this, no test could have been significant."""


def conclusion_of(name: MeasureName, measure: MeasureData) -> Conclusion | None:
    """Return the conclusion, or `None` if no method is ranked."""
    if not measure.ranks:
        return None
    leader, *others = measure.ranks
    won = [pair for pair in measure.pairs if pair.better == leader]
    beaten = [method for method in others if any(method in (pair.first, pair.second) for pair in won)]
    return Conclusion(
        leader=leader,
        next=others[0] if others else None,
        is_tied=bool(others) and others[0] not in beaten and measure.ranks[others[0]] == measure.ranks[leader],
        margin=_margin(name, measure, leader, others[0]) if others else None,
        best_mean=_better_mean(name, measure, leader),
        beaten=beaten,
        open=[method for method in others if method not in beaten],
        p=max((pair.adjusted for pair in won), default=1),
        fewest=fewest_to_tell(len(measure.pairs)),
    )


def _better_mean(name: MeasureName, measure: MeasureData, leader: str) -> str | None:
    costs = {method: signed(name, mean) for method in measure.ranks if (mean := measure.means[method]) is not None}
    if leader not in costs:
        return None
    best = min(costs, key=costs.__getitem__)
    return None if math.isclose(costs[best], costs[leader]) else best


def _margin(name: MeasureName, measure: MeasureData, first: str, second: str) -> Margin | None:
    pairs = [(result.means[first], result.means[second]) for result in measure.contexts.values()]
    both = [(one, other) for one, other in pairs if one is not None and other is not None]
    if not both:
        return None
    ones, others = zip(*both, strict=True)
    return Margin(mean_over_contexts(name, ones), mean_over_contexts(name, others), len(both))
