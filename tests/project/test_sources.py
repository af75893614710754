"""Finding the sources and their settings, and keeping private what is ignored."""

import gzip

import samples
from samples import workbook

import fcareport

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
        assert (result.contexts, "Rename it to Survey.yaml" in result.errors[0]) == ([], True)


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
