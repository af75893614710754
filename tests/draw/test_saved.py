"""Saved positions. The page's scripts run the same vectors."""

import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest
import samples
from definitions import EXAMPLES, ROOT, context_of, random_context
from figures import faults, figure_of, named

import fcareport
from fcareport.core.bits import members
from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.saved import LEAST_DROP, SavedLayout, SavedNode, name_keys, positions_at
from fcareport.draw.figure import RADIUS

VECTORS = json.loads((ROOT / "tests/vectors/positions.json").read_text("utf-8"))


@pytest.mark.parametrize("case", VECTORS["name_keys"])
def test_name_keys(case):
    assert name_keys(case["names"]) == case["keys"]


@pytest.mark.parametrize("case", VECTORS["drops"])
def test_a_node_stays_below_its_upper_cover(case):
    assert VECTORS["least_drop"] == LEAST_DROP
    points = positions_at({0: (0, case["upper"]), 1: (0, case["wanted"])}, Order(2, [(1, 0)]), np.zeros((2, 2)))
    assert points.tolist() == [[0, case["upper"]], [0, case["lower"]]]


def saved_at(context, points):
    intents = [[context.attributes[m] for m in members(intent)] for intent in concept_lattice(context).intents]
    return SavedLayout(1, [SavedNode(intent, *point) for intent, point in zip(intents, points, strict=False)])


def points_of(figure):
    return np.array([node[:2] for node in figure.nodes])


@pytest.mark.parametrize("seed", range(8))
def test_no_saved_layout_puts_two_nodes_on_one_spot(seed):
    context = random_context(seed, shape=(9, 7))
    points = np.random.default_rng(seed).integers(2, size=(5 + 3 * seed, 2)) * 40.0
    assert not {"same spot", "downward"} & set(faults(figure_of(context, saved=saved_at(context, points))))


def test_a_node_near_an_edge_stays_there_and_shrinks_nothing():
    context, points = context_of(np.eye(2, dtype=bool)), np.array([(0, 0), (1, 50), (2, 100), (0, 200.0)])
    figure = figure_of(context, saved=saved_at(context, points))
    assert figure.radius == RADIUS
    assert np.ptp(points_of(figure) - points, axis=0).tolist() == pytest.approx([0, 0])


def test_spreading_a_diagram_cuts_no_name():
    context = named(random_context(1, shape=(11, 8)), [f"a fairly long name {i}" for i in range(20)])
    figure = figure_of(context, saved=saved_at(context, points_of(figure_of(context)) * 5))
    assert faults(figure) == []
    assert not any(text.in_key or "…" in text.text for text in figure.texts)


def svg_nodes(text):
    circles = [g.find("{*}ellipse") for g in ET.fromstring(text).iterfind(".//{*}g") if g.get("class") == "concept"]
    return np.array([[float(circle.get(key)) for key in ("cx", "cy")] for circle in circles])


def test_saved_positions_survive_an_edit(project):
    context = fcareport.read(EXAMPLES / "papers/shi-example-1.csv")
    concepts = fcareport.concept_lattice(context).to_dataframe()
    nodes = [{"intent": c.intent, "x": 61 * c.Index % 400, "y": -90 * c.support} for c in concepts.itertuples()]
    saved = {tuple(node["intent"]): (node["x"], node["y"]) for node in nodes}
    project.write({"a.layout.json": json.dumps({"format": 1, "nodes": nodes})})
    rows = context.core.row_strings()
    for names, table in (("12345abcde", rows), ("612345edcba", [row[::-1] for row in ["X..X.", *rows]])):
        text = "\n".join(["B", "", str(len(table)), "5", "", *names, *table, ""])
        assert project.write({"a.cxt": text}).build().errors == []
        points, report = svg_nodes(project.page("a/lattice.svg")), project.report("a")
        intents = [tuple(sorted(report["attributes"][m] for m in concept["intent"])) for concept in report["concepts"]]
        shifts = np.array([points[c] - saved[intent] for c, intent in enumerate(intents) if intent in saved])
        assert np.ptp(shifts[:, 0]) < 0.2
        assert table is not rows or np.ptp(shifts[:, 1]) < 0.2
        assert all(points[lower, 1] > points[upper, 1] for lower, upper in report["covers"])


def test_a_broken_layout_is_named(project):
    (error,) = project.write({"a.csv": samples.FILES["table.csv"], "a.layout.json": '{"format": 1}'}).build().errors
    assert error.startswith("a.layout.json: this is no saved layout")
