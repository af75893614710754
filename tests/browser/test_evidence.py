"""Claims and the rows of embedded tables lead to places that show them."""

import re

import pytest

from fcareport.cli import main

POND = """name,legs,swims,kind
frog,1,1,animal
dog,1,0,animal
fish,0,1,animal
reed,0,?,plant
weed,0,1,plant
blob,1,1,
"""
CLAIMS = {
    "objects: kind = animal": ["{kind = animal}: 3 of 5 (60%)", "raise the count to 4", "{frog, dog, fish}"],
    "share: swims": ["{swims}: 4 of 5 (80%)", "Left out for unknown cells: 1."],
    "concept: legs, kind = animal": ["{frog, dog}", "They share {legs}."],
    "confidence: swims -> kind = animal": ["2 of 3 (67%)", "Left out for unknown cells: 2."],
    "confidence: legs -> swims": ["2 of 3 (67%)"],
    "exceptions: kind = animal -> legs": ["Known exceptions (1): {fish}"],
    "unrefuted: legs -> kind = animal": ["2 of 2 (100%)", "Known exceptions (0): ∅"],
}
TABLES = "![Concepts](t/concepts.table)\n\n![Basis](t/implications.table)"


@pytest.fixture(params=["site", "one file"])
def article(request, project, browser):
    text = " ".join(f"[](#{claim})" for claim in CLAIMS) + "\n\n" + TABLES
    files = {"pond.csv": POND, "pond.yaml": "decision: kind", "fcareport.yaml": "pages: [a.md]"}
    files["t.csv"] = ",a,b,c\ng,1,1,0\nh,0,1,1\ni,0,0,1\n"
    files["a.md"] = "---\nreport: pond.csv\n---\n" + text
    result = project.write(files).build()
    assert result.errors == result.warnings == []
    file = project.site / "a.html"
    if request.param == "one file":
        file = project.folder / "all.html"
        assert main(["bundle", str(project.source), "-o", str(file)]) == 0
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.goto(file.as_uri())
    page.wait_for_selector("main.authored.ready")
    yield page
    page.close()
    assert faults == []


def test_a_claim_leads_to_its_numbers(article):
    for place, expected in enumerate(CLAIMS.values()):
        article.locator("a.claim").nth(place).click()
        shown = article.locator(".evidence .panel:visible").inner_text()
        assert [words for words in expected if words not in shown] == []
        article.go_back()


def test_a_row_of_an_embedded_table_leads_to_that_row_in_the_report(article):
    article.locator(".embedded").nth(1).locator("tbody th a").first.click()
    chosen = article.locator("main:not(.authored) tr.chosen:visible")
    assert re.match(r"1\s+\{a\}.*\{b\}", chosen.inner_text(), re.DOTALL)
    article.go_back()
    article.wait_for_selector("main.authored.ready")
    article.locator(".embedded").nth(0).locator("tbody th a").nth(1).click()
    assert re.match(r"1\D.*\{b\}", chosen.inner_text(), re.DOTALL)
    assert article.url.endswith("row=concepts&intent=b")
