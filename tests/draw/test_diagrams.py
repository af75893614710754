"""Line diagrams: labels, the key, counts, classes and marks."""

from dataclasses import replace
from gettext import NullTranslations
from itertools import combinations, pairwise

import numpy as np
import pytest
from definitions import context_of, random_context
from figures import faults, figure_of, invented_table, named

from fcareport.core.arrows import arrows
from fcareport.core.bits import members
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.labels import marker
from fcareport.draw.diagrams.lattices import generator_diagram, lattice_diagram
from fcareport.draw.diagrams.lettering import name_lines, shortened, text_width, wrapped
from fcareport.draw.diagrams.tallies import COLOURS, Pies, count_text
from fcareport.draw.figure import FONT_SIZE, INK, WHITE
from fcareport.draw.look import Look
from fcareport.settings.views import FigureSettings
from fcareport.support.phrases import ENGLISH

NAMES = [f"a fairly long name {i}" if i % 3 else f"哺乳动物{i}" for i in range(200)]
BIRDS = invented_table()
VIEWS = [
    BIRDS("flipper_length_mm", "bill_length_mm"),
    BIRDS("island", "flipper_length_mm"),
    BIRDS(("flipper_length_mm", 3), ("bill_length_mm", 3)),
    BIRDS("island", ("bill_length_mm", 3)),
]


def contexts_of_size(least, most):
    shapes = [np.eye(12, dtype=bool), np.eye(40, dtype=bool), np.tri(35, dtype=bool), np.tri(60, dtype=bool)]
    shapes += [~np.eye(size, dtype=bool) for size in (4, 5, 6, 7)]
    shapes += [np.random.default_rng(seed).random((50, 45)) < 0.035 for seed in range(3)]
    shapes += [np.random.default_rng(seed).random((20, 12)) < 0.45 for seed in range(3)]
    contexts = [*map(context_of, shapes), *(random_context(seed, shape=(11, 8)) for seed in range(14))]
    sized = [(len(concept_lattice(context)), named(context, NAMES)) for context in contexts]
    return [pytest.param(context, id=str(size)) for size, context in sized if least <= size <= most]


def words_at(figure, node, role):
    """The names at a node without their spaces, from the key where the node refers to it."""
    own = " ".join(text.text for text in figure.texts if text.node == node and text.role == role)
    key = [text.text for text in figure.texts if text.in_key and text.role in ("attribute", "object")]
    starts = [i for i, line in enumerate(key) if line.startswith("[")]
    for start, end in pairwise([*starts, len(key)]):
        if own.endswith(key[start]):
            own = "".join(key[start + 1 : end])
    return own.replace(" ", "")


def assert_every_name_stands_at_its_concept(context, figure):
    lattice = concept_lattice(context)
    for node, (extent, intent) in enumerate(zip(lattice.extents, lattice.intents, strict=True)):
        above = [name for name, column in zip(context.attributes, context.columns, strict=True) if column == extent]
        below = [name for name, row in zip(context.objects, context.rows, strict=True) if row == intent]
        assert words_at(figure, node, "attribute") == ",".join(above).replace(" ", "")
        assert words_at(figure, node, "object") == ",".join(below).replace(" ", "")


@pytest.mark.parametrize("context", contexts_of_size(1, 35))
def test_a_small_lattice_fits_the_line_of_an_article_with_all_its_names(context):
    figure = figure_of(context)
    assert faults(figure) == []
    assert figure.width * figure.print_scale <= 345.001
    assert FONT_SIZE * figure.print_scale >= 7.05
    assert_every_name_stands_at_its_concept(context, figure)


@pytest.mark.parametrize("context", contexts_of_size(36, 150))
def test_a_larger_lattice_has_no_faults_and_loses_no_name(context):
    figure = figure_of(context)
    assert faults(figure) == []
    assert_every_name_stands_at_its_concept(context, figure)


def test_few_lines_of_text_have_an_edge_through_them():
    names = [
        f"{first} and {second}" for first in ("leaves", "many roots", "sap") for second in ("bark", "fruit", "seeds")
    ]
    struck = total = 0
    for seed in range(12):
        figure = figure_of(named(random_context(seed, shape=(8, 6)), names))
        ends = [(figure.nodes[edge.tail][:2], figure.nodes[edge.head][:2]) for edge in figure.edges]
        points = np.vstack([np.zeros((0, 2)), *(np.linspace(*pair, 200) for pair in ends)])
        total += len(figure.texts)
        struck += sum((abs(points - text[:2]) < [text.width / 2, 5]).all(axis=1).any() for text in figure.texts)
    assert struck <= total / 20


def test_long_lists_and_long_names_go_whole_into_the_key():
    context = Context.of(NAMES[:150], ["word " * 150 + "end", "b"], np.random.default_rng(0).random((150, 2)) < 0.3)
    figure = figure_of(context)
    assert faults(figure) == []
    assert {"[A]", "[B]"} <= {text.text for text in figure.texts if text.in_key}
    assert_every_name_stands_at_its_concept(context, figure)


@pytest.mark.parametrize("shape", [(0, 0), (0, 2), (2, 0), (1, 1)])
@pytest.mark.parametrize("labels", ["names", "shares"])
def test_the_smallest_contexts_are_drawn(shape, labels):
    context = context_of(np.zeros(shape, bool))
    assert faults(figure_of(context, labels=labels, classes=context)) == []


@pytest.mark.parametrize("width", [240, 345, 470])
def test_the_figure_keeps_to_the_width_asked_for(width):
    figure = figure_of(VIEWS[0], labels="counts", classes=BIRDS("species"), width=width)
    assert faults(figure) == []
    assert figure.width * figure.print_scale <= width + 0.001
    assert FONT_SIZE * figure.print_scale >= 7.05


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_shows_the_count_and_the_classes_of_each_extent(view):
    species = BIRDS("species")
    figure = figure_of(view, labels="counts", classes=species)
    assert faults(figure) == []
    assert FONT_SIZE * 1200 / max(figure.width, figure.height) >= 12
    legend = [text.text for text in figure.texts if text.in_key]
    assert legend == [*species.attributes, "n", "number of objects"]
    assert not any(text.role == "object" for text in figure.texts)
    for node, extent in enumerate(concept_lattice(view).extents):
        assert words_at(figure, node, "count") == str(extent.bit_count())
        sizes = species.crosses[members(extent)].sum(axis=0)
        shares = {
            swatch.colour: size / sizes.sum() for swatch, size in zip(figure.swatches, sizes, strict=True) if size
        }
        assert dict(figure.nodes[node].wedges) == pytest.approx(shares, abs=0.005)


def test_an_iceberg_counts_whole_extents():
    iceberg = concept_lattice(VIEWS[0], min_support=100)
    figure = lattice_diagram(iceberg, arrows(VIEWS[0]), Look(labels="counts")).figure
    assert [int(words_at(figure, node, "count")) for node in range(len(iceberg))] == iceberg.support.tolist()


def test_the_generators_carry_every_name():
    context = random_context(3, shape=(11, 8))
    diagram = generator_diagram(context, arrows(context), 50)
    assert generator_diagram(context, arrows(context), len(diagram.intents) - 1) is None
    for name, row in zip(context.objects, context.rows, strict=True):
        assert name in words_at(diagram.figure, diagram.intents.index(row), "object").split(",")


def test_a_share_is_never_rounded_to_none_or_all():
    shares = [count_text(count, 1000, "shares") for count in (0, 1, 5, 344, 996, 1000)]
    assert shares == ["0%", "<1%", "1%", "34%", ">99%", "100%"]
    assert count_text(8124, 9000, "counts") == "8,124"


def slices(attributes, rows):
    pies = Pies.of(Context.from_rows([str(g) for g in range(len(rows))], attributes, rows), ENGLISH)
    return {part.name: members(part.objects) for part in pies.slices}


def test_the_slices_of_a_pie_partition_the_objects():
    overlapping = {"a": [0], "b": [1], "a + b": [2], "no class": [3], "class unknown": [4, 5]}
    assert slices("ab", ["X.", ".X", "XX", "..", "?.", "X?"]) == overlapping
    assert slices(["ill"], ["X", "."]) == {"ill": [0], "not ill": [1]}
    many = slices("abcdefgh", ["." * m + "X" + "." * (7 - m) for m in (0, 1, 2, 3, 4, 5, 6, 7, 7, 7, 6)])
    assert many == {"h": [7, 8, 9], "g": [6, 10], "a": [0], "b": [1], "c": [2], "all others": [3, 4, 5]}


def test_a_class_keeps_its_colour_among_fewer_objects():
    species = BIRDS("species")
    whole, objects = Pies.of(species, ENGLISH), members(species.columns[2])
    assert whole.select(objects).legend() == whole.legend()[2:]
    assert members(whole.select(objects).slices[2].objects) == list(range(len(objects)))


def test_the_classes_differ_in_greyscale():
    figure = replace(figure_of(VIEWS[0]), printing=FigureSettings(greyscale=True))
    for colours in COLOURS:
        greys = [int(figure.colour(colour)[1:3], 16) for colour in colours]
        assert all(lighter - darker >= 30 for darker, lighter in pairwise(greys))


@pytest.mark.parametrize("seed", range(4))
def test_filled_halves_are_the_irreducibles_and_a_highlight_marks_what_is_comparable(seed):
    context = random_context(seed, shape=(8, 6))
    lattice, figure = concept_lattice(context), figure_of(context, highlight=0b10)
    order, chosen = lattice.order, lattice.with_extent(context.columns[1])
    for c, node in enumerate(figure.nodes):
        upper, lower = [wedge.colour for wedge in node.wedges] or [WHITE, WHITE]
        assert (upper == INK["upper"], lower == INK["object"]) == (len(order.uppers[c]) == 1, len(order.lowers[c]) == 1)
        is_comparable = order.is_below(c, chosen) or order.is_below(chosen, c)
        assert node.mark == ("marked" if c == chosen else "related" * is_comparable)
    for edge in figure.edges:
        assert bool(edge.mark) == (order.is_below(edge.head, chosen) or order.is_below(chosen, edge.tail))


def test_a_witness_is_joined_by_chains():
    figure = figure_of(context_of(~np.eye(3, dtype=bool)), marked=[0, 7])
    assert [node.mark for node in figure.nodes] == ["marked", *[""] * 6, "marked"]
    chain = sorted(edge[:2] for edge in figure.edges if edge.mark)
    assert [lower for lower, _ in chain] == [*(upper for _, upper in chain[1:]), 7]
    assert chain[0][1] == 0


def test_repeated_names_keep_their_subscripts():
    context = Context.from_rows(["a", "b", "a"], ["m", "m", ""], ["X..", ".X.", "..X"])
    assert {text.text for text in figure_of(context).texts} == {"a₁", "b", "a₃", "m₁", "m₂", "(no name)"}
    assert "m₇" in {text.text for text in figure_of(context, attribute_names=["m₇", "x", "y"]).texts}
    assert shortened("a name that is far too long₁₂", 80).endswith("…₁₂")


def test_the_words_of_a_legend_are_translated():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    assert figure_of(VIEWS[0], labels="counts", translations=Shouting()).texts[-1].text == "NUMBER OF OBJECTS"


def test_wrapping():
    assert text_width("哺乳") == 2 * FONT_SIZE
    assert name_lines(["one rather long name", "b", "c"], 80) == ["one rather", "long name,", "b, c"]
    assert wrapped("flipper_length_mm ≥ 197", 125) == ["flipper_length_mm", "≥ 197"]
    assert [marker(number) for number in (0, 25, 26, 701, 702)] == ["[A]", "[Z]", "[AA]", "[ZZ]", "[AAA]"]
    assert all(marker(a) != marker(b) for a, b in combinations(range(60), 2))
