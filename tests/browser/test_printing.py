"""What comes out of a printer, read from Chromium's PDF."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from browsing import go
from invented_tables import INVENTED, cross_table

from fcareport.cli import main

pytestmark = pytest.mark.skipif(not shutil.which("pdftohtml"), reason="Poppler is not installed")
WIDE = [f"col{m}z" for m in range(70)]
FILES = {
    "wide.csv": cross_table(["first", "second"], WIDE, ["X." * 35, "XX" * 35]),
    "wide.yaml": "sections: [overview]",
}


def printed(page, folder):
    """Each piece of text on A4 paper, with its size in points."""
    page.pdf(path=folder / "printed.pdf", format="A4")
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", folder / "printed.pdf"]
    root = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sizes = {font.get("id"): int(font.get("size")) / 3 for font in root.iter("fontspec")}
    return [("".join(text.itertext()), sizes[text.get("font")]) for text in root.iter("text")]


def test_a_wide_table_prints_all_its_columns_and_shrinks_nothing_else(project, page):
    project.write(FILES)
    assert main(["bundle", str(project.source), "-o", str(project.folder / "all.html")]) == 0
    go(page, project.folder / "all.html")
    pieces = printed(page, project.folder)
    command = ["pdftotext", project.folder / "printed.pdf", "-"]  # Unlike pdftohtml, it reads turned headings.
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode().partition("The cross table")[2]
    assert [name for name in WIDE if name not in text] == []
    assert "part 2 of" in text
    assert min(size for piece, size in pieces if piece == "×") >= 9
    assert min(size for piece, size in pieces if "says that the object has" in piece) >= 10
    assert page.locator(".table-parts").count() == 0
    assert page.locator("table.working").last.is_visible()


def test_folded_parts_print_as_the_reader_left_them(project, page):
    project.write({"a.csv": INVENTED["shi.csv"], "a.yaml": "sections: [concepts]"}).build()
    go(page, project.site / "a/concepts.html")
    fold = page.locator("details:not([open])").first
    fold.evaluate("fold => fold.append('Inside the fold')")
    assert "Inside the fold" not in dict(printed(page, project.folder))
    fold.locator("summary").click()
    assert "Inside the fold" in dict(printed(page, project.folder))
