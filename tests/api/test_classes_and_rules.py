"""Classes, decisions, rules and unknown cells by name."""

import numpy as np
import pandas
import pytest
from class_tables import FILES

import fcareport


@pytest.fixture
def read(project):
    project.write(FILES)
    return lambda name: fcareport.read(project.source / f"{name}.csv")


def test_column_reducts_and_the_positive_region(read):
    tennis = read("tennis")
    assert fcareport.column_reducts(tennis) == [("outlook", "temp", "wind"), ("outlook", "humidity", "wind")]
    assert fcareport.positive_region(tennis) == tennis.objects
    assert fcareport.positive_region(tennis.select(attributes=["outlook"])) == ("D3", "D7", "D12", "D13")


def test_descriptions_follow_a_selection(read):
    beetles = read("beetles")
    best = fcareport.class_descriptions(beetles).iloc[0]
    assert tuple(best[["decision", "conditions", "matched", "right"]]) == ("kind = ant", ("length < 5",), 30, 30)
    part = fcareport.class_descriptions(beetles.select(objects=beetles.objects[:30], attributes=["home"]))
    assert {condition.split()[0] for conditions in part.conditions for condition in conditions} == {"home"}
    assert part.matched.max() <= 30


def test_rules_have_a_status_only_where_cells_are_unknown(read):
    for function in (fcareport.decision_rules, fcareport.association_rules):
        assert "depends" in set(function(read("gaps")).status)
        assert "status" not in function(read("tennis"))
    statuses = fcareport.implication_statuses(read("gaps")).set_index("premise")
    assert statuses.loc[[("age ≥ 65",)]].status.tolist() == ["certain"]
    assert statuses.by_construction.sum() == 4


@pytest.mark.parametrize(
    ("function", "name", "limit"),
    [
        (fcareport.completion_errors, "gaps", {"concepts": 2}),
        (fcareport.class_descriptions, "beetles", {"steps": 1}),
        (fcareport.column_reducts, "tennis", {"reducts": 1}),
        (fcareport.association_rules, "beetles", {"implications": 1}),
    ],
)
def test_a_result_is_whole_or_the_limit_is_named(read, function, name, limit):
    with pytest.raises(fcareport.LimitReached, match=next(iter(limit))):
        function(read(name), limits=fcareport.Limits(**limit))


def test_a_context_without_decisions_has_no_classes():
    with pytest.raises(ValueError, match="no decisions"):
        fcareport.class_descriptions(fcareport.Context.from_rows("1", "a", ["X"]))


def test_the_discernibility_matrix_of_a_decision_table(read):
    matrix = fcareport.column_discernibility_matrix(read("tennis"))
    assert (matrix.loc["D1", "D3"], matrix.loc["D3", "D1"], matrix.loc["D1", "D2"]) == (("outlook",), ("outlook",), ())


@pytest.mark.parametrize("scale", [{"ordinal": [*"abcd"]}, {"biordinal": [[*"ab"], [*"cd"]]}])
def test_words_on_any_ordered_scale_are_cut(scale):
    table = pandas.DataFrame({"answer": [*"abcd"] * 5, "vote": ["left", "left", "right", "right"] * 5})
    found = fcareport.class_descriptions(
        fcareport.Context.from_dataframe(table, decision=["vote"], scales={"answer": scale})
    )
    assert found.groupby("decision").first().conditions.tolist() == [("answer < c",), ("answer ≥ c",)]


def test_lift_counts_the_known_objects_and_rules_without_lift_stand_last():
    rng = np.random.default_rng(0)
    crosses = rng.random((120, 5)) < [0.4, 0.3, 0.5, 0.5, 0.96]
    crosses[:, 1] |= crosses[:, 0] & (rng.random(120) < 0.8)
    table = pandas.DataFrame(crosses, columns=[*"abcde"]).astype("boolean").mask(rng.random((120, 5)) < 0.05)
    rules = fcareport.association_rules(fcareport.Context.from_dataframe(table))
    usual = [table[list(conclusion)].dropna().all(axis=1).mean() for conclusion in rules.conclusion]
    assert rules.lift.tolist() == pytest.approx((rules.confidence / usual).tolist())
    order = list(zip(rules.lift < 1.1, -rules.confidence, strict=True))
    assert order == sorted(order)
    assert (rules.conclusion.iloc[0], rules.lift.iloc[-1] < 1.1) == (("b",), True)
