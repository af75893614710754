"""Whether a description may be chance: which objects count as evidence, and the test on those."""

from collections.abc import Sequence
from math import ceil, exp, lgamma, prod

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.context import Context
from fcareport.methods.descriptions.features import Feature

LEVEL = 0.025
"""For all descriptions of a table together. It is one side of the usual 5%."""
LEAST_DIFFERENT_ROWS = 6
"""The counts of fewer different rows have a common divisor too easily."""


def without_copies(features: Sequence[Feature], decisions: Context) -> Indices:
    """Return the objects that are evidence of their own, in the table's order.

    In a table with measurements or with many columns, two objects are hardly ever equal by accident. Equal rows are
    then copies, and only the first counts. In a table with few possible rows, equal ones are different observations,
    unless the whole table is repeated.
    """
    if not decisions.objects:
        return np.arange(0)
    classes = _row_numbers(list((decisions.crosses + 2 * decisions.unknown).T), len(decisions.objects))
    columns = [classes, *(feature.value_of for feature in features)]
    row_of = _row_numbers(columns, len(classes))
    counts = np.bincount(row_of)
    twins_by_accident = len(row_of) * prod(map(_chance_of_agreeing, columns))
    if twins_by_accident < 1:
        originals = np.ones_like(counts)
    elif len(counts) >= LEAST_DIFFERENT_ROWS:
        originals = counts // np.gcd.reduce(counts)
    else:
        originals = counts
    order = np.argsort(row_of, kind="stable")
    earlier_equals = np.arange(len(order)) - np.repeat(counts.cumsum() - counts, counts)
    return np.sort(order[earlier_equals < originals[row_of[order]]])


def held_out_tail(right: int, matched: int, size: int, objects: int) -> float:
    """Return `upper_tail` for the pooled folds of a cross-validation, with each object counted half.

    Folds are not independent: a lucky agreement between two of them counts once when each is held out. That doubles
    the variance. Halves are rounded against the description.
    """
    wrong, missed = matched - right, size - right
    rest = objects - matched - missed
    right, rest = right // 2, rest // 2
    wrong, missed = ceil(wrong / 2), ceil(missed / 2)
    return upper_tail(right, right + wrong, right + missed, right + wrong + missed + rest)


def upper_tail(right: int, matched: int, size: int, objects: int) -> float:
    """Return the probability that of `matched` objects drawn at random, at least `right` are in a class of this size.

    This is the one-sided form of Fisher's exact test.
    """
    possible = range(max(right, matched + size - objects), min(matched, size) + 1)
    ways = (_log_choices(size, k) + _log_choices(objects - size, matched - k) for k in possible)
    total = _log_choices(objects, matched)
    return sum(exp(way - total) for way in ways)


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _row_numbers(columns: Sequence[Indices], height: int) -> Indices:
    """Return numbers from 0 that are equal where the rows are. No value is below -1."""
    numbers: Indices = np.zeros(height, np.int64)
    for column in columns:
        numbers = np.unique(numbers * (int(column.max()) + 2) + column + 1, return_inverse=True)[1]
    return numbers


def _chance_of_agreeing(column: Indices) -> float:
    """Return the probability that two objects drawn at random have the same value."""
    shares = np.bincount(column.astype(np.int64) + 1) / len(column)
    return float(shares @ shares)
