"""What a study's pages conclude, and the files that go with them."""

import csv
import shutil
import subprocess
import sys

import pytest
from invented_studies import invented_study, steady
from page_text import page_text
from pypdf import PdfReader

from fcareport.methods.study_summary import summarise
from fcareport.project.study_files import decode_study
from fcareport.report.environment import make_environment
from fcareport.report.studies.pages import study_sections

TABLE = ",a,b,c\n1,x,x,\n2,,,x\n"
NASTY = ["=1+1", "_$x$ <b>&%", "\\input{x}"]


def first_page(results, **options):
    study = summarise(decode_study(invented_study(results, **options).encode()))
    output, files = next(study_sections("s", study, make_environment({})))
    return page_text(output.fragments["summary"]), page_text(output.pages[0].body), files


@pytest.fixture
def without_plots(monkeypatch):
    monkeypatch.setattr("fcareport.report.studies.pages.measure_plot", lambda *_: None)


CONCLUSIONS = {
    "clear": (
        {"old": steady(6, 0.3), "new": steady(6, 0.1)},
        "Error by cell: new is best. The mean is 10.0% for new and 30.0% for old.\n"
        "The tests over 6 contexts put new ahead of old (adjusted p ≤ 0.032).\n"
        "The answers of all 12 runs passed their check.\n",
    ),
    "Holm asks for more of three methods": (
        {"a": steady(6, 0.1), "b": steady(6, 0.2), "c": steady(6, 0.3)},
        "a ranks first, but the data do not show that it is best. The mean is 10.0% for a and 20.0% for b.\n"
        "With 6 contexts, no difference can be significant. For these methods, that takes at least 7.",
    ),
    "repeats are not contexts": (
        {"a": steady(2, *[0.1] * 20), "b": steady(2, *[0.2] * 20)},
        "With 2 contexts, no difference can be significant.",
    ),
    "one context": (
        {"a": steady(1, *[0.1] * 8), "b": steady(1, *[0.2] * 8)},
        "The tests over 8 repeats on one context put a ahead of b (adjusted p ≤ 0.008).",
    ),
    "ahead of some": (
        {"a": steady(8, 0.1), "b": steady(8, 0.2) | {"c0": [0], "c1": [0]}, "c": steady(8, 0.5)},
        "put a ahead of c (adjusted p ≤ 0.024). They do not put it ahead of b.",
    ),
    "ahead more often, but by less": (
        {"a": steady(5, 0.3) | {"c0": [0.9]}, "b": steady(5, 0.4) | {"c0": [0.1]}, "c": steady(5, 0.95)},
        "a ranks first, but the data do not show that it is best. The mean is 42.0% for a and 34.0% for b. "
        "The best mean is 34.0%, for b. Ranks count how often a method is ahead, and not by how much.",
    ),
    "equal but for rounding": (
        {"a": steady(9, 0.1, 0.2), "b": steady(9, 0.3, 0)},
        "a and b share the first rank. The mean is 15.0% for a and 15.0% for b.\n"
        "The tests over 9 contexts put a ahead of no other method.",
    ),
    "giving up on hard inputs does not pay": (
        {"shy": steady(7, 0, "timeout") | {"c0": [0, 0]}, "whole": steady(7, 0.2, 0.4)},
        "On the 1 context where both have a result, the mean is 30.0% for whole and 0.0% for shy.",
    ),
    "one wrong answer": (
        {"cheat": steady(9, 0) | {"c3": ["wrong"]}, "fair": steady(9, 0.4)},
        "Only fair has results to rank, so nothing is compared.\nLeft unranked for wrong answers: cheat.\n"
        "Of 18 runs, 1 failed.",
    ),
    "nothing works": ({"a": steady(2, "crashed")}, "No method has results that can be ranked.\nOf 2 runs, 2 failed."),
    "no run": ({"a": steady(2)}, "The study was stopped after 0 of 2 runs."),
    "an input that one method missed": (
        {"a": steady(1, 0.2, 0.9), "b": steady(1, 0.3)},
        "The mean is 20.0% for a and 30.0% for b.",
    ),
}


@pytest.mark.parametrize("case", CONCLUSIONS)
def test_the_conclusion(case, without_plots):
    results, words = CONCLUSIONS[case]
    assert words in first_page(results)[0]


def test_times_are_compared_by_their_ratio(without_plots):
    fast, slow = steady(5, 0.001) | {"big": [0.064]}, steady(5, 0.004) | {"big": [0.256]}
    summary, body, _ = first_page({"slow": slow, "fast": fast}, task="concepts")
    assert "fast is best. The mean is 2.00 ms for fast and 8.00 ms for slow. That is 4.0 times as fast." in summary
    assert "| big | 256 | 64.0\n| Geometric mean | 8.00 | 2.00\n| Mean rank | 2.00 | 1.00" in body
    assert "| slow | fast | 0 | 0 | 6 | 0.032 | 0.032 | fast" in body


def test_a_star_needs_the_repeats_and_similarity_is_better_high(without_plots):
    results = {"a": {"x": [1, 3] * 3, "y": [1, 5] * 3, "z": [1] * 5 + ["raised"]}, "b": dict.fromkeys("xyz", [4] * 6)}
    body = first_page(results, task="reduction")[1]
    assert "| x | 2.0±1.1* | 4.0±0.0\n| y | 3.0±2.2 | 4.0±0.0\n| z | — | 4.0±0.0\n| Mean | — | 4.0" in body
    assert "| a | 1 | z | raised an exception" in body
    study = summarise(decode_study(invented_study({"worse": steady(2, 0.5), "better": steady(2, 0.1)}).encode()))
    assert study.measures["similarity"].ranks == {"better": 1, "worse": 2}


def test_a_plot_shows_the_means_and_the_middle_half(monkeypatch):
    from fcareport.draw.plots import PlotFiles

    plots = []
    monkeypatch.setattr(
        "fcareport.report.studies.pages.plot_files", lambda plot: plots.append(plot) or PlotFiles(b"", b"", "")
    )
    errors = {f"c{i}": [error] for i, error in enumerate([0, 0.125, 0.25, 0.375, 0.75])}
    first_page({"a": errors, "broken": steady(5, "crashed")}, hidden=[0.25, 0.5])
    first_page({"a": {"small": [1, 2, 6], "large": [1, "timeout", 1]}}, task="concepts")
    assert plots[0].series == {"a": [pytest.approx((x, 30, 12.5, 37.5)) for x in (25, 50)]}
    assert plots[1].series == {"a": [pytest.approx((5, 3, 1.5, 4))]}
    assert (plots[1].x.label, plots[1].y.label) == ("Concepts", "Time (s)")


def test_names_stay_text_and_the_bytes_repeat(tmp_path):
    results = {name: {context: [0.1 * place, 0.3] for context in NASTY} for place, name in enumerate(NASTY)}
    summary, _, files = first_page(results, hidden=[0.1, 0.2])
    assert files == first_page(results, hidden=[0.1, 0.2])[2]
    assert NASTY[1] in summary
    assert b"_$x$ &lt;b&gt;&amp;%" in files["s/error.svg"]
    assert files["s/error.csv"].decode("utf-8-sig").startswith("context,'=1+1,")
    (tmp_path / "plot.pdf").write_bytes(files["s/error.pdf"])
    pdf = PdfReader(tmp_path / "plot.pdf")
    assert (round(pdf.pages[0].mediabox.width), dict(pdf.metadata or {})) == (227, {})
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    (tmp_path / "error.tex").write_bytes(files["s/error.tex"])
    subprocess.run(["pdflatex", "-halt-on-error", "error.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert "\\input{x}" in PdfReader(tmp_path / "error.pdf").pages[0].extract_text()


def test_the_tables_compile_in_a_paper_of_two_columns(tmp_path, without_plots):
    files = first_page({name: steady(9, 0.1, 0.2) for name in ("first", "second", "third", "fourth")})[2]
    assert "\\midrule\nMean &" in files["s/error.tex"].decode()
    if not shutil.which("pdflatex") or subprocess.run(["kpsewhich", "standalone.sty"], capture_output=True).returncode:
        pytest.skip("pdflatex or the package standalone is not installed")
    names = ["contexts", "error", "error-tests"]
    for name in names:
        (tmp_path / f"{name}.tex").write_bytes(files[f"s/{name}.tex"])
    start = r"\documentclass[twocolumn]{article}\usepackage{standalone,booktabs,array,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(
        start + "".join(rf"Text.\input{{{name}}}" for name in names) + r"\end{document}"
    )
    log = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, check=True, capture_output=True)
    assert b"Overfull" not in log.stdout
    assert "Mean rank" in "".join(page.extract_text() for page in PdfReader(tmp_path / "paper.pdf").pages)


def test_the_table_of_a_site_needs_no_matplotlib(project):
    project.write({"t.csv": TABLE, "t.yaml": "title: Two & three"})
    program = "import sys, fcareport; fcareport.build(*sys.argv[1:], 1); sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", program, project.source, project.site], check=True)
    rows = list(csv.reader(project.page("assets/contexts.csv").lstrip("\ufeff").splitlines()))
    assert dict(zip(*rows, strict=True)) == {
        "context": "t", "objects": "2", "attributes": "3", "density": "0.5",
        "concepts": "4", "implications": "2", "reducts": "2",
    }  # fmt: skip
    assert r"Two \& three & 2 & 3 & 50.0\% & 4 & 2 & 2" in project.page("assets/contexts.tex")
    assert 'href="assets/contexts.tex"' in project.page("index.html")
