"""From the runs of a study to means, ranks and tests. Only paired results are compared (Demšar, 2006).

A method that failed in a run has no result for that context, since the mean of its other runs could flatter it. There
it ranks last. A method that ever gave a wrong answer is not ranked at all.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from statistics import fmean, geometric_mean, stdev
from typing import TypeVar

from fcareport.methods.exact_test import SIGNIFICANCE
from fcareport.methods.paired_tests import holm, ranks, signed_rank_test
from fcareport.schema.study import ByMethod, ContextResultData, MeasureData, MeasureName, PairData, StudyData
from fcareport.schema.study_file import Run, StudyFile

Key = TypeVar("Key")
DECIMALS = 10
"""Results that agree to so many decimals are tied."""


def summarise(file: StudyFile) -> StudyData:
    measures = (Measurement(file, name) for name in _measure_names(file))
    return StudyData(file, {measure.name: measure.summary() for measure in measures if measure.by_context})


def _measure_names(file: StudyFile) -> list[MeasureName]:
    if file.task == "concepts":
        return ["seconds"]
    if file.task == "reduction":
        # All reducts that keep a lattice have one size.
        return ["seconds", "size"] if all(item.keeps == "lattice" for item in file.contexts) else ["size", "seconds"]
    if all(run.error == run.value_error for run in file.runs):
        return ["error", "similarity", "seconds"]
    return ["value_error", "error", "similarity", "seconds"]


def mean_over_contexts(name: MeasureName, values: Sequence[float]) -> float:
    """Return the mean. That of times is geometric, or the largest context would decide alone."""
    return geometric_mean(values) if name == "seconds" else fmean(values)


def signed(name: MeasureName, value: float) -> float:
    """Return the value, negated for a measure where higher is better. So the lower result is always the better one."""
    return -value if name == "similarity" else value


def _grouped(runs: Iterable[Run], key: Callable[[Run], Key]) -> dict[Key, list[Run]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return dict(groups)


@dataclass(frozen=True, eq=False)
class Measurement:
    """One measure of a study, such as the error."""

    file: StudyFile
    name: MeasureName

    @cached_property
    def methods(self) -> list[str]:
        return [method.name for method in self.file.methods]

    @cached_property
    def by_context(self) -> dict[str, list[Run]]:
        """The runs on inputs that all methods got. A context is left out if a budget kept a run from being measured."""
        trials = _grouped(self.file.runs, lambda run: (run.context, run.hidden, run.repeat)).values()
        found = _grouped(
            (run for runs in trials if len(runs) == len(self.methods) for run in runs), lambda r: r.context
        )
        unmeasured = {run.context for run in self.file.runs if run.ending == "correct" and self._value(run) is None}
        usable = found.keys() - unmeasured
        return {item.name: found[item.name] for item in self.file.contexts if item.name in usable}

    def _value(self, run: Run) -> float | None:
        return getattr(run, self.name) if run.ending == "correct" else None

    def means(self, runs: Iterable[Run]) -> ByMethod:
        by_method = _grouped(runs, lambda run: run.method)
        return {method: _unless_failed(fmean, map(self._value, by_method[method])) for method in self.methods}

    def overall(self, results: Sequence[ByMethod]) -> ByMethod:
        mean = partial(mean_over_contexts, self.name)
        return {method: _unless_failed(mean, (result[method] for result in results)) for method in self.methods}

    def by_repeat(self, runs: Iterable[Run]) -> list[ByMethod]:
        return list(map(self.means, _grouped(runs, lambda run: run.repeat).values()))

    def context_results(self, hidden: float | None = None) -> list[ByMethod]:
        """Return a result for each context. `hidden` chooses one share."""
        return [self.means(runs) for runs in self._chosen(hidden) if runs]

    def paired_results(self, hidden: float | None = None) -> list[ByMethod]:
        """Return a result for each context or, if there is only one, for each repeat."""
        return self.by_repeat(self._chosen(hidden)[0]) if len(self.by_context) == 1 else self.context_results(hidden)

    def _chosen(self, hidden: float | None) -> list[list[Run]]:
        return [[run for run in runs if hidden in (None, run.hidden)] for runs in self.by_context.values()]

    @cached_property
    def contenders(self) -> list[str]:
        """The methods that have some result and never gave a wrong answer."""
        wrong, results = {run.method for run in self.file.runs if run.ending == "wrong"}, self.paired_results()
        with_result = (method for method in self.methods if any(result[method] is not None for result in results))
        return [method for method in with_result if method not in wrong]

    def summary(self) -> MeasureData:
        contexts = {name: self._context_result(runs) for name, runs in self.by_context.items()}
        results = self.paired_results()
        pairs = self._pairs(results)
        return MeasureData(
            contexts=contexts,
            means=self.overall([result.means for result in contexts.values()]),
            by_hidden=[self.overall(self.context_results(share)) for share in self.file.hidden],
            unit="repeats" if len(contexts) == 1 else "contexts",
            units=len(results),
            ranks=self._mean_ranks(results, pairs),
            pairs=pairs,
        )

    def _context_result(self, runs: list[Run]) -> ContextResultData:
        means, repeats = self.means(runs), self.by_repeat(runs)
        deviations: ByMethod = dict.fromkeys(self.methods)
        if len(repeats) > 1:
            deviations = {method: _unless_failed(stdev, (own[method] for own in repeats)) for method in self.methods}
        costs = {name: round(self._cost(means[name]), DECIMALS) for name in self.contenders if means[name] is not None}
        best = [method for method, cost in costs.items() if cost == min(costs.values())]
        won = [pair for pair in self._pairs(repeats) if [pair.better] == best]
        return ContextResultData(means, deviations, best, is_clear=0 < len(won) == len(self.contenders) - 1)

    def _cost(self, value: float | None) -> float:
        """Return a number that is lower for a better result. Times differ by their ratio."""
        if value is None:
            return math.inf
        if self.name == "seconds":
            return math.log(value)
        return signed(self.name, value)

    def _lead(self, first: float | None, second: float | None) -> float:
        """Return by how much the first result is better."""
        return 0 if first == second else round(self._cost(second) - self._cost(first), DECIMALS)

    def _pairs(self, results: Sequence[ByMethod]) -> list[PairData]:
        """Return the tests of all pairs. The best method is known only afterwards, so all pairs form the family."""
        names = list(combinations(self.contenders, 2))
        leads = [[self._lead(result[first], result[second]) for result in results] for first, second in names]
        tests = list(map(signed_rank_test, leads))
        pairs = []
        for (first, second), own, test, adjusted in zip(names, leads, tests, holm([t.p for t in tests]), strict=True):
            better = None if adjusted >= SIGNIFICANCE else first if test.lean > 0 else second
            wins, losses = sum(lead > 0 for lead in own), sum(lead < 0 for lead in own)
            pairs.append(PairData(first, second, wins, losses, test.p, adjusted, better))
        return pairs

    def _mean_ranks(self, results: Sequence[ByMethod], pairs: Sequence[PairData]) -> dict[str, float]:
        """Return the mean ranks. The leader is the best ranked of the methods that lose the fewest tests."""
        rows = [ranks([round(self._cost(own[method]), DECIMALS) for method in self.contenders]) for own in results]
        means = dict(zip(self.contenders, map(fmean, zip(*rows, strict=True)), strict=True))
        losers = [pair.second if pair.better == pair.first else pair.first for pair in pairs if pair.better]
        order = sorted(means, key=lambda method: (losers.count(method), means[method]))
        return {method: means[method] for method in order}


def _unless_failed(statistic: Callable[[list[float]], float], values: Iterable[float | None]) -> float | None:
    given = list(values)
    known = [value for value in given if value is not None]
    return statistic(known) if known and len(known) == len(given) else None
