"""Boolean factors: concepts, found greedily and without the lattice, whose rectangles together cover every cross.

An intent grows by one attribute at a time while the number of crosses newly covered rises. Standard: the algorithm
GreConD of Belohlavek and Vychodil, 2010.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Bits, Words, bits_of, equal_classes, pack, where, words_to_bits
from fcareport.core.compiled import ONE, SLICE, Array, kernel
from fcareport.core.context import Context
from fcareport.support.limits import Budget, LimitReached, Limits

OPERATIONS_PER_STEP = 100
STEPS_PER_SEARCH = 100
"""What one search for the best attribute costs outside the kernel."""


class Growth(NamedTuple):
    """One step in the growth of a factor's intent."""

    attribute: int
    intent: Bits
    """The closure, once the attribute is added."""
    covered: int


@dataclass(frozen=True)
class Factor:
    extent: Bits
    growth: list[Growth]

    @property
    def intent(self) -> Bits:
        return self.growth[-1].intent

    @property
    def covered(self) -> int:
        """The crosses that no earlier factor covers."""
        return self.growth[-1].covered


@dataclass(frozen=True, eq=False)
class Factorisation:
    factors: list[Factor]
    crosses: int
    stopped: LimitReached | None
    """The limit that ended the search while some crosses were still uncovered."""

    @property
    def covered_so_far(self) -> list[int]:
        return list(accumulate(factor.covered for factor in self.factors))

    @property
    def uncovered(self) -> int:
        return self.crosses - sum(factor.covered for factor in self.factors)


def boolean_factors(context: Context, limits: Limits) -> Factorisation:
    """Return factors that cover every cross, or as many as the limits allow.

    Each attribute that is added costs a comparison of every two columns, on the objects that are left.
    """
    search, factors = _Search(context, Budget(limits)), []
    crosses = left = int(np.count_nonzero(context.crosses))
    try:
        while left:
            factors.append(search.next_factor())
            left -= factors[-1].covered
    except LimitReached as limit:
        return Factorisation(factors, crosses, limit)
    return Factorisation(factors, crosses, None)


class _Search:
    """Finds one factor after another. It keeps one of equal columns, with their number as its weight."""

    def __init__(self, context: Context, budget: Budget) -> None:
        self.classes, self.budget = equal_classes(context.columns, range(len(context.attributes))), budget
        self.columns = pack(context.crosses.T[[equal[0] for equal in self.classes]])
        self.weights = np.array([len(equal) for equal in self.classes], np.int64)
        self.uncovered = self.columns.copy()
        self.everyone = pack(np.ones((1, len(context.objects)), np.bool_))[0]
        self.gains = np.empty(len(self.columns), np.int64)
        self.places = np.empty(len(self.everyone), np.int64)

    def next_factor(self) -> Factor:
        extent, shared = self.everyone, []
        growth: list[Growth] = []
        while True:
            best = self._best_column(extent)
            if growth and self.gains[best] <= growth[-1].covered:
                break
            extent = extent & self.columns[best]
            shared = where(~(extent & ~self.columns).any(axis=1))
            intent = bits_of(m for column in shared for m in self.classes[column])
            growth.append(Growth(self.classes[best][0], intent, int(self.gains[best])))
        self.uncovered[shared] &= ~extent
        return Factor(words_to_bits(extent[None])[0], growth)

    def _best_column(self, extent: Words) -> int:
        done = 0
        while done < len(self.columns):
            done, work = _count_gains(self.columns, self.weights, self.uncovered, extent, self.places, self.gains, done)
            self.budget.spend(STEPS_PER_SEARCH + work // OPERATIONS_PER_STEP)
        return int(self.gains.argmax())


@kernel
def _count_gains(
    columns: Array, weights: Array, uncovered: Array, extent: Array, places: Array, gains: Array, m: int
) -> tuple[int, int]:
    """Write into `gains` how many uncovered crosses the concept of `extent` ∩ m' has, for each column from m on.

    It pauses after a slice of work, and returns the next m and the work done. `places` is room for the numbers of the
    words in which `extent` ∩ m' has objects.
    """
    work = 0
    while m < len(columns) and work < SLICE:
        used = 0
        for w in range(len(extent)):
            if extent[w] & columns[m, w]:
                places[used] = w
                used += 1
        gain = 0
        for n in range(len(columns) if used else 0):
            inside = 0
            while inside < used:
                w = places[inside]
                if extent[w] & columns[m, w] & ~columns[n, w]:
                    break
                inside += 1
            work += 1 + inside
            if inside == used:
                for w in places[:used]:
                    crosses = extent[w] & columns[m, w] & uncovered[n, w]
                    while crosses:
                        crosses &= crosses - ONE
                        gain += weights[n]
        gains[m] = gain
        work += len(extent)
        m += 1
    return m, work
