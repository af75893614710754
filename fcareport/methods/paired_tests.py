"""Ranks and tests for methods that ran on the same inputs. Standard: Wilcoxon, 1945; Holm, 1979; Demšar, 2006."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fcareport.methods.exact_test import SIGNIFICANCE

MOST_EXACT = 100
"""Beyond so many differences, the normal distribution stands in for the exact one."""


class SignedRanks(NamedTuple):
    p: float
    """Two-sided."""
    lean: float
    """The ranks of the positive differences less those of the negative ones."""


def ranks(values: Sequence[float]) -> list[float]:
    """Return the rank of each value, with 1 for the least. Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + 1 + bisect_right(ordered, value)) / 2 for value in values]


def signed_rank_test(differences: Sequence[float]) -> SignedRanks:
    """Return Wilcoxon's test of paired differences. Zeros are left out, and ties share their ranks."""
    differences = [difference for difference in differences if difference]
    weights = ranks([abs(difference) for difference in differences])
    lean = sum(map(math.copysign, weights, differences))
    if len(weights) > MOST_EXACT:
        return SignedRanks(math.erfc(abs(lean) / math.sqrt(2 * sum(weight**2 for weight in weights))), lean)
    # The chance of each sum of doubled ranks if the signs are tossed, up to the smaller of the two sums found.
    chances = np.zeros(round(sum(weights) - abs(lean)) + 1)
    chances[0] = 1
    for doubled in (round(2 * weight) for weight in weights):
        chances[doubled:] += chances[:-doubled].copy()
        chances /= 2
    return SignedRanks(min(1.0, 2 * float(chances.sum())), lean)


def holm(p_values: Sequence[float]) -> list[float]:
    """Return the p-values of a family of tests, adjusted by Holm's method."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for place, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - place) * p_values[test])
        adjusted[test] = min(1.0, highest)
    return adjusted


def fewest_to_tell(tests: int) -> int:
    """Return the least number of paired results with which one of so many tests can come out significant."""
    count = 1
    while tests * 2 / 2**count >= SIGNIFICANCE:
        count += 1
    return count
