"""Views, nested pairs and findings against their definitions."""

import random
from itertools import product

import numpy as np
import pytest
from definitions import EXAMPLES, Literal, context_of, random_context

import fcareport
from fcareport.core.lattice import concept_lattice
from fcareport.methods.automatic_views import MOST_VIEWS, Topic, automatic_views


def indices(names):
    return frozenset(int(name[1:]) for name in names)


def test_a_view_is_the_lattice_of_its_subcontext():
    for seed in range(60):
        context, rng = random_context(seed, most=6), random.Random(seed)
        literal = Literal(context)
        shown, having = (
            rng.sample(sorted(literal.M), rng.randint(0, most)) for most in (len(literal.M), len(literal.M) // 3)
        )
        objects, keys = (
            literal.extent(having),
            {"attributes": [f"m{m}" for m in shown], "where": [f"m{m}" for m in having]},
        )
        table = fcareport.view(fcareport.Context.wrap(context), **keys).to_dataframe()
        extents = {extent & objects for extent in literal.extents(shown)}
        assert sorted(map(indices, table.extent), key=sorted) == sorted(extents, key=sorted)
        for extent, intent, count in table.itertuples(index=False):
            assert (indices(intent), count) == (literal.intent(indices(extent)) & set(shown), len(extent))


def test_the_pairs_of_a_nested_view():
    for seed in range(60):
        context = random_context(seed, most=6)
        literal, cut = Literal(context), len(context.attributes) // 2
        pairs = fcareport.view(fcareport.Context.wrap(context), inner=context.attributes[cut:]).to_dataframe()
        assert len(pairs) == len(literal.extents(range(cut))) * len(literal.extents(range(cut, len(literal.M))))
        for outer, inner, count, is_concept in pairs.itertuples(index=False):
            both = indices(outer + inner)
            assert (count, is_concept) == (len(literal.extent(both)), literal.closure(both) == both)
        assert pairs.is_concept.sum() == len(literal.concepts())


def test_the_reducts_of_a_nested_view_are_those_of_both_parts():
    for seed in range(20):
        context = fcareport.Context.wrap(random_context(seed, most=6))
        nested = fcareport.view(context, inner=context.attributes[len(context.attributes) // 2 :])
        assert nested.reducts() == fcareport.view(context).reducts()


def test_the_nested_example_of_the_paper():
    nested = fcareport.view(fcareport.read(EXAMPLES / "papers/shi-example-1.csv"), attributes=[*"abc"], inner=[*"de"])
    assert (len(nested.to_dataframe()), nested.to_dataframe().is_concept.sum(), len(nested)) == (32, 10, 10)


def test_automatic_views_are_small_and_show_each_attribute_once():
    for seed, width in product(range(6), (9, 40)):
        context = random_context(seed, shape=(80, width))
        columns = [list(range(start, min(start + 1 + seed % 3, width))) for start in range(0, width, 1 + seed % 3)]
        views = automatic_views(context, columns, random_context(seed, shape=(80, 2)) if seed % 2 else None)
        assert sorted(m for view in views for m in view) == list(range(width))
        assert all(len(concept_lattice(context.select(attributes=view))) <= 24 for view in views)
        assert all(any(set(column) <= set(view) for view in views) for column in columns)


def test_a_column_of_many_values_shows_its_commonest_and_views_are_bounded():
    nominal = context_of(np.eye(30)[[*range(30), *range(20, 26)]])
    assert automatic_views(nominal, [list(range(30))], None) == [list(range(20, 26))]
    wide = context_of(np.random.default_rng(0).random((60, 400)) < 0.5)
    assert len(automatic_views(wide, [[m] for m in range(400)], None)) == MOST_VIEWS


def test_the_view_that_tells_the_classes_apart_comes_first():
    crosses = np.random.default_rng(1).random((200, 14)) < 0.5
    classes = context_of(crosses[:, [11]] & crosses[:, [6]])
    assert {6, 11} <= set(automatic_views(context_of(crosses), [[m] for m in range(14)], classes)[0])


def test_a_topic_leads_with_its_pinned_value_and_a_fan_comes_last():
    rng = np.random.default_rng(0)
    values = np.eye(30)[np.minimum(rng.geometric(0.15, (2, 900)) - 1, 29)]
    context = context_of(np.hstack([*values, rng.random((900, 12)) < 0.5]))
    columns = [list(range(30)), list(range(30, 60)), *([m] for m in range(60, 72))]
    views = automatic_views(context, columns, None, [Topic([columns[0], [70]], [20, 70])])
    assert {0, 1, 20, 70} <= set(views[0]) <= {*columns[0], 70}
    assert all(len(concept_lattice(context.select(attributes=view))) <= 24 for view in views)
    assert {m for view in views for m in view} >= set(range(60, 72))
    fans = [set(view) <= set(columns[1]) for view in views]
    assert fans == sorted(fans)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"lattice": "three-way", "inner": "a"}, "`inner` does not go with `lattice: three-way`"),
        ({"steps": 3}, "`steps` does not go"),
        ({"attributes": "a", "highlight": "b"}, "which the view does not show"),
        ({"min_support": 9}, "more than its 5 objects"),
    ],
)
def test_keys_that_do_not_go_together(keys, message):
    with pytest.raises(ValueError, match=message):
        fcareport.view(fcareport.read(EXAMPLES / "papers/shi-example-1.csv"), **keys)
