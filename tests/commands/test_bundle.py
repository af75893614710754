"""What a bundle holds. The data are invented."""

import io
import json
import re
import subprocess
import sys
import zipfile

import pytest
import samples
from pypdf import PdfReader
from samples import workbook

import fcareport
from fcareport.cli import main
from fcareport.commands.bundle import bundle as make_bundle
from fcareport.output import public_data
from fcareport.output.archive import WHEEL, unzipped, zipped
from fcareport.project import loading
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.report.provenance import bibtex
from fcareport.settings.site import SiteSettings

TABLE = samples.FILES["table.csv"]


def bundle(project, name, *options):
    assert main(["bundle", str(project.source), "-o", str(project.folder / name), *options]) == 0
    return project.folder / name


def sources_in(path):
    files = unzipped(path.read_bytes())
    return {name.removeprefix("sources/"): data for name, data in files.items() if name.startswith("sources/")}


def text_of(files):
    """Names and contents, with those of the workbooks among them."""
    parts = (text_of(unzipped(data)) if data[:2] == b"PK" else data for data in files.values())
    return b"".join([*map(str.encode, files), *parts]).lower()


def test_the_bundled_wheel_rebuilds_the_site(project, tmp_path):
    files = unzipped(bundle(project.write({"a.csv": TABLE}), "all.zip").read_bytes())
    zipfile.ZipFile(io.BytesIO(files[f"tool/{WHEEL}"])).extractall(tmp_path / "installed")
    code = "import sys, fcareport; assert 'installed' in fcareport.__file__; fcareport.build(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", code, project.source, project.site], cwd=tmp_path / "installed", check=True)
    assert {f"site/{name}": data for name, data in project.snapshot().items()}.items() <= files.items()


def test_a_zip_verifies_its_sources(project, capsys):
    path = bundle(project.write({"a.csv": TABLE, "unrelated.pdf": b"\x00"}), "all.zip")
    files = unzipped(path.read_bytes())
    assert [name for name in files if name.startswith("sources/")] == ["sources/a.csv"]
    assert main(["verify", str(path)]) == 0
    path.write_bytes(zipped(files | {"sources/a.csv": TABLE.encode() + b"\n"}))
    assert main(["verify", str(path)]) == 1
    assert "another checksum" in capsys.readouterr().err


def test_a_bad_source_stays_out_of_a_bundle(project):
    project.write({"a.csv": TABLE, "b.xlsx": samples.FILES["book.xlsx"][:900], "c.csv": TABLE, "c.yaml": "a: b: c"})
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.zip")]) == 1
    assert [name for name in unzipped((project.folder / "all.zip").read_bytes()) if "sources/" in name] == [
        "sources/a.csv"
    ]


def test_a_bundle_replaces_only_a_bundle(project):
    path = bundle(project.write({"a.csv": TABLE}), "all.html")
    bundle(project, "all.html")
    path.write_text("mine")
    assert main(["bundle", str(project.source), "-o", str(path)]) == 2
    assert path.read_text() == "mine"


ROWS = [
    ["Secret title"],
    ["name", "size", "Secret column", "kind", "old"],
    *([f"p{i}", str(i * 1.5 - 3), f"secret{i % 2}", "abc"[i % 3], ["yes", "no", ""][i % 3]] for i in range(9)),
]
IGNORE = "# secret remark\nscales: {Secret column: ignore, size: {ordinal: [0, 4]}}\ndecision: kind\n"
NODES = [{"intent": ["Secret column = secret0"], "objects": ["secret name"], "x": 1, "y": 2}]
PRIVATE = {
    "table.csv": samples.lines(ROWS),
    "table.yaml": IGNORE + "header: 2",
    "table.md": "Shown <!-- secret --> and `<!-- code -->`.",
    "table.layout.json": json.dumps({"format": 1, "nodes": NODES}),
    "table.view-secret-column.layout.json": json.dumps({"format": 1, "nodes": []}),
    "books/fcareport.yaml": IGNORE,
    "books/two.xlsx": workbook({"A": ROWS, "B": ROWS[:7], "Secret": ROWS}, hidden=["Secret"], author="Secret"),
    "books/two.Secret.layout.json": json.dumps({"format": 1, "nodes": NODES}),
    "books/one.ods": workbook({"Secret": ROWS}, engine="odf"),
    "graded.csv": "# secret remark\n;a;b\np;0,2;1\nq;0,75;\n",
    "cross.cxt": "B\nA title\n2\n3\n\np\nq\na\nsecret\nb\nX.?\n.XX\n",
    "cross.yaml": "scales: {secret: ignore}",
    "drawn.cex": samples.cex().replace("<Lattices>", "<Lattices><!-- secret -->"),
    "formula.csv": "Secret title\n,a,b\np,=1+1,u\nq,@c,v\nr,@c,v\n",
    "secret.md": "Not listed.",
    "lecture.md": "Listed, with a [link].\n\n[//]: # (secret)\n\n[secret too]: <>\n\n[link]: # (A title)\n",
    "fcareport.yaml": "title: T  # secret\npages: [lecture.md]\nsections: [overview]\nscales: {secret too: ignore}",
}


def test_a_zip_holds_only_what_the_site_shows_and_rebuilds_to_the_same(project, other_project):
    path = bundle(project.write(PRIVATE), "all.zip")
    files, sources = unzipped(path.read_bytes()), sources_in(path)
    del files[f"tool/{WHEEL}"]
    assert b"secret" not in text_of(files)
    assert b"`<!-- code -->`" in sources["table.md"]
    assert {"lecture.md", "table.layout.json", "books/two.xlsx", "cross.cxt", "formula.xlsx"} <= sources.keys()

    names = project.build().contexts
    assert sorted(other_project.write(sources).build().contexts) == sorted(names)
    assert {f"site/{name}": data for name, data in other_project.snapshot().items()}.items() <= files.items()
    for name in names:
        assert project.report(name) | {"provenance": 0} == other_project.report(name) | {"provenance": 0}
    assert main(["verify", str(path)]) == 0
    assert "A title" in other_project.page("cross/index.html")


@pytest.mark.parametrize("name", sorted(samples.FILES))
def test_the_public_copy_of_every_format_reads_the_same(project, name):
    source = find_sources(project.write({name: samples.FILES[name]}).source / name).sources[0]
    loaded = load(source)
    ignoring = load(source, lambda settings: settings.with_key("scales", {"d": "ignore"}))
    for original in (loaded, ignoring) if "d" in loaded.parts[0].content.columns else (loaded,):
        copy = public_data.public_data(original, source.path.read_bytes())
        path = project.folder / f"copy{copy.suffix}"
        path.write_bytes(copy.data)
        again, context = fcareport.read(path, **copy.settings).core, original.parts[0].content.context
        assert (again.objects, again.attributes) == (context.objects, context.attributes)
        assert again.row_strings() == context.row_strings()


def test_a_file_that_holds_no_more_is_bundled_as_it_is(project):
    files = {"a.csv": b"name;a;b\r\np;yes;no\r\nq;no;yes\r\n", "b.cxt": b"B\n\n2\n2\n\np\nq\na\nb\nXX\n.X\n"}
    assert sources_in(bundle(project.write(files), "all.zip")) == files


def test_defaults_that_a_file_has_no_use_for_fail_no_strict_bundle(project):
    defaults = "sections: [overview]\nwindow: [0.2, 1]\nseparator: ','\ncells: {yes: [ja]}\nnames: {a: first, z: last}"
    files = {"a.csv": TABLE, "b.cex": samples.cex(), "fcareport.yaml": defaults}
    path = bundle(project.write(files), "all.zip", "--strict")
    assert json.loads(unzipped(path.read_bytes())["site/b/report.json"])["attributes"] == ["first", "b", "c", "d"]


def test_whole_sources_are_the_authors_choice(project):
    files = {name: PRIVATE[name] for name in ("table.csv", "table.yaml", "table.md", "fcareport.yaml", "lecture.md")}
    path = bundle(project.write(files | {"secret.md": "Not listed."}), "all.zip", "--whole-sources")
    assert sources_in(path) == {name: text.encode() for name, text in files.items()}


@pytest.mark.parametrize("options", [[], ["--whole-sources"]])
def test_a_bundle_of_one_file_keeps_the_defaults_from_above(project, options):
    project.write({"fcareport.yaml": IGNORE, "ward/p.csv": samples.lines(ROWS), "ward/q.csv": TABLE})
    path = project.folder / "p.zip"
    assert main(["bundle", str(project.source / "ward/p.csv"), "-o", str(path), *options]) == 0
    files = unzipped(path.read_bytes())
    assert b"secret" not in text_of({name: data for name, data in files.items() if name.startswith("site/")})
    assert [name for name in sources_in(path) if name.endswith(".csv")] == ["p.csv"]
    assert main(["verify", str(path)]) == 0
    assert f"python{sys.version_info.major}.{sys.version_info.minor} -m venv".encode() in files["REBUILD.md"]


def test_a_copy_that_reads_otherwise_stops_the_bundle(project, monkeypatch, capsys):
    rows = public_data._rows
    monkeypatch.setattr(public_data, "_rows", lambda dataset: rows(dataset)[:-1])
    project.write({"a.xlsx": workbook({"S": samples.TABLE})})
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.zip")]) == 1
    assert re.search("a.xlsx: .* does not read the same", capsys.readouterr().err)
    assert not (project.folder / "all.zip").exists()


def test_bibtex_keeps_the_name_of_a_group_whole():
    entry = bibtex("a", "A", "0" * 64, SiteSettings(authors=("Research and Development Group", "Sandy, A.")))
    assert "author = {{Research and Development Group} and Sandy, A.}," in entry


def test_a_source_that_fails_only_in_the_build_stays_out(project):
    project.write({"a.csv": TABLE, "b.csv": TABLE, "b.yaml": "sections: [no such page]"})
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.zip")]) == 1
    assert list(sources_in(project.folder / "all.zip")) == ["a.csv"]


@pytest.mark.parametrize(("name", "reads"), [("all.html", 2), ("all.zip", 3)])
def test_each_source_and_each_new_copy_is_read_once(project, monkeypatch, name, reads):
    calls, read = [], loading.read_datasets
    monkeypatch.setattr(loading, "read_datasets", lambda *arguments: calls.append(1) or read(*arguments))
    project.write({"a.csv": TABLE, "b.xlsx": samples.FILES["book.xlsx"], "fcareport.yaml": "sections: [overview]"})
    assert make_bundle(project.source, project.folder / name, jobs=1).contexts == ["a", "b"]
    assert len(calls) == reads


def test_the_single_file_has_every_page_and_keeps_its_contents_in_reach(project, page):
    files = {
        "a.csv": TABLE,
        "b.csv": TABLE,
        "talk.md": "# A talk\n\nSee [the second](b/).",
        "fcareport.yaml": "pages: [talk.md]",
    }
    result = project.write(files).build()
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(bundle(project, "all.html").as_uri())
    assert page.locator("main").count() == len(result.pages) == len(list(project.site.rglob("*.html")))
    saved_as = page.locator("a[download]").evaluate_all("links => links.map(link => link.download)")
    on_pages = re.findall(r'download="([^"]*)"', "".join(project.page(entry.path) for entry in result.pages))
    assert "b-lattice.svg" in on_pages
    assert set(on_pages) <= set(saved_as)

    page.click("a:text-is('the second')")
    page.wait_for_selector(".bundle-contents .place:has-text('b · ')")
    summary = page.locator(".bundle-contents summary")
    assert summary.bounding_box()["y"] == 0
    summary.click()
    page.click(".bundle-contents a:has-text('A talk')")
    assert 0 < page.locator("h1:has-text('A talk')").bounding_box()["y"] < 200
    assert page.locator(".bundle-contents ul").is_hidden()
    if int(page.context.browser.version.partition(".")[0]) >= 131:
        second = PdfReader(io.BytesIO(page.pdf(page_ranges="2"))).pages[0]
        assert re.search(r"2 / \d+", second.extract_text())
