"""Layouts, saved positions and exports."""

import json
import shutil
import subprocess
import xml.etree.ElementTree as ET
from itertools import combinations, product

import numpy as np
import pytest
import samples
from definitions import EXAMPLES, context_of, random_context

import fcareport
from fcareport.core.arrows import arrows
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.draw.diagrams.lettering import name_lines, text_width
from fcareport.draw.figure import FONT_SIZE, LINE_HEIGHT
from fcareport.draw.writers.graphviz import Rendering, letters_without_font
from fcareport.reading.formats.write import to_burmeister

AWKWARD = ["a_b $5 50% R&D", "{x} \\N C:\\", '"<b>&amp;" #1', "[1] ~^ -- 'größer'", "x ≥ 2"]


def figure_of(context):
    return lattice_diagram(concept_lattice(context), arrows(context)).figure


def named(context, names):
    height, width = context.crosses.shape
    return fcareport.Context.of(names[:height], names[::-1][:width], context.crosses)


def chains(*lengths):
    return context_of(
        [
            [at >= k for at, n in zip(point, lengths, strict=True) for k in range(1, n)]
            for point in product(*map(range, lengths))
        ]
    )


def directions(figure):
    return {tuple(np.round(np.subtract(figure.nodes[e.head][:2], figure.nodes[e.tail][:2]), 3)) for e in figure.edges}


def small_lattices():
    names = [f"a fairly long name {i}" if i % 3 else f"哺乳动物{i}" for i in range(100)]
    shapes = [np.eye(40, dtype=bool), np.tri(60, dtype=bool), ~np.eye(6, dtype=bool)]
    shapes += [np.random.default_rng(seed).random((50, 45)) < 0.035 for seed in range(8)]
    contexts = [*map(context_of, shapes), *(random_context(seed, shape=(11, 8)) for seed in range(12))]
    return [named(context, names) for context in contexts if len(concept_lattice(context)) <= 70]


@pytest.mark.parametrize("context", small_lattices(), ids=lambda context: str(len(concept_lattice(context))))
def test_nothing_overlaps_and_every_cover_goes_upward(context):
    figure = figure_of(context)
    points = np.array([node[:2] for node in figure.nodes])
    assert FONT_SIZE * 1200 / max(figure.width, figure.height) >= 9
    for edge in figure.edges:
        start, along = points[edge.tail], points[edge.head] - points[edge.tail]
        nearest = start + np.clip((points - start) @ along / (along @ along), 0, 1)[:, None] * along
        assert along[1] < 0
        assert (np.linalg.norm(points - nearest, axis=1) < figure.radius).sum() == 2
    for a, b in combinations(figure.texts, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= LINE_HEIGHT - 1
    for text in figure.texts:
        gaps = np.maximum(abs(points - text[:2]) - [text.width / 2, 6], 0)
        assert np.linalg.norm(gaps, axis=1).min() >= figure.radius
        assert (text.y < points[text.node, 1]) == (text.role == "attribute")


@pytest.mark.parametrize("lengths", [(9,), (2, 2, 2), (4, 5), (3, 3, 2), (2, 2, 2, 2)])
def test_a_product_of_chains_has_one_direction_for_each(lengths):
    assert len(directions(figure_of(chains(*lengths)))) == len(lengths)


def test_labels_wrap_and_long_lists_are_shortened():
    assert text_width("哺乳") == 2 * FONT_SIZE
    assert name_lines(["one rather long name"], 80) == ["one rather", "long name"]


def svg_nodes(text):
    groups = [g for g in ET.fromstring(text).iterfind(".//{*}g") if g.get("class") == "concept"]
    circles = {int(g.get("data-node")): g.find("{*}ellipse") for g in groups}
    return np.array([[float(circles[c].get(key)) for key in ("cx", "cy")] for c in sorted(circles)])


def test_names_stay_text_in_svg():
    names = ["\\N", "C:\\", '"q"', "<b>", "&amp;", "a -- b", "猫", "\\l\\n"]
    svg = fcareport.concept_lattice(named(context_of(np.eye(4, dtype=bool)), names)).to_svg()
    assert sorted(text.text for text in ET.fromstring(svg).iterfind(".//{*}text")) == sorted(names)
    assert (len(svg_nodes(svg)), svg.count('class="cover"')) == (6, 8)


def test_a_letter_that_no_font_has_is_noticed():
    figure = figure_of(fcareport.Context.from_rows(["a\U0003134a"], ["b"], ["X"]))
    assert letters_without_font(figure, Rendering(figure).pdf()) == "\U0003134a"


def test_saved_positions_survive_an_edit(project):
    context = fcareport.read(EXAMPLES / "papers/shi-example-1.csv")
    concepts = fcareport.concept_lattice(context).to_dataframe()
    nodes = [{"intent": c.intent, "x": 61 * c.Index % 400, "y": -90 * c.support} for c in concepts.itertuples()]
    saved = {tuple(node["intent"]): (node["x"], node["y"]) for node in nodes}
    project.write({"a.layout.json": json.dumps({"format": 1, "nodes": nodes})})
    edited = fcareport.Context.from_rows("612345", "edcba", [row[::-1] for row in ["X..X.", *context.row_strings()]])
    for version in (context, edited):
        assert project.write({"a.cxt": to_burmeister(version)}).build().errors == []
        points, report = svg_nodes(project.page("a/lattice.svg")), project.report("a")
        intents = [tuple(sorted(report["attributes"][m] for m in concept["intent"])) for concept in report["concepts"]]
        shifts = {
            tuple(np.round(points[c] - saved[intent]))
            for c, intent in enumerate(intents)
            if intent in saved and version is context
        }
        assert len(shifts) <= 1
        assert len({round(points[c, 0] - saved[intent][0]) for c, intent in enumerate(intents) if intent in saved}) == 1
        assert all(points[lower, 1] > points[upper, 1] for lower, upper in report["covers"])


def test_a_broken_layout_is_named(project):
    (error,) = project.write({"a.csv": samples.FILES["table.csv"], "a.layout.json": '{"format": 1}'}).build().errors
    assert error.startswith("a.layout.json: this is no saved layout")


@pytest.mark.parametrize(("engine", "extra"), [("pdflatex", "plain"), ("xelatex", "哺乳类")])
def test_the_tex_exports_compile(engine, extra, project):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"{engine} or pdftotext is not on the PATH")
    project.write({"a.cxt": to_burmeister(named(random_context(5, shape=(6, 6)), [*AWKWARD, extra]))}).build()
    for name in ("lattice", "table", "arrows"):
        source = project.site / "a" / f"{name}.tex"
        assert source.read_text().startswith(f"% !TEX program = {engine}")
        run = subprocess.run(
            [engine, "-halt-on-error", "-interaction=nonstopmode", source], cwd=project.folder, capture_output=True
        )
        assert run.returncode == 0, run.stdout[-1500:]
        assert b"Missing character" not in (project.folder / f"{name}.log").read_bytes()
        text = subprocess.run(
            ["pdftotext", f"{name}.pdf", "-"], cwd=project.folder, capture_output=True, text=True
        ).stdout
        assert all(piece in text for piece in ("a_b", "$5", "50%", "R&D", "{x}", "C:\\", extra))
