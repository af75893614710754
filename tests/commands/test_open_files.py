"""Windows refuses to replace or delete a file that a viewer has open. These tests imitate that."""

import errno
import os
from pathlib import Path

import pytest
from samples import FILES

from fcareport.cli import main
from fcareport.output import open_files

TABLE = FILES["table.csv"]


@pytest.fixture
def hold_open(monkeypatch):
    """Refuses so many changes of a file, on a system that cannot fork."""
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.setattr(open_files, "PAUSES", (0, 0))
    refusals = {}
    replace, unlink = Path.replace, Path.unlink

    def check(path):
        if refusals.get(path):
            refusals[path] -= 1
            raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", lambda path, target: check(target) or replace(path, target))
    monkeypatch.setattr(Path, "unlink", lambda path, **options: check(path) or unlink(path, **options))
    return refusals.__setitem__


@pytest.mark.parametrize("name", ["a/lattice.pdf", "gone/lattice.pdf", "index.html"])
def test_an_open_file_leaves_the_old_site_and_is_named(project, hold_open, capsys, name):
    project.write({"a.csv": TABLE, "gone.csv": TABLE}).build()
    before = project.snapshot()
    (project.source / "gone.csv").rename(project.source / "new.csv")
    project.write({"a.yaml": "transpose: true"})
    hold_open(project.site / name, 100)
    assert project.run() == 1
    assert f"{project.site / name} is open in another program" in capsys.readouterr().err
    assert project.snapshot() == before
    hold_open(project.site / name, 2)
    assert project.run() == 0
    assert project.snapshot().get(name) != before[name]


def test_an_open_bundle_is_named(project, hold_open, capsys):
    output = project.folder / "all.html"
    hold_open(output, 100)
    assert main(["bundle", str(project.write({"a.csv": TABLE}).source), "-o", str(output)]) == 1
    assert f"{output} is open in another program" in capsys.readouterr().err
