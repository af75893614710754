"""The unknown cells that implications force. Standard: Burmeister and Holzer.

A cell is a cross if every filling of its row that respects the theory has it, and a blank if none has.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fcareport.core.bits import Bits, bits_of, everything, lowest, members, to_bits, to_flags
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.theory import NOTHING_KNOWN, PartialRow, Proof, Sides, Theory


class Deduction(NamedTuple):
    object: int
    attribute: int
    is_cross: bool
    row: PartialRow
    """What was known of the object before."""
    implications: int
    """How many of the theory's implications were in force."""

    @property
    def cell(self) -> PartialRow:
        return PartialRow(1 << self.attribute, 0) if self.is_cross else PartialRow(0, 1 << self.attribute)


class Contradiction(Exception):
    """An object cannot respect the theory."""

    def __init__(self, name: str, proof: Proof) -> None:
        super().__init__(name, proof)
        self.name, self.proof = name, proof


class DeducedTable:
    """A table that is kept closed under a theory while implications and objects are added.

    A method that raises `Contradiction` changes nothing.
    """

    def __init__(self, context: Context, blocks: Sequence[Block] = (), respected: Sequence[Sides] = ()) -> None:
        """`respected` are implications that no object is known to break. To have that checked, `accept` them."""
        self.attributes, self.objects = context.attributes, list(context.objects)
        self.blocks = blocks
        self.theory = Theory(len(self.attributes), blocks, respected)
        blanks = ~(context.crosses | context.unknown)
        self.rows = list(map(PartialRow, context.rows, to_bits(blanks)))
        self.having, self.lacking = list(context.columns), to_bits(blanks.T)
        """For each attribute, the objects that are known to have it, and those that are known to lack it."""
        self.deductions: list[Deduction] = []
        self._incomplete = {g for g, row in enumerate(self.rows) if row.known != self.theory.all_attributes}
        self._proofs: dict[tuple[PartialRow, int, int], Proof] = {}
        self._deduce()

    def context(self) -> Context:
        width = len(self.attributes)
        crosses = to_flags([row.crosses for row in self.rows], width)
        known = to_flags([row.known for row in self.rows], width)
        return Context(tuple(self.objects), self.attributes, crosses, ~known)

    def extent(self, attributes: Bits) -> Bits:
        """Return the objects that are known to have these attributes."""
        objects = everything(len(self.objects))
        while attributes and objects:
            objects &= self.having[lowest(attributes)]
            attributes &= attributes - 1
        return objects

    def refutes(self, row: PartialRow, premise: Bits, conclusion: Bits) -> bool:
        """Return whether a settled row breaks an implication, however its unknown cells are filled."""
        return not premise & ~row.crosses and not self.theory.allows(row.having(conclusion))

    def refuter(self, premise: Bits, conclusion: Bits) -> int | None:
        """Return an object that is known to break an implication, if there is one."""
        holders = self.extent(premise)
        for m in members(conclusion):
            if holders & self.lacking[m]:
                return lowest(holders & self.lacking[m])
        unsure = (g for g in sorted(self._incomplete) if holders >> g & 1)
        return next((g for g in unsure if self.refutes(self.rows[g], premise, conclusion)), None)

    def accept(self, premise: Bits, conclusion: Bits) -> None:
        """Add an implication, and fill the cells that it forces."""
        if (g := self.refuter(premise, conclusion)) is not None:
            widened = Theory(len(self.attributes), self.blocks, [*self.theory.implications, (premise, conclusion)])
            deduced = bits_of(item.attribute for item in self.deductions if item.object == g)
            raise Contradiction(self.objects[g], widened.proof(self.rows[g].within(~deduced)))
        self.theory.add(premise, conclusion)
        self._deduce()

    def settled(self, name: str, row: PartialRow) -> PartialRow:
        """Return a row with its forced cells, without adding it to the table."""
        if (found := self.theory.settle(row)) is None:
            raise Contradiction(name, self.theory.proof(row))
        return found

    def put(self, g: int, name: str, row: PartialRow) -> None:
        """Give object g a row that knows more than its present one. The number after the last adds an object."""
        settled = self.settled(name, row)
        if g == len(self.objects):
            self.objects.append(name)
            self.rows.append(NOTHING_KNOWN)
        self._record(g, row, settled)

    def proof(self, deduction: Deduction) -> Proof:
        """Return the cells and implications that rule out the other value. The implications are those of the time."""
        key = deduction.row, deduction.attribute, deduction.implications
        if key not in self._proofs:
            other_value = PartialRow(crosses=deduction.cell.blanks, blanks=deduction.cell.crosses)
            self._proofs[key] = self.theory.proof(deduction.row, other_value, deduction.implications)
        return self._proofs[key]

    def _deduce(self) -> None:
        for g in sorted(self._incomplete):
            if (settled := self.settled(self.objects[g], self.rows[g])) != self.rows[g]:
                self._record(g, self.rows[g], settled)

    def _record(self, g: int, given: PartialRow, settled: PartialRow) -> None:
        for m in members(settled.known & ~self.rows[g].known):
            is_cross = bool(settled.crosses >> m & 1)
            (self.having if is_cross else self.lacking)[m] |= 1 << g
            if not given.known >> m & 1:
                self.deductions.append(Deduction(g, m, is_cross, given, len(self.theory.implications)))
        self.rows[g] = settled
        if settled.known == self.theory.all_attributes:
            self._incomplete.discard(g)
        else:
            self._incomplete.add(g)


def cells_by_object(deductions: Iterable[Deduction]) -> dict[int, PartialRow]:
    """Return the deduced cells of each object that has any."""
    cells: dict[int, PartialRow] = {}
    for item in deductions:
        cells[item.object] = cells.get(item.object, NOTHING_KNOWN).having(item.cell.crosses).lacking(item.cell.blanks)
    return cells
