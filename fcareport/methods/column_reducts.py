"""Reducts over the original columns. Standard: Pawlak, 1982.

Objects are indiscernible by some columns when their scaled attributes agree in those columns. The positive region is
the objects whose indiscernible ones all have the same decisions. A reduct is a minimal set of columns that has the
positive region of all columns. An object with an unknown decision takes no part.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.bits import Bits, Flags, Indices, bits_of, distinct_rows, members, pack, to_bits, union
from fcareport.core.context import Context
from fcareport.methods.reduct_search import SETS_PER_CHECK, PairMatrix, all_reducts, is_affordable
from fcareport.support.limits import Budget, LimitReached, Limits

MIXED = -1
"""The outcome of indiscernible objects that differ in their decisions."""
STEPS_PER_CHECK, CELLS_PER_STEP = 60, 80
SORTING = 4
"""Sorting the rows costs as much as reading so many columns."""
PAIRS_PER_CHECK = 200


@dataclass(frozen=True, eq=False)
class ColumnReducts:
    columns: list[list[int]]
    """The attributes of each column. The sets below hold places in this list."""
    positive: Bits
    """The objects of the positive region."""
    outside: Bits
    """The other objects whose decisions are known."""
    core: Bits
    found: list[Bits]
    stopped: LimitReached | None
    """Why `found` may lack some reducts."""
    matrix: PairMatrix | None
    """Over the first of each group of indiscernible objects; `None` for a large table."""

    @property
    def decided(self) -> Bits:
        """The objects whose decisions are all known."""
        return self.positive | self.outside

    @property
    def relative(self) -> Bits | None:
        return None if self.stopped else union(self.found) & ~self.core

    @property
    def unnecessary(self) -> Bits | None:
        return None if self.stopped else bits_of(range(len(self.columns))) & ~union(self.found)


def positive_region(conditions: Context, decisions: Context) -> Flags:
    """Return for each object whether it lies in the positive region."""
    is_decided = ~decisions.unknown.any(axis=1)
    group_of = _numbered(conditions.crosses)
    mixed, _ = _clashes(group_of[is_decided], _numbered(decisions.crosses[is_decided]))
    return np.asarray(is_decided & ~np.isin(group_of, group_of[is_decided][mixed]))


def column_reducts(
    conditions: Context, origins: Sequence[Hashable], decisions: Context, limits: Limits
) -> ColumnReducts:
    """Return the reducts over columns. `origins` has equal entries for the attributes of one column."""
    attributes_of: dict[Hashable, list[int]] = {}
    for m, origin in enumerate(origins):
        attributes_of.setdefault(origin, []).append(m)
    columns = list(attributes_of.values())

    is_decided = ~decisions.unknown.any(axis=1)
    decided = np.flatnonzero(is_decided)
    _, first_of_group = np.unique(_numbered(conditions.crosses[decided]), return_index=True)
    first = decided[np.sort(first_of_group)]
    outcomes = _numbered(decisions.crosses)
    is_positive = positive_region(conditions, decisions)
    rows = conditions.crosses[first]
    codes = np.array([_numbered(rows[:, own]) for own in columns], np.int64).reshape(len(columns), len(first))
    table = _Table(codes, np.where(is_positive, outcomes, MIXED)[first], Budget(limits))

    core, greedy = table.core_and_reduct()
    found, stopped = all_reducts(greedy, table.missed_by, table.budget)
    matrix = None
    if is_affordable(len(first) ** 2 // 2, limits):
        matrix = PairMatrix(first.tolist(), first.tolist(), table.triangle(), limits)
    positive, outside = to_bits(np.array([is_positive, is_decided & ~is_positive]))
    return ColumnReducts(columns, positive, outside, core, found, stopped, matrix)


@dataclass(frozen=True, eq=False)
class _Table:
    """One row for each group of indiscernible objects.

    Columns keep the positive region exactly when they tell apart all rows of different outcomes.
    """

    codes: Indices
    """[column, row]: equal where the rows agree in the column."""
    outcomes: Indices
    budget: Budget

    def core_and_reduct(self) -> tuple[Bits, Bits]:
        """Return the core, and the reduct that is left when each column in turn is dropped if it can be."""
        # Each `by_...` groups the rows by some columns: all earlier ones, the earlier ones kept, or all later ones.
        nothing: Indices = np.zeros(len(self.outcomes), np.int64)
        after = [nothing]
        for codes in reversed(self.codes[1:]):
            after.append(_compact(_refined(after[-1], codes)))
        core, kept, by_earlier, by_kept = 0, 0, nothing, nothing
        for column, (codes, by_later) in enumerate(zip(self.codes, reversed(after), strict=False)):
            if self._confuses(_refined(by_earlier, by_later)):
                core |= 1 << column
            if self._confuses(_refined(by_kept, by_later)):
                kept |= 1 << column
                by_kept = _compact(_refined(by_kept, codes))
            by_earlier = _compact(_refined(by_earlier, codes))
        return core, kept

    def missed_by(self, candidate: Bits) -> set[Bits]:
        """Return a few small sets of columns that the candidate would have to meet, or none if it suffices.

        Each holds the columns that differ in a pair of rows which the candidate wrongly takes for the same.
        """
        self.budget.spend(STEPS_PER_CHECK + len(self.outcomes) * (SORTING + candidate.bit_count()) // CELLS_PER_STEP)
        left, right = _clashes(self._keys(members(candidate)), self.outcomes)
        spread = slice(None, None, 1 + len(left) // PAIRS_PER_CHECK)
        differences = set(to_bits((self.codes[:, left[spread]] != self.codes[:, right[spread]]).T))
        return set(sorted(differences, key=lambda bits: (bits.bit_count(), bits))[:SETS_PER_CHECK])

    def triangle(self) -> list[list[Bits | None]]:
        """Return for each row and each earlier one the columns that differ, or `None` if their outcomes agree."""
        cells: list[list[Bits | None]] = []
        for row, outcome in enumerate(self.outcomes):
            differences = to_bits((self.codes[:, :row] != self.codes[:, row, None]).T)
            cells.append(
                [bits if other != outcome else None for bits, other in zip(differences, self.outcomes, strict=False)]
            )
        return cells

    def _keys(self, columns: Iterable[int]) -> Indices:
        """Return a number for each row that is equal for rows which agree in these columns."""
        keys: Indices = np.zeros(len(self.outcomes), np.int64)
        for column in columns:
            keys = _refined(keys, self.codes[column])
        return keys

    def _confuses(self, keys: Indices) -> bool:
        return len(_clashes(keys, self.outcomes)[0]) > 0


def _numbered(rows: Flags) -> Indices:
    """Return a number for each row that is equal for equal rows."""
    return distinct_rows(pack(rows))[1]


def _refined(keys: Indices, codes: Indices) -> Indices:
    """Return numbers that are equal exactly where both the keys and the codes are equal."""
    count = int(codes.max(initial=0)) + 1
    fits = int(keys.max(initial=0)) < 2**62 // count
    return (keys if fits else _compact(keys)) * count + codes


def _compact(keys: Indices) -> Indices:
    """Return the keys renumbered from 0, so that they can be multiplied again."""
    return np.unique(keys, return_inverse=True)[1]


def _clashes(keys: Indices, outcomes: Indices) -> tuple[Indices, Indices]:
    """Return pairs with the same key and different outcomes: at least one for each key that has any."""
    order = np.argsort(keys, kind="stable")
    left, right = order[:-1], order[1:]
    clash = (keys[left] == keys[right]) & (outcomes[left] != outcomes[right])
    return left[clash], right[clash]
