"""Reading and writing the `cxt` environment of LaTeX's fca.sty."""

import shutil
import subprocess

import pytest
from reading_helpers import summary

from fcareport.core.context import Context
from fcareport.draw.writers.fca_sty import context_to_cxt
from fcareport.draw.writers.tex import escape
from fcareport.reading.formats.latex import read_latex
from fcareport.support.messages import InputError

ONLY_IN_T1 = '5" «Þórður» Ðað þ'


def environment(body):
    return f"\\begin{{cxt}}\n\\att{{a}}\\att{{b}}\\att{{c}}\n{body}\n\\end{{cxt}}\n"


@pytest.mark.parametrize("cells", ["x&&x", " X & . & x ", r"$\times$ & {} & \ensuremath{\times}", r"x&$\nearrow$&x"])
def test_a_free_object_has_its_cells_between_ampersands(cells):
    assert summary(environment(rf"\obj{{.x.}}{{g}}\freeobj{{{cells}}}{{h}}"), "tex") == "g|h / a|b|c / .X.|X.X"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r"\cxtinput{planets.cxt}", r"\\cxtinput takes the context from another file"),
        (r"\obj{x..}{g}\input{rows}", r"\\input takes the context from another file"),
        (r"\freeobj{x&x}{h}", "the row has 2 cells"),
        (r"\freeobj{xx&x}{h}", 'expected one sign in each cell, found "xx"'),
        (r"\freeobj{x&7&x}{h}", 'expected only x, . and arrows, found "7"'),
    ],
)
def test_what_cannot_be_read_is_refused(body, cause):
    with pytest.raises(InputError, match=f"line 3: {cause}"):
        summary(environment(body), "tex")


def test_the_sign_for_unknown_is_declared_where_it_is_used():
    incomplete, complete = (Context.from_rows([ONLY_IN_T1], ["m"], [row]) for row in "?X")
    assert r"\ifdefined\fcaProvideContextChar\fcaProvideContextChar ?{?}\fi" in context_to_cxt(incomplete)
    assert context_to_cxt(complete).startswith(r"\begin{cxt}")
    assert read_latex(context_to_cxt(incomplete))[0].context == incomplete


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_escaped_text_needs_no_package(tmp_path):
    letters = "".join(map(chr, [*range(32, 127), *range(161, 256)]))
    body = rf"\section{{{escape(ONLY_IN_T1)}}}{escape(letters)}"
    (tmp_path / "a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "-draftmode", "a"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert run.returncode == 0, run.stdout
