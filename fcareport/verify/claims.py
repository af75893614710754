"""The terms in which a report is checked: a table, a claim that is false, and a check that costs too much."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

EFFORT = 300_000_000
"""About the number of operations on machine words that one check may take."""


class FalseClaim(Exception):
    pass


class Unchecked(Exception):
    pass


def require(holds: object, claim: str) -> None:
    if not holds:
        raise FalseClaim(claim)


def require_limit(report: dict[str, Any], *subjects: str) -> None:
    """Something may be left out only if a line of `limits` starts with its subject."""
    require(any(line.startswith(subjects) for line in report["limits"]), f"{subjects[0]}: left out without a limit")


def afford(cost: float, what: str) -> None:
    if cost > EFFORT:
        raise Unchecked(f"{what}: too large to check from the definitions")


def as_set(indices: Any, size: int, where: str) -> int:
    """A sorted list of indices as a bit set."""
    require(
        isinstance(indices, list) and all(type(i) is int and 0 <= i < size for i in indices),
        f"{where} is no list of indices",
    )
    require(all(a < b for a, b in pairwise(indices)), f"{where} is not sorted, or repeats an index")
    return sum(1 << i for i in indices)


def elements(bits: int) -> Iterator[int]:
    digits = bin(bits)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def require_same(listed: Sequence[Any], true: Iterable[Any], what: str) -> None:
    """The listed items are the true ones, each once."""
    expected = set(true)
    seen = set()
    for item in listed:
        require(item in expected, f"{what}: {item} is listed, but is not one")
        require(item not in seen, f"{what}: {item} is listed twice")
        seen.add(item)
    require(seen == expected, f"{what}: {min(expected - seen, default=None)} is missing")


class Table:
    """Rows of X and other characters, with the two derivation operators."""

    def __init__(self, rows: Sequence[str], width: int) -> None:
        self.text, self.height, self.width = rows, len(rows), width
        self.rows = [self._bits(row) for row in rows]
        self.columns = [self._bits("".join(column)) for column in zip(*rows, strict=True)] or [0] * width
        self.everyone, self.everything = (1 << self.height) - 1, (1 << width) - 1
        self.step = 6 + self.height // 256
        """The cost of one operation on a set of objects."""

    @staticmethod
    def _bits(cells: str) -> int:
        return int("0" + cells[::-1].translate(str.maketrans("X.?", "100")), 2)

    def transposed(self) -> "Table":
        return Table(["".join(column) for column in zip(*self.text, strict=True)] or [""] * self.width, self.height)

    def extent(self, attributes: int) -> int:
        objects = self.everyone
        for m in elements(attributes):
            objects &= self.columns[m]
        return objects

    def intent(self, objects: int) -> int:
        return sum(1 << m for m, column in enumerate(self.columns) if objects & column == objects)
