"""Looking a value up under a word that few objects share, as a state under a town.

Among hundreds of words, neither a regression nor a descent finds the one that an object has.
"""

from collections.abc import Sequence

import numpy as np

from fcareport.core.bits import Floats, Indices
from fcareport.methods.guessing.columns import CodedColumn
from fcareport.methods.guessing.regression import MOST_INDICATORS


def with_lookups(chances: Floats, columns: Sequence[CodedColumn], place: int, objects: Indices) -> Floats:
    """Return the chances of a column's values, moved towards those of the objects that share such a word.

    They move as far as sharing a word makes two objects agree. The column that does so most has the last say.
    """
    column = columns[place]
    keys = [key for key in columns if key is not column and key.numbers is None and len(key.counts) > MOST_INDICATORS]
    chances = chances.copy()
    for weight, key in sorted(((_agreement(key, column), key) for key in keys), key=lambda pair: pair[0]):
        for row, word in enumerate(key.value_of[objects].tolist()):
            values = column.value_of[column.is_known & (key.value_of == word)]
            if word >= 0 and len(values):
                chances[row] += weight * (np.bincount(values, minlength=chances.shape[1]) / len(values) - chances[row])
    return chances


def _agreement(key: CodedColumn, column: CodedColumn) -> float:
    """Return how often two objects with the same key have the same value, from 0 for chance to nearly 1 for always."""
    is_known = key.is_known & column.is_known
    words, values = key.value_of[is_known], column.value_of[is_known]
    pairs, agreeing = _equal_pairs(words), _equal_pairs(words * len(column.patterns) + values)
    chance = float(column.shares @ column.shares)
    return max(0.0, (agreeing - chance * pairs) / ((1 - chance) * pairs + 2))


def _equal_pairs(codes: Indices) -> int:
    counts = np.unique(codes, return_counts=True)[1]
    return int((counts * (counts - 1)).sum()) // 2
