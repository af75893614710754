import pickle

import numpy as np
import pandas
import pytest

from fcareport.api.contexts import Context
from fcareport.api.random_contexts import random_context
from fcareport.methods.lattice_similarity import lattice_similarity


def test_an_array_is_refused_with_advice_that_works():
    with pytest.raises(TypeError, match=r"Context\.from_array"):
        Context(np.eye(2, dtype=bool))
    context = Context.from_array([[1, 0, 1], [0, 0, 1]])
    assert (context.objects, context.attributes) == (("g1", "g2"), ("m1", "m2", "m3"))
    assert context.row_strings() == ["X.X", "..X"]
    for bad in ([1, 0], [[0.5]], [["X"]], [[np.nan]], [[1], [1, 0]]):
        with pytest.raises(ValueError):
            Context.from_array(bad)


def test_random_contexts_follow_their_seed_and_density():
    assert random_context(30, 9, seed=1) == random_context(30, 9, seed=1) != random_context(30, 9, seed=2)
    assert random_context(500, 40).crosses.mean() == pytest.approx(0.2, abs=0.01)
    assert random_context(5, 4, 1).crosses.all()
    for keywords in ({"density": 2}, {"model": "other"}, {"model": "dirichlet", "density": 0.5}):
        with pytest.raises(ValueError):
            random_context(3, 3, **keywords)


def test_dirichlet_contexts_vary_widely_and_favour_no_column():
    tables = np.array([random_context(50, 8, seed=seed, model="dirichlet").crosses for seed in range(300)])
    assert tables.mean(axis=(1, 2)).std() > 0.15
    assert np.ptp(tables.mean(axis=(0, 1))) < 0.03


def people():
    table = pandas.DataFrame({"weight": [f"{1000 + 37 * i}.125" for i in range(20)], "eyes": ["blue", "brown"] * 10})
    return Context.from_dataframe(table.assign(ill=["yes", "no", "no", "no"] * 5), decision=["ill"]), table


def test_a_hidden_value_is_nowhere_in_the_context():
    context, table = people()
    hidden = context.hide(0.5, seed=3)
    assert hidden.decisions == context.decisions
    assert (hidden.crosses == context.crosses & ~hidden.unknown).all()
    weight, eyes = (hidden.select(attributes=column).unknown for column in ("weight", "eyes"))
    assert (weight.any(axis=1) == weight.all(axis=1)).all()
    assert weight[:, 0].sum() + eyes[:, 0].sum() == 20
    column = hidden.dataset.scaled[0]
    known = [str(column.numbers[value]) for value in column.value_of if value >= 0]
    assert known == list(table.weight[~weight[:, 0]])
    everything = pickle.dumps(hidden.dataset)
    gone = [value for value in table.weight[weight[:, 0]] if not any(value in name for name in context.attributes)]
    assert gone
    assert [value for value in gone if value.encode() in everything] == []


def test_hidden_degrees_are_unknown():
    context = Context.from_dataframe(pandas.DataFrame({"a": [0.1, 0.9, 0.6], "b": [0.3, 0.8, 1]}), window=[0.5, 1])
    hidden = context.hide(0.5)
    assert hidden.degrees.equals(context.degrees.mask(hidden.unknown))
    assert len(hidden.dataset.degrees.levels) == 3


def test_new_crosses_keep_names_scales_and_decisions():
    context, _ = people()
    crosses = np.array(context.crosses)
    filled = context.hide(0.3).with_crosses(crosses)
    crosses[:] = False
    assert filled == context
    assert (filled.decisions, list(filled.scales)) == (context.decisions, list(context.scales))
    assert (context.with_crosses(~context.crosses).dataset.scaled[0].value_of == -1).all()
    with pytest.raises(ValueError, match="20 rows"):
        context.with_crosses(context.crosses.T)


def test_similarity_is_kept_over_either():
    assert lattice_similarity(set(range(8)), set(range(1, 12))) == 7 / 12
