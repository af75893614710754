"""The discernibility function, its absorption and its disjunctive form."""

import random
from dataclasses import replace

import pytest
from definitions import as_set, minimal, spelled, subsets
from worked_examples import FOUR_BY_FIVE, SHI_1

from fcareport.core.arrows import arrows
from fcareport.methods.discernibility import discernibility, lattice_discernibility
from fcareport.methods.kinds import Kind
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import LimitReached


@pytest.mark.parametrize(
    ("context", "clauses", "reducts"), [(SHI_1, "b c d ae", "abcd bcde"), (FOUR_BY_FIVE, "c d ab", "acd bcd")]
)
def test_known_answers(context, clauses, reducts):
    found = lattice_discernibility(Kind(context), arrows(context), LIMITS)
    assert [spelled("abcde", bits) for bits in found.minimal] == clauses.split()
    assert [spelled("abcde", bits) for bits in found.reducts] == reducts.split()


def test_every_step_keeps_the_function():
    def hitting(family):
        return minimal(d for d in subsets(range(6)) if all(d & as_set(bits) for bits in family if bits))

    for seed in range(150):
        rng = random.Random(seed)
        family = [rng.randrange(64) & rng.choice([63, rng.randrange(64)]) for _ in range(rng.randint(0, 8))]
        found, reducts = discernibility(family, LIMITS), hitting(family)
        assert sorted(clause.attributes for clause in found.clauses) == sorted(set(family) - {0})
        assert set(map(as_set, found.minimal)) == minimal(as_set(bits) for bits in family if bits)
        for attributes, inside in found.clauses:
            assert inside is None or (inside in found.minimal and as_set(inside) < as_set(attributes))
        assert (set(map(as_set, found.reducts)), found.stopped) == (reducts, None)
        assert as_set(found.core) == frozenset.intersection(*reducts)
        assert as_set(found.core | found.relative) == frozenset.union(*reducts)
        done = [bits for bits in found.minimal if bits & found.core]
        for step in found.expansion:
            done.append(step.clause)
            assert set(map(as_set, step.terms)) == hitting(done)
            assert all(any(as_set(term) < as_set(gone) for term in step.terms) for gone in step.absorbed)
        assert done == found.minimal


def test_budgets():
    pairs = [3 << 2 * i for i in range(40)]
    found = discernibility(pairs, LIMITS)
    assert (len(found.reducts), found.stopped.setting, found.expansion) == (LIMITS.reducts, "reducts", None)
    with pytest.raises(LimitReached):
        discernibility(range(10**9), replace(LIMITS, steps=100))
