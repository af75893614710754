"""The arrow relations, and the irreducible objects and attributes that they reveal ([SHW] definition 6, theorem 2).

For g without m: g ↙ m when every h with g' ⊊ h' has m, and g ↗ m when g has every n with m' ⊊ n'.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcareport.core.bits import Flags, distinct_rows, pack, sizes, unpack, where
from fcareport.core.compiled import ONE, SLICE, ZERO, Array, kernel, trailing_zeros
from fcareport.core.context import Context


@dataclass(frozen=True, eq=False)
class Arrows:
    down: Flags
    up: Flags

    @cached_property
    def both(self) -> Flags:
        return self.down & self.up

    @cached_property
    def irreducible_objects(self) -> list[int]:
        """The objects g whose concept (g'', g') is join-irreducible."""
        return where(self.down.any(axis=1))

    @cached_property
    def dual(self) -> "Arrows":
        return Arrows(self.up.T, self.down.T)

    @property
    def irreducible_attributes(self) -> list[int]:
        """The attributes m whose concept (m', m'') is meet-irreducible."""
        return self.dual.irreducible_objects


def arrows(context: Context) -> Arrows:
    """Return the arrow relations. No lattice is needed: each row is compared with the longer ones, 64 at a time."""
    return Arrows(down_arrows(context.crosses), down_arrows(context.crosses.T).T)


def down_arrows(crosses: Flags) -> Flags:
    """The cells with g ↙ m."""
    width = crosses.shape[1]
    rows, place, _ = distinct_rows(pack(crosses))
    order = np.argsort(-sizes(rows), kind="stable")
    rows = rows[order]
    flags = unpack(rows, width)
    lengths = -sizes(rows)
    longer = np.searchsorted(lengths, lengths)  # For each row, how many have more crosses.
    blocks = pack(flags.T).T.copy()  # For each 64 rows and each attribute, which of these rows have it.
    found = pack(~flags)
    attributes, done = np.empty(width + 1, np.uint32), 0
    while done < len(rows):
        done = _intersect_longer_rows(rows, blocks, longer, attributes, found, done)
    return unpack(found, width)[np.argsort(order)[place]]


@kernel
def _intersect_longer_rows(rows: Array, blocks: Array, longer: Array, attributes: Array, found: Array, g: int) -> int:
    """From row g on, AND into `found[g]` every row that properly contains row g. Returns the next row to do."""
    work = 0
    while g < len(rows) and work < SLICE:
        count = 0
        for w in range(rows.shape[1]):
            bits = rows[g, w]
            while bits:
                attributes[count] = np.uint64(64 * w) + trailing_zeros(bits)
                bits &= bits - ONE
                count += 1
        for block in range((longer[g] + 63) >> 6):
            above = ~ZERO >> np.uint64(max(0, 64 * (block + 1) - longer[g]))
            for i in range(count):
                above &= blocks[block, attributes[i]]
                if i & 7 == 7 and not above:
                    break
            left = ONE
            while above and left:
                h, left = np.uint64(64 * block) + trailing_zeros(above), ZERO
                above &= above - ONE
                for w in range(rows.shape[1]):
                    found[g, w] &= rows[h, w]
                    left |= found[g, w]
            if not left:
                break
        work += count + longer[g] // 8
        g += 1
    return g
