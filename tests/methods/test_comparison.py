"""Comparisons and the shares of groups, against their definitions."""

from math import comb

import numpy as np
import pytest
from definitions import Literal, as_set, completions, context_of, random_context

from fcareport.core.bits import bits_of
from fcareport.core.context import Context
from fcareport.methods.comparison import ContextComparison, changed_cells, common_objects, have_rows_moved
from fcareport.methods.group_shares import differences
from fcareport.support.limits import DEFAULT_LIMITS


def two_contexts(seed, unknown=0):
    width = seed % 6
    first = random_context(seed, unknown=unknown, shape=(seed % 5, width))
    second = random_context(seed + 1000, unknown=unknown, shape=(seed % 7, width))
    return ContextComparison(first, second, (), DEFAULT_LIMITS)


def intents_of(context):
    return {intent for _, intent in Literal(context).concepts()}


@pytest.mark.parametrize("seed", range(60))
def test_concepts_and_their_causes_follow_the_definitions(seed):
    found = two_contexts(seed)
    ours, theirs = intents_of(found.first), intents_of(found.second)
    assert [set(map(as_set, part)) for part in (found.kept, found.lost, found.gained)] == [
        ours & theirs, ours - theirs, theirs - ours,
    ]  # fmt: skip
    assert found.similarity == len(ours & theirs) / len(ours | theirs)
    assert ours | theirs <= set(map(as_set, found.lattice.intents))
    for intents, own, other in ((found.lost, found.first, found.second), (found.gained, found.second, found.first)):
        for intent in intents:
            cause = found.cause(intent)
            without = own.select([g for g in range(len(own.objects)) if g not in as_set(cause.objects)])
            assert cause.is_certain
            assert as_set(cause.objects) <= Literal(own).extent(as_set(intent))
            assert Literal(without).closure(as_set(intent)) >= Literal(other).closure(as_set(intent))


@pytest.mark.parametrize("seed", range(60))
def test_a_counterexample_breaks_its_implication_in_every_completion(seed):
    found = two_contexts(seed, unknown=seed % 4)
    for breaches, own, other in ((found.broken, found.first, found.second), (found.new, found.second, found.first)):
        literal, fillings, expected = Literal(own), list(completions(other)), {}
        for premise in literal.pseudo_intents():
            breaking = [one.extent(premise) - one.extent(literal.closure(premise)) for one in fillings]
            if always := frozenset.intersection(*breaking):
                expected[premise] = always
        assert {as_set(own.premise): as_set(own.counterexamples) for own in breaches} == expected


@pytest.mark.parametrize("seed", range(60))
def test_a_certain_difference_is_one_in_every_completion(seed):
    found = two_contexts(seed, unknown=2)
    for intent in [*found.lost, *found.gained]:
        if found.cause(intent).is_certain:
            ours, theirs = (
                {one.closure(as_set(intent)) for one in completions(side)} for side in (found.first, found.second)
            )
            assert ours.isdisjoint(theirs)


def test_cells_are_matched_by_names_that_occur_once():
    first = Context.from_rows(["p", "q", "r", "r"], "ab", ["X.", "..", "XX", ".."])
    second = Context.from_rows(["q", "r", "p"], "ab", [".?", "..", ".."])
    assert changed_cells(first, second, common_objects(first, second)) == [(0, 2, 0), (1, 0, 1)]


def test_row_numbers_are_names_until_rows_move():
    def numbered(*rows):
        return Context.from_rows([str(g + 1) for g in range(len(rows))], "ab", rows)

    table = numbered("X.", ".X", "XX", "..")
    assert not have_rows_moved(table, numbered("X.", ".X", "X?", "..", "??"))
    assert have_rows_moved(table, numbered(".X", "XX", ".."))


def test_shares_are_among_the_known_and_the_test_leaves_out_copies():
    context = Context.from_rows(list("abcdefghijklm"), "pq", ["XX"] * 6 + ["?X"] + [".X"] * 6)
    groups = [bits_of(range(7)), bits_of(range(7, 13))]
    largest, equal = differences(context, groups, context.all_objects)
    assert (largest.attribute, largest.counts, equal.p) == (0, (6, 6, 6, 0), 1)
    assert largest.p == pytest.approx(2 * 2 / comb(12, 6))
    assert differences(context, groups, bits_of([0, 7]))[0].is_chance


def test_noise_seldom_gives_a_difference():
    groups = [bits_of(range(start, 90, 3)) for start in range(3)]
    tables = (context_of(np.random.default_rng(seed).random((90, 12)) < 0.4) for seed in range(100))
    assert sum(not differences(table, groups, table.all_objects)[0].is_chance for table in tables) <= 5
