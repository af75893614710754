"""The treatments of unknown cells against the definitions."""

from collections import Counter

import numpy as np
import pandas
import pytest
from definitions import EXAMPLES, Literal, context_of, random_context, subsets

import fcareport
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import cell_error, contenders, hide, hide_values, measure_errors, value_error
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


def test_deletion_and_extension():
    completer = Completer(Context.from_rows("123", "abc", ["X?.", ".XX", "X.X"]), LIMITS)
    assert completer.treat("drop-objects").context.row_strings() == [".XX", "X.X"]
    assert completer.treat("drop-attributes").context.row_strings() == ["X.", ".X", "XX"]
    extended = completer.treat("extend").context
    assert (extended.attributes, extended.row_strings()) == (("a", "b", "c", "b?"), ["X..X", ".XX.", "X.X."])


def counted_by_pencil(rows, guess, reason, is_cross):
    """For each case that the reason counts, whether it speaks for this cross or blank."""
    g, m, mark = guess.object, guess.attribute, ".X"[is_cross]
    if reason.kind == "rows":
        rows, g, m = ["".join(column) for column in zip(*rows, strict=True)], m, g
    if reason.kind in ("rows", "columns"):
        if reason.witness is not None:
            assert rows[g][reason.witness] == ".X"[reason.witness_is_cross]
            rows = [row for row in rows if row[reason.witness] == rows[g][reason.witness]]
        return [row[m] == mark for row in rows if row[m] != "?"]
    assert (reason.kind, rows[g].count("?")) == ("row size", 1)
    extra = [row.count("X") - rows[g].count("X") for row in rows if "?" not in row]
    return [more == is_cross for more in extra if more in (0, 1)]


def test_each_reason_is_a_count_in_the_table_that_speaks_for_the_guess():
    seen, objections = Counter(), 0
    contexts = [random_context(seed, shape=(9, 7), unknown=5) for seed in range(40)] + INCOMPLETE
    for context in [
        *contexts,
        random_context(1, shape=(450, 12), unknown=30),
        random_context(2, shape=(1100, 5), unknown=9),
    ]:
        rows, guesses = context.row_strings(), list(recommend(context))
        assert [[guess.object, guess.attribute] for guess in guesses] == np.argwhere(context.unknown).tolist()
        for guess in guesses:
            assert 0.5 <= guess.confidence <= 1
            seen[guess.reason.kind, guess.reason.witness is not None] += 1
            if guess.reason.kind == "none":
                column = [row[guess.attribute] for row in rows]
                for line in (column, rows[guess.object]):
                    assert line.count(".X"[guess.is_cross]) <= line.count("X."[guess.is_cross])
            else:
                cases = counted_by_pencil(rows, guess, guess.reason, guess.is_cross)
                assert (guess.reason.agreeing, guess.reason.among) == (sum(cases), len(cases))
                assert sum(cases) > len(cases) / 2
            if objection := guess.objection:
                cases, objections = counted_by_pencil(rows, guess, objection, not guess.is_cross), objections + 1
                assert (objection.agreeing, objection.among) == (sum(cases), len(cases))
                assert sum(cases) >= max(4, 0.8 * len(cases))
    assert objections
    assert len(seen) == 6
    assert seen["none", False] < seen.total() / 10


def test_a_row_of_which_nothing_is_known_gets_the_usual_values():
    context = Context.from_rows("123456", "abc", ["X..", ".XX", ".XX", "..X", "XX.", "???"])
    assert recommend(context).values[-1].tolist() == [False, True, True]


def test_the_error_is_the_share_of_hidden_cells_that_come_out_wrong():
    context = Context.from_rows("123", "abc", ["X?.", ".XX", "X.X"])
    errors = measure_errors(Completer(context, LIMITS), hide_values(context, None))
    assert (errors.trials, errors.shares["zero"], errors.shares["one"]) == (8, 5 / 8, 3 / 8)
    assert errors.cannot_tell
    assert errors.shares[errors.best[0]] == min(errors.shares.values())


def test_a_method_wins_only_by_a_clear_margin():
    def errors(count):
        return (np.arange(100) < count).astype(int)

    assert contenders({"a": errors(14), "b": errors(10), "c": errors(15)}) == ("b", "a")
    assert contenders({"a": errors(0), "b": errors(0)}) == ("a", "b")
    assert contenders({"a": errors(20), "b": errors(26)[::-1]}) == ("a", "b")


def test_the_recommendation_beats_the_paper_on_structured_tables():
    for name in ("quadrilaterals.csv", "planets.csv", "numbers.cxt"):
        context = fcareport.read(EXAMPLES / "examples" / name).core
        shares = measure_errors(Completer(context, LIMITS), hide_values(context, 20)).shares
        assert shares["recommended"] < shares["downset-join"]


def test_recommendations_cover_a_table_of_several_blocks():
    truth = np.eye(5, dtype=bool)[np.random.default_rng(0).integers(5, size=(450, 50))].reshape(450, 250)
    hidden = np.random.default_rng(1).random(truth.shape) < 0.01
    assert (recommend(context_of(truth, hidden)).values == truth)[hidden].mean() > 0.95


@pytest.mark.parametrize("scale", ["nominal", "ordinal", {"bins": [2, 4]}])
def test_a_missing_value_is_completed_to_a_value_of_its_scale(scale):
    table = pandas.DataFrame(np.random.default_rng(0).choice([1, 2, 3, 4, 5, np.nan], (30, 3)), columns=list("abc"))
    context = fcareport.Context.from_dataframe(table, scales=dict.fromkeys("abc", scale), decision="a")
    completed = fcareport.complete(context).core.crosses
    assert len(context.dataset.blocks) == 2
    assert all(
        row.tolist() in patterns.tolist()
        for attributes, patterns in context.dataset.blocks
        for row in completed[:, attributes]
    )


def test_no_completion_looks_good_on_noise():
    """Hiding one attribute of a nominal value would let its siblings give the answer away."""
    context = fcareport.Context.from_dataframe(pandas.DataFrame(np.random.default_rng(0).choice(list("abcd"), (40, 5))))
    assert fcareport.completion_errors(context).error["recommended"] > 0.25


def test_a_value_is_hidden_and_judged_as_a_whole():
    context = Context.from_rows("123", "abcd", ["X..X", ".X..", "???X"])
    scales = [Block([0, 1, 2], np.eye(3, dtype=bool))]
    damaged, hidden = hide(context, 1, scales)
    assert damaged.unknown.all()
    assert (hidden == ~context.unknown).all()
    assert not hide(context, 0, scales)[1].any()
    guess = Context.from_rows("123", "abcd", [".X.X", ".X..", "X..X"]).crosses
    assert cell_error(context.crosses, guess, hidden) == 2 / 9
    assert value_error(context.crosses, guess, hidden, scales) == 1 / 5


def test_errors_by_value_and_by_column_are_those_counted_by_hand():
    context = Context.from_rows("12345", "abcd", ["X..X", "X..X", "X..X", ".X.X", "..X."])
    scales = [Block([0, 1, 2], np.eye(3, dtype=bool))]
    errors = measure_errors(Completer(context, LIMITS, scales), hide_values(context, None, scales))
    assert (errors.values, errors.shares["zero"], errors.by_value["zero"].share) == (10, 9 / 20, 9 / 10)
    assert errors.by_value["commonest"] == pytest.approx((3 / 10, 2 * (5 / 14 * 9 / 14 / 14) ** 0.5))
    assert [(own.attributes, own.commonest.share) for own in errors.columns] == [([0, 1, 2], 2 / 5), ([3], 1 / 5)]
    assert sum(own.recommended.share for own in errors.columns) / 2 == pytest.approx(
        errors.by_value["recommended"].share
    )


def test_the_duck_has_lungs_since_rows_have_no_usual_size():
    guesses = fcareport.recommendations(fcareport.read(EXAMPLES / "examples" / "vertebrates.csv"))
    assert dict(zip(guesses.object, guesses.value, strict=True)) == {
        "platypus": True, "dolphin": True, "duck": True, "salmon": False,
    }  # fmt: skip


def test_a_usual_row_size_counts_where_there_is_one():
    rows = ["XX....", "..XX..", "....XX", "X.X...", ".X.X..", "X...X.", "..X..X", ".X..X.", "...X.X"]
    for last, expected in (("X....?", True), ("X..X.?", False)):
        assert recommend(Context.from_rows("0123456789", "abcdef", [*rows, last])).values[-1, -1] == expected


GAPS = fcareport.Context.from_rows("12", "ab", ["X?", "?."])


def test_a_method_of_ones_own_gives_crosses_or_a_context():
    def in_place(context):
        context.core.crosses[context.core.unknown] = True
        return context.core.crosses

    for method in (in_place, lambda _: [[1, 1], [1, 0]], lambda context: fcareport.complete(context, "one")):
        assert fcareport.complete(GAPS, method).core.row_strings() == ["XX", "X."]
    assert GAPS.core.row_strings() == ["X?", "?."]


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([[1, 1], [1, 1]], r"changed the known cell \('2', 'b'\)"),
        ([[1, 0.5], [np.nan, 0]], "only 0 and 1"),
        ([1, 0], r"not an array of shape \(2,\)"),
        (None, "not NoneType"),
        (GAPS, "left some cells unknown"),
        (fcareport.Context.from_rows("21", "ab", ["XX", "X."]), "other objects"),
    ],
)
def test_a_method_of_ones_own_is_checked(result, message):
    with pytest.raises(ValueError, match=message):
        fcareport.complete(GAPS, lambda _: result)
