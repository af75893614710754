"""Why a guess for an unknown cell is plausible: a count that a reader can repeat in the table. Our own.

The guess itself weighs much evidence. Its reason is the most telling single count in which a majority agrees with it.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context

MOST_WITNESSES = 1_000
"""Only in a table of so few objects is a row compared with other rows."""


class Reason(NamedTuple):
    """Of `among` cases, `agreeing` speak for the guess at (g, m), and these are more than half. The cases are:

    columns   the known cells of column m; with a witness n, only in the objects whose cell in n is known and equals g's
    rows      the known cells of row g; with a witness h, only where h's cell is known and equals its cell in m
    row size  the fully known rows with as many crosses as g has with the cell or without it; m is g's only unknown cell
    none      there is no such count
    """

    kind: Literal["columns", "rows", "row size", "none"]
    agreeing: int = 0
    among: int = 0
    witness: int | None = None
    witness_is_cross: bool = False
    """The cell (g, n) or (h, m)."""

    def tally(self, is_cross: bool) -> tuple[int, int]:
        """Given the guess: the cases that speak for a cross, and those that speak for a blank."""
        against = self.among - self.agreeing
        return (self.agreeing, against) if is_cross else (against, self.agreeing)


@dataclass(frozen=True, eq=False)
class Reasons:
    context: Context

    def for_guess(self, g: int, m: int, is_cross: bool) -> Reason:
        found = [self._columns.best(g, m, is_cross), self._rows.best(m, g, is_cross), self._row_size(g, is_cross)]
        majorities = [reason for reason in found if 2 * reason.agreeing > reason.among]
        return max(majorities, key=lambda reason: _weight(reason.agreeing, reason.among), default=Reason("none"))

    @cached_property
    def _columns(self) -> "_Counts":
        return _Counts(self.context, "columns", has_witnesses=True)

    @cached_property
    def _rows(self) -> "_Counts":
        return _Counts(self.context.dual, "rows", has_witnesses=len(self.context.objects) <= MOST_WITNESSES)

    @cached_property
    def _rows_by_size(self) -> Indices:
        sizes = self.context.crosses.sum(axis=1)[~self.context.unknown.any(axis=1)]
        return np.bincount(sizes, minlength=len(self.context.attributes) + 1)

    def _row_size(self, g: int, is_cross: bool) -> Reason:
        if np.count_nonzero(self.context.unknown[g]) > 1:
            return Reason("none")
        known = self.context.rows[g].bit_count()
        without, with_cell = self._rows_by_size[known : known + 2].tolist()
        return Reason("row size", with_cell if is_cross else without, without + with_cell)


class _Counts:
    """The reasons of the kind "columns", and in the dual those of the kind "rows"."""

    def __init__(self, context: Context, kind: Literal["columns", "rows"], has_witnesses: bool) -> None:
        self.kind, self.has_witnesses = kind, has_witnesses
        self.yes, self.no = context.crosses, ~context.crosses & ~context.unknown
        self._tally = lru_cache(maxsize=1_000)(self._count)

    def best(self, g: int, m: int, is_cross: bool) -> Reason:
        plain, agreeing, among, weights = self._tally(m, is_cross)
        if not self.has_witnesses:
            return plain
        usable = np.where([self.no[g], self.yes[g]], weights, 0)
        has, n = divmod(int(usable.argmax()), usable.shape[1])
        if not usable[has, n]:
            return plain
        return Reason(self.kind, int(agreeing[has, n]), int(among[has, n]), n, bool(has))

    def _count(self, m: int, is_cross: bool) -> tuple[Reason, Indices, Indices, Floats]:
        """The count over the whole column, and as [has n, n] those over the objects that lack or have each n.

        The weight is 0 where such a count is no majority, or tells less than the whole column.
        """
        for_it, against = (self.yes[:, m], self.no[:, m]) if is_cross else (self.no[:, m], self.yes[:, m])
        plain = Reason(self.kind, int(np.count_nonzero(for_it)), int(np.count_nonzero(for_it | against)))
        width = self.yes.shape[1] if self.has_witnesses else 0

        def tally(objects: Flags) -> Indices:
            return np.array([cells[:, :width][objects].sum(axis=0) for cells in (self.no, self.yes)])

        agreeing, among = tally(for_it), tally(for_it | against)
        weights = _weight(agreeing, among)
        tells = (2 * agreeing > among) & (weights > _weight(plain.agreeing, plain.among))
        return plain, agreeing, among, np.where(tells, weights, 0)


def _weight(agreeing: Indices | int, among: Indices | int) -> Floats:
    """The lower end of Wilson's interval for the share, at one standard error: 9 of 10 tell more than 2 of 2."""
    spread = np.sqrt(np.multiply(agreeing, among - agreeing) / np.maximum(among, 1) + 0.25)
    return np.asarray((agreeing + 0.5 - spread) / (among + 1))
