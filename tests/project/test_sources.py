"""Finding the sources and their settings, and keeping private what is ignored."""

import gzip
import subprocess
import sys

import pytest
import samples
from samples import workbook

import fcareport
from fcareport.project.layouts import layout_file
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.support.messages import InputError

TABLE = samples.FILES["table.csv"]


def everything_in(project):
    files = project.snapshot(hidden=True)
    return b"".join(gzip.decompress(data) if name.endswith(".gz") else data for name, data in files.items()).lower()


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


def test_a_misnamed_settings_file_publishes_nothing(project):
    project.write({"Survey.csv": TABLE, "survey.yaml": "scales: {a: ignore}"}).build()
    assert project.report("Survey")["attributes"] == ["b", "c", "d"]
    (project.source / "survey.yaml").rename(project.source / "survy.yaml")
    for source in (project.source, project.source / "Survey.csv"):
        result = fcareport.build(source, project.site)
        assert (result.contexts, "survy.yaml ignores" in result.errors[0]) == ([], True)


def test_a_misspelt_default_publishes_nothing(project):
    result = project.write({"a.csv": ",email,b\np,u,1\nq,v,0\n", "fcareport.yaml": "scales: {e-mail: ignore}"}).build()
    assert (result.contexts, "ignores a column that is not there" in result.errors[0]) == ([], True)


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


PATIENTS = "name,fever,Secret state\np1,x,hush\np2,,hush\np3,x,calm\n"
IGNORE = "scales: {Secret state: ignore}\n"


def outcomes(source):
    """Each report's attributes, or the error in its place."""
    parts = (part for item in find_sources(source).sources for part in load(item).parts)
    return {
        part.name: str(part.content) if isinstance(part.content, InputError) else part.content.context.attributes
        for part in parts
    }


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this account may not make links")


@pytest.mark.parametrize("place", ["fcareport.yaml", "ward/fcareport.yaml", "ward/a/fcareport.yml"])
def test_a_default_holds_whichever_part_of_the_project_is_built(project, place, monkeypatch):
    project.write({"ward/a/p.csv": PATIENTS, "ward/a/fcareport.yml": "min_support: 0.5", place: IGNORE})
    for part in ("", "ward", "ward/a", "ward/a/p.csv", "ward/a/../a"):
        assert list(outcomes(project.source / part).values()) == [("fever",)]
    monkeypatch.chdir(project.source / "ward/a")
    assert fcareport.read("p.csv").attributes == ("fever",)


def test_a_folders_defaults_stay_in_it_but_ask_for_a_decision_elsewhere(project):
    project.write({"a/p.csv": TABLE, "b/p.csv": TABLE, "a/fcareport.yaml": "scales: {b: ignore}"})
    assert "a column that a/fcareport.yaml ignores" in outcomes(project.source)["b/p"]
    for settings in ("b/p.yaml", "b/fcareport.yaml"):
        project.write({"b/p.yaml": "", settings: "scales: {b: keep}"})
        assert outcomes(project.source) == {"a/p": ("a", "c", "d"), "b/p": ("a", "b", "c", "d")}
    project.write({"b/fcareport.yaml": "scales: {b: nominal}"})
    assert "a column that a/fcareport.yaml ignores" in outcomes(project.source)["b/p"]


@pytest.mark.parametrize("own", [{}, {"p.yaml": "title: P"}, {"p.csv.yaml": "title: P"}])
@pytest.mark.parametrize(
    "name",
    [
        "p.yaml.txt",
        "p.txt",
        "p.ymal",
        "p.yam",
        "p.csv.yaaml",
        "p.settings",
        ".p.yaml",
        "p (1).yaml",
        "../fcareport.yaml.txt",
        "../.fcareport.yaml",
        "../p.yml",
    ],
)
def test_a_file_that_may_be_meant_as_settings_stops_the_build(project, name, own):
    files = {"p.csv": PATIENTS, name: IGNORE} | own
    project.write({"fcareport.yaml": ""} | {f"ward/{name}": text for name, text in files.items()})
    for part in ("", "ward", "ward/p.csv"):
        [message] = outcomes(project.source / part).values()
        assert f"{name.removeprefix('../')} ignores" in message


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"p.yaml": "title: P", "p.yml": IGNORE}, "Merge the two"),
        ({"p.csv.yaml": "title: P", "p.yaml": IGNORE, "p.pdf": b"\x00"}, "under `scales:` in p.csv.yaml"),
        ({"p.yaml.txt": "ignore: [secret_state]"}, "under `scales:` in p.yaml"),
    ],
)
def test_a_second_settings_file_is_not_passed_over(project, files, cause):
    assert cause in outcomes(project.write({"p.csv": PATIENTS} | files).source)["p"]


def test_other_programs_settings_stop_nothing(project):
    others = {"pyproject.toml": 'name = "b"\nignore = ["B"]', "codecov.yml": "name: x\nignore:\n  - tests\nb: c"}
    project.write({"a.csv": "name" + TABLE} | others)
    assert outcomes(project.source / "a.csv") == outcomes(project.source) == {"a": ("a", "b", "c", "d")}


def test_two_files_of_defaults_are_refused(project):
    with pytest.raises(InputError, match="Merge the two"):
        find_sources(project.write({"p.csv": PATIENTS, "fcareport.yaml": "", "fcareport.yml": IGNORE}).source)


@pytest.mark.parametrize("copy", ["data/p - Copy", "data/export", "data/old/export", "backup/Copy of p"])
@pytest.mark.parametrize("settings", [IGNORE, IGNORE + "title: x: y"])
def test_a_column_that_is_ignored_anywhere_needs_a_decision(project, copy, settings):
    project.write({"data/p.csv": PATIENTS, "data/p.yaml": settings, "data/other.csv": TABLE, "fcareport.yaml": ""})
    project.write({f"{copy}.csv": PATIENTS.replace("Secret state", "secret_State"), f"{copy}.yaml": "title: Copy"})
    found = outcomes(project.source)
    assert "a column that data/p.yaml ignores" in found[copy]
    assert found["data/other"] == ("a", "b", "c", "d")
    with pytest.raises(InputError, match=r"p\.yaml ignores"):
        fcareport.read(project.source / f"{copy}.csv")
    project.write({f"{copy}.yaml": "scales: {secret_State: keep}"})
    assert "secret_State = hush" in outcomes(project.source)[copy]
    project.write({f"{copy}.yaml": "scales: {secret_State: ignore}"})
    assert outcomes(project.source)[copy] == ("fever",)


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("maps.csv", "country,coast,Secret state\nu,x,open\nv,,shut\nw,x,open\n", "Secret state"),
        ("maps.csv", "Secret state,coast,hills\nu,x,\nv,,x\nw,x,x\n", "Secret state"),
        ("maps.cxt", "B\n\n1\n1\n\nu\nSECRET STATE\nX\n", "SECRET STATE"),
        ("maps.xlsx", workbook({"S": [line.split(",") for line in PATIENTS.splitlines()]}), "Secret state"),
    ],
    ids=["unlike table", "names of objects", "attribute", "workbook"],
)
def test_the_rule_holds_for_any_file_and_keep_answers_it(project, name, content, column):
    project.write({"data/p.csv": PATIENTS, "data/p.yaml": IGNORE, f"other/{name}": content})
    assert "a column that data/p.yaml ignores" in outcomes(project.source)["other/maps"]
    project.write({"other/maps.yaml": f"scales: {{{column}: keep}}"})
    assert isinstance(outcomes(project.source)["other/maps"], tuple)


def test_an_attribute_that_scaling_made_is_no_column(project):
    project.write({"p.yaml": "scales: {q1b: ignore}", "q.csv": "name,q1\nu,aa\nv,b\nw,b\ny,aa\n"})
    assert outcomes(project.source) == {"q": ("q1 = aa", "q1 = b")}


def test_an_unrelated_error_is_not_blamed_on_a_private_column(project):
    error = outcomes(project.write({"q.csv": "name,a,b\nu,x,\nv,x,x,x,x\nw,,x\n"}).source)["q"]
    assert "line 3" in error
    assert outcomes(project.write({"p.csv": PATIENTS, "p.yaml": IGNORE}).source)["q"] == error


def test_a_refusal_follows_other_settings_and_names_nothing_private(project):
    numbers = 'name,fever,Secret state\np1,x,"1,234"\np2,,"2,345"\n'
    project.write({"p.csv": PATIENTS, "p - Copy.csv": PATIENTS, "p - Copy 2.csv": numbers})
    assert sorted(project.build().contexts) == ["p", "p - Copy"]
    result = project.write({"p.yaml": IGNORE}).build()
    assert (result.contexts, len(result.errors)) == (["p"], 2)
    assert [word for word in (b"secret", b"hush", b"1,234") if word in everything_in(project)] == []


def test_linked_folders_are_read_once(project, other_project):
    other_project.write({"inner/b.csv": TABLE})
    project.write({"a.csv": TABLE})
    link(project.source / "shared", other_project.source / "inner")
    link(project.source / "up", project.folder)
    found = find_sources(project.source)
    assert [item.name for item in found.sources] == ["a", "shared/b"]
    assert [line.partition(",")[0] for line in found.skipped] == ["up: skipped"]


@pytest.mark.parametrize(("name", "target"), [("q.csv", "inner/p.csv"), ("shared", "inner")])
def test_a_link_does_not_leave_an_ignore_behind(project, other_project, name, target):
    other_project.write({"inner/p.csv": PATIENTS, "inner/p.yaml" if name == "q.csv" else "fcareport.yaml": IGNORE})
    link(project.source / name, other_project.source / target)
    [message] = outcomes(project.source).values()
    assert ".yaml ignores" in message
    assert "another place" not in message
    assert ".yaml ignores" in outcomes(project.source / name).popitem()[1]


def test_sheets_get_folders_that_windows_accepts(project):
    project.write({"book.xlsx": workbook(dict.fromkeys(["Aux", "com1.old", "a|b", "Auxiliary"], samples.TABLE))})
    assert list(outcomes(project.source)) == ["book/Aux_", "book/com1_.old", "book/a-b", "book/Auxiliary"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold such files")
def test_files_get_folders_that_windows_accepts(project):
    project.write(dict.fromkeys(["aux.csv", "aux_.csv", "NUL/why?.csv", "so .csv"], TABLE))
    assert sorted(outcomes(project.source)) == ["NUL_/why-", "aux_", "aux_-2", "so"]


def test_each_figure_finds_its_saved_positions(project):
    saved = [
        "a.layout (1).json", "a.layout (10).json", "a.layout (2).json", "a.view-v.layout.json",
        "a.view-v.layout(1).json", "b.S.view-v.layout-2.json", "b.Aux.layout.json",
    ]  # fmt: skip
    project.write({"a.csv": TABLE, "b.xlsx": b""} | dict.fromkeys(saved, '{"objects": [], "attributes": []}'))
    found = find_sources(project.source)
    a, b = found.sources

    def names(*figure):
        path, name = layout_file(*figure)
        return path and path.name, name

    assert names(a, "a") == ("a.layout (10).json", "a.layout.json")
    assert names(a, "a", "view-v") == ("a.view-v.layout.json", "a.view-v.layout.json")
    assert names(a, "a", "view-w") == (None, "a.view-w.layout.json")
    assert names(b, "b/S", "view-v") == ("b.S.view-v.layout-2.json", "b.S.view-v.layout.json")
    assert names(b, "b/Aux_") == ("b.Aux.layout.json", "b.Aux_.layout.json")
    assert (len(found.warnings), found.skipped) == (3, [])


def test_only_listed_markdown_becomes_a_page(project):
    files = {"a.csv": TABLE, "z.md": "", "course/one.md": "", "draft.md": ""}
    found = find_sources(project.write(files | {"fcareport.yaml": "pages: [z.md, ./course/one.md]"}).source)
    assert [page.name for page in found.pages] == ["z.html", "course/one.html"]
    assert [line.partition(":")[0] for line in found.skipped] == ["draft.md"]
    assert find_sources(project.source / "a.csv").pages == find_sources(project.source / "course").pages == ()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("lectur.md", 'no such file. Did you mean "lecture.md"'),
        ("../outside.md", "outside the source folder"),
        ("a.csv", "no Markdown"),
        ("a.md", 'clashes with the report "a"'),
        ("a/index.md", 'clashes with the report "a"'),
        ("Guide.md", "clashes with the site's own"),
        ("lecture.md, lecture.md", "an earlier page"),
    ],
)
def test_a_page_that_cannot_be_is_an_error(project, entry, cause):
    project.write(dict.fromkeys(["lecture.md", "../outside.md", "a.md", "a/index.md", "Guide.md"], "Text"))
    with pytest.raises(InputError, match=f"fcareport.yaml: `pages:`.*{cause}"):
        find_sources(project.write({"a.csv": TABLE, "fcareport.yaml": f"pages: [{entry}]"}).source)


@pytest.mark.parametrize("folder", ["templates", "../templates"])
def test_a_catalogue_is_found_for_any_language(project, folder):
    found = find_sources(project.write({f"{folder}/locales/eo.po": ""}).source)
    assert (list(found.templates), found.skipped) == (["locales/eo.po"], [])


def test_finding_sources_needs_no_numpy():
    code = "import sys, fcareport.project.layouts; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
