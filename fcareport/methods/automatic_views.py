"""Small views that together show every attribute. Our own.

A view starts with a column and takes further ones for as long as its lattice stays small. Normally it takes the column
that is most associated with it. With decisions, the first views take the one that tells most about the classes.
"""

from collections.abc import Iterable, Sequence
from math import ceil

import numpy as np

from fcareport.core.bits import Bits, Flags, Floats, distinct_rows, pack
from fcareport.core.context import Context

MOST_CONCEPTS, MOST_VIEWS = 24, 40
USUAL_ATTRIBUTES = 9
"""More names crowd a view. It takes more only where the views would otherwise not suffice."""
CLASS_VIEWS, CANDIDATES = 2, 16
SAMPLE = 3_000


def extents_with(extents: set[Bits], columns: Iterable[Bits], most: int) -> set[Bits] | None:
    """The extents of a context with further columns, or `None` if there are more than `most`."""
    for column in columns:
        extents = extents | {extent & column for extent in extents}
        if len(extents) > most:
            return None
    return extents


def automatic_views(context: Context, columns: Sequence[Sequence[int]], decisions: Context | None) -> list[list[int]]:
    """The attributes of each view. `columns` groups those that stay together. Past `MOST_VIEWS`, some are in none."""
    usual = max(USUAL_ATTRIBUTES, ceil(1.5 * len(context.attributes) / MOST_VIEWS))
    views = _Grouping(context, columns, decisions).views(usual)
    if sum(map(len, views)) < len(context.attributes):
        views = _Grouping(context, columns, decisions).views(len(context.attributes))
    return views


class _Grouping:
    """Which columns go together is judged on an even sample of the objects. Concepts are counted on all."""

    def __init__(self, context: Context, columns: Sequence[Sequence[int]], decisions: Context | None) -> None:
        self.context, self.columns = context, columns
        sample = slice(None, None, 1 + len(context.objects) // SAMPLE)
        self.crosses = context.crosses[sample]
        self.classes = distinct_rows(pack(decisions.crosses[sample]))[1] if decisions else None
        self.table = self.crosses.astype(np.float32)  # Its products are small whole numbers, and so exact.
        self.counts = self.crosses.sum(axis=0).astype(float)
        self.column_of = np.zeros(len(context.attributes), np.int64)
        for number, attributes in enumerate(columns):
            self.column_of[list(attributes)] = number

    def views(self, most_attributes: int) -> list[list[int]]:
        waiting = sorted(range(len(self.columns)), key=lambda c: -self._information(self.columns[c]))
        views: list[list[int]] = []
        while waiting and len(views) < MOST_VIEWS:
            by_class = self.classes is not None and len(views) < CLASS_VIEWS
            views.append(self._grown(waiting, most_attributes, by_class))
        return sorted(views, key=lambda view: -self._information(view)) if self.classes is not None else views

    def _grown(self, waiting: list[int], most_attributes: int, by_class: bool) -> list[int]:
        """A view from the first waiting column. It takes its columns off the list."""
        view = list(self.columns[waiting.pop(0)])
        extents = self._with({self.context.all_objects}, view)
        association = self._association(view)
        while extents:
            fitting = [c for c in waiting if len(view) + len(self.columns[c]) <= most_attributes]
            if by_class:
                ranked = sorted(fitting[:CANDIDATES], key=lambda c: -self._information([*view, *self.columns[c]]))
            else:
                ranked = sorted(fitting, key=lambda c: -association[c])[:CANDIDATES]
            trials = ((c, self._with(extents, self.columns[c])) for c in ranked)
            column, extents = next(((c, larger) for c, larger in trials if larger), (0, None))
            if extents:
                waiting.remove(column)
                view += self.columns[column]
                association += self._association(self.columns[column])
        return sorted(view)

    def _with(self, extents: set[Bits], attributes: Sequence[int]) -> set[Bits] | None:
        return extents_with(extents, (self.context.columns[m] for m in attributes), MOST_CONCEPTS)

    def _association(self, attributes: Sequence[int]) -> Floats:
        """For each column, the strongest correlation of one of its attributes with one of these."""
        own, size, counts = list(attributes[:MOST_CONCEPTS]), len(self.crosses), self.counts
        both = (self.table[:, own].T @ self.table).astype(float)
        spread = np.sqrt(np.maximum(counts * (size - counts), 1))
        correlations = abs(size * both - np.outer(counts[own], counts)) / np.outer(spread[own], spread)
        strongest = np.zeros(len(self.columns))
        np.maximum.at(strongest, self.column_of, correlations.max(axis=0))
        return strongest.round(9)

    def _information(self, attributes: Sequence[int]) -> float:
        """What these attributes tell about the classes or, without classes, about the objects."""
        rows: Flags = self.crosses[:, list(attributes)]
        _, cell, sizes = distinct_rows(pack(rows))
        if self.classes is None:
            return round(_entropy(sizes), 9)
        joint = np.unique(cell.astype(np.int64) * len(cell) + self.classes, return_counts=True)[1]
        return round(_entropy(sizes) - _entropy(joint), 9)


def _entropy(counts: "np.typing.ArrayLike") -> float:
    shares = np.asarray(counts) / np.sum(counts)
    return float(-(shares * np.log(shares)).sum())
