"""A context read back as columns of values, since what is missing in a many-valued table is a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context
from fcareport.core.scales import Block, Origin
from fcareport.reading.column_records import ColumnRecord, Values

YES_OR_NO = np.array([[False], [True]])


class RawColumn(NamedTuple):
    """The ordered values from which some attributes were made. They are finer than the attributes."""

    attributes: list[int]
    values: Values

    def select(self, objects: Sequence[int]) -> "RawColumn":
        return RawColumn(self.attributes, replace(self.values, value_of=self.values.value_of[list(objects)]))

    def numbers(self) -> Floats:
        """Return each object's number, or the rank of its word. It is NaN where the value is missing."""
        levels = self.values.numbers or range(len(self.values.labels))
        return np.array([*map(float, levels), np.nan]).clip(-1e100, 1e100)[self.values.value_of]


def raw_columns(records: Sequence[ColumnRecord], origins: Sequence[Origin]) -> list[RawColumn]:
    """Return the columns whose values have an order. `origins` has the column of each attribute."""
    attributes: dict[Origin | None, list[int]] = {}
    for m, origin in enumerate(origins):
        attributes.setdefault(origin, []).append(m)
    return [
        RawColumn(attributes[record.origin], record.values)
        for record in records
        if record.values and record.values.is_ordered and record.origin in attributes
    ]


@dataclass(frozen=True, eq=False)
class CodedColumn:
    """The attributes of one scale, or one attribute that has none."""

    attributes: list[int]
    patterns: Flags
    """The crosses of each value that the column can have."""
    value_of: Indices
    """For each object its row in `patterns`, or -1 where a cell is unknown."""
    numbers: Floats | None
    """For each object its raw number, standardised, if the column has an order. It is 0 where a cell is unknown."""

    def cells_of(self, objects: Indices) -> tuple[Indices, Indices]:
        """Return the index of these objects' cells in the column."""
        return objects[:, None], np.array(self.attributes)

    def telling_attributes(self, value: int) -> list[tuple[int, bool]]:
        """Return just enough attributes to tell this value from the others, each with whether it is a cross."""
        pattern = self.patterns[value]
        differs = np.delete(self.patterns, value, axis=0) != pattern
        differences, kept = differs.sum(axis=1), []
        for place in np.argsort(pattern, kind="stable").tolist():  # Blanks are the first to go.
            if len(differs) and (differences > differs[:, place]).all():
                differences -= differs[:, place]
            else:
                kept.append(place)
        return [(self.attributes[place], bool(pattern[place])) for place in sorted(kept)]

    @cached_property
    def is_known(self) -> Flags:
        return self.value_of >= 0

    @cached_property
    def counts(self) -> Indices:
        """How many objects are known to have each value."""
        return np.bincount(self.value_of[self.is_known], minlength=len(self.patterns))

    @cached_property
    def shares(self) -> Floats:
        """How common each value is. None is quite impossible."""
        weights = self.counts + 0.3 / len(self.patterns)
        return np.asarray(weights / weights.sum())


def blocks_of_all(context: Context, scales: Sequence[Block]) -> list[Block]:
    """Return the scales and a block of its own for each other attribute, in the order of the context."""
    scaled = {m for block in scales for m in block.attributes}
    singles = [Block([m], YES_OR_NO) for m in range(len(context.attributes)) if m not in scaled]
    return sorted([*scales, *singles], key=lambda block: block.attributes[0])


def columns_of(context: Context, scales: Sequence[Block], raw: Sequence[RawColumn] = ()) -> list[CodedColumn]:
    """Return the columns. A raw number is used only where its cells are known, so hiding them hides it too."""
    raw_of = {tuple(column.attributes): column for column in raw}
    columns = []
    for attributes, patterns in blocks_of_all(context, scales):
        value_of = _matching_rows(context.crosses[:, attributes], patterns)
        value_of[context.unknown[:, attributes].any(axis=1)] = -1
        own = raw_of.get(tuple(attributes))
        columns.append(CodedColumn(attributes, patterns, value_of, own and _standardised(own.numbers(), value_of >= 0)))
    return columns


def _matching_rows(crosses: Flags, patterns: Flags) -> Indices:
    """Return for each row of crosses the pattern that equals it, or -1."""
    packed = np.ascontiguousarray(np.packbits(np.vstack([patterns, crosses]), axis=1))
    keys = packed.view(f"S{packed.shape[1]}").ravel()
    order = keys[: len(patterns)].argsort()
    place = order[np.searchsorted(keys[order], keys[len(patterns) :]).clip(max=len(patterns) - 1)]
    return np.where(keys[place] == keys[len(patterns) :], place, -1)


def _standardised(numbers: Floats, is_known: Flags) -> Floats | None:
    """Return the numbers with mean 0 and variance 1, after a logarithm if that makes them less skewed."""
    is_known = is_known & ~np.isnan(numbers)
    known = numbers[is_known]
    if not len(known) or known.min() == known.max():
        return None
    forms = [known]
    if known.min() >= 0:
        forms.append(np.log(known if known.min() > 0 else known + np.median(known[known > 0]) / 4))
    scores = [(form - form.mean()) / (form.std() or 1) for form in forms]
    result = np.zeros(len(numbers))
    result[is_known] = min(scores, key=lambda score: abs((score * score * score).mean()))
    return result
