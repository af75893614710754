"""The methods and their traces against the definitions, on seeded random contexts."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas
import pytest
from definitions import EXAMPLES, Literal, as_set, completions, context_of, minimal, random_context, subsets

import fcareport
from fcareport.core.arrows import arrows
from fcareport.core.bits import bits_of
from fcareport.core.lattice import concept_lattice
from fcareport.limits import DEFAULT_LIMITS as LIMITS
from fcareport.methods.certainty import Certainty
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import measure_errors
from fcareport.methods.decision import DecisionAnalysis
from fcareport.methods.downset_completion import fillings
from fcareport.methods.downsets import downset_route, image_lattice
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.methods.recommended import recommend
from fcareport.methods.reduction import reduce_attributes
from fcareport.methods.stability import stability, stability_bounds
from fcareport.methods.topology import Outcome, attribute_topology, search_paths

CONTEXTS = [random_context(seed, most=6) for seed in range(120)]
INCOMPLETE = [context for seed in range(80) if not (context := random_context(seed, most=5, unknown=3)).is_complete]


def join_irreducible_extents(literal):
    return [extent for extent, count in Counter(up for _, up in literal.covers()).items() if count == 1]


def downsets_of(sets):
    return [chosen for chosen in subsets(sets) if all(low in chosen for up in chosen for low in sets if low < up)]


def test_irreducibles_have_one_lower_cover_and_a_witness():
    for context in CONTEXTS:
        literal, relation = Literal(context), arrows(context)
        found = join_irreducibles(context, relation)
        extents = [literal.extent(literal.intent(item.objects)) for item in found]
        assert Counter(extents) == Counter(join_irreducible_extents(literal))
        assert all(relation.both[g, item.witness] for item in found for g in item.objects)


def test_every_step_of_the_downset_routes():
    for context in CONTEXTS + [context.dual for context in CONTEXTS]:
        literal, route = Literal(context), downset_route(context, arrows(context), LIMITS)
        sets, images = list(map(as_set, route.poset.sets)), [step.image for step in route.steps]
        listed = [frozenset(sets[i] for i in as_set(step.downset)) for step in route.steps]
        assert Counter(listed) == Counter(downsets_of(join_irreducible_extents(literal)))
        for number, (step, downset) in enumerate(zip(route.steps, listed, strict=True)):
            assert as_set(step.image) == literal.intent(frozenset().union(*downset))
            assert step.repeats == (None if (first := images.index(step.image)) == number else first)
        assert set(map(as_set, images)) == {intent for _, intent in literal.concepts()}
        assert set(image_lattice(context, arrows(context), LIMITS).intents) == set(images)


def test_reducts_classes_and_removals():
    for context in CONTEXTS:
        literal, found = Literal(context), reduce_attributes(context, arrows(context))
        reducts = minimal(d for d in subsets(literal.M) if literal.extents(d) == literal.extents())
        assert (set(map(frozenset, found.reducts())), found.count) == (reducts, len(reducts))
        assert set(found.core) == frozenset.intersection(*reducts)
        assert set(found.unnecessary) == literal.M - frozenset.union(*reducts)
        assert sorted(found.core + found.relative + found.unnecessary) == sorted(literal.M)
        assert all(literal.extent([gone]) == literal.extent([kept]) for gone, kept in found.duplicates)
        for removal in found.removals():
            assert literal.extent(removal.factors) == literal.extent([removal.attribute])
            assert set(removal.factors) <= set(found.reduced)


def test_both_routes_of_the_papers_completion():
    for context in INCOMPLETE:
        both = fillings(context, LIMITS)
        for route, side in (("join", context), ("meet", context.dual)):
            zero, one = Literal(side.filled(False)), Literal(side.filled(True))
            from_one = len(one.concepts()) > len(zero.concepts())
            start, other = (one, zero) if from_one else (zero, one)
            images = {other.intent(frozenset().union(*d)) for d in downsets_of(join_irreducible_extents(start))}
            hitting = (images ^ {intent for _, intent in start.concepts()}) - {other.closure([m]) for m in other.M}
            values = both.values(route) if route == "join" else both.values(route).T
            for g, m in np.argwhere(side.unknown):
                assert values[g, m] == (any(m in members for members in hitting) != from_one)


def test_what_holds_in_every_completion():
    for context in INCOMPLETE:
        all_of, both, certainty = list(completions(context)), fillings(context, LIMITS), Certainty(context)
        surviving = {(as_set(both.zero.extents[c]), as_set(both.zero.intents[c])) for c in both.surviving()}
        assert surviving == set.intersection(*(completion.concepts() for completion in all_of))
        cells = list(map(tuple, np.argwhere(context.unknown)))
        for premise in subsets(all_of[0].M):
            for conclusion in list(subsets(all_of[0].M))[1::3]:
                holds = [conclusion <= completion.closure(premise) for completion in all_of]
                sides = bits_of(premise), bits_of(conclusion - premise)
                assert (certainty.is_certain(*sides), certainty.is_possible(*sides)) == (all(holds), any(holds))
                flips = {
                    cell
                    for i, cell in enumerate(cells[::-1])
                    if any(h != holds[n ^ 1 << i] for n, h in enumerate(holds))
                }
                assert not any(holds) or flips == set(certainty.deciding_cells(*sides))


def test_deletion_and_extension():
    completer = Completer(fcareport.Context.from_rows("123", "abc", ["X?.", ".XX", "X.X"]), LIMITS)
    assert completer.treat("drop-objects").context.row_strings() == [".XX", "X.X"]
    assert completer.treat("drop-attributes").context.row_strings() == ["X.", ".X", "XX"]
    extended = completer.treat("extend").context
    assert (extended.attributes, extended.row_strings()) == (("a", "b", "c", "b?"), ["X..X", ".XX.", "X.X."])


def test_each_recommendation_has_a_true_reason():
    for context in [random_context(seed, shape=(9, 7), unknown=5) for seed in range(40)] + INCOMPLETE:
        yes, no, guesses = context.crosses, ~context.crosses & ~context.unknown, list(recommend(context))
        assert len(guesses) == context.unknown.sum()
        for guess in guesses:
            g, m, n = guess.object, guess.attribute, guess.witness
            assert 0.5 <= guess.confidence <= 1
            assert {
                "implied": guess.reason == "implied"
                and guess.is_cross
                and yes[g, n]
                and not (yes[:, n] & no[:, m]).any(),
                "requires": guess.reason == "requires"
                and not guess.is_cross
                and no[g, n]
                and not (no[:, n] & yes[:, m]).any(),
                "excluded": guess.reason == "excluded"
                and not guess.is_cross
                and yes[g, n]
                and not (yes[:, n] & yes[:, m]).any(),
                "opposite": guess.reason == "opposite"
                and guess.is_cross == no[g, n]
                and not (yes[:, n] & yes[:, m]).any(),
            }.get(guess.reason, True)


def test_the_recommendation_beats_the_paper_on_structured_tables():
    for name in ("quadrilaterals.csv", "planets.csv", "numbers.cxt"):
        shares = measure_errors(fcareport.read(EXAMPLES / "examples" / name), 20, LIMITS).shares
        assert shares["recommended"] < shares["downset-join"]


def test_recommendations_cover_a_table_of_several_blocks():
    truth = np.eye(5, dtype=bool)[np.random.default_rng(0).integers(5, size=(450, 50))].reshape(450, 250)
    hidden = np.random.default_rng(1).random(truth.shape) < 0.01
    assert (recommend(context_of(truth, hidden)).values == truth)[hidden].mean() > 0.95


@pytest.mark.parametrize("scale", ["nominal", "ordinal", {"bins": [2, 4]}])
def test_a_missing_value_is_completed_to_a_value_of_its_scale(scale):
    table = pandas.DataFrame(np.random.default_rng(0).choice([1, 2, 3, 4, 5, np.nan], (30, 3)), columns=list("abc"))
    context = fcareport.Context.from_dataframe(table, scales=dict.fromkeys("abc", scale), decision="a")
    completed = fcareport.complete(context).crosses
    assert len(context.blocks) == 2
    assert all(
        row.tolist() in patterns.tolist() for attributes, patterns in context.blocks for row in completed[:, attributes]
    )


def test_no_completion_looks_good_on_noise():
    """Hiding one attribute of a nominal value would let its siblings give the answer away."""
    context = fcareport.Context.from_dataframe(pandas.DataFrame(np.random.default_rng(0).choice(list("abcd"), (40, 5))))
    assert fcareport.completion_errors(context).error["recommended"] > 0.25


def decision_cases():
    for seed in range(150):
        whole = random_context(seed, shape=(seed % 8, 7))
        conditions, decisions = whole.select(attributes=range(5)), whole.select(attributes=[5, 6])
        if seed % 2:  # Decisions that are extents, so that the table is consistent.
            decisions = context_of(np.column_stack([whole.crosses[:, :2].all(axis=1), whole.crosses[:, 3]]))
        yield DecisionAnalysis(conditions, decisions, LIMITS), Literal(conditions), Literal(decisions)


def test_decision_reducts():
    for analysis, a, q in decision_cases():
        premises = [a.intent(q.extent([e])) for e in sorted(q.M)]
        assert analysis.is_consistent == (q.extents() <= a.extents())
        keeping = {d for d in subsets(a.M) if all(a.extent(p & d) == a.extent(p) for p in premises)}
        differences = {(g, h): a.intent([g]) - a.intent([h]) for g in a.G for h in a.G if q.intent([g]) - q.intent([h])}
        telling = {d for d in subsets(a.M) if all(d & difference for difference in differences.values() if difference)}
        for found, consistent in ((analysis.closure, keeping), (analysis.granular, telling)):
            assert Counter(map(as_set, found.found)) == Counter(minimal(consistent))
            assert as_set(found.core) == frozenset.intersection(*minimal(consistent))
            assert as_set(found.unnecessary) == a.M - frozenset.union(*minimal(consistent))
            for step in found.necessity + found.run:
                assert (step.owner is None) == (as_set(step.within) - {step.attribute} in consistent)
        for step in (step for step in analysis.closure.run if step.owner is not None):
            remaining = (premises[step.owner] & as_set(step.within)) - {step.attribute}
            assert step.intruder in a.extent(remaining) - a.extent(premises[step.owner])
        conflicts = {(g, h) for g, others in analysis.conflicts() for h in as_set(others)}
        assert conflicts == {pair for pair, difference in differences.items() if not difference}


def test_decision_rules():
    for analysis, a, q in decision_cases():
        reduct, expected = analysis.granular.greedy, set()
        for g, e in q.I:
            premise = a.intent([g]) & as_set(reduct)
            if a.extent(premise) <= q.extent([e]):
                for m in sorted(premise):
                    premise -= {m} if a.extent(premise - {m}) <= q.extent([e]) else set()
                expected.add((premise, e, len(a.extent(premise))))
        assert Counter((as_set(p), e, support) for p, e, support in analysis.rules(reduct)) == Counter(expected)


def test_the_core_and_one_reduct_come_out_past_the_budget():
    whole = context_of(np.random.default_rng(0).random((60, 41)) < 0.5)
    analysis = DecisionAnalysis(
        whole.select(attributes=range(40)), whole.select(attributes=[40]), replace(LIMITS, steps=50)
    )
    found = analysis.granular
    assert (found.stopped.setting, found.relative, found.core) == ("steps", None, 0)
    assert found.greedy in found.found


def test_the_path_search_finds_exactly_the_concepts():
    for context in CONTEXTS + [random_context(seed, shape=(8, 8)) for seed in range(60)]:
        topology = attribute_topology(context)
        search, purified = search_paths(topology, LIMITS), Literal(topology.context)
        assert {(as_set(a), as_set(b)) for a, b in search.concepts.items()} == Literal(context).concepts()
        for item in search.centres:
            for end in item.tree:
                path, extent = as_set(end.path), as_set(end.extent)
                assert extent == purified.extent(path)
                assert not extent or (end.outcome is Outcome.CONCEPT) == (purified.closure(path) == path)
                assert end.outcome is not Outcome.SEEN or item.tree[end.cause].extent == end.extent
                assert end.outcome is not Outcome.DROPPED or end.cause in purified.closure(path) - path
        for m, n in np.ndindex(len(purified.M), len(purified.M)):
            own, other = purified.extent([m]), purified.extent([n])
            assert as_set(topology.adjacency(m, n)) == (frozenset() if m != n and own <= other else own & other)
            assert topology.incidence(m, n) == (-1 if own <= other else int(bool(own & other)))


def test_stability_and_its_bounds():
    for context in CONTEXTS:
        lattice, literal = concept_lattice(context), Literal(context)
        exact, bounds = stability(lattice), stability_bounds(lattice)
        for c, (extent, intent) in enumerate(
            zip(map(as_set, lattice.extents), map(as_set, lattice.intents), strict=True)
        ):
            share = sum(literal.intent(part) == intent for part in subsets(extent)) / 2 ** len(extent)
            assert exact.low[c] == pytest.approx(share)
            assert bounds.low[c] <= share <= bounds.high[c]


def test_association_rules_apply_their_thresholds_exactly():
    for context in CONTEXTS:
        literal, rules = Literal(context), fcareport.association_rules(context, min_support=0.2, min_confidence=0.6)
        expected = {
            (literal.intent(up), literal.intent(low) - literal.intent(up), len(low))
            for low, up in literal.covers()
            if low
            and Fraction(len(low), len(literal.G)) >= Fraction(1, 5)
            and Fraction(len(low), len(up)) >= Fraction(3, 5)
        }
        indices = [
            [frozenset(int(name[1:]) for name in names) for names in rules[side]] for side in ("premise", "conclusion")
        ]
        assert Counter(zip(*indices, rules.support, strict=True)) == Counter(expected)


def test_fuzzy_concepts_and_memberships():
    for seed in range(30):
        degrees = np.random.default_rng(seed).choice([np.nan, 0, 0.3, 0.5, 0.7, 1], (5, 4))
        context = fcareport.Context.from_dataframe(pandas.DataFrame(degrees), window=[Decimal("0.3"), 0.7])
        found = fcareport.fuzzy_concepts(context)
        similar = Literal(context_of(np.isnan(degrees) | ((degrees >= 0.3) & (degrees <= 0.7))))
        assert {
            (frozenset(map(int, c.extent)), frozenset(map(int, c.intent))) for c in found.itertuples()
        } == similar.concepts()
        for concept in found.itertuples():
            for g, membership in zip(concept.extent, concept.membership, strict=True):
                known = [degrees[int(g), int(m)] for m in concept.intent if not np.isnan(degrees[int(g), int(m)])]
                assert membership == (min(known, default=None) if concept.intent else 1)
