"""Why a guess for an unknown cell is plausible: a count that a reader can repeat in the table. Our own.

The guess itself weighs much evidence. Its reason is the most telling single count in which a majority agrees with it.
A strong count for another value is shown too.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context
from fcareport.methods.guessing.columns import CodedColumn

MOST_WITNESSES = 1_000
"""Only in a table of so few objects is a row compared with other rows."""
STRONG = 0.8
"""The weight of 4 cases of 4, or of about 18 of 20."""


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

    @property
    def is_strong(self) -> bool:
        return bool(_weight(self.agreeing, self.among) >= STRONG)

    def tally(self, is_cross: bool) -> tuple[int, int]:
        """Given the guess: the cases that speak for a cross, and those that speak for a blank."""
        against = self.among - self.agreeing
        return (self.agreeing, against) if is_cross else (against, self.agreeing)


@dataclass(frozen=True, eq=False)
class Reasons:
    context: Context

    def for_cell(self, g: int, m: int, is_cross: bool) -> Reason:
        """Return the most telling count in which a majority speaks for this cross or blank."""
        found = [self._columns.best(g, m, is_cross), self._rows.best(m, g, is_cross), self._row_size(g, is_cross)]
        majorities = [reason for reason in found if 2 * reason.agreeing > reason.among]
        return max(majorities, key=lambda reason: _weight(reason.agreeing, reason.among), default=Reason("none"))

    def for_value(self, g: int, column: CodedColumn, value: int) -> Reason:
        """Return the most telling count of the objects that have this value. Among many, it need not be a majority."""
        has_value = column.value_of == value
        return self._columns.choose(g, self._columns.count(has_value, column.is_known & ~has_value, least_share=0))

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


class _Tally(NamedTuple):
    """The count over a whole column, and as [has n, n] those over the objects that lack or have each attribute n."""

    plain: Reason
    agreeing: Indices
    among: Indices
    weights: Floats
    """0 where a count has too small a share, or tells less than the whole column."""


class _Counts:
    """The reasons of the kind "columns", and in the dual those of the kind "rows"."""

    def __init__(self, context: Context, kind: Literal["columns", "rows"], has_witnesses: bool) -> None:
        self.kind, self.has_witnesses = kind, has_witnesses
        self.yes, self.no = context.crosses, ~context.crosses & ~context.unknown
        self._of_cells = lru_cache(maxsize=1_000)(self._count_cells)

    def best(self, g: int, m: int, is_cross: bool) -> Reason:
        return self.choose(g, self._of_cells(m, is_cross))

    def choose(self, g: int, tally: _Tally) -> Reason:
        """Return the most telling of the counts that apply to this object."""
        if not self.has_witnesses:
            return tally.plain
        usable = np.where([self.no[g], self.yes[g]], tally.weights, 0)
        has, n = divmod(int(usable.argmax()), usable.shape[1])
        if not usable[has, n]:
            return tally.plain
        return Reason(self.kind, int(tally.agreeing[has, n]), int(tally.among[has, n]), n, bool(has))

    def _count_cells(self, m: int, is_cross: bool) -> _Tally:
        for_it, against = (self.yes[:, m], self.no[:, m]) if is_cross else (self.no[:, m], self.yes[:, m])
        return self.count(for_it, against, least_share=0.5)

    def count(self, for_it: Flags, against: Flags, least_share: float) -> _Tally:
        """Count the objects that speak for a guess, among those that speak for or against it."""
        plain = Reason(self.kind, int(np.count_nonzero(for_it)), int(np.count_nonzero(for_it | against)))
        width = self.yes.shape[1] if self.has_witnesses else 0

        def tally(objects: Flags) -> Indices:
            return np.array([cells[:, :width][objects].sum(axis=0) for cells in (self.no, self.yes)])

        agreeing = tally(for_it)
        among = agreeing + tally(against)
        weights = _weight(agreeing, among)
        tells = (agreeing > least_share * among) & (weights > _weight(plain.agreeing, plain.among))
        return _Tally(plain, agreeing, among, np.where(tells, weights, 0))


def _weight(agreeing: Indices | int, among: Indices | int) -> Floats:
    """The lower end of Wilson's interval for the share, at one standard error: 9 of 10 tell more than 2 of 2."""
    spread = np.sqrt(np.multiply(agreeing, among - agreeing) / np.maximum(among, 1) + 0.25)
    return np.asarray((agreeing + 0.5 - spread) / (among + 1))
