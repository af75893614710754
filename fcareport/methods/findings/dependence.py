"""Columns that can be worked out from one or two others, such as `alone` from `siblings` and `parents`. Our own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.methods.descriptions.features import Feature

SAMPLE = 1_000
MOST_PARTNERS = 6
LEAST_EXPECTED_CHANGES, MOST_CHANGES = 15, 0.03
"""Among objects that agree in its sources, a function changes at most this share as often as chance would have it."""
LEAST_OBJECTS = 20
UNEXPLAINED_BY_ONE, UNEXPLAINED_BY_TWO = 0.1, 0.005
"""The share of a measurement's variance that a formula in one or two others may leave open."""


class Dependence(NamedTuple):
    target: Feature
    sources: tuple[Feature, ...]


def dependences(partners: Mapping[Feature, Sequence[Feature]], evidence: Indices) -> Iterator[Dependence]:
    """Yield the keys of `partners` that nearly are a function of one or two of their first partners.

    A column that was worked out usually stands after its sources, so the last column is tried first.
    """
    sample = np.random.default_rng(0).permutation(evidence)[:SAMPLE]
    numbers = cache(lambda feature: _numbers(feature, sample))
    found: set[Feature] = set()
    for target in sorted(partners, key=lambda feature: -feature.origin.place):
        near = [partner for partner in partners[target] if partner not in found]
        if target.is_measurement:
            near = [partner for partner in near if partner.has_numbers]
        near = sorted(near[:MOST_PARTNERS], key=lambda feature: feature.origin.place)
        for sources in (*combinations(near, 1), *combinations(near, 2)):
            if _is_formula(target, sources, numbers) if target.is_measurement else _is_lookup(target, sources, sample):
                found.add(target)
                yield Dependence(target, sources)
                break


def _is_lookup(target: Feature, sources: Sequence[Feature], sample: Indices) -> bool:
    """Return whether objects that agree in the sources agree in the target. In a measurement, neighbours agree."""
    *coarse, finest = sorted(sources, key=lambda feature: (feature.is_measurement, len(feature.values)))
    columns = np.array([feature.value_of[sample] for feature in (target, finest, *coarse)])
    columns = columns[:, (columns >= 0).all(axis=0)]
    if columns.shape[1] < LEAST_OBJECTS or any(feature.is_measurement for feature in coarse):
        return False
    columns = columns[:, np.lexsort(columns[1:])]
    differs = columns[:, 1:] != columns[:, :-1]
    are_alike = ~differs[2 if finest.is_measurement else 1 :].any(axis=0)
    shares = np.bincount(columns[0, 1:][are_alike]) / max(1, are_alike.sum())
    expected = are_alike.sum() * (1 - shares @ shares)
    return bool(expected >= LEAST_EXPECTED_CHANGES and (differs[0] & are_alike).sum() <= MOST_CHANGES * expected)


def _is_formula(target: Feature, sources: Sequence[Feature], numbers: Callable[[Feature], Floats]) -> bool:
    """Return whether the target is a weighted sum of the sources, or a product of their powers."""
    columns = np.array([numbers(feature) for feature in (target, *sources)])
    columns = columns[:, np.isfinite(columns).all(axis=0)]
    if len(sources) == 1:  # By ranks, so that a few huge objects do not decide.
        ranks = np.array([np.searchsorted(np.sort(column), column) for column in columns], float)
        return _unexplained(ranks) <= UNEXPLAINED_BY_ONE
    is_positive = (columns > 0).all(axis=0)
    forms = [columns, np.log(columns[:, is_positive])] if is_positive.mean() > 0.5 else [columns]
    return any(_unexplained(form) <= UNEXPLAINED_BY_TWO for form in forms)


def _unexplained(columns: Floats) -> float:
    """Return the share of the first column's variance that a linear fit to the others leaves, or 1 without evidence."""
    if columns.shape[1] < LEAST_OBJECTS or (columns == columns[:, :1]).all(axis=1).any():
        return 1
    columns = columns / abs(columns).max(axis=1, keepdims=True)
    target, *sources = columns - columns.mean(axis=1, keepdims=True)
    errors = target - np.linalg.lstsq(np.transpose(sources), target, rcond=None)[0] @ sources
    return float(errors @ errors / (target @ target))


def _numbers(feature: Feature, sample: Indices) -> Floats:
    """Return the numbers of these objects, with NaN for a missing one."""
    return np.array(
        [float(feature.values[place]) if place >= 0 else np.nan for place in feature.value_of[sample].tolist()]
    )
