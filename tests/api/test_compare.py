"""`compare`, the scales that two tables share, and concepts of two lattices."""

import re

import pandas
import pytest
from definitions import EXAMPLES

import fcareport
from fcareport.api.comparisons import compare


@pytest.fixture(scope="module")
def fillings():
    table = fcareport.read(EXAMPLES / "papers/shi-example-2.csv", completion=None)
    return fcareport.complete(table, "zero"), fcareport.complete(table, "one")


def table(settings=None, **columns):
    frame = pandas.DataFrame(columns).rename(index="g{}".format)
    return fcareport.Context.from_dataframe(frame, **(settings or {}))


def test_the_fillings_of_the_second_example(fillings):
    change = compare(*fillings)
    assert (len(change.kept), change.lost, change.similarity) == (7, [("a", "d")], 7 / 12)
    assert sorted(map("".join, change.gained)) == ["ac", "acd", "bd", "d"]
    assert {(own.premise, own.counterexamples) for own in change.broken} == {(("d",), ("2",)), (("c",), ("1",))}
    fills = re.findall(r'class="concept">\s*<ellipse fill="([^"]+)"', change.to_svg())
    assert sorted(map(fills.count, set(fills))) == [1, 4, 7]
    assert ">1 | 2<" in change.to_svg()


def test_concepts_of_two_lattices_are_equal_by_their_intents(fillings):
    first, second = map(fcareport.concept_lattice, fillings)
    assert {concept.intent for concept in set(first) & set(second)} == set(compare(*fillings).kept)
    assert first.top == second.top != first.bottom
    assert first.bottom < second.top
    assert first.top != "top"
    one = fcareport.Context.from_rows("gh", "ab", ["X.", "XX"])
    turned = fcareport.Context.from_rows("hg", "ba", ["XX", ".X"])
    assert set(fcareport.concept_lattice(one)) == set(fcareport.concept_lattice(turned))


def test_repeated_names_leave_concepts_apart():
    assert len(set(fcareport.concept_lattice(fcareport.Context.from_rows("gh", "aa", ["X.", ".X"])))) == 4


@pytest.mark.parametrize("scales", [{}, {"mass": "bins"}, {"mass": "interordinal"}, {"mass": "downward"}])
def test_tables_share_their_cuts(scales):
    masses = [3.5 * k + 10 for k in range(20)]
    old, new = (
        table({"scales": scales}, mass=masses),
        table({"scales": scales}, mass=[*masses, 200, 300, 400, 500, 600]),
    )
    assert old.attributes != new.attributes
    change = compare(old, new)
    assert (change.attributes, change.only_first, change.only_second, change.cells) == (new.attributes, (), (), [])
    assert compare(new, old).cells == []


def test_a_column_of_few_numbers_is_cut_like_one_of_many():
    many, few = table(mass=[10.5 + k for k in range(20)]), table(mass=[10.5, 11.5, 12.5, None])
    for change in (compare(many, few), compare(few, many)):
        assert change.attributes == many.attributes
        assert {cell[0] for cell in change.cells} == {"g3"}
        assert all("?" in cell[2:] for cell in change.cells)


def test_dates_share_their_cuts():
    days = [f"2020-{month:02}-15" for month in range(1, 13)]
    scales = {"scales": {"day": "ordinal"}}
    change = compare(table(scales, day=days[:9]), table(scales, day=days))
    assert (len(change.attributes), change.only_first, change.cells) == (3, (), [])


def test_a_new_category_is_compared_and_a_new_column_is_listed():
    old = table(colour=["red", "blue", "red", None])
    new = table({"names": {"colour": "hue"}}, colour=["red", "blue", "green", None], big=[True, False, True, True])
    change = compare(old, new)
    assert (sorted(change.attributes), change.only_second) == (["hue = blue", "hue = green", "hue = red"], ("big",))
    assert [(own.premise, own.counterexamples) for own in change.broken] == [(("hue = green",), ("g2",))]


def test_one_name_for_different_cuts_is_not_compared():
    def cut_at(point):
        scale = {"bins": [point], "names": ["light", "heavy"]}
        return table({"scales": {"mass": scale}}, mass=[10, 20, 30], big=[True, False, True])

    change = compare(cut_at(15), cut_at(25))
    assert (change.attributes, change.only_first) == (("big",), ("mass = light", "mass = heavy"))


def test_an_unknown_cell_is_no_counterexample():
    first, second = (fcareport.Context.from_rows("gh", "ab", [row, ".."]) for row in ("XX", "X?"))
    assert compare(first, second).broken == []


def test_contexts_without_a_common_attribute_are_refused():
    with pytest.raises(ValueError, match="no attribute in common"):
        compare(*(fcareport.Context.from_rows("g", name, ["X"]) for name in "ab"))
