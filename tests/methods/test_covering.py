"""Concept reducts and Boolean factors against their definitions."""

from dataclasses import replace
from itertools import product

import pytest
from definitions import Literal, as_set, minimal, random_context, subsets
from worked_examples import SHI_1

from fcareport.core.lattice import concept_lattice
from fcareport.methods.boolean_factors import boolean_factors
from fcareport.methods.concept_reduction import concept_reduction
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import LimitReached


def test_known_concept_reducts():
    reducts = concept_reduction(concept_lattice(SHI_1), LIMITS).function.reducts
    assert (len(reducts), reducts[0].bit_count()) == (9, 4)


def test_concept_reducts_are_the_minimal_covers():
    for seed in range(150):
        context = random_context(seed, most=5)
        literal, lattice = Literal(context), concept_lattice(context)
        if len(lattice) > 11:
            continue
        rectangles = [set(product(as_set(a), as_set(b))) for a, b in zip(lattice.extents, lattice.intents, strict=True)]
        covers = (c for c in subsets(range(len(lattice))) if set().union(*(rectangles[i] for i in c)) == literal.I)
        found = concept_reduction(lattice, LIMITS)
        assert set(map(as_set, found.function.reducts)) == minimal(covers)
        assert as_set(found.function.core) == {
            i
            for i, rectangle in enumerate(rectangles)
            if rectangle and lattice.intents[i] in context.rows and lattice.extents[i] in context.columns
        }
        for g, m, concepts in found.crosses:
            assert as_set(concepts) == {i for i, rectangle in enumerate(rectangles) if (g, m) in rectangle}


def literal_factors(literal):
    uncovered = set(literal.I)

    def rectangle(attributes):
        return set(product(literal.extent(attributes), literal.closure(attributes)))

    while uncovered:
        intent, growth = frozenset(), []
        while gains := {m: len(rectangle(intent | {m}) & uncovered) for m in sorted(literal.M - intent)}:
            best = max(gains, key=gains.get)
            if growth and gains[best] <= growth[-1][2]:
                break
            intent = literal.closure(intent | {best})
            growth.append((best, intent, gains[best]))
        uncovered -= rectangle(intent)
        yield literal.extent(intent), growth


def test_boolean_factors_follow_the_greedy_rule():
    larger = [random_context(seed, shape=shape) for seed in range(3) for shape in ((140, 7), (5, 70))]
    for context in [*map(random_context, range(120)), *larger]:
        found = boolean_factors(context, LIMITS)
        steps = [(as_set(f.extent), [(m, as_set(b), n) for m, b, n in f.growth]) for f in found.factors]
        assert steps == list(literal_factors(Literal(context)))
        assert (found.uncovered, found.stopped) == (0, None)


def test_budgets():
    whole, cut = boolean_factors(SHI_1, LIMITS), boolean_factors(SHI_1, replace(LIMITS, steps=500))
    assert cut.factors == whole.factors[: len(cut.factors)] != []
    assert (cut.stopped.setting, cut.uncovered > 0) == ("steps", True)
    with pytest.raises(LimitReached):
        concept_reduction(concept_lattice(SHI_1), replace(LIMITS, steps=20))
