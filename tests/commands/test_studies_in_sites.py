"""A study file as a source: in builds, notes, checks and bundles."""

import json
import zipfile

import pytest
from invented_studies import invented_study, steady
from page_text import page_text

from fcareport.cli import main
from fcareport.project.study_files import decode_study
from fcareport.support.messages import InputError

TABLE = ",a,b\n1,x,\n2,,x\n"
RESULTS = {"old": steady(6, 0.3), "new": steady(6, 0.1)}
STUDY = invented_study(RESULTS, hidden=[0.1, 0.2])
SMALL_STUDY = invented_study({"old": steady(1, 0.3)})


def test_a_study_is_a_report_that_notes_can_use(project, other_project):
    front = "![Errors](s/error.svg)\n\n![Means](s/error.table)\n\n[10%](s.study.json#mean: error of new)"
    files = {"s.study.json": STUDY, "s.md": "Old: [](#mean: error of old).", "index.md": front}
    result = project.write(files).build()
    assert (result.contexts, result.errors, result.warnings, result.skipped) == (["s"], [], [], [])
    assert "Old: 30.0%." in page_text(project.page("s/index.html"))
    page = project.page("index.html")
    assert "Figure 1 Errors" in page_text(page)
    assert "| Mean | 30.0 | 10.0" in page_text(page)
    assert "s a study of ways to fill in unknown cells" in page_text(page)
    assert 'href="s/index.html#results">10%' in page
    assert project.build().rebuilt == []
    other_project.write(files).build()
    assert project.snapshot() == other_project.snapshot()
    assert main(["check", str(project.source)]) == 0

    project.write({"s.study.json": invented_study(RESULTS | {"new": steady(6, 0.2)})})
    result = project.build()
    assert result.errors == ['index.md, line 5: the text says "10%", but it is 20.0%.']
    assert main(["check", str(project.source)]) == 1


def test_a_study_and_a_context_keep_their_own_names_notes_and_claims(project):
    files = {"zoo.csv": TABLE, "zoo.study.json": SMALL_STUDY, "zoo.md": "[](#mean: error of old)"}
    result = project.write(files | {"zoo.study.md": "[](#objects: a)"}).build()
    assert result.contexts == ["zoo.csv", "zoo.study"]
    assert "is a claim about a study" in result.errors[0]
    assert "a study has no claims" in result.errors[1]


def test_a_bad_study_spoils_no_other_report(project):
    result = project.write({"t.csv": TABLE, "s.study.json": "[1, 2]"}).build()
    assert result.contexts == ["t"]
    assert result.errors[0].startswith("s.study.json: this is no study of format 1")


RUN = {"context": "c0", "method": "old", "repeat": 0, "seed": 0, "hidden": 0.1, "ending": "timeout"}
WITNESS = {"fault": "spare", "attributes": []}


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 2},
        {"hidden": []},
        {"title": "two\nlines"},
        {"methods": [{"name": "old", "baseline": None}] * 2},
        {"contexts": [{"name": "c0", "objects": 1, "attributes": 1, "crosses": 2, "unknown": 0, "concepts": 1}]},
        {"runs": [RUN, RUN]},
        {"runs": [RUN | {"method": "other"}]},
        {"runs": [RUN | {"repeat": 1}]},
        {"runs": [RUN | {"ending": "correct"}]},
        {"runs": [RUN | {"ending": "wrong"}]},
        {"runs": [RUN | {"seconds": 0}]},
        {"runs": [RUN | {"error": float("nan")}]},
        {"examples": [{"method": "old", "context": "c0", "witness": WITNESS, "attributes": ["a"], "rows": ["XX"]}]},
    ],
)
def test_a_file_that_contradicts_itself_is_refused(changes):
    assert decode_study(json.dumps(json.loads(SMALL_STUDY) | {"runs": [RUN]}).encode("utf-8-sig"))
    with pytest.raises(InputError, match="Write the file again"):
        decode_study(json.dumps(json.loads(SMALL_STUDY) | changes).encode())


def test_both_bundles_hold_the_study_and_name_no_author(project, capsys):
    study = json.loads(SMALL_STUDY) | {"host": "Quillfeather"}
    files = {"t.csv": TABLE, "s.study.json": json.dumps(study), "s.md": "[30%](#mean: error of old)"}
    project.write(files | {"fcareport.yaml": "authors: [Ada Quillfeather]"})

    def bundle(name):
        return main(["bundle", str(project.source), "-o", str(project.folder / name), "--anonymous"])

    assert bundle("all.zip") == bundle("all.html") == 0
    with zipfile.ZipFile(project.folder / "all.zip") as archive:
        assert {"sources/s.study.json", "sources/s.md", "site/s/error.tex"} <= set(archive.namelist())
        assert not any(b"Quillfeather" in archive.read(name) for name in archive.namelist())
    assert "has results to rank" in (project.folder / "all.html").read_text("utf-8")
    project.write({"s.study.json": json.dumps(study | {"title": "Quillfeather's method"})})
    assert bundle("other.zip") == 1
    assert "s.study.json: this may identify an author" in capsys.readouterr().err
