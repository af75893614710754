"""The summaries of a study, computed again from its runs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from fcareport.schema.study_file import Run, StudyFile
from fcareport.verify.claims import Meter, require
from fcareport.verify.study_tests import doubled_ranks, holm_adjusted, wilcoxon

LEVEL, DECIMALS = 0.05, 10
Results = dict[str, float | None]


def summaries(file: StudyFile) -> dict[str, dict[str, Any]]:
    """Return what report.json should have under `measures`."""
    names = ["seconds"]
    if file.task == "reduction":
        names = ["size", "seconds"] if any(item.keeps != "lattice" for item in file.contexts) else ["seconds", "size"]
    if file.task == "completion":
        names = ["error", "similarity", "seconds"]
        if any(run.error != run.value_error for run in file.runs):
            names.insert(0, "value_error")
    paired, meter = _paired_runs(file), Meter("the tests of the study")
    measures = {name: _Measure(file, name, paired, meter) for name in names}
    return {name: measure.summary() for name, measure in measures.items() if measure.contexts}


def _paired_runs(file: StudyFile) -> dict[str, list[Run]]:
    """Return, by context, the runs on those inputs that every method got."""
    methods = sorted(method.name for method in file.methods)
    trials = defaultdict(list)
    paired: dict[str, list[Run]] = defaultdict(list)
    for run in file.runs:
        trials[run.context, run.hidden, run.repeat].append(run)
    for (context, _, repeat), runs in trials.items():
        where = f"in repeat {repeat} on {context}"
        require(len({run.method for run in runs}) == len(runs), f"a method ran twice {where}")
        require(len({run.seed for run in runs}) == 1, f"the methods had different seeds {where}")
        if sorted(run.method for run in runs) == methods:
            paired[context] += runs
    return paired


def _mean(values: Sequence[Any], is_geometric: bool = False) -> float | None:
    if not values or None in values:
        return None
    if is_geometric:
        return math.exp(math.fsum(map(math.log, values)) / len(values))
    return math.fsum(values) / len(values)


def _deviation(values: Sequence[Any]) -> float | None:
    if len(values) < 2 or (mean := _mean(values)) is None:
        return None
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1))


class _Measure:
    def __init__(self, file: StudyFile, name: str, paired: dict[str, list[Run]], meter: Meter) -> None:
        self.file, self.name, self.meter = file, name, meter
        self.methods = [method.name for method in file.methods]
        lacking = {run.context for run in file.runs if run.ending == "correct" and getattr(run, name) is None}
        self.contexts = {context: runs for context, runs in paired.items() if context not in lacking}
        self.units = [self._results(runs) for runs in self.contexts.values()]
        if len(self.contexts) == 1:
            self.units = self._repeats(*self.contexts.values())
        wrong = {run.method for run in file.runs if run.ending == "wrong"}
        with_results = {method for unit in self.units for method, result in unit.items() if result is not None}
        self.ranked = [method for method in self.methods if method in with_results - wrong]

    def summary(self) -> dict[str, Any]:
        pairs, contexts = self._pairs(self.units), self.contexts.values()
        by_share = ([[run for run in runs if run.hidden == share] for runs in contexts] for share in self.file.hidden)
        return {
            "contexts": {context: self._on_context(runs) for context, runs in self.contexts.items()},
            "means": self._overall(contexts),
            "by_hidden": list(map(self._overall, by_share)),
            "unit": "contexts" if len(self.contexts) > 1 else "repeats",
            "units": len(self.units),
            "ranks": self._ranks(pairs),
            "pairs": pairs,
        }

    def _results(self, runs: Iterable[Run]) -> Results:
        values = defaultdict(list)
        for run in runs:
            values[run.method].append(getattr(run, self.name) if run.ending == "correct" else None)
        return {method: _mean(values[method]) for method in self.methods}

    def _repeats(self, runs: Iterable[Run]) -> list[Results]:
        repeats = defaultdict(list)
        for run in runs:
            repeats[run.repeat].append(run)
        return list(map(self._results, repeats.values()))

    def _overall(self, contexts: Iterable[list[Run]]) -> Results:
        results = [self._results(runs) for runs in contexts if runs]
        return {method: _mean([own[method] for own in results], self.name == "seconds") for method in self.methods}

    def _badness(self, result: float | None) -> float:
        if result is None:
            return math.inf
        return math.log(result) if self.name == "seconds" else -result if self.name == "similarity" else result

    def _on_context(self, runs: list[Run]) -> dict[str, Any]:
        means, repeats = self._results(runs), self._repeats(runs)
        badness = {method: round(self._badness(means[method]), DECIMALS) for method in self.ranked}
        best = [method for method, own in badness.items() if own == min(badness.values()) < math.inf]
        own_pairs = [pair for pair in self._pairs(repeats) if best[:1] in ([pair["first"]], [pair["second"]])]
        return {
            "means": means,
            "deviations": {method: _deviation([own[method] for own in repeats]) for method in self.methods},
            "best": best,
            "is_clear": len(best) == 1 and bool(own_pairs) and all(pair["better"] == best[0] for pair in own_pairs),
        }

    def _pairs(self, units: Sequence[Results]) -> list[dict[str, Any]]:
        pairs: list[dict[str, Any]] = []
        for first, second in combinations(self.ranked, 2):
            unequal = (unit for unit in units if unit[first] != unit[second])
            leads = [round(self._badness(unit[second]) - self._badness(unit[first]), DECIMALS) for unit in unequal]
            p, first_leads = wilcoxon(leads, self.meter)
            counts = {"wins": sum(lead > 0 for lead in leads), "losses": sum(lead < 0 for lead in leads)}
            pairs.append(
                {"first": first, "second": second, "p": p, "better": first if first_leads else second} | counts
            )
        family = [pair["p"] for pair in pairs]
        self.meter.spend(len(family) ** 2)
        for pair in pairs:
            pair["adjusted"] = holm_adjusted(pair["p"], family)
            if pair["adjusted"] >= LEVEL:
                pair["better"] = None
        return pairs

    def _ranks(self, pairs: Sequence[dict[str, Any]]) -> dict[str, float]:
        """Return the mean ranks, in the order of the tests lost and then of the ranks."""
        totals = dict.fromkeys(self.ranked, 0)
        for unit in self.units:
            doubled = doubled_ranks([round(self._badness(unit[method]), DECIMALS) for method in self.ranked])
            for method, rank in zip(self.ranked, doubled, strict=True):
                totals[method] += rank

        def tests_lost(method: str) -> int:
            own = (pair for pair in pairs if method in (pair["first"], pair["second"]))
            return sum(pair["better"] not in (None, method) for pair in own)

        order = sorted(totals, key=lambda method: (tests_lost(method), totals[method]))
        return {method: totals[method] / 2 / len(self.units) for method in order}
