"""The commands' exit codes and messages."""

import samples

from fcareport.cli import main

TABLE = samples.FILES["table.csv"]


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
    for fact in ("commas", "table: line 1", "blank: line 3", 'Yes: "yes"', 'No: "no"', 'Unknown: "?"', "2 objects"):
        assert fact in said
    assert not project.site.exists()


def test_a_source_gone_bad_loses_its_pages_and_is_listed(project):
    project.write({"a.csv": TABLE, "b.csv": TABLE}).build()
    assert project.write({"b.csv": TABLE + "yew,1,z,0,0\n"}).run() == 1
    assert not (project.site / "b").exists()
    assert "<li><code>b.csv</code></li>" in project.page("index.html")
    assert project.report("a")["counts"]["concepts"] == 9


def test_check_finds_what_a_build_would_refuse(project):
    project.write({"a.csv": TABLE, "a.layout.json": "{}"})
    assert main(["check", str(project.source)]) == 1


def test_a_new_catalogue_lands_where_a_build_finds_it(project, monkeypatch):
    monkeypatch.chdir(project.write({"a.csv": TABLE, "fcareport.yaml": "site_language: eo"}).folder)
    assert [project.run(), main(["catalogue", "eo"]), project.run()] == [1, 0, 0]
