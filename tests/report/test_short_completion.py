"""What the page Completion of a short report says, counted again in an invented table."""

import re

import numpy as np
import pandas
import pytest
from page_text import page_text, table_rows

import fcareport
from fcareport.cli import main
from fcareport.methods.guessing.columns import CodedColumn
from fcareport.settings.context import COMPLETIONS

COUNTRIES = {"Lyon": "France", "Nice": "France", "Graz": "Austria", "Bari": "Italy", "Pisa": "Italy"}


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    towns = random.choice(list(COUNTRIES), 150)
    columns = {
        "town": towns,
        "country": [COUNTRIES[town] for town in towns],
        "pet": random.choice(["cat", "dog", "fish"], 150),
    }
    table = pandas.DataFrame(columns, [f"person {number}" for number in range(150)])
    table.iloc[:9, 1] = table.iloc[5:25, 2] = None
    return table


def test_it_says_what_is_missing_and_which_columns_can_be_guessed(project, table):
    assert project.write({"t.csv": table.to_csv()}).build().errors == []
    html, result = project.page("t/completion.html"), project.report("t")["completion"]
    text, ours = page_text(html), result["methods"]["recommended"]
    assert "29 values are missing, in 2 columns and 25 objects. The completion in use is zero." in text
    assert f"recommended gets {ours['value_error']:.0%} ± {round(100 * ours['margin'])} of them wrong" in text
    assert f"The commonest value of each column gets {result['commonest']:.0%} ±" in text
    assert "Of the 2 columns below that miss values, 1 can clearly be guessed." in text
    rows = [row[1:] for row in table_rows(html, "column")]
    assert [row[:3] for row in rows[:2]] == [["pet", "20", "not clearly"], ["country", "9", "yes"]]
    assert [row[3].split()[0] for row in rows] == [f"{own['value_error']:.0%}" for own in result["columns"][::-1]]
    assert result["fillings"] == [None, None]
    assert [path.name for path in (project.site / "t").glob("completion*")] == ["completion.html"]


def test_its_guesses_are_those_of_the_completion_and_their_reasons_can_be_counted(project, table):
    assert project.write({"t.csv": table.to_csv(), "t.yaml": "completion: recommended"}).build().errors == []
    working, rows = project.report("t")["working"], table_rows(project.page("t/completion.html"), "cell")
    assert len(rows) == 12
    for _, name, guess, _, reason in rows:
        assert working["rows"][working["objects"].index(name)][working["attributes"].index(guess)] == "X"
        column, value = guess.split(" = ")
        assert pandas.isna(table.at[name, column])
        pattern = (
            r"(?:Among objects (with|without) (\w+) = (\w+)|In the whole column), this value occurs in (\d+) of (\d+)"
        )
        side, key, word, agreeing, among = re.match(pattern, reason).groups()
        alike = table[table[key].notna() & ((table[key] == word) == (side == "with"))] if side else table
        assert name in alike.index
        assert (int(agreeing), int(among)) == ((alike[column] == value).sum(), alike[column].count())


def test_it_says_when_it_tries_only_some_columns_and_objects(project, table):
    wide = pandas.concat([table] * 7, ignore_index=True).assign(
        **{f"c{n}": ["yes", "no", "no"] * 350 for n in range(9)}
    )
    assert project.write({"t.csv": wide.to_csv(index=False)}).build().errors == []
    text = page_text(project.page("t/completion.html"))
    assert "This tries 10 of the 12 columns" in text
    assert "(400 in all) are from a seeded sample of 800 objects" in text


def test_the_errors_of_each_column_in_python(table):
    errors = fcareport.completion_errors(fcareport.Context.from_dataframe(table), trials=10, by="column")
    assert errors.guessable[["country", "pet"]].tolist() == [True, False]
    assert errors.value_error["country"] < 0.1 < 0.5 < errors.commonest["country"]


def test_a_value_is_named_by_just_enough_attributes():
    def names(patterns):
        column = CodedColumn([4, 5, 6], patterns, np.zeros(0, int), None)
        return [column.telling_attributes(value) for value in range(len(patterns))]

    assert names(np.eye(3, dtype=bool)) == [[(4, True)], [(5, True)], [(6, True)]]
    assert names(np.tri(4, 3, -1, dtype=bool)) == [
        [(4, False)],
        [(4, True), (5, False)],
        [(5, True), (6, False)],
        [(6, True)],
    ]


@pytest.mark.parametrize("method", COMPLETIONS)
def test_it_verifies_under_every_completion(project, table, method):
    assert project.write({"t.csv": table.to_csv(), "t.yaml": f"completion: {method}"}).build().errors == []
    assert ("The completion in use gets" in project.page("t/completion.html")) == method.startswith("downset")
    assert main(["verify", str(project.site)]) == 0
