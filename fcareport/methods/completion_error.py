"""How often a completion is wrong. Our own: hide known values, complete, and count the wrong cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Flags
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.completion import FILLING_METHODS, Completer
from fcareport.support.limits import LimitReached, Limits, Progress

HIDDEN_SHARE = 0.05


@dataclass(frozen=True)
class Errors:
    trials: int
    cells: int
    """Hidden in all trials together."""
    is_exhaustive: bool
    """Whether each known value was hidden alone, once."""
    shares: dict[str, float | None]
    """The share of hidden cells that each method got wrong; `None` where a limit stopped it."""
    stopped: LimitReached | None


def hide_values(
    context: Context, trials: int | None, scales: Sequence[Block] = (), first_seed: int = 0
) -> Iterator[tuple[Context, Flags]]:
    """The context with a twentieth of its known values made unknown, and their cells; once for each seed.

    Without a number of trials, each value is hidden alone in turn. A value of a scaled column is hidden in all its
    attributes, since any one left would give the others away.
    """
    leader = np.arange(len(context.attributes))
    for block in scales:
        leader[block.attributes] = block.attributes[0]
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
    wrong, done, cells, stopped = dict.fromkeys(methods, 0), 0, 0, None
    progress = Progress("trials of the completions")
    for damaged, hidden in hide_values(context, trials, scales):
        completer, done, cells = Completer(damaged, limits, scales), done + 1, cells + int(hidden.sum())
        for method in list(wrong):
            try:
                wrong[method] += int((completer.values(method) != context.crosses)[hidden].sum())
            except LimitReached as limit:
                stopped = limit
                del wrong[method]
        progress.reached(done)
    shares = {name: wrong[name] / cells if cells and name in wrong else None for name in FILLING_METHODS}
    return Errors(done, cells, trials is None and done > 0, shares, stopped)
