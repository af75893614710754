"""Nested diagrams, against the definition of their pairs."""

import xml.etree.ElementTree as ET
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from definitions import random_context
from figures import faults, invented_table

from fcareport.core.bits import members
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.nested import fits_page, nested_diagram
from fcareport.draw.diagrams.saved import SavedLayout, SavedNode
from fcareport.draw.figure import FONT_SIZE
from fcareport.draw.look import Look
from fcareport.draw.writers.svg import to_svg
from fcareport.methods.nesting import nest

BIRDS = invented_table()
MEASUREMENTS = [
    ("flipper_length_mm", "bill_length_mm"),
    (("flipper_length_mm", 2), ("bill_length_mm", 2)),
    (("flipper_length_mm", 3), ("bill_length_mm", 3)),
]


def nested(outer, inner, **look):
    return nested_diagram(nest(concept_lattice(outer), concept_lattice(inner)), Look(**look))


def is_inside(box, x, y, half_width=0):
    return abs(x - box.x) + half_width <= box.width / 2 and abs(y - box.y) < box.height / 2


def assert_boxes_are_sound(figure):
    size = len(figure.nodes) // len(figure.outer_nodes)
    assert all(is_inside(figure.outer_nodes[i // size], *node[:2]) for i, node in enumerate(figure.nodes))
    for text in figure.texts:
        if not text.in_key:
            box = figure.outer_nodes[text.outer if text.node is None else text.node // size]
            assert is_inside(box, text.x, text.y, text.width / 2)
    for a, b in combinations(figure.outer_nodes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2
    assert all(start[1] > end[1] for edge in figure.outer_edges for start, end in pairwise(figure.outer_line(edge)))


def assert_no_line_meets_a_box(figure):
    for edge in figure.outer_edges:
        for start, end in pairwise(figure.outer_line(edge)):
            points = np.linspace(start, end, 50)[1:-1]
            assert not any(is_inside(box, x, y) for box in figure.outer_nodes for x, y in points)


def counts_of(figure):
    return {text.node: int(text.text) for text in figure.texts if text.role == "count" and not text.in_key}


@pytest.mark.parametrize("inner", MEASUREMENTS)
def test_two_measurements_inside_three_islands_fit_a_page(inner):
    figure = nested(BIRDS("island"), BIRDS(*inner), classes=BIRDS("species")).figure
    assert faults(figure) == []
    assert_boxes_are_sound(figure)
    assert figure.width * figure.print_scale <= 345.001
    assert figure.height * figure.print_scale <= 520
    assert FONT_SIZE * figure.print_scale >= 7.05
    written = "".join(text.text for text in figure.texts).replace(" ", "")
    assert {written.count(name.replace(" ", "")) for name in BIRDS("island", *inner).attributes} == {1}


@pytest.mark.parametrize("seed", range(20))
def test_each_pair_shows_its_objects_and_whether_it_is_a_concept(seed):
    whole, split = random_context(seed, shape=(14, 7)), seed % 5
    diagram = nested(
        whole.select(None, range(split)), whole.select(None, range(split, 7 - seed % 4)), highlight=1, width=2_000
    )
    whole, figure = whole.select(None, range(7 - seed % 4)), diagram.figure
    assert faults(figure) == []
    assert_boxes_are_sound(figure)
    counts = counts_of(figure)
    for i, (node, intent) in enumerate(zip(figure.nodes, diagram.intents, strict=True)):
        extent = whole.extent(intent)
        assert counts.get(i, 0) == extent.bit_count()
        assert node.faint == (whole.intent(extent) != intent)
        assert (node.mark == "marked") == (extent == whole.columns[0] and not node.faint)
    assert sum(not node.faint for node in figure.nodes) == len(concept_lattice(whole))
    assert_no_line_meets_a_box(figure)


PARTS = [("island",), ("island", "flipper_length_mm"), ("species", ("bill_length_mm", 2)), *MEASUREMENTS[:2]]


@pytest.mark.parametrize(("outer", "inner"), list(permutations(PARTS, 2)))
def test_ordinary_pairs_fit_a_page_and_the_rule_says_so(outer, inner):
    nesting = nest(concept_lattice(BIRDS(*outer)), concept_lattice(BIRDS(*inner)))
    figure = nested_diagram(nesting, Look(classes=BIRDS("species"))).figure
    assert fits_page(nesting.outer.order, nesting.inner.order)
    assert figure.width * figure.print_scale <= 345.001
    assert figure.height * figure.print_scale <= 550
    assert FONT_SIZE * figure.print_scale >= 7.05
    assert [fault for fault in faults(figure) if not fault.startswith("wrong side")] == []  # A top's count is raised.
    assert_boxes_are_sound(figure)
    assert_no_line_meets_a_box(figure)
    counts, size = counts_of(figure), len(nesting.inner)
    assert all(count == nesting.counts.flat[node] for node, count in counts.items())
    for o, support in enumerate(nesting.outer.support):
        assert counts.get(o * size, 0) == support


def test_a_longer_line_brings_back_all_counts():
    outer, inner = BIRDS("island", "flipper_length_mm"), BIRDS(*MEASUREMENTS[0])
    filled = np.count_nonzero(nest(concept_lattice(outer), concept_lattice(inner)).counts)
    on_a_page, on_a_poster = (counts_of(nested(outer, inner, width=width).figure) for width in (345, 1_200))
    assert len(on_a_page) < filled <= len(on_a_poster)


def test_moving_a_box_off_the_page_keeps_the_form():
    outer, inner = BIRDS("island", "flipper_length_mm"), BIRDS(*MEASUREMENTS[0])
    saved = SavedLayout(1, [SavedNode([], 0, 0), SavedNode(list(outer.attributes), 900, 3_000)])
    assert counts_of(nested(outer, inner, saved=saved).figure) == counts_of(nested(outer, inner).figure)


def test_the_rule_refuses_a_pair_that_is_too_wide():
    scale = concept_lattice(Context.of("abcdefghijkl", "abcdefghijkl", np.eye(12, dtype=bool)))
    figure = nested_diagram(nest(scale, scale)).figure
    assert not fits_page(scale.order, scale.order)
    assert FONT_SIZE * figure.print_scale < 7


def test_the_svg_numbers_every_pair():
    outer = Context.from_rows("123", "ab", ["X.", ".X", "XX"])
    inner = Context.from_rows("123", "c", ["X", ".", "X"])
    groups = list(ET.fromstring(to_svg(nested(outer, inner).figure)).iterfind(".//{*}g"))
    pairs = [g for g in groups if g.get("class").startswith("pair")]
    assert [(g.get("data-outer"), g.get("data-inner")) for g in pairs] == [(o, i) for o in "0123" for i in "01"]
    assert all(g.find("{*}ellipse") is not None for g in pairs)
    classes = [g.get("class") for g in groups]
    assert [classes.count(name) for name in ("pair concept", "pair faint", "outer", "outer-cover")] == [4, 4, 4, 4]


@pytest.mark.parametrize("spread", [0, 500])
def test_saved_positions_move_the_boxes(spread):
    outer = BIRDS("island")
    intents = concept_lattice(outer).intents
    spots = np.array([(0, 0), (-1, 1), (0.2, 1.3), (1, 1), (0, 2.5)]) * spread
    nodes = [
        SavedNode([outer.attributes[m] for m in members(b)], *spot) for b, spot in zip(intents, spots, strict=True)
    ]
    figure = nested(outer, BIRDS("bill_length_mm"), saved=SavedLayout(1, nodes)).figure
    assert_boxes_are_sound(figure)
    if spread:
        assert np.ptp([box[:2] for box in figure.outer_nodes] - spots, axis=0) == pytest.approx([0, 0], abs=1e-6)
