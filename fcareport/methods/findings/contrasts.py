"""The 2 x 2 tables of all splits of different columns, each on the objects for which both columns are known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.methods.descriptions.features import Condition, Feature
from fcareport.methods.exact_test import SIGNIFICANCE, TwoByTwo, table_probabilities

LEAST_STRENGTH = 0.1
"""A weaker contrast does not stand out, however many objects make it certain."""
ROWS_AT_ONCE = 10_000


class Contrast(NamedTuple):
    first: Condition
    second: Condition
    strength: float
    """|φ|, the correlation of the two conditions."""
    p: float
    """Of the exact test, multiplied by the number of contrasts that were tried."""

    @property
    def features(self) -> tuple[Feature, Feature]:
        return self.first.feature, self.second.feature


class Contrasts:
    """Only the objects in `evidence` are counted. The splits of one feature must stand together."""

    def __init__(self, splits: Sequence[Condition], evidence: Indices) -> None:
        self.splits = splits
        self.features = list(dict.fromkeys(split.feature for split in splits))
        number = {feature: i for i, feature in enumerate(self.features)}
        self._feature_of = np.array([number[split.feature] for split in splits], np.int64)
        column_of = np.array([split.feature.origin.place for split in splits], np.int64)
        first, second = np.triu(column_of[:, None] != column_of).nonzero()
        self.tried = len(first)

        tables = self._count(first, second, evidence)
        strengths = _strengths(*tables)
        kept = np.flatnonzero(strengths >= LEAST_STRENGTH)
        kept = kept[table_probabilities(*tables[:, kept]) * self.tried <= SIGNIFICANCE]
        kept = kept[np.argsort(-strengths[kept], kind="stable")]
        self._first, self._second = first[kept], second[kept]
        self._tables, self._strengths = tables[:, kept], strengths[kept]

    def by_pair(self) -> Iterator[Contrast]:
        """Yield for each pair of features its strongest contrast that passes the test, the strongest first."""
        pairs = self._feature_of[self._first] * len(self.features) + self._feature_of[self._second]
        done: set[int] = set()
        for i, pair in enumerate(pairs.tolist()):
            if pair not in done and (p := TwoByTwo(*self._tables[:, i].tolist()).p() * self.tried) <= SIGNIFICANCE:
                done.add(pair)
                yield Contrast(self.splits[self._first[i]], self.splits[self._second[i]], float(self._strengths[i]), p)

    def _count(self, first: Indices, second: Indices, evidence: Indices) -> Indices:
        """Return the fields of `TwoByTwo` as four rows, with a column for each pair of splits."""
        flags = [split.matches() for split in self.splits] + [feature.value_of >= 0 for feature in self.features]
        together = np.zeros((len(flags), len(flags)), np.int32)
        for start in range(0, len(evidence), ROWS_AT_ONCE):
            objects = evidence[start : start + ROWS_AT_ONCE]
            part = np.array([own[objects] for own in flags], np.float32).reshape(len(flags), len(objects))
            together += (part @ part.T).astype(np.int32)  # The products are small whole numbers, and so exact.
        first_known, second_known = (len(self.splits) + self._feature_of[side] for side in (first, second))
        matched, right = together[first, second_known], together[first, second]
        others, others_right = together[first_known, second_known] - matched, together[first_known, second] - right
        return np.array([matched, right, others, others_right])


def _strengths(matched: Indices, right: Indices, others: Indices, others_right: Indices) -> Floats:
    """Return |φ| of each table, rounded so that equal ones tie. It is 0 where a row or a column is empty."""
    having = (right + others_right).astype(float)
    spread = np.sqrt(having * (matched + others - having) * matched * others)
    difference = right.astype(float) * others - others_right.astype(float) * matched
    return np.asarray((abs(difference) / np.maximum(spread, 1)).round(9))
