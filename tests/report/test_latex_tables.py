"""Results as LaTeX."""

import re
import shutil
import subprocess

import pytest

import fcareport
from fcareport.core.context import Context
from fcareport.draw.writers.fca_sty import context_to_cxt
from fcareport.draw.writers.tex import to_tabular
from fcareport.reading.formats.latex import read_latex
from fcareport.report.tables.latex import tables_to_latex
from fcareport.report.tables.matrix import Marks, Matrix
from fcareport.report.tables.names import Naming
from fcareport.support.phrases import ENGLISH

AWKWARD = [
    "a_b & 50% #1",
    r"\input{x}",
    "$x^2$",
    "x < 3",
    "a|b>",
    'say "hi"',
    "¬a",
    "[a]",
    "it's --so",
    "x ≥ 3",
    "a, b",
    "{",
    "~",
    "é",
    "苹果",
]
WESTERN = r""",size,a_b & 50%,\input{x},a_very_long_name_that_has_no_space_anywhere_in_it
[one],small,1,0,1
$two$,large,0,1,1
three,medium,1,1,0
"""
CHINESE = "对象,颜色,有核\n苹果,红,1\n香蕉,黄,0\n葡萄,紫,1\n"


def rows_of(latex):
    body = latex.partition("\\endfoot\n")[2].partition("\\end{longtable}")[0]
    return [line.removesuffix(r" \\").split(" & ") for line in body.splitlines()]


def cross_table(height, width):
    context = Context.from_rows(
        [f"g{g}" for g in range(height)], [f"m{m}" for m in range(width)], ["X" * width] * height
    )
    table = Matrix("table", "Crosses", Naming.of(context), Marks.of(context).cells, most_cells=10**6).table()
    return tables_to_latex([table], ENGLISH)


def test_each_listing_is_offered_beside_its_other_downloads(project):
    project.write({"a.csv": ",a,b,c\n1,1,1,0\n2,0,1,1\n3,0,0,1\n"}).build()
    assert rows_of(project.page("a/implications.tex")) == [["1", r"\{a\}", r"\ensuremath{\to} \{b\}", "1"]]
    concepts = rows_of(project.page("a/concepts.tex"))
    assert len(concepts) == len(project.report("a")["concepts"])
    assert concepts[0][:4] == ["0", r"\{1,{} 2,{} 3\}", r"\ensuremath{\emptyset}", "3"]
    offers = re.findall(r"(?s)<dd>.*?</dd>", project.page("a/downloads.html"))
    assert ["concepts.tex" in offer for offer in offers if "concepts.csv" in offer] == [True]
    assert {"a/reducts.tex", "a/discernibility.tex", "a/context-cxt.tex"} <= project.snapshot().keys()


def test_the_latex_of_the_basis_has_all_its_implications(project):
    project.write({"a.csv": ",a,b,c,d\n1,1,1,0,0\n2,0,1,1,0\n3,0,0,1,0\n", "a.md": "![](implications.table)"}).build()
    supports = [item["support"] for item in project.report("a")["implications"]]
    assert 0 in supports
    assert [int(row[3]) for row in rows_of(project.page("a/implications.tex"))] == supports
    assert project.page("a/index.html").count('href="implications.html#i') == len(supports)


def test_every_table_of_every_page_has_its_latex_and_its_embed(project):
    table = ",a,b,c,class\n1,1,?,0,u\n2,0,1,1,v\n3,1,0,1,u\n4,0,?,1,v\n"
    project.write({"a.csv": table, "a.yaml": "decision: class"}).build()
    names = {
        name[2:-4]
        for name in project.snapshot()
        if re.fullmatch(r"a/.*\.tex", name) and "longtable" in project.page(name)
    }
    assert {"next-closure", "completions", "join-downsets", "consistency", "search-1", "up-arrows"} <= names
    embeds = "\n\n".join(f"![]({name}.table)" for name in names - {"scales"})
    assert project.write({"a.md": embeds}).build().warnings == []
    assert project.page("a/index.html").count('class="embedded tabular"') == len(names - {"scales"})
    steps = rows_of(project.page("a/next-closure.tex"))
    assert len(steps) == len(project.report("a")["next_closure"])


def test_a_scale_of_many_numbers_is_given_by_ranges(project):
    table = "name,weight\n" + "".join(f"g{number},{number}\n" for number in range(1, 21))
    project.write({"a.csv": table, "a.yaml": "scales: {weight: {ordinal: [5, 20]}}"}).build()
    cross = r"\ensuremath{\times}"
    assert rows_of(project.page("a/scales.tex")) == [["1 … 4", "", ""], ["5 … 19", cross, ""], ["20", cross, cross]]


def test_a_table_that_is_cut_short_says_so():
    latex = cross_table(600, 2)
    assert len(rows_of(latex)) == 500
    assert "Shown are the first 500 of 600 rows." in latex
    assert "Shown" not in cross_table(500, 2)


def test_a_wide_table_is_split_and_loses_no_column():
    parts = cross_table(2, 60).split("\\begin{longtable}")[1:]
    assert len(parts) > 1
    assert [[row[0] for row in rows_of(part)] for part in parts] == [["g0", "g1"]] * len(parts)
    assert sum(len(rows_of(part)[0]) - 1 for part in parts) == 60


@pytest.mark.parametrize("name", AWKWARD)
def test_a_context_for_fca_sty_reads_back(name):
    context = Context.from_rows([name, "g"], ["m", name], ["X?", ".X"])
    assert [relation.context for relation in read_latex(context_to_cxt(context))] == [context]


@pytest.mark.parametrize(
    ("table", "engine", "packages", "words"),
    [
        (WESTERN, "pdflatex", [], ["[one]", "$two$", "50%", "input{x}"]),
        (CHINESE, "xelatex", ["fontspec", "xeCJK"], ["苹果", "颜色"]),
    ],
    ids=["western", "chinese"],
)
def test_the_tables_compile_alone_and_within_a_paper(project, table, engine, packages, words):
    packages = ["standalone", "longtable", "booktabs", "array", "graphicx", *packages]
    if not all(map(shutil.which, [engine, "kpsewhich", "pdftotext"])):
        pytest.skip(f"{engine} or pdftotext is not installed")
    if subprocess.run(
        ["kpsewhich", *(f"{name}.sty" for name in [*packages, "geometry"])], capture_output=True, check=False
    ).returncode:
        pytest.skip("a TeX package is not installed")
    project.write({"a.csv": table}).build()
    folder = project.site / "a"
    inputs = "".join(
        rf"\input{{{name}}}" for name in ("concepts", "implications", "reducts", "discernibility", "scales")
    )
    inputs += r"{\newcommand{\fcacaption}{My own.\label{mine}}\input{concepts}}"
    (folder / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage[T1]{{fontenc}}\usepackage{{{','.join(packages)}}}"
        + f"\n\\begin{{document}}\n{inputs}\n\\end{{document}}\n"
    )
    assert project.page("a/concepts.tex").startswith(f"% !TEX program = {engine}")
    for name in ("concepts", "paper"):
        subprocess.run(
            [engine, "-interaction=batchmode", "-halt-on-error", name], cwd=folder, capture_output=True, check=True
        )
        text = subprocess.run(["pdftotext", f"{name}.pdf", "-"], cwd=folder, capture_output=True, check=True).stdout
        assert [word for word in words if word.encode() not in text] == []
        assert b"Overfull" not in (folder / f"{name}.log").read_bytes()
    assert (text.count(b"My own."), b"newlabel{mine}" in (folder / "paper.aux").read_bytes()) == (1, True)


def test_a_long_name_in_a_cross_table_is_wrapped(project):
    name = "a name that goes on " * 4 + "and ends"
    project.write({"a.csv": f",{name},b\n{name},x,\n{'q' * 50},,x\n"}).build()
    assert project.page("a/table.tex").count(rf"\parbox{{6cm}}{{\raggedright{{{name}}}}}") == 2
    assert project.page("a/table.tex").count(r"q\allowbreak{}q") == 2
    assert fcareport.verify_site(project.site).false == []


def test_a_soft_hyphen_takes_no_text_with_it():
    tabular = to_tabular(["p"], ["д\N{SOFT HYPHEN}om", "b"], [["×", ""]])
    assert r" & \fcaletters{0434}{д}om & b \\" in tabular
