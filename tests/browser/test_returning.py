"""Back undoes a step and returns to the reader's place, and so does the preview."""

import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from browsing import said

from fcareport.output.preview_page import LatestBuild, previewed


def test_back_undoes_a_step_in_a_diagram(visit):
    page = visit("shi/index.html", "#concept=b")
    page.get_by_role("button", name="+ d", exact=True).click()
    assert "Intent (2) {b, d}" in said(page)
    page.go_back()
    page.get_by_text("Intent (1)").wait_for()


def test_back_returns_to_the_readers_place_and_not_to_the_chosen_figure(visit):
    page = visit("lecture.html")
    page.set_viewport_size({"width": 1200, "height": 300})
    page.locator('[data-report="shi"] .concept').first.click()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    place = page.evaluate("scrollY")
    visit("index.html")
    page.go_back()
    page.wait_for_selector("main.ready .answering")
    page.wait_for_function("place => Math.abs(scrollY - place) < 2", arg=place)


@pytest.fixture
def preview(page):
    """A server with the preview's script on one page. `save` stands for a build that gives the page a height."""
    state = SimpleNamespace(revision="0", height=3_000)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            html = f'<link rel="icon" href="data:,"><title>{state.revision}</title>'
            html += f'<main style="height: {state.height}px"></main>'
            if is_asking := self.path.startswith("/.revision"):
                time.sleep(0.05)
            text = state.revision if is_asking else previewed(html, "a.html", LatestBuild(state.revision))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(text.encode())

    def save(revision, height=3_000):
        state.height, state.revision = height, revision

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/a.html")
        yield save
        page.goto("data:text/html,")
        server.shutdown()


def wait_for_build(page, revision):
    page.wait_for_function(f"document.title === '{revision}' && document.readyState === 'complete'")


def test_the_preview_follows_saves_after_the_reader_chose_to_stay(page, preview):
    page.evaluate("() => { onbeforeunload = (event) => event.preventDefault(); }")
    page.locator("main").click()
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        preview("1")
    page.evaluate("onbeforeunload = null")
    preview("2")
    wait_for_build(page, "2")


def test_the_preview_keeps_the_place_through_pages_that_an_error_made_short(page, preview):
    page.evaluate("scrollTo(0, 1500)")
    for revision, height in (("1", 100), ("2", 1_200), ("3", 3_000)):
        preview(revision, height)
        wait_for_build(page, revision)
    assert page.evaluate("scrollY") == 1_500
