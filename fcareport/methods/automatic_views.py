"""Small views that together show every column. Our own.

Each finding gets a view of its columns. Another view starts with a column and takes further ones for as long as its
lattice stays small. Normally it takes the column that is most associated with it. With decisions, the first views take
the one that tells most about the classes.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Bits, Flags, Floats, distinct_rows, pack
from fcareport.core.context import Context

MOST_CONCEPTS, MOST_VIEWS = 24, 40
USUAL_ATTRIBUTES = 9
"""More names crowd a view. It takes more only where the views would otherwise not suffice."""
CLASS_VIEWS, CANDIDATES = 2, 16
SAMPLE = 3_000
MANY_VALUES, COMMONEST = 12, 6
"""A column of more than so many values shows only its commonest."""


class Topic(NamedTuple):
    """Attributes that one view must show, such as those of a finding."""

    columns: Sequence[Sequence[int]]
    pinned: Sequence[int]
    """The attributes that stay if the columns have too many."""


def extents_with(extents: set[Bits], columns: Iterable[Bits], most: int) -> set[Bits] | None:
    """The extents of a context with further columns, or `None` if there are more than `most`."""
    for column in columns:
        extents = extents | {extent & column for extent in extents}
        if len(extents) > most:
            return None
    return extents


def automatic_views(
    context: Context, columns: Sequence[Sequence[int]], decisions: Context | None, topics: Sequence[Topic] = ()
) -> list[list[int]]:
    """Return the attributes of each view. `columns` groups those that stay together.

    The topics come first, though after the view that best tells the classes apart, and views of one column come last.
    Past `MOST_VIEWS`, some columns are in none.
    """
    leading = _topic_views(context, [topic for topic in topics if len(topic.columns) > 1])
    shown = {m for view in leading for m in view} if decisions is None else set()
    waiting = [_commonest(context, column) for column in columns if shown.isdisjoint(column)]
    width = sum(map(len, waiting))
    grouping, room = _Grouping(context, waiting, decisions), MOST_VIEWS - len(leading)
    views = grouping.views(max(USUAL_ATTRIBUTES, ceil(1.5 * width / room)), room)
    if sum(map(len, views)) < width:
        views = grouping.views(width, room)
    first = views[:1] if decisions else []

    def rank(view: list[int]) -> tuple[bool, bool, int]:
        shows = (number for number, topic in enumerate(topics) if topic.pinned and set(topic.pinned) <= set(view))
        return view in waiting, view not in first, next(shows, len(topics))

    ordered = sorted([*leading, *views], key=rank)
    return [view for i, view in enumerate(ordered) if not any(set(view) <= set(earlier) for earlier in ordered[:i])]


def _commonest(context: Context, column: Sequence[int]) -> list[int]:
    if len(column) <= MANY_VALUES:
        return list(column)
    return sorted(sorted(column, key=lambda m: -context.columns[m].bit_count())[:COMMONEST])


def _topic_views(context: Context, topics: Sequence[Topic]) -> list[list[int]]:
    """Return a view for each topic. One that shares attributes with an earlier view joins it if there is room."""
    views: list[list[int]] = []
    for topic in topics:
        own = _trimmed(context, topic)
        for view in views:
            joined = sorted({*view, *own})
            if len(joined) < len(view) + len(own) and _is_small(context, joined):
                view[:] = joined
                break
        else:
            views.append(own)
    return views


def _trimmed(context: Context, topic: Topic) -> list[int]:
    """Return the topic's attributes, without the rarest of the widest column until their lattice is small."""

    def importance(m: int) -> tuple[bool, int]:
        return m in topic.pinned, context.columns[m].bit_count()

    columns = [sorted(column, key=importance, reverse=True)[:USUAL_ATTRIBUTES] for column in topic.columns]
    while not _is_small(context, attributes := sorted(m for column in columns for m in column)):
        max(columns, key=len).pop()
    return attributes


def _is_small(context: Context, attributes: Sequence[int]) -> bool:
    extents = extents_with({context.all_objects}, (context.columns[m] for m in attributes), MOST_CONCEPTS)
    return len(attributes) <= USUAL_ATTRIBUTES and extents is not None


class _Grouping:
    """Which columns go together is judged on an even sample of the objects. Concepts are counted on all."""

    def __init__(self, context: Context, columns: Sequence[Sequence[int]], decisions: Context | None) -> None:
        self.context, self.columns = context, columns
        sample = slice(None, None, 1 + len(context.objects) // SAMPLE)
        self.crosses = context.crosses[sample]
        self.classes = distinct_rows(pack(decisions.crosses[sample]))[1] if decisions else None
        self.table = self.crosses.astype(np.float32)  # Its products are small whole numbers, and so exact.
        self.counts = self.crosses.sum(axis=0).astype(float)
        self.column_of = np.full(len(context.attributes), len(columns))
        """For each attribute its column's number, or one past the last if it is in none."""
        for number, attributes in enumerate(columns):
            self.column_of[list(attributes)] = number

    def views(self, most_attributes: int, most_views: int) -> list[list[int]]:
        waiting = sorted(range(len(self.columns)), key=lambda c: -self._information(self.columns[c]))
        views: list[list[int]] = []
        while waiting and len(views) < most_views:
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
        strongest = np.zeros(len(self.columns) + 1)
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
