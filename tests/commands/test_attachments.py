"""Files that are published as they are. All data and names are invented."""

import base64
import re

import pytest
import samples
from PIL import Image
from pypdf import PdfWriter

import fcareport
from fcareport.cli import main
from fcareport.output import site_size
from fcareport.output.archive import unzipped, write_tree, zipped
from fcareport.support.messages import InputError

TABLE = samples.FILES["table.csv"]
SETTINGS = "sections: [overview]\nattachments: [code, results.csv]\n"
ATTACHED = {
    "code/run.py": b"# a comment\r\nraise SystemExit('never run')\r\n",
    "code/plot.js": b"throw new Error('never run')",
    "code/README.md": b"<!-- kept -->",
    "code/out/report.json": b'{"mine": 1}',
    "code/out/why not.bin": bytes(range(256)),
    "code/input.cxt": samples.FILES["plain.cxt"].encode(),
    "results.csv": b"method,error\nours,0.1\ntheirs,0.2\n",
}
PATIENTS = "name,fever,Secret state\np1,x,hush\np2,,hush\np3,x,calm\n"


@pytest.fixture
def paper(project):
    return project.write({"a.csv": TABLE, "fcareport.yaml": SETTINGS} | ATTACHED)


def attached_in(files, prefix="attachments/"):
    return {name.removeprefix(prefix): data for name, data in files.items() if name.startswith(prefix)}


def bundle(project, name, *options):
    return main(["bundle", str(project.source), "-o", str(project.folder / name), *options])


def test_attachments_reach_the_site_and_are_no_contexts(paper):
    result = paper.write({"a.md": "See [the script](code/run.py)."}).build()
    assert (result.contexts, result.errors, result.warnings, result.skipped) == (["a"], [], [], [])
    assert attached_in(paper.snapshot()) == ATTACHED
    assert '<a href="attachments/code/out/why%20not.bin" download>code/out/why not.bin</a>' in paper.page("index.html")
    assert 'href="../attachments/code/run.py"' in paper.page("a/index.html")
    assert fcareport.verify_site(paper.site).false == []
    assert main(["check", str(paper.source), "--strict"]) == 0


def test_contexts_in_a_folder_of_that_name_are_still_verified(project):
    project.write({"attachments/a.csv": TABLE, "fcareport.yaml": "sections: [overview]"}).build()
    assert fcareport.verify_site(project.site).confirmed[0].startswith("attachments/a/report.json: confirmed")


def test_a_long_list_is_folded(paper):
    paper.write({f"code/runs/{number}.log": "" for number in range(20)}).build()
    assert "<details><summary>27 files</summary>" in paper.page("index.html")


def test_a_second_build_follows_the_attachments(paper, other_project):
    paper.build()
    (paper.source / "code/plot.js").unlink()
    assert paper.write({"results.csv": "x" * 2_500}).build().rebuilt == []
    assert "results.csv</a> <small>3&nbsp;kB" in paper.page("index.html")
    sources = {str(path.relative_to(paper.source)): path for path in paper.source.rglob("*") if path.is_file()}
    other_project.write({name: path.read_bytes() for name, path in sources.items()}).build()
    assert paper.snapshot() == other_project.snapshot()


@pytest.mark.parametrize("options", [[], ["--whole-sources"]])
def test_a_zip_holds_them_and_builds_again(paper, options):
    private = {"p.csv": PATIENTS, "p.yaml": "scales: {Secret state: ignore}"}
    shared = {"results.csv": b"run,secret_state\n1,2\n"}
    paper.write(private | shared | {"results.yaml": "scales: {secret_state: keep}"})
    assert bundle(paper, "all.zip", "--strict", *options) == 0
    files = unzipped((paper.folder / "all.zip").read_bytes())
    assert attached_in(files, "site/attachments/") == ATTACHED | shared
    assert main(["verify", str(paper.folder / "all.zip")]) == 0
    write_tree(paper.folder / "opened", files)
    assert fcareport.build(paper.folder / "opened/sources", paper.site, 1).errors == []
    assert paper.snapshot() == attached_in(files, "site/")


def test_one_html_file_holds_them_and_runs_none(paper):
    assert bundle(paper, "all.html") == 0
    text = (paper.folder / "all.html").read_text("utf-8")
    links = re.findall(r'<a download="([^"]*)" href="data:[^,]*,([^"]*)"', text)
    for name, data in ATTACHED.items():
        assert (name.rpartition("/")[2], base64.b64encode(data).decode()) in links
    assert "never run" not in text


def test_a_bundle_of_one_file_has_no_attachments(paper):
    assert main(["bundle", str(paper.source / "a.csv"), "-o", str(paper.folder / "a.zip")]) == 0
    assert b"attachments" not in unzipped((paper.folder / "a.zip").read_bytes())["sources/fcareport.yaml"]


def test_a_script_that_is_left_out_is_told_the_setting(project, capsys):
    assert bundle(project.write({"a.csv": TABLE, "a.yaml": "sections: [overview]", "run.py": "pass"}), "a.zip") == 0
    assert re.search(r"run\.py: skipped.*`attachments:`", capsys.readouterr().err)


def test_hidden_files_environments_and_links_to_elsewhere_stay_out(paper):
    names = [".env", ".git/config", "__pycache__/a.pyc", "venv/pyvenv.cfg", "venv/a.csv", "node_modules/a/a.js"]
    paper.write({f"code/{name}": TABLE for name in names} | {"../outside/a.csv": TABLE})
    links = {"far.csv": "../../outside/a.csv", "far": "../../outside", "env.txt": ".env", "loop": ".", "lost": "none"}
    try:
        for name, target in (links | {"near.py": "run.py"}).items():
            (paper.source / "code" / name).symlink_to(target)
    except OSError:
        pytest.skip("this account may not make links")
    result = paper.build()
    assert attached_in(paper.snapshot()) == ATTACHED | {"code/near.py": ATTACHED["code/run.py"]}
    assert result.contexts == ["a"]
    said = {line.partition(": not attached")[0] for line in result.skipped}
    assert said == {f"code/{name}" for name in [*links, "venv", "node_modules"]}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("result.csv", 'no such file or folder. Did you mean "results.csv"'),
        ("../outside.txt", "outside the source folder"),
        ("..", "outside the source folder"),
        (".", "the whole source folder"),
        (".hidden/a.txt", "is hidden"),
        ("empty", "holds no file"),
        ("a.yaml", "in use as settings"),
        ("fcareport.yaml", "in use as settings"),
        ("results.csv", "published among the attachments"),
    ],
)
def test_an_entry_that_cannot_be_attached_is_an_error(paper, entry, cause):
    paper.write(dict.fromkeys(["../outside.txt", ".hidden/a.txt", "empty/.keep", "a.yaml", "attachments.csv"], ""))
    with pytest.raises(InputError, match=f"^fcareport.yaml: .*{cause}"):
        paper.write({"fcareport.yaml": f"attachments: ['{entry}']"}).build()


ROWS = [line.split(",") for line in PATIENTS.splitlines()]
IGNORE = "scales: {secret-state: ignore}"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"code/p.csv": PATIENTS, "code/p.yaml": IGNORE}, "its settings leave parts out"),
        ({"code/p.csv": PATIENTS, "code/p.yaml": "skip_rows: [2]"}, "its settings leave parts out"),
        ({"code/p.csv": PATIENTS, "fcareport.yaml": SETTINGS + IGNORE}, "a column that fcareport.yaml ignores"),
        ({"code/p.csv": PATIENTS, "b.yaml": "scales: {SecretState: ignore}"}, "a column that b.yaml ignores"),
        ({"code/p.txt": PATIENTS.encode("utf-16"), "b.yaml": IGNORE}, "a column that b.yaml ignores"),
        ({"code/p.xlsx": samples.workbook({"S": ROWS}), "b.yaml": IGNORE}, "a column that b.yaml ignores"),
        ({"code/p.xlsx": samples.workbook({"S": samples.TABLE, "T": [["Secret state"]]}), "b.yaml": IGNORE}, "b.yaml"),
        ({"code/p.xlsx": samples.workbook({"S": ROWS, "T": ROWS}, hidden=["T"])}, "hidden sheets, rows or columns"),
        ({"code/p.ods": samples.workbook_with_hidden("ods", ROWS, columns=[2])}, "hidden sheets, rows or columns"),
        ({"code/p.xls": samples.workbook_with_hidden("xls", ROWS, rows=[2])}, "hidden sheets, rows or columns"),
    ],
    ids=range(10),
)
def test_data_with_private_parts_cannot_be_attached(paper, files, cause):
    with pytest.raises(InputError, match=rf"^code/p\.\w+: it cannot be attached.*{cause}") as caught:
        paper.write(files).build()
    assert "secret" not in str(caught.value).lower()
    assert not paper.site.exists()


def test_a_workbook_that_hides_nothing_is_attached(paper):
    book = samples.workbook({"S": ROWS, "Read me": [["Words"]]})
    paper.write({"code/p.xlsx": book}).build()
    assert paper.snapshot()["attachments/code/p.xlsx"] == book


@pytest.fixture
def blind(paper):
    return paper.write({"fcareport.yaml": SETTINGS + "authors: [Aaa Firstauthor]"})


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("run.py", "import os\nos.chdir('/home/afirstauthor')\n", "code/run.py, line 2"),
        ("run.py", "# https://example.org/our-tool\n", "code/run.py, line 1"),
        ("firstauthor.txt", "", "code/firstauthor.txt, its name"),
        ("a.docx", zipped({"[Content_Types].xml": b"", "word/a.xml": b"<t>Firstauthor</t>"}), "code/a.docx"),
    ],
    ids=range(4),
)
def test_attachments_are_searched_for_the_authors(blind, capsys, name, content, place):
    assert bundle(blind.write({f"code/{name}": content}), "blind.zip", "--anonymous") == 1
    assert f"error: {place}: this may identify an author" in capsys.readouterr().err


def test_a_pdf_is_searched_with_its_properties(blind, capsys):
    blind.build()
    writer = PdfWriter(clone_from=blind.site / "a/lattice.pdf")
    writer.add_metadata({"/Author": "A. Firstauthor"})
    writer.write(blind.source / "code/figure.pdf")
    assert bundle(blind, "blind.zip", "--anonymous") == 1
    assert 'error: code/figure.pdf: this may identify an author: "Firstauthor"' in capsys.readouterr().err


def test_what_cannot_be_searched_is_named(blind, capsys):
    Image.new("RGB", (2, 2)).save(blind.source / "code/photo.jpg", comment="Firstauthor")
    blind.write({"code/more.zip": zipped({"a.txt": b"words"}), "code/broken.pdf": b"%PDF-1.4"})
    assert bundle(blind, "blind.zip", "--anonymous") == 0
    unread = re.findall(r"warning: code/(.*): this attachment could not be searched", capsys.readouterr().err)
    assert sorted(unread) == ["broken.pdf", "more.zip", "out/why not.bin", "photo.jpg"]
    files = attached_in(unzipped((blind.folder / "blind.zip").read_bytes()), "site/attachments/")
    assert ATTACHED.items() <= files.items()
    assert b"Firstauthor" not in files["code/photo.jpg"]


def test_a_site_near_the_limit_of_github_pages_gets_a_warning(paper, monkeypatch):
    paper.write({"code/large.bin": bytes(5_000_000)}).build()
    size = sum(map(len, paper.snapshot().values()))
    monkeypatch.setattr(site_size, "PAGES_LIMIT_BYTES", size * 1.2)
    assert paper.build().warnings == []
    monkeypatch.setattr(site_size, "PAGES_LIMIT_BYTES", size * 1.05)
    [warning] = paper.build().warnings
    assert "GitHub Pages takes at most 1 GB. Largest: attachments/code (5 MB)" in warning
