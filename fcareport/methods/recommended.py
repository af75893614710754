"""The recommended completion. Our own: each missing value becomes the likeliest value of its column.

In a short table the chances come from the evidence on its cells. In a longer one descents join in, and where it is
many-valued, descents and regressions on the raw values take over.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.guessing.columns import CodedColumn, RawColumn, columns_of
from fcareport.methods.guessing.evidence import cell_odds
from fcareport.methods.guessing.lookup import with_lookups
from fcareport.methods.guessing.regression import Regressions
from fcareport.methods.reasons import Reason, Reasons

LONG_CROSS_TABLE, LONG_MANY_VALUED_TABLE = 100, 30
"""From so many objects on, descents lower the error."""
REGRESSION_SHARE = 0.3
# The weights of log-chances. They make the confidences as high as the share of right guesses.
SCALED_EVIDENCE_WEIGHT = 0.5
MANY_VALUED_WEIGHT = 1.05
EVIDENCE_WEIGHT, DESCENT_WEIGHT = 0.55, 0.7

Merits = Callable[[int, Indices], Floats]
"""Given a column's place and some objects, the log-chance of each value, up to a constant for each object."""


@dataclass(frozen=True)
class Guess:
    object: int
    attribute: int
    is_cross: bool
    confidence: float
    reason: Reason
    objection: Reason | None
    """A strong count for the opposite."""


@dataclass(frozen=True)
class ValueGuess:
    """The guess for all attributes of a column. Values are rows of its `patterns`."""

    object: int
    column: CodedColumn
    value: int
    confidence: float
    reason: Reason
    rival: int
    """The next likeliest value."""
    objection: Reason | None
    """A strong count for the rival."""


class ColumnGuesses(NamedTuple):
    column: CodedColumn
    objects: Indices
    chances: Floats
    """For each of the objects, the chance of each value."""


@dataclass(frozen=True, eq=False)
class Recommendation:
    context: Context
    asked: Flags
    guesses: Sequence[ColumnGuesses]

    @cached_property
    def values(self) -> Flags:
        """The guess in each cell that was asked about."""
        values = np.zeros_like(self.asked)
        for column, objects, chances in self.guesses:
            values[column.cells_of(objects)] = column.patterns[chances.argmax(axis=1)]
        return values

    @cached_property
    def confidences(self) -> Floats:
        """The chance that the guess is right, in each cell that was asked about."""
        of_cross = np.zeros(self.asked.shape)
        for column, objects, chances in self.guesses:
            of_cross[column.cells_of(objects)] = chances @ column.patterns
        return np.where(self.values, of_cross, 1 - of_cross).clip(0, 1)

    def __iter__(self) -> Iterator[Guess]:
        reasons = Reasons(self.context)
        for g, m in np.argwhere(self.asked).tolist():
            is_cross = bool(self.values[g, m])
            reason, opposite = reasons.for_cell(g, m, is_cross), reasons.for_cell(g, m, not is_cross)
            yield Guess(g, m, is_cross, float(self.confidences[g, m]), reason, opposite if opposite.is_strong else None)

    def by_value(self) -> Iterator[ValueGuess]:
        """Yield one guess for each missing value, column by column."""
        reasons = Reasons(self.context)
        for column, objects, chances in self.guesses:
            for g, own in zip(objects.tolist(), chances, strict=True):
                ranked = np.argsort(-own, kind="stable")[:2].tolist()
                value, rival = ranked[0], ranked[-1]
                other = reasons.for_value(g, column, rival)
                objection = other if other.is_strong and rival != value and own[rival] > 0 else None
                yield ValueGuess(
                    g, column, value, float(own[value]), reasons.for_value(g, column, value), rival, objection
                )


def recommend(
    context: Context, scales: Sequence[Block] = (), raw: Sequence[RawColumn] = (), asked: Flags | None = None
) -> Recommendation:
    """Guess the unknown cells, or only those of them that are `asked`. That saves time and changes no guess."""
    asked = context.unknown if asked is None else asked & context.unknown
    if not asked.any():
        return Recommendation(context, asked, [])
    columns = columns_of(context, scales, raw)
    merits_of, guesses = _method_for(context, columns, asked), []
    for place, column in enumerate(columns):
        objects = np.flatnonzero(asked[:, column.attributes].any(axis=1))
        if len(objects):
            merits = np.where(_possible_values(context, column, objects), merits_of(place, objects).round(6), -1e9)
            weights = np.exp(merits - merits.max(axis=1, keepdims=True))
            guesses.append(ColumnGuesses(column, objects, weights / weights.sum(axis=1, keepdims=True)))
    return Recommendation(context, asked, guesses)


def _possible_values(context: Context, column: CodedColumn, objects: Indices) -> Flags:
    """Return for each object the values that fit those of its cells in the column that are known."""
    cells = column.cells_of(objects)
    crosses, blanks = context.crosses[cells], ~context.crosses[cells] & ~context.unknown[cells]
    return np.asarray(crosses.astype(float) @ ~column.patterns.T + blanks.astype(float) @ column.patterns.T == 0)


def _method_for(context: Context, columns: Sequence[CodedColumn], asked: Flags) -> Merits:
    is_many_valued = any(len(column.attributes) > 1 or column.numbers is not None for column in columns)
    if is_many_valued and len(context.objects) >= LONG_MANY_VALUED_TABLE:
        return _by_raw_values(columns)
    odds = cell_odds(context, asked)

    def by_evidence(place: int, objects: Indices) -> Floats:
        column = columns[place]
        weight = SCALED_EVIDENCE_WEIGHT if len(column.attributes) > 1 else 1
        return np.asarray(weight * odds[column.cells_of(objects)] @ column.patterns.T)

    return _with_descents(by_evidence, columns) if len(context.objects) >= LONG_CROSS_TABLE else by_evidence


def _with_descents(by_evidence: Merits, columns: Sequence[CodedColumn]) -> Merits:
    from fcareport.methods.guessing.descents import Descents  # A short table does without the kernel.

    descents = Descents(columns, Regressions(columns))

    def merits(place: int, objects: Indices) -> Floats:
        by_descents = np.log(descents.chances(place, objects) + 1e-4)
        return np.asarray(EVIDENCE_WEIGHT * by_evidence(place, objects) + DESCENT_WEIGHT * by_descents)

    return merits


def _by_raw_values(columns: Sequence[CodedColumn]) -> Merits:
    from fcareport.methods.guessing.descents import Descents

    regressions = Regressions(columns)
    descents = Descents(columns, regressions)

    def merits(place: int, objects: Indices) -> Floats:
        linear, descended = regressions.chances(place, objects), descents.chances(place, objects)
        mixed = REGRESSION_SHARE * linear + (1 - REGRESSION_SHARE) * descended
        return np.asarray(MANY_VALUED_WEIGHT * np.log(with_lookups(mixed, columns, place, objects) + 1e-9))

    return merits
