"""How often a completion is wrong. Our own: hide known values, complete, and count the wrong cells and values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.completion import FILLING_METHODS, Completer
from fcareport.methods.guessing.columns import blocks_of_all, columns_of
from fcareport.support.limits import LimitReached, Progress

HIDDEN_SHARE = 0.05
CLEAR = 2
"""A difference between two methods is clear from so many standard errors."""
LUCK = 0.05
"""The chance that any column of pure noise is said to be guessable."""
COMMONEST = "commonest"
"""The baseline, which gives each missing value the commonest value of its column.

It is counted before any is hidden. Among equally common values, it would otherwise be the one that was hidden least.
"""

Trial = tuple[Context, Flags]
"""A context with some values hidden, and their cells."""


class Rate(NamedTuple):
    """The share of hidden values that came out wrong, give or take a margin of two standard errors."""

    share: float
    margin: float


class ColumnError(NamedTuple):
    attributes: list[int]
    recommended: Rate
    commonest: Rate
    is_guessable: bool
    """Whether `recommended` clearly errs less than the commonest value, allowing for the number of columns."""


@dataclass(frozen=True)
class Errors:
    trials: int
    values: int
    """The different values that were hidden."""
    shares: dict[str, float | None]
    """The share of hidden cells that each method got wrong; `None` where it was not measured."""
    by_value: dict[str, Rate]
    """For each method that was measured, and for `COMMONEST`."""
    columns: tuple[ColumnError, ...]
    """Those of which a value was hidden."""
    best: tuple[str, ...]
    """The method that got the fewest values wrong, and then those that did not clearly err more."""
    stopped: LimitReached | None

    @property
    def cannot_tell(self) -> bool:
        """Whether no method is clearly worse than another."""
        return len(self.best) == sum(share is not None for share in self.shares.values())


def hide(context: Context, share: float, scales: Sequence[Block] = (), seed: int = 0) -> Trial:
    """Return the context with this share of its known values made unknown, and the cells that were hidden.

    A share above 0 hides at least one value. A value of a scaled column is hidden in all its attributes, since any
    one left would give the others away.
    """
    known = known_values(context, scales)
    count = min(len(known), max(1, round(share * len(known)))) if share > 0 else 0
    return _without(context, np.random.default_rng(seed).choice(known, count, replace=False), scales)


def hide_values(
    context: Context, trials: int | None, scales: Sequence[Block] = (), first_seed: int = 0, share: float = HIDDEN_SHARE
) -> Iterator[Trial]:
    """Hide a share of the known values, once for each seed. Without a number of trials, hide each value alone."""
    known = known_values(context, scales)
    if trials is None:
        yield from (_without(context, np.array([value]), scales) for value in known)
    elif len(known):
        yield from (hide(context, share, scales, seed) for seed in range(first_seed, first_seed + trials))


def hide_in_turn(context: Context, values: Indices, trials: int, scales: Sequence[Block] = ()) -> Iterator[Trial]:
    """Hide each of these `known_values` once, spread over so many trials."""
    return (_without(context, part, scales) for part in np.array_split(values, trials) if len(part))


def cell_error(truth: Flags, completed: Flags, hidden: Flags) -> float:
    """Return the share of the hidden cells in which the completed crosses are wrong, or 0 if none is hidden."""
    return int(((completed != truth) & hidden).sum()) / max(1, int(hidden.sum()))


def value_error(truth: Flags, completed: Flags, hidden: Flags, scales: Sequence[Block] = ()) -> float:
    """Return the share of the hidden values whose attributes are not all right, or 0 if none is hidden."""
    wrong = _by_value((completed != truth) & hidden, scales)
    return int(wrong.sum()) / max(1, int(_by_value(hidden, scales).sum()))


def _by_value(cells: Flags, scales: Sequence[Block]) -> Flags:
    """Mark each value that has one of these cells, under the first attribute of its column."""
    values = cells.copy()
    for block in scales:
        values[:, block.attributes] = False
        values[:, block.attributes[0]] = cells[:, block.attributes].any(axis=1)
    return values


def known_values(context: Context, scales: Sequence[Block]) -> Indices:
    """Return the flat index of the first cell of each value that is wholly known."""
    is_first = _leaders(context, scales) == np.arange(len(context.attributes))
    return np.flatnonzero(is_first & ~_by_value(context.unknown, scales))


def _without(context: Context, values: Indices, scales: Sequence[Block]) -> Trial:
    chosen = np.zeros(context.crosses.shape, np.bool_)
    chosen.flat[values] = True
    hidden = chosen[:, _leaders(context, scales)]
    return Context(context.objects, context.attributes, context.crosses & ~hidden, context.unknown | hidden), hidden


def measure_errors(completer: Completer, trials: Iterable[Trial], methods: Sequence[str] = FILLING_METHODS) -> Errors:
    """Fill the hidden values by each method. One that reaches a limit is left out, and `stopped` says so."""
    context, scales = completer.context, completer.scales
    progress, leader = Progress("trials of the completions"), _leaders(context, scales)
    values: list[Indices] = []
    wrong: dict[str, list[Flags]] = {method: [] for method in (*methods, COMMONEST)}
    commonest, stopped = commonest_values(context, scales), None
    for damaged, hidden in trials:
        trial, (gs, ms) = replace(completer, context=damaged), hidden.nonzero()
        # A value has a number of its own in each trial.
        values.append(len(values) * hidden.size + gs * len(leader) + leader[ms])
        for method in list(wrong):
            try:
                filled = commonest if method == COMMONEST else _filled(trial, method, hidden)
                wrong[method].append((filled != context.crosses)[hidden])
            except LimitReached as limit:
                stopped = limit
                del wrong[method]
        progress.reached(len(values))
    if not values:
        return Errors(0, 0, dict.fromkeys(FILLING_METHODS), {}, (), (), None)

    cells = {method: np.concatenate(flags) for method, flags in wrong.items()}
    shares = {method: float(cells[method].mean()) if method in cells else None for method in FILLING_METHODS}
    outcomes = _Outcomes.of(np.concatenate(values), cells, context.crosses.size)
    by_value = {method: outcomes.rate(method) for method in cells}
    best = contenders({method: errors for method, errors in outcomes.wrong.items() if method != COMMONEST})
    columns = _column_errors(outcomes, context, scales) if "recommended" in cells else ()
    return Errors(len(values), len(outcomes.values), shares, by_value, columns, best, stopped)


def _filled(trial: Completer, method: str, hidden: Flags) -> Flags:
    if method == "recommended":
        return trial.recommendation_for(hidden).values
    return trial.values(method)


def commonest_values(context: Context, scales: Sequence[Block] = ()) -> Flags:
    """Return in every row the crosses of each column's commonest value."""
    row = np.zeros(len(context.attributes), np.bool_)
    for column in columns_of(context, scales):
        row[column.attributes] = column.patterns[column.counts.argmax()]
    return np.broadcast_to(row, context.crosses.shape)


class _Outcomes(NamedTuple):
    """For each different value that was hidden: its first cell, how often it was hidden, and each method's errors."""

    values: Indices
    times: Indices
    wrong: dict[str, Floats | Indices]

    @classmethod
    def of(cls, value_of_cell: Indices, wrong_cells: Mapping[str, Flags], cells_of_table: int) -> "_Outcomes":
        hidings, hiding_of_cell = np.unique(value_of_cell, return_inverse=True)
        values, value_of_hiding, times = np.unique(hidings % cells_of_table, return_inverse=True, return_counts=True)
        is_wrong = {method: np.bincount(hiding_of_cell, cells) > 0 for method, cells in wrong_cells.items()}
        return cls(values, times, {method: np.bincount(value_of_hiding, flags) for method, flags in is_wrong.items()})

    def select(self, kept: Flags) -> "_Outcomes":
        return _Outcomes(self.values[kept], self.times[kept], {key: own[kept] for key, own in self.wrong.items()})

    def rate(self, method: str) -> Rate:
        """The margin is Agresti and Coull's. A value that was hidden several times is one observation."""
        share, count = float(self.wrong[method].sum() / self.times.sum()), len(self.values)
        centre = (share * count + 2) / (count + 4)
        return Rate(share, CLEAR * (centre * (1 - centre) / (count + 4)) ** 0.5)


def _column_errors(outcomes: _Outcomes, context: Context, scales: Sequence[Block]) -> tuple[ColumnError, ...]:
    blocks, first_attributes = blocks_of_all(context, scales), outcomes.values % len(context.attributes)
    clear, columns = NormalDist().inv_cdf(1 - LUCK / len(np.unique(first_attributes))), []
    for block in blocks:
        own = outcomes.select(first_attributes == block.attributes[0])
        if len(own.values):
            is_guessable = _is_behind(own.wrong[COMMONEST] - own.wrong["recommended"], clear)
            columns.append(ColumnError(block.attributes, own.rate("recommended"), own.rate(COMMONEST), is_guessable))
    return tuple(columns)


def _is_behind(excess: Floats | Indices, standard_errors: float) -> bool:
    """Return whether one method's errors less another's, value by value, add up to clearly more than 0."""
    return bool(excess.sum() > standard_errors * np.sqrt((excess**2).sum()))


def contenders(errors: Mapping[str, Floats | Indices]) -> tuple[str, ...]:
    """From each method's errors on the same values: the one with the fewest, down to the last not clearly behind it.

    The test is paired. A value that was hidden several times is one observation, with its errors added up.
    """
    ranked = sorted(errors, key=lambda method: errors[method].sum())
    close = [i for i, method in enumerate(ranked) if not _is_behind(errors[method] - errors[ranked[0]], CLEAR)]
    return tuple(ranked[: max(close, default=-1) + 1])


def _leaders(context: Context, scales: Sequence[Block]) -> Indices:
    """For each attribute, the first one of its column."""
    leader = np.arange(len(context.attributes))
    for block in scales:
        leader[block.attributes] = block.attributes[0]
    return leader
