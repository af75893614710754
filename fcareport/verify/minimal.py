"""Lists of the minimal sets that have a property which every larger set keeps, such as reducts."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UnsetType

from fcareport.verify.claims import Meter, Unchecked, afford, as_set, elements, require, require_equal, require_same


class Property(NamedTuple):
    """A property of subsets of `size` things. A minimal one is called `name`, and one test costs `cost`."""

    name: str
    size: int
    holds: Callable[[int], bool]
    cost: float

    @property
    def everything(self) -> int:
        return (1 << self.size) - 1

    def indispensable(self) -> "Property":
        """Return the property of a set that the rest fails without it. The minimal ones are discernibility sets."""
        name = f"discernibility set of the {self.name}s"
        return Property(name, self.size, lambda chosen: not self.holds(self.everything & ~chosen), self.cost)

    def core(self) -> list[int]:
        afford(self.cost * self.size, f"the core of the {self.name}s")
        return [i for i in range(self.size) if not self.holds(self.everything ^ 1 << i)]

    def greedy(self) -> list[int]:
        """Return the minimal set that is left when each thing in turn is dropped if it can be."""
        afford(self.cost * self.size, f"the {self.name}s")
        kept = self.everything
        for i in range(self.size):
            if self.holds(kept ^ 1 << i):
                kept ^= 1 << i
        return list(elements(kept))

    def as_sets(self, listed: list[list[int]]) -> list[int]:
        sets = [as_set(item, self.size, f"{self.name} {i}") for i, item in enumerate(listed)]
        require(len(set(sets)) == len(sets), f"a {self.name} is listed twice")
        return sets

    def require_minimal(self, sets: list[int]) -> None:
        afford(self.cost * sum(chosen.bit_count() + 1 for chosen in sets) / 2, f"each {self.name}")
        for i, chosen in enumerate(sets):
            require(self.holds(chosen), f"{self.name} {i} is too small to be one")
            require(not any(self.holds(chosen ^ 1 << m) for m in elements(chosen)), f"{self.name} {i} is not minimal")

    def require_all(self, sets: list[int]) -> None:
        """Check that no minimal set is missing.

        A missing one would contain none of these, so it would lie outside a blocker: a minimal set that meets them all.
        """
        blockers, meter = {0}, Meter(f"that no {self.name} is missing")
        for chosen in sets:
            meeting = {blocker for blocker in blockers if blocker & chosen}
            meter.spend(
                6 * (len(blockers) - len(meeting)) * chosen.bit_count() * (len(meeting) + 10) + 6 * len(blockers)
            )
            grown = {blocker | 1 << m for blocker in blockers - meeting for m in elements(chosen)}
            blockers = meeting | {new for new in grown if not any(old & new == old for old in meeting)}
        meter.spend(len(blockers) * self.cost / 2)
        for blocker in sorted(blockers):
            rest = self.everything & ~blocker
            require(not self.holds(rest), f"a {self.name} is missing: there is one within {list(elements(rest))}")

    def require_listed(self, listed: list[list[int]], core: list[int], count: int | None) -> None:
        """Check a list of minimal sets and their core. If it comes with a count, it must be whole."""
        sets = self.as_sets(listed)
        require_same(core, self.core(), f"the core of the {self.name}s")
        self.require_minimal(sets)
        if count is None:
            raise Unchecked(f"that no {self.name} is missing: the report says that its list may be cut short")
        require_equal(count, len(sets), f"the count of the {self.name}s")
        self.require_all(sets)

    def require_discernibility(self, listed: list[list[int]] | UnsetType | None) -> None:
        """Check the discernibility sets, if the report lists them."""
        if isinstance(listed, list):
            dual = self.indispensable()
            sets = dual.as_sets(listed)
            dual.require_minimal(sets)
            dual.require_all(sets)
