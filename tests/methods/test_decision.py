"""Decision reducts and rules against the definitions."""

from collections import Counter
from dataclasses import replace

import numpy as np
from definitions import Literal, as_set, context_of, minimal, random_context, subsets

from fcareport.methods.decision import DecisionAnalysis
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS


def decision_cases():
    for seed in range(150):
        whole = random_context(seed, shape=(seed % 8, 7))
        conditions, decisions = whole.select(attributes=range(5)), whole.select(attributes=[5, 6])
        if seed % 2:  # Decisions that are extents, so that the table is consistent.
            decisions = context_of(np.column_stack([whole.crosses[:, :2].all(axis=1), whole.crosses[:, 3]]))
        yield DecisionAnalysis(conditions, decisions, LIMITS), Literal(conditions), Literal(decisions)


def test_decision_reducts():
    for analysis, a, q in decision_cases():
        premises = [a.intent(q.extent([e])) for e in sorted(q.M)]
        assert analysis.is_consistent == (q.extents() <= a.extents())
        keeping = {d for d in subsets(a.M) if all(a.extent(p & d) == a.extent(p) for p in premises)}
        differences = {(g, h): a.intent([g]) - a.intent([h]) for g in a.G for h in a.G if q.intent([g]) - q.intent([h])}
        telling = {d for d in subsets(a.M) if all(d & difference for difference in differences.values() if difference)}
        for found, consistent in ((analysis.closure, keeping), (analysis.granular, telling)):
            assert Counter(map(as_set, found.found)) == Counter(minimal(consistent))
            assert as_set(found.core) == frozenset.intersection(*minimal(consistent))
            assert as_set(found.unnecessary) == a.M - frozenset.union(*minimal(consistent))
            for step in found.necessity + found.run:
                assert (step.owner is None) == (as_set(step.within) - {step.attribute} in consistent)
        for step in (step for step in analysis.closure.run if step.owner is not None):
            remaining = (premises[step.owner] & as_set(step.within)) - {step.attribute}
            assert step.intruder in a.extent(remaining) - a.extent(premises[step.owner])
        conflicts = {(g, h) for equal, others in analysis.conflicts() for g in equal for h in as_set(others)}
        assert conflicts == {pair for pair, difference in differences.items() if not difference}


def test_the_discernibility_matrices():
    for analysis, a, q in decision_cases():
        for found in (analysis.closure, analysis.granular):
            assert found.matrix.function.reducts == found.found
            for owner, row in zip(found.matrix.rows, found.matrix.cells, strict=True):
                for x, cell in zip(found.matrix.columns, row, strict=True):
                    if found is analysis.closure:
                        expected = a.intent(q.extent([owner])) - a.intent([x]) or None
                    else:
                        expected = a.intent([owner]) - a.intent([x]) if q.intent([owner]) - q.intent([x]) else None
                    assert (None if cell is None else as_set(cell)) == expected


def test_decision_rules():
    for analysis, a, q in decision_cases():
        reduct, expected = analysis.granular.greedy, set()
        for g, e in q.I:
            premise = a.intent([g]) & as_set(reduct)
            if a.extent(premise) <= q.extent([e]):
                for m in sorted(premise):
                    premise -= {m} if a.extent(premise - {m}) <= q.extent([e]) else set()
                expected.add((premise, e, len(a.extent(premise))))
        assert Counter((as_set(p), e, support) for p, e, support in analysis.rules(reduct)) == Counter(expected)
        covered = [{g for p, own, _ in expected if own == e for g in a.extent(p)} for e in sorted(q.M)]
        assert list(map(as_set, analysis.coverage(analysis.rules(reduct)))) == covered


def test_the_core_and_one_reduct_come_out_past_the_budget():
    whole = context_of(np.random.default_rng(0).random((60, 41)) < 0.5)
    analysis = DecisionAnalysis(
        whole.select(attributes=range(40)), whole.select(attributes=[40]), replace(LIMITS, steps=50)
    )
    found = analysis.granular
    assert (found.stopped.setting, found.relative, found.core) == ("steps", None, 0)
    assert found.greedy in found.found
