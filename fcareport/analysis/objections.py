"""Sentences that say why an implication or a counterexample cannot be true."""

from dataclasses import dataclass

from fcareport.core.bits import Bits, members
from fcareport.core.vocabulary import Vocabulary
from fcareport.methods.deduction import Contradiction, DeducedTable
from fcareport.methods.theory import PartialRow, Sides
from fcareport.support.messages import listed, quoted


@dataclass(frozen=True, eq=False)
class Objections:
    table: DeducedTable
    names: Vocabulary

    def implication(self, sides: Sides) -> str:
        premise, conclusion = (listed(self.names.named(members(side))) or "∅" for side in sides)
        return f"{premise} → {conclusion}"

    def cells(self, row: PartialRow) -> str:
        """Return words such as "has a, b and lacks c"."""
        parts = [f"{verb} {self._listed(side)}" for verb, side in zip(("has", "lacks"), row, strict=True) if side]
        return " and ".join(parts) or "is an object"

    def refuted(self, error: Contradiction, sides: Sides) -> str:
        """Say why an implication that is not yet in the theory cannot be added."""
        implications = self.table.theory.implications
        others = [implications[i] for i in error.proof.implications if i < len(implications)]
        beside = f", given {self._implications(others)}" if others else ""
        return f"{quoted(error.name)} breaks {self.implication(sides)}{beside}: it {self.cells(error.proof.cells)}."

    def impossible(self, error: Contradiction) -> str:
        """Say why a row cannot be added."""
        cells, used = error.proof
        name = quoted(error.name)
        if cells.crosses & cells.blanks:
            return f"{name} would both have and lack {self._listed(cells.crosses & cells.blanks)}."
        if not used:
            return f"{name} {self.cells(cells)}, but no value of that column is like this."
        broken = self._implications([self.table.theory.implications[i] for i in used])
        return f"{name} {self.cells(cells)}, which contradicts what was accepted: {broken}."

    def other_cells(self, name: str, before: PartialRow, attributes: Bits) -> str:
        return f"the table has an object {quoted(name)} already, and that {self.cells(before.within(attributes))}."

    def no_counterexample(self, name: str, row: PartialRow, sides: Sides) -> str:
        premise, conclusion = sides
        if premise & row.blanks:
            fault = f"it must have {self._listed(premise & row.blanks)}, but does not"
        elif premise & ~row.crosses:
            fault = f"it must have {self._listed(premise & ~row.crosses)}, and that is not known"
        elif conclusion & ~row.crosses:
            fault = f"it is not known to lack {self._listed(conclusion & ~row.crosses)}"
        else:
            fault = f"it has {self._listed(conclusion)} too"
        return f"{quoted(name)} is no counterexample: {fault}."

    def _listed(self, attributes: Bits) -> str:
        return listed([quoted(name) for name in self.names.named(members(attributes))])

    def _implications(self, implications: list[Sides]) -> str:
        return "; ".join(map(self.implication, implications))
