"""At a width of 390 pixels with fingers, and in print."""

import pytest
from browsing import centre, go, is_seen, said, shown_rows, text_of, touch

LABEL_SIZES = "texts => texts.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"


@pytest.fixture
def diagram(phone):
    page = phone("long/index.html")
    page.locator(".main .viewport").evaluate("frame => frame.scrollIntoView({ block: 'center' })")
    return page


def test_names_leave_room_for_the_cells(phone):
    page = phone("long/arrows.html")
    row = page.locator("table.arrows tbody tr").nth(3)
    assert row.locator("th").bounding_box()["width"] < 140
    for cell in row.locator("td").all():
        cell.tap()
        assert is_seen(cell)
        assert is_seen(page.locator(".answer"))


def test_a_diagram_opens_whole_only_if_its_labels_can_be_read_so(diagram):
    frame = diagram.locator(".main .viewport")
    assert min(frame.locator(".label text").evaluate_all(LABEL_SIZES)) >= 10
    drawn_width = frame.locator("svg").evaluate("svg => svg.viewBox.baseVal.width")
    diagram.set_viewport_size({"width": int(0.6 * drawn_width), "height": 470})
    diagram.reload()
    diagram.wait_for_selector(".main .viewport.fitted")
    assert frame.evaluate("frame => frame.scrollWidth <= frame.clientWidth")


def test_a_tap_near_a_node_shows_it_with_its_answer(diagram):
    node = next(node for node in reversed(diagram.locator(".main .concept").all()) if is_seen(node))
    x, y = centre(node)
    diagram.touchscreen.tap(x + 9, y)
    assert "Extent" in said(diagram)
    assert "chosen" in node.get_attribute("class")
    assert is_seen(node)
    assert is_seen(diagram.locator(".answering .names").first)


def test_a_finger_scrolls_and_moves_nodes_only_when_asked(diagram):
    node = next(node for node in diagram.locator(".main .concept").all() if is_seen(node) and centre(node)[1] > 200)
    diagram.get_by_role("button", name="Move nodes").evaluate("button => button.click()")
    x, y = centre(node)
    touch(diagram, ((x, y), (x + 30, y)))
    assert centre(node)[0] == pytest.approx(x + 30, abs=3)
    moved = node.get_attribute("transform")
    diagram.get_by_role("button", name="Move nodes").evaluate("button => button.click()")
    x, y = centre(node)
    touch(diagram, ((x, y), (x, y - 120)))
    assert centre(node)[1] < y - 40
    assert node.get_attribute("transform") == moved


def test_pinching_keeps_the_diagram_in_its_frame(diagram):
    frame, picture = diagram.locator(".main .viewport"), diagram.locator(".main .viewport svg")
    (x, y), before, width = centre(frame), frame.bounding_box(), picture.bounding_box()["width"]
    near, far = ((x - 30, y), (x + 30, y)), ((x - 120, y), (x + 120, y))
    touch(diagram, *zip(near, far, strict=True))
    assert picture.bounding_box()["width"] > 2 * width
    assert is_seen(frame)
    for _ in range(3):
        touch(diagram, *zip(far, near, strict=True))
    after = picture.bounding_box()
    assert before["x"] <= after["x"] < after["x"] + after["width"] <= before["x"] + before["width"]
    assert after["width"] > before["width"] / 2
    assert diagram.evaluate("visualViewport.scale") == 1


def test_a_filtered_list_prints_as_filtered_and_says_so(visit):
    page = visit("shi/concepts.html", "#concepts.intent=b,d")
    rows = shown_rows(page, "concepts")
    page.emulate_media(media="print")
    assert len(rows) == 4
    assert shown_rows(page, "concepts") == rows
    assert text_of(page.locator(".found-count")) == "“Intent” contains b,d. 4 of 10 rows."


def test_print_drops_no_context_to_a_search(visit):
    page = visit("index.html", "#search=koln")
    page.emulate_media(media="print")
    assert page.locator("tr[data-report]:visible").count() == page.locator("tr[data-report]").count()


def test_print_shows_a_zoomed_diagram_whole(visit):
    page = visit("shi/index.html", "#concept=b,d")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    page.emulate_media(media="print")
    frame, picture = (page.locator(part).bounding_box() for part in (".main .viewport", ".main .viewport svg"))
    assert picture["width"] <= frame["width"]
    assert picture["height"] <= frame["height"]
    assert set(page.locator(".concept").evaluate_all("nodes => nodes.map(n => getComputedStyle(n).opacity)")) == {"1"}


def test_long_sets_make_no_row_higher_than_a_third_of_the_screen(phone):
    rows = phone("long/arrows.html").locator("table.listing tr:visible")
    assert max(rows.evaluate_all("rows => rows.map(row => row.textContent.length)")) > 600
    assert max(rows.evaluate_all("rows => rows.map(row => row.offsetHeight)")) < 260


def test_a_wide_graph_is_legible_and_can_be_zoomed(phone):
    graph = phone("long/topology.html").locator("figure.graph").first
    assert min(graph.locator("text").evaluate_all(LABEL_SIZES)) >= 7
    width = graph.locator("svg").bounding_box()["width"]
    graph.get_by_role("button", name="Zoom in").click()
    assert graph.locator("svg").bounding_box()["width"] > 1.3 * width
    graph.get_by_role("button", name="Fit").click()
    assert graph.locator("svg").bounding_box()["width"] < 390


def test_a_long_inline_formula_does_not_widen_the_page(project, page):
    formula = " + ".join(f"x_{{{i}}}" for i in range(40))
    project.write(
        {"a.csv": ",a\np,x\n", "a.yaml": "sections: []", "a.md": f"Take ${formula}$ and $y_j^2$ now."}
    ).build()
    page.set_viewport_size({"width": 390, "height": 760})
    go(page, project.site / "a/index.html")
    scrolls = page.locator("math").evaluate_all("all => all.map(math => math.scrollWidth > math.clientWidth)")
    assert scrolls == [True, False]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
