"""Fisher's exact test of a 2 x 2 table. Standard."""

from math import lgamma
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Floats, Indices

SIGNIFICANCE = 0.05
"""The level of each family of tests: the findings of a table, the shares of a comparison, the methods of a study."""
ROUNDING = 1e-7
"""Probabilities that differ by less than this share count as equal."""


class TwoByTwo(NamedTuple):
    """Two groups of objects, and how many in each have some property."""

    matched: int
    """The size of the first group."""
    right: int
    """Those of them that have the property."""
    others: int
    """The size of the second group."""
    others_right: int

    @property
    def share(self) -> float:
        return self.right / self.matched

    @property
    def others_share(self) -> float:
        return self.others_right / self.others

    def p(self) -> float:
        """Return the two-sided p: the probability of a table no likelier than this one, if the groups are alike."""
        counts, probabilities = self._distribution()
        own = probabilities[self.right - counts[0]]
        return min(1.0, float(probabilities[probabilities <= own * (1 + ROUNDING)].sum()))

    def upper_tail(self) -> float:
        """Return the one-sided p: the probability of at least `right` in the first group, if the groups are alike."""
        counts, probabilities = self._distribution()
        return min(1.0, float(probabilities[counts >= self.right].sum()))

    def _distribution(self) -> tuple[Indices, Floats]:
        """Return the values that `right` can take with the same totals, and the probability of each."""
        having = self.right + self.others_right
        counts = np.arange(max(0, having - self.others), min(having, self.matched) + 1)
        k = counts[:-1].astype(float)
        ratios_to_next = (self.matched - k) * (having - k) / ((k + 1) * (self.others - having + k + 1))
        logarithms = np.concatenate([[0], np.log(ratios_to_next).cumsum()])
        weights = np.exp(logarithms - logarithms.max())
        return counts, weights / weights.sum()


def table_probabilities(matched: Indices, right: Indices, others: Indices, others_right: Indices) -> Floats:
    """Return for many tables at once the probability of just that table. Neither test gives a smaller p."""
    objects, having = matched + others, right + others_right
    log_factorials = np.array([lgamma(k + 1) for k in range(int(objects.max(initial=0)) + 1)])

    def log_choices(n: Indices, k: Indices) -> Floats:
        return np.asarray(log_factorials[n] - log_factorials[k] - log_factorials[n - k])

    return np.exp(log_choices(matched, right) + log_choices(others, others_right) - log_choices(objects, having))
