"""The small chart of a column's values: how many objects have each value, or lie in each range."""

from dataclasses import dataclass

import numpy as np

from fcareport.reading.column_records import Values

MOST_BARS = 12


@dataclass(frozen=True)
class ValueChart:
    counts: list[int]
    """The height of each bar."""
    first: str
    """The value of the first bar, which is the lowest or the commonest."""
    last: str
    """The highest value, or nothing if the values have no order."""
    values: int
    """How many different values there are."""


def value_chart(values: Values) -> ValueChart | None:
    """Return a histogram for many numbers, the values in their order if they have one, and else the commonest."""
    counts = np.bincount(values.value_of[values.value_of >= 0], minlength=len(values.labels))
    present = np.flatnonzero(counts)
    if not len(present):
        return None
    lowest, highest = values.labels[present[0]], values.labels[present[-1]]
    if not values.is_ordered:
        commonest = present[np.argsort(-counts[present], kind="stable")][:MOST_BARS]
        return ValueChart(counts[commonest].tolist(), values.labels[commonest[0]], "", len(present))
    if len(present) <= MOST_BARS:
        return ValueChart(counts[present].tolist(), lowest, highest, len(present))
    positions = (
        np.array([float(values.numbers[i]) for i in present.tolist()]) if values.numbers else np.arange(len(present))
    )
    # Numbers that differ only far behind the point, or that overflow, cannot be told apart as floats.
    spread = np.nan_to_num(positions / 2 - positions[0] / 2)
    bars = np.minimum(spread / (spread[-1] or 1) * MOST_BARS, MOST_BARS - 1).astype(int)
    return ValueChart(np.bincount(bars, counts[present], MOST_BARS).astype(int).tolist(), lowest, highest, len(present))
