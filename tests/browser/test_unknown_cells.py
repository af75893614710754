"""No sentence of the scripts takes an unknown cell for a no."""

import pytest
from browsing import go, said, text_of
from invented_tables import cross_table

import fcareport

FILES = {
    "cough.csv": cross_table("pqrstu", ["smokes", "cough"], ["XX", "X?", "X?", "X?", "..", "?."]),
    "cough.yaml": "views: {s: {attributes: [smokes]}, c: {attributes: [cough]}, some: {lattice: property-oriented}}",
    "mixed.csv": cross_table("pqrst", ["a", "b"], ["X.", "X.", "X?", "X?", "?X"]),
    "mixed.yaml": "views: {a: {attributes: [a]}, b: {attributes: [b]}}",
    "fruit.csv": cross_table("pqrst", ["red", "apple", "pear"], ["XX.", "XX.", "X.X", "X??", "..X"]),
    "fruit.yaml": "decision: [apple, pear]\nviews: {all: {}}",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unknown")
    (folder / "contexts").mkdir()
    for name, text in FILES.items():
        (folder / "contexts" / name).write_text(text, "utf-8")
    assert fcareport.build(folder / "contexts", folder / "site", 1).errors == []
    return folder / "site"


def test_only_an_object_known_to_break_an_implication_is_a_counterexample(page, site):
    answer = said(go(page, site / "cough/implications.html", "#if=smokes&then=cough"))
    assert "q may break it" in answer
    assert "Counterexample" not in answer
    assert "In all" not in answer
    answer = said(go(page, site / "mixed/implications.html", "#if=a&then=b"))
    assert "Counterexample: p has the premise but lacks {b}. In all, 2 rows of the table are known to" in answer


def test_counts_say_known_where_more_could_count(page, site):
    assert "with a known support of 1" in said(go(page, site / "cough/implications.html", "#if=cough&then=smokes"))
    assert "For 3 more objects, that is unknown" in said(
        go(page, site / "cough/concepts.html", "#concept=smokes,cough")
    )
    assert "unknown" not in said(go(page, site / "cough/concepts.html", "#concept="))
    go(page, site / "cough/views.html", "#where=smokes&show=c")
    assert "Zoomed into the 4 objects known to have {smokes}" in said(page)
    key = page.locator(".composed .key").text_content()
    assert "Only the objects known to have smokes (4 of 6)." in key
    assert "number of objects known to have" in key


@pytest.mark.parametrize(("name", "figure"), [("concepts.html", ""), ("view-all.html", "&in=view-all")])
def test_shares_of_classes_are_among_the_known(page, site, name, figure):
    answer = said(go(page, site / "fruit" / name, f"#concept=red{figure}"))
    assert "apple: 2 (67%); pear: 1 (33%); unknown, and left out of the shares: 1" in answer


def test_a_faint_node_speaks_of_what_is_known(page, site):
    figure = go(page, site / "cough/views.html", "#show=s&inner=c").locator(".composed figure")
    figure.locator(".pair.faint").press("Enter")
    assert "every object here that is known to have {cough} also has {smokes}" in text_of(figure.locator(".panel"))
    go(page, site / "mixed/views.html", "#show=a&inner=b").locator(".composed .pair").last.press("Enter")
    assert "For 3 more objects, that is unknown" in text_of(page.locator(".answering"))


def test_another_kind_of_lattice_speaks_of_what_is_known(page, site):
    go(page, site / "cough/view-some.html").locator(".concept").last.click()
    assert "None of them is known to have" in said(page)
