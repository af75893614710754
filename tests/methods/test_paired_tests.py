import math
import random
from itertools import product

import pytest

from fcareport.methods import paired_tests
from fcareport.methods.paired_tests import fewest_to_tell, holm, ranks, signed_rank_test


def literal_p(differences):
    sizes = [abs(d) for d in differences if d]
    weights = [sum(other < size for other in sizes) + (sizes.count(size) + 1) / 2 for size in sizes]
    seen = abs(sum(w if d > 0 else -w for w, d in zip(weights, filter(None, differences), strict=True)))
    tosses = list(product((1, -1), repeat=len(weights)))
    return sum(abs(sum(s * w for s, w in zip(signs, weights, strict=True))) >= seen for signs in tosses) / len(tosses)


def test_the_p_value_is_the_share_of_sign_patterns_that_lean_as_far():
    draw = random.Random(0)
    for _ in range(150):
        differences = draw.choices([-math.inf, -3, -2, -1, 0, 1, 2, 2.5, 3, 4, math.inf], k=draw.randrange(10))
        assert signed_rank_test(differences).p == pytest.approx(literal_p(differences))


def test_the_normal_distribution_continues_the_exact_one(monkeypatch):
    draw = random.Random(1)
    differences = [round(draw.gauss(0.2, 1), 1) for _ in range(120)]
    approximate = signed_rank_test(differences)
    monkeypatch.setattr(paired_tests, "MOST_EXACT", 200)
    assert approximate.p == pytest.approx(signed_rank_test(differences).p, abs=0.002)


def test_ranks_and_holm():
    assert ranks([3, 1, 3, math.inf]) == [2.5, 1, 2.5, 4]
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize("tests", [1, 3, 10, 190])
def test_fewer_results_than_the_fewest_can_never_tell(tests):
    count = fewest_to_tell(tests)
    assert tests * signed_rank_test(range(1, count + 1)).p < 0.05 <= tests * signed_rank_test(range(1, count)).p
