"""The arrow table's reasons, the implication test and the walk from concept to concept."""

import re

import numpy as np
import pytest
from browsing import activate, both_ways, go, is_seen, said, tick
from definitions import context_of

from fcareport.reading.formats.write import to_burmeister

CLICK_ALL = """cells => cells.map(cell => {
  cell.click();
  return [cell.textContent.trim(), document.querySelector(".answer").textContent];
})"""


def cell(page, g, m):
    return page.locator("table.arrows tbody tr").nth(g).locator("td").nth(m)


@both_ways
def test_an_arrow_says_why_it_is_there(visit, by_keyboard):
    page = visit("shi/arrows.html")
    if by_keyboard:
        for key in ["ArrowRight"] * 3 + ["Enter"]:
            page.locator("td[tabindex]").press(key)
    else:
        cell(page, 0, 3).click()
    assert "1 lacks d. ↙: The row of 1 is {a, c, e}. No row is larger." in said(page)
    assert "No ↗: The column of d is {2, 4, 5}. The column of b is larger and still lacks 1." in said(page)
    page.keyboard.press("Escape")
    assert page.locator(".answer, .lit").count() == 0


@pytest.mark.parametrize("name", ["long", "gaps"])
def test_every_cell_has_a_reason_that_agrees_with_it(visit, name):
    for symbol, answer in visit(f"{name}/arrows.html").locator("table.arrows tbody td").evaluate_all(CLICK_ALL):
        if "×" in symbol:
            assert "Arrows stand only" in answer
        else:
            assert ("No ↙" in answer) == (not set(symbol) & set("↙↕"))
            assert ("No ↗" in answer) == (not set(symbol) & set("↗↕"))
        assert ("is unknown" in answer) == ("?" in symbol)


def test_a_reason_is_in_view_with_its_cell(visit):
    page = visit("long/arrows.html")
    page.set_viewport_size({"width": 1200, "height": 500})
    for g in (0, 23):
        cell(page, g, 2).click()
        assert is_seen(cell(page, g, 2))
        assert is_seen(page.locator(".answer"))


def test_a_reason_covers_no_cell_of_a_table_that_fits_the_window(visit):
    page = visit("gaps/arrows.html")
    page.locator("table.arrows").evaluate("table => table.scrollIntoView({ block: 'center' })")
    cell(page, 0, 0).click()
    assert is_seen(page.locator(".answer"))
    assert all(map(is_seen, page.locator("table.arrows tbody td").all()))


def test_no_unknown_cell_is_stated_as_a_fact(visit):
    page = visit("gaps/arrows.html")
    cell(page, 0, 0).click()
    assert "Whether duck has lungs is unknown. The cell is taken as blank." in said(page)
    cell(page, 2, 0).click()
    assert "The row of duck is larger, and its unknown cell at lungs is taken as blank." in said(page)
    assert "these cells are unknown: (duck, lungs), (carp, flies)" in said(page)
    visit("gaps/implications.html", "#if=flies&then=lungs")
    assert "duck may break it. That rests on what is unknown: (duck, lungs)" in said(page)
    assert "lacks" not in said(page)
    visit("gaps/implications.html", "#if=swims&then=lungs")
    assert "Counterexample: carp has the premise but lacks {lungs}" in said(page)


def test_a_concept_names_its_guessed_crosses(project, page):
    table = ",a,b,c\np,x,x,\nq,x,x,\nr,x,x,x\ns,x,?,x\nt,,x,\n"
    project.write({"a.csv": table, "a.yaml": "sections: [overview]\ncompletion: recommended"}).build()
    assert project.report("a")["working"]["rows"][3] == "XXX"
    assert "uses the guessed cross (s, b)" in said(go(page, project.site / "a/index.html", "#concept=a,b,c"))


@both_ways
def test_the_walk_goes_past_the_concept_limit(project, page, by_keyboard):
    settings = "limits: {concepts: 100}\nsections: [concepts]"
    project.write({"a.cxt": to_burmeister(context_of(~np.eye(9, dtype=bool))), "a.yaml": settings}).build()
    go(page, project.site / "a/concepts.html")
    activate(page.locator("#c0 button"), by_keyboard)
    for name in ("+ m3", "+ m4", "+ m5", "+ m6", "+ m7", "− m4"):
        activate(page.get_by_role("button", name=name, exact=True), by_keyboard)
        assert is_seen(page.locator(".panel .names").first)
    assert "Intent (4) {m3, m5, m6, m7}" in said(page)
    page.go_back()
    page.get_by_text("Intent (5)").wait_for()
    assert "{m3, m4, m5, m6, m7}" in said(page)


def test_the_walk_does_not_cover_the_row_it_leads_to(visit):
    page = visit("long/concepts.html")
    page.locator("#c0 button").click()
    for _ in range(4):
        page.get_by_role("button", name="+ ").last.click()
        assert is_seen(page.locator("tr.chosen > th"))
        assert is_seen(page.locator("tr.chosen + tr .panel .close, tr.chosen + tr .names").first)


def test_an_implication_gets_a_derivation_or_a_counterexample(visit):
    page = visit("shi/implications.html")
    for side, name in ((0, "a"), (0, "d"), (1, "b"), (1, "e")):
        tick(page, side, name)
    page.wait_for_selector(".panel li")
    assert re.search(r"holds.*\{a\} gives \{e\}", said(page))
    assert "{d} gives {b}" in said(page)
    tick(page, 1, "c")
    assert "Counterexample: 2 has the premise but lacks {c}" in said(page)


@pytest.mark.parametrize(
    ("fragment", "answer"),
    [
        ("#if=a&then=f", "fails in every completion: o4"),
        ("#if=d&then=a", "depends on the unknown cells (o3, d)"),
        ("#if=a&then=e", "is certain"),
    ],
)
def test_the_tester_judges_certainty(page, example_site, fragment, answer):
    assert answer in said(go(page, example_site / "papers/diagnosis/implications.html", fragment))


def test_a_missing_value_ranges_over_its_scale(project, page):
    settings = "scales: {age: {ordinal: [18, 65]}}\nsections: [implications]"
    project.write({"a.csv": "name,age\np,10\nq,30\nr,70\ns,?\n", "a.yaml": settings}).build()
    go(page, project.site / "a/implications.html", "#if=age ≥ 65&then=age ≥ 18")
    assert "It is certain" in said(page)
    assert "by construction" in said(page)


def test_a_counted_set_gives_its_names(visit, invented_site):
    page = visit("field/concepts.html")
    page.locator("#c0").get_by_role("button", name="90 objects").click()
    assert "{" + ", ".join(map(str, range(1, 91))) + "}" in said(page)
