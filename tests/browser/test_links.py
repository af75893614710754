"""Links name concepts and implications by their names, and never open another without a word."""

import pytest
from browsing import go, is_seen, said, shown_rows, text_of, tick

from fcareport.report.browser.addresses import concept_address, implication_address


@pytest.mark.parametrize("name", ["index.html", "concepts.html", "arrows.html"])
def test_the_page_and_python_write_the_same_link(visit, name):
    address = concept_address(["a (2)", "%&#é"])
    page = visit(f"twins/{name}", address)
    assert "Intent (2) {a3, %&#é}" in said(page)
    assert page.get_by_role("link", name="Link to this concept").get_attribute("href") == address
    assert is_seen(page.get_by_text("Intent (2)"))


def test_links_outlast_an_inserted_column(project, page):
    project.write({"a.csv": ",b,c,d\np,x,x,\nq,,x,x\nr,,,x\n"}).build()
    go(page, project.site / "a/implications.html")
    page.locator("#i1 a").click()
    page.wait_for_selector("tr.chosen")
    implication = page.evaluate("location.hash")
    go(page, project.site / "a/concepts.html")
    page.locator("tr", has_text="{c, d}").get_by_role("link").first.click()
    assert "{q}" in said(page)
    concept = page.evaluate("location.hash")

    project.write({"a.csv": ",a,b,c,d\np,,x,x,\nq,,,x,x\nr,x,,,x\ns,x,,,x\n"}).build()
    assert "Extent (1) {q} Intent (2) {c, d}" in said(go(page, project.site / "a/index.html", concept))
    go(page, project.site / "a/implications.html", implication)
    assert text_of(page.locator("tr.chosen")).startswith("2 {b} → {c}")
    assert "{b} → {c} holds" in said(page)


@pytest.mark.parametrize(
    ("fragment", "notice", "offered"),
    [
        ("#concept=b,gone", "names the attribute gone, which is not here any more", "{b}"),
        ("#concept=b&in=view-old", "names the diagram “view-old”, which is not on this page", "{b}"),
    ],
)
def test_a_doubtful_link_opens_nothing_unasked(visit, fragment, notice, offered):
    page = visit("shi/index.html", fragment)
    assert notice in said(page)
    assert page.locator(".chosen, .names").count() == 0
    page.get_by_role("button", name=f"Open the largest concept with {offered}").click()
    assert f") {offered}" in said(page)


@pytest.mark.parametrize(
    ("name", "fragment", "notice"),
    [
        ("index.html", "#concept=d", "also share {b}, which it does not name"),
        ("index.html", "#concept=%E0%", "not here any more"),
        ("implications.html", "#if=a&then=x,y", "names the attributes x, y, which are not here"),
        ("implications.html", "#row=implications&if=b&then=c", "is not in the table any more"),
    ],
)
def test_a_link_says_what_has_changed(visit, name, fragment, notice):
    assert is_seen(visit(f"shi/{name}", fragment).get_by_text(notice).first)


def test_an_implication_has_a_link(visit):
    page = visit("twins/implications.html")
    tick(page, 0, "%&#é")
    tick(page, 1, "a3")
    assert page.url.endswith(implication_address(["%&#é"], ["a (2)"]))
    page.reload()
    assert "{%&#é} → {a3} holds" in said(page)


def test_every_diagram_offers_links(visit):
    page = visit("field/views.html")
    page.locator('[data-name="view-places"] .concept').nth(2).click()
    answer, link = said(page), page.get_by_role("link", name="Link to this concept").get_attribute("href")
    visit("field/index.html")
    visit("field/views.html", link)
    assert said(page) == answer
    assert is_seen(page.locator('[data-name="view-places"] .chosen'))


def test_back_restores_the_effect_of_a_filter(visit):
    page = visit("shi/concepts.html")
    page.get_by_label("“Intent” contains").fill("b d")
    page.get_by_text("4 of 10 rows").wait_for()
    found = shown_rows(page, "concepts")
    for link in (page.get_by_role("link", name="How to read"), page.locator(".found td a").first):
        link.first.click()
        page.wait_for_selector(".found tr", state="detached")
        page.go_back()
        page.get_by_text("4 of 10 rows").wait_for()
        assert shown_rows(page, "concepts") == found
        assert page.get_by_label("“Intent” contains").input_value() == "b d"


def test_a_page_explores_the_figures_of_several_reports(visit):
    page = visit("lecture.html")
    page.locator('[data-report="shi"] .concept').first.click()
    assert "Extent (5)" in said(page)
    places = page.locator('figure.explorer[data-report="field"]')
    places.locator(".label", has_text="north").click()
    answer = text_of(places.locator(".panel"))
    assert "Intent (1) {place = north} Classes" in answer
    page.reload()
    assert text_of(places.locator(".answering")) == answer
