"""Contexts, lattices and bases take and give names."""

import doctest
from decimal import Decimal

import numpy as np
import pandas
import pytest
from definitions import EXAMPLES, ROOT, Literal, random_context, subsets

import fcareport

CONTEXTS = [fcareport.Context.wrap(random_context(seed, most=5)) for seed in range(40)]


def names(of, indices):
    return tuple(of[i] for i in sorted(indices))


@pytest.fixture
def people():
    frame = pandas.DataFrame(
        {"age": [12, 40, 70, None], "colour": ["red", "blue", "red", "blue"], "pays": ["no", "yes", "yes", "no"]},
        index=["p", "q", "r", "s"],
    )
    return fcareport.Context.from_dataframe(frame, scales={"age": {"ordinal": [18, 65]}}, decision="pays")


@pytest.fixture
def graded():
    return fcareport.read(EXAMPLES / "papers/diagnosis.csv")


def test_derivations_and_implications():
    for context in CONTEXTS:
        literal, objects, attributes = Literal(context), context.objects, context.attributes
        for chosen in subsets(literal.M):
            given = names(attributes, chosen)[::-1]
            assert context.extent(given) == names(objects, literal.extent(chosen))
            assert context.closure(given) == names(attributes, literal.closure(chosen))
            for m in literal.M:
                answer, breaking = context.holds(given, attributes[m]), literal.extent(chosen) - literal.extent({m})
                assert (bool(answer), answer.counterexamples) == (not breaking, names(objects, breaking))
        for chosen in subsets(literal.G):
            assert context.intent(names(objects, chosen)) == names(attributes, literal.intent(chosen))


def test_concepts_are_ordered_and_combine():
    for context in CONTEXTS:
        literal, lattice = Literal(context), fcareport.concept_lattice(context)
        expected = {(names(context.objects, a), names(context.attributes, b)) for a, b in literal.concepts()}
        assert {tuple(concept) for concept in lattice} == expected
        covers = {(names(context.objects, low), names(context.objects, up)) for low, up in literal.covers()}
        assert {(concept.extent, up.extent) for concept in lattice for up in concept.upper} == covers
        assert {(low.extent, concept.extent) for concept in lattice for low in concept.lower} == covers
        assert (lattice.top.extent, lattice.bottom.intent) == (context.objects, context.attributes)
        for a in lattice:
            assert lattice.concept(attributes=a.intent) == lattice.concept(objects=a.extent) == lattice[a.number] == a
            for b in lattice:
                assert (a <= b, a >= b) == (set(a.extent) <= set(b.extent), set(a.extent) >= set(b.extent))
                assert set((a & b).extent) == set(a.extent) & set(b.extent)
                assert set((a | b).intent) == set(a.intent) & set(b.intent)


def test_a_basis_iterates_in_names():
    for context in CONTEXTS:
        literal, basis = Literal(context), fcareport.canonical_basis(context)
        assert {(item.premise, item.conclusion, item.support) for item in basis} == {
            (names(context.attributes, p), names(context.attributes, literal.closure(p) - p), len(literal.extent(p)))
            for p in literal.pseudo_intents()
        }


def test_networkx_edges_go_upward():
    pytest.importorskip("networkx")
    graph = fcareport.concept_lattice(fcareport.read(EXAMPLES / "papers/shi-example-1.csv")).to_networkx()
    assert (len(graph), len(graph.edges)) == (10, 15)
    assert all(set(graph.nodes[low]["extent"]) < set(graph.nodes[up]["extent"]) for low, up in graph.edges)


def test_an_unknown_name_gets_a_suggestion(people):
    for wrong in (
        lambda: people.extent(["colour = rde"]),
        lambda: people.holds([], "colour = rde"),
        lambda: people.select(attributes=["colour = rde"]),
        lambda: fcareport.concept_lattice(people)["colour = rde"],
        lambda: fcareport.view(people, where="colour = rde"),
    ):
        with pytest.raises(KeyError, match='Did you mean "colour = red"'):
            wrong()
    assert people.extent("age>=18") == ("q", "r")


def test_an_iceberg_says_what_it_lacks(people):
    with pytest.raises(LookupError, match="not in this iceberg"):
        fcareport.concept_lattice(people, min_support=2).concept(attributes=["age ≥ 65"])


def test_every_context_that_is_returned_is_whole(people):
    part = people.select(objects=["r", "q"], attributes=["age"])
    assert (part.objects, part.attributes, list(part.scales)) == (("q", "r"), ("age ≥ 18", "age ≥ 65"), ["age", "pays"])
    made = [part, people.complement(), people | people, fcareport.reduce(people)]
    made += [fcareport.complete(people, method) for method in ("one", "drop-objects", "drop-attributes", "extend")]
    for context in made:
        paying = tuple(name for name in context.objects if name in "qr")
        assert (context.decisions.attributes, context.decisions.extent("pays")) == (("pays",), paying)
        assert context.to_dataframe().shape == (len(context.objects), len(context.attributes))
        assert fcareport.decision_rules(context) is not None
        assert context.scales
    assert people.dual.to_dataframe().equals(people.to_dataframe().T)


def test_degrees_go_along(graded):
    table = graded.degrees
    assert fcareport.complete(graded, "one").degrees.equals(table)
    assert fcareport.complete(graded, "drop-attributes").degrees.equals(table.dropna(axis=1))
    assert fcareport.complete(graded, "extend").degrees[table.columns].equals(table)
    assert graded.dual.degrees.equals(table.T)
    reduced = fcareport.reduce(graded)
    assert reduced.degrees.equals(table.loc[list(reduced.objects), list(reduced.attributes)])
    other = graded.complement()
    assert np.allclose(other.degrees, 1 - table, equal_nan=True)
    assert (other.dataset.degrees.cut(*other.dataset.degrees.window) == other.crosses).all()
    assert (graded | graded.select(attributes="a")).dataset.degrees.window == (Decimal("0.5"), 1)
    assert (graded | other).dataset.degrees is None


def test_complement_and_apposition():
    left, right = fcareport.Context.from_rows("pq", "ab", ["X?", ".X"]), fcareport.Context.from_rows("qp", "c", "X.")
    assert left.complement().row_strings() == [".?", "X."]
    assert (left | right) == fcareport.Context.from_rows("pq", "abc", ["X?.", ".XX"])
    with pytest.raises(ValueError, match="same objects"):
        left | right.dual


def test_results_show_in_a_notebook():
    context = fcareport.Context.from_rows(["<g>", "h"], ["<m>", "n"], ["XX", ".X"])
    lattice, basis = fcareport.concept_lattice(context), fcareport.canonical_basis(context)
    assert (repr(lattice.bottom), repr(basis[0])) == ("({<g>}, {<m>, n})", "∅ → {n} (support 2)")
    assert repr(context.holds("n", "<m>")) == "False, because of h"
    for shown in (context._repr_html_(), lattice._repr_svg_(), fcareport.view(context)._repr_svg_()):
        assert ("&lt;m&gt;" in shown, "<m>" in shown) == (True, False)


def test_the_examples_of_the_first_release_still_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "tests/released/api.md").read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", "api.md", 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS | doctest.IGNORE_EXCEPTION_DETAIL
    result = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert (result.attempted > 25, result.failed) == (True, 0)


def test_clarifying_keeps_the_reducible_and_each_attribute_has_its_reason():
    context = fcareport.Context.from_rows("pqrs", "abcd", ["XXXX", "X..X", ".X..", ".X.."])
    assert fcareport.clarify(context) == fcareport.Context.from_rows("pqr", "abc", ["XXX", "X..", ".X."])
    assert fcareport.attribute_classes(context).loc["c"].tolist() == ["unnecessary", (), ("a", "b")]
    with pytest.raises(ValueError, match="one X"):
        fcareport.Context.from_rows("pq", "ab", [[1, 0], [0, 1]])


def test_arguments_that_cannot_be_followed_are_named():
    path = ROOT / "contexts/papers/decision-example.csv"
    with pytest.warns(UserWarning, match="give it to `association_rules`"):
        context = fcareport.read(path, min_confidence=0.5)
    for support in (-1, 99):
        with pytest.raises(ValueError, match="from 0 to the number of objects"):
            fcareport.concept_lattice(context, support)
    with pytest.raises(ValueError, match="at least 1"):
        fcareport.completion_errors(context, trials=0)
    with pytest.raises(KeyError, match="is a decision"):
        context.holds("b", "h")
    assert (context | context.decisions).holds("b", "h")


def test_a_repeated_name_given_twice_is_the_first_two():
    context = fcareport.Context.from_rows("gggh", "a", ["X", ".", "X", "."])
    assert context.select(objects=context.objects) == context
    assert context.select(objects=["g", "g"]).row_strings() == ["X", "."]


def test_the_lattice_of_a_view_says_which_objects_it_shows(people):
    red = fcareport.view(people, where="colour = red")
    assert "(2 of 4)" in red.to_svg()
    assert "(2 of 4)" in red.lattice.to_svg()
    assert "Only the objects" not in fcareport.view(people, attributes="age").lattice.to_svg()
