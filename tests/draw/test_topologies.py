"""The diagrams of the attribute topology."""

import re
from gettext import NullTranslations

import numpy as np
import pytest
from definitions import context_of
from figures import gaps

from fcareport.core.bits import members
from fcareport.draw.diagrams.topologies import topology_diagram, tree_diagram
from fcareport.draw.figure import FONT_SIZE
from fcareport.draw.look import Look
from fcareport.draw.writers.svg import to_svg
from fcareport.methods.topology import Outcome, attribute_topology, search_paths
from fcareport.support.limits import DEFAULT_LIMITS


def topology_of(seed, width):
    return attribute_topology(context_of(np.random.default_rng(seed).random((9, width)) < 0.5))


@pytest.mark.parametrize("width", [3, 5, 7, 9, 11])
def test_each_edge_has_its_objects_on_it_alone_or_in_the_key(width):
    topology = topology_of(width, width)
    context, numbers = topology.context, "123456789"
    figure = topology_diagram(topology, range(len(context.attributes)), numbers)
    names = {text.node: text.text for text in figure.texts if text.role == "attribute"}
    key = [text.text for text in figure.texts if text.in_key]
    shown = dict(zip(key[::2], key[1::2], strict=True))
    lines = {edge: np.linspace(figure.nodes[edge.tail][:2], figure.nodes[edge.head][:2], 600) for edge in figure.edges}
    for text in figure.texts:
        if text.role == "object" and not text.in_key:
            (edge,) = [edge for edge, points in lines.items() if gaps(text, points).min() == 0]
            shown[f"{names[edge.tail]} – {names[edge.head]}:"] = text.text
    assert len(shown) == len(figure.edges)
    for ends, label in shown.items():
        m, n = map(context.attributes.index, ends.removesuffix(":").split(" – "))
        listed, _, more = label.partition(" +")
        shared = [numbers[g] for g in members(context.columns[m] & context.columns[n])]
        assert listed.split(",") == shared[: len(shared) - int(more or 0)]


@pytest.mark.parametrize("width", [6, 11, 16])
def test_a_graph_fits_the_line_and_is_never_shown_with_tiny_labels(width):
    topology = topology_of(width, width)
    names = [f"flipper_length_mm ≥ {190 + m}" for m in range(len(topology.context.attributes))]
    figure = topology_diagram(topology, range(len(names)), "123456789", Look(attribute_names=names))
    assert FONT_SIZE * figure.print_scale >= 7
    least_width = int(re.search(r"min-width: (\d+)px", to_svg(figure))[1])
    assert FONT_SIZE * least_width / figure.width >= 10


def test_the_notes_in_a_tree_are_translated():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    topology = topology_of(1, 7)
    trees = [centre.tree for centre in search_paths(topology, DEFAULT_LIMITS).centres]
    tree = next(tree for tree in trees if any(end.outcome is Outcome.SEEN for end in tree))
    figure = tree_diagram(tree, topology.context.attributes, "123456789", Look(translations=Shouting()))
    noted = {text.node for text in figure.texts if text.text == "FOUND BEFORE"}
    assert noted == {number for number, end in enumerate(tree) if end.outcome is Outcome.SEEN}
