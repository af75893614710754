"""The starter project and the workflows."""

import json
import shutil
import subprocess

import pytest
from definitions import ROOT

from fcareport.cli import main
from fcareport.output.starter import public_origin


def test_the_starter_builds_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".gitignore").write_text("mine")
    assert [main(["init"]), main(["build", "--strict"]), main(["verify", "site"])] == [0, 0, 0]
    (tmp_path / "contexts/shapes.csv").write_text("mine")
    assert main(["init"]) == 0
    assert (tmp_path / ".gitignore").read_text() == (tmp_path / "contexts/shapes.csv").read_text() == "mine"


def test_the_workflow_installs_from_a_source_that_works(tmp_path):
    main(["init", str(tmp_path / "named"), "--install-from", "git+https://example.org/f.git@v1"])
    assert (
        "pip install git+https://example.org/f.git@v1" in (tmp_path / "named/.github/workflows/pages.yml").read_text()
    )
    public = {"url": "https://example.org/f.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert public_origin(json.dumps(public)) == "git+https://example.org/f.git@abc"
    for url in ("file:///somewhere/fcareport", "https://user:token@example.org/f.git", "ssh://example.org/f.git"):
        assert public_origin(json.dumps(public | {"url": url})) == ""


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on the PATH")
def test_git_ignores_the_output_alone(tmp_path):
    main(["init", str(tmp_path)])
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    paths = ["site/index.html", "contexts/site/a.csv"]
    ignored = subprocess.run(["git", "check-ignore", *paths], cwd=tmp_path, capture_output=True, text=True)
    assert ignored.stdout.split() == ["site/index.html"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_the_workflows_pass_actionlint(tmp_path):
    main(["init", str(tmp_path)])
    workflows = [path for folder in (tmp_path, ROOT) for path in (folder / ".github/workflows").iterdir()]
    assert subprocess.run(["actionlint", *workflows]).returncode == 0
