"""Datasets in which cells are hidden or replaced. Nothing else in them still tells what those cells were."""

from dataclasses import replace

import numpy as np

from fcareport.core.bits import Flags, Indices, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import ScaledColumn
from fcareport.methods.completion_error import hide
from fcareport.reading.dataset import Dataset


def with_hidden_values(dataset: Dataset, share: float, seed: int) -> Dataset:
    """Return the dataset with this share of its known values unknown."""
    context, hidden = hide(dataset.context, share, dataset.blocks, seed)
    return replace(_forgetting(dataset, hidden), context=context)


def with_crosses(dataset: Dataset, crosses: Flags) -> Dataset:
    """Return the dataset with these crosses and no unknown cell."""
    old = dataset.context
    changed = (crosses != old.crosses) & ~old.unknown
    return replace(_forgetting(dataset, changed), context=Context.of(old.objects, old.attributes, crosses))


def _forgetting(dataset: Dataset, cells: Flags) -> Dataset:
    """Return the dataset without the values and the degrees from which these cells were made."""
    scaled = []
    for column in dataset.scaled:
        own = [m for m, origin in enumerate(dataset.origins) if origin == column.origin]
        scaled.append(_column_without(column, np.asarray(cells[:, own].any(axis=1))))
    degrees = dataset.degrees and _degrees_without(dataset.degrees, cells)
    return replace(dataset, scaled=tuple(scaled), degrees=degrees, notices=(), public_columns=(), column_records=())


def _column_without(column: ScaledColumn, objects: Flags) -> ScaledColumn:
    kept, value_of = _codes_without(column.value_of, objects, len(column.scale.objects))
    return replace(
        column,
        scale=column.scale.select(kept),
        value_of=value_of,
        cells=["" if is_gone else cell for cell, is_gone in zip(column.cells, objects.tolist(), strict=True)],
        numbers=column.numbers and [column.numbers[value] for value in kept],
    )


def _degrees_without(degrees: Degrees, cells: Flags) -> Degrees:
    kept, ranks = _codes_without(degrees.ranks, cells, len(degrees.levels))
    return replace(degrees, levels=[degrees.levels[rank] for rank in kept], ranks=ranks)


def _codes_without(codes: Indices, gone: Flags, count: int) -> tuple[list[int], Indices]:
    """Return which of `count` values stay listed, and the codes as places among those, with -1 where they are gone.

    A value leaves the list if it occurred only where it is now gone.
    """
    values = np.arange(count)
    stays = np.isin(values, codes[~gone]) | ~np.isin(values, codes[gone])
    places = np.append(stays.cumsum() - 1, -1)
    return where(stays), np.where(gone, -1, places[codes])
