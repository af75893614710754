"""Scales: how the values of a many-valued column stand for attributes (Ganter and Wille, section 1.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Indices, distinct_rows, pack
from fcareport.core.context import Context
from fcareport.core.thresholds import ValueRun, position


class Origin(NamedTuple):
    """The column that an attribute was made from. Attributes of one column have equal origins."""

    place: int
    """Its position among the columns that are read. Names can repeat."""
    name: str
    """As in the file and in the settings."""
    label: str
    """As the site shows it."""


@dataclass(frozen=True, eq=False)
class ScaledColumn:
    """A column with its scale: a context whose objects are the column's values, in their order."""

    origin: Origin
    kind: str
    is_default: bool
    scale: Context
    value_of: Indices
    """For each object its value's row in the scale, or -1 where the value is missing."""
    cells: Sequence[str]
    numbers: Sequence[Decimal] | None = None
    """In a column of numbers, the number that each row of the scale stands for, rising."""
    patterns: Flags | None = None
    """The crosses of every value that the scale allows, observed or not; `None` where it allows any crosses."""

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def label(self) -> str:
        return self.origin.label

    def derived(self) -> tuple[Flags, Flags]:
        """The crosses and the unknown cells of the attributes made from this column."""
        width = len(self.scale.attributes)
        with_missing = np.vstack([self.scale.crosses, np.zeros((1, width), np.bool_)])
        return with_missing[self.value_of], np.repeat(self.value_of[:, None] < 0, width, axis=1)


class Block(NamedTuple):
    """The attributes made from one column, and the only patterns of crosses that they can have, each once."""

    attributes: list[int]
    patterns: Flags


def blocks_of(columns: Sequence[ScaledColumn], is_decision: Sequence[bool]) -> Iterator[Block]:
    """With the attributes numbered as they are once the decisions are split off."""
    is_condition = ~np.array(is_decision, np.bool_)
    number, start = is_condition.cumsum() - 1, 0
    for column in columns:
        own = slice(start, start := start + len(column.scale.attributes))
        if column.patterns is not None and is_condition[own].sum() > 1:
            patterns = column.patterns[:, is_condition[own]]
            _, first = np.unique(distinct_rows(pack(patterns))[1], return_index=True)
            yield Block(number[own][is_condition[own]].tolist(), patterns[np.sort(first)])


def thresholds_of(columns: Sequence[ScaledColumn]) -> list[ValueRun]:
    """Return the attributes that cut a column of numbers or dates, each with the values around its cuts."""
    thresholds = []
    for column in columns:
        values = ("", *column.scale.objects, "")
        if column.kind in ("yes/no", "nominal", "split", "groups", "context") or position(values[1]) is None:
            continue
        for attribute, crosses in zip(column.scale.attributes, column.scale.crosses.T, strict=True):
            run = np.flatnonzero(crosses) + 1
            if len(run) and run[-1] - run[0] + 1 == len(run):
                around = (values[i] for i in (run[0] - 1, run[0], run[-1], run[-1] + 1))
                thresholds.append(ValueRun(attribute, column.label, *around))
    return thresholds
