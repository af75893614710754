"""A cross table with its derivation operators, and what follows from their definitions alone."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from fcareport.verify.claims import Meter, afford, elements, is_within

# Tables for `str.translate`, named after the cells that become crosses. All other cells become blanks.
POSSIBLE = str.maketrans("?", "X")
BLANKS = str.maketrans("X.?", ".X.")
UNKNOWN = str.maketrans("X?", ".X")
ZEROS = str.maketrans("?", ".")
"""Turns unknown cells into blanks."""
_TO_DIGITS, _TO_MARKS = str.maketrans("X.?", "100"), str.maketrans("10", "X.")


def mark(holds: bool) -> str:
    return "X" if holds else "."


def crosses_of(cells: str) -> int:
    """Return the places of the crosses in a row, as a bit set."""
    return int("0" + cells[::-1].translate(_TO_DIGITS), 2)


def cells_of(bits: int, width: int) -> str:
    """Return a row of this width with a cross for each member of a bit set."""
    return f"{bits:0{width}b}"[::-1].translate(_TO_MARKS) if width else ""


class Incidence:
    """Rows of X, . and ?. Sets of objects and of attributes are integers, and only X counts."""

    def __init__(self, rows: Sequence[str], width: int) -> None:
        self.text, self.height, self.width = rows, len(rows), width
        self.everyone, self.everything = (1 << self.height) - 1, (1 << width) - 1
        self.step = 1.5 + self.height / 1024
        """The cost of one operation on a set of objects."""

    @classmethod
    def of_sets(cls, rows: Iterable[int], width: int) -> "Incidence":
        """Return the table whose rows are these bit sets."""
        return cls([cells_of(row, width) for row in rows], width)

    @cached_property
    def rows(self) -> list[int]:
        return list(map(crosses_of, self.text))

    @cached_property
    def columns(self) -> list[int]:
        return self.transposed.rows

    @cached_property
    def transposed(self) -> "Incidence":
        cells = "".join(self.text)
        return Incidence([cells[m :: self.width] for m in range(self.width)], self.height)

    def translated(self, cells: dict[int, int]) -> "Incidence":
        return Incidence([row.translate(cells) for row in self.text], self.width)

    def part(self, objects: Iterable[int], attributes: Sequence[int]) -> "Incidence":
        tall = Incidence([self.text[g] for g in objects], self.width) if objects != range(self.height) else self
        return Incidence([tall.transposed.text[m] for m in attributes], tall.height).transposed

    def beside(self, other: "Incidence") -> "Incidence":
        return Incidence([a + b for a, b in zip(self.text, other.text, strict=True)], self.width + other.width)

    def extent(self, attributes: int) -> int:
        objects = self.everyone
        for m in elements(attributes):
            objects &= self.columns[m]
            if not objects:
                break
        return objects

    def intent(self, objects: int) -> int:
        if objects.bit_count() * 4 < self.width:
            attributes = self.everything
            for g in elements(objects):
                attributes &= self.rows[g]
            return attributes
        return sum(1 << m for m, column in enumerate(self.columns) if objects & column == objects)

    def lower_neighbours(self, extent: int, least: int = 0) -> list[int]:
        """Return the extents just below A with at least `least` objects. They are the largest of the sets A ∩ m'."""
        largest: list[int] = []
        for smaller in sorted({extent & column for column in self.columns} - {extent}, key=int.bit_count, reverse=True):
            if least and smaller.bit_count() < least:
                break
            for kept in largest:
                if smaller & kept == smaller:
                    break
            else:
                largest.append(smaller)
        return largest

    def extents(self, meter: Meter, least: int = 0) -> set[int]:
        """Return all extents with at least `least` objects. They are the intersections of columns."""
        extents = {self.everyone} if self.height >= least else set()
        for column in sorted(set(self.columns), key=int.bit_count):
            meter.spend(len(extents) * self.step)
            smaller = {extent & column for extent in extents}
            extents |= {extent for extent in smaller if extent.bit_count() >= least} if least else smaller
            afford(len(extents) * (100 + self.height / 8) / 2, meter.what)  # Memory is bounded too.
        return extents

    @cached_property
    def down_arrows(self) -> list[int]:
        """For each g the m with g ↙ m: g lacks m, and every object with a properly larger row has m."""
        distinct = Incidence(list({row.translate(ZEROS) for row in self.text}), self.width)
        afford(distinct.height * self.width * distinct.step, "the arrows")
        arrows = {row: distinct.intent(distinct.extent(row) ^ 1 << g) & ~row for g, row in enumerate(distinct.rows)}
        return [arrows[row] for row in self.rows]

    @cached_property
    def irreducible_rows(self) -> list[int]:
        """The first of each class of equal rows that are not the intersection of larger ones."""
        firsts: dict[int, int] = {}
        for g, row in enumerate(self.rows):
            if self.down_arrows[g]:
                firsts.setdefault(row, g)
        return list(firsts.values())

    @cached_property
    def irreducible_extents(self) -> list[int]:
        """The extents of the join-irreducible concepts."""
        afford(len(self.irreducible_rows) * (self.width * self.step + self.height / 16), "the irreducibles")
        return [self.extent(self.rows[g]) for g in self.irreducible_rows]


def count_closed_sets(needs: Sequence[int], what: str) -> int:
    """Count the sets that hold, with each i, all of `needs[i]`. The relation must be reflexive and transitive.

    Elements are decided one after another. What remains to be chosen depends only on which are still free.
    """
    meter = Meter(what)
    meter.spend(2 * len(needs) ** 2)
    needed_by = [sum(1 << j for j, other in enumerate(needs) if is_within(1 << i, other)) for i in range(len(needs))]
    ways = {(1 << len(needs)) - 1: 1}
    for i in sorted(range(len(needs)), key=lambda i: -(needs[i] | needed_by[i]).bit_count()):
        meter.spend(200 * len(ways))
        for free in [free for free in ways if free >> i & 1]:
            count = ways.pop(free)
            for rest in (free & ~needs[i], free & ~needed_by[i]):
                ways[rest] = ways.get(rest, 0) + count
    return ways[0]
