"""Which rows can exist, given the scales and some implications. Standard.

Implications alone need only forward chaining. A scale can also say "one of these", as a colour is red or green, so
the values of the columns that the implications mention are tried one by one. Every answer here is therefore exact.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import reduce
from operator import and_
from typing import NamedTuple

from fcareport.core.bits import Bits, bits_of, everything, is_subset, members, union, where
from fcareport.core.scales import Block
from fcareport.support.messages import InputError

MOST_CASES = 200_000

Sides = tuple[Bits, Bits]
"""A premise and a conclusion."""


class PartialRow(NamedTuple):
    """What is known of one object. The attributes in neither set are unknown."""

    crosses: Bits
    blanks: Bits

    @property
    def known(self) -> Bits:
        return self.crosses | self.blanks

    def having(self, attributes: Bits) -> "PartialRow":
        return PartialRow(self.crosses | attributes, self.blanks)

    def lacking(self, attributes: Bits) -> "PartialRow":
        return PartialRow(self.crosses, self.blanks | attributes)

    def within(self, attributes: Bits) -> "PartialRow":
        return PartialRow(self.crosses & attributes, self.blanks & attributes)


NOTHING_KNOWN = PartialRow(0, 0)


class Proof(NamedTuple):
    """Cells of one row and implications that suffice for a result, together with the scales. None can be left out."""

    cells: PartialRow
    implications: list[int]
    """Their places in the theory, in the order in which they apply."""


class _ScalePatterns:
    """The patterns of crosses that one column allows."""

    def __init__(self, block: Block) -> None:
        self.attributes = bits_of(block.attributes)
        self._patterns = list(dict.fromkeys(bits_of(block.attributes[i] for i in where(row)) for row in block.patterns))
        self._fitting: dict[Sides, list[Bits]] = {}

    def fitting(self, crosses: Bits, blanks: Bits) -> list[Bits]:
        """Return the patterns that have the column's crosses among these, and none of the blanks."""
        key = having, lacking = crosses & self.attributes, blanks & self.attributes
        if key not in self._fitting:
            self._fitting[key] = [p for p in self._patterns if is_subset(having, p) and not p & lacking]
        return self._fitting[key]


class Theory:
    """The scales and the implications that every object respects."""

    def __init__(self, width: int, blocks: Sequence[Block] = (), implications: Iterable[Sides] = ()) -> None:
        self.all_attributes = everything(width)
        self.implications: list[Sides] = []
        self.linked: Bits = 0
        """The attributes of the implications, with the others of their columns."""
        self._linked_scales: list[_ScalePatterns] = []
        self._free_scales = list(map(_ScalePatterns, blocks))
        self._uses: dict[int, tuple[Bits, Bits]] = {}
        """For an attribute, the implications that have it in their premise, and those that conclude it."""
        self._in_force: Bits = 0
        self._settled: dict[PartialRow, PartialRow | None] = {}
        for premise, conclusion in implications:
            self.add(premise, conclusion)

    def add(self, premise: Bits, conclusion: Bits) -> None:
        own = 1 << len(self.implications)
        self.implications.append((premise, conclusion))
        self._in_force |= own
        for m in members(premise | conclusion):
            needing, giving = self._uses.get(m, (0, 0))
            self._uses[m] = (needing | own, giving) if premise >> m & 1 else (needing, giving | own)
        mentioned = [scale for scale in self._free_scales if scale.attributes & (premise | conclusion)]
        self._free_scales = [scale for scale in self._free_scales if scale not in mentioned]
        self._linked_scales += mentioned
        self.linked |= premise | conclusion | union(scale.attributes for scale in mentioned)
        self._settled = {}

    def allows(self, row: PartialRow) -> bool:
        """Return whether the unknown cells of a row can be filled so that it respects the theory."""
        return all(scale.fitting(*row) for scale in self._free_scales) and self._example(row) is not None

    def settle(self, row: PartialRow) -> PartialRow | None:
        """Return the row with each cell on which all its allowed fillings agree, or `None` if it has none."""
        part = row.within(self.linked)
        if part not in self._settled:
            self._settled[part] = self._settle_linked(part)
        if (settled := self._settled[part]) is None or row.crosses & row.blanks:
            return None
        for scale in self._free_scales:
            if not (patterns := scale.fitting(*row)):
                return None
            row = row.having(reduce(and_, patterns)).lacking(scale.attributes & ~union(patterns))
        return row.having(settled.crosses).lacking(settled.blanks)

    def closure(self, attributes: Bits) -> Bits:
        """Return what every allowed row with these attributes has. That is everything if there is no such row."""
        settled = self.settle(PartialRow(attributes, 0))
        return self.all_attributes if settled is None else settled.crosses

    def quick_closure(self, attributes: Bits) -> Bits:
        """Return the part of `closure` that needs no values to be tried. This is a closure operator too."""
        chained = self._chain(attributes, 0, self._linked_scales + self._free_scales)
        return self.all_attributes if chained is None else chained

    def proof(self, row: PartialRow, supposed: PartialRow = NOTHING_KNOWN, first: int | None = None) -> Proof:
        """Return why the row is not allowed with the `supposed` cells, by all implications or by the `first` ones."""

        def is_refused(cells: Bits, implications: Bits) -> bool:
            part = copy(self)
            part._in_force = implications
            return not part.allows(row.within(cells).having(supposed.crosses).lacking(supposed.blanks))

        at_hand = self._in_force if first is None else everything(first)
        used = _needed(at_hand, lambda implications: is_refused(row.known, implications))
        cells = row.within(_needed(row.known, lambda cells: is_refused(cells, used)))
        return Proof(cells, self._in_order(members(used), cells.crosses | supposed.crosses))

    def _in_order(self, waiting: list[int], known: Bits) -> list[int]:
        ordered = []
        while waiting:
            place = next((i for i in waiting if is_subset(self.implications[i][0], known)), waiting[0])
            waiting.remove(place)
            ordered.append(place)
            known |= self.implications[place][1]
        return ordered

    def _settle_linked(self, row: PartialRow) -> PartialRow | None:
        """Each example that is found shows that its crosses and its blanks are possible, which saves most searches."""
        if (example := self._example(row)) is None:
            return None
        always = ever = example
        for m in members(self.linked & ~row.known):
            if always >> m & 1:
                example = self._example(row.lacking(1 << m))
            elif not ever >> m & 1:
                example = self._example(row.having(1 << m))
            if example is not None:
                always, ever = always & example, ever | example
        return PartialRow(always, self.linked & ~ever)

    def _chain(self, crosses: Bits, blanks: Bits, scales: Sequence[_ScalePatterns]) -> Bits | None:
        """Return the crosses with all that forward chaining adds, or `None` if that leads to a contradiction."""
        while not crosses & blanks:
            before = crosses
            for scale in scales:
                if not (patterns := scale.fitting(crosses, blanks)):
                    return None
                crosses |= reduce(and_, patterns)
            crosses |= self._concluded(crosses)
            if crosses == before:
                return crosses
        return None

    def _concluded(self, crosses: Bits) -> Bits:
        """Return the further attributes that one use of an implication gives."""
        absent = [(m, uses) for m, uses in self._uses.items() if not crosses >> m & 1]
        applying = self._in_force & ~union(needing for _, (needing, _) in absent)
        return sum(1 << m for m, (_, giving) in absent if giving & applying)

    def _example(self, row: PartialRow) -> Bits | None:
        """Return the crosses of a filling of the linked attributes that respects the theory, or `None`.

        The column whose values have failed most often is tried first. So a contradiction in one column is not found
        again for each combination of values in the others.
        """
        scales, failures = self._linked_scales, Counter[_ScalePatterns]()

        def search(crosses: Bits, blanks: Bits) -> Bits | None:
            undecided = [scale for scale in scales if crosses & scale.attributes not in scale.fitting(crosses, blanks)]
            if not undecided:
                return crosses
            scale = max(undecided, key=failures.__getitem__)
            for pattern in scale.fitting(crosses, blanks):
                more_blanks = blanks | scale.attributes & ~pattern
                if (more_crosses := self._chain(crosses | pattern, more_blanks, scales)) is None:
                    failures[scale] += 1
                elif (found := search(more_crosses, more_blanks)) is not None:
                    return found
            if failures.total() > MOST_CASES:
                raise InputError(f"the implications tie too many columns together: {MOST_CASES:,} cases were tried.")
            return None

        chained = self._chain(*row, scales)
        return None if chained is None else search(chained, row.blanks)


def _needed(items: Bits, suffice: Callable[[Bits], bool]) -> Bits:
    """Return a part of the items that suffices, and from which none can be left out. Whole halves go where they can."""
    groups = [members(items)] if items else []
    while groups:
        group = groups.pop()
        if suffice(rest := items & ~bits_of(group)):
            items = rest
        elif len(group) > 1:
            groups += [group[: len(group) // 2], group[len(group) // 2 :]]
    return items
