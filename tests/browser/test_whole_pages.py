"""Whole pages in Chromium: links, accessibility, other hosts, and the single file."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from browsing import go, said
from definitions import EXAMPLES

import fcareport
from fcareport.cli import main
from fcareport.reading.formats.write import to_burmeister

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def one_of_each(site):
    """The largest page of each name."""
    return {path.name: path for path in sorted(site.rglob("*.html"), key=lambda path: path.stat().st_size)}.values()


def test_pages_have_whole_links_and_fit_a_phone(page, example_site):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in [example_site / "index.html", *one_of_each(example_site)]:
        go(page, path)
        assert page.evaluate(OVERFLOW) == 0, path
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
        assert len(ids) == len(set(ids)), path
        links = page.evaluate("[...document.querySelectorAll('a[href], img, script[src]')].map(e => e.href ?? e.src)")
        for link in map(urlsplit, set(links)):
            if link.scheme in ("https", "data"):
                continue
            target = example_site / url2pathname(link.path)
            assert target.is_file(), link
            if link.fragment and "=" not in link.fragment:
                assert f'id="{unquote(link.fragment)}"' in target.read_text("utf-8"), link


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, visit, scheme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="axe-core is not installed").Axe()
    page.emulate_media(color_scheme=scheme)
    states = {
        "index.html": "#search=koln",
        "gaps/index.html": "#concept=swims",
        "gaps/concepts.html": "#concept=swims&concepts.sort=support",
        "gaps/implications.html": "#if=flies&then=lungs",
        "gaps/arrows.html": "",
        "field/views.html": "#show=places&inner=places",
    }
    for name, fragment in states.items():
        visit(name, fragment)
        found = axe.run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        serious = [
            (item["id"], item["nodes"][0]["html"]) for item in found if item["impact"] in ("serious", "critical")
        ]
        assert serious == [], name


def test_pages_are_readable_without_scripts(browser, invented_site):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 390, "height": 760})
    page.goto((invented_site / "field/views.html").as_uri())
    assert page.locator("button, input, select, .with-script:visible").count() == 0
    assert page.locator(".viewport .label text").first.bounding_box()["height"] >= 10
    page.close()


def test_the_site_works_under_a_sub_path(page, example_site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=example_site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/site/")
        page.get_by_role("link", name="The planets", exact=True).click()
        page.locator(".live .concept").first.click()
        assert "Extent (8)" in said(page)
        server.shutdown()


def test_names_never_become_markup(project, page):
    names = ["<img src=x onerror=alert(1)>", "</script><i>", '" href="#c1', "{{ 7 * 7 }}"]
    context = fcareport.Context.from_rows(names, names, ["X..?", "XX..", ".XX.", "..XX"])
    settings = f"title: {json.dumps(names[0])}\ndescription: {json.dumps(names[1])}\ndecision: {json.dumps(names[1:2])}"
    project.write({"a #1&.cxt": to_burmeister(context), "a #1&.yaml": settings}).build()
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.html")]) == 0
    for path in [*project.site.rglob("*.html"), project.folder / "all.html"]:
        go(page, path)
        assert page.locator("img[src=x], i").count() == 0
    page.locator(".explorer .concept").first.click()
    assert all(name in page.locator(".explorer .panel").first.inner_text() for name in names)


def test_the_single_file_works_alone_and_prints(project, page):
    table = (EXAMPLES / "papers/shi-example-1.csv").read_bytes()
    project.write({"a.csv": table, "b.csv": table.replace(b"a", b"z")})
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.html")]) == 0
    go(page, project.folder / "all.html")
    lost = """[...document.querySelectorAll('a[href], img')].map(e => e.getAttribute('href') ?? e.src)
              .filter(to => !/^data:|=/.test(to) && !document.getElementById(to.slice(1)))"""
    assert page.evaluate(lost) == []
    page.get_by_role("searchbox", name="Search").fill("z")
    page.locator("mark a").click()
    assert "{z, e}" in page.locator('main[data-report="b"] .answering').inner_text()
    concepts = page.locator('main[data-report="a"]', has=page.locator(".navigator"))
    concepts.get_by_label("“Intent” contains").fill("a")
    concepts.get_by_text("5 of 10 rows.").wait_for()
    assert page.pdf(page_ranges="1-3").startswith(b"%PDF")
