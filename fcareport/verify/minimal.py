"""Lists of the minimal sets that have a property which every larger set keeps, such as reducts."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fcareport.verify.claims import Meter, Unchecked, afford, as_set, elements, require, require_equal, require_same


class Property(NamedTuple):
    """Of the subsets of `size` things. `name` is what a minimal one is called, and `cost` that of one test."""

    name: str
    size: int
    holds: Callable[[int], bool]
    cost: float

    @property
    def everything(self) -> int:
        return (1 << self.size) - 1

    def indispensable(self) -> "Property":
        """That of a set without which the rest fails. The minimal ones are the discernibility sets."""
        name = f"discernibility set of the {self.name}s"
        return Property(name, self.size, lambda chosen: not self.holds(self.everything & ~chosen), self.cost)

    def core(self) -> list[int]:
        afford(self.cost * self.size, f"the core of the {self.name}s")
        return [i for i in range(self.size) if not self.holds(self.everything ^ 1 << i)]

    def as_sets(self, listed: list[Any]) -> list[int]:
        sets = [as_set(item, self.size, f"{self.name} {i}") for i, item in enumerate(listed)]
        require(len(set(sets)) == len(sets), f"a {self.name} is listed twice")
        return sets

    def require_minimal(self, sets: list[int]) -> None:
        afford(self.cost * sum(chosen.bit_count() + 1 for chosen in sets) / 2, f"each {self.name}")
        for i, chosen in enumerate(sets):
            require(self.holds(chosen), f"{self.name} {i} is too small to be one")
            require(not any(self.holds(chosen ^ 1 << m) for m in elements(chosen)), f"{self.name} {i} is not minimal")

    def require_all(self, sets: list[int]) -> None:
        """A further one would contain none of these, so it would lie outside a minimal set that meets them all."""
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

    def require_listed(self, listed: list[Any], core: list[int], count: int | None) -> None:
        """With a count, the list claims to be whole."""
        sets = self.as_sets(listed)
        require_same(core, self.core(), f"the core of the {self.name}s")
        self.require_minimal(sets)
        if count is None:
            raise Unchecked(f"that no {self.name} is missing: the report says that its list may be cut short")
        require_equal(count, len(sets), f"the count of the {self.name}s")
        self.require_all(sets)

    def require_discernibility(self, listed: list[Any] | None) -> None:
        if listed is not None:
            dual = self.indispensable()
            dual.require_minimal(sets := dual.as_sets(listed))
            dual.require_all(sets)
