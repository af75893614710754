"""The site and its hidden store hold nothing that only a message says, and pages follow what they need."""

import zlib

import pytest
import samples

from fcareport.commands import page_updates
from fcareport.report import computing

TABLE = samples.FILES["table.csv"]


def everything_in(project):
    """All bytes of the site, with the stored results unpacked."""
    files = project.snapshot(hidden=True)
    return b"".join(zlib.decompress(data) if ".fcareport-products/" in name else data for name, data in files.items())


def test_an_old_claim_on_an_ignored_column_reaches_only_the_terminal(project):
    files = {
        "a.csv": "name,diagnosis,tall\np,measles,1\nq,mumps,0\n",
        "a.yaml": "scales: {diagnosis: ignore}",
        "a.md": "[One](#objects: diagnosis = measles)",
        "own.md": "[One](#objects: diagnosis = mumps)",
        "fcareport.yaml": "pages: [own.md]",
    }
    for _ in range(2):
        assert ["diagnosis = m" in error for error in project.write(files).build().errors] == [True, True]
        assert [word for word in (b"diagnosis", b"measles", b"mumps") if word in everything_in(project)] == []
    assert "<code>a.md</code>" in project.page("index.html")


def test_a_local_path_in_a_warning_is_not_stored_and_the_warning_comes_again(project):
    project.write({"a.csv": TABLE, "a.md": "![x](/home/someone/x.png)", "a.yaml": "/home/someone/key: 1"})
    for _ in range(2):
        assert ["/home/someone" in warning for warning in project.build().warnings] == [True, True]
        assert b"someone" not in everything_in(project)


def test_an_aborted_build_leaves_no_data_behind(project, monkeypatch):
    project.write({"a.csv": TABLE}).build()
    before = project.snapshot(hidden=True)

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(page_updates.PageUpdates, "update_all", interrupt)
    with pytest.raises(KeyboardInterrupt):
        project.write({"b.csv": ",private\ng,x\n"}).build()
    assert project.snapshot(hidden=True) == before


def test_a_section_without_a_page_is_not_computed(project, monkeypatch):
    names, run = [], computing.run_chapter
    monkeypatch.setattr(computing, "run_chapter", lambda *given: names.append(given[1].name) or run(*given))
    project.write({"a.csv": TABLE, "a.yaml": "sections: [arrows]"}).build()
    assert names == ["overview", "table", "arrows", "downloads"]
