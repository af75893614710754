"""Every treatment of unknown cells.

Deletion and filling are from [HW] section 2. Extension is our reading of its words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.downset_completion import Fillings, fillings
from fcareport.methods.guessing.columns import RawColumn
from fcareport.methods.recommended import Recommendation, recommend
from fcareport.support.limits import Limits

GUESSING_METHODS = ("downset-join", "downset-meet", "recommended")
FILLING_METHODS = ("zero", "one", *GUESSING_METHODS)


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


@dataclass(frozen=True, eq=False)
class Completer:
    """The treatments of one context, sharing what they have in common. Its methods raise `LimitReached`."""

    context: Context
    limits: Limits
    scales: Sequence[Block] = ()
    decisions: Context | None = None
    """An unknown cell among these also costs an object its place under `drop-objects`."""
    raw: Sequence[RawColumn] = ()

    @cached_property
    def fillings(self) -> Fillings:
        return fillings(self.context, self.limits)

    @cached_property
    def recommendation(self) -> Recommendation:
        return self.recommendation_for(self.context.unknown)

    def recommendation_for(self, asked: Flags) -> Recommendation:
        """Return the guesses for at least these cells. They are the same as in `recommendation`."""
        return recommend(self.context, self.scales, self.raw, asked)

    def select(self, objects: Sequence[int]) -> "Completer":
        """Return the completer of the table that has only these objects."""
        decisions, raw = self.decisions and self.decisions.select(objects), [own.select(objects) for own in self.raw]
        return replace(self, context=self.context.select(objects), decisions=decisions, raw=raw)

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
        lacking = unknown.any(axis=1) | (self.decisions.unknown.any(axis=1) if self.decisions else False)
        if context.is_complete and not (method == "drop-objects" and np.any(lacking)):
            return Treated(context, objects, attributes, unknown)
        if method in FILLING_METHODS:
            return Treated(context.filled(self.values(method)), objects, attributes, unknown)
        if method == "extend":
            added = where(unknown.any(axis=0))
            names = [*context.attributes, *(f"{context.attributes[m]}?" for m in added)]
            extended = Context.of(context.objects, names, np.hstack([context.crosses, unknown[:, added]]))
            return Treated(extended, objects, attributes + added, extended.unknown)
        if method == "drop-objects":
            objects = where(~lacking)
        else:
            attributes = where(~unknown.any(axis=0))
        rest = context.select(objects, attributes)
        return Treated(rest, objects, attributes, rest.unknown)
