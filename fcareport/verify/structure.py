"""The laws that the lattice obeys, their witnesses, its congruences and its factors."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

from fcareport.schema import StructureData, SubcontextData
from fcareport.verify.case import Case
from fcareport.verify.claims import (
    Meter,
    Unchecked,
    afford,
    as_index,
    elements,
    is_within,
    present,
    require,
    require_equal,
    require_same,
)
from fcareport.verify.incidence import Incidence, count_closed_sets

COVER_LAWS = ("modular", "upper_semimodular", "lower_semimodular", "graded", "complemented")


def _structure(case: Case) -> StructureData:
    return present(case.report.structure, "the structure")


def _reduced(case: Case) -> tuple[list[int], list[int], Incidence]:
    """Return the irreducible objects and attributes, and the table that they form."""
    objects, attributes = case.table.irreducible_rows, case.table.transposed.irreducible_rows
    afford(10 * len(objects) * len(attributes) * (1 + len(objects) / 1024), "the structure of the lattice")
    return objects, attributes, case.table.part(objects, attributes)


def _is_join_avoiding(table: Incidence, g: int, attributes: int) -> bool:
    """Return whether the concept of g is not below the join of these attributes' concepts."""
    objects = 0
    for m in elements(attributes):
        objects |= table.columns[m]
    return not is_within(table.intent(objects), table.rows[g])


def _is_meet_semidistributive(reduced: Incidence) -> bool:
    """Return whether each join-irreducible j has a greatest element that is above its lower cover but not above j."""
    return all(_is_join_avoiding(reduced, g, arrows) for g, arrows in enumerate(reduced.down_arrows))


def check_laws(case: Case) -> None:
    """Check each law.

    A lattice is distributive when no join-irreducible is below the join of the elements that it is not below.
    """
    section = _structure(case)
    _, _, reduced = _reduced(case)
    distributive = all(_is_join_avoiding(reduced, g, reduced.everything & ~row) for g, row in enumerate(reduced.rows))
    true = {
        "distributive": distributive,
        "boolean": distributive and all(extent.bit_count() == 1 for extent in reduced.irreducible_extents),
        "meet_semidistributive": _is_meet_semidistributive(reduced),
        "join_semidistributive": _is_meet_semidistributive(reduced.transposed),
    }
    for law, holds in true.items():
        require_equal(getattr(section, law), holds, f"structure.{law}")
    if distributive:
        true = dict.fromkeys(COVER_LAWS, True) | {"complemented": true["boolean"]}
    elif any(getattr(section, law) is not None for law in COVER_LAWS):
        true = ListedLattice(case).laws()
    for law in COVER_LAWS:
        require(getattr(section, law) is None or getattr(section, law) is true[law], f"structure.{law} is wrong")


class ListedLattice:
    """The report's concepts by number, once they and their covers have been checked."""

    def __init__(self, case: Case) -> None:
        self.case, self.extents, self.intents = case, case.listed_extents, case.listed_intents
        self.top, self.bottom = 0, len(self.extents) - 1
        self._by_extent = {extent: c for c, extent in enumerate(self.extents)}
        self._by_intent = {intent: c for c, intent in enumerate(self.intents)}

    @cached_property
    def covers(self) -> set[tuple[int, int]]:
        return {(lower, upper) for lower, upper in present(self.case.report.covers, "what needs the covers")}

    def meet(self, x: int, y: int) -> int:
        return self._by_extent[self.extents[x] & self.extents[y]]

    def join(self, x: int, y: int) -> int:
        return self._by_intent[self.intents[x] & self.intents[y]]

    def is_below(self, x: int, y: int) -> bool:
        return is_within(self.extents[x], self.extents[y])

    def has_complement(self, x: int) -> bool:
        others = range(len(self.extents))
        return any(self.join(x, y) == self.top and self.meet(x, y) == self.bottom for y in others)

    def laws(self) -> dict[str, bool]:
        afford(3 * len(self.extents) ** 2 * self.case.table.step, "the laws that need the covers")
        upper = self._is_semimodular(self.covers, self.join)
        lower = self._is_semimodular({(b, a) for a, b in self.covers}, self.meet)
        return {
            "modular": upper and lower,
            "upper_semimodular": upper,
            "lower_semimodular": lower,
            "graded": self._is_graded(),
            "complemented": all(map(self.has_complement, range(len(self.extents)))),
        }

    def _is_graded(self) -> bool:
        """Return whether all ways down from the top to a concept have the same length."""
        depth = {self.top: 0}
        for lower, upper in sorted(self.covers):
            if depth.setdefault(lower, depth[upper] + 1) != depth[upper] + 1:
                return False
        return True

    @staticmethod
    def _is_semimodular(covers: set[tuple[int, int]], join: Callable[[int, int], int]) -> bool:
        """Return whether any two elements that cover the same one are both covered by their join (Birkhoff)."""
        uppers: dict[int, list[int]] = {}
        for lower, upper in covers:
            uppers.setdefault(lower, []).append(upper)
        pairs = (pair for above in uppers.values() for pair in combinations(above, 2))
        return all({(x, join(x, y)), (y, join(x, y))} <= covers for x, y in pairs)


def check_width(case: Case) -> None:
    """Check the proof of the width: an antichain, and as many chains that hold every concept."""
    section = _structure(case)
    width, lattice = present(section.width, "the width"), ListedLattice(case)
    antichain, chains = (
        present(section.witnesses.get(key), "the proof of the width") for key in ("antichain", "chains")
    )
    require(len(antichain) == len(chains) == width, "structure.width is not the size of its witnesses")
    require_same([c for chain in chains for c in chain], range(len(lattice.extents)), "the concepts of the chains")
    require(all(lattice.is_below(b, a) for chain in chains for a, b in pairwise(chain)), "a chain is no chain")
    afford(4 * width**2 * case.table.step, "the antichain")
    pairs = combinations([as_index(c, len(lattice.extents), "a concept of the antichain") for c in antichain], 2)
    require(not any(lattice.meet(x, y) in (x, y) for x, y in pairs), "the antichain is none")


def check_witnesses(case: Case) -> None:
    witnesses = _structure(case).witnesses
    for law in ("meet_semidistributive", "join_semidistributive", "distributive", "boolean"):
        if law in witnesses:
            require(_refutes_by_arrows(case, law, witnesses[law]), f"the witness against `{law}` is none")
    for key in ("upper_semimodular", "lower_semimodular", "pentagon", "diamond", "graded", "complemented"):
        if key in witnesses:
            require(_is_witness(ListedLattice(case), key, witnesses[key]), f"the witness `{key}` is none")


def _refutes_by_arrows(case: Case, law: str, cells: list[list[int]]) -> bool:
    """Return whether these cells of the reduced context have arrows that break the law."""
    table = case.table
    if not all(g in table.irreducible_rows and m in table.transposed.irreducible_rows for g, m in cells):
        return False
    arrows = [(table.down_arrows[g] >> m & 1) + (table.transposed.down_arrows[m] >> g & 1) for g, m in cells]
    if arrows == [2, 2]:
        (g, m), (h, n) = cells
        in_row, in_column = g == h and m != n, g != h and m == n
        return {"meet_semidistributive": in_row, "join_semidistributive": in_column}.get(law, in_row or in_column)
    if arrows == [1]:
        return law in ("distributive", "boolean")
    return arrows == [0] and law == "boolean" and table.text[cells[0][0]][cells[0][1]] == "."


def _is_witness(lattice: ListedLattice, key: str, witness: Any) -> bool:
    meet, join = lattice.meet, lattice.join
    if key == "complemented":
        return not lattice.has_complement(as_index(witness, len(lattice.extents), "the concept without complement"))
    if key == "graded":
        first, second = witness
        are_maximal = all(
            (chain[0], chain[-1]) == (lattice.top, lattice.bottom) and set(pairwise(chain[::-1])) <= lattice.covers
            for chain in witness
        )
        return are_maximal and len(first) != len(second)
    if len({as_index(c, len(lattice.extents), f"a concept of `{key}`") for c in witness}) < len(witness):
        return False
    if key.endswith("semimodular"):
        x, y = witness
        if key == "upper_semimodular":
            return (meet(x, y), x) in lattice.covers and (y, join(x, y)) not in lattice.covers
        return (x, join(x, y)) in lattice.covers and (meet(x, y), y) not in lattice.covers
    bottom, x, y, z, top = witness
    if key == "pentagon" and meet(x, y) != x:
        return False
    apart = [(x, z), (y, z)] if key == "pentagon" else [(x, z), (y, z), (x, y)]
    return all(meet(a, b) == bottom and join(a, b) == top for a, b in apart)


def _reached(start: int, across: list[int], back: list[int]) -> tuple[int, int]:
    """Return the objects and attributes to which one object leads, going across to attributes and from them back."""
    objects, attributes, fresh = 0, 0, 1 << start
    while fresh:
        objects, gained = objects | fresh, 0
        for g in elements(fresh):
            gained |= across[g] & ~attributes
        attributes, fresh = attributes | gained, 0
        for m in elements(gained):
            fresh |= back[m] & ~objects
    return objects, attributes


def _as_stated(parts: Sequence[SubcontextData]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    return [(tuple(part.objects), tuple(part.attributes)) for part in parts]


def _in_working(part: tuple[int, int], objects: list[int], attributes: list[int]) -> tuple[tuple[int, ...], ...]:
    """Return objects and attributes of the reduced context by their numbers in the working context."""
    return tuple(objects[g] for g in elements(part[0])), tuple(attributes[m] for m in elements(part[1]))


def check_direct_factors(case: Case) -> None:
    """Check that the direct factors are the connected components of the reduced context's blank cells."""
    section = _structure(case)
    objects, attributes, reduced = _reduced(case)
    across = [reduced.everything & ~row for row in reduced.rows]
    back = [reduced.everyone & ~column for column in reduced.columns]
    left, true = reduced.everyone, []
    while left:
        part = _reached(left.bit_length() - 1, across, back)
        true.append(_in_working(part, objects, attributes))
        left &= ~part[0]
    require_same(_as_stated(section.direct), true, "the direct factors")
    sizes, meter = [part.concepts for part in section.direct], Meter("the sizes of the direct factors")
    require_equal(section.factors, None if None in sizes else sorted(filter(None, sizes)), "structure.factors")
    for stated in section.direct:
        if stated.concepts is not None:
            factor = case.table.part(stated.objects, stated.attributes)
            count = case.counts.concepts if len(sizes) == 1 else len(factor.extents(meter))
            require_equal(stated.concepts, count, "the number of concepts of a direct factor")


def check_congruences(case: Case) -> None:
    """Check the subdirect factors and the number of congruences.

    Congruences correspond to the arrow-closed subcontexts, which are the unions of those that one object generates.
    """
    section = _structure(case)
    objects, attributes, reduced = _reduced(case)
    if section.congruences is None and section.subdirect is None:
        raise Unchecked("the congruences: left out of the report")
    afford(5 * reduced.height * (reduced.height + reduced.width), "the congruences")
    up, down = (Incidence.of_sets(side.down_arrows, side.width).columns for side in (reduced.transposed, reduced))
    generated = sorted({_reached(g, up, down) for g in range(reduced.height)})
    within = [sum(1 << i for i, other in enumerate(generated) if is_within(other[0], part[0])) for part in generated]
    if section.subdirect is not None:
        is_needed = {
            _in_working(part, objects, attributes): sum(inside >> i & 1 for inside in within) == 1
            for i, part in enumerate(generated)
        }
        require_same(_as_stated(section.subdirect), is_needed, "the subdirect factors")
        for part, key in zip(section.subdirect, _as_stated(section.subdirect), strict=True):
            require_equal(part.needed, is_needed[key], "whether a subdirect factor is needed")
    if section.congruences is not None:
        require_equal(section.congruences, count_closed_sets(within, "the congruences"), "structure.congruences")
