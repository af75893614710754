"""Finite ordered sets of sets: their covers and their down-sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from fcareport.core.bits import Bits, everything, members, union
from fcareport.limits import Budget


@dataclass(frozen=True, eq=False)
class Poset:
    """Distinct sets under inclusion, listed so that none comes before a subset of it."""

    sets: Sequence[Bits]

    def __len__(self) -> int:
        return len(self.sets)

    @cached_property
    def below(self) -> list[Bits]:
        """For each element, those strictly below it."""
        return [
            sum(1 << j for j, small in enumerate(self.sets[:i]) if small & large == small)
            for i, large in enumerate(self.sets)
        ]

    def lower_covers(self, upper: int) -> list[int]:
        return members(self.below[upper] & ~union(self.below[i] for i in members(self.below[upper])))

    @cached_property
    def covers(self) -> list[tuple[int, int]]:
        """Pairs (lower, upper) with nothing between."""
        return [(lower, upper) for upper in range(len(self)) for lower in self.lower_covers(upper)]

    def downsets(self) -> Iterator[Bits]:
        """Every down-set once, the small ones first."""
        level = [0]
        yield 0
        while level:
            previous, level = level, []
            for downset in previous:
                for i in range(downset.bit_length(), len(self)):
                    if not self.below[i] & ~downset:
                        level.append(downset | 1 << i)
                        yield level[-1]

    def count_downsets(self, budget: Budget) -> int:
        """Counts without listing. Unrelated parts multiply; else a down-set holds some element or it does not."""
        above = [0] * len(self)
        for upper, below in enumerate(self.below):
            for lower in members(below):
                above[lower] |= 1 << upper
        related = [a | b | 1 << i for i, (a, b) in enumerate(zip(above, self.below, strict=True))]

        def split(part: Bits) -> tuple[bool, list[Bits]]:
            budget.spend(5 * part.bit_count())
            components = _components(part, related)
            if len(components) > 1:
                return True, components
            pivot = max(members(part), key=lambda i: (related[i] & part).bit_count())
            rest = part & ~(1 << pivot)
            return False, [rest & ~above[pivot], rest & ~self.below[pivot]]

        counts, splits, stack = {0: 1}, {}, [everything(len(self))]
        while stack:
            part = stack[-1]
            if part in counts:
                stack.pop()
            elif part not in splits:
                splits[part] = split(part)
                stack += splits[part][1]
            else:
                independent, pieces = splits[part]
                numbers = [counts[piece] for piece in pieces]
                counts[part] = prod(numbers) if independent else sum(numbers)
        return counts[everything(len(self))]


def _components(part: Bits, related: Sequence[Bits]) -> list[Bits]:
    components = []
    while part:
        component, fresh = 0, part & -part
        while fresh:
            component |= fresh
            fresh = union(related[i] for i in members(fresh)) & part & ~component
        components.append(component)
        part &= ~component
    return components
