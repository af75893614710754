"""Every treatment of unknown cells, and a measure of how well those that guess do.

Deletion and filling are from [HW] section 2. Extension is our reading of its words. The measure is our own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.limits import LimitReached, Limits, Progress
from fcareport.methods.downset_completion import Fillings, fillings
from fcareport.methods.recommended import Recommendation, recommend
from fcareport.prepare.scaling import Block

FILLING_METHODS = ("zero", "one", "downset-join", "downset-meet", "recommended")
HIDDEN_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Treated:
    """A complete context made from an incomplete one."""

    context: Context
    objects: Sequence[int]
    """The original index of each object."""
    attributes: Sequence[int]
    """The original index of each attribute; an added column m? points to m."""
    guessed: Flags
    """The cells that were unknown."""

    def without(self, is_dropped: ArrayLike) -> "Treated":
        """Less some objects, flagged by their original index."""
        kept = where(~np.asarray(is_dropped)[list(self.objects)])
        return Treated(self.context.select(kept), [self.objects[g] for g in kept], self.attributes, self.guessed[kept])


@dataclass(frozen=True, eq=False)
class Completer:
    """The treatments of one context, sharing what they have in common. Its methods raise `LimitReached`."""

    context: Context
    limits: Limits
    scales: Sequence[Block] = ()

    @cached_property
    def fillings(self) -> Fillings:
        return fillings(self.context, self.limits)

    @cached_property
    def recommendation(self) -> Recommendation:
        return recommend(self.context, self.scales)

    def values(self, method: str) -> Flags:
        """What one of the `FILLING_METHODS` puts in the unknown cells."""
        if method.startswith("downset-"):
            return self.fillings.values(method.removeprefix("downset-"))
        if method == "recommended":
            return self.recommendation.values
        return np.full(self.context.crosses.shape, method == "one")

    def treat(self, method: str) -> Treated:
        context, unknown = self.context, self.context.unknown
        objects, attributes = list(range(unknown.shape[0])), list(range(unknown.shape[1]))
        if context.is_complete:
            return Treated(context, objects, attributes, unknown)
        if method in FILLING_METHODS:
            return Treated(context.filled(self.values(method)), objects, attributes, unknown)
        if method == "extend":
            added = where(unknown.any(axis=0))
            names = [*context.attributes, *(f"{context.attributes[m]}?" for m in added)]
            extended = Context.of(context.objects, names, np.hstack([context.crosses, unknown[:, added]]))
            return Treated(extended, objects, attributes + added, extended.unknown)
        if method == "drop-objects":
            objects = where(~unknown.any(axis=1))
        else:
            attributes = where(~unknown.any(axis=0))
        rest = context.select(objects, attributes)
        return Treated(rest, objects, attributes, rest.unknown)


@dataclass(frozen=True)
class Errors:
    trials: int
    hidden: int
    """Cells hidden in each trial."""
    is_exhaustive: bool
    """Whether each known cell was hidden alone, once."""
    shares: dict[str, float | None]
    """The share of hidden cells that each method got wrong; `None` where a limit stopped it."""


def hide_cells(context: Context, trials: int | None, first_seed: int = 0) -> Iterator[tuple[Context, Flags]]:
    """The context with a twentieth of its known cells made unknown, and those cells; once for each seed.

    Without a number of trials, each known cell is hidden alone in turn.
    """
    known = np.flatnonzero(~context.unknown)
    count, seeds = max(1, round(HIDDEN_SHARE * len(known))), range(first_seed, first_seed + (trials or 0))
    draws = (np.random.default_rng(seed).choice(known, count, replace=False) for seed in seeds if len(known))
    for cells in known if trials is None else draws:
        hidden = np.zeros(context.crosses.shape, np.bool_)
        hidden.flat[cells] = True
        yield Context(context.objects, context.attributes, context.crosses & ~hidden, context.unknown | hidden), hidden


def measure_errors(
    context: Context, trials: int | None, limits: Limits, methods: Sequence[str] = FILLING_METHODS
) -> Errors:
    wrong, done, cells, progress = dict.fromkeys(methods, 0), 0, 0, Progress("trials of the completions")
    for damaged, hidden in hide_cells(context, trials):
        completer, done, cells = Completer(damaged, limits), done + 1, int(hidden.sum())
        for method in list(wrong):
            try:
                wrong[method] += int((completer.values(method) != context.crosses)[hidden].sum())
            except LimitReached:
                del wrong[method]
        progress.reached(done)
    shares = {name: wrong[name] / (done * cells) if done and name in wrong else None for name in FILLING_METHODS}
    return Errors(done, cells, trials is None and done > 0, shares)
