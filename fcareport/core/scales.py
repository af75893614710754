"""Scales: how the values of a many-valued column stand for attributes (Ganter and Wille, section 1.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context


@dataclass(frozen=True, eq=False)
class ScaledColumn:
    """A column with its scale: a context whose objects are the column's values, in their order."""

    name: str
    kind: str
    is_default: bool
    scale: Context
    value_of: Indices
    """For each object its value's row in the scale, or -1 where the value is missing."""
    cells: Sequence[str]
    numbers: Sequence[Decimal] | None = None
    """In a column of numbers, the number that each row of the scale stands for, rising."""

    def derived(self) -> tuple[Flags, Flags]:
        """The crosses and the unknown cells of the attributes made from this column."""
        width = len(self.scale.attributes)
        with_missing = np.vstack([self.scale.crosses, np.zeros((1, width), np.bool_)])
        return with_missing[self.value_of], np.repeat(self.value_of[:, None] < 0, width, axis=1)


class Block(NamedTuple):
    """The attributes made from one column, and the only patterns of crosses that they can have."""

    attributes: list[int]
    patterns: Flags


def blocks_of(columns: Sequence[ScaledColumn], is_decision: Sequence[bool]) -> Iterator[Block]:
    """With the attributes numbered as they are once the decisions are split off."""
    is_condition = ~np.array(is_decision, np.bool_)
    number, start = is_condition.cumsum() - 1, 0
    for column in columns:
        own = slice(start, start := start + len(column.scale.attributes))
        if is_condition[own].sum() > 1:
            yield Block(number[own][is_condition[own]].tolist(), column.scale.crosses[:, is_condition[own]])
