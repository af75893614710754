"""From a source folder to a site: names, settings, messages, privacy and limits."""

import gzip
import json
import re

import numpy as np
import pytest
import samples
from definitions import context_of, random_context
from samples import lines, workbook

import fcareport
from fcareport.cli import main
from fcareport.formats.write import to_burmeister
from fcareport.settings import COMPLETIONS

TABLE = samples.FILES["table.csv"]


def test_report_json(example_site):
    report = json.loads((example_site / "papers/shi-example-2/report.json").read_text())
    assert (report["format"], report["rows"][0], report["working"]["rows"][0]) == (1, "X.?X.", "X..X.")
    assert report["counts"] == {"concepts": 8, "covers": 10, "implications": 6}
    assert report["completion"]["fillings"] == [8, 11]
    assert report["completion"]["methods"]["downset-meet"]["cells"] == [[0, 2, 0], [1, 3, 0]]
    assert report["topology"]["concepts"] == report["downsets"]["join"]["images"] == 8
    assert not {"decision", "graded"} & report.keys()
    assert report["limits"] == []


def test_names_of_reports(project):
    names = ["a.csv", "A.tsv", "group.csv", "group/b.csv", "assets.csv", "c.d.csv", "index.csv", "CNAME.csv"]
    project.write(
        dict.fromkeys(names, TABLE)
        | {"two.cex": samples.cex(2), "book.xlsx": workbook({"..": samples.TABLE, "b 2": samples.TABLE})}
    )
    expected = [
        "a.csv",
        "A.tsv",
        "group.csv",
        "group/b",
        "assets.csv",
        "c.d",
        "index",
        "CNAME.csv",
        "two/1",
        "two/2",
        "book/part",
        "book/b 2",
    ]
    assert sorted(project.build().contexts) == sorted(expected)
    assert all((project.site / name / "index.html").is_file() for name in expected)


def test_files_that_are_no_context_get_one_line(project):
    others = {
        "README.txt": "Hello, you.\nSee, there.\n",
        "~$a.xlsx": b"\x00",
        "a.pdf": b"%PDF\x00",
        "counts.json": '[{"objects": 3}]',
    }
    result = project.write({"a.csv": TABLE} | others).build()
    assert (result.contexts, result.errors) == (["a"], [])
    assert sorted(line.partition(":")[0] for line in result.skipped) == sorted(others)


def test_exit_codes(project, capsys):
    assert project.run() == 1
    assert "no context found" in capsys.readouterr().err
    project.write({"a.csv": TABLE, "a.yaml": "titel: A\n"})
    assert (project.run(), project.run("--strict")) == (0, 1)
    assert (
        'a.yaml, line 1: the key "titel" is not known and has no effect. Did you mean "title"?'
        in capsys.readouterr().err
    )
    assert main(["build", str(project.folder / "nowhere")]) == 2
    project.write({"notes.txt": "just words"})
    assert main(["check", str(project.source / "notes.txt")]) == 1
    assert "format:" in capsys.readouterr().err


def test_check_says_how_a_file_was_understood(project, capsys):
    project.write({"a.csv": "A title\n,a,b\n\np,yes,no\nq,?,yes\n"})
    assert main(["check", str(project.source)]) == 0
    said = capsys.readouterr().out
    for fact in ("commas", "Skipped line 1", "Skipped line 3", 'Yes: "yes". No: "no". Unknown: "?"', "2 objects"):
        assert fact in said
    assert not project.site.exists()


def test_a_source_gone_bad_loses_its_pages_and_is_listed(project):
    project.write({"a.csv": TABLE, "b.csv": TABLE}).build()
    assert project.write({"b.csv": TABLE + "yew,1,z,0,0\n"}).run() == 1
    assert not (project.site / "b").exists()
    assert "b.csv, line 6, column C" in project.page("index.html")
    assert project.report("a")["counts"]["concepts"] == 9


def test_settings_keep_names_as_text_and_take_defaults(project):
    files = {
        "a.csv": ",no,01,1,x\np,1,0,1,?\nq,0,1,1,0\n",
        "a.yaml": "decision: [no, 01]\n",
        "fcareport.yaml": "defaults:\n  completion: one\n",
    }
    assert project.write(files).build().errors == []
    report = project.report("a")
    assert (report["decision"]["attributes"], report["attributes"], report["working"]["rows"]) == (
        ["no", "01"],
        ["1", "x"],
        ["XX", "X."],
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("title: a\ncompletion: recomended", 'a.yaml, line 2: `completion`.*Did you mean "recommended"'),
        ("window: [1, 0.5]", "a.yaml, line 1: `window`"),
        ("title: a: b", "a.yaml, line 1: this is not valid YAML"),
        ("scales: {a: ignore}\nscales: {b: ignore}", "line 2: .*twice"),
        ("decision: [z]", 'names "z", but there is no such column'),
        ("ignore: [a]", "line 1: .*To leave a column out"),
        ("scale: {a: ignore}", "line 1: .*To leave a column out"),
        ("scales: {e-mail: ignore}", "ignores a column that is not there"),
    ],
)
def test_bad_settings(settings, message, project):
    (error,) = project.write({"a.csv": TABLE, "a.yaml": settings}).build().errors
    assert re.search(message, error)


def test_a_misnamed_settings_file_publishes_nothing(project):
    project.write({"Survey.csv": TABLE, "survey.yaml": "scales: {a: ignore}"}).build()
    assert project.report("Survey")["attributes"] == ["b", "c", "d"]
    (project.source / "survey.yaml").rename(project.source / "survy.yaml")
    for source in (project.source, project.source / "Survey.csv"):
        result = fcareport.build(source, project.site)
        assert (result.contexts, "Rename it to Survey.yaml" in result.errors[0]) == ([], True)


def test_a_misspelt_default_publishes_nothing(project):
    result = project.write({"a.csv": ",email,b\np,u,1\nq,v,0\n", "fcareport.yaml": "scales: {e-mail: ignore}"}).build()
    assert (result.contexts, "ignores a column that is not there" in result.errors[0]) == ([], True)


def test_check_finds_what_a_build_would_refuse(project):
    project.write({"a.csv": TABLE, "a.layout.json": "{}"})
    assert main(["check", str(project.source)]) == 1


def test_many_valued_tables_with_gaps_build(project):
    for seed in range(25):
        cells = np.random.default_rng(seed).choice(["red", "blue", "green", "?"], (7, 2), p=[0.3, 0.3, 0.2, 0.2])
        project.write({f"t{seed}.csv": lines([["", "p", "q"], *([f"g{g}", *row] for g, row in enumerate(cells))])})
    assert project.build(jobs=2).errors == []


def test_default_scales_leave_pair_lists_alone(project):
    project.write({"a.csv": samples.FILES["pairs.csv"], "fcareport.yaml": "scales: {e-mail: ignore}"}).build()
    assert project.report("a")["objects"] == samples.OBJECTS


def test_drop_objects_also_drops_an_unknown_decision(project):
    project.write(
        {"a.csv": ",a,b,c\np,1,0,u\nq,0,1,v\nr,1,0,\n", "a.yaml": "decision: c\ncompletion: drop-objects"}
    ).build()
    assert (project.report("a")["working"]["objects"], project.report("a")["decision"]["consistent"]) == (
        ["p", "q"],
        True,
    )


def everything_in(project):
    files = project.snapshot(hidden=True)
    return b"".join(gzip.decompress(data) if name.endswith(".gz") else data for name, data in files.items()).lower()


def test_private_parts_of_a_workbook_appear_nowhere(project):
    rows = [
        ["SECRET title"],
        ["SECRET name", "a", "SECRET column", "b"],
        *([f"SECRET{i}", "x", f"SECRET{i}@example.org", f"v{i % 2}"] for i in range(4)),
    ]
    book = workbook({"Data": rows, "SECRET sheet": rows}, hidden=["SECRET sheet"], author="SECRET author")
    result = project.write({"a.xlsx": book, "a.yaml": "scales: {SECRET column: ignore, SECRET name: ignore}"}).build()
    assert (result.contexts, result.errors) == (["a"], [])
    assert project.report("a")["objects"] == ["1", "2", "3", "4"]
    assert b"secret" not in everything_in(project)


@pytest.mark.parametrize("completion", COMPLETIONS)
def test_every_page_names_its_completion(completion, project):
    table = ",a,b,c,class\n1,1,0,?,u\n2,0,1,1,v\n3,1,1,0,u\n4,?,1,1,\n"
    assert project.write({"a.csv": table, "a.yaml": f"completion: {completion}\ndecision: class"}).build().errors == []
    assert all(f"<code>{completion}</code></a>" in page.read_text() for page in (project.site / "a").glob("*.html"))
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
            "a.yaml": "limits: {concepts: 5000, steps: 50000}",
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
    assert "concepts: 5000" in project.page("a/index.html")
    assert "leaves out 16,777,016 more" in project.page("a/downsets.html")
    assert {"iceberg.svg", "lattice.svg"} & {path.name for path in (project.site / "a").iterdir()} == {"iceberg.svg"}
    assert fcareport.verify_site(project.site).false == []


def test_no_page_exceeds_two_megabytes(project):
    crosses = np.random.default_rng(0).random((1_500, 13)) < 0.5
    rows = ([f"{g} {'<长名字>' * 12}", *("x" * cell for cell in row)] for g, row in enumerate(crosses.tolist()))
    assert project.write({"a.csv": lines([["", *(f"{m}{'&长' * 40}" for m in range(13))], *rows])}).build().errors == []
    pages = {name: len(data) for name, data in project.snapshot().items() if name.endswith(".html")}
    assert {"a/concepts-2.html", "a/table-2.html"} <= pages.keys()
    assert max(pages.values()) < 2_000_000


def test_notes(project):
    notes = """# Notes

| a | b |
|---|--:|
| $x_1^2$ | costs $5 or $6 |

<script>alert(1)</script><a href="javascript:alert(1)" onclick="alert(1)">link</a> $\\href{javascript:alert(1)}{y}$

![in](pictures/dot.png) ![out](../secret.png) ![far](https://example.org/a.png)
"""
    (project.folder / "secret.png").write_bytes(b"SECRET")
    result = project.write({"a.csv": TABLE, "a.md": notes, "pictures/dot.png": b"first"}).build()
    page = project.page("a/index.html")
    assert "<msubsup>" in page
    assert "costs $5 or $6" in page
    assert not re.search(r"alert\(1\)|example\.org", page)
    assert (len(result.warnings), b"secret" in project.snapshot().values()) == (2, False)
    project.write({"pictures/dot.png": b"second"}).build()
    assert [data for name, data in project.snapshot().items() if "image-" in name] == [b"second"]


def test_templates_are_overridden_file_by_file(project):
    project.write({"a.csv": TABLE}).build()
    result = project.write(
        {"templates/references.html.jinja": "Mine: {{ site.title }}", "templates/assets/fcareport.css": "p {}"}
    ).build()
    assert (result.rebuilt, result.skipped) == (["a.csv"], [])
    assert "Mine: Formal contexts" in project.page("a/index.html")
    assert project.page("assets/fcareport.css") == "p {}"
    with pytest.raises(fcareport.InputError, match="jinja, line 1"):
        project.write({"templates/references.html.jinja": "{% if %}"}).build()
