"""The chances of a column's values by descents: the shares among ever more similar objects, averaged over many ways."""

from collections.abc import Sequence

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.methods.guessing.columns import CodedColumn
from fcareport.methods.guessing.descent_kernel import MOST_STEPS, descend
from fcareport.methods.guessing.regression import MOST_INDICATORS, Regressions

DESCENTS = 64
SMOOTHING = 2.0
"""At each step, the shares of the step before count as so many objects."""
TRIED_SHARE, MOST_TRIES = 0.7, 16
"""The conditions tried at each step, as a share of the number of columns."""
ESTIMATE_SHARE = 0.07
"""About this share of the conditions is about the linear estimate of the column itself."""


class Descents:
    """The linear estimates stand in for missing numbers, and can be conditions themselves."""

    def __init__(self, columns: Sequence[CodedColumn], regressions: Regressions) -> None:
        self.columns, self.regressions = columns, regressions
        self._table = np.zeros((len(columns) + MOST_INDICATORS, len(columns[0].value_of)), np.float32)
        """A row for each column, and then room for the estimates of the one that is being guessed."""
        self._is_nominal = np.zeros(len(self._table), np.bool_)
        for place, column in enumerate(columns):
            self._table[place] = self._cells(place)
            self._is_nominal[place] = column.numbers is None and len(column.patterns) > 2

    def _cells(self, place: int) -> Floats | Indices:
        """Return what the conditions on a column compare. A missing word counts as one more word."""
        column = self.columns[place]
        if column.is_known.all():
            return column.value_of if column.numbers is None else column.numbers
        if column.numbers is not None:
            return np.where(column.is_known, column.numbers, self.regressions.estimates(place)[:, 0])
        if len(column.patterns) == 2:
            return np.where(column.is_known, column.value_of, column.shares[1])
        return column.value_of

    def chances(self, place: int, objects: Indices) -> Floats:
        """Return for these objects, whose value in a column is unknown, the chance of each of its values."""
        column = self.columns[place]
        choices = self._choices(place)
        if not len(choices) or not column.is_known.any():
            return np.tile(column.shares, (len(objects), 1))
        tries = min(MOST_TRIES, max(2, round(TRIED_SHARE * len(self.columns))))
        values, asked = column.value_of.clip(0).astype(np.uint32), objects.astype(np.uint32)
        known = np.random.default_rng(0).permutation(np.flatnonzero(column.is_known)).astype(np.uint32)
        aims = np.zeros(0, np.float32), _ranks(column)  # The descents separate the values and the ranks in turn.

        width = len(column.patterns)
        totals, shares = np.zeros((len(values), width)), np.tile(column.shares, (MOST_STEPS + 1, 1))
        scratch = np.zeros((MOST_STEPS + 1, 6), np.int64), shares, np.zeros((2, width), np.int64)
        conditions = self._table, self._is_nominal, choices, tries
        for number in range(DESCENTS):
            start = number * len(known) // DESCENTS
            turned = np.concatenate([known[start:], known[:start]])
            descend(*conditions, SMOOTHING, values, aims[number % 2], turned, asked, number, totals, *scratch)
        return totals[objects] / DESCENTS

    def _choices(self, place: int) -> Indices:
        """Return the rows of the table to draw conditions from, some more than once, with the estimates filled in."""
        count = len(self.columns)
        others = np.delete(np.arange(count), place)
        if not len(others):
            return others
        estimates = self.regressions.estimates(place).T
        added = count + np.arange(len(estimates))
        self._table[added] = estimates
        return np.concatenate([others.repeat(len(added)), added.repeat(max(1, round(ESTIMATE_SHARE * count)))])


def _ranks(column: CodedColumn) -> Floats:
    """Return where each object's number stands among the known ones, from 0 to 1. Empty without numbers."""
    if column.numbers is None:
        return np.zeros(0, np.float32)
    known = np.sort(column.numbers[column.is_known])
    twice = np.searchsorted(known, column.numbers) + np.searchsorted(known, column.numbers, "right")
    return (twice / (2 * len(known))).astype(np.float32)
