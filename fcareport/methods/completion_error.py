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


def hide_values(
    context: Context, trials: int | None, scales: Sequence[Block] = (), first_seed: int = 0
) -> Iterator[tuple[Context, Flags]]:
    """The context with a twentieth of its known values made unknown, and their cells; once for each seed.

    Without a number of trials, each value is hidden alone in turn. A value of a scaled column is hidden in all its
    attributes, since any one left would give the others away.
    """
    leader = _leaders(context, scales)
    known = np.flatnonzero(~context.unknown & (leader == np.arange(len(leader))))
    count, seeds = max(1, round(HIDDEN_SHARE * len(known))), range(first_seed, first_seed + (trials or 0))
    draws = (np.random.default_rng(seed).choice(known, count, replace=False) for seed in seeds if len(known))
    for cells in known if trials is None else draws:
        chosen = np.zeros(context.crosses.shape, np.bool_)
        chosen.flat[cells] = True
        hidden = chosen[:, leader]
        yield Context(context.objects, context.attributes, context.crosses & ~hidden, context.unknown | hidden), hidden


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
