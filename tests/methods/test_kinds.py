"""The other kinds of lattice against their own definitions, which know nothing of derived contexts."""

import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from definitions import Literal, as_set, context_of, minimal, random_context, spelled, subsets
from worked_examples import FOUR_BY_FIVE, SHI_1, SHI_2

from fcareport.core.arrows import arrows
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.lattice import concept_lattice
from fcareport.methods.discernibility import concept_matrix, discernibility, lattice_discernibility
from fcareport.methods.kinds import KINDS, derive
from fcareport.settings.views import LATTICES
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import LimitReached

CRISP = ["concept", "property-oriented", "object-oriented", "three-way", "attribute-three-way", "approximate"]


def concepts_of(kind):
    lattice = concept_lattice(kind.context)
    return [kind.read(*pair) for pair in zip(lattice.extents, lattice.intents, strict=True)]


def as_triple(concept):
    third = concept.possible if concept.negative is None else concept.negative
    return as_set(concept.extent), as_set(concept.intent), None if third is None else as_set(third)


def literal_concepts(name, context):
    has, may = Literal(context), Literal(context.filled(True))
    lacks = Literal(context_of(~context.crosses & ~context.unknown))
    found = set()
    for x in subsets(has.G):
        b, n, p = has.intent(x), lacks.intent(x), may.intent(x)
        some = frozenset(m for m in has.M if has.extent([m]) & x)
        only = frozenset(m for m in has.M if has.extent([m]) <= x)
        closed, concept = {
            "concept": (has.extent(b), (x, b, None)),
            "property-oriented": ({g for g in has.G if has.intent([g]) <= some}, (x, some, None)),
            "object-oriented": ({g for g in has.G if has.intent([g]) & only}, (x, only, None)),
            "three-way": (has.extent(b) & lacks.extent(n), (x, b, n)),
            "approximate": (has.extent(b) & may.extent(p), (x, b, p)),
        }.get(name, (None, None))
        if closed == x:
            found.add(concept)
    if name == "attribute-three-way":
        triples = ((has.extent(b), b, lacks.extent(b)) for b in subsets(has.M))
        found = {(x, b, n) for x, b, n in triples if has.intent(x) & lacks.intent(n) == b}
    return found


def graded(rows):
    levels = sorted({Decimal(str(cell)) for row in rows for cell in row if cell is not None})
    ranks = np.array([[-1 if cell is None else levels.index(Decimal(str(cell))) for cell in row] for row in rows])
    return context_of(ranks > 0, ranks < 0), Degrees(levels, ranks, (Decimal("0.5"), Decimal(1)))


def literal_fuzzy_concepts(name, rows, steps):
    def implies(a, b):
        return 1 if a <= b else b if name == "goedel" else 1 - a + b

    def derived(degrees, lines):
        return tuple(min(implies(a, Fraction(b)) for a, b in zip(degrees, line, strict=True)) for line in lines)

    chain = [Fraction(step, steps) for step in range(steps + 1)]
    intents = {derived(objects, list(zip(*rows, strict=True))) for objects in product(chain, repeat=len(rows))}
    return {(derived(intent, rows), intent) for intent in intents}


def test_every_kind_of_the_settings_is_there():
    assert tuple(KINDS) == LATTICES


@pytest.mark.parametrize(("context", "counts"), [(SHI_1, [10, 7, 7, 12, 12]), (FOUR_BY_FIVE, [6, 6, 6, 8, 11])])
def test_known_numbers_of_concepts(context, counts):
    assert [len(concepts_of(derive(name, context))) for name in CRISP[:5]] == counts


def test_known_approximate_concepts():
    found = {
        (spelled("1234", c.extent), spelled("abcde", c.intent), spelled("abcde", c.possible))
        for c in concepts_of(derive("approximate", SHI_2))
    }
    assert len(found) == 11
    assert {("12", "", "d"), ("13", "a", "ac")} <= found


def test_known_numbers_of_fuzzy_concepts():
    table = graded([[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]])
    assert [len(concepts_of(derive(name, *table, 2))) for name in ("goedel", "lukasiewicz")] == [12, 9]


@pytest.mark.parametrize("name", CRISP)
def test_concepts_are_those_of_the_definition_and_larger_extents_stand_above(name):
    for seed in range(60):
        context = random_context(seed, most=5, unknown=seed % 4)
        kind = derive(name, context)
        found = [as_triple(concept) for concept in concepts_of(kind)]
        assert len(set(found)) == len(found)
        assert set(found) == literal_concepts(name, context)
        assert all(found[lower][0] <= found[upper][0] for lower, upper in concept_lattice(kind.context).covers)


@pytest.mark.parametrize("name", CRISP)
def test_reducts_keep_the_extents_with_the_fewest_original_attributes(name):
    def extents(context):
        return {(x, n) if name == "attribute-three-way" else x for x, _, n in literal_concepts(name, context)}

    for seed in range(30):
        context = random_context(seed, most=4, unknown=seed % 3)
        kind, whole = derive(name, context), extents(context)
        attributes = subsets(range(len(context.attributes)))
        expected = minimal(d for d in attributes if extents(context.select(attributes=sorted(d))) == whole)
        found = lattice_discernibility(kind, arrows(kind.context), LIMITS)
        assert set(map(as_set, found.reducts)) == expected
        cells = (cell for row in concept_matrix(kind, concept_lattice(kind.context), LIMITS) for cell in row)
        assert discernibility(cells, LIMITS).minimal == found.minimal


@pytest.mark.parametrize("name", ["goedel", "lukasiewicz"])
def test_fuzzy_concepts_and_reducts_are_those_of_the_definition(name):
    for seed in range(25):
        rng = random.Random(seed)
        steps, width = rng.choice([1, 2, 4]), rng.randint(1, 3)
        rows = [[rng.randint(0, steps) / steps for _ in range(width)] for _ in range(rng.randint(1, 3))]
        kind, expected = derive(name, *graded(rows), steps), literal_fuzzy_concepts(name, rows, steps)
        assert {(tuple(c.extent_degrees), tuple(c.intent_degrees)) for c in concepts_of(kind)} == expected
        consistent = (
            d
            for d in subsets(range(width))
            if len(literal_fuzzy_concepts(name, [[1, *(row[m] for m in d)] for row in rows], steps)) == len(expected)
        )
        found = lattice_discernibility(kind, arrows(kind.context), LIMITS)
        assert set(map(as_set, found.reducts)) == minimal(consistent)


def test_degrees_are_fitted_or_rounded_to_a_chain():
    exact = derive("goedel", *graded([[0.2, 0.5], [None, 1]]))
    assert (exact.steps, exact.rounded_cells, exact.cell_steps.tolist()) == (10, 0, [[2, 5], [0, 10]])
    rounded = derive("goedel", *graded([[0.125, 0.5], [None, 0.61]]))
    assert (rounded.steps, rounded.rounded_cells, rounded.cell_steps.tolist()) == (4, 2, [[1, 2], [0, 2]])
    assert len(concepts_of(derive("lukasiewicz", SHI_1))) == 10
    assert len(concepts_of(derive("lukasiewicz", context_of(np.zeros((0, 0))), steps=3))) == 1
    with pytest.raises(LimitReached):
        derive("goedel", SHI_1, steps=100, limits=replace(LIMITS, memory_mb=1))


def test_derived_names():
    context = Context.from_rows(["g"], ["a", "age ≥ 65"], ["X?"])
    names = {name: derive(name, context, steps=3).context for name in KINDS}
    assert names["three-way"].attributes == ("a", "age ≥ 65", "¬a", "¬(age ≥ 65)")
    assert names["approximate"].attributes == ("a", "age ≥ 65", "◇(age ≥ 65)")
    assert (names["object-oriented"].objects, names["object-oriented"].attributes) == (context.attributes, ("¬g",))
    assert names["goedel"].objects == ("g (1/3)", "g (2/3)", "g")
