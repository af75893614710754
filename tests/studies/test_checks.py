"""The checks and the baselines, against the definitions."""

import numpy as np
import pytest
from definitions import Literal, as_set, minimal, subsets

import fcareport
from fcareport.api.random_contexts import random_context
from fcareport.core.bits import bits_of
from fcareport.core.context import Context
from fcareport.studies.answers import Unreadable, read_cells, read_concepts
from fcareport.studies.baselines import BASELINES
from fcareport.studies.checks import check_concepts, check_reduct
from fcareport.studies.designing import problem_of
from fcareport.studies.shrinking import shrink
from fcareport.studies.tasks import TASKS
from fcareport.support.limits import DEFAULT_LIMITS

CONTEXTS = [random_context(1 + seed % 7, 1 + seed % 5, 0.2 + seed % 4 / 5, seed) for seed in range(40)]


def with_decisions(context, seed):
    table = context.to_dataframe().assign(d=np.random.default_rng(seed).random(len(context.objects)) < 0.5)
    return fcareport.Context.from_dataframe(table.assign(e=~table.d), decision=["d", "e"])


@pytest.mark.parametrize(("task", "name"), [(task, name) for task in BASELINES for name in BASELINES[task]])
def test_every_baseline_is_right(task, name):
    for seed, context in enumerate(CONTEXTS):
        cases = [(context.hide(0.3) if task == "completion" else context, None)]
        if task == "reduction":
            cases += [(with_decisions(context, seed), keep) for keep in ("lattice", "decisions", "granular")]
        for case, keep in cases:
            if task == "completion" and case.unknown.all():
                continue
            problem = problem_of(task, "it", case.dataset, keep, DEFAULT_LIMITS)
            answer = BASELINES[task][name](case.dataset, problem.keep, DEFAULT_LIMITS)
            assert TASKS[task].check(TASKS[task].read(answer, case.core), problem) is None


def accepted(context, keep=None):
    conditions = problem_of("reduction", "it", context.dataset, keep, DEFAULT_LIMITS).conditions
    return {kept for kept in subsets(range(len(context.attributes))) if not check_reduct(bits_of(kept), conditions)}


def test_exactly_the_reducts_are_accepted():
    for seed, context in enumerate(CONTEXTS):
        literal = Literal(context.core)
        assert accepted(context) == minimal(D for D in subsets(literal.M) if literal.extents(D) == literal.extents())
        decided = with_decisions(context, seed)
        for keep, granular in ((None, None), ("decisions", False), ("granular", True)):
            reducts = fcareport.decision_reducts(decided, granular)
            assert accepted(decided, keep) == {frozenset(map(decided.attributes.index, names)) for names in reducts}


def test_a_missing_or_false_concept_is_the_witness():
    context = Context.from_rows(["frog", "frog", "dog"], "abc", ["XX.", "X..", "X.X"])
    intents = {bits_of(intent) for _, intent in Literal(context).concepts()}

    def verdict(answer):
        witness = check_concepts(read_concepts(answer, context), context, intents)
        return witness and (witness.fault, "".join(witness.attributes), witness.object)

    right = [tuple(as_set(intent)) for intent in intents]
    assert verdict(right) is None
    assert verdict([["a"], ("a", "b"), {"a", "b", "c"}]) == ("missing intent", "ac", None)
    assert verdict([*right, ["b"]]) == ("false intent", "b", None)
    assert verdict([*right, (["frog"], ["a", "b"]), ([0], [0, 1])]) is None
    assert verdict([*right, ([1], ["a", "b"])]) == ("false extent", "ab", 0)
    assert verdict([*right, (["frog", "dog"], ["a", "c"])]) == ("false extent", "ac", 0)


def test_an_answer_of_the_wrong_form_is_refused():
    context = Context.from_rows("12", "aa", ["X.", ".X"])
    for answer in (None, 3, ["a"], [["a"]], [["z"]], [[2]], [[-1]], [[True, False]]):
        with pytest.raises(Unreadable):
            read_concepts(answer, context)
    for answer in (None, [[0.4, 1], [0, 1]], [[1, 0]], fcareport.Context.from_rows("21", "aa", ["X.", ".X"])):
        with pytest.raises(Unreadable):
            read_cells(answer, context)


def test_shrinking_leaves_only_what_the_fault_needs():
    assert shrink(1000, 50, lambda rows, columns: {3, 700} <= set(rows) and 49 in columns) == ([3, 700], [49])
