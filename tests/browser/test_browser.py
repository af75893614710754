"""The pages in Chromium, from file://, by mouse and by keyboard."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from definitions import EXAMPLES, context_of

import fcareport
from fcareport.cli import main
from fcareport.reading.formats.write import to_burmeister

SHI = "papers/shi-example-1"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture
def visit(page, example_site):
    def open_page(name):
        page.goto((example_site / name).as_uri())
        return page

    return open_page


@pytest.fixture
def node(page, example_site):
    """The node of shi-example-1 with this intent."""
    concepts = json.loads((example_site / SHI / "report.json").read_text())["concepts"]
    numbers = {"".join("abcde"[m] for m in concept["intent"]): c for c, concept in enumerate(concepts)}
    return lambda intent: page.locator(f'.concept[data-node="{numbers[intent]}"]')


def said(page):
    return " ".join(page.locator(".panel").first.inner_text().split())


def view(page):
    return [float(number) for number in page.locator(".viewport svg").first.get_attribute("viewBox").split()]


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, x, y, dx, dy):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=3)
    page.mouse.up()


def activate(locator, by_keyboard, shift=False):
    if by_keyboard:
        locator.press("Shift+Enter" if shift else "Enter")
    else:
        locator.click(modifiers=["Shift"] * shift)


both_ways = pytest.mark.parametrize("by_keyboard", [False, True], ids=["mouse", "keyboard"])


def test_every_page_has_whole_links_and_fits_a_phone(page, example_site):
    page.set_viewport_size({"width": 375, "height": 700})
    ids, links = {}, set()
    for path in sorted(example_site.rglob("*.html")):
        page.goto(path.as_uri())
        assert page.evaluate(OVERFLOW) == 0, path
        own = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
        assert len(own) == len(set(own)), path
        ids[str(path)] = own
        links |= set(
            page.evaluate("[...document.querySelectorAll('a[href], img, script[src]')].map(e => e.href ?? e.src)")
        )
    for link in map(urlsplit, links):
        target = url2pathname(link.path)
        assert link.scheme == "file"
        assert (example_site / target).is_file(), link
        assert not link.fragment or unquote(link.fragment) in ids[target], link


@pytest.mark.parametrize(("scheme", "pattern"), [("light", "**/*.html"), ("dark", "papers/diagnosis/*.html")])
def test_axe_finds_nothing_serious(page, example_site, scheme, pattern):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="axe-core is not installed").Axe()
    page.emulate_media(color_scheme=scheme)
    for path in sorted(example_site.glob(pattern)):
        page.goto(path.as_uri())
        found = axe.run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        serious = [
            (item["id"], item["nodes"][0]["html"]) for item in found if item["impact"] in ("serious", "critical")
        ]
        assert serious == [], path


@both_ways
def test_choosing_a_concept(visit, node, by_keyboard):
    page = visit(f"{SHI}/index.html")
    activate(node("bd"), by_keyboard)
    assert "Extent (3) {2, 4, 5} Intent (2) {b, d}" in said(page)
    assert page.locator(".concept.lit").count() == 6
    assert [text.strip() for text in page.locator("table.working td.lit").all_inner_texts()] == ["×"] * 6
    page.reload()
    assert page.url.endswith("#intent-1.3")
    assert "{2, 4, 5}" in said(page)
    node("bd").press("Escape")
    assert page.locator(".lit").count() == 0


@both_ways
def test_meet_and_join(visit, node, by_keyboard):
    page = visit(f"{SHI}/index.html")
    activate(node("abe"), by_keyboard)
    activate(node("bd"), by_keyboard, shift=True)
    assert re.search(r"Join.*\{2, 3, 4, 5\}.*\{b\}.*Meet.*\{2\}.*\{a, b, d, e\}", said(page))
    assert page.locator(".concept.bound").count() == 2


def test_arrow_keys_move_between_nodes(visit, node):
    page = visit(f"{SHI}/index.html")
    node("").press("ArrowDown")
    page.keyboard.press("Enter")
    assert re.search(r"Intent \(\d\) \{(b|c|a, e)\}", said(page))


@both_ways
def test_closure_of_ticked_attributes(visit, by_keyboard):
    page = visit(f"{SHI}/index.html")
    for name in "bc":
        box = page.get_by_role("checkbox", name=name)
        box.press("Space") if by_keyboard else box.click()
    assert "{b, c}″ = {b, c, d}" in said(page)
    assert page.locator(".implied").all_inner_texts() == ["d"]


@both_ways
def test_full_labels(visit, by_keyboard):
    page = visit(f"{SHI}/index.html")
    activate(page.get_by_role("button", name="Full labels"), by_keyboard)
    assert {"b, d", "2, 4, 5"} <= set(page.locator(".label:visible text").all_text_contents())
    activate(page.get_by_role("button", name="Full labels"), by_keyboard)
    assert "b, d" not in page.locator(".label:visible text").all_text_contents()


@both_ways
def test_pan_and_zoom(visit, node, by_keyboard):
    page = visit(f"{SHI}/index.html")
    whole = view(page)
    node("").press("+") if by_keyboard else page.get_by_role("button", name="Zoom in").click()
    zoomed, box = view(page), page.locator(".viewport").bounding_box()
    node("").press("Control+ArrowLeft") if by_keyboard else drag(page, box["x"] + 8, box["y"] + 8, 50, 0)
    assert zoomed[2] < whole[2]
    assert view(page)[0] < zoomed[0]
    node("").press("0") if by_keyboard else page.get_by_role("button", name="Fit").click()
    assert view(page) == whole


@both_ways
def test_dragged_positions_are_saved_and_used(project, page, node, by_keyboard):
    project.write({"a.csv": (EXAMPLES / f"{SHI}.csv").read_bytes()}).build()
    page.goto((project.site / "a/index.html").as_uri())
    if by_keyboard:
        for key in ["Shift+ArrowRight"] * 20 + ["Shift+ArrowUp"] * 30:
            node("bd").press(key)
    else:
        drag(page, *centre(node("bd")), 250, -300)
    with page.expect_download() as download:
        activate(page.get_by_role("button", name="Save positions"), by_keyboard)
    download.value.save_as(project.source / download.value.suggested_filename)
    saved = {
        "".join(item["intent"]): item for item in json.loads((project.source / "a.layout.json").read_text())["nodes"]
    }
    assert saved["bd"]["y"] - saved["b"]["y"] == pytest.approx(10, abs=0.2)
    assert project.build().rebuilt == ["a.csv"]
    page.reload()
    moved, upper = (
        [float(node(name).locator("ellipse").get_attribute(key)) for key in ("cx", "cy")] for name in ("bd", "b")
    )
    assert np.subtract(moved, upper) == pytest.approx([saved["bd"]["x"] - saved["b"]["x"], 10], abs=0.3)


@both_ways
def test_an_arrow_says_why_it_is_there(visit, by_keyboard):
    page = visit(f"{SHI}/arrows.html")
    if by_keyboard:
        page.locator("td[tabindex]").press("ArrowRight")
        page.keyboard.press("Enter")
    else:
        page.locator("td.arrow", has_text="↙").click()
    assert "1 lacks d. ↙: The row of 1 is {a, c, e}. No row is larger." in said(page)
    assert "No ↗: The column of d is {2, 4, 5}. The column of b is larger and still lacks 1." in said(page)


@both_ways
def test_the_navigator_walks_past_the_concept_limit(project, page, by_keyboard):
    project.write(
        {"a.cxt": to_burmeister(context_of(~np.eye(12, dtype=bool))), "a.yaml": "limits: {concepts: 500}"}
    ).build()
    page.goto((project.site / "a/concepts.html").as_uri())
    activate(page.locator("#c0 button"), by_keyboard)
    for name in ("+ m3", "+ m4", "+ m5", "+ m6", "+ m7", "− m4"):
        activate(page.get_by_role("button", name=name, exact=True), by_keyboard)
    assert "Intent (4) {m3, m5, m6, m7}" in said(page)


@both_ways
def test_an_implication_gets_a_derivation_or_a_counterexample(visit, by_keyboard):
    page = visit(f"{SHI}/implications.html")

    def tick(side, name):
        box = page.locator(".ticks").nth(side).get_by_role("checkbox", name=name)
        box.press("Space") if by_keyboard else box.click()

    for side, name in ((0, "a"), (0, "d"), (1, "b"), (1, "e")):
        tick(side, name)
    assert re.search(r"holds.*\{a\} gives \{e\}", said(page))
    assert "{d} gives {b}" in said(page)
    tick(1, "c")
    assert "Counterexample: 2 has the premise but lacks {c}" in said(page)


@pytest.mark.parametrize(
    ("premise", "conclusion", "answer"),
    [
        ("a", "f", "fails in every completion: o4"),
        ("d", "a", "depends on the unknown cells (o3, d)"),
        ("a", "e", "is certain"),
    ],
)
def test_the_tester_takes_no_unknown_cell_for_a_fact(visit, premise, conclusion, answer):
    page = visit("papers/diagnosis/implications.html")
    for side, name in enumerate((premise, conclusion)):
        page.locator(".ticks").nth(side).get_by_role("checkbox", name=name).click()
    assert answer in said(page)


@both_ways
def test_tables_sort_and_filter(visit, by_keyboard):
    page = visit("papers/diagnosis/graded.html")
    activate(page.get_by_role("button", name="Unknown cells"), by_keyboard)
    shares = [int(text.strip("%\n ")) for text in page.locator(".sortable td.n").all_inner_texts()]
    assert shares == sorted(shares)
    page.get_by_role("slider").fill("0")
    assert page.locator(".sortable tbody tr:visible").count() == shares.count(0)
    page.get_by_role("searchbox").fill("o4")
    assert page.locator(".sortable tbody tr:visible").count() == 2


def test_search_finds_objects_and_attributes(visit):
    page = visit("index.html")
    for word, title in (("platyp", "Vertebrates with gaps"), ("incircle", "Quadrilaterals")):
        page.get_by_role("searchbox").fill(word)
        page.wait_for_selector(f"mark:has-text('{word}')")
        assert page.locator("tbody tr:visible a").all_inner_texts() == [title]


def test_the_site_works_under_a_sub_path(page, example_site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=example_site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/site/")
        page.get_by_role("link", name="The planets", exact=True).click()
        page.locator(".concept").first.click()
        assert "Extent (8)" in said(page)
        server.shutdown()


def test_names_never_become_markup(project, page):
    names = ["<img src=x onerror=alert(1)>", "</script><i>", '" href="#c1', "{{ 7 * 7 }}"]
    context = fcareport.Context.from_rows(names, names, ["X..?", "XX..", ".XX.", "..XX"])
    settings = f"title: {json.dumps(names[0])}\ndescription: {json.dumps(names[1])}\ndecision: {json.dumps(names[1:2])}"
    project.write({"a #1&.cxt": to_burmeister(context), "a #1&.yaml": settings}).build()
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.html")]) == 0
    for path in [*project.site.rglob("*.html"), project.folder / "all.html"]:
        page.goto(path.as_uri())
        assert page.locator("img[src=x], i").count() == 0
    page.locator(".explorer .concept").first.click()
    assert all(name in page.locator(".explorer .panel").first.inner_text() for name in names)


def test_the_single_file_works_alone_and_prints(page, tmp_path):
    assert main(["bundle", str(EXAMPLES), "-o", str(tmp_path / "all.html")]) == 0
    page.goto((tmp_path / "all.html").as_uri())
    lost = """[...document.querySelectorAll('a[href], img')].map(e => e.getAttribute('href') ?? e.src)
              .filter(to => !to.startsWith('data:') && !document.getElementById(to.slice(1)))"""
    assert page.evaluate(lost) == []
    overview = page.locator(f'main[data-report="{SHI}"]').first
    overview.locator(".concept").first.click()
    assert "{1, 2, 3, 4, 5}" in overview.locator(".panel").inner_text()
    assert page.pdf(page_ranges="1-3").startswith(b"%PDF")
