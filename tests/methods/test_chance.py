"""A description of pure noise is marked as chance, however many classes there are and however often a row stands."""

import numpy as np
import pandas
import pytest

import fcareport


def noise(seed, classes, copies, has_measurements, rows=200, columns=5):
    rng = np.random.default_rng(seed)
    shape = rows, columns
    cells = rng.normal(5, 2, shape).round(2) if has_measurements else rng.choice(["red", "green", "blue"], shape)
    table = pandas.DataFrame(cells).add_prefix("x").assign(y=[f"c{c}" for c in rng.integers(classes, size=rows)])
    return pandas.concat([table] * copies, ignore_index=True)


def chances(table):
    return fcareport.class_descriptions(fcareport.Context.from_dataframe(table, decision="y")).chance


@pytest.mark.parametrize("has_measurements", [False, True])
@pytest.mark.parametrize(("classes", "copies"), [(2, 1), (2, 3), (20, 3)])
def test_noise_is_marked_as_chance(classes, copies, has_measurements):
    tables = (noise(seed, classes, copies, has_measurements, rows=100, columns=3) for seed in range(10))
    assert sum(not chances(table).all() for table in tables) <= 1


@pytest.mark.parametrize("copies", [1, 3])
def test_a_pattern_is_not_marked_even_where_most_rows_are_equal(copies):
    table = noise(0, 2, copies, has_measurements=False, columns=2)
    assert not chances(table.assign(y=table.y.where(table.x0 != "red", "c0"))).iloc[0]


@pytest.mark.parametrize(("heading", "is_used"), [("id", False), ("PassengerId", False), ("acid", True)])
def test_an_identifier_is_no_condition(heading, is_used):
    table = pandas.DataFrame({heading: range(0, 120, 2), "y": ["p"] * 30 + ["q"] * 30})
    assert bool(len(chances(table))) == is_used
