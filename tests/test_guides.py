"""Follows each guide in docs/guides from top to bottom, as a reader would.

- A fenced block after "Save this as `PATH`:" or "Add this to `PATH`:" goes into that file.
- "Change `A` to `B` in `PATH`" edits a file.
- An `sh` block is run. It may give only the errors and warnings that the guide shows.
- A `text` block must be part of what the last fcareport command printed.
- A quotation must be on a page of the site.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
from definitions import ROOT
from page_text import plain_text

from fcareport.cli import main

STEP = re.compile(
    r"(?:(?P<verb>Save this as|Add this to) `(?P<path>\S+)`:\n\n)?^```(?P<kind>\w+)\n(?P<block>(?s:.*?))^```"
    r"|Change `(?P<old>[^`]+)` to `(?P<new>[^`]+)` in `(?P<edited>\S+)`"
    r"|^> (?P<quotation>.*)",
    re.MULTILINE,
)
TEX_PACKAGES = ["standalone", "longtable", "booktabs", "array", "graphicx"]


def text_of(page):
    return plain_text(Path(page).read_text("utf-8"))


class Keyboard(io.StringIO):
    """Shows what is typed, as a terminal does."""

    def readline(self):
        line = super().readline()
        print(line, end="")
        return line


class Reader:
    def __init__(self, capsys):
        self.capsys = capsys
        self.printed = ""
        self.previewed = None  # the source of a running `serve`
        self.tex_commands = []  # left for the test to run, since TeX may be missing

    def follow(self, guide):
        for step in STEP.finditer(guide):
            if step["path"]:
                with Path(step["path"]).open("w" if step["verb"] == "Save this as" else "a", encoding="utf-8") as file:
                    file.write(step["block"])
            elif step["edited"]:
                path = Path(step["edited"])
                path.write_text(path.read_text("utf-8").replace(step["old"], step["new"]), "utf-8")
            elif step["quotation"]:
                self.find(step["quotation"])
            elif step["kind"] == "text":
                assert step["block"] in self.printed
            else:
                assert step["kind"] == "sh", f"nothing says what to do with {step['block']}"
                for line in step["block"].splitlines():
                    self.run(shlex.split(line), guide)

    def find(self, sentence):
        if self.previewed:
            assert main(["build", self.previewed, "-o", "preview", "--strict", "--jobs", "1"]) == 0
        pages = Path("preview" if self.previewed else "site").rglob("*.html")
        assert any(sentence in text_of(page) for page in pages), f"no page says: {sentence}"

    def run(self, command, guide):
        match command:
            case ["fcareport", "serve", source, "--open"]:
                serve_once(source)
                self.previewed = source
            case ["fcareport", *arguments]:
                self.previewed = None
                self.capsys.readouterr()
                code = main(arguments)
                self.printed = "".join(self.capsys.readouterr())
                problems = re.findall(r"(?m)^(?:error|warning): .*", self.printed)
                assert [problem for problem in problems if problem not in guide] == []
                assert code == (1 if problems else 0)
            case ["python", *arguments]:
                subprocess.run([sys.executable, *arguments], check=True)
            case ["pdflatex", *_]:
                self.tex_commands.append(command)
            case ["cd", folder]:
                os.chdir(folder)
            case ["mkdir", folder]:
                Path(folder).mkdir()
            case ["rm", *files]:
                for file in files:
                    Path(file).unlink()
            case _:
                pytest.fail(f"unknown command: {command}")


def serve_once(source):
    """Start the preview on a free port and without a browser, fetch its first page, and stop it."""
    command = [sys.executable, "-u", "-m", "fcareport", "serve", source, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if "http://" in line)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(re.search(r"http://127\.0\.0\.1:\d+/", line)[0], timeout=60) as page:
                assert page.status == 200
        finally:
            server.terminate()


def guide(name):
    return (ROOT / "docs/guides" / name).read_text("utf-8")


@pytest.fixture
def reader(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Reader(capsys)


def test_the_first_report(reader):
    shutil.copy(ROOT / "contexts/examples/elements.csv", ".")
    reader.follow(guide("first-report.md"))

    for suffix in ("svg", "pdf", "png", "tex"):
        assert Path(f"site/elements/view-energy.{suffix}").exists()
    concepts = Path("site/elements/view-energy.concepts.tex").read_text("utf-8")
    assert re.search(r"solid.*ionisation.* 8\D* & 18 &", concepts)
    assert re.search(r"gas.*ionisation.* 10\D* & 10 & 0 & 0 & 10 ", concepts)
    assert "Compared by state = solid" in text_of("site/elements/index.html")
    assert Path("report.html").exists()
    assert "density" not in text_of("site/elements/scaling.html")


def test_the_paper(reader, tmp_path):
    reader.follow(guide("paper.md"))

    os.chdir(tmp_path / "my-paper")
    assert Path("review/rebuilt/filling/error.csv").read_bytes() == Path("site/filling/error.csv").read_bytes()
    assert "Your Name" in text_of("site/index.html")
    with zipfile.ZipFile("supplement.zip") as bundle:
        assert b"Your Name" not in bundle.read("site/index.html")
        assert "site/attachments/code/experiment.py" in bundle.namelist()

    if not all(map(shutil.which, ["pdflatex", "kpsewhich", "pdftotext"])):
        pytest.skip("all but the article passed; pdflatex or pdftotext is not installed")
    if subprocess.run(["kpsewhich", *(f"{name}.sty" for name in TEX_PACKAGES)], capture_output=True).returncode:
        pytest.skip("all but the article passed; a TeX package is not installed")
    for command in reader.tex_commands:
        subprocess.run(command, stdin=subprocess.DEVNULL, check=True)
    article = subprocess.run(["pdftotext", "paper.pdf", "-"], capture_output=True, check=True).stdout
    for words in (b"Table 1 and Figure 1", b"random 85", b"Mean rank", b"Values hidden"):
        assert words in article


def test_the_course(reader, monkeypatch):
    text = guide("course.md")
    cells = re.findall(r"(?m)^\| \d[^|]*\| (.*?) \|", text)
    replies = " ".join(cells).replace("`", "").split()
    monkeypatch.setattr(sys, "stdin", Keyboard("\n".join(replies) + "\n"))
    Path("contexts").mkdir()
    reader.follow(text)

    assert "They are 1 and 36." in text_of("site/lesson.html")
    assert "Our numbers after the exploration." in text_of("site/lesson.html")
    assert Path("course.html").exists()
