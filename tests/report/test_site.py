"""Whole reports: their data, their limits and their templates."""

import json

import numpy as np
import pytest
import samples
from definitions import context_of, random_context
from samples import lines

import fcareport
from fcareport.reading.formats.write import to_burmeister
from fcareport.settings.context import COMPLETIONS

TABLE = samples.FILES["table.csv"]


def test_report_json(example_site):
    report = json.loads((example_site / "papers/shi-example-2/report.json").read_text("utf-8"))
    assert (report["format"], report["rows"][0], report["working"]["rows"][0]) == (1, "X.?X.", "X..X.")
    assert report["counts"] == {"concepts": 8, "covers": 10, "implications": 6}
    assert report["completion"]["fillings"] == [8, 11]
    assert report["completion"]["methods"]["downset-meet"]["cells"] == [[0, 2, 0], [1, 3, 0]]
    assert report["topology"]["concepts"] == report["downsets"]["join"]["images"] == 8
    assert not {"decision", "graded"} & report.keys()
    assert report["limits"] == []


def test_many_valued_tables_with_gaps_build(project):
    for seed in range(25):
        cells = np.random.default_rng(seed).choice(["red", "blue", "green", "?"], (7, 2), p=[0.3, 0.3, 0.2, 0.2])
        project.write({f"t{seed}.csv": lines([["", "p", "q"], *([f"g{g}", *row] for g, row in enumerate(cells))])})
    assert project.build(jobs=2).errors == []


def test_drop_objects_also_drops_an_unknown_decision(project):
    project.write(
        {"a.csv": ",a,b,c\np,1,0,u\nq,0,1,v\nr,1,0,\n", "a.yaml": "decision: c\ncompletion: drop-objects"}
    ).build()
    assert (project.report("a")["working"]["objects"], project.report("a")["decision"]["consistent"]) == (
        ["p", "q"],
        True,
    )


@pytest.mark.parametrize("completion", COMPLETIONS)
def test_every_page_names_its_completion(completion, project):
    table = ",a,b,c,class\n1,1,0,?,u\n2,0,1,1,v\n3,1,1,0,u\n4,?,1,1,\n"
    assert project.write({"a.csv": table, "a.yaml": f"completion: {completion}\ndecision: class"}).build().errors == []
    pages = {page.name: page.read_text("utf-8") for page in (project.site / "a").glob("*.html")}
    silent = {name for name, html in pages.items() if f"<code>{completion}</code></a>" not in html}
    assert silent == ({"downloads.html", "index.html"} if completion == "zero" else {"downloads.html"})
    assert ("count only the known crosses" in pages["index.html"]) == (completion == "zero")
    assert fcareport.verify_site(project.site).false == []


def test_contexts_of_every_small_shape_build_and_verify(project):
    shapes = [(0, 0), (0, 3), (3, 0), (1, 1), (1, 4), (4, 1), (2, 2), (6, 5)]
    contexts = {f"c{i}.cxt": random_context(i, shape=shape, unknown=i % 3) for i, shape in enumerate(shapes * 3)}
    contexts["unknown.cxt"] = fcareport.Context.from_rows("pq", "ab", ["??", "??"])
    result = project.write({name: to_burmeister(context) for name, context in contexts.items()}).build(jobs=2)
    assert (result.errors, fcareport.verify_site(project.site).false) == ([], [])
    for name, context in contexts.items():
        assert fcareport.read(project.site / name.removesuffix(".cxt") / "context.cxt") == context


def test_past_the_concept_limit_the_rest_is_still_there(project):
    project.write(
        {
            "a.cxt": to_burmeister(context_of(~np.eye(24, dtype=bool))),
            "a.yaml": "limits: {concepts: 5000, steps: 50000}\nsections: all",
        }
    ).build()
    report = project.report("a")
    assert report["counts"] == {"concepts": None, "covers": None, "implications": None}
    assert (len(report["arrows"]["down"]), report["reduction"]["count"], report["downsets"]["join"]["count"]) == (
        24,
        1,
        2**24,
    )
    assert "concepts: 5000" in report["limits"][0]
    assert "concepts: 5000" in project.page("a/downloads.html")
    assert "leaves out 16,777,016 more" in project.page("a/downsets.html")
    assert {"iceberg.svg", "lattice.svg"} & {path.name for path in (project.site / "a").iterdir()} == {"iceberg.svg"}
    assert fcareport.verify_site(project.site).false == []


def test_no_page_exceeds_two_megabytes(project):
    crosses = np.random.default_rng(0).random((1_500, 13)) < 0.5
    rows = ([f"{g} {'<长名字>' * 12}", *("x" * cell for cell in row)] for g, row in enumerate(crosses.tolist()))
    table = lines([["", *(f"{m}{'&长' * 40}" for m in range(13))], *rows])
    assert project.write({"a.csv": table, "a.yaml": "sections: all"}).build().errors == []
    pages = {name: len(data) for name, data in project.snapshot().items() if name.endswith(".html")}
    assert {"a/concepts-2.html", "a/table-2.html"} <= pages.keys()
    assert max(pages.values()) < 2_000_000


def test_templates_are_overridden_file_by_file(project):
    project.write({"a.csv": TABLE}).build()
    result = project.write(
        {"templates/parts/references.html.jinja": "Mine: {{ site.title }}", "templates/assets/fcareport.css": "p {}"}
    ).build()
    assert (result.rebuilt, result.skipped) == (["a.csv"], [])
    assert "Mine: Formal contexts" in project.page("a/downloads.html")
    assert project.page("assets/fcareport.css").endswith("\np {}")
    with pytest.raises(fcareport.InputError, match="jinja, line 1"):
        project.write({"templates/parts/references.html.jinja": "{% if %}"}).build()


def test_long_lists_stay_out_of_report_json(project, monkeypatch):
    monkeypatch.setattr("fcareport.report.section.MOST_ENTRIES", 12)
    report = project.write({"a.csv": TABLE}).build() and project.report("a")
    assert (report["concepts"], report["arrows"], report["counts"]["concepts"]) == (None, None, 9)
    assert "Concepts and covers in report.json: listed only up to 12 entries." in report["limits"]
    assert fcareport.verify_site(project.site).false == []
