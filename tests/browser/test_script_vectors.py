"""The scripts give the same answers as Python, on shared vectors and on every kind of lattice."""

import json
from decimal import Decimal

import numpy as np
import pytest
from definitions import ROOT

from fcareport.core.bits import bits_of, members
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.lattice import concept_lattice
from fcareport.core.scales import Block
from fcareport.draw.diagrams.nested import fits_page
from fcareport.methods.kinds import KINDS, derive
from fcareport.methods.nesting import nest
from fcareport.reading.formats.write import to_csv
from fcareport.report.browser.contexts import BrowserContext, Incomplete, incomplete_data, script_context
from fcareport.report.browser.scripts import joined_modules

RANKS = np.array([[2, 1, 0, 2], [1, 2, 0, 0], [0, 1, 2, -1], [0, 0, 1, 1]])
DEGREES = Degrees([Decimal(0), Decimal("0.5"), Decimal(1)], RANKS, (Decimal("0.5"), Decimal(1)))


def vectors(name):
    return json.loads((ROOT / f"tests/vectors/{name}.json").read_text("utf-8"))


@pytest.fixture
def scripts(page):
    """A blank page in which what the modules export is global."""
    modules = joined_modules(["nesting.js", "listing.js", "certainty.js"], {})
    page.add_script_tag(content=f"{modules}Object.assign(window, ...Object.values(modules));")
    return page


def test_certainty(scripts):
    judge = """([data, cases]) => {
      const doubt = new Doubt(data);
      return cases.map((given) => {
        const sides = [given.premise, given.conclusion].map(bitsOf);
        const { status, refuters, gaps } = doubt.judge(...sides);
        const { background } = doubt.context;
        return { ...given, status, refuters: members(refuters), deciding: gaps,
                 by_construction: background.holds(...sides),
                 shortened: background.shortenRule(...sides).map(members) };
      });
    }"""
    for table in vectors("certainty")["tables"]:
        context = Context.from_rows(table["objects"], table["attributes"], table["rows"])
        blocks = [
            Block(scale["attributes"], np.array([[cell == "X" for cell in row] for row in scale["patterns"]]))
            for scale in table["scales"]
        ]
        knowledge = [tuple(map(bits_of, sides)) for sides in table.get("knowledge", [])]
        incomplete = Incomplete(context, blocks, range(len(context.attributes)), knowledge)
        data = json.loads(json.dumps(incomplete_data(incomplete)))
        assert scripts.evaluate(judge, [data, table["cases"]]) == table["cases"], table["name"]


def test_saved_positions(scripts):
    given = vectors("positions")
    assert scripts.evaluate("LEAST_DROP") == given["least_drop"]
    for case in given["name_keys"]:
        assert scripts.evaluate("names => nameKeys(names)", case["names"]) == case["keys"]
    drop = """({ upper, wanted }) => {
      const node = (i, cy) => shape("g", { "data-node": i }, shape("ellipse", { cx: 0, cy }));
      const cover = shape("g", { class: "cover", "data-lower": 1, "data-upper": 0 }, shape("path", { d: "M0,0L0,0" }));
      const diagram = new Diagram(shape("svg", {}, node(0, upper), node(1, upper + 100), cover), [0n, 1n]);
      diagram.move(diagram.pieces[1], 0, wanted);
      return diagram.pieces[1].y;
    }"""
    assert [scripts.evaluate(drop, case) for case in given["drops"]] == [case["lower"] for case in given["drops"]]


def view_of(context, attributes):
    """The lattice of some attributes, and what views.js says of it."""
    lattice = concept_lattice(context.select(None, attributes))
    data = {
        "attributes": attributes,
        "where": "0",
        "objects": None,
        "intents": [f"{intent:x}" for intent in lattice.intents],
        "covers": [[int(lower), int(upper)] for lower, upper in lattice.order.covers],
    }
    return lattice, data


def by_intents(case, outer, inner, pairs):
    """The pairs as the vectors give them: by their two intents, the count and, for a faint one, a question mark."""

    def named(side, intent):
        return "".join(case[side][m] for m in members(intent))

    return {
        f"{named('outer', a)}|{named('inner', b)}": f"{count}{'' if is_concept else '?'}"
        for a, row in zip(outer.intents, pairs, strict=True)
        for b, (count, is_concept) in zip(inner.intents, row, strict=True)
    }


def nesting_case(case):
    context = Context.from_rows([str(g) for g in range(len(case["rows"]))], "abcde", case["rows"])
    return context, *(view_of(context, ["abcde".index(name) for name in case[side]]) for side in ("outer", "inner"))


@pytest.mark.parametrize("case", vectors("nesting")["cases"], ids=lambda case: case["name"])
def test_nesting_in_python(case):
    _, (outer, _), (inner, _) = nesting_case(case)
    nesting = nest(outer, inner)
    pairs = np.stack([nesting.counts, nesting.is_concept], axis=-1).tolist()
    assert by_intents(case, outer, inner, pairs) == case["pairs"]


def test_nesting_in_the_scripts(scripts):
    compose = """([data, outer, inner]) => {
      const { pairs } = new Composition(new Scope(Context.decode(data), 0n, []), outer, inner);
      return pairs.map((row) => row.map(({ count, isConcept }) => [count, isConcept]));
    }"""
    for case in vectors("nesting")["cases"]:
        context, (outer, outer_data), (inner, inner_data) = nesting_case(case)
        item = BrowserContext(context)
        pairs = scripts.evaluate(compose, [json.loads(json.dumps(script_context(item, item))), outer_data, inner_data])
        assert by_intents(case, outer, inner, pairs) == case["pairs"], case["name"]


def stacked_levels(levels, across):
    """A lattice of this many levels: some chains side by side, between a top and a bottom."""
    nodes = [(chain, depth) for chain in range(across) for depth in range(levels - 2)]
    crosses = np.array([[own == other and deep >= high for other, high in nodes] for own, deep in nodes])
    names = list(map(str, nodes))
    return view_of(Context.of(names, names, crosses), list(range(len(nodes))))


def test_which_pairs_fit_a_page(scripts):
    for case in vectors("nesting")["fits_page"]:
        (outer, outer_data), (inner, inner_data) = (stacked_levels(*case[side]) for side in ("outer", "inner"))
        assert fits_page(outer.order, inner.order) == case["fits"], case
        assert scripts.evaluate("views => fitsPage(...views)", [outer_data, inner_data]) == case["fits"], case


def test_csv(scripts):
    given = vectors("csv")
    assert to_csv(given["rows"]) == scripts.evaluate("rows => [toCsv(rows)]", given["rows"])[0] == given["text"]


def written(names, bits, degrees=None):
    items = [names[i] + (f" ({float(degrees[i])})" if degrees and degrees[i] < 1 else "") for i in members(bits)]
    return "{" + ", ".join(items) + "}" if items else "∅"


@pytest.mark.parametrize("name", sorted(set(KINDS) - {"concept"}))
def test_each_kind_is_read_back_as_in_python(scripts, name):
    rows = ["X.?X", "XX..", ".XX?", "..X."]
    table = Context.from_rows(
        "pqrs", "abcd", rows if KINDS[name].reads_unknown else [r.replace("?", ".") for r in rows]
    )
    degrees = DEGREES if name in ("goedel", "lukasiewicz") else None
    kind = derive(name, table, degrees)
    lattice, item = concept_lattice(kind.context), BrowserContext(kind.context, kind=kind)
    read = """([data, intents]) => {
      const context = Context.decode(data, Context.decode(data));
      return intents.map((intent) => {
        const concept = context.concept(fromHex(intent));
        element("p", {}, aboutConcept(context, concept), context.kind.summary(concept.intent));
        context.kind.fullLabels(concept);
        return context.kind.sides(concept).map(({ content }) => plainText(content));
      });
    }"""
    data = json.loads(json.dumps(script_context(item, item)))
    answers = scripts.evaluate(read, [data, [f"{intent:x}" for intent in lattice.intents]])
    for extent, intent, answer in zip(lattice.extents, lattice.intents, answers, strict=True):
        own = kind.read(extent, intent)
        objects, attributes = (
            written("pqrs", own.extent, own.extent_degrees),
            written("abcd", own.intent, own.intent_degrees),
        )
        assert answer == {
            "property-oriented": [objects, attributes, written("abcd", bits_of(range(4)) & ~own.intent)],
            "three-way": [objects, attributes, written("abcd", own.negative or 0)],
            "attribute-three-way": [attributes, objects, written("pqrs", own.negative or 0)],
            "approximate": [objects, attributes, written("abcd", own.possible or 0)],
        }.get(name, [objects, attributes])
