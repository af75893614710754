"""The length of a report follows its table. All data here is invented."""

import re
from collections import Counter

import numpy as np
import pytest
from conftest import Project
from definitions import context_of
from page_text import page_text
from samples import lines

import fcareport
from fcareport.reading.formats.write import to_burmeister

ALWAYS = {"index", "table", "downloads"}
SMALL = ",a,b,c\n1,1,1,0\n2,0,1,1\n3,0,0,1\n"


def survey(rows, columns, seed=0):
    """Answers that mostly follow one hidden trait, a twentieth of them missing, and two measurements."""
    generator = np.random.default_rng(seed)
    trait = generator.integers(0, 4, (rows, 1))
    answers = np.where(generator.random((rows, columns)) < 0.5, trait, generator.integers(0, 4, (rows, columns)))
    cells = np.array(["never", "seldom", "often", "always"], object)[answers]
    cells[generator.random(cells.shape) < 0.05] = ""
    numbers = generator.normal(trait * 3 + 20, 4, (rows, 2)).round(2).astype(str)
    return lines([[*(f"q{i}" for i in range(columns)), "mass", "height"], *np.hstack([cells, numbers]).tolist()])


def pages_of(project, report):
    return {path.stem for path in (project.site / report).glob("*.html") if not path.stem.startswith("view-")}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("short"))
    assert project.write({"a.csv": survey(1_200, 24)}).build().errors == []
    return project


def test_a_large_table_gets_results_without_derivations(large):
    assert pages_of(large, "a") == ALWAYS | {
        "scaling", "completion", "views", "concepts", "summary", "implications", "rules",
    }  # fmt: skip
    assert "sections: all" in page_text(large.page("a/summary.html"))
    report = large.report("a")
    assert {"objects", "attributes", "rows", "counts", "reduction", "irreducibles"} <= report.keys()
    assert not {"topology", "downsets", "structure", "next_closure", "concept_reduction"} & report.keys()
    assert fcareport.verify_site(large.site).false == []


def test_a_large_table_stays_small_and_has_no_file_twice(large):
    files = large.snapshot()
    assert sum(map(len, files.values())) < 4_000_000
    assert max(Counter(files.values()).values()) == 1


def test_every_link_of_a_short_report_has_its_file(large):
    files = large.snapshot()
    for name in filter(re.compile(r"a/.*\.html").fullmatch, files):
        targets = re.findall(r'<a [^>]*href="([^"#./][^"#]*)', large.page(name))
        assert [target for target in targets if f"a/{target}" not in files] == [], name


def test_no_page_of_a_short_report_opens_longer_than_twelve_phone_screens(large, page):
    page.set_viewport_size({"width": 390, "height": 844})
    for name in sorted(pages_of(large, "a")):
        page.goto((large.site / "a" / f"{name}.html").as_uri())
        height, width = page.evaluate("[document.documentElement.scrollHeight, document.documentElement.scrollWidth]")
        assert (height <= 12 * 844, width) == (True, 390), (name, height)


def test_long_lists_are_cut_and_say_so(project):
    crosses = np.random.default_rng(1).random((120, 26)) < 0.4
    project.write({"a.cxt": to_burmeister(context_of(crosses))}).build()
    counts = project.report("a")["counts"]
    assert min(counts["concepts"], counts["implications"]) > 2_000
    assert len(project.page("a/implications.csv").splitlines()) == 1 + 2_000
    assert f"only the first 2,000 of {counts['implications']:,} are written" in project.page("a/implications.html")
    assert f"of {counts['concepts']:,} are written" in project.page("a/concepts.html")
    assert fcareport.verify_site(project.site).false == []


def test_the_support_of_rules_is_raised_only_if_the_author_chose_none(project):
    crosses = np.random.default_rng(2).random((60, 17)) < 0.8
    project.write({"a.cxt": to_burmeister(context_of(crosses))}).build()
    raised = project.report("a")["association"]["min_support"]
    assert raised > 6
    assert f"only those with a support of at least {raised} are sought" in project.page("a/rules.html")
    assert fcareport.verify_site(project.site).false == []
    project.write({"a.yaml": "min_support: 0.15"}).build()
    assert project.report("a")["association"]["min_support"] == 9


def test_a_small_context_keeps_every_page(project):
    project.write({"a.csv": SMALL}).build()
    assert pages_of(project, "a") == ALWAYS | {
        "concepts", "downsets", "topology", "arrows", "structure", "reduction", "covering", "implications", "rules",
    }  # fmt: skip
    assert '<span class="origin">standard' in re.search(r'<h2 id="table">.*', project.page("a/arrows.html"))[0]


def test_an_empty_list_of_sections_publishes_no_result(project):
    project.write({"a.csv": SMALL, "a.yaml": "sections: []"}).build()
    assert pages_of(project, "a") == ALWAYS
    assert set(project.report("a")) == {
        "format",
        "objects",
        "attributes",
        "rows",
        "findings",
        "counts",
        "limits",
        "provenance",
    }
    assert not {"a/concepts.csv", "a/implications.tex", "a/reduced.cxt"} & project.snapshot().keys()


def test_a_note_may_use_what_no_page_shows(project):
    note = "[1](#count: reducts) reduct.\n\n![](topology.svg)\n\n![](arrows.table)"
    result = project.write({"a.csv": SMALL, "a.yaml": "sections: []", "a.md": note}).build()
    assert result.errors == result.warnings == []
    assert project.page("a/index.html").count('class="embedded') == 2
    assert pages_of(project, "a") == ALWAYS


def test_saved_positions_keep_the_page_of_the_whole_lattice(project):
    layout = '{"format": 1, "nodes": [{"intent": [], "x": 0, "y": 0}]}'
    project.write({"a.csv": survey(50, 3), "b.csv": survey(50, 3), "b.layout.json": layout}).build()
    assert pages_of(project, "b") - pages_of(project, "a") == {"lattice"}


def test_a_context_that_equals_another_is_offered_under_one_name(project):
    project.write({"a.csv": ",a,b\n1,1,0\n2,0,1\n", "b.csv": ",a,b\n1,1,0\n2,0,1\n", "b.yaml": "sections: all"}).build()
    assert ("a/reduced.cxt" in project.snapshot(), "b/reduced.cxt" in project.snapshot()) == (False, True)
    assert re.search(r'The reduced context:\s*<a href="context.cxt"', project.page("a/reduction.html"))


def test_the_page_of_columns_has_a_true_line_for_each(project):
    rows = [
        [f"g{i}", f"user{i}@example.org", "secret", "red" if i % 3 else "blue", "" if i < 2 else i * 1.5]
        for i in range(30)
    ]
    table = lines([["name", "mail", "hidden", "colour", "mass"], *(map(str, row) for row in rows)])
    project.write({"a.csv": table, "a.yaml": "scales: {hidden: ignore}"}).build()
    text = page_text(project.page("a/scaling.html"))
    assert "| colour | category | 2 values, such as red (20) | 0 missing | nominal |" in text
    assert "| mass | measurement | 3 to 43.5 | 2 missing | ordinal |" in text
    assert "| mail | name or free text | Left out: it holds names or addresses" in text
    assert not re.search("hidden|secret|example.org", text)
    assert re.findall(r"v-([\d.]+)h5", project.page("a/scaling.html"))[:2] == ["18.0", "9.0"]


def test_only_a_setting_that_stopped_the_work_is_blamed(project, monkeypatch):
    monkeypatch.setattr("fcareport.analysis.approximate.LISTED_CONCEPTS", 3)
    project.write({"a.csv": ",a,b,c\n1,1,?,0\n2,0,1,1\n3,?,0,1\n"}).build()
    text = page_text(project.page("a/approximate.html"))
    assert "The approximate concepts: not computed above 3 concepts." in text
    assert "limits:" not in text


def test_shares_are_not_explained_as_counts(project):
    project.write({"a.csv": survey(80, 3), "a.yaml": "labels: shares"}).build()
    for name in ("index", "views", "view-auto-1"):
        text = page_text(project.page(f"a/{name}.html"))
        assert "A percentage in grey is a node’s share" in text
        assert "A number in grey" not in text


@pytest.mark.parametrize(
    ("size", "settings", "files"),
    [
        (7, "", {"svg", "pdf", "png", "tex", "dot"}),
        (8, "", set()),
        (8, "limits: {drawn: 300}", {"svg", "pdf", "tex", "dot"}),
    ],
)
def test_a_whole_lattice_is_drawn_while_it_can_be_read(project, size, settings, files):
    """The context has 2 to the power of `size` concepts."""
    rows = "".join(f"g{g}," + ",".join("0" if g == m else "1" for m in range(size)) + "\n" for g in range(size))
    head = "," + ",".join(f"m{m}" for m in range(size)) + "\n"
    assert project.write({"t.csv": head + rows, "t.yaml": settings}).build().errors == []
    assert {path.suffix[1:] for path in (project.site / "t").glob("lattice.*")} - {"html"} == files
