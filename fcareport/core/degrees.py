"""Graded tables: cells are degrees in [0, 1], kept as the decimals that were typed ([HW] definitions 3 to 6)."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fcareport.core.bits import Flags, Indices


@dataclass(frozen=True, eq=False)
class Degrees:
    levels: list[Decimal]
    """The degrees that occur, rising."""
    ranks: Indices
    """Each cell's place in `levels`, or -1 where it is unknown."""
    window: tuple[Decimal, Decimal]

    def cut(self, low: Decimal, high: Decimal) -> Flags:
        """The known cells whose degree lies in [low, high]."""
        return (self.ranks >= bisect_left(self.levels, low)) & (self.ranks < bisect_right(self.levels, high))

    def table(self) -> list[list[float | None]]:
        """Return the degrees row by row, with `None` for an unknown cell."""
        values = [*map(float, self.levels), None]
        return [[values[rank] for rank in row] for row in self.ranks.tolist()]


def degrees_of(columns: Sequence[tuple[list[Decimal | None], Indices]], window: tuple[Decimal, Decimal]) -> Degrees:
    """Return a table of degrees, given each column's distinct degrees and its cells as places among those."""
    levels = sorted({degree for degrees, _ in columns for degree in degrees if degree is not None})
    rank: dict[Decimal | None, int] = {None: -1} | {degree: i for i, degree in enumerate(levels)}
    ranks = [np.array([rank[degree] for degree in degrees], np.int32)[codes] for degrees, codes in columns]
    return Degrees(levels, np.column_stack(ranks), window)
