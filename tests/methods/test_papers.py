"""The known answers of the papers' examples and of the counterexamples."""

from decimal import Decimal

import pytest
from definitions import EXAMPLES, Literal, as_set, completions, spelled

import fcareport
from fcareport.core.arrows import arrows
from fcareport.core.context import Context
from fcareport.methods.certainty import Certainty
from fcareport.methods.decision import DecisionAnalysis
from fcareport.methods.downset_completion import fillings
from fcareport.methods.downsets import downset_route, image_lattice
from fcareport.methods.topology import Outcome, attribute_topology, search_paths
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS


def example(name):
    return fcareport.read(next(EXAMPLES.glob(f"**/{name}.csv")), completion=None)


def words(names, sets):
    return {spelled(names, bits) for bits in sets}


def pairs(frame, *columns):
    return {tuple("".join(cell) for cell in row) for row in frame[list(columns)].itertuples(index=False)}


def test_arrow_table_and_irreducibles():
    context = example("shi-example-1")
    lattice, found = fcareport.concept_lattice(context), fcareport.irreducibles(context)
    assert (len(lattice), len(lattice.covers)) == (10, 15)
    assert ["".join(row) for row in fcareport.arrows(context).to_numpy()] == [
        "×↕×↙×",
        "××↕××",
        "××↗↕×",
        "↕×××↕",
        "↕×××↕",
    ]
    join, meet = (pairs(found[found.kind == kind], "extent", "intent") for kind in ("join", "meet"))
    assert join == {("1", "ace"), ("2", "abde"), ("23", "abe"), ("45", "bcd")}
    assert meet == {("123", "ae"), ("2345", "b"), ("145", "c"), ("245", "bd")}


@pytest.mark.parametrize("route", ["join", "meet"])
def test_twelve_downsets_have_ten_images(route):
    steps = fcareport.downsets(example("shi-example-1"), route)
    assert (len(steps), steps.is_new.sum()) == (12, 10)


def test_downsets_of_a_diagonal_are_counted_without_listing():
    context = Context.from_rows(["g"] * 40, ["m"] * 40, ["." * i + "X" + "." * (39 - i) for i in range(40)])
    assert downset_route(context, arrows(context), LIMITS).count == 2**40
    assert len(image_lattice(context, arrows(context), LIMITS)) == 42


def test_reduction_and_basis():
    context = example("shi-example-1")
    classes = fcareport.attribute_classes(context)["class"].to_dict()
    assert classes == dict.fromkeys("bcd", "core") | dict.fromkeys("ae", "relatively necessary")
    assert {"".join(reduct) for reduct in fcareport.reducts(context)} == {"abcd", "bcde"}
    basis = fcareport.canonical_basis(context).to_dataframe()
    assert pairs(basis, "premise", "conclusion") == {("a", "e"), ("e", "a"), ("d", "b"), ("bc", "d")}


def test_completion_from_downsets():
    context = example("shi-example-2").core
    both = fillings(context, LIMITS)
    assert (
        len(both.zero),
        len(both.one),
        both.starts_from_one,
        len(Certainty(context).surviving(both.zero, both.one)),
    ) == (8, 11, True, 7)
    assert [downset_route(side.start, side.arrows, LIMITS).count for side in (both.join, both.meet)] == [16, 20]
    assert words("abcde", both.join.images) == {"abcde", "a", "b", "ad", "ae", "ace", "abe", ""}
    assert words("abcde", both.join.hitting) == {"d", "ac", "bd", "acd"}
    assert words("1234", both.meet.images) == {"", "1", "3", "4", "24", "34", "134", "1234"}
    assert words("1234", both.meet.hitting) == {"12", "13", "2"}
    for route in ("join", "meet"):
        assert both.values(route)[context.unknown].tolist() == [False, False]


def test_the_routes_can_disagree():
    context = example("routes-disagree").core
    both = fillings(context, LIMITS)
    assert (len(both.zero), len(both.one)) == (9, 8)
    assert (words("abcd", both.join.hitting), words("1234", both.meet.hitting)) == ({"a", "ac", "abc"}, {"14"})
    assert [both.values(route)[1, 1] for route in ("join", "meet")] == [True, False]


def test_the_two_fillings_do_not_bound_the_others():
    context = Context.from_rows("123", "abc", ["?..", "?X.", "XXX"])
    both = fillings(context, LIMITS)
    assert (len(both.zero), len(both.one), both.starts_from_one) == (3, 3, False)
    assert max(len(completion.concepts()) for completion in completions(context)) == 4


def test_decision_example():
    context = example("decision-example")
    analysis = DecisionAnalysis(context.core, context.decisions.core, LIMITS)
    assert analysis.is_consistent
    assert [step.owner is not None for step in analysis.closure.run] == [False, True, False, True, False, True]
    for found in (analysis.closure, analysis.granular):
        assert words("abcdef", found.found) == {"bde", "bdf"}
        assert [spelled("abcdef", bits) for bits in (found.core, found.relative, found.unnecessary)] == [
            "bd",
            "ef",
            "ac",
        ]
    assert pairs(fcareport.decision_rules(context), "premise", "decision") == {("bf", "g"), ("b", "h"), ("d", "k")}


def test_similar_fuzzy_concepts():
    context = example("diagnosis")
    concepts = fcareport.fuzzy_concepts(context)
    assert context.dataset.degrees.window == (Decimal("0.5"), 1)
    assert (len(concepts), len(fcareport.concept_lattice(context))) == (16, 8)
    assert (concepts.extent[0], concepts.intent[0]) == (("o1", "o2", "o3", "o4"), ("e",))
    (chosen,) = concepts[concepts.intent == ("c", "e", "f")].itertuples()
    assert (chosen.extent, chosen.membership, chosen.unknown_share) == (("o1", "o2", "o3"), (0.61, 0.7, 0.6), 2 / 9)


def test_attribute_topology():
    context = example("living-beings-extended")
    topology = attribute_topology(context.core)
    objects, names = topology.context.objects, topology.context.attributes
    assert (topology.attributes.full, topology.attributes.empty, topology.objects.merged) == ([0], [9], [[7, 8]])
    roles = {
        role: spelled(names, [m for m in range(8) if topology.role(m) == role])
        for role in ("top", "transitional", "bottom")
    }
    assert roles == {"top": "bcdg", "transitional": "fh", "bottom": "ei"}
    assert (
        [names[m] for m in range(8) if topology.is_multiple(m)]
        == [names[m] for m in range(8) if topology.is_minimal(m)]
        == ["i"]
    )
    search = search_paths(topology, LIMITS)
    found = {
        names[item.centre]: {f"{spelled(objects, a)},{spelled(names, b)}" for a, b in item.concepts.items()}
        for item in search.centres
    }
    assert list(found.items()) == [
        ("d", {"5678,d", "56,bdf", "6,bcdf", "678,cd", "7,cde", "68,cdf", "568,df"}),
        ("g", {"1234,g", "123,bg", "3,bcgh", "23,bgh", "34,cgh", "4,cghi", "234,gh"}),
        ("b", {"12356,b", "36,bc"}),
        ("c", {"34678,c"}),
    ]
    assert (len(search.concepts), len(fcareport.concept_lattice(context).covers)) == (19, 32)


@pytest.mark.parametrize(("size", "centres"), [(5, "adb"), (6, "eadb")])
def test_a_path_inside_an_earlier_centre_is_dropped(size, centres):
    """The sixth object makes two top attributes exclude each other, so that the paper too would decompose."""
    topology = attribute_topology(example("false-concept").core.select(range(size), range(size - 1)))
    assert topology.paper_keeps_whole == (size == 5)
    search = search_paths(topology, LIMITS)
    assert "".join("abcde"[m] for m in topology.centres) == centres
    dropped = [end for item in search.centres for end in item.tree if end.outcome is Outcome.DROPPED]
    assert ("5", "bd", "a") in [
        (spelled("12345", end.extent), spelled("abcd", end.path), "abcd"[end.cause]) for end in dropped
    ]
    assert spelled("abcd", search.concepts[1 << 4]) == "abd"


def test_restoring_keeps_a_column_that_purification_made_full():
    context = Context.from_rows("123", "abc", ["XX.", "X.X", "..."])
    found = {(as_set(a), as_set(b)) for a, b in search_paths(attribute_topology(context), LIMITS).concepts.items()}
    assert found == Literal(context).concepts()
    assert {("12", "a"), ("123", "")} <= {(spelled("123", a), spelled("abc", b)) for a, b in found}
