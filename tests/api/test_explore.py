"""Attribute exploration against brute force, with truthful, ignorant and self-contradicting experts."""

import random

import numpy as np
import pandas
import pytest
from definitions import context_of, subsets

import fcareport
from fcareport import Context
from fcareport.api.explorations import explore
from fcareport.methods.deduction import DeducedTable
from fcareport.methods.exploration import Exploration
from fcareport.support.limits import Budget, Limits


def random_world(seed, objects=9, attributes=6, density=0.5):
    crosses = np.random.default_rng(seed).random((objects, attributes)) < density
    return Context.wrap(context_of(crosses))


def rows_of(context):
    return {name: set(context.intent([name])) for name in context.objects}


def truthful(world, rng=None):
    """With `rng`, it leaves cells of a counterexample unknown that the question does not need."""
    rows = rows_of(world)

    def expert(question):
        premise, conclusion = set(question.premise), set(question.conclusion)
        for name, row in rows.items():
            if premise <= row and not conclusion <= row:
                needed = premise | {min(conclusion - row)}
                unknown = {m for m in world.attributes if m not in needed and rng and rng.random() < 0.5}
                return name, row - unknown, unknown
        return True

    return expert


def closure(attributes, implications):
    closed = set(attributes)
    while more := {m for item in implications if closed >= set(item.premise) for m in item.conclusion} - closed:
        closed |= more
    return closed


def sides(implications):
    return sorted((item.premise, item.conclusion) for item in implications)


@pytest.mark.parametrize("seed", range(60))
def test_a_truthful_expert_gives_the_canonical_basis_and_the_intents_from_any_start(seed):
    world, rng = random_world(seed), random.Random(seed)
    start = world.select(rng.sample(world.objects, seed % 5))
    result = explore(start, truthful(world))
    assert sides(result.implications) == sides(fcareport.canonical_basis(world))
    assert all(result.context.closure(part) == world.closure(part) for part in subsets(world.attributes))
    assert result.open == []
    assert result.context.objects[: len(start.objects)] == start.objects


@pytest.mark.parametrize("seed", range(60))
def test_unknown_cells_in_the_table_and_in_counterexamples_change_no_implication(seed):
    world, rng = random_world(seed), random.Random(seed)
    hidden = np.random.default_rng(seed + 1).random(world.crosses.shape) < 0.4
    start = Context.wrap(context_of(world.crosses & ~hidden, hidden)).select(world.objects[:4])
    result = explore(start, truthful(world, rng))
    assert sides(result.implications) == sides(fcareport.canonical_basis(world))
    true = dict(zip(world.objects, world.row_strings(), strict=True))
    for name, row in zip(result.context.objects, result.context.row_strings(), strict=True):
        assert all(cell in ("?", right) for cell, right in zip(row, true[name], strict=True))
    assert all(result.context.holds(item.premise, item.conclusion) for item in result.implications)


@pytest.mark.parametrize("seed", range(60))
def test_an_ignorant_expert_leaves_nothing_unasked_and_nothing_is_derived_from_the_open(seed):
    world, rng = random_world(seed, attributes=5), random.Random(seed)
    knows, accepted, asked = truthful(world), [], []

    def expert(question):
        assert not closure(question.premise, accepted) & set(question.conclusion)
        assert question[:2] not in asked
        asked.append(question[:2])
        reply = None if rng.random() < 0.4 else knows(question)
        accepted.extend([question] * (reply is True))
        return reply

    result = explore(world.select(world.objects[:2]), expert)
    still_open = {(frozenset(closure(item.premise, accepted)), *item.conclusion) for item in result.open}
    for premise in subsets(world.attributes):
        follows = closure(premise, accepted)
        assert closure(premise, result.implications) == follows
        for m in world.attributes:
            states = [m in follows, m not in result.context.closure(premise), (frozenset(follows), m) in still_open]
            assert sum(states) == 1


def test_after_do_not_know_each_attribute_is_asked_alone():
    replies = iter([None, True, None])
    result = explore(Context.from_rows("1", "ab", ["XX"]), lambda _: next(replies))
    assert [(step.question.conclusion, step.answer) for step in result.protocol] == [
        (("a", "b"), "unknown"),
        (("a",), "yes"),
        (("b",), "unknown"),
    ]
    assert (sides(result.implications), sides(result.open)) == ([((), ("a",))], [((), ("b",))])


@pytest.mark.parametrize("seed", range(30))
def test_what_follows_from_the_scales_is_never_asked_and_all_else_is_found(seed):
    rng = random.Random(seed)
    cells = [[rng.choice("rgb"), rng.choice("smL"), rng.choice("uv")] for _ in range(7)]
    cells[0][2], cells[1][2] = "uv"
    frame = pandas.DataFrame(cells, [f"o{g}" for g in range(7)], ["colour", "size", "side"])
    world = Context.from_dataframe(
        frame, scales={"size": {"ordinal": list("smL")}, "colour": "nominal", "side": "nominal"}
    )
    columns = [list(rows_of(scale).values()) for scale in world.scales.values()]
    allowed, knows = [a | b | c for a in columns[0] for b in columns[1] for c in columns[2]], truthful(world)

    def expert(question):
        nonlocal allowed
        premise, conclusion = set(question.premise), set(question.conclusion)
        assert all(any(premise <= row and m not in row for row in allowed) for m in conclusion)
        if (reply := knows(question)) is True:
            allowed = [row for row in allowed if not premise <= row or conclusion <= row]
        return reply

    explore(world.select(world.objects[:1]), expert)
    for premise in subsets(world.attributes):
        common = set(world.attributes).intersection(*(row for row in allowed if set(premise) <= row))
        assert common == set(world.closure(premise))


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([("new", "ac")], "there is no attribute"),
        ([("new", ["a", "b", "c"])], '"new" is no counterexample: it has "a" too'),
        ([("new", [], ["a"])], 'is not known to lack "a"'),
        ([True, ("new", ["a"])], 'it must have "c", but does not'),
        ([True, ("new", ["c"])], '"new" lacks "a", which contradicts what was accepted: ∅ → a'),
        ([("1", [])], 'the table has an object "1" already'),
    ],
)
def test_an_expert_who_contradicts_himself_is_told_how(replies, message):
    replies = iter(replies)
    with pytest.raises(ValueError, match=message):
        explore(Context.from_rows("12", "abc", ["X..", "XXX"]), lambda _: next(replies))


def test_no_without_a_counterexample_is_refused():
    with pytest.raises(TypeError, match="counterexample"):
        explore(Context.from_rows("1", "a", ["X"]), lambda _: False)


def test_the_protocol_has_the_cells_that_an_answer_settled():
    result = explore(Context.from_rows("12", "ab", ["X?", ".."]), lambda _: True)
    assert [cell for step in result.protocol for cell in step.settled] == [("1", "b", True)]
    assert result.context.row_strings() == ["XX", ".."]


@pytest.mark.parametrize(("objects", "attributes"), [(0, 0), (2, 0), (0, 2)])
def test_empty_contexts(objects, attributes):
    world = random_world(0, objects, attributes)
    assert sides(explore(world, lambda _: True).implications) == sides(fcareport.canonical_basis(world))


def test_a_billion_intents_without_a_question_are_not_visited():
    crosses = ~np.eye(30, dtype=bool)
    assert Exploration(DeducedTable(context_of(crosses))).next_question(Budget(Limits(steps=3_000))) is None
    question = Exploration(DeducedTable(context_of(crosses[:-1]))).next_question(Budget(Limits(steps=3_000)))
    assert question == (0, 1 << 29)
