"""Datasets made from others. Decisions, degrees and scales go along wherever they still mean something."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np

from fcareport.core.bits import Indices, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees, degrees_of
from fcareport.core.scales import Block, ScaledColumn
from fcareport.methods.completion import Treated
from fcareport.reading.dataset import Dataset, dataset_of
from fcareport.reading.formats.parts import Relation
from fcareport.settings.context import Settings
from fcareport.support.phrases import Phrase

IN_MEMORY = Phrase("data in memory")


def plain_dataset(context: Context) -> Dataset:
    """Return a dataset that holds only this context: no decisions, degrees or scales."""
    return dataset_of(Relation(IN_MEMORY(), context), Settings())


def part_of(dataset: Dataset, objects: Sequence[int], attributes: Sequence[int]) -> Dataset:
    """Return the dataset with only these objects and attributes."""
    context, origins = dataset.context.select(objects, attributes), tuple(dataset.origins[m] for m in attributes)
    kept = {*context.attributes, *(dataset.decisions.attributes if dataset.decisions else ())}
    used = {*origins, *dataset.decision_origins}
    scaled = (column for column in dataset.scaled if column.origin in used)
    records = (record for record in dataset.column_records if record.origin is None or record.origin in used)
    return replace(
        dataset,
        context=context,
        decisions=dataset.decisions and dataset.decisions.select(objects),
        degrees=dataset.degrees and part_of_degrees(dataset.degrees, objects, attributes),
        scaled=tuple(_part_of_column(column, objects, kept) for column in scaled),
        blocks=tuple(filter(None, (_part_of_block(block, attributes) for block in dataset.blocks))),
        origins=origins,
        public_columns=(),
        column_records=tuple(record.select(objects) for record in records),
    )


def part_of_degrees(degrees: Degrees, objects: Sequence[int], attributes: Sequence[int]) -> Degrees:
    return replace(degrees, ranks=degrees.ranks[list(objects)][:, list(attributes)])


def _part_of_column(column: ScaledColumn, objects: Sequence[int], attributes: set[str]) -> ScaledColumn:
    own = [m for m, name in enumerate(column.scale.attributes) if name in attributes]
    return replace(
        column,
        scale=column.scale.select(attributes=own),
        value_of=column.value_of[list(objects)],
        cells=[column.cells[g] for g in objects],
        patterns=None if column.patterns is None else column.patterns[:, own],
    )


def _part_of_block(block: Block, attributes: Sequence[int]) -> Block | None:
    own = where(np.isin(block.attributes, attributes))
    if not own:
        return None
    return Block([attributes.index(block.attributes[i]) for i in own], np.unique(block.patterns[:, own], axis=0))


def completed(dataset: Dataset, treated: Treated) -> Dataset:
    """Return the dataset after a treatment of its unknown cells.

    Only the crosses are decided. Degrees and values that were unknown stay unknown.
    """
    width = min(len(treated.attributes), len(dataset.context.attributes))
    part = part_of(dataset, treated.objects, treated.attributes[:width])
    part = replace(part, context=treated.context.select(attributes=range(width)))
    added = treated.context.select(attributes=range(width, len(treated.attributes)))
    return side_by_side(part, plain_dataset(added)) if added.attributes else part


def dual_of(dataset: Dataset) -> Dataset:
    """Return the dataset with objects and attributes swapped. It keeps its degrees, but no decisions or scales."""
    degrees = dataset.degrees and replace(dataset.degrees, ranks=dataset.degrees.ranks.T)
    return replace(plain_dataset(dataset.context.dual), degrees=degrees)


def complement_of(dataset: Dataset) -> Dataset:
    """Return the dataset with crosses and known blanks swapped."""
    context = dataset.context

    def inverted(column: ScaledColumn) -> ScaledColumn:
        if column.origin in dataset.decision_origins:
            return column
        patterns = None if column.patterns is None else ~column.patterns
        return replace(column, scale=replace(column.scale, crosses=~column.scale.crosses), patterns=patterns)

    return replace(
        dataset,
        context=replace(context, crosses=~(context.crosses | context.unknown)),
        degrees=dataset.degrees and _complement_of_degrees(dataset.degrees),
        scaled=tuple(map(inverted, dataset.scaled)),
        blocks=tuple(Block(block.attributes, ~block.patterns) for block in dataset.blocks),
    )


def _complement_of_degrees(degrees: Degrees) -> Degrees | None:
    """Return 1 - d for each degree d, with the window that gives a cross where there was a blank.

    There is such a window only if the old one ends at 1. Otherwise return `None`.
    """
    old_low, old_high = degrees.window
    if old_high != 1:
        return None
    levels = [1 - level for level in reversed(degrees.levels)]
    low = min((level for level in levels if level > 1 - old_low), default=Decimal(1))
    ranks = np.where(degrees.ranks < 0, -1, len(levels) - 1 - degrees.ranks)
    return Degrees(levels, ranks, (low, Decimal(1)))


def side_by_side(left: Dataset, right: Dataset) -> Dataset:
    """Return the apposition of two datasets on the same objects. Decisions that both have are kept once."""
    width = len(left.context.attributes)
    shift = 1 + max((origin.place for origin in (*left.origins, *left.decision_origins)), default=0)
    if left.decisions == right.decisions:
        conditions = tuple(column for column in right.scaled if column.origin in right.origins)
        right = replace(right, decisions=None, decision_origins=(), scaled=conditions)
    moved = {
        origin: origin._replace(place=origin.place + shift) for origin in (*right.origins, *right.decision_origins)
    }
    decisions = left.decisions or right.decisions
    if left.decisions and right.decisions:
        decisions = left.decisions.beside(right.decisions)
    return replace(
        left,
        context=left.context.beside(right.context),
        decisions=decisions,
        degrees=_joined_degrees(left, right),
        scaled=left.scaled + tuple(replace(c, origin=moved[c.origin]) for c in right.scaled if c.origin in moved),
        blocks=left.blocks + tuple(Block([m + width for m in ms], patterns) for ms, patterns in right.blocks),
        origins=left.origins + tuple(moved[origin] for origin in right.origins),
        decision_origins=left.decision_origins + tuple(moved[origin] for origin in right.decision_origins),
        public_columns=(),
        column_records=left.column_records
        + tuple(replace(own, origin=moved[own.origin]) for own in right.column_records if own.origin in moved),
    )


def _joined_degrees(*sides: Dataset) -> Degrees | None:
    """Return the degrees of datasets side by side, or `None` unless they have exactly one window between them.

    In a dataset without degrees, a cross counts as 1 and a blank as 0.
    """
    windows = {side.degrees.window for side in sides if side.degrees}
    if len(windows) != 1:
        return None
    columns: list[tuple[list[Decimal | None], Indices]] = []
    for side in sides:
        levels = side.degrees.levels if side.degrees else [Decimal(0), Decimal(1)]
        ranks = side.degrees.ranks if side.degrees else np.where(side.context.unknown, -1, side.context.crosses)
        columns += [([*levels, None], column) for column in ranks.T]
    return degrees_of(columns, windows.pop())
