"""Authors' pages, their links, and the figures and tables in them."""

import re
import subprocess
import sys
import zipfile

import pytest
from page_text import plain_text

from fcareport.cli import main
from fcareport.commands.check import check

TABLE = ",a,b,c\n1,1,1,0\n2,0,1,1\n3,0,0,1\n"
FILES = {
    "fcareport.yaml": "pages: [course/one.md, methods.md]",
    "data/a.csv": TABLE,
    "b.csv": TABLE,
    "course/one.md": "# Lecture *one* on $\\mathbb K$\n\nAbout closures.",
    "methods.md": "## Proof",
    "private.md": "Unlisted words.",
}


def notes_of(page):
    return re.search(r'(?s)<div class="notes".*', page)[0]


def captions(page):
    return [
        plain_text(caption) for caption in re.findall(r'(?s)<figcaption>(<b class="number">.*?)(?:\n|</figc)', page)
    ]


def test_listed_pages_are_published_and_others_are_not(project):
    result = project.write(FILES).build()
    assert result.errors == result.warnings == []
    assert [(page.path, page.title) for page in result.pages[1:3]] == [
        ("course/one.html", "Lecture one on 𝕂"),
        ("methods.html", "methods"),
    ]
    assert '<a href="../../course/one.html">Lecture one on 𝕂</a>' in project.page("data/a/concepts.html")
    assert '<li data-text="About closures.">' in project.page("index.html")
    assert [project.page(name).count("<h1") for name in ("course/one.html", "methods.html")] == [1, 1]
    assert not any(b"Unlisted" in data for data in project.snapshot(hidden=True).values())


def test_edits_give_the_bytes_of_a_clean_build(project, other_project):
    first = FILES | {"b.md": "![x](../c/lattice.svg) [m](methods.md) [n](new.md)"}
    assert len(project.write(first).build().warnings) == 2
    assert project.write({"methods.md": "Other words."}).build().rebuilt == []
    edits = {"methods.md": "---\ntitle: How\n---\nWords.", "c.csv": TABLE, "new.md": "New."}
    edits["fcareport.yaml"] = "pages: [new.md, methods.md]"
    assert project.write(edits).build().warnings == []
    other_project.write(first | edits).build()
    assert project.snapshot() == other_project.snapshot()


def test_a_page_with_a_false_claim_says_so_in_place_of_its_text(project):
    result = project.write(FILES | {"methods.md": "Unsound words: [9](b.csv#count: objects)"}).build()
    assert result.errors == ['methods.md, line 1: the text says "9", but the data give 3.']
    assert "is not published" in project.page("methods.html")
    assert not any(b"Unsound" in data for data in project.snapshot().values())


def test_links_as_authors_write_them(project):
    links = {
        "course/one.md": {
            "../methods.md#proof": "../methods.html#proof",
            "../data/a.csv": "../data/a/index.html",
            "../b": "../b/index.html",
            "../b/concepts.html": "../b/concepts.html",
            "../index.html": "../index.html",
            "https://example.org/a.md": "https://example.org/a.md",
        },
        "b.md": {
            "methods.md": "../methods.html",
            "methods.html": "../methods.html",
            "../methods.html": "../methods.html",
            "data/a.csv": "../data/a/index.html",
            "data/a/index.html": "../data/a/index.html",
            "index.html": "index.html",
            "../data/a/index.html": "../data/a/index.html",
            "concepts.html#c1": "concepts.html#c1",
            "../index.html": "../index.html",
            "context.csv": "context.csv",
            "#top": "#top",
        },
    }
    texts = {name: " ".join(f"[link]({typed})" for typed in own) for name, own in links.items()}
    assert project.write(FILES | texts).build().warnings == check(project.source, str).warnings == []
    for name, page in {"course/one.md": "course/one.html", "b.md": "b/index.html"}.items():
        assert re.findall(r'href="([^"]*)"[^>]*>link<', project.page(page)) == list(links[name].values())


def test_dead_links_and_wrong_names_are_warnings_with_their_lines(project):
    text = "[a](private.md)\n[b](b/nothing.html)\n[c](#prof)\n![d](b/latice.svg)"
    text += "\n![e](b/concept.table)\n[](b/lattice.svg)\n\n## Proof"
    result = project.write(FILES | {"methods.md": text}).build()
    expected = [
        "list it under `pages:`",
        "leads to no file",
        '"proof"?',
        '"lattice.svg"?',
        '"concepts.table"?',
        "has no number",
    ]
    assert result.errors == []
    for line, (warning, words) in enumerate(zip(sorted(result.warnings), expected, strict=True), 1):
        assert warning.startswith(f"methods.md, line {line}: ")
        assert words in warning


def test_a_dead_anchor_on_another_page_is_a_warning_also_after_that_page_changes(project):
    links = "[a](methods.md#proof) [b](b/concepts.html#c1) [c](b/concepts.html#concept=a)"
    assert project.write(FILES | {"b.md": links}).build().warnings == []
    assert project.write({"methods.md": "## Proofs"}).build().warnings == [
        'b.md, line 1: the link "methods.md#proof" leads to no heading or row of its page. Did you mean "proofs"?'
    ]
    assert main(["build", str(project.source), "-o", str(project.site), "--strict"]) == 1


def test_authors_and_date_are_shown_but_not_in_an_anonymous_bundle(project, capsys):
    header = "---\ntitle: Lecture #1: how\nauthor: Zora <Quill>\ndate: 3 May 1999\ninstitute: Hillside\n---\n"
    files = {"fcareport.yaml": "pages: [a.md]\nauthors: [Ann Novak]", "b.csv": TABLE, "a.md": header + "Words."}
    assert project.write(files).build().pages[1].title == "Lecture #1: how"
    assert "Lecture #1: how Zora <Quill> 3 May 1999 Words." in plain_text(project.page("a.html"))
    bundle = project.folder / "bundle.zip"
    command = ["bundle", str(project.source), "-o", str(bundle), "--anonymous"]
    assert main(command) == 0
    with zipfile.ZipFile(bundle) as archive:
        content = b"".join(archive.read(name) for name in archive.namelist())
    assert b"Lecture #1: how" in content
    assert not re.search(rb"Zora|Quill|May 1999|Hillside", content)
    project.write({"a.md": header + "As Quill showed."})
    assert main(command) != 0
    assert 'a.md, line 7: this may identify an author: "Quill"' in capsys.readouterr().err


def test_figures_and_tables_are_numbered_and_lead_back_to_their_reports(project):
    text = """---
report: ../b.csv
---
See [](../data/a/lattice.svg) and [](concepts.table).

![First, of *[3](#count: objects)*](lattice.svg)
![Second][other]

![Some](concepts.table#rows: 2)

[other]: ../data/a/lattice.svg
"""
    result = project.write(FILES | {"course/one.md": text}).build()
    assert result.errors == result.warnings == []
    page = notes_of(project.page("course/one.html"))
    assert 'See <a href="#figure-2">Figure 2</a> and <a href="#table-1">Table 1</a>.' in page
    assert captions(page) == ["Figure 1 First, of 3", "Figure 2 Second", "Table 1 Some"]
    assert re.findall(r'<figure[^>]* data-report="([^"]*)"', page) == ["b", "data/a", "b"]
    assert re.findall(r'<th scope="row"><a href="([^"]*)"', page) == ["../b/concepts.html#c0", "../b/concepts.html#c1"]
    assert "a part of the table" in page
    assert all((project.site / "course" / path).is_file() for path in re.findall(r'href="([^"#]+)', page))


def test_a_real_image_goes_before_the_generated_figure(project):
    project.write({"b.csv": TABLE, "b.md": "![Mine](lattice.svg)"}).build()
    assert captions(project.page("b/index.html")) == ["Figure 1 Mine"]
    project.write({"lattice.svg": "<svg/>"}).build()
    assert captions(project.page("b/index.html")) == []
    assert 'src="data:image/svg+xml' in project.page("b/index.html")


def test_editing_a_note_with_claims_loads_no_kernel(project):
    project.write(FILES).build()
    project.write({"b.md": "[](#implication: a -> b) $x$ ![c](lattice.svg) ![d](concepts.table)"})
    program = "import sys, fcareport; r = fcareport.build(*sys.argv[1:], 1)\n"
    program += "print(r.rebuilt, r.errors, 'numba' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", program, project.source, project.site], capture_output=True, check=True)
    assert run.stdout.split() == [b"['b.csv']", b"[]", b"False"]


@pytest.mark.parametrize("is_bundled", [False, True])
def test_an_embedded_figure_and_table_are_live(project, browser, is_bundled):

    project.write(FILES | {"methods.md": "![F](data/a/lattice.svg)\n\n![T](b/concepts.table#rows: 2)"}).build()
    file = project.folder / "all.html" if is_bundled else project.site / "methods.html"
    if is_bundled:
        assert main(["bundle", str(project.source), "-o", str(file)]) == 0
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.goto(file.as_uri())
    page.wait_for_selector("main.authored.ready .embedded")
    page.locator(".embedded g.concept ellipse").nth(1).click(force=True)
    page.wait_for_url(re.compile("concept=.*in=data"))
    page.locator(".embedded th button", has_text="Support").click()
    page.wait_for_selector(".embedded tbody.found tr:nth-child(5)")
    page.close()
    assert faults == []
