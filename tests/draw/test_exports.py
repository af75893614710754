"""The five formats of a figure, and LaTeX."""

import re
import shutil
import subprocess
import time
import xml.etree.ElementTree as ET
from io import BytesIO

import numpy as np
import pytest
from definitions import context_of, random_context
from figures import figure_of, invented_table, named
from PIL import Image
from pypdf import PdfReader, PdfWriter

from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.nested import nested_diagram
from fcareport.draw.engine import parsed_graph
from fcareport.draw.look import Look
from fcareport.draw.writers.exports import export
from fcareport.draw.writers.graphviz import Rendering, bare_pdf
from fcareport.draw.writers.svg import to_svg
from fcareport.draw.writers.tex import escape, standalone_document, to_tabular
from fcareport.draw.writers.tikz import to_tikz
from fcareport.methods.nesting import nest

AWKWARD = ["a_b $5 50% R&D", "{x} \\N C:\\", '"<b>&amp;" #1', "[1] ~^ -- 'größer'", "x ≥ 2"]
BIRDS = invented_table()


def view(**look):
    return figure_of(BIRDS("island", "bill_length_mm"), labels="counts", classes=BIRDS("species"), highlight=1, **look)


def test_names_stay_text_in_svg():
    names = ["\\N", "C:\\", '"q"', "<b>", "&amp;", "a -- b", "猫", "\\l\\n"]
    root = ET.fromstring(to_svg(figure_of(named(context_of(np.eye(4, dtype=bool)), names))))
    assert sorted(text.text for text in root.iterfind(".//{*}text")) == sorted(names)
    assert not any(element.get("id") for element in root.iter())


def test_the_svg_has_the_concepts_in_order_and_each_cover_between_its_ends():
    figure = view()
    groups = list(ET.fromstring(to_svg(figure)).iterfind(".//{*}g"))
    circles = [g.find("{*}ellipse") for g in groups if "concept" in g.get("class").split()]
    points = np.array([[float(circle.get("cx")), float(circle.get("cy")) + figure.height] for circle in circles])
    assert abs(points - [node[:2] for node in figure.nodes]).max() < 0.1
    covers = {(int(g.get("data-lower")), int(g.get("data-upper"))): g for g in groups if "cover" in g.get("class")}
    assert set(covers) == {edge[:2] for edge in figure.edges}
    for ends, group in covers.items():
        path = np.array(re.findall(r"[-\d.]+", group.find("{*}path").get("d")), float).reshape(2, 2)
        assert abs(path + np.array([0, figure.height]) - points[list(ends)]).max() < 0.1
    pills = [g for g in groups if g.get("class") == "label count" and g.find("{*}rect") is not None]
    assert len(pills) == len(circles)


def test_a_key_too_long_for_a_screen_is_in_the_files_only():
    exports = export(figure_of(Context.of([f"patient {g}" for g in range(600)], "a", np.ones((600, 1), bool))))
    assert b"patient 599" in exports.files["svg"]
    assert "patient 599" not in exports.svg
    assert "The downloads of this figure list these names." in exports.svg


def test_the_dot_file_renders_by_itself():
    figure = view()
    svg = parsed_graph(Rendering(figure).dot).draw(format="svg", prog="nop2")
    assert [text.text for text in ET.fromstring(svg).iterfind(".//{*}text")] == [text.text for text in figure.texts]


def test_the_png_is_white_and_shows_each_class_where_it_belongs():
    figure = view()
    picture = Image.open(BytesIO(Rendering(figure).png())).convert("RGB")
    assert picture.getpixel((1, 1)) == (255, 255, 255)
    scale = picture.width / figure.width
    for node in figure.nodes:
        turn = 0
        for colour, share in node.wedges:
            angle, turn = 2 * np.pi * (turn + share / 2), turn + share
            pixel = picture.getpixel((scale * (node.x + 7 * np.cos(angle)), scale * (node.y - 7 * np.sin(angle))))
            assert share < 0.15 or abs(np.subtract(pixel, list(bytes.fromhex(colour[1:])))).max() < 16


def test_greyscale_leaves_no_colour():
    files = export(view(greyscale=True)).files
    for suffix, pattern in (("svg", r'"#(\w{6})"'), ("dot", r"#(\w{6})"), ("tex", r"HTML\}\{(\w{6})")):
        assert {code[:2] * 3 == code for code in re.findall(pattern, files[suffix].decode())} == {True}
    assert np.ptp(np.array(Image.open(BytesIO(files["png"])).convert("RGB")), axis=2).max() == 0


@pytest.mark.parametrize("width", [250, 345])
def test_the_pdf_has_its_printed_size_and_no_border(width):
    figure = view(width=width)
    page = PdfReader(BytesIO(Rendering(figure).pdf())).pages[0].mediabox
    assert page.width <= width * 72 / 72.27
    assert (page.width, page.height) == pytest.approx(
        np.array([figure.width, figure.height]) * figure.print_scale, 0.01
    )


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_the_files_do_not_depend_on_the_time_zone(monkeypatch):
    first = export(view())
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "XXX-5:30")
        time.tzset()
        second = export(view())
    time.tzset()
    assert first == second


def test_a_pdf_loses_whatever_its_maker_said_of_itself():
    pdf = Rendering(view()).pdf()
    writer = PdfWriter(clone_from=BytesIO(pdf))
    writer.add_metadata({"/Producer": "Quartz PDFContext", "/CreationDate": "D:20200101Z", "/ModDate": "D:20200101Z"})
    writer.generate_file_identifiers()
    writer.write(signed := BytesIO())
    assert not re.search(rb"Quartz|Producer|Date|/ID", bare_pdf(signed.getvalue()))
    assert not re.search(rb"Producer|Date", pdf)


def test_only_a_letter_that_no_font_has_is_reported():
    figure = figure_of(Context.from_rows(["a\U0003134a é ≥"], ["Ω Ж ř"], ["X"]))
    assert export(figure).missing_letters == "\U0003134a"


def compiled(source, folder, engine=None):
    """The PDF's page and the log."""
    engine = engine or source.split("\n")[0].removeprefix("% !TEX program = ")
    if not (shutil.which(engine) and shutil.which("kpsewhich")):
        pytest.skip(f"{engine} is not on the PATH")
    packages = ",".join(["standalone", *re.findall(r"^\\usepackage(?:\[.*\])?\{(.*)\}", source, re.MULTILINE)])
    needed = [f"{package}.sty" for package in packages.split(",")]
    for file in needed + ["FandolSong-Regular.otf"] * ("xeCJK.sty" in needed):
        if subprocess.run(["kpsewhich", file], capture_output=True).returncode:
            pytest.skip(f"TeX lacks {file}")
    (folder / "test.tex").write_text(source, "utf-8")
    command = [engine, "-halt-on-error", "-interaction=nonstopmode", "test.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True)
    assert run.returncode == 0, run.stdout[-1500:]
    return PdfReader(folder / "test.pdf").pages[0], (folder / "test.log").read_text("utf-8", "replace")


@pytest.mark.parametrize(("engine", "extra"), [("pdflatex", "plain"), ("xelatex", "哺乳类")])
def test_the_tex_exports_compile(engine, extra, tmp_path):
    context = named(random_context(5, shape=(6, 6)), [*AWKWARD, extra])
    for source in (to_tikz(figure_of(context)), to_tabular(context.objects, context.attributes, context.row_strings())):
        assert source.startswith(f"% !TEX program = {engine}")
        page, log = compiled(source, tmp_path)
        assert "Missing character" not in log
        assert all(piece in page.extract_text() for piece in ("a_b", "$5", "50%", "R&D", "{x}", "C:\\"))


def test_xelatex_drops_no_symbol(tmp_path):
    """A symbol is set in some font, or else shown by its code."""
    page, log = compiled(standalone_document("graphicx", [escape("A ⊂ B ✓ ☂\ufe0f ⟂ Жук \U000f0001")]), tmp_path)
    text = page.extract_text()
    assert "Missing character" not in log
    assert all(symbol in text or f"[U+{ord(symbol):04X}]" in text for symbol in "✓☂⟂у")
    assert "[U+F0001]" in text
    assert "No font has U+F0001" in log


def test_subscripts_and_relations_need_no_xelatex():
    source = to_tabular(["a", "b ⊂ c", "a"], ["m"], ["X", "X", "X"])
    assert source.startswith("% !TEX program = pdflatex")
    assert all(piece in source for piece in (r"a\textsubscript{1}", r"a\textsubscript{3}", r"\ensuremath{\subset}"))


def test_a_nested_diagram_fits_the_line_of_an_article(tmp_path):
    sides = BIRDS("island"), BIRDS("flipper_length_mm", "bill_length_mm")
    source = to_tikz(nested_diagram(nest(*map(concept_lattice, sides)), Look(classes=BIRDS("species"))).figure)
    (tmp_path / "nested.tex").write_text(source, "utf-8")
    preamble = [r"\documentclass{article}", r"\usepackage{standalone,tikz,helvet}", r"\begin{document}"]
    body = [r"\begin{figure}[p]\centering\input{nested}\caption{Birds}\end{figure}", r"\end{document}"]
    page, log = compiled("\n".join(preamble + body), tmp_path, "pdflatex")
    assert "Overfull" not in log
    assert "Float too large" not in log
    sizes = []
    page.extract_text(visitor_text=lambda text, _, __, ___, size: sizes.append(size) if "island" in text else None)
    assert min(sizes) >= 7


def test_only_the_formats_asked_for_are_made():
    figure = figure_of(Context.from_rows("12", "ab", ["X.", ".X"]))
    everything, some = export(figure), export(figure, ["svg", "tex"])
    assert some.files == {suffix: everything.files[suffix] for suffix in ("svg", "tex")}
    assert some.svg == everything.svg
    assert some.svg.startswith(f'<svg class="diagram" width="{figure.width}" height="{figure.height}"')
