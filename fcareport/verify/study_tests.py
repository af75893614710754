"""Ranks, Wilcoxon's signed-rank test and Holm's correction, from their definitions."""

import math
from collections import Counter
from collections.abc import Sequence

from fcareport.verify.claims import Meter

MOST_EXACT = 100


def doubled_ranks(values: Sequence[float]) -> list[int]:
    """Return twice the rank of each value. That is a whole number even where values are tied."""
    counts, below, doubled = Counter(values), 0, {}
    for value in sorted(counts):
        doubled[value] = 2 * below + counts[value] + 1
        below += counts[value]
    return [doubled[value] for value in values]


def wilcoxon(differences: Sequence[float], meter: Meter) -> tuple[float, bool]:
    """Return the two-sided p-value, and whether the positive differences have the greater sum of ranks."""
    differences = [difference for difference in differences if difference != 0]
    weights = doubled_ranks(list(map(abs, differences)))
    found = sum(weight if difference > 0 else -weight for weight, difference in zip(weights, differences, strict=True))
    if len(weights) > MOST_EXACT:
        deviation = math.sqrt(sum(weight * weight for weight in weights))
        return math.erfc(abs(found) / deviation / math.sqrt(2)), found > 0
    meter.spend(len(weights) ** 3)
    patterns = Counter({0: 1})
    for weight in weights:
        longer: Counter[int] = Counter()
        for total, count in patterns.items():
            longer[total + weight] += count
            longer[total - weight] += count
        patterns = longer
    as_far = sum(count for total, count in patterns.items() if abs(total) >= abs(found))
    return as_far / (1 << len(weights)), found > 0


def holm_adjusted(p: float, family: Sequence[float]) -> float:
    """Return the least level at which Holm's procedure rejects the test that has this p-value."""
    return min(1.0, max(other * (len(family) - place) for place, other in enumerate(sorted(family)) if other <= p))
