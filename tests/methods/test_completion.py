"""The treatments of unknown cells against the definitions."""

from collections import Counter

import numpy as np
import pandas
import pytest
from definitions import EXAMPLES, Literal, as_set, completions, context_of, random_context, subsets

import fcareport
from fcareport.core.bits import bits_of
from fcareport.methods.certainty import Certainty
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import measure_errors
from fcareport.methods.downset_completion import fillings
from fcareport.methods.recommended import recommend
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS

INCOMPLETE = [context for seed in range(80) if not (context := random_context(seed, most=5, unknown=3)).is_complete]


def join_irreducible_extents(literal):
    return [extent for extent, count in Counter(up for _, up in literal.covers()).items() if count == 1]


def downsets_of(sets):
    return [chosen for chosen in subsets(sets) if all(low in chosen for up in chosen for low in sets if low < up)]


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
