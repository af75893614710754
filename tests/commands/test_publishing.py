"""init, bundle and serve."""

import http.client
import io
import json
import re
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
import samples
from definitions import ROOT

from fcareport.cli import main
from fcareport.output.archive import WHEEL, zipped
from fcareport.output.starter import public_origin

TABLE = samples.FILES["table.csv"]
# The people, the paper and the repository are invented.
IDENTITY = {
    "fcareport.yaml": "# kept by Firstauthor\ntitle: T\nauthors: [A. Firstauthor]\npaper: 10.1234/secret.5\nrepository: https://example.org/secret/repo\n",
    "a.xlsx": samples.workbook({"S": samples.TABLE}, author="A. Firstauthor"),
    "a.md": "See [the code](https://example.org/secret/repo/tree) "
    "git@example.org:secret/repo.git and doi:10.1234/secret.5.\n",
}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def bundle(project, name, *options):
    assert main(["bundle", str(project.source), "-o", str(project.folder / name), *options]) == 0
    return project.folder / name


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


def test_the_bundled_wheel_rebuilds_the_site(project, tmp_path):
    files = unzipped(bundle(project.write({"a.csv": TABLE}), "all.zip").read_bytes())
    zipfile.ZipFile(io.BytesIO(files[f"tool/{WHEEL}"])).extractall(tmp_path / "installed")
    code = "import sys, fcareport; assert 'installed' in fcareport.__file__; fcareport.build(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", code, project.source, project.site], cwd=tmp_path / "installed", check=True)
    assert {f"site/{name}": data for name, data in project.snapshot().items()}.items() <= files.items()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
def test_both_workflows_pass_actionlint(tmp_path):
    main(["init", str(tmp_path)])
    workflows = [folder / ".github/workflows/pages.yml" for folder in (tmp_path, ROOT)]
    assert subprocess.run(["actionlint", *workflows]).returncode == 0


def test_a_zip_verifies_its_sources(project, capsys):
    path = bundle(project.write({"a.csv": TABLE, "unrelated.pdf": b"\x00"}), "all.zip")
    files = unzipped(path.read_bytes())
    assert [name for name in files if name.startswith("sources/")] == ["sources/a.csv"]
    assert main(["verify", str(path)]) == 0
    path.write_bytes(zipped(files | {"sources/a.csv": TABLE.encode() + b"\n"}))
    assert main(["verify", str(path)]) == 1
    assert "another checksum" in capsys.readouterr().err


def test_a_zip_warns_of_what_it_carries_beyond_the_site(project, capsys):
    bundle(project.write({"a.csv": TABLE, "a.yaml": "scales: {b: ignore}"}), "all.zip")
    assert "warning: a: the zip holds the source whole" in capsys.readouterr().err


def test_a_bad_source_stays_out_of_a_bundle(project):
    project.write({"a.csv": TABLE, "b.xlsx": samples.FILES["book.xlsx"][:900], "c.csv": TABLE, "c.yaml": "a: b: c"})
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.zip"), "--anonymous"]) == 1
    assert [name for name in unzipped((project.folder / "all.zip").read_bytes()) if "sources/" in name] == [
        "sources/a.csv"
    ]


def test_a_bundle_replaces_only_a_bundle(project):
    path = bundle(project.write({"a.csv": TABLE}), "all.html")
    bundle(project, "all.html")
    path.write_text("mine")
    assert main(["bundle", str(project.source), "-o", str(path)]) == 2
    assert path.read_text() == "mine"


def test_an_anonymous_bundle_names_nobody(project, capsys):
    def contents(path):
        files = unzipped(path.read_bytes())
        return b"".join([*files.values(), *unzipped(files["sources/a.xlsx"]).values()])

    traces = rb"Firstauthor|secret[/.]"
    assert len(set(re.findall(traces, contents(bundle(project.write(IDENTITY), "open.zip"))))) == 3
    blind = bundle(project, "blind.zip", "--anonymous")
    assert not re.search(traces, contents(blind) + bundle(project, "blind.html", "--anonymous").read_bytes())
    assert main(["verify", str(blind)]) == 0
    bundle(project.write({"index.md": "Hello.\n\nAs FIRSTAUTHOR showed.\n"}), "blind.zip", "--anonymous")
    assert "index.md, line 3" in capsys.readouterr().err


@pytest.fixture
def preview(project):
    project.write({"a.csv": TABLE})
    server = subprocess.Popen(
        [sys.executable, "-m", "fcareport", "serve", project.source, "--port", "0"], stdout=subprocess.PIPE, text=True
    )
    yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
    server.terminate()
    server.wait(30)


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


def eventually(condition):
    return any(condition() or time.sleep(0.1) for _ in range(600))


def test_the_preview_serves_only_the_site_and_survives_errors(project, preview):
    assert get(preview, "/a/report.json")[0] == 200
    for path in ("/../contexts/a.csv", "/%2e%2e/site/index.html", "/.fcareport-cache", f"/{project.source}/a.csv"):
        assert get(preview, path)[0] == 404
    assert get(preview, "/", Host="example.org")[0] == 403
    project.write({"fcareport.yaml": "title: a: b"})
    assert eventually(lambda: "not valid YAML" in get(preview, "/a/")[1])
    project.write({"fcareport.yaml": "title: Mended"})
    assert eventually(lambda: "Mended" in get(preview, "/a/")[1])


def test_the_preview_reloads_the_browser(project, preview, page):
    page.goto(f"http://127.0.0.1:{preview}/a/index.html")
    project.write({"a.yaml": "title: Renamed"})
    page.wait_for_selector("h1:has-text('Renamed')", timeout=60_000)
    assert page.title() == "Renamed"
    page.goto("about:blank")
