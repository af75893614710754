"""Pairs of attributes of which one goes with the other far more often than usual. Our own.

They are the findings of a first page, so they are counted on the known crosses of the table as it was read.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.context import Context

MOST_ATTRIBUTES = 600
"""Of a wider context, the most frequent ones are compared."""
LEAST_OBJECTS, LEAST_CONFIDENCE, LEAST_GAIN = 3, 0.75, 0.15
EXACT_BONUS = 1.5
SIGNIFICANCE = 0.05
ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class StrongPair:
    """Of the `having` objects with `premise`, `both` have `conclusion`, which `overall` objects have."""

    premise: int
    conclusion: int
    having: int
    both: int
    overall: int
    may_be_chance: bool
    """Whether independent attributes might give so surprising a pair, among as many as were compared."""


def strong_pairs(context: Context, column_of: Sequence[int], most: int) -> list[StrongPair]:
    """The most surprising first. A pair has two different columns, and no column is in two pairs."""
    size = len(context.objects)
    chosen = np.argsort(-context.crosses.sum(axis=0), kind="stable")[:MOST_ATTRIBUTES]
    both = np.zeros((len(chosen), len(chosen)))
    for start in range(0, size, ROWS_AT_ONCE):
        rows = context.crosses[start : start + ROWS_AT_ONCE, chosen].astype(np.float32)
        both += rows.T @ rows
    counts, columns = both.diagonal(), np.array(column_of, np.int64)[chosen]
    confidence, usual = both / np.maximum(counts, 1)[:, None], counts / max(size, 1)
    is_strong = (both >= LEAST_OBJECTS) & (confidence >= np.maximum(LEAST_CONFIDENCE, usual + LEAST_GAIN))
    premises, conclusions = (is_strong & (columns[:, None] != columns)).nonzero()

    # The surprise is how much less likely the count is under the conclusion's usual share than under its own.
    share, chance = confidence[premises, conclusions], usual[conclusions]
    misses = np.maximum(1 - share, 1e-12)
    surprise = counts[premises] * (share * np.log(share / chance) + misses * np.log(misses / (1 - chance)))
    # By Chernoff's bound, exp(-surprise) is at least the probability of such a count.
    is_doubtful = len(chosen) * (len(chosen) - 1) * np.exp(-surprise) > SIGNIFICANCE
    pairs: list[StrongPair] = []
    used: set[int] = set()
    for i in np.argsort(-(surprise * np.where(share == 1, EXACT_BONUS, 1)).round(6), kind="stable"):
        m, n = premises[i], conclusions[i]
        if len(pairs) == most:
            break
        if not {columns[m], columns[n]} & used:
            used |= {columns[m], columns[n]}
            having, shared, overall = int(counts[m]), int(both[m, n]), int(counts[n])
            pairs.append(StrongPair(int(chosen[m]), int(chosen[n]), having, shared, overall, bool(is_doubtful[i])))
    return pairs
