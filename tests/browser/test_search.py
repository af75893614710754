"""The front page's search."""

import pytest
from browsing import go, said

ENTRIES = "tbody tr:visible th > a, .errors li:visible, .own-pages li:visible a"


@pytest.mark.parametrize(
    ("words", "title", "hit"),
    [
        ("koln", "städte", "objects: Köln"),
        ("PAULO sao", "städte", "objects: São Paulo"),
        ("stadt grosse", "städte", "attributes: große Stadt"),
        ("urteil", "städte", "decisions: Urteil"),
        ("vogel", "städte", None),
        ("broken", "broken.cxt", None),
        ("connections galois", "First lecture", None),
    ],
)
def test_search_ignores_accents_and_order(visit, words, title, hit):
    page = visit("index.html")
    page.get_by_role("searchbox").fill(words)
    page.get_by_role("status").get_by_text("1 of").wait_for()
    (entry,) = page.locator(ENTRIES).all_inner_texts()
    assert title in entry
    assert page.locator("mark").all_inner_texts() == [hit] * bool(hit)
    assert page.locator("h2:visible").count() == 1


def test_a_hit_leads_to_its_concept_and_back(visit):
    page = visit("index.html")
    page.get_by_role("searchbox").fill("koln")
    page.get_by_role("link", name="Köln").click()
    assert "Extent (1) {Köln}" in said(page)
    page.go_back()
    page.get_by_role("link", name="Köln").wait_for()
    assert page.locator(ENTRIES).count() == 1


def test_a_sign_alone_makes_no_hit(visit):
    page = visit("index.html")
    page.get_by_role("searchbox").fill("place = north")
    page.get_by_role("status").get_by_text("1 of").wait_for()
    assert page.locator("mark").all_inner_texts() == ["attributes: place = north"]


def test_search_takes_names_as_people_type_them(project, page):
    table = ",state = gas,density ≥ 8\ngold,,x\nsilver,,x\nfool’s gold,,\nneon,x,\n"
    project.write({"a.csv": table, "a.yaml": "sections: [concepts]"}).build()
    go(page, project.site / "index.html")
    for words, hit in {
        "state=gas": "attributes: state = gas",
        "density>=8": "attributes: density ≥ 8",
        "gold, silver": "objects: gold, silver, fool’s gold",
        "fool's": "objects: fool’s gold",
    }.items():
        page.get_by_role("searchbox").fill(words)
        page.locator("mark").get_by_text(hit).wait_for()
    go(page, project.site / "a/concepts.html", "#concepts.intent=state%3Dgas")
    page.get_by_text("2 of 4 rows.").wait_for()
