"""Reduction that keeps the lattice. Standard: Ganter and Wille, section 1.2.

A reduct takes one attribute from each class of equal irreducible columns. Objects reduce dually.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

import numpy as np

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, bits_of, equal_classes, members, to_bits, where
from fcareport.core.context import Context


@dataclass(frozen=True)
class Removal:
    """A reducible attribute, whose column is the intersection of these irreducible columns."""

    attribute: int
    factors: list[int]


@dataclass(frozen=True, eq=False)
class Reduction:
    """The attributes of a context, classed by whether a reduct needs them."""

    context: Context
    irreducible: list[list[int]]
    """The classes of equal irreducible columns."""
    reducible: list[list[int]]

    @property
    def core(self) -> list[int]:
        return [equal[0] for equal in self.irreducible if len(equal) == 1]

    @property
    def choices(self) -> list[list[int]]:
        """The classes with several columns, of which a reduct takes any one."""
        return [equal for equal in self.irreducible if len(equal) > 1]

    @property
    def relative(self) -> list[int]:
        return sorted(m for equal in self.choices for m in equal)

    @property
    def unnecessary(self) -> list[int]:
        return sorted(m for equal in self.reducible for m in equal)

    @property
    def count(self) -> int:
        """The number of reducts."""
        return prod(map(len, self.irreducible))

    @property
    def clarified(self) -> list[int]:
        return sorted(equal[0] for equal in self.irreducible + self.reducible)

    @property
    def reduced(self) -> list[int]:
        return [equal[0] for equal in self.irreducible]

    @property
    def duplicates(self) -> list[tuple[int, int]]:
        """Each attribute that clarification removes, with the one that stays for it."""
        return sorted((m, equal[0]) for equal in self.irreducible + self.reducible for m in equal[1:])

    def reducts(self) -> Iterator[list[int]]:
        return map(sorted, product(*self.irreducible))

    def removals(self) -> Iterator[Removal]:
        """Yield for each reducible column the irreducible ones that give it, none of them superfluous."""
        for first, *_ in self.reducible:
            yield Removal(first, self._factors_of(self.context.columns[first]))

    def _factors_of(self, column: Bits) -> list[int]:
        columns = self.context.columns
        larger = members(self.context.intent(column) & self._possible_factors)
        factors, common = 0, self.context.all_objects
        for n in sorted(larger, key=lambda n: columns[n].bit_count()):
            if common & ~columns[n]:
                factors |= 1 << n
                common &= columns[n]
        for n in members(factors):  # A later factor may have made an earlier one superfluous.
            if self.context.extent(factors ^ 1 << n) == column:
                factors ^= 1 << n
        return members(factors)

    @cached_property
    def _possible_factors(self) -> Bits:
        return bits_of(m for m in self.reduced if not self.context.unknown_columns[m])


def reduce_attributes(context: Context, arrows: Arrows) -> Reduction:
    """Return the classes of equal columns. Those with an arrow ↗ are irreducible. For objects, pass the duals."""
    irreducible = set(arrows.irreducible_attributes)
    classes = equal_classes(context.columns, range(len(context.attributes)))
    return Reduction(
        context,
        [equal for equal in classes if equal[0] in irreducible],
        [equal for equal in classes if equal[0] not in irreducible],
    )


def reduce_known_attributes(context: Context, arrows_of: Callable[[Context], Arrows]) -> Reduction:
    """Reduce the columns of an incomplete context so that no implication changes its status. Our own.

    Columns are equal only if their unknown cells are equal too. A column is reducible only if it is complete and is
    the intersection of other complete columns. For the objects, pass the dual.
    """
    complete = where(~context.unknown.any(axis=0))
    irreducible = {complete[m] for m in arrows_of(context.select(attributes=complete)).irreducible_attributes}
    reducible = set(complete) - irreducible
    cells = to_bits(np.vstack([context.crosses, context.unknown]).T)
    classes = equal_classes(cells, range(len(context.attributes)))
    return Reduction(
        context,
        [equal for equal in classes if equal[0] not in reducible],
        [equal for equal in classes if equal[0] in reducible],
    )
