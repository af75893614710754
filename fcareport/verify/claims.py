"""The terms in which a report is checked: a claim that is false, and a check that cannot be made."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

EFFORT = 300_000_000
"""What one check may cost, in units of about a tenth of a microsecond."""


class FalseClaim(Exception):
    pass


class Unchecked(Exception):
    pass


def require(holds: object, claim: str) -> None:
    if not holds:
        raise FalseClaim(claim)


def require_equal(stated: object, true: object, what: str) -> None:
    """True and 1 are not the same here."""
    if stated != true or isinstance(stated, bool) != isinstance(true, bool):
        raise FalseClaim(f"{what} is {stated!r:.80}, but should be {true!r:.80}")


def present(value: Any, what: str) -> Any:
    """A part of a report, unless it is null."""
    if value is None:
        raise Unchecked(f"{what}: left out of the report")
    return value


def afford(cost: float, what: str) -> None:
    if cost > EFFORT:
        raise Unchecked(f"{what}: too large to check from the definitions")


class Meter:
    """For a check whose cost shows only as it goes."""

    def __init__(self, what: str) -> None:
        self.what, self.spent = what, 0.0

    def spend(self, cost: float) -> None:
        self.spent += cost
        afford(self.spent, self.what)


def as_index(index: Any, size: int, where: str) -> int:
    require(type(index) is int and 0 <= index < size, f"{where} is no index")
    return int(index)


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


def is_within(small: int, large: int) -> bool:
    return small & large == small


def require_same(listed: Sequence[Any], true: Iterable[Any], what: str) -> None:
    """The listed items are the true ones, each once."""
    expected = set(true)
    seen = set()
    for item in listed:
        if item not in expected or item in seen:
            raise FalseClaim(f"{what}: {item!s:.200} is listed{' twice' if item in seen else ', but is not one'}")
        seen.add(item)
    require(seen == expected, f"{what}: {min(expected - seen, default=None)!s:.200} is missing")
