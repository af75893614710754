"""What the pages of a large table and of its views say."""

import json
import re

import numpy as np
import pandas
import pytest
from conftest import Project
from page_text import page_text, table_rows

import fcareport

SETTINGS = """decision: kind
scales: {length: {ordinal: [30, 50, 70]}, secret: ignore}
views:
  sizes: {title: Sizes by place, attributes: [place], inner: [length]}
  north: {attributes: [length, tame], where: [place = north], highlight: [tame], labels: shares}
  top: {min_support: 0.3}
"""


def invented_table():
    rng = np.random.default_rng(4)
    length = rng.integers(10, 90, 150)
    columns = {
        "place": rng.choice(["north", "south", "west"], 150),
        "length": length,
        "weight": length + rng.integers(0, 20, 150),
        "tame": rng.choice(["yes", "no"], 150),
        "colour": rng.choice(["red", "blue", "grey"], 150),
        "secret": rng.choice(["u", "v"], 150),
        "kind": np.where(length < 40, "short", "long"),
    }
    return pandas.DataFrame(columns, [f"g{g}" for g in range(150)])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("views")).write({"a.csv": invented_table().to_csv(), "a.yaml": SETTINGS})
    assert project.build().errors == []
    return project


def having(report, *names):
    columns = [report["attributes"].index(name) for name in names]
    return [g for g, row in enumerate(report["rows"]) if all(row[m] == "X" for m in columns)]


def test_every_view_has_its_files_and_true_counts(built):
    report = built.report("a")
    assert [view["name"] for view in report["views"]][:4] == ["sizes", "north", "top", "auto-1"]
    for view in report["views"]:
        stem, among = f"a/view-{view['name']}", set(view["objects"] or range(150))
        formats = {path.suffix for path in built.site.glob(f"{stem}.*") if path.stem == f"view-{view['name']}"}
        assert formats == {".html", ".svg", ".tex", *(() if view["automatic"] else (".pdf", ".png", ".dot"))}
        for concept in view["concepts"]:
            extent = [g for g in having(report, *(report["attributes"][m] for m in concept["intent"])) if g in among]
            assert (concept["extent"], concept["count"]) == (extent, len(extent))
        drawn = sum(pair[3] for pair in view["pairs"]) if "inner" in view else len(view["concepts"])
        assert len(re.findall(r'class="(?:pair )?concept', built.page(f"{stem}.svg"))) == drawn
        assert len(table_rows(built.page(f"{stem}.html"), "c")) == drawn
    automatic = [view for view in report["views"] if view["automatic"]]
    assert sorted(m for view in automatic for m in view["attributes"]) == list(range(len(report["attributes"])))
    said = f"The author defined 3 views. The report chose {len(automatic)} views automatically, which together show"
    assert said in page_text(built.page("a/views.html"))
    assert "nest one in another" in built.page("a/index.html")
    assert fcareport.verify_site(built.site).false == []


def test_a_view_says_which_objects_it_has_and_what_holds_among_them(built):
    report, page = built.report("a"), built.page("a/view-north.html")
    north = set(having(report, "place = north"))
    assert f"It has only the {len(north)} objects with place = north." in page_text(page)
    assert "It leaves out 2 implications that only restate the scales." in page_text(page)
    long = {g for g, row in enumerate(report["decision"]["rows"]) if row[0] == "X"}
    for _, extent, intent, support, in_first_class, _ in table_rows(page, "c"):
        objects = north & set(having(report, *filter("∅".__ne__, intent.strip("{}").split(", "))))
        assert (int(support), int(in_first_class)) == (len(objects), len(objects & long))
        assert extent == f"{len(objects)} objects" or len(objects) <= 6
        assert intent.count("length") <= 1


def test_the_first_page_leads_with_findings_and_views(built):
    text = page_text(built.page("a/index.html"))
    assert text.index("Findings") < text.index("Sizes by place") < text.index("Statistics")


@pytest.mark.parametrize(
    ("view", "message"),
    [
        ("{attributes: [lenght]}", 'in "v", there is no attribute or column "lenght". Did you mean "length"'),
        ("{objects: [h1]}", 'no object "h1". Did you mean "g1"'),
        ("{atributes: [length]}", 'line 3: `views`: in "v", .*Did you mean "attributes"'),
        ("{attributes: [kind]}", "is a decision"),
        ("{attributes: [secret]}", 'no attribute or column "secret"'),
        ("{attributes: [length], inner: [length]}", "is in both `attributes` and `inner`"),
        ("{where: [secret = u]}", 'no attribute "secret = u"'),
    ],
)
def test_a_wrong_name_is_an_error(view, message, project):
    settings = f"decision: kind\nscales: {{secret: ignore}}\nviews: {{v: {view}}}"
    (error,) = project.write({"a.csv": invented_table().to_csv(), "a.yaml": settings}).build().errors
    assert re.search(message, error)
    assert "secret" not in project.page("index.html")


@pytest.mark.parametrize(
    ("settings", "view", "message"),
    [
        ("scales: {id: ignore}", "attributes: [widht]", '"widht". Did you mean "width"'),
        ("completion: drop-objects", "objects: [Bob]", '`completion: drop-objects` dropped "Bob"'),
        ("completion: drop-attributes", "attributes: [tall]", '`completion: drop-attributes` dropped "tall"'),
        ("completion: drop-attributes", "where: [tall]", '`completion: drop-attributes` dropped "tall"'),
        ("completion: extend", "attributes: ['tall?'], lattice: goedel", 'only the completion has "tall?"'),
    ],
)
def test_a_wrong_name_gets_its_true_cause(settings, view, message, project):
    files = {"t.csv": "id,width,tall\nAnn,1,0\nBob,0,?\nCy,1,1\n", "t.yaml": f"{settings}\nviews: {{v: {{{view}}}}}"}
    (error,) = project.write(files).build().errors
    assert message in error


def test_repeated_names_keep_their_subscripts(project):
    part = 'attributes: ["a (2)", b], objects: ["g (2)", h]'
    views = f"views: {{v: {{{part}}}, w: {{{part}, lattice: three-way}}}}"
    project.write({"t.cxt": "B\n\n3\n3\n\ng\ng\nh\na\na\nb\nX..\n.XX\nX.X\n", "t.yaml": views}).build()
    plain, signs = project.page("t/view-v.html"), project.page("t/view-w.html")
    assert [row[1:3] for row in table_rows(plain, "c")] == [["{g₂, h}", "{b}"], ["{g₂}", "{a₂, b}"]]
    assert ["{g₂}", "{a₂, b}", "∅"] in [row[1:] for row in table_rows(signs, "c")]
    assert "¬a₂" in page_text(signs)
    assert "nest one in another" not in project.page("t/index.html")
    assert fcareport.verify_site(project.site).false == []


def test_a_view_keeps_its_saved_positions(project):
    nodes = [{"intent": [], "x": 0, "y": 0}, {"intent": ["a"], "x": 300, "y": 40}]
    files = {"t.csv": ",a,b\np,x,\nq,,x\n", "t.yaml": "views: {v: {attributes: [a]}}"}
    project.write(files | {"t.view-v.layout.json": json.dumps({"format": 1, "nodes": nodes})}).build()
    top, bottom = map(float, re.findall(r'<ellipse[^>]* cx="([-\d.]+)"', project.page("t/view-v.svg"))[:2])
    assert bottom - top == pytest.approx(300, abs=1)
    assert 'data-layout="t.view-v.layout.json"' in project.page("t/view-v.html")


def test_sections_choose_the_pages(project):
    project.write({"t.csv": ",a,b\np,x,\nq,,x\n", "t.yaml": "sections: [overview, reduction]"}).build()
    assert {path.name for path in (project.site / "t").glob("*.html")} == {
        "index.html",
        "table.html",
        "reduction.html",
        "downloads.html",
    }
    assert not re.search(
        r'href="(concepts|arrows|implications)\.html', project.page("t/index.html") + project.page("t/reduction.html")
    )
    assert re.findall(r'id="ref-(\w+)"', project.page("t/downloads.html") + project.page("guide.html")) == ["GW", "GW"]
    assert fcareport.verify_site(project.site).false == []
    (error,) = project.write({"t.yaml": "sections: [reductions]"}).build().errors
    assert 'Did you mean "reduction"' in error
