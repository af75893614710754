"""Which rows are evidence of their own, and which only copy another."""

from collections.abc import Sequence
from math import prod

import numpy as np

from fcareport.core.bits import Indices
from fcareport.methods.descriptions.features import decision_features, features_of
from fcareport.reading.column_records import Use
from fcareport.reading.dataset import Dataset

LEAST_DIFFERENT_ROWS = 6
"""The counts of fewer different rows have a common divisor too easily."""
FINE = 0.75
"""A fine measurement by itself tells this share of the different rows apart."""


def without_copies(dataset: Dataset) -> Indices:
    """Return the objects that are evidence of their own, in the table's order.

    In a table with fine measurements or with many columns, two objects are hardly ever equal by accident. Equal rows
    are then copies, and only the first counts. In a table with few possible rows, equal ones are different
    observations, unless the whole table is repeated. Rows that a weight repeats are always different observations.
    """
    height = len(dataset.context.objects)
    if not height or any(record.use is Use.WEIGHTS for record in dataset.column_records):
        return np.arange(height)
    features = [*features_of(dataset), *decision_features(dataset)]
    row_of = _row_numbers([feature.value_of for feature in features], height)
    counts = np.bincount(row_of)
    twins_by_accident = height * prod(_chance_of_agreeing(feature.value_of) for feature in features)
    if twins_by_accident < 1:
        originals = np.ones_like(counts)
    elif len(counts) >= LEAST_DIFFERENT_ROWS:
        originals = counts // np.gcd.reduce(counts)
    else:
        originals = counts.copy()
    for feature in features:
        if feature.is_measurement and len(feature.values) > FINE * len(counts):
            originals[row_of[feature.value_of >= 0]] = 1
    order = np.argsort(row_of, kind="stable")
    earlier_equals = np.arange(len(order)) - np.repeat(counts.cumsum() - counts, counts)
    return np.sort(order[earlier_equals < originals[row_of[order]]])


def _row_numbers(columns: Sequence[Indices], height: int) -> Indices:
    """Return numbers from 0 that are equal where the rows are. No value is below -1."""
    numbers: Indices = np.zeros(height, np.int64)
    for column in columns:
        numbers = numbers * (int(column.max()) + 2) + column + 1
        if numbers.max() > np.iinfo(np.int32).max:
            numbers = np.unique(numbers, return_inverse=True)[1]
    return np.unique(numbers, return_inverse=True)[1]


def _chance_of_agreeing(column: Indices) -> float:
    """Return the probability that two objects drawn at random have the same value."""
    shares = np.bincount(column.astype(np.int64) + 1) / len(column)
    return float(shares @ shares)
