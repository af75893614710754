"""How often a completion is wrong. Our own: hide known values, complete, and count the wrong cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.completion import FILLING_METHODS, Completer
from fcareport.support.limits import LimitReached, Limits, Progress

HIDDEN_SHARE = 0.05
CLEAR = 2
"""A difference between two methods is clear from so many standard errors."""


@dataclass(frozen=True)
class Errors:
    trials: int
    cells: int
    """Hidden in all trials together."""
    is_exhaustive: bool
    """Whether each known value was hidden alone, once."""
    shares: dict[str, float | None]
    """The share of hidden cells that each method got wrong; `None` where a limit stopped it."""
    best: tuple[str, ...]
    """The method that erred least, and then those that did not clearly err more."""
    stopped: LimitReached | None

    @property
    def cannot_tell(self) -> bool:
        """Whether no method is clearly worse than another."""
        return len(self.best) == sum(share is not None for share in self.shares.values())


def hide(context: Context, share: float, scales: Sequence[Block] = (), seed: int = 0) -> tuple[Context, Flags]:
    """Return the context with this share of its known values made unknown, and the cells that were hidden.

    A share above 0 hides at least one value. A value of a scaled column is hidden in all its attributes, since any
    one left would give the others away.
    """
    known = _known_values(context, scales)
    count = min(len(known), max(1, round(share * len(known)))) if share > 0 else 0
    return _without(context, np.random.default_rng(seed).choice(known, count, replace=False), scales)


def hide_values(
    context: Context, trials: int | None, scales: Sequence[Block] = (), first_seed: int = 0
) -> Iterator[tuple[Context, Flags]]:
    """Hide a twentieth of the known values, once for each seed. Without a number of trials, hide each value alone."""
    known = _known_values(context, scales)
    if trials is None:
        yield from (_without(context, np.array([value]), scales) for value in known)
    elif len(known):
        yield from (hide(context, HIDDEN_SHARE, scales, seed) for seed in range(first_seed, first_seed + trials))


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


def _known_values(context: Context, scales: Sequence[Block]) -> Indices:
    """Return the flat index of the first cell of each value that is wholly known."""
    is_first = _leaders(context, scales) == np.arange(len(context.attributes))
    return np.flatnonzero(is_first & ~_by_value(context.unknown, scales))


def _without(context: Context, values: Indices, scales: Sequence[Block]) -> tuple[Context, Flags]:
    chosen = np.zeros(context.crosses.shape, np.bool_)
    chosen.flat[values] = True
    hidden = chosen[:, _leaders(context, scales)]
    return Context(context.objects, context.attributes, context.crosses & ~hidden, context.unknown | hidden), hidden


def measure_errors(
    context: Context,
    trials: int | None,
    limits: Limits,
    scales: Sequence[Block] = (),
    methods: Sequence[str] = FILLING_METHODS,
) -> Errors:
    """A method that reaches a limit is left out, and `stopped` says so."""
    progress, leader = Progress("trials of the completions"), _leaders(context, scales)
    values: list[Indices] = []
    wrong: dict[str, list[Flags]] = {method: [] for method in methods}
    stopped = None
    for damaged, hidden in hide_values(context, trials, scales):
        completer, (gs, ms) = Completer(damaged, limits, scales), hidden.nonzero()
        values.append(gs * len(leader) + leader[ms])
        for method in list(wrong):
            try:
                wrong[method].append((completer.values(method) != context.crosses)[hidden])
            except LimitReached as limit:
                stopped = limit
                del wrong[method]
        progress.reached(len(values))
    shares: dict[str, float | None] = dict.fromkeys(FILLING_METHODS)
    if not values:
        return Errors(0, 0, False, shares, (), None)
    value_of_cell = np.unique(np.concatenate(values), return_inverse=True)[1]
    per_value = {method: np.bincount(value_of_cell, np.concatenate(cells)) for method, cells in wrong.items()}
    shares |= {method: float(errors.sum()) / len(value_of_cell) for method, errors in per_value.items()}
    return Errors(len(values), len(value_of_cell), trials is None, shares, contenders(per_value), stopped)


def contenders(errors: Mapping[str, Floats | Indices]) -> tuple[str, ...]:
    """From each method's errors on the same values: the one with the fewest, down to the last not clearly behind it.

    The test is paired. A value that was hidden several times is one observation, with its errors added up.
    """
    ranked = sorted(errors, key=lambda method: errors[method].sum())
    excess = {method: errors[method] - errors[ranked[0]] for method in ranked}
    close = [
        i for i, method in enumerate(ranked) if excess[method].sum() <= CLEAR * np.sqrt((excess[method] ** 2).sum())
    ]
    return tuple(ranked[: max(close, default=-1) + 1])


def _leaders(context: Context, scales: Sequence[Block]) -> Indices:
    """For each attribute, the first one of its column."""
    leader = np.arange(len(context.attributes))
    for block in scales:
        leader[block.attributes] = block.attributes[0]
    return leader
