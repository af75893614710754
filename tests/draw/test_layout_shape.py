"""Layouts show a lattice's shape: its reflection, its parallelograms, and the standard pictures of the scales.

With `-s`, the tests of the two collections print the means that docs/layout.md gives.
"""

import random
from itertools import combinations, permutations, product
from pathlib import Path

import numpy as np
import pytest
from definitions import context_of

import fcareport
from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.draw.layout.positions import lay_out

CLASSIC = Path(__file__).parent / "classic"
SYMMETRIC = "biordinal crown6 cube3 cube4 dichotomic2 dichotomic3 grid4x4 interordinal6 tree".split()  # noqa: SIM905


class Drawing:
    """A context's lattice, laid out in its own numbering or, with a seed, in a random one and with wide labels."""

    def __init__(self, crosses, seed=0):
        order, rng = concept_lattice(context_of(crosses)).order, random.Random(seed)
        number = rng.sample(range(order.size), order.size) if seed else range(order.size)
        self.order = Order(order.size, [(number[lower], number[upper]) for lower, upper in order.covers])
        positions, rise = lay_out(self.order, [rng.choice((1, 2)) if seed else 1 for _ in number])
        points = positions * [1, rise]
        self.points = (points - (points.min(axis=0) + points.max(axis=0)) / 2).round(6)
        self.width = np.ptp(points[:, 0])
        self.top, self.bottom = self.order.from_top[0], self.order.from_top[-1]
        self.edges = self.points[np.array(self.order.covers)]

    def is_mirrored(self):
        edges = {tuple(edge.flat) for edge in self.edges}
        return self.width > 0 and edges == {(-x1, y1, -x2, y2) for x1, y1, x2, y2 in edges}

    def crossings(self):
        start, along = self.edges[:, None, 0], self.edges[:, None, 1] - self.edges[:, None, 0]
        offsets = (self.edges[:, end] - start for end in (0, 1))
        first, second = (along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0] for to in offsets)
        splits = first * second < -1e-9
        return (splits & splits.T).sum() // 2

    def lean(self):
        return abs(self.points[[self.top, self.bottom], 0]).mean() / (self.width or 1)

    def squares(self):
        p, uppers = self.points, self.order.uppers
        are_parallelograms = [
            np.allclose(p[a] + p[d], p[b] + p[c], atol=1e-4)
            for a in range(len(p))
            for b, c in combinations(uppers[a], 2)
            for d in set(uppers[b]) & set(uppers[c])
        ]
        return np.mean(are_parallelograms or [1])

    def vectors(self, with_bottom=False):
        covers = [cover for cover in self.order.covers if with_bottom or cover[0] != self.bottom]
        return {tuple((self.points[upper] - self.points[lower]).round(4)) for lower, upper in covers}


def means(drawings):
    found = [np.mean([measure(d) for d in drawings]) for measure in (Drawing.lean, Drawing.squares, Drawing.crossings)]
    mirrored = sum(drawing.is_mirrored() for drawing in drawings)
    print("\nmirrored {}, lean {:.3f}, parallelograms {:.2f}, crossings {:.2f}".format(mirrored, *found))
    return mirrored, *found


def nominal(n):
    return np.eye(n, dtype=bool)


def ordinal(n):
    return np.tri(n, dtype=bool)


def interordinal(n):
    return np.hstack([ordinal(n), ordinal(n).T])


def biordinal(m, n):
    return np.block([[ordinal(m), np.zeros((m, n), bool)], [np.zeros((n, m), bool), ordinal(n)]])


def combined(*scales):
    """The semiproduct: an object for each combination of values."""
    return np.array([np.concatenate(rows) for rows in product(*scales)])


def with_four_meet_irreducibles():
    """A context for each such lattice: the closure systems on four attributes that are all irreducible."""
    systems = [(15,)]
    for new in reversed(range(15)):  # A set that is the intersection of two earlier ones must be taken.
        needed = [any(a & b == new for a, b in combinations(system, 2)) for system in systems]
        systems = [(*system, new) for system in systems] + [s for s, n in zip(systems, needed, strict=True) if not n]
    renamings = [[sum((s >> i & 1) << p[i] for i in range(4)) for s in range(16)] for p in permutations(range(4))]
    classes = {min(tuple(sorted(renamed[s] for s in system)) for renamed in renamings) for system in systems}
    tables = ([[bool(s >> i & 1) for i in range(4)] for s in system] for system in sorted(classes))
    return [table for table in tables if len(concept_lattice(context_of(table)).order.meet_irreducibles) == 4]


@pytest.mark.parametrize("name", SYMMETRIC)
def test_a_classic_lattice_is_mirrored_in_any_numbering(name):
    crosses = fcareport.read(CLASSIC / f"{name}.cxt").crosses
    assert all(Drawing(crosses, seed).is_mirrored() for seed in range(6))


def test_the_classic_lattices_on_average():
    mirrored, lean, squares, crossings = means([Drawing(fcareport.read(f).crosses) for f in CLASSIC.glob("*.cxt")])
    assert mirrored == len(SYMMETRIC)
    assert lean <= 0.03
    assert squares >= 0.55
    assert crossings <= 15.8


def test_all_lattices_with_four_meet_irreducibles_on_average():
    tables = with_four_meet_irreducibles()
    mirrored, lean, squares, crossings = means([Drawing(table) for table in tables])
    assert len(tables) == 126
    assert mirrored >= 32
    assert lean <= 0.07
    assert squares >= 0.75
    assert crossings <= 1.75


@pytest.mark.parametrize("seed", range(3))
class TestStandardScales:
    @pytest.mark.parametrize("n", [2, 3, 4, 7, 30, 100])
    def test_a_nominal_scale_is_one_row(self, n, seed):
        drawing = Drawing(nominal(n), seed)
        assert drawing.is_mirrored()
        assert len(set(drawing.points[:, 1])) == 3

    @pytest.mark.parametrize("n", [3, 4, 5, 9, 16])
    def test_an_interordinal_scale_is_a_triangle_of_equal_diamonds(self, n, seed):
        drawing = Drawing(interordinal(n), seed)
        assert drawing.is_mirrored()
        assert (len(drawing.vectors()), drawing.crossings()) == (2, 0)

    @pytest.mark.parametrize(("m", "n"), [(2, 2), (4, 4), (1, 2), (2, 3), (3, 5)])
    def test_a_biordinal_scale_is_two_chains_side_by_side(self, m, n, seed):
        drawing = Drawing(biordinal(m, n), seed)
        assert (drawing.is_mirrored(), drawing.crossings(), drawing.lean()) == (m == n, 0, 0)

    @pytest.mark.parametrize("lengths", [(9,), (2, 6), (4, 5), (12, 12), (2, 2, 2), (3, 3, 2), (3, 3, 3), (2,) * 4])
    def test_a_product_of_chains_has_one_vector_for_each(self, lengths, seed):
        assert len(Drawing(combined(*map(ordinal, lengths)), seed).vectors(with_bottom=True)) == len(lengths)

    @pytest.mark.parametrize("n", [3, 4, 5])
    def test_a_contranominal_scale_is_a_cube(self, n, seed):
        drawing = Drawing(~nominal(n), seed)
        assert len(drawing.vectors(with_bottom=True)) == n
        assert drawing.is_mirrored()

    @pytest.mark.parametrize(
        ("scales", "vectors"),
        [
            ([nominal(2), nominal(2)], 4),
            ([nominal(2), nominal(3)], 5),
            ([nominal(2), ordinal(5)], 3),
            ([nominal(4), ordinal(4)], 5),
            ([nominal(2), interordinal(3)], 4),
            ([nominal(2), nominal(2), nominal(2)], 6),
        ],
    )
    def test_a_product_has_a_vector_for_each_nominal_value_and_each_direction(self, scales, vectors, seed):
        drawing = Drawing(combined(*scales), seed)
        assert drawing.is_mirrored()
        assert len(drawing.vectors()) == vectors


def test_the_values_of_a_nominal_scale_stand_in_their_order():
    assert Drawing(nominal(6)).points[1:-1, 0].tolist() == [-5, -3, -1, 1, 3, 5]


def test_a_layout_is_the_same_on_every_machine():
    """The positions are recorded ones: renew them when the method changes."""
    drawing = Drawing(fcareport.read(CLASSIC / "tamari4.cxt").crosses)
    assert drawing.points[:, 0].tolist() == [0, 0, -4, -1, 4, 0, -3, 4, -2, -4, 2, -3, -1, 0]
