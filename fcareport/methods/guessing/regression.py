"""Linear estimates of each column from the others. They find the sums and trends that single conditions miss."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.methods.guessing.columns import CodedColumn

MOST_INDICATORS = 24
"""Only so many of a column's commonest values are told apart."""
MOST_PREDICTORS = 150
"""In a wider table, a column is estimated from its neighbours."""
PENALTIES = (0.3, 3, 15, 60, 300)
# The sizes of a value's indicator, compared with a standardised number. A smaller one is shrunk more.
INDICATOR_ALONE, INDICATOR_BESIDE_NUMBER = 1.5, 0.7
MOST_DEVIATIONS = 4


class Regressions:
    def __init__(self, columns: Sequence[CodedColumn]) -> None:
        self.columns = columns
        features = [_features(column) for column in columns]
        self._table = np.hstack(features)
        self._starts = np.cumsum([0, *(own.shape[1] for own in features)])
        self.estimates = cache(self._estimates)

    def _estimates(self, place: int) -> Floats:
        """Return for each object the estimate of a column's number, or else of the indicators of its values."""
        column, start, end = self.columns[place], self._starts[place], self._starts[place + 1]
        targets = self._table[:, start : end if column.numbers is None else start + 1]
        first = max(0, min(start - MOST_PREDICTORS // 2, self._table.shape[1] - (end - start) - MOST_PREDICTORS))
        after = MOST_PREDICTORS - (start - first)
        predictors = np.hstack([self._table[:, first:start], self._table[:, end : end + after]])
        return _ridge(predictors, targets, column.is_known) if column.is_known.any() else targets

    def chances(self, place: int, objects: Indices) -> Floats:
        """Return for these objects the chance of each value of a column."""
        column, estimates = self.columns[place], self.estimates(place)
        if column.numbers is not None:
            return _chances_of_intervals(column, column.numbers, estimates[:, 0], objects)
        chances, common = np.tile(column.shares, (len(objects), 1)), _common_values(column)
        chances[:, common] += estimates[objects] / INDICATOR_ALONE
        if len(column.patterns) == 2:
            chances[:, 1 - common[0]] = 1 - chances[:, common[0]]
        chances = chances.clip(1e-9)
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _common_values(column: CodedColumn) -> Indices:
    """Return the values that get an indicator. Of two values, one is enough."""
    count = 1 if len(column.patterns) == 2 else min(MOST_INDICATORS, max(1, int(np.count_nonzero(column.counts))))
    return np.argsort(-column.counts, kind="stable")[:count]


def _features(column: CodedColumn) -> Floats:
    """Return the number, if there is one, and the indicators. Each has mean 0, and is 0 where it is unknown."""
    common = _common_values(column)
    indicators = ((column.value_of[:, None] == common) - column.shares[common]) * column.is_known[:, None]
    if column.numbers is None:
        return np.asarray(INDICATOR_ALONE * indicators)
    numbers = column.numbers.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
    return np.column_stack([numbers, INDICATOR_BESIDE_NUMBER * indicators])


def _ridge(predictors: Floats, targets: Floats, is_known: Flags) -> Floats:
    """Estimate each row's targets by ridge regression on the other known rows, with the penalty that errs least."""
    centred = predictors - predictors[is_known].mean(axis=0)
    known, mean = centred[is_known], targets[is_known].mean(axis=0)
    variances, axes = np.linalg.eigh(known.T @ known)
    rotated, deviations = known @ axes, targets[is_known] - mean
    squares, products = rotated * rotated, rotated.T @ deviations

    def fit(penalty: float) -> tuple[Floats, Floats]:
        shrinkage = 1 / (variances + penalty)
        weights, leverage = products * shrinkage[:, None], squares @ shrinkage + 1 / len(known)
        return weights, (deviations - rotated @ weights) / np.maximum(1 - leverage, 1e-3)[:, None]

    weights, errors = min(map(fit, PENALTIES), key=lambda fitted: round(float((fitted[1] ** 2).sum()), 6))
    estimates = centred @ (axes @ weights) + mean
    estimates[is_known] = targets[is_known] - errors
    return np.asarray(estimates.round(5))  # So that the last digits, which vary between machines, decide nothing.


def _chances_of_intervals(column: CodedColumn, numbers: Floats, estimates: Floats, objects: Indices) -> Floats:
    """Return how much of a logistic distribution around each estimate falls to each value of an ordered column."""
    values, known = column.value_of[column.is_known], numbers[column.is_known]
    spread = np.abs(known - estimates[column.is_known]).mean() / np.log(4) + 1e-3
    order = known.argsort(kind="stable")
    values, known = values[order], known[order]
    changes = np.flatnonzero(np.diff(values))
    borders = (known[changes] + known[changes + 1]) / 2
    below = 0.5 + 0.5 * np.tanh((borders - estimates[objects, None]) / (2 * spread))
    chances = np.zeros((len(objects), len(column.patterns)))
    np.add.at(chances.T, values[np.append(changes, -1)], np.diff(below, prepend=0, append=1).T)
    return chances
