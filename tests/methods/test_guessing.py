"""The recommended completion of many-valued tables, on invented data whose laws are known."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas
import pytest

import fcareport
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import hide, hide_values, measure_errors, value_error
from fcareport.methods.guessing.columns import columns_of, raw_columns
from fcareport.methods.guessing.descents import SMOOTHING, Descents
from fcareport.methods.guessing.regression import PENALTIES, _ridge
from fcareport.methods.recommended import recommend
from fcareport.support.limits import DEFAULT_LIMITS


def completer_of(table, **settings):
    dataset = fcareport.Context.from_dataframe(pandas.DataFrame(table), **settings).dataset
    raw = raw_columns(dataset.column_records, dataset.origins)
    return Completer(dataset.context, DEFAULT_LIMITS, dataset.blocks, raw=raw)


def invented(count, seed=0):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, count)).round(3)
    kind = np.where((a > 0.3) != (b > 0.3), "odd", "even")
    return completer_of(
        {"a": a, "b": b, "c": a + b, "kind": kind, "noise": noise, "die": random.choice(list("xyz"), count)}
    )


def test_raw_numbers_lower_the_error():
    table = invented(400)
    damaged, hidden = hide(table.context, 0.1, table.scales)
    with_numbers, without = (
        value_error(table.context.crosses, recommend(damaged, table.scales, raw).values, hidden, table.scales)
        for raw in (table.raw, ())
    )
    assert with_numbers < without - 0.05


def test_only_columns_that_follow_from_others_are_guessable():
    table = invented(400)
    errors = measure_errors(table, hide_values(table.context, 4, table.scales), ["recommended"])
    assert [column.is_guessable for column in errors.columns] == [True, True, True, True, False, False]


def test_the_raw_number_of_a_hidden_value_is_not_used():
    table = invented(100)
    damaged, hidden = hide(table.context, 0.2, table.scales)
    erased = [
        own._replace(
            values=replace(own.values, value_of=np.where(hidden[:, own.attributes[0]], -1, own.values.value_of))
        )
        for own in table.raw
    ]
    first, second = (recommend(damaged, table.scales, raw).confidences for raw in (table.raw, erased))
    assert np.array_equal(first, second)


def test_asking_for_fewer_cells_changes_no_guess():
    table = invented(300)
    damaged, hidden = hide(table.context, 0.2, table.scales)
    asked = hidden & (np.arange(300) % 7 == 0)[:, None]
    whole, part = (recommend(damaged, table.scales, table.raw, cells) for cells in (None, asked))
    assert whole.confidences[asked] == pytest.approx(part.confidences[asked])
    assert np.array_equal(whole.values[asked], part.values[asked])


def test_confidences_are_about_the_share_of_right_guesses():
    table = invented(1500)
    damaged, _ = hide(table.context, 0.2, table.scales)
    truth, results = columns_of(table.context, table.scales), []
    for true, (_, objects, chances) in zip(truth, recommend(damaged, table.scales, table.raw).guesses, strict=True):
        results += zip(chances.max(axis=1), chances.argmax(axis=1) == true.value_of[objects], strict=True)
    confidence, is_right = np.array(results).T
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1)):
        own = (low < confidence) & (confidence <= high)
        assert is_right[own].mean() == pytest.approx(confidence[own].mean(), abs=0.12)


class NoEstimates:
    def estimates(self, place):
        return np.zeros((14, 1))


def test_a_descent_smooths_each_share_towards_the_one_before():
    rows = ["XX"] * 6 + ["X."] * 2 + [".."] * 4 + ["X?", ".?"]
    columns = columns_of(fcareport.Context.from_rows(range(14), "ab", rows).core, ())
    chances = Descents(columns, NoEstimates()).chances(1, np.array([12, 13]))[:, 1]
    assert chances == pytest.approx([(6 + SMOOTHING / 2) / (8 + SMOOTHING), SMOOTHING / 2 / (4 + SMOOTHING)])


def test_a_linear_estimate_is_fitted_without_its_own_row():
    random = np.random.default_rng(0)
    x, is_known = random.normal(size=(20, 3)), np.arange(20) > 3
    y = x[:, :1] + random.normal(size=(20, 1))

    def literal(penalty):
        for g in range(20):
            others = is_known & (np.arange(20) != g)
            centred = x - x[others].mean(axis=0)
            gram = centred[others].T @ centred[others] + penalty * np.eye(3)
            yield y[others].mean() + centred[g] @ np.linalg.solve(gram, centred[others].T @ y[others])

    best = min(
        (np.array(list(literal(penalty))) for penalty in PENALTIES), key=lambda e: ((e - y)[is_known] ** 2).sum()
    )
    assert _ridge(x, y, is_known) == pytest.approx(best, abs=1e-4)


def test_the_reason_for_a_value_is_a_count_in_the_table():
    table = completer_of(np.random.default_rng(0).choice(list("abc"), (20, 25)))
    damaged, _ = hide(table.context, 0.2, table.scales)
    rows, objections = damaged.row_strings(), 0
    for guess in recommend(damaged, table.scales, table.raw).by_value():
        objections += guess.objection is not None
        for reason, value in ((guess.reason, guess.value), (guess.objection, guess.rival)):
            if reason:
                n, marks = reason.witness, [".X"[int(flag)] for flag in guess.column.patterns[value]]
                assert n is None or rows[guess.object][n] == ".X"[reason.witness_is_cross]
                alike = [row for row in rows if n is None or row[n] == rows[guess.object][n]]
                values = [own for row in alike if "?" not in (own := [row[m] for m in guess.column.attributes])]
                assert (reason.agreeing, reason.among) == (values.count(marks), len(values))
    assert objections


@pytest.mark.parametrize("count", [12, 40])
def test_a_value_that_is_partly_known_keeps_to_its_scale(count):
    table = invented(count)
    unknown = np.random.default_rng(0).random(table.context.crosses.shape) < 0.4
    damaged = replace(table.context, crosses=table.context.crosses & ~unknown, unknown=unknown)
    completed = replace(table, context=damaged).treat("recommended").context
    assert all(column.is_known.all() for column in columns_of(completed, table.scales))


@pytest.mark.parametrize("share", [0.5, 0.97, 1])
@pytest.mark.parametrize("names", ["a", "abc"])
def test_thin_tables_get_guesses_too(share, names):
    columns = {"a": [0.0] * 30 + list(range(10)), "b": list("xy") * 20, "c": np.linspace(-1e18, 1e18, 40)}
    table = completer_of({name: columns[name] for name in names}, scales={"a": "ordinal"})
    damaged, hidden = hide(table.context, share, table.scales)
    confidences = recommend(damaged, table.scales, table.raw).confidences[hidden]
    assert ((confidences > 0) & (confidences <= 1)).all()


def test_a_short_table_loads_no_kernel_for_descents():
    script = (
        "import sys, fcareport; fcareport.complete(fcareport.Context.from_rows('12', 'ab', ['X?', 'XX']));"
        "sys.exit(any('descent' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_value_is_found_under_one_of_hundreds_of_words():
    random = np.random.default_rng(0)
    towns, state_of = random.integers(150, size=900), random.integers(30, size=150)
    columns = {"town": [f"t{town}" for town in towns], "state": [f"s{state}" for state in state_of[towns]]}
    table = completer_of(columns, scales=dict.fromkeys(columns, "nominal"))
    errors = measure_errors(table, hide_values(table.context, 1, table.scales), ["recommended"])
    assert errors.columns[1].recommended.share < 0.15
