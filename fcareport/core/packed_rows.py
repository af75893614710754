"""A context as the lattice and basis kernels read it, and the step that both take on it.

numba's cache does not notice a change to this file alone: delete `__pycache__` after one.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from fcareport.core.bits import Words, pack, row_keys
from fcareport.core.compiled import BIT_MASK, ONE, WORD_SHIFT, Array, part

Unrolled: TypeAlias = tuple[int, ...]
"""Its length tells a kernel at compile time that a set is one or two words long. It is empty for longer sets."""


class PackedRows(NamedTuple):
    rows: Array
    """The different rows. Each is one object to the kernels."""
    weights: Array
    """How many of the context's objects have each row."""
    all_attributes: Array
    objects: Array
    """The extents on the way from the top to the present concept, one after another."""
    unrolled: Unrolled

    @property
    def top_intent(self) -> Words:
        shared: Words = np.bitwise_and.reduce(self.rows, axis=0) & self.all_attributes
        return shared


def packed_rows(rows: Words, width: int) -> PackedRows:
    words = rows.shape[1]
    keys, weights = np.unique(row_keys(rows), return_counts=True)
    rows = keys.view(np.uint64).reshape(-1, words)
    all_attributes = pack(np.ones((1, width), np.bool_))[0]
    unrolled = (0,) * words if words <= 2 else ()
    # An object is in the first extent, and in at most one more for each of its attributes.
    objects = np.empty(len(rows) + int(np.bitwise_count(rows).sum()) + 1, np.uint32)
    objects[: len(rows)] = np.arange(len(rows))
    return PackedRows(rows, weights, all_attributes, objects, unrolled)


@part
def word_count(context: PackedRows) -> int:
    """Return the number of words in a set of attributes, as a constant if the loops are to be unrolled."""
    return len(context.unrolled) or context.rows.shape[1]


@part
def narrow_extent(context: PackedRows, start: int, end: int, attribute: int) -> int:
    """Write those of `objects[start:end]` that have the attribute after `end`, and return where they end."""
    objects, kept = context.objects, np.uint64(end)
    word, bit = np.uint64(attribute) >> WORD_SHIFT, np.uint64(attribute) & BIT_MASK
    for i in range(np.uint64(start), np.uint64(end)):
        objects[kept] = g = objects[i]
        kept += context.rows[g, word] >> bit & ONE
    return int(np.int64(kept))
