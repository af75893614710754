"""Whether the description of a class may be chance."""

from math import ceil

from fcareport.methods.exact_test import SIGNIFICANCE, TwoByTwo

LEVEL = SIGNIFICANCE / 2
"""For all descriptions of a table together. Their test is one-sided."""


def held_out_tail(right: int, matched: int, size: int, objects: int) -> float:
    """Return the one-sided p for the pooled folds of a cross-validation, with each object counted half.

    Folds are not independent: a lucky agreement between two of them counts once when each is held out. That doubles
    the variance. Halves are rounded against the description.
    """
    wrong, missed = matched - right, size - right
    rest = objects - matched - missed
    right, rest = right // 2, rest // 2
    wrong, missed = ceil(wrong / 2), ceil(missed / 2)
    return TwoByTwo(right + wrong, right, missed + rest, missed).upper_tail()
