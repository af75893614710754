"""Every condition that a description may use, in arrays, so that all can be scored at once.

The values of all features stand in one row of slots, and a condition is a range of slots. One count of the objects
in each slot and its running sum then give the number of objects that meet each condition.
"""

from collections.abc import Sequence

import numpy as np

from fcareport.core.bits import Flags, Indices, Words, pack
from fcareport.methods.descriptions.features import FEW_VALUES, Feature, Operator

OPERATORS: tuple[Operator, ...] = ("=", ">=", "<")


class Candidates:
    """Slot 0 takes the missing values. Needs at least one feature."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self.starts = np.cumsum([1, *(len(feature.values) for feature in features)])
        columns = [np.where(f.value_of < 0, 0, f.value_of + self.starts[i]) for i, f in enumerate(features)]
        self.slots = np.array(columns, np.int32)
        """[feature, object]"""
        parts = [(i, *part) for i, feature in enumerate(features) for part in _ranges(feature)]
        counts = [len(low) for _, _, low, _, _ in parts]
        self.feature, self.operator = (np.repeat([part[field] for part in parts], counts) for field in (0, 1))
        low, high, on_grid = (np.concatenate([part[field] for part in parts]) for field in (2, 3, 4))
        self.low, self.high = low + self.starts[self.feature], high + self.starts[self.feature]
        self.grid = np.flatnonzero(on_grid)
        """The conditions that the exhaustive search combines: every value, and the cuts at the deciles."""

    def __len__(self) -> int:
        return len(self.low)

    def place(self, condition: int) -> int:
        """Where the value that the condition names stands among those of its feature."""
        slot = self.high[condition] if OPERATORS[self.operator[condition]] == "<" else self.low[condition]
        return int(slot - self.starts[self.feature[condition]])

    def meeting(self, condition: int, objects: Indices) -> Indices:
        """Those of the objects that meet the condition."""
        slots = self.slots[self.feature[condition]].take(objects)
        return objects.compress((slots >= self.low[condition]) & (slots < self.high[condition]))

    def per_slot(self, objects: Indices) -> Indices:
        return np.bincount(self.slots.take(objects, axis=1).ravel(), minlength=self.starts[-1])

    def totals(self, per_slot: Indices, conditions: Indices | slice = slice(None)) -> Indices:
        """The sum over each condition's slots."""
        running = per_slot.cumsum()
        return np.asarray(running[self.high[conditions] - 1] - running[self.low[conditions] - 1])

    def as_words(self, conditions: Indices, objects: Indices) -> Words:
        """For each condition, which of the objects meet it."""
        slots, step = self.slots.take(objects, axis=1), 1 + 1_000_000 // (len(objects) + 1)
        low, high = self.low[:, None], self.high[:, None]
        chunks = []
        for start in range(0, len(conditions), step):
            chunk = conditions[start : start + step]
            own = slots[self.feature[chunk]]
            chunks.append(pack((own >= low[chunk].astype(np.int32)) & (own < high[chunk].astype(np.int32))))
        return np.vstack(chunks)


def _ranges(feature: Feature) -> list[tuple[int, Indices, Indices, Flags]]:
    """For each operator: its conditions as ranges of the feature's values, and which of them are on the grid."""
    count = len(feature.values)
    ranges: list[tuple[int, Indices, Indices, Flags]] = []
    places = np.arange(count)
    if not feature.is_ordered or count <= FEW_VALUES:
        ranges.append((OPERATORS.index("="), places, places + 1, np.ones(count, np.bool_)))
    if feature.is_ordered:
        known = np.sort(feature.value_of[feature.value_of >= 0])
        on_grid = np.full(count, count <= FEW_VALUES)
        if len(known):
            on_grid[known[-(-(len(known) - 1) * np.arange(1, 10) // 10)]] = True
        least = 0 if len(known) < len(feature.value_of) else 1  # At least the least value: it is not missing.
        ranges.append((OPERATORS.index(">="), places[least:], np.full_like(places[least:], count), on_grid[least:]))
        ranges.append((OPERATORS.index("<"), np.zeros_like(places[1:]), places[1:], on_grid[1:]))
    return ranges
