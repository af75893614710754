"""What holds of every layout: distinct spots, covers that go upward, and edges that keep clear of other nodes."""

import random
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from definitions import context_of, subsets

from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.draw.layout.additive import Additive
from fcareport.draw.layout.clearing import GAP, cleared, separated
from fcareport.draw.layout.positions import lay_out
from fcareport.draw.layout.reflections import Reflections


def random_lattice(seed, least, most):
    rng = np.random.default_rng(seed)
    while True:
        crosses = rng.random((rng.integers(3, 40), rng.integers(3, 18))) < rng.uniform(0.15, 0.6)
        lattice = concept_lattice(context_of(crosses))
        if least <= len(lattice) <= most:
            return lattice


def random_order(seed, size):
    """Mostly no lattice. Every other one has a top and a bottom, and the rest may fall into parts."""
    rng = random.Random(seed)
    width = size.bit_length() + rng.randrange(1, 6)
    ends = [0, 2**width - 1] if seed % 2 else []
    return Order.by_inclusion(ends + rng.sample(range(1, 2**width - 1), size - len(ends)))


def renumbered(order, seed):
    rng = random.Random(seed)
    number = rng.sample(range(order.size), order.size)
    return Order(order.size, [(number[a], number[b]) for a, b in rng.sample(list(order.covers), len(order.covers))])


def assert_sound(points, covers):
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(len(points))
    assert distances.min(initial=1) > 1 - 1e-9
    for lower, upper in covers:
        along = points[upper] - points[lower]
        assert along[1] > 0
        share = np.clip((points - points[lower]) @ along / (along @ along), 0, 1)
        gaps = np.linalg.norm(points - points[lower] - share[:, None] * along, axis=1)
        assert set(np.flatnonzero(gaps < GAP - 1e-9)) == {lower, upper}


def assert_sound_layout(order, effort=1):
    positions, rise = lay_out(order, [1 + node % 2 for node in range(order.size)], effort)
    assert positions.shape == (order.size, 2)
    assert_sound(positions * [1, rise], order.covers)


@pytest.mark.parametrize(("least", "most", "count"), [(2, 24, 60), (25, 80, 10), (80, 150, 12), (150, 600, 8)])
def test_random_lattices_in_any_numbering(least, most, count):
    for seed in range(count):
        assert_sound_layout(renumbered(random_lattice(seed, least, most).order, seed), effort=(1, 0.2, 0)[seed % 3])


@pytest.mark.parametrize("size", [3, 5, 8, 13, 30, 90, 150, 300])
def test_ordered_sets_that_are_no_lattices(size):
    for seed in range(30 if size < 20 else 4):
        assert_sound_layout(renumbered(random_order(seed, size), seed), effort=0.3)


def test_icebergs():
    for seed in range(10):
        assert_sound_layout(random_lattice(seed, 60, 600).iceberg(40).order, effort=0.3)


@pytest.mark.parametrize(
    "order",
    [
        Order(0, []),
        Order(1, []),
        Order(30, []),
        Order(5, [(3, 1)]),
        Order(6, [(0, 1), (2, 3), (4, 5)]),
        Order(600, [(i, i + 1) for i in range(599)]),
        Order(600, [cover for i in range(2, 600) for cover in ((0, i), (i, 1))]),
        Order(40, [(i, j) for i in range(20) for j in range(20, 40)]),
        *(Order.by_inclusion(range(2**n)) for n in (5, 6, 7, 9)),
    ],
    ids=lambda order: f"{order.size}-{len(order.covers)}",
)
def test_extreme_shapes(order):
    assert_sound_layout(order)


def test_the_last_steps_mend_even_a_heap():
    order = random_lattice(0, 60, 100).order
    heap = np.column_stack([np.zeros(order.size, int), -2 * np.array(order.depths)])
    assert_sound(cleared(separated(heap), np.array(order.covers, np.int32)), order.covers)


def is_drawable_reflection(order, image):
    covers, fixed = set(order.covers), {node for node in range(order.size) if image[node] == node}
    on_axis = [cover for cover in covers if fixed.issuperset(cover)]
    return (
        len(fixed) < order.size
        and all(image[image[node]] == node for node in range(order.size))
        and {(image[lower], image[upper]) for lower, upper in covers} == covers
        and all(a[0] != b[0] and a[1] != b[1] for a, b in combinations(on_axis, 2))
    )


def test_a_reflection_is_found_exactly_when_there_is_one():
    found = 0
    for seed in range(120):
        order = random_order(seed, 4 + seed % 3) if seed % 4 else random_lattice(seed, 4, 7).order
        image = Reflections(order).nearest(random.Random(seed).choices(range(-5, 6), k=order.size))
        assert (image is not None) == any(is_drawable_reflection(order, p) for p in permutations(range(order.size)))
        assert image is None or is_drawable_reflection(order, image)
        found += image is not None
    assert 20 < found < 100


def test_the_chains_are_as_few_as_the_largest_antichain_allows():
    for seed in range(60):
        order = random_lattice(seed, 8, 30).order
        irreducibles, chains = order.meet_irreducibles, Additive(order).chains
        if len(irreducibles) <= 10:
            related = [{a, b} for a, b in combinations(irreducibles, 2) if order.is_below(b, a)]
            assert len(chains) == max(len(s) for s in subsets(irreducibles) if not any(map(s.issuperset, related)))
        assert sorted(m for chain in chains for m in chain) == sorted(irreducibles)
        assert all(order.is_below(lower, upper) for chain in chains for upper, lower in pairwise(chain))
