"""Whether an implication holds whatever the unknown cells are. Standard.

With □ deriving through known crosses and ◇ through crosses and unknown cells, A → B holds in every completion exactly
when B \\ A ⊆ A^◇□, and in at least one exactly when B ⊆ A^□◇.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from fcareport.core.bits import Bits, is_subset, members
from fcareport.core.context import Context


@dataclass(frozen=True, eq=False)
class Certainty:
    context: Context

    @cached_property
    def _possible(self) -> Context:
        return self.context.filled(True)

    def doubters(self, premise: Bits, conclusion: Bits) -> Bits:
        """The objects that break the implication in some completion."""
        return self._possible.extent(premise) & ~self.context.extent(conclusion & ~premise)

    def is_certain(self, premise: Bits, conclusion: Bits) -> bool:
        return not self.doubters(premise, conclusion)

    def is_possible(self, premise: Bits, conclusion: Bits) -> bool:
        return is_subset(self.context.extent(premise), self._possible.extent(conclusion))

    def deciding_cells(self, premise: Bits, conclusion: Bits) -> Iterator[tuple[int, int]]:
        """The unknown cells whose value can decide whether an object breaks the implication."""
        for g in members(self.doubters(premise, conclusion)):
            possible = self._possible.rows[g]
            at_stake = premise | conclusion if is_subset(conclusion, possible) else premise
            yield from ((g, m) for m in members(at_stake & possible & ~self.context.rows[g]))
