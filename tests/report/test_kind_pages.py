"""What the pages of the other kinds of lattice say, checked against the table."""

import re

import pytest
from conftest import Project
from definitions import EXAMPLES, Literal
from page_text import page_text, table_rows
from worked_examples import FOUR_BY_FIVE

import fcareport

TABLE = Literal(FOUR_BY_FIVE)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("kinds"))
    project.write({path.name: path.read_bytes() for path in (EXAMPLES / "textbook").glob("[ft]*")})
    project.write(
        {
            "rough.csv": ",a,b\n1,0.3,?\n2,0.5,0.9\n",
            "rough.yaml": "views: {halves: {lattice: goedel, steps: 2}, signs: {lattice: three-way, labels: counts}}",
        }
    )
    assert project.build().errors == []
    return project


def columns_of(site, view):
    """Each concept as a mapping from the heads of the list to sets of indices."""
    html = site.page(f"four-by-five/view-{view}.html")
    heads = re.search(r"^\| No\. \| (.*)", page_text(html), re.MULTILINE)[1].split(" | ")
    for row in table_rows(html, "c"):
        sets = ({"1234abcde".index(name) for name in re.findall(r"\w", cell)} for cell in row[1:])
        yield {head: frozenset(i if i < 4 else i - 4 for i in own) for head, own in zip(heads, sets, strict=True)}


def some_have(objects):
    return frozenset(m for g, m in TABLE.I if g in objects)


def have_none(attributes):
    return TABLE.G - {g for g, m in TABLE.I if m in attributes}


@pytest.mark.parametrize(
    ("view", "count", "meanings"),
    [
        ("property", 6, {"Some of them have": some_have}),
        ("object", 6, {"Only they have": lambda x: TABLE.M - some_have(TABLE.G - x)}),
        ("three-way", 8, {"All have": TABLE.intent, "All lack": lambda x: TABLE.M - some_have(x)}),
        ("attribute-three-way", 11, {"Have all of them": TABLE.extent, "Have none of them": have_none}),
    ],
)  # fmt: skip
def test_each_column_holds_what_its_head_says(site, view, count, meanings):
    concepts = list(columns_of(site, view))
    assert len(concepts) == count
    for concept in concepts:
        (_, given), *others = concept.items()
        assert dict(others) == {head: meaning(given) for head, meaning in meanings.items()}


def test_reducts_are_over_the_original_attributes(site):
    html = site.page("four-by-five/view-three-way.html")
    assert "f = e ∧ (a ∨ b) ∧ (c ∨ d)\n" in page_text(html)
    assert "In every reduct: {e}. In some only: {a, b, c, d}." in page_text(html)
    assert [row[1] for row in table_rows(html, "reduct")] == ["{a, c, e}", "{a, d, e}", "{b, c, e}", "{b, d, e}"]
    (view,) = (view for view in site.report("four-by-five")["views"] if view["name"] == "three-way")
    assert view["reducts"] == [[0, 2, 4], [0, 3, 4], [1, 2, 4], [1, 3, 4]]


def test_fuzzy_concepts_show_the_degrees_of_the_report(site):
    def written(names, degrees):
        shown = [name if d == 1 else f"{name} ({d})" for name, d in zip(names, degrees, strict=True) if d]
        return "{" + ", ".join(shown) + "}" if shown else "∅"

    for view, count in zip(site.report("three-degrees")["views"], (12, 9), strict=True):
        html = site.page(f"three-degrees/view-{view['name']}.html")
        expected = [[written("123", c["extent"]), written("abc", c["intent"])] for c in view["concepts"]]
        assert ([row[1:] for row in table_rows(html, "c")], len(expected)) == (expected, count)
        assert "in steps of 0.5." in page_text(html)
        assert "rounded" not in page_text(html)


def test_rounding_unknown_cells_and_counts_are_declared(site):
    for page in ("index", "view-halves"):
        assert "2 degrees of the table were rounded" in page_text(site.page(f"rough/{page}.html"))
    assert "An unknown cell has the degree 0 here" in page_text(site.page("rough/view-halves.html"))
    signs = page_text(site.page("rough/view-signs.html"))
    assert "An unknown cell counts neither as had nor as lacked" in signs
    assert "objects named at or below" not in signs


def test_kinds_that_read_unknown_cells_are_the_same_however_they_are_filled(project):
    views = """views:
      a: {lattice: approximate}
      t: {lattice: three-way, where: [b], highlight: [c]}
      d: {lattice: attribute-three-way, objects: [q, r], attributes: [b, c]}
      g: {lattice: goedel}
    """
    methods = ("zero", "one", "extend")
    for method in methods:
        table = ",a,b,c\np,0.5,?,1\nq,?,1,0\nr,1,1,0.5\ns,0,0,1\n"
        project.write({f"{method}.csv": table, f"{method}.yaml": f"completion: {method}\nwindow: [0.5, 1]\n{views}"})
    assert project.build().errors == []
    for method in methods:
        report, page = project.report(method), project.page(f"{method}/view-a.html")
        assert report["views"] == project.report("zero")["views"]
        assert len(table_rows(page, "c")) == len(report["approximate_concepts"])
        assert "This page uses the table as it was read." in page_text(page)
        assert "It uses the table as it was read" in page_text(project.page(f"{method}/views.html"))
        assert "It has only the 2 objects with b." in page_text(project.page(f"{method}/view-t.html"))
    verdict = fcareport.verify_site(project.site)
    assert verdict.false == []
    assert "view" not in str(verdict.unchecked)


@pytest.mark.parametrize(
    ("method", "rest"),
    [("drop-objects", ",a,b,c\nr,1,1,0.5\ns,0,0,1\n"), ("drop-attributes", ",c\np,1\nq,0\nr,0.5\ns,1\n")],
)
def test_what_is_dropped_is_gone_from_every_kind(project, method, rest):
    settings = "window: [0.5, 1]\nviews: {a: {lattice: approximate}, t: {lattice: three-way}, g: {lattice: goedel}}\n"
    table = ",a,b,c\np,0.5,?,1\nq,?,1,0\nr,1,1,0.5\ns,0,0,1\n"
    project.write(
        {"t.csv": table, "t.yaml": f"{settings}completion: {method}", "rest.csv": rest, "rest.yaml": settings}
    )
    assert project.build().errors == []
    assert project.report("t")["views"] == project.report("rest")["views"]
    said = page_text(project.page("t/view-a.html"))
    assert (f"This page uses the completion {method}" in said, "as it was read" in said) == (True, False)
    verdict = fcareport.verify_site(project.site)
    assert (verdict.false, "view" in str(verdict.unchecked)) == ([], False)
