"""Attributes that can change places stand in the order of the table."""

import numpy as np
from definitions import context_of, random_context

from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.line_diagram import compact_points, layout_points


def lines(points, lattice):
    return {(tuple(points[lower]), tuple(points[upper])) for lower, upper in lattice.order.covers}


def test_the_lines_stay_as_they_were():
    for seed in range(60):
        lattice = concept_lattice(random_context(seed))
        before = layout_points(lattice.order, [1] * len(lattice))
        assert lines(compact_points(lattice.order, lattice.intents), lattice) == lines(before, lattice)


def test_values_stand_in_their_order_whatever_their_counts():
    values = np.repeat(range(5), [4, 10, 2, 8, 6])
    context = context_of(np.column_stack([np.eye(5, dtype=bool)[values], np.arange(30) % 2 == 0]))
    lattice = concept_lattice(context)
    points = compact_points(lattice.order, lattice.intents)
    across = [points[lattice.with_extent(context.columns[m])][0] for m in range(5)]
    assert across == sorted(set(across))
