"""Fisher's exact test against drawing without replacement, in whole numbers."""

from itertools import product
from math import comb

import numpy as np
import pytest

from fcareport.methods.exact_test import TwoByTwo, table_probabilities


@pytest.mark.parametrize(("matched", "others"), [(0, 4), (1, 1), (5, 5), (9, 4), (7, 30)])
def test_every_small_table(matched, others):
    for right, others_right in product(range(matched + 1), range(others + 1)):
        table, having = TwoByTwo(matched, right, others, others_right), right + others_right
        ways = [comb(matched, k) * comb(others, having - k) for k in range(having + 1)]
        assert table.upper_tail() == pytest.approx(sum(ways[right:]) / sum(ways))
        assert table.p() == pytest.approx(sum(own for own in ways if own <= ways[right]) / sum(ways))
        assert table_probabilities(*np.array([table]).T) == pytest.approx(ways[right] / sum(ways))


def test_a_tiny_p_keeps_its_digits():
    assert TwoByTwo(300, 300, 300, 0).p() == pytest.approx(2 / comb(600, 300), rel=1e-9, abs=0)
