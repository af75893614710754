"""The width of an ordered set, proved from both sides: an antichain, and as many chains that hold every element.

Dilworth's theorem, by Fulkerson's reduction to a matching of elements with elements below them.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from fcareport.core.bits import Bits, lowest, members
from fcareport.core.order import Order


@dataclass(frozen=True)
class Width:
    antichain: list[int]
    chains: list[list[int]]
    """Each from the top."""


def width(order: Order) -> Width:
    """Return a largest antichain, and as many chains that together hold every element."""
    matching = _Matching([below & ~(1 << element) for element, below in enumerate(order.below)])
    for element in reversed(order.from_top):
        matching.augment(element)
    chains = [[element] for element in order.from_top if element not in matching.upper_of]
    for chain in chains:
        while chain[-1] in matching.lower_of:
            chain.append(matching.lower_of[chain[-1]])
    # König: what alternating paths from the unmatched reach as an upper end, but not as a lower one, is an antichain.
    ends = [chain[-1] for chain in chains]
    reached_from, _ = matching.search(ends)
    uppers = {*ends, *(matching.upper_of[lower] for lower in reached_from)}
    return Width(sorted(uppers - set(reached_from)), chains)


class _Matching:
    """Pairs of an upper and a lower element. No element is the upper end of two, or the lower end of two."""

    def __init__(self, below: list[Bits]) -> None:
        self.below = below
        self.lower_of: dict[int, int] = {}
        self.upper_of: dict[int, int] = {}
        self.taken: Bits = 0

    def search(self, starts: Iterable[int]) -> tuple[dict[int, int], int | None]:
        """Follow alternating paths from these upper ends until one reaches a lower end that is in no pair.

        Return the upper end that led to each lower end, and the free lower end or `None`.
        """
        reached_from: dict[int, int] = {}
        queue, seen = list(starts), 0
        for upper in queue:
            fresh = self.below[upper] & ~seen
            if free := fresh & ~self.taken:
                return reached_from | {lowest(free): upper}, lowest(free)
            seen |= fresh
            for lower in members(fresh):
                reached_from[lower] = upper
                queue.append(self.upper_of[lower])
        return reached_from, None

    def augment(self, start: int) -> None:
        """Give this element a lower partner if other pairs can be changed to make room."""
        reached_from, lower = self.search([start])
        if lower is not None:
            self.taken |= 1 << lower
        while lower is not None:
            upper = reached_from[lower]
            released = self.lower_of.get(upper)
            self.lower_of[upper], self.upper_of[lower] = lower, upper
            lower = released
