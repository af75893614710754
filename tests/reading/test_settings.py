"""Settings files, and what they do to the reading of a table."""

import re

import pytest
import samples

TABLE = samples.FILES["table.csv"]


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
        ("scales: {a: ignore}\nscales: {a: nominal}", "line 2: .*twice"),
        ("decision: [z]", 'names "z", but there is no such column'),
        ("ignore: [a]", "line 1: .*To leave a column out"),
        ("scale: {a: ignore}", "line 1: .*To leave a column out"),
        ("scales: {e-mail: ignore}", "ignores a column that is not there"),
    ],
)
def test_bad_settings(settings, message, project):
    (error,) = project.write({"a.csv": TABLE, "a.yaml": settings}).build().errors
    assert re.search(message, error)


def test_default_scales_leave_pair_lists_alone(project):
    project.write({"a.csv": samples.FILES["pairs.csv"], "fcareport.yaml": "scales: {e-mail: ignore}"}).build()
    assert project.report("a")["objects"] == samples.OBJECTS


@pytest.mark.parametrize(("line", "has_more"), [("", True), ("sections: all", True), ("sections: []", False)])
def test_an_empty_list_of_sections_gives_only_the_pages_of_every_report(line, has_more, project):
    result = project.write({"t.csv": ",a,b\np,x,\nq,,x\n", "t.yaml": line}).build()
    pages = {path.name for path in (project.site / "t").glob("*.html")}
    always = {"index.html", "table.html", "downloads.html"}
    assert (result.errors, pages >= always, pages > always) == ([], True, has_more)
