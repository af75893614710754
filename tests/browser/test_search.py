"""The front page's search."""

import pytest
from browsing import said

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
