"""Additive diagrams: each node stands at the sum of one vector for each meet-irreducible above it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from fcareport.core.bits import Bits, Indices, bits_of, members, to_flags
from fcareport.core.order import Order

Diamond: TypeAlias = tuple[int, int, int, int]
"""Nodes (bottom, left, right, top)."""


@dataclass(frozen=True, eq=False)
class Additive:
    order: Order

    @cached_property
    def ideals(self) -> Indices:
        """For each meet-irreducible a row with 1 at the nodes that take its vector: itself and all below it."""
        below = [self.order.below[m] for m in self.order.meet_irreducibles]
        return to_flags(below, self.order.size).astype(np.int64)

    @cached_property
    def is_regular(self) -> bool:
        """Whether each cover, but for those of the bottom, adds one meet-irreducible and so is a single vector.

        This holds for the standard scales, for tables with all combinations of their values, and for trees.
        """
        counts, bottom = self.ideals.sum(axis=0).tolist(), self.order.from_top[-1]
        return all(counts[lower] == counts[upper] + 1 for lower, upper in self.order.covers if lower != bottom)

    @cached_property
    def chains(self) -> list[list[int]]:
        """The meet-irreducibles in the fewest chains, each from the top."""
        order, irreducibles = self.order, self.order.meet_irreducibles
        above = {m: members(order.above[m] & self._irreducibles & ~(1 << m)) for m in irreducibles}
        return _fewest_chains({m: sorted(above[m], key=order.depths.__getitem__, reverse=True) for m in irreducibles})

    @cached_property
    def runs(self) -> list[list[int]]:
        """The chains, cut into the pieces that must never bend, such as the values of one ordinal scale.

        Neighbours in a run compare alike with all other meet-irreducibles, and their vector recurs in the diagram.
        """
        order = self.order
        related = {m: (order.above[m] | order.below[m]) & self._irreducibles for m in order.meet_irreducibles}
        runs = []
        for chain in self.chains:
            runs.append(chain[:1])
            for first, second in pairwise(chain):
                if related[first] != related[second] or not self._recurrences[first]:
                    runs.append([])
                runs[-1].append(second)
        return runs

    def continuations(self) -> list[Diamond]:
        """Diamonds that are parallelograms when a chain goes straight on from one run to the next.

        Each is listed once for every line that would bend. A run that could as well continue another chain has none.
        """
        order, heads, diamonds = self.order, {run[0] for run in self.runs}, []
        for first, second in (pair for chain in self.chains for pair in pairwise(chain) if pair[1] in heads):
            depths_above = [order.depths[m] for m in members(order.above[second] & self._irreducibles)]
            if depths_above.count(order.depths[first]) == 1:
                diamond = second, first, order.uppers[second][0], order.uppers[first][0]
                diamonds += [diamond] * self._recurrences[first]
        return diamonds

    def multiples(self, parts: list[list[int]]) -> Indices:
        """For each list of meet-irreducibles, how many times each node takes a vector that they share."""
        row = {m: i for i, m in enumerate(self.order.meet_irreducibles)}
        sums = np.zeros((len(parts), self.order.size), np.int64)
        for total, part in zip(sums, parts, strict=True):
            for m in part:
                total += self.ideals[row[m]]
        return sums

    def fanned(self) -> Indices:
        """Each node's x when the chains' vectors are spread evenly. An only lower cover hangs straight down."""
        uppers, lowers, count = self.order.uppers, self.order.lowers, len(self.chains)
        slanted = [[m for m in chain if len(lowers[uppers[m][0]]) > 1] for chain in self.chains]
        x: Indices = (2 * np.arange(count) - count + 1) @ self.multiples(slanted)
        return x

    def like(self, x: Indices) -> Indices:
        """Each node's x when every run takes the vector that leads to its first member in a layout."""
        vectors = [x[run[0]] - x[self.order.uppers[run[0]][0]] for run in self.runs]
        additive: Indices = np.array(vectors, np.int64) @ self.multiples(self.runs)
        return additive

    @cached_property
    def _irreducibles(self) -> Bits:
        return bits_of(self.order.meet_irreducibles)

    @cached_property
    def _recurrences(self) -> dict[int, int]:
        """For each meet-irreducible, the covers besides its own that add just it. Those of the bottom do not count."""
        above, lowers = self.order.above, self.order.lowers
        inner = ((lower, upper) for lower, upper in self.order.covers if lowers[lower])
        added = Counter(above[lower] & ~above[upper] & self._irreducibles for lower, upper in inner)
        return {m: max(0, added[1 << m] - 1) for m in self.order.meet_irreducibles}


def _fewest_chains(above: dict[int, list[int]]) -> list[list[int]]:
    """Return the fewest chains that hold all elements, by a largest matching as in the proof of Dilworth's theorem.

    `above` has the elements from the top, and for each all that are above it, the nearest first.
    """
    follower: dict[int, int] = {}
    visited: set[int] = set()
    heads = []
    for element in above:
        # Search breadth first for a free upper element, through the followers of those that are taken.
        paths: list[list[int]] = [[element]]
        for path in paths:  # A path is an element, then pairs of a taken upper element and its follower.
            free = next((upper for upper in above[path[-1]] if upper not in follower), None)
            if free is not None:
                follower.update(zip([*path[1::2], free], path[::2], strict=True))
                visited = set()
                break
            paths += [[*path, upper, follower[upper]] for upper in above[path[-1]] if upper not in visited]
            visited.update(above[path[-1]])
        else:
            heads.append(element)
    chains = [[head] for head in heads]
    for chain in chains:
        while chain[-1] in follower:
            chain.append(follower[chain[-1]])
    return chains
