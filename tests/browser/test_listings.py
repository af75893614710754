"""Sorting and filtering act on the whole of a result."""

import csv
import json

import pytest
from browsing import activate, both_ways, go, is_seen, shown_rows, text_of
from invented_tables import random_table

import fcareport
from fcareport.report.browser import listings
from fcareport.report.browser.addresses import implication_address
from fcareport.report.tables import listing

ATTRIBUTES = ["m4", "m40", "m41", "a, b", "a", "big cat", *"uvwx"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its pages hold only the first 30 rows of each listing."""
    folder = tmp_path_factory.mktemp("listings")
    (folder / "contexts").mkdir()
    (folder / "contexts/a.csv").write_text(random_table(2, [f"g{g}" for g in range(60)], ATTRIBUTES), "utf-8")
    (folder / "contexts/a.yaml").write_text(
        "sections: [concepts, rules, implications]\nmin_confidence: 0.6\nmin_support: 0.05", "utf-8"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "PAGE_ROWS", 30)
        assert fcareport.build(folder / "contexts", folder / "site", 1).errors == []
    return folder / "site/a"


@pytest.fixture(scope="module")
def report(site):
    return json.loads((site / "report.json").read_text("utf-8"))


def found(page, name):
    """All rows of the answer."""
    page.wait_for_selector(".found-count:has-text(' rows.')")
    while (more := page.locator(".found-more button")).count():
        more.click()
    return shown_rows(page, name)


def numbers(rows):
    return [int(row[0].removesuffix("walk")) for row in rows]


@pytest.mark.parametrize(
    ("premise", "conclusion", "wanted"),
    [
        ("", "m4", (set(), {0})),
        ("m4", "", ({0}, set())),
        ("BIG CAT, a, b", "", ({3, 5}, set())),
        ("a u", "m40", ({4, 6}, {1})),
    ],
)
def test_rules_are_found_by_exact_names_on_either_side(page, site, report, premise, conclusion, wanted):
    go(page, site / "rules.html")
    page.get_by_label("“If” contains").fill(premise)
    page.get_by_label("“Then” contains").fill(conclusion)
    rules = enumerate(report["association"]["rules"], 1)
    right = [n for n, rule in rules if wanted[0] <= set(rule["premise"]) and wanted[1] <= set(rule["conclusion"])]
    assert max(right) > 30
    assert numbers(found(page, "rules")) == right


def test_concepts_are_found_by_an_object(page, site, report):
    go(page, site / "concepts-2.html")
    page.get_by_label("“Extent” contains").fill("g5")
    rows = found(page, "concepts")
    assert numbers(rows) == [c for c, concept in enumerate(report["concepts"]) if 5 in concept["extent"]]
    for c, row in zip(numbers(rows), rows, strict=True):
        concept = report["concepts"][c]
        names = ", ".join(ATTRIBUTES[m] for m in concept["intent"])
        assert row[2:5] == [
            f"{{{names}}}" if names else "∅",
            str(len(concept["extent"])),
            f"{concept['stability']:.3f}",
        ]


@both_ways
def test_sorting_starts_at_the_greatest_of_all(page, site, report, by_keyboard):
    go(page, site / "rules.html")
    rules = report["association"]["rules"]
    for sign in (-1, 1):
        activate(page.get_by_role("button", name="Support"), by_keyboard)
        page.wait_for_selector(f"[aria-sort={'descending' if sign < 0 else 'ascending'}]")
        order = sorted(range(1, len(rules) + 1), key=lambda n, sign=sign: sign * rules[n - 1]["support"])
        assert numbers(shown_rows(page, "rules")) == order[:100]
    page.get_by_role("button", name="Reset").click()
    assert numbers(shown_rows(page, "rules")) == list(range(1, 31))


def test_a_part_of_a_name_gets_suggestions(page, site):
    go(page, site / "rules.html").get_by_label("“Then” contains").fill("u cat")
    page.locator(".found-count").get_by_role("button", name="big cat").click()
    assert page.get_by_label("“Then” contains").input_value() == "u big cat"


def test_a_link_finds_a_row_that_is_not_on_the_page(page, site, report):
    go(page, site / "rules.html", "#rules.sort=-number")
    row = shown_rows(page, "rules")[0]
    page.locator(".found th a").first.click()
    page.wait_for_url("**#row=rules*")
    page.reload()
    assert found(page, "rules") == [row]
    assert numbers([row]) == [report["association"]["count"]]


def test_unknown_cells_have_a_slider(page, example_site):
    go(page, example_site / "papers/diagnosis/graded.html")
    without = [row for row in shown_rows(page, "fuzzy") if row[-1] == "0%"]
    page.get_by_role("slider").fill("0")
    assert found(page, "fuzzy") == without


def test_a_search_of_only_the_first_rows_says_so(project, page, monkeypatch):
    monkeypatch.setattr(listings, "MOST_SET_BYTES", 3)
    project.write({"a.csv": ",a,b,c\np,x,x,\nq,,x,x\nr,x,,x\n", "a.yaml": "sections: [concepts]"}).build()
    go(page, project.site / "a/concepts.html", "#concepts.sort=support")
    assert "3 of 3 rows. Only these first rows of 8 can be searched" in text_of(page.locator(".found-count"))


def test_a_repeated_name_is_not_taken_for_its_first_bearer(project, page):
    project.write({"a.csv": ",a,b,c\np,x,,\nq,x,x,\np,,x,x\n"}).build()
    field = go(page, project.site / "a/concepts.html").get_by_label("“Extent” contains")
    field.fill("p")
    page.locator(".found-count").get_by_role("button", name="p3").click()
    assert field.input_value() == "p₃"
    assert [row[2] for row in found(page, "concepts")] == ["∅", "{b}", "{b, c}"]


def test_a_filtered_list_is_saved_whole_and_in_its_order(page, site, report):
    go(page, site / "rules.html", "#rules.sort=-support&rules.premise=u")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    head, *saved = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert head[:3] == ["No.", "If", "Then"]
    assert numbers(saved) == numbers(found(page, "rules"))
    assert len(saved) > 100
    for row in saved:
        premise = report["association"]["rules"][int(row[0]) - 1]["premise"]
        assert row[1] == "; ".join(ATTRIBUTES[m] for m in premise)


def test_a_step_of_a_derivation_leads_to_its_implication(page, site, report):
    go(page, site / "implications.html")
    numbers_linked = set()
    for rule in (report["implications"][0], report["implications"][-1]):
        sides = [[ATTRIBUTES[m] for m in rule[side]] for side in ("premise", "conclusion")]
        go(page, site / "index.html")
        step = go(page, site / "implications.html", implication_address(*sides)).locator(".tester li a").last
        number = step.inner_text()
        step.click()
        assert page.locator("tr.chosen > th, .found th").inner_text() == number
        assert is_seen(page.locator("tr.chosen > th, .found th"))
        numbers_linked.add(int(number))
    assert min(numbers_linked) <= 30 < max(numbers_linked)
