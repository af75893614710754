"""The kernels against the definitions."""

import random
from dataclasses import replace

import numpy as np
import pytest
from definitions import Literal, as_set, context_of, minimal, random_context, subsets

from fcareport.core import basis_kernel, lattice_kernel
from fcareport.core.arrows import arrows
from fcareport.core.basis import canonical_basis
from fcareport.core.bits import bits_of, members
from fcareport.core.hitting import discover_hitting_sets, minimal_hitting_sets
from fcareport.core.lattice import concept_lattice, fitting_iceberg
from fcareport.core.order import Order
from fcareport.schema import ConceptData, CountsData, ImplicationData, ReportData
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import Budget, LimitReached
from fcareport.verify.case import Case
from fcareport.verify.files import FileSet
from fcareport.verify.implications import check_completeness, check_implications, check_pseudo_intents
from fcareport.verify.lattice import check_concepts

WIDE_AND_TALL = [(7, 32), (7, 33), (6, 64), (6, 65), (7, 130), (5, 200), (70, 6), (200, 5)]
CONTEXTS = [random_context(seed) for seed in range(150)] + [random_context(1, shape=shape) for shape in WIDE_AND_TALL]


def test_concepts_and_covers():
    for context in CONTEXTS:
        lattice, literal = concept_lattice(context), Literal(context)
        extents, intents = list(map(as_set, lattice.extents)), list(map(as_set, lattice.intents))
        assert set(zip(extents, intents, strict=True)) == literal.concepts()
        assert len(set(extents)) == len(extents)
        assert {(extents[low], extents[up]) for low, up in lattice.covers} == literal.covers()
        assert len(lattice.covers) == len(literal.covers())
        assert lattice.support.tolist() == list(map(len, extents))
        assert all(low > up for low, up in lattice.covers)


def test_icebergs():
    for context in CONTEXTS:
        literal = Literal(context)
        for least in (1, 2, 4):
            iceberg = concept_lattice(context, min_support=least)
            extents = list(map(as_set, iceberg.extents))
            assert set(extents) == {extent for extent in literal.extents() if len(extent) >= least}
            assert set(zip(extents, map(as_set, iceberg.intents), strict=True)) <= literal.concepts()
            covers = {(extents[low], extents[up]) for low, up in iceberg.covers}
            assert covers == {cover for cover in literal.covers() if len(cover[0]) >= least}


def test_an_iceberg_is_chosen_to_fit():
    iceberg = fitting_iceberg(context_of(~np.eye(24, dtype=bool)), 30)
    assert (len(iceberg), iceberg.support.min()) == (25, 23)


def test_arrows():
    for context in CONTEXTS:
        found, literal = arrows(context), Literal(context)
        rows, columns = (
            [literal.intent([g]) for g in sorted(literal.G)],
            [literal.extent([m]) for m in sorted(literal.M)],
        )
        for (g, m), has in np.ndenumerate(context.crosses):
            assert found.down[g, m] == (not has and all(m in row for row in rows if rows[g] < row))
            assert found.up[g, m] == (not has and all(g in column for column in columns if columns[m] < column))


def test_the_basis_is_that_of_the_definition():
    for context in CONTEXTS[:150] + [random_context(seed, shape=(12, 9)) for seed in range(15)]:
        literal = Literal(context)
        expected = {(p, literal.closure(p) - p, len(literal.extent(p))) for p in literal.pseudo_intents()}
        found = [
            (as_set(premise), as_set(conclusion), support) for premise, conclusion, support in canonical_basis(context)
        ]
        assert set(found) == expected
        assert len(found) == len(expected)


@pytest.mark.parametrize("shape", [(70, 70), (135, 135)])
def test_several_words_on_both_sides(shape):
    """Too large for subsets, so the referee's checker stands in for the definition."""
    context = context_of(np.random.default_rng(3).random(shape) < 1.5 / shape[0])
    lattice = concept_lattice(context)
    basis = [ImplicationData(members(p), members(c), support) for p, c, support in canonical_basis(context)]
    pairs = zip(lattice.extents, lattice.intents, strict=True)
    report = ReportData(
        objects=context.objects,
        attributes=context.attributes,
        rows=context.row_strings(),
        counts=CountsData(len(lattice), len(lattice.covers), len(basis)),
        concepts=[ConceptData(members(extent), members(intent), stability=0) for extent, intent in pairs],
        implications=basis,
    )
    for check in (check_concepts, check_implications, check_pseudo_intents, check_completeness):
        check(Case(report, FileSet({})))


@pytest.mark.parametrize("width", [15, 16, 17, 33, 63, 64, 65, 127, 128, 129])
def test_covers_at_the_edges_of_lanes_and_words(width):
    """Tall, so that the context is not transposed. A lower cover is a largest extent with one more attribute."""
    context = context_of(np.random.default_rng(width).random((width + 5, width)) < 4 / width)
    lattice, expected = concept_lattice(context), set()
    for extent in lattice.extents:
        smaller = {extent & column for column in context.columns} - {extent}
        expected |= {(a, extent) for a in smaller if not any(a != b and a & b == a for b in smaller)}
    assert sorted((lattice.extents[low], lattice.extents[up]) for low, up in lattice.covers) == sorted(expected)


def test_a_long_chain_needs_no_recursion():
    context = context_of(np.tri(1_100, dtype=bool))
    assert (len(concept_lattice(context)), len(canonical_basis(context))) == (1_100, 1_099)


def test_arrays_grow_across_slices():
    lattice = concept_lattice(context_of(~np.eye(18, dtype=bool)))
    assert (len(lattice), len(lattice.covers)) == (2**18, 18 * 2**17)
    assert len(canonical_basis(context_of(np.eye(300, dtype=bool)))) == 300 * 299 // 2


@pytest.mark.parametrize(
    ("compute", "setting", "crosses"),
    [
        (concept_lattice, "concepts", ~np.eye(24, dtype=bool)),
        (concept_lattice, "memory_mb", ~np.eye(24, dtype=bool)),
        (concept_lattice, "steps", ~np.eye(18, dtype=bool)),
        (canonical_basis, "concepts", ~np.eye(24, dtype=bool)),
        (canonical_basis, "implications", np.eye(24, dtype=bool)),
    ],
)
def test_limits_stop_the_work(compute, setting, crosses):
    with pytest.raises(LimitReached) as reached:
        compute(context_of(crosses), replace(LIMITS, **{setting: 2}))
    assert reached.value.setting == setting


@pytest.mark.parametrize(("module", "compute"), [(lattice_kernel, concept_lattice), (basis_kernel, canonical_basis)])
def test_kernels_return_to_python_so_that_ctrl_c_gets_through(module, compute, monkeypatch):
    def interrupt(self, count):
        raise KeyboardInterrupt

    monkeypatch.setattr(module.Progress, "reached", interrupt)
    with pytest.raises(KeyboardInterrupt):
        compute(context_of(~np.eye(60, dtype=bool)), replace(LIMITS, concepts=10**12, memory_mb=10**9))


def test_downsets_and_covers_of_posets():
    for seed in range(60):
        rows = sorted(set(random_context(seed).rows), key=int.bit_count)
        poset = Order.by_inclusion(rows)
        sets, elements = list(map(as_set, rows)), range(len(poset))
        expected = {d for d in subsets(elements) if all(j in d for i in d for j in elements if sets[j] < sets[i])}
        assert sorted(map(as_set, poset.downsets()), key=sorted) == sorted(expected, key=sorted)
        assert poset.count_downsets(Budget(LIMITS)) == len(expected)
        assert {(sets[i], sets[j]) for i, j in poset.covers} == {
            (s, t) for s in sets for t in minimal(u for u in sets if s < u)
        }


def test_minimal_hitting_sets():
    for seed in range(150):
        rng = random.Random(seed)
        family = [bits_of(rng.sample(range(8), rng.randint(1, 4))) for _ in range(rng.randint(0, 9))]
        expected = sorted(map(bits_of, minimal(d for d in subsets(range(8)) if all(d & as_set(s) for s in family))))
        assert sorted(minimal_hitting_sets(family, Budget(LIMITS))) == expected

        def one_missed(candidate, family=family):
            return set([bits for bits in family if not bits & candidate][:1])

        assert sorted(discover_hitting_sets(one_missed, Budget(LIMITS))) == expected
