"""Nesting and zooming on the page give what Python gives."""

import json
from xml.etree import ElementTree

import pytest
from browsing import go, is_seen, said, text_of
from invented_tables import INVENTED, random_table

NODES = """figure => [...figure.querySelectorAll("[data-node]")].map(node => ({
  count: Number(figure.querySelector(`.count[data-of="${node.dataset.node}"]`)?.textContent ?? 0),
  isConcept: node.matches(".concept"),
  fills: [...node.children].map(part => part.getAttribute("fill")).filter(fill => fill.startsWith("#")),
}))"""


def rebuilt(project, figure):
    """The view that the figure's settings give, from report.json. The file has views already."""
    lines = figure.locator("pre").text_content()
    project.write({"a.csv": INVENTED["field.csv"], "a.yaml": INVENTED["field.yaml"] + lines})
    assert project.build().errors == []
    return next(view for view in project.report("a")["views"] if lines.startswith(f"  {view['name']}:"))


@pytest.mark.parametrize("zoom", ["", "&where=sex+%3D+f"])
def test_a_nested_figure_is_what_its_settings_give(visit, project, zoom):
    page = visit("field/views.html", f"#show=bodies{zoom}")
    page.get_by_label("Inner view").select_option("places")
    page.get_by_role("button", name="Swap").click()
    assert page.url.endswith(f"#show=places{zoom}&inner=bodies")
    page.reload()
    figure = page.locator(".composed figure")
    nodes, view = figure.evaluate(NODES), rebuilt(project, figure)
    assert sorted(node["count"] for node in nodes if node["isConcept"]) == sorted(
        count for _, _, count, is_concept in view["pairs"] if is_concept
    )
    if not zoom:
        assert [[node["count"], node["isConcept"]] for node in nodes] == [pair[2:] for pair in view["pairs"]]
        go(page, project.site / "a/views.html")
        assert page.locator(f'[data-name="view-{view["name"]}"]').evaluate(NODES) == nodes


def test_zooming_shows_the_other_views_for_a_nodes_objects(visit, project):
    rows = [line.split(",") for line in INVENTED["field.csv"].splitlines() if line.startswith("east")]
    page = visit("field/views.html")
    page.locator('[data-name="view-places"] .label', has_text="east").click()
    page.get_by_role("link", name=f"only these {len(rows)} objects").click()
    figure = page.locator('.composed [data-name="bodies-zoomed"]')
    figure.wait_for()
    assert is_seen(page.get_by_text("Zoomed into"))
    assert f"kind = u: {sum(row[3] == 'u' for row in rows)} (" in text_of(page.locator(".nesting .panel").first)
    assert page.locator('.composed [data-name="places-zoomed"]').count() == 0
    counts = [node["count"] for node in figure.evaluate(NODES) if node["isConcept"]]
    assert sorted(counts) == sorted(concept["count"] for concept in rebuilt(project, figure)["concepts"])

    figure.locator(".label", has_text="sex = f").click()
    link = page.get_by_role("link", name="Link to this concept").last.get_attribute("href")
    figure.get_by_role("link", name="Zoom in").click()
    women = sum(row[2] == "f" for row in rows)
    page.get_by_text(f"Zoomed into the {women} objects with {{place = east, sex = f}}").wait_for()
    page.go_back()
    page.get_by_text(f"Zoomed into the {len(rows)} objects").wait_for()
    visit("index.html")
    visit("field/views.html", link)
    assert f"Extent ({women})" in text_of(figure.locator(".panel"))


def test_a_composed_figure_can_be_saved(visit):
    page = visit("field/views.html", "#show=places&inner=bodies&where=sex+%3D+f")
    women = INVENTED["field.csv"].count(",f,")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").click()
    texts = {text.text for text in ElementTree.parse(download.value.path()).iter("{http://www.w3.org/2000/svg}text")}
    assert download.value.suggested_filename == "field-view-bodies-in-places-nested.svg"
    assert {str(women), "place = east", "kind = big", f"Only the objects with sex = f ({women} of 90)."} <= texts


@pytest.mark.parametrize("fragment", ["#show=gone", "#where=gone"])
def test_a_link_to_what_is_gone_draws_nothing(visit, fragment):
    page = visit("field/views.html", fragment)
    assert "not here any more" in text_of(page.locator(".nesting .cut"))
    assert page.locator(".composed figure").count() == 0


def test_a_faint_pair_shows_its_implication(visit):
    page = visit("field/views.html")
    figure = page.locator('[data-name="view-both"]')
    figure.locator(".pair.faint").first.press("Enter")
    assert "This node is no concept" in said(page)
    assert figure.locator(".pair.concept.chosen").count() == 1


def test_the_boxes_of_a_nested_figure_keep_their_saved_places(project, page):
    project.write({"a.csv": INVENTED["field.csv"], "a.yaml": INVENTED["field.yaml"] + "sections: [views]"}).build()
    figure = go(page, project.site / "a/views.html").locator('[data-name="view-both"]')

    def bottom_box_offset():
        top, bottom = (figure.locator(".outer rect").nth(o) for o in (0, -1))
        return float(bottom.get_attribute("x")) - float(top.get_attribute("x"))

    before = bottom_box_offset()
    for _ in range(5):
        figure.locator(".pair").last.press("Shift+ArrowRight")
    with page.expect_download() as download:
        figure.get_by_role("button", name="Save positions").click()
    download.value.save_as(project.source / download.value.suggested_filename)
    assert [node["intent"] for node in json.loads(download.value.path().read_text("utf-8"))["nodes"]][1] in (
        ["place = east"], ["place = north"], ["place = south"],
    )  # fmt: skip
    project.build()
    page.reload()
    assert bottom_box_offset() == pytest.approx(before + 50, abs=0.5)


def test_an_attribute_in_both_views_is_told_apart(project, page):
    files = {
        "t.csv": ",a,b,c\np,x,,\nq,x,x,\nr,,,x\n",
        "t.yaml": "views: {u: {attributes: [a, b]}, v: {attributes: [a, c]}}",
    }
    project.write(files).build()
    go(page, project.site / "t/views.html", "#show=u&inner=v")
    page.locator('.composed .pair[data-outer="1"][data-inner="0"]').press("Enter")
    assert "every object here with {a} also has {a (inner)}" in said(page)


def test_a_zoom_from_a_view_of_one_class_stays_in_that_class(project, page):
    settings = INVENTED["field.yaml"] + "  only: {attributes: [place], where: [kind = u]}\nsections: [views]"
    project.write({"a.csv": INVENTED["field.csv"], "a.yaml": settings}).build()
    count = sum(line.startswith("east") and line.endswith(",u") for line in INVENTED["field.csv"].splitlines())
    go(page, project.site / "a/views.html", "#show=only").locator(".composed .label", has_text="east").click()
    page.get_by_role("link", name=f"only these {count} objects").click()
    page.get_by_text(f"Zoomed into the {count} objects").wait_for()
    assert page.locator('[data-name="bodies-zoomed"]').evaluate(NODES)[0]["count"] == count


def test_a_zoom_has_no_concept_for_an_object_outside_it(visit):
    rows = INVENTED["field.csv"].splitlines()
    inside, outside = (next(str(g) for g in range(10, 91) if f",{sex}," in rows[g]) for sex in "fm")
    page = visit("field/views.html", "#show=places&where=sex+%3D+f")
    field = page.locator(".composed").get_by_role("searchbox")
    field.fill(outside)
    field.press("Enter")
    assert text_of(page.locator(".composed .matches")) == f"object {outside} is not in this diagram."
    assert page.locator(".answering").count() == 0
    field.fill(inside)
    field.press("Enter")
    assert f"lowest concept with the object {inside}" in text_of(page.locator(".answering"))


def test_a_zoom_keeps_the_nesting_and_back_undoes_it(visit):
    page = visit("field/views.html", "#show=places&inner=bodies")
    page.locator(".composed .label", has_text="sex = f").click()
    page.get_by_role("link", name="Zoom in").click()
    page.get_by_text("Zoomed into").wait_for()
    assert page.locator(".composed h3").all_inner_texts() == ["“bodies” nested in “places”"]
    page.go_back()
    page.get_by_text("Zoomed into").wait_for(state="detached")
    assert "Intent (1) {sex = f}" in text_of(page.locator(".composed .answering"))


def test_the_settings_have_a_title_and_start_the_views_of_a_file_without_any(project, page):
    table = random_table(5, [f"g{g}" for g in range(60)], "abcdefgh")
    project.write({"a.csv": table, "a.yaml": "sections: [views]\n"}).build()
    go(page, project.site / "a/views.html", "#show=auto-1")
    title, lines = page.locator(".composed h3").inner_text(), page.locator(".composed pre").text_content()
    assert project.write({"a.yaml": "sections: [views]\n" + lines}).build().errors == []
    go(page, project.site / "a/views.html", "#show=auto-1-zoomed").reload()
    assert page.locator(".composed h3").inner_text() == title


def test_a_pair_that_the_build_cannot_put_on_a_page_gets_another_choice(project, page):
    rows = "".join(f"r{g},p{g % 9},q{g // 9},{'uv'[g % 2]}\n" for g in range(81))
    settings = "sections: [views]\nviews: {p: {attributes: [p]}, q: {attributes: [q]}, s: {attributes: [s]}}"
    project.write({"a.csv": "name,p,q,s\n" + rows, "a.yaml": settings}).build()
    for fragment, reason in (("#show=s&inner=s", "share attributes"), ("#show=p&inner=q", "too large")):
        go(page, project.site / "a/views.html", fragment).get_by_text(reason).wait_for(state="attached")
        assert page.locator(".composed pre").count() == 0
    page.get_by_text("Settings that draw this figure").click()
    page.locator(".composed li a").first.click()
    page.wait_for_selector(".composed pre", state="attached")


def test_a_tall_pair_shows_only_totals_on_the_page_as_in_the_build(project, page):
    rows = "".join(f"r{g},{g % 7},{g // 7}\n" for g in range(49))
    scale = "{ordinal: [1, 2, 3, 4, 5, 6]}"
    views = "{p: {attributes: [p]}, q: {attributes: [q]}, both: {attributes: [p], inner: [q]}}"
    settings = f"sections: [views]\nscales: {{p: {scale}, q: {scale}}}\nviews: {views}"
    project.write({"a.csv": "name,p,q\n" + rows, "a.yaml": settings}).build()
    go(page, project.site / "a/views.html", "#show=p&inner=q")
    figure = page.locator(".composed figure")
    assert figure.locator(".count").count() == 7 + 6
    assert figure.evaluate(NODES) == page.locator('[data-name="view-both"]').evaluate(NODES)


def test_no_line_between_boxes_runs_behind_another_box(project, page):
    hidden_points = """svg => [...svg.querySelectorAll(".outer-cover path")].flatMap(path => {
      const boxes = [...svg.querySelectorAll(".outer rect")].map(box => box.getBBox());
      const points = Array.from({ length: 100 }, (_, i) => path.getPointAtLength(path.getTotalLength() * i / 100));
      const holds = (b, { x, y }) => Math.min(x - b.x, y - b.y, b.x + b.width - x, b.y + b.height - y) > 1;
      return points.filter(point => boxes.some(box => holds(box, point)));
    }).length"""
    rows = "".join(f"r{g},{'uvw'[g % 3]},{g % (2 if g % 3 == 2 else 4)},{g % 5}\n" for g in range(60))
    scales = "{size: {ordinal: [1, 2, 3]}, age: {ordinal: [1, 2]}}"
    views = "{p: {attributes: [place, size]}, q: {attributes: [age]}}"
    settings = f"sections: [views]\nscales: {scales}\nviews: {views}"
    project.write({"a.csv": "name,place,size,age\n" + rows, "a.yaml": settings}).build()
    picture = go(page, project.site / "a/views.html", "#show=p&inner=q").locator(".composed svg")
    assert picture.locator(".outer").count() > 12
    assert picture.evaluate(hidden_points) == 0
