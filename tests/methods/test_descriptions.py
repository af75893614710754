"""Descriptions of classes against an exhaustive search that is written from the definition."""

from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np
import pandas
import pytest

from fcareport.methods.descriptions.classes import describe_classes
from fcareport.reading.dataset import read_datasets
from fcareport.settings.context import Scale, Settings
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS


def described(table, limits=LIMITS, decision="y", **settings):
    data = table.rename(index="g{}".format).to_csv(index_label="name", na_rep="NA").encode()
    dataset = read_datasets(data, "csv", Settings(decision=(decision,), **settings))[0][1]
    names = [name.removeprefix("y = ") for name in dataset.decisions.attributes]
    return names, describe_classes(dataset, limits)


def spelled(description):
    return [f"{c.feature.origin.name} {c.operator} {c.value}" for c in description.conditions]


def random_table(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(12, 150))
    table = pandas.DataFrame(
        {
            "u": rng.normal(0, 50, size).round(1),
            "v": rng.integers(2, 30, size).astype(float),
            "few": rng.integers(2, 6, size).astype(float),
            "word": rng.choice(["red", "green", "blue"], size),
            "flag": rng.choice(["yes", "no"], size),
        }
    )
    signal = (table.u > 10) * 1.0 + table.v.between(8, 20) + (table.word == "red") + rng.normal(0, seed % 4, size)
    table["y"] = np.array(["low", "mid", "high"])[np.digitize(signal, [0.5, 1.5])]
    return table.mask(rng.random(table.shape) < 0.05 * (seed % 2))


def meets(table, name, operator, value):
    column, value = table[name], float(value) if isinstance(value, Decimal) else value
    return (column == value if operator == "=" else column >= value if operator == ">=" else column < value).to_numpy()


def quality(matches, inside):
    return ((matches & inside).sum(axis=-1) - matches.sum(axis=-1) * inside.mean()) / len(inside)


def best_at_the_deciles(table, known, inside):
    conditions = [meets(table, name, "=", v) for name in ("few", "word", "flag") for v in table[name].dropna().unique()]
    for name in ("u", "v", "few"):
        cuts = set(table[name].quantile(np.arange(1, 10) / 10).round(9))
        conditions += [meets(table, name, operator, cut) for cut in cuts for operator in (">=", "<")]
    sets = np.array(conditions)[:, known]
    return max(quality(first & sets[:, None] & sets, inside).max() for first in sets)


@pytest.mark.parametrize("seed", range(16))
def test_descriptions_are_counted_right_and_at_least_as_good_as_the_exhaustive_search(seed):
    table = random_table(seed)
    (names, result), known = described(table), table.y.notna().to_numpy()
    assert result.stopped is None
    for e, name in enumerate(names):
        inside, found = (table.y == name).to_numpy()[known], result.by_decision[e]
        assert found[0].quality >= best_at_the_deciles(table, known, inside) - 1e-12
        assert [d.quality for d in found] == sorted((d.quality for d in found), reverse=True)
        for one, other in combinations(found, 2):
            assert {c.feature for c in one.conditions}.isdisjoint(c.feature for c in other.conditions)
        for d in found:
            sets = np.array([meets(table, c.feature.origin.name, c.operator, c.value)[known] for c in d.conditions])
            matches = sets.all(axis=0)
            assert 1 <= len(sets) <= 3
            assert (d.matched, d.right) == (matches.sum(), (matches & inside).sum())
            assert (d.confidence, d.coverage) == pytest.approx((inside[matches].mean(), matches[inside].mean()))
            assert (d.lift, d.quality) == pytest.approx((d.confidence / inside.mean(), quality(matches, inside)))
            assert all(quality(np.delete(sets, i, 0).all(axis=0), inside) < d.quality for i in range(len(sets)))


@pytest.mark.parametrize(
    ("small", "large", "cut"),
    [
        (1.9, 3.2, "3"),
        (4320, 4610, "4500"),
        (0.021, 0.029, "0.025"),
        (-7, 2, "0"),
        (-19, -11, "-15"),
        (61.37, 61.38, "61.38"),
    ],
)
def test_a_cut_lies_anywhere_and_is_as_round_as_it_can_be(small, large, cut):
    values = [round(small - i, 3) for i in range(7)] + [round(large + i, 3) for i in range(93)]
    names, result = described(pandas.DataFrame({"x": values, "y": ["few"] * 7 + ["many"] * 93}))
    assert {names[d.decision]: spelled(d) for d in result} == {"few": [f"x < {cut}"], "many": [f"x >= {cut}"]}


def test_held_out_objects_tell_a_pattern_from_noise():
    rng = np.random.default_rng(0)
    table = pandas.DataFrame(rng.normal(5, 2, size=(200, 8)).round(2)).add_prefix("x")
    noise = list(described(table.assign(y=rng.choice(["p", "q"], 200)))[1])
    assert np.mean([d.confidence for d in noise]) > 0.62
    assert np.mean([d.held_out.confidence for d in noise]) == pytest.approx(0.5, abs=0.05)
    assert all(d.may_be_chance for d in noise)
    pattern = described(table.assign(y=np.where(table.x1 >= 5, "p", "q")))[1].by_decision[0][0]
    assert (spelled(pattern), pattern.may_be_chance) == (["x1 >= 5"], False)
    assert pattern.held_out.confidence > 0.97


def test_each_object_is_held_out_once():
    best = described(pandas.DataFrame({"x": list("ab") * 11 + ["b"], "y": list("pq") * 11 + ["q"]}))[1].by_decision
    assert [found[0].held_out for found in best.values()] == [(11, 11, 11, 23), (12, 12, 12, 23)]


def test_degrees_and_ordered_words_are_cut_and_no_class_describes_itself():
    graded = pandas.DataFrame({"a": [0.1, 0.15, 0.2, 0.8, 0.9], "b": [0.5] * 5, "y": list("ppqqq")})
    assert spelled(described(graded)[1].by_decision[0][0]) == ["a < 0.2"]
    words = pandas.DataFrame({"size": ["tiny", "small", "big", "huge"] * 2, "y": list("ppqq") * 2})
    scales = {"size": Scale("ordinal", ("tiny", "small", "big", "huge"))}
    assert [spelled(d) for d in described(words, scales=scales)[1]] == [["size < big"], ["size >= big"]]
    assert {c.feature.origin.name for d in described(words, decision="y = p")[1] for c in d.conditions} == {"size"}


def test_a_class_of_all_or_no_objects_has_no_description():
    for marks in (["yes"] * 4, ["no"] * 4):
        assert described(pandas.DataFrame({"x": list("abab"), "y": marks}))[1].by_decision == {0: []}


def test_past_the_steps_the_largest_classes_still_get_a_description():
    table = random_table(2)
    names, result = described(table, replace(LIMITS, steps=1))
    assert result.stopped.setting == "steps"
    assert {names[e] for e, found in result.by_decision.items() if found} == set(table.y.value_counts().index[:2])
