"""Laws, witnesses, congruences and factors against the definitions of lattice theory."""

from dataclasses import replace
from itertools import combinations, pairwise, product
from math import prod

import numpy as np
import pytest
from definitions import as_set, context_of, random_context, subsets
from worked_examples import FOUR_BY_FIVE, M3, N5, SHI_1, lettered

from fcareport.core.arrows import arrows
from fcareport.core.lattice import concept_lattice
from fcareport.methods.structure.cover_laws import Diamond, Pentagon
from fcareport.methods.structure.products import congruence_classes
from fcareport.methods.structure.verdicts import Structure
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS

SEMIDISTRIBUTIVE = {"meet_semidistributive", "join_semidistributive"}
MODULAR = {"modular", "upper_semimodular", "lower_semimodular", "graded"}
SEVEN = lettered("X...", "XX..", "..X.", "..XX", "X.X.")


def structure_of(context):
    return Structure(context, arrows(context), concept_lattice(context), LIMITS)


def direct_product(first, second):
    (a, b), (c, d) = first.crosses.shape, second.crosses.shape
    return context_of(np.block([[first.crosses, np.ones((a, d), bool)], [np.ones((c, b), bool), second.crosses]]))


class Algebra:
    """A lattice as its tables of meets and joins."""

    def __init__(self, lattice):
        self.sets = sets = [as_set(extent) for extent in lattice.extents]
        self.all = range(len(sets))
        self.meet = [[sets.index(x & y) for y in sets] for x in sets]
        self.join = [[sets.index(min((z for z in sets if x | y <= z), key=len)) for y in sets] for x in sets]
        self.top, self.bottom = sets.index(max(sets, key=len)), sets.index(min(sets, key=len))

    def covers(self, x, y):
        return self.sets[y] < self.sets[x] and not any(self.sets[y] < z < self.sets[x] for z in self.sets)

    def are_complements(self, x, y):
        return (self.meet[x][y], self.join[x][y]) == (self.bottom, self.top)

    def is_antichain(self, elements):
        return all(self.meet[x][y] not in (x, y) for x, y in combinations(elements, 2))

    def chain_lengths(self, x):
        return {1 + n for y in self.all if self.covers(x, y) for n in self.chain_lengths(y)} or {0}

    def laws(self):
        m, j, pairs, triples = self.meet, self.join, [*product(self.all, repeat=2)], [*product(self.all, repeat=3)]
        distributive = all(m[x][j[y][z]] == j[m[x][y]][m[x][z]] for x, y, z in triples)
        complemented = all(any(self.are_complements(x, y) for y in self.all) for x in self.all)
        return {
            "distributive": distributive,
            "boolean": distributive and complemented,
            "meet_semidistributive": all(m[x][j[y][z]] == m[x][y] for x, y, z in triples if m[x][y] == m[x][z]),
            "join_semidistributive": all(j[x][m[y][z]] == j[x][y] for x, y, z in triples if j[x][y] == j[x][z]),
            "modular": all(j[x][m[y][z]] == m[j[x][y]][z] for x, y, z in triples if m[x][z] == x),
            "upper_semimodular": all(self.covers(j[x][y], y) for x, y in pairs if self.covers(x, m[x][y])),
            "lower_semimodular": all(self.covers(y, m[x][y]) for x, y in pairs if self.covers(j[x][y], x)),
            "graded": len(self.chain_lengths(self.top)) == 1,
            "complemented": complemented,
        }

    def congruence(self, pairs):
        """The least one with these pairs, as its classes."""
        classes, waiting = [frozenset([x]) for x in self.all], list(pairs)
        while waiting:
            x, y = waiting.pop()
            if y not in classes[x]:
                merged = classes[x] | classes[y]
                classes = [merged if z in merged else classes[z] for z in self.all]
                waiting += [(table[x][z], table[y][z]) for table in (self.meet, self.join) for z in self.all]
        return frozenset(classes)

    def congruences(self):
        found = {self.congruence([])}
        for pair in combinations(self.all, 2):
            found |= {self.congruence([pair, *(p for c in classes for p in pairwise(c))]) for classes in found}
        return found


@pytest.fixture(scope="module")
def cases():
    contexts = [random_context(seed, most=6) for seed in range(130)]
    contexts += [random_context(seed, shape=(5, 5)) for seed in range(60)]
    contexts += [M3, SEVEN, SEVEN.dual, direct_product(N5, lettered(".")), direct_product(M3, lettered("X.", ".."))]
    return [(found, Algebra(found.lattice)) for found in map(structure_of, contexts)]


@pytest.mark.parametrize(
    ("context", "concepts", "laws", "width", "congruences"),
    [
        (SHI_1, 10, {*SEMIDISTRIBUTIVE, "complemented"}, 3, 10),
        (FOUR_BY_FIVE, 6, {*SEMIDISTRIBUTIVE, *MODULAR, "distributive"}, 2, 8),
        (N5, 5, {*SEMIDISTRIBUTIVE, "complemented"}, 2, 5),
        (M3, 5, {*MODULAR, "complemented"}, 3, 2),
    ],
)
def test_known_answers(context, concepts, laws, width, congruences):
    found = structure_of(context)
    assert {law for law, holds in found.laws.items() if holds} == laws
    assert (len(found.lattice), len(found.width.antichain), found.congruence_count) == (concepts, width, congruences)


def test_laws_with_and_without_the_lattice(cases):
    seen = set()
    for found, algebra in cases:
        expected = algebra.laws()
        assert found.laws == expected
        seen |= set(expected.items())
        blind = replace(found, lattice=None)
        known = {law: holds for law, holds in blind.laws.items() if holds is not None}
        assert known.items() <= expected.items()
        assert len(known) == (9 if expected["distributive"] else 4)
        assert (blind.width, blind.congruence_count) == (None, found.congruence_count)
    assert len(seen) == 18


def test_witnesses_among_the_arrows(cases):
    for found, _ in cases:
        laws, table, reduced = found.arrow_laws, found.arrows, found.reduced
        assert all(g in reduced.objects and m in reduced.attributes for g, m in laws.boolean)
        for cells, side in ((laws.meet_semidistributive, 0), (laws.join_semidistributive, 1)):
            if cells:
                assert [table.both[cell] for cell in set(cells)] == [True, True]
                assert cells[0][side] == cells[1][side]
        if len(laws.distributive) == 1:
            assert table.up[laws.distributive[0]] != table.down[laws.distributive[0]]
        if laws.boolean and not laws.distributive:
            assert not (found.context.crosses | table.up | table.down)[laws.boolean[0]]


def test_witnesses_in_the_lattice(cases):
    for found, algebra in cases:
        laws, meet, join = found.cover_laws, algebra.meet, algebra.join
        assert (laws.sublattice is None) == found.laws["distributive"]
        assert isinstance(laws.sublattice, Pentagon) != found.laws["modular"]
        for five in filter(None, (laws.upper_break, laws.lower_break, laws.sublattice)):
            bottom, x, y, z, top = five
            assert len(set(five)) == 5
            assert (meet[x][z], meet[y][z], join[x][z], join[y][z]) == (bottom, bottom, top, top)
            assert (meet[x][y], join[x][y]) == ((bottom, top) if isinstance(five, Diamond) else (x, y))
        if five := laws.upper_break:
            assert (algebra.covers(five.side, five.bottom), algebra.covers(five.top, five.low)) == (True, False)
        if five := laws.lower_break:
            assert (algebra.covers(five.top, five.side), algebra.covers(five.high, five.bottom)) == (True, False)
        for chain in laws.unequal_chains or ():
            assert (chain[0], chain[-1]) == (algebra.top, algebra.bottom)
            assert all(algebra.covers(x, y) for x, y in pairwise(chain))
        for x, complement in enumerate(laws.complements):
            assert complement in ([y for y in algebra.all if algebra.are_complements(x, y)] or [None])


def test_the_width_is_proved_from_both_sides(cases):
    larger = [structure_of(random_context(seed, shape=(10, 9))) for seed in range(12)]
    for found, algebra in [*cases, *((found, Algebra(found.lattice)) for found in larger)]:
        antichain, chains = found.width.antichain, found.width.chains
        assert algebra.is_antichain(antichain)
        assert len(antichain) == len(chains)
        assert sorted(x for chain in chains for x in chain) == list(algebra.all)
        assert all(algebra.sets[y] < algebra.sets[x] for chain in chains for x, y in pairwise(chain))


def test_arrow_closed_subcontexts_are_the_congruences(cases):
    for found, algebra in cases:
        gs, ms, table = found.reduced.objects, found.reduced.attributes, found.arrows
        closed = {
            (h, n)
            for h, n in product(subsets(gs), subsets(ms))
            if all(m in n for g in h for m in ms if table.up[g, m])
            and all(g in h for m in n for g in gs if table.down[g, m])
        }
        parts = list(found.congruences.closed_subcontexts())
        assert {(frozenset(part.objects), frozenset(part.attributes)) for part in parts} == closed
        assert len(parts) == len(closed) == found.congruence_count
        least = {g: min((h for h, _ in closed if g in h), key=len) for g in gs}
        generated = [frozenset(part.objects) for part in found.congruences.generated]
        assert [least[g] for g in found.congruences.generators] == generated
        assert set(generated) == set(least.values())
        if len(algebra.all) <= 10:
            classes = [frozenset(map(frozenset, congruence_classes(found.lattice, part))) for part in parts]
            assert (set(classes), len(set(classes))) == (algebra.congruences(), len(parts))


def test_the_subdirect_factors_tell_all_concepts_apart_and_none_can_be_spared(cases):
    for found, algebra in cases:
        parts = found.congruences.subdirect_factors
        for spared in (None, *parts):
            images = {tuple(x & {*part.objects} for part in parts if part != spared) for x in algebra.sets}
            assert (len(images) == len(algebra.sets)) == (spared is None)


def test_direct_factors(cases):
    for found, algebra in cases:
        # The centre of a product of k indecomposable lattices has 2^k elements.
        meet, join = algebra.meet, algebra.join
        central = [
            x
            for x, y in product(algebra.all, repeat=2)
            if algebra.are_complements(x, y)
            and all(join[meet[z][x]][meet[z][y]] == z == meet[join[z][x]][join[z][y]] for z in algebra.all)
        ]
        assert 2 ** len(found.direct_factors) == len(central)
        assert prod(found.factor_sizes) == len(algebra.all)
    assert structure_of(direct_product(N5, SHI_1)).factor_sizes == [5, *structure_of(SHI_1).factor_sizes]


def test_a_lattice_far_past_the_concept_limit():
    context = context_of(~np.eye(100, dtype=bool))
    found = Structure(context, arrows(context), None, LIMITS)
    assert all(found.laws.values())
    assert (found.congruence_count, found.factor_sizes) == (2**100, [2] * 100)
    hurried = replace(structure_of(SHI_1), limits=replace(LIMITS, steps=5))
    assert (hurried.laws["distributive"], hurried.laws["modular"], hurried.congruence_count) == (False, None, None)
