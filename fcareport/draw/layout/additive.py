"""Additive diagrams: each node stands at the sum of one vector for each meet-irreducible above it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from fcareport.core.bits import Indices, bits_of, members, to_flags
from fcareport.core.order import Order


@dataclass(frozen=True, eq=False)
class Additive:
    """For an ordered set with a top and a bottom."""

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
        """The meet-irreducibles in the fewest chains, each from the top (Dilworth's theorem, by a matching)."""
        irreducibles = self.order.meet_irreducibles
        all_bits, depths = bits_of(irreducibles), self.order.depths
        above = {m: members(self.order.above[m] & all_bits & ~(1 << m)) for m in irreducibles}
        follower: dict[int, int] = {}

        def attach(m: int, seen: set[int]) -> bool:
            for upper in sorted(above[m], key=lambda upper: (upper in follower, -depths[upper])):
                if upper not in seen:
                    seen.add(upper)
                    if upper not in follower or attach(follower[upper], seen):
                        follower[upper] = m
                        return True
            return False

        chains = [[m] for m in irreducibles if not attach(m, set())]
        for chain in chains:
            while chain[-1] in follower:
                chain.append(follower[chain[-1]])
        return chains

    @cached_property
    def chain_ideals(self) -> Indices:
        """For each chain, how many times each node takes the vector that the chain's members share."""
        row = {m: i for i, m in enumerate(self.order.meet_irreducibles)}
        sums = [self.ideals[[row[m] for m in chain]].sum(axis=0) for chain in self.chains]
        return np.array(sums, np.int64).reshape(-1, self.order.size)

    def continuations(self) -> list[tuple[int, int, int, int]]:
        """Diamonds that are parallelograms when two neighbours in a chain have the same vector.

        Only vectors that recur in the diagram count: a chain that hangs free may bend.
        """
        uppers, lowers = self.order.uppers, self.order.lowers
        recurring = {m for m in self.order.meet_irreducibles if len(lowers[uppers[m][0]]) > 1}
        pairs = (pair for chain in self.chains for pair in pairwise(chain) if recurring.issuperset(pair))
        return [(second, first, uppers[second][0], uppers[first][0]) for first, second in pairs]

    def fanned(self) -> Indices:
        """Each node's x when the chains' vectors are spread evenly."""
        count = len(self.chains)
        x: Indices = (2 * np.arange(count) - count + 1) @ self.chain_ideals
        return x

    def like(self, x: Indices) -> Indices:
        """Each node's x when every meet-irreducible keeps the vector to its upper cover that it has in a layout."""
        vectors = [x[m] - x[self.order.uppers[m][0]] for m in self.order.meet_irreducibles]
        additive: Indices = np.array(vectors, np.int64) @ self.ideals
        return additive
