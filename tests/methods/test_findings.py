"""Findings on invented tables: counted as defined, no luck, and nothing said twice."""

import operator

import numpy as np
import pandas
import pytest
from reading_helpers import datasets

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.findings import findings
from fcareport.analysis.views import automatic, finding_views
from fcareport.methods.exact_test import TwoByTwo
from fcareport.settings.context import Settings

RELATIONS = {"=": operator.eq, ">=": operator.ge, "<": operator.lt}


def analysed(table, settings=""):
    text = table.rename(index="g{}".format).to_csv(index_label="name", na_rep="NA")
    return Analysis(datasets(text, settings=settings)[0], Settings())


def found(table, settings=""):
    return findings(analysed(table, settings))


def pairs(result):
    return [{finding.given.feature.origin.name, finding.then.feature.origin.name} for finding in result.found]


def groups(result):
    return [[feature.origin.name for feature in group.features] for group in result.restatements]


def noise(seed, rows=200, has_gaps=False):
    """Return independent columns. With gaps, some are missing together, and mostly for one colour."""
    rng = np.random.default_rng(seed)
    table = pandas.DataFrame(rng.normal(50, 10, (rows, 3)).round(1), columns=["x", "y", "z"]).assign(
        colour=rng.choice(["red", "green", "blue"], rows),
        shape=rng.choice(["round", "square"], rows),
        wet=rng.choice(["yes", "no"], rows, p=[0.3, 0.7]),
    )
    if has_gaps:
        table.loc[(table.colour == "red") | (table.index < rows // 5), ["x", "y", "wet"]] = None
    return table


def planted(seed, has_gaps=False):
    table = noise(seed, 400, has_gaps)
    table["x"] += 15 * (table["shape"] == "round")
    table["y"] += table.x
    return table.round(1)


@pytest.mark.parametrize("seed", range(6))
def test_the_counts_are_those_of_the_rows_where_both_columns_are_known(seed):
    table = planted(seed, has_gaps=seed % 2)
    result = found(table)
    assert sorted(map(sorted, pairs(result)[:2])) == [["shape", "x"], ["x", "y"]]
    for given, then, counts, p in result.found:
        known = table.dropna(subset=[given.feature.origin.name, then.feature.origin.name])
        first, second = (
            RELATIONS[c.operator](known[c.feature.origin.name], c.value if isinstance(c.value, str) else float(c.value))
            for c in (given, then)
        )
        assert counts == (first.sum(), (first & second).sum(), (~first).sum(), (~first & second).sum())
        assert p == pytest.approx(TwoByTwo(*counts).p() * result.tried, abs=0)
        assert counts.share > counts.others_share


@pytest.mark.parametrize("has_gaps", [False, True])
@pytest.mark.parametrize("copies", [1, 4])
def test_nothing_stands_out_in_noise(copies, has_gaps):
    results = [found(pandas.concat([noise(seed, 100, has_gaps)] * copies, ignore_index=True)) for seed in range(20)]
    assert sum(bool(result.found or result.restatements) for result in results) <= 2


def test_rows_that_a_weight_repeats_are_real():
    table = pandas.DataFrame({"site": [*"aabbcc"], "fate": ["dead", "alive"] * 3, "n": [90, 30, 30, 90, 60, 60]})
    assert pairs(found(table, "weights: n")) == [{"site", "fate"}]
    assert pairs(found(table.loc[table.index.repeat(table.n), ["site", "fate"]].reset_index(drop=True))) == []


def test_an_identifier_is_no_condition():
    table = noise(0).sort_values("colour", ignore_index=True).assign(customer_id=range(500, 900, 2))
    assert found(table).found == []


def test_columns_that_restate_each_other_are_said_once():
    table = planted(0)
    result = found(table.assign(form=table["shape"].str[:2], inches=(table.x / 2.54).round(2)))
    assert groups(result) == [["x", "inches"], ["shape", "form"]]
    assert len(result.found) == 2


@pytest.mark.parametrize(
    ("made", "sources"),
    [
        (lambda table: (table.x + table.z).round(1), ["x", "z"]),
        (lambda table: (table.x * table.z).round(), ["x", "z"]),
        (lambda table: np.where((table.colour == "red") | (table.wet == "yes"), "in", "out"), ["colour", "wet"]),
        (lambda table: np.where(table.x < 45, "young", table["shape"]), ["x", "shape"]),
    ],
)
def test_a_function_of_two_columns_is_no_finding(made, sources):
    result = found(noise(1, 600).assign(made=made))
    assert (groups(result), result.found) == ([[*sources, "made"]], [])


def test_a_decision_is_named_second():
    (finding,) = (f for f in found(planted(0), "decision: [shape]").found if f.then.feature.origin.name == "shape")
    assert finding.given.feature.origin.name == "x"


def test_bands_are_cut_in_their_order():
    rng = np.random.default_rng(0)
    ages = rng.integers(4, size=400)
    table = pandas.DataFrame({"age": np.array(["5-9", "10-19", "20-49", "50-99"])[ages]})
    (finding,) = found(table.assign(drives=np.where(rng.random(400) < np.where(ages > 1, 0.9, 0.1), "yes", "no"))).found
    assert (finding.given.text(), finding.then.text()) == ("age ≥ 20-49", "drives")


def test_the_first_view_shows_the_first_finding_and_each_has_one():
    analysis = analysed(planted(0))
    views = finding_views(analysis)
    assert views[0] is automatic(analysis)[0]
    assert all(pair <= set(view.columns) for pair, view in zip(pairs(findings(analysis)), views, strict=True))


@pytest.mark.parametrize("text", ["name,a\ng,x\n", "name,a,b\ng,red,NA\nh,blue,NA\n"])
def test_a_table_without_two_columns_to_compare(text):
    assert findings(Analysis(datasets(text)[0], Settings())).found == []


def test_a_contrast_with_a_category_stands_before_a_somewhat_stronger_one_of_two_measurements():
    assert pairs(found(planted(0))) == [{"shape", "x"}, {"x", "y"}]


def test_a_lopsided_split_is_named_by_its_small_side():
    table = noise(0, 400)
    (finding,) = found(table.assign(y=table.y - 40 * (table.x < 40))).found
    assert (finding.given.text(), finding.then.operator) == ("x < 40", "<")


def test_with_a_decision_the_first_two_views_include_that_of_the_first_finding():
    analysis = analysed(planted(0).assign(**noise(1, 400).add_prefix("other ")), "decision: [shape]")
    assert finding_views(analysis)[0] in automatic(analysis)[:2]
