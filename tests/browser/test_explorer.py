"""The explorer in Chromium, from file://, by mouse and by keyboard."""

import json
import re

import numpy as np
import pytest
from browsing import activate, both_ways, centre, drag, go, is_seen, said, text_of
from invented_tables import INVENTED

OVERLAPS = """texts => {
  const boxes = texts.map(text => ({ owner: text.parentNode, box: text.getBoundingClientRect() }));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const frame = texts[0].ownerSVGElement.getBoundingClientRect();
  const isCut = a => a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
  return boxes.filter(a => isCut(a.box) || boxes.some(b => a.owner !== b.owner && meet(a.box, b.box))).length;
}"""


@both_ways
def test_choosing_a_concept(visit, node, by_keyboard):
    page = visit("shi/index.html")
    activate(node("bd"), by_keyboard)
    assert "Extent (3) {2, 4, 5} Intent (2) {b, d}" in said(page)
    assert page.locator(".concept.lit").count() == 6
    assert [text.strip() for text in page.locator("table.working td.lit").all_inner_texts()] == ["×"] * 6
    page.reload()
    assert page.url.endswith("#concept=b,d")
    assert "{2, 4, 5}" in said(page)
    node("bd").press("Escape")
    assert page.locator(".lit").count() == 0


@both_ways
def test_meet_and_join(visit, node, by_keyboard):
    page = visit("shi/index.html")
    activate(node("abe"), by_keyboard)
    activate(node("bd"), by_keyboard, shift=True)
    assert re.search(r"Join.*\{2, 3, 4, 5\}.*\{b\}.*Meet.*\{2\}.*\{a, b, d, e\}", said(page))
    assert page.locator(".concept.bound").count() == 2


def test_arrow_keys_move_between_nodes(visit, node):
    page = visit("shi/index.html")
    node("").press("ArrowDown")
    page.keyboard.press("Enter")
    assert re.search(r"Intent \(\d\) \{(b|c|a, e)\}", said(page))


@both_ways
def test_closure_of_ticked_attributes(visit, by_keyboard):
    page = visit("shi/index.html")
    for name in "bc":
        box = page.get_by_role("checkbox", name=name)
        box.press("Space") if by_keyboard else box.click()
    assert "{b, c}″ = {b, c, d}" in said(page)
    assert page.locator(".implied").all_inner_texts() == ["d"]


@both_ways
def test_full_labels(visit, by_keyboard):
    page = visit("shi/index.html")
    activate(page.get_by_role("button", name="Full labels"), by_keyboard)
    assert {"b, d", "2, 4, 5"} <= set(page.locator(".label:visible text").all_text_contents())
    activate(page.get_by_role("button", name="Full labels"), by_keyboard)
    assert "b, d" not in page.locator(".label:visible text").all_text_contents()


def test_full_labels_cut_and_cover_no_name(visit, invented_site):
    page = visit("long/index.html")
    figure = page.locator(".explorer.main")
    figure.get_by_role("button", name="Full labels").click()
    report = json.loads((invented_site / "long/report.json").read_text("utf-8"))
    labels = figure.locator(".whole").evaluate_all("groups => groups.map(group => group.textContent)")
    for concept, label in zip(report["concepts"], labels, strict=True):
        assert all(report["objects"][g] in label for g in concept["extent"])
        assert all(report["attributes"][m] in label for m in concept["intent"])
    assert figure.locator(".whole text").evaluate_all(OVERLAPS) == 0
    assert figure.locator(".whole text").first.bounding_box()["height"] >= 10


@both_ways
def test_pan_and_zoom(visit, node, by_keyboard):
    page = visit("shi/index.html")
    picture = page.locator(".main .viewport svg")
    whole = picture.bounding_box()
    for _ in range(4):
        node("").press("+") if by_keyboard else page.get_by_role("button", name="Zoom in").click()
    picture.locator("..").scroll_into_view_if_needed()
    zoomed, frame = picture.bounding_box(), picture.locator("..").bounding_box()
    page.keyboard.press("Control+ArrowDown") if by_keyboard else drag(page, frame["x"] + 8, frame["y"] + 90, 0, -50)
    assert zoomed["width"] > 2 * whole["width"]
    assert picture.bounding_box()["y"] < zoomed["y"]
    node("").press("0") if by_keyboard else page.get_by_role("button", name="Fit").click()
    assert picture.bounding_box()["width"] == whole["width"]


def test_the_view_follows_the_selection_and_the_focus(visit, node):
    page = visit("shi/index.html")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    node("").press("Enter")
    for name, intent in (("+ b", "b"), ("+ d", "bd"), ("+ c", "bcd"), ("+ a, e", "abcde")):
        page.get_by_role("button", name=name, exact=True).click()
        assert is_seen(node(intent)), intent
    node("abcde").focus()
    for _ in range(4):
        page.keyboard.press("ArrowUp")
        assert is_seen(page.locator(".concept:focus"))


@pytest.mark.parametrize("width", [1200, 390])
def test_the_tick_boxes_stay_under_the_pointer(page, visit, width):
    page.set_viewport_size({"width": width, "height": 760})
    box = visit("shi/index.html").get_by_role("checkbox", name="b")
    box.scroll_into_view_if_needed()
    before = box.bounding_box()
    box.click()
    assert box.bounding_box() == before
    assert is_seen(box)
    assert is_seen(page.get_by_text("Closure", exact=True))


@pytest.mark.parametrize("name", ["index.html", "concepts.html"])
def test_a_name_leads_to_its_concept(visit, name):
    page = visit(f"shi/{name}")
    for text, answer in (("3", "{2, 3} Intent (3) {a, b, e}"), ("D", "{2, 4, 5} Intent (2) {b, d}")):
        page.get_by_label("Find an object or attribute").fill(text)
        page.keyboard.press("Enter")
        assert answer in said(page)


def test_repeated_names_keep_their_positions(visit):
    page = visit("twins/index.html")
    page.locator(".main .concept").last.click()
    assert page.locator(".answering .names").last.locator("sub").all_inner_texts() == ["1", "3"]
    page.get_by_role("button", name="Full labels").click()
    assert "p₁, q, p₃" in page.locator(".whole text").all_text_contents()
    assert text_of(visit("twins/implications.html").locator(".ticks").first).count("a3") == 1


@both_ways
def test_dragged_positions_are_saved_and_used(project, page, node, by_keyboard):
    project.write({"a.csv": INVENTED["shi.csv"], "a.yaml": "sections: [overview]"}).build()
    go(page, project.site / "a/index.html")
    node("bd").scroll_into_view_if_needed()
    if by_keyboard:
        for key in ["Shift+ArrowRight"] * 20 + ["Shift+ArrowUp"] * 20:
            node("bd").press(key)
    else:
        drag(page, *centre(node("bd")), 250, -300)
    with page.expect_download() as download:
        activate(page.get_by_role("button", name="Save positions"), by_keyboard)
    download.value.save_as(project.source / download.value.suggested_filename)
    nodes = json.loads((project.source / "a.layout.json").read_text("utf-8"))["nodes"]
    saved = {"".join(item["intent"]): item for item in nodes}
    assert saved["bd"]["y"] - saved["b"]["y"] == pytest.approx(8, abs=0.2)
    assert project.build().rebuilt == ["a.csv"]
    page.reload()
    moved, upper = (
        [float(node(name).locator("ellipse").get_attribute(key)) for key in ("cx", "cy")] for name in ("bd", "b")
    )
    assert np.subtract(moved, upper) == pytest.approx([saved["bd"]["x"] - saved["b"]["x"], 8], abs=0.3)


def test_unsaved_moves_are_not_lost_silently(visit, node):
    page, asked = visit("shi/index.html"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    node("bd").press("Shift+ArrowRight")
    assert page.get_by_text("The moves are not saved yet.").is_visible()
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    page.get_by_role("button", name="Undo moves").click()
    assert node("bd").get_attribute("transform") == "translate(0 0)"
    page.reload()
    assert asked == ["beforeunload"]


def test_the_scripts_speak_the_language_of_the_site(page, visit):
    messages = {"Extent (%(count)s)": ["%(count)s件 100%%"], "%(count)s object": ["eins", "wenige %(count)s", "viele"]}
    translations = {"language": "de", "messages": messages, "plurals": [2, 0, *[1] * 98, *[2] * 100]}
    page.add_init_script(f"window.fcareport = {json.dumps({'translations': translations})}")
    visit("shi/index.html", "#concept=b,d")
    assert "3件 100% {2, 4, 5} Intent (2)" in said(page)
    figure = visit("field/views.html").locator('[data-name="view-places"]')
    for name in ("More tools", "Full labels"):
        figure.get_by_role("button", name=name).click()
    assert {"wenige 90", "viele"} <= set(figure.locator(".whole text").all_text_contents())


def test_another_kind_of_lattice_speaks_its_own_language(project, page):
    settings = "sections: [views]\nviews: {some: {lattice: property-oriented}}"
    project.write({"a.csv": INVENTED["shi.csv"], "a.yaml": settings}).build()
    go(page, project.site / "a/view-some.html").get_by_label("Find an object or attribute").fill("3")
    page.keyboard.press("Enter")
    assert "Objects (1) {3} Some of them have (3) {a, b, e} None of them has (2) {c, d} Go up, adding" in said(page)
    page.get_by_role("button", name="+ d", exact=True).click()
    assert "Objects (2) {2, 3} Some of them have (4) {a, b, d, e}" in said(page)


def test_enlarging_keeps_the_chosen_node_in_view(visit, node):
    page = visit("shi/index.html", "#concept=c")
    frame = page.locator(".main .viewport")
    for _ in range(5):
        page.get_by_role("button", name="Zoom in").click()
        (x, y), box = centre(node("c")), frame.bounding_box()
        assert box["x"] < x < box["x"] + box["width"]
        assert box["y"] < y < box["y"] + box["height"]


def test_several_names_lead_to_their_concept(visit):
    page = visit("shi/index.html")
    page.get_by_label("Find an object or attribute").fill("2, 3")
    page.keyboard.press("Enter")
    assert "lowest concept with the objects {2, 3}. Extent (2) {2, 3}" in said(page)
