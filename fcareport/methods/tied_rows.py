"""The rows whose unknown cells depend on each other, so that only a theory can say how they may be filled."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from fcareport.core.bits import Bits, bits_of, lowest, members, to_bits, union, where
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.theory import PartialRow, Theory

REMEMBERED_ROWS = 200_000


class TiedRows:
    """The objects with an unknown cell that an implication speaks of, or with a value that is known in part.

    Only the tied attributes of a row count here. Objects that agree in those are judged together.
    """

    def __init__(self, context: Context, blocks: Sequence[Block], theory: Theory) -> None:
        self.attributes, unknown = theory.linked, context.unknown
        for block in () if context.is_complete else blocks:
            own = unknown[:, block.attributes]
            if (own.any(axis=1) & ~own.all(axis=1)).any():
                self.attributes |= bits_of(block.attributes)
        is_tied = unknown[:, np.array(members(self.attributes), np.intp)].any(axis=1)
        crosses, blanks = to_bits(context.crosses[is_tied]), to_bits(~(context.crosses[is_tied] | unknown[is_tied]))
        rows = (PartialRow(*cells).within(self.attributes) for cells in zip(crosses, blanks, strict=True))
        self._row_of = dict(zip(where(is_tied), rows, strict=True))
        self._objects_with: dict[PartialRow, Bits] = {}
        for g, row in self._row_of.items():
            self._objects_with[row] = self._objects_with.get(row, 0) | 1 << g
        self.objects = union(self._objects_with.values())
        self._allows = lru_cache(REMEMBERED_ROWS)(theory.allows)

    def able_to_have(self, candidates: Bits, attributes: Bits) -> Iterator[Bits]:
        """Yield, in groups, the candidates that are not tied or can have the tied ones of these attributes."""
        wanted = attributes & self.attributes
        return self._passing(candidates, lambda row: self._allows(row.having(wanted)))

    def able_to_break(self, candidates: Bits, premise: Bits, conclusion: Bits) -> Iterator[Bits]:
        """Yield, in groups, the candidates that are not tied or can break an implication with a tied conclusion."""

        def can_break(row: PartialRow) -> bool:
            holder = row.having(premise & self.attributes)
            return any(self._allows(holder.lacking(1 << m)) for m in members(conclusion & ~holder.crosses))

        return self._passing(candidates, can_break)

    def _passing(self, candidates: Bits, test: Callable[[PartialRow], bool]) -> Iterator[Bits]:
        yield candidates & ~self.objects
        waiting = candidates & self.objects
        while waiting:
            row = self._row_of[lowest(waiting)]
            alike = waiting & self._objects_with[row]
            waiting ^= alike
            if test(row):
                yield alike
