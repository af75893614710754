import random

import pytest

from fcareport.core import bits


@pytest.mark.parametrize("width", [0, 1, 64, 130])
def test_labels_of_many_sets_are_those_of_their_members(monkeypatch, width):
    monkeypatch.setattr(bits, "CELLS_AT_ONCE", 1)
    rng, labels = random.Random(width), [f"m{m}" for m in range(width)]
    sets = [0, *(rng.getrandbits(width) for _ in range(250)), 0]
    assert list(bits.labels_of(sets, labels)) == [[labels[m] for m in range(width) if own >> m & 1] for own in sets]
