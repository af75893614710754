"""The concept lattice: all pairs (A, B) with A' = B and B' = A, ordered by inclusion of extents."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fcareport.core.bits import Bits, Indices, Words, pack, sizes, spread, where, words_to_bits
from fcareport.core.context import Context
from fcareport.core.lattice_kernel import enumerate_concepts, renumber
from fcareport.core.order import Order
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits


@dataclass(frozen=True, eq=False, repr=False)
class Lattice:
    """Concepts are numbered by falling number of objects, so 0 is the top and each precedes those below it.

    Only one side of each concept is stored, the one over the smaller set; the other is derived when asked for.
    """

    context: Context
    stored: Words
    stores_extents: bool
    support: Indices
    covers: Indices
    """Rows of (lower, upper)."""

    def __len__(self) -> int:
        return len(self.support)

    def __repr__(self) -> str:
        return f"<Lattice of {len(self)} concepts and {len(self.covers)} covers>"

    @cached_property
    def _stored_bits(self) -> list[Bits]:
        return words_to_bits(self.stored)

    @cached_property
    def extents(self) -> list[Bits]:
        return self._stored_bits if self.stores_extents else [self.context.extent(b) for b in self._stored_bits]

    @cached_property
    def intents(self) -> list[Bits]:
        return [self.context.intent(a) for a in self._stored_bits] if self.stores_extents else self._stored_bits

    @cached_property
    def _numbers(self) -> dict[Bits, int]:
        return {bits: number for number, bits in enumerate(self._stored_bits)}

    def with_intent(self, intent: Bits) -> int | None:
        """The number of the concept that has this intent; `None` if an iceberg lacks it."""
        return self._numbers.get(self.context.extent(intent) if self.stores_extents else intent)

    def with_extent(self, extent: Bits) -> int | None:
        """The number of the concept that has this extent; `None` if an iceberg lacks it."""
        return self._numbers.get(extent if self.stores_extents else self.context.intent(extent))

    def first(self, count: int) -> Self:
        """The `count` concepts with the most objects, and the covers among them."""
        if count >= len(self):
            return self
        covers = self.covers[self.covers[:, 0] < count]
        return replace(self, stored=self.stored[:count], support=self.support[:count], covers=covers)

    def frequent(self, min_support: int) -> Self:
        """The iceberg of the concepts with at least this many objects."""
        return self.first(int((self.support >= min_support).sum()))

    def iceberg(self, most: int) -> Self:
        """The iceberg at the least support that leaves at most `most` of these concepts."""
        return self if len(self) <= most else self.frequent(int(self.support[most]) + 1)

    @cached_property
    def sorted_covers(self) -> Indices:
        lowers, uppers = self.covers.T
        return self.covers[np.argsort(lowers.astype(np.int64) << 32 | uppers)]  # One key sorts faster than two.

    @cached_property
    def order(self) -> Order:
        lowers, uppers = self.sorted_covers.T.tolist()
        return Order(len(self), list(zip(lowers, uppers, strict=True)))


def concept_lattice(context: Context, limits: Limits = DEFAULT_LIMITS, min_support: int = 0) -> Lattice:
    """The concepts with at least `min_support` objects, and their covers. Raises `LimitReached`.

    The cost is one pass over the rows of each concept's objects.
    """
    height, width = context.crosses.shape
    if min_support and (common := where(context.crosses.sum(axis=0) >= min_support)) and len(common) < width:
        # No frequent concept has a rare attribute, and shorter rows are much quicker to meet.
        narrow = concept_lattice(context.select(attributes=common), limits, min_support)
        if len(narrow) * width / 8 > limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", limits)
        return replace(narrow, context=context, stored=spread(narrow.stored, common, width))
    transpose = width > height and not min_support
    crosses = context.crosses.T if transpose else context.crosses
    stored, support, covers = enumerate_concepts(pack(crosses), crosses.shape[1], min_support, limits)
    if transpose:
        support = sizes(stored)
    order = np.argsort((height - support).astype(np.min_scalar_type(height)), kind="stable")
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order), dtype=np.int32)
    renumber(covers, number, int(transpose))
    lattice = Lattice(context, stored.take(order, axis=0), transpose, support.take(order), covers)
    return lattice.frequent(min_support) if min_support else lattice


def fitting_iceberg(context: Context, most: int, limits: Limits = DEFAULT_LIMITS) -> Lattice:
    """The iceberg lattice at the least support that leaves at most `most` concepts."""
    too_low, enough = 0, len(context.objects)
    best = concept_lattice(context, limits, enough)
    while enough - too_low > 1:
        middle = (too_low + enough) // 2
        try:
            best, enough = concept_lattice(context, replace(limits, concepts=most), middle), middle
        except LimitReached:
            too_low = middle
    return best
