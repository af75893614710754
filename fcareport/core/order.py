"""Finite ordered sets, given by their covers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from math import prod

from fcareport.core.bits import Bits, bits_of, everything, is_subset, members, union
from fcareport.support.limits import Budget


@dataclass(frozen=True, eq=False)
class Order:
    """The elements are 0 to `size` - 1."""

    size: int
    covers: Sequence[tuple[int, int]]
    """Pairs (lower, upper) with nothing between."""

    @classmethod
    def by_inclusion(cls, sets: Sequence[Bits]) -> "Order":
        """Return the order of these distinct sets under inclusion, the larger above the smaller."""
        sizes = [bits.bit_count() for bits in sets]
        inside = [
            bits_of(j for j, small in enumerate(sets) if sizes[j] < size and is_subset(small, large))
            for size, large in zip(sizes, sets, strict=True)
        ]
        directly = (own & ~union(inside[j] for j in members(own)) for own in inside)
        return cls(len(sets), [(lower, upper) for upper, own in enumerate(directly) for lower in members(own)])

    def __len__(self) -> int:
        return self.size

    @cached_property
    def dual(self) -> "Order":
        """The same elements, upside down."""
        return Order(self.size, [(upper, lower) for lower, upper in self.covers])

    @cached_property
    def uppers(self) -> list[list[int]]:
        """For each element, those that cover it."""
        uppers: list[list[int]] = [[] for _ in range(self.size)]
        for lower, upper in self.covers:
            uppers[lower].append(upper)
        return uppers

    @property
    def lowers(self) -> list[list[int]]:
        return self.dual.uppers

    @cached_property
    def from_top(self) -> list[int]:
        """The elements, each before those below it, and otherwise by number."""
        waiting, listed = [len(uppers) for uppers in self.uppers], []
        ready = [element for element, count in enumerate(waiting) if not count]
        while ready:
            element = heappop(ready)
            listed.append(element)
            for lower in self.lowers[element]:
                waiting[lower] -= 1
                if not waiting[lower]:
                    heappush(ready, lower)
        return listed

    @cached_property
    def above(self) -> list[Bits]:
        """For each element, itself and all above it."""
        above = [0] * self.size
        for element in self.from_top:
            above[element] = 1 << element | union(above[upper] for upper in self.uppers[element])
        return above

    @property
    def below(self) -> list[Bits]:
        return self.dual.above

    def is_below(self, lower: int, upper: int) -> bool:
        """Whether lower ≤ upper."""
        return bool(self.above[lower] >> upper & 1)

    @cached_property
    def depths(self) -> list[int]:
        """For each element, the number of covers in a longest chain that goes up from it."""
        depths = [0] * self.size
        for element in self.from_top:
            depths[element] = max((depths[upper] + 1 for upper in self.uppers[element]), default=0)
        return depths

    @property
    def height(self) -> int:
        """The number of covers in a longest chain."""
        return max(self.depths, default=0)

    @cached_property
    def meet_irreducibles(self) -> list[int]:
        """The elements with exactly one upper cover, from the top."""
        return [element for element in self.from_top if len(self.uppers[element]) == 1]

    @property
    def is_distributive(self) -> bool:
        """For a lattice: whether each cover adds exactly one irreducible, of either kind."""
        return self._adds_single_irreducibles() and self.dual._adds_single_irreducibles()

    def _adds_single_irreducibles(self) -> bool:
        irreducibles = bits_of(self.meet_irreducibles)
        added = ((self.above[lower] ^ self.above[upper]) & irreducibles for lower, upper in self.covers)
        return all(bits.bit_count() == 1 for bits in added)

    def downsets(self) -> Iterator[Bits]:
        """Every down-set once, the small ones first. Each element's number must exceed those below it."""
        level = [0]
        yield 0
        while level:
            previous, level = level, []
            for downset in previous:
                for element in range(downset.bit_length(), self.size):
                    if is_subset(self.below[element], larger := downset | 1 << element):
                        level.append(larger)
                        yield larger

    def count_downsets(self, budget: Budget) -> int:
        """Return the number of down-sets without listing them.

        The numbers of unrelated parts multiply. In a connected part, the down-sets without one chosen element and those
        with it are counted apart.
        """
        related = [above | below for above, below in zip(self.above, self.below, strict=True)]

        def split(part: Bits) -> tuple[bool, list[Bits]]:
            budget.spend(5 * part.bit_count())
            components = _components(part, related)
            if len(components) > 1:
                return True, components
            pivot = max(members(part), key=lambda i: (related[i] & part).bit_count())
            return False, [part & ~self.above[pivot], part & ~self.below[pivot]]

        counts, splits, stack = {0: 1}, {}, [everything(self.size)]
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
        return counts[everything(self.size)]


def _components(part: Bits, related: Sequence[Bits]) -> list[Bits]:
    """Split a set into the pieces that have no comparable elements between them."""
    components = []
    while part:
        component, fresh = 0, part & -part
        while fresh:
            component |= fresh
            fresh = union(related[i] for i in members(fresh)) & part & ~component
        components.append(component)
        part &= ~component
    return components
