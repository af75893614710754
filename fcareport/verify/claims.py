"""The terms in which a report is checked: a claim that is false, and a check that cannot be made."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from msgspec import UNSET, UnsetType

EFFORT = 300_000_000
"""What one check may cost, in units of about a tenth of a microsecond."""

Result = TypeVar("Result")


class FalseClaim(Exception):
    """The report says something that is not true."""


class Unchecked(Exception):
    """A check cannot be made. The message says what stays unchecked, and why."""


class NotWritten(Unchecked):
    """A check needs a result of a section that was not written."""


def require(holds: object, claim: str) -> None:
    if not holds:
        raise FalseClaim(claim)


def require_equal(stated: object, true: object, what: str) -> None:
    """Raise `FalseClaim` unless the two are equal. True and 1 are not equal here."""
    if stated != true or isinstance(stated, bool) != isinstance(true, bool):
        raise FalseClaim(f"{what} is {stated!r:.80}, but should be {true!r:.80}")


def require_same(listed: Iterable[Hashable], true: Iterable[Hashable], what: str) -> None:
    """Raise `FalseClaim` unless the listed items are the true ones, each once and in any order."""
    expected, seen = set(true), set()
    for item in listed:
        if item in seen:
            raise FalseClaim(f"{what}: {item!s:.200} is listed twice")
        if item not in expected:
            raise FalseClaim(f"{what}: {item!s:.200} is listed, but is not one")
        seen.add(item)
    if missing := expected - seen:
        raise FalseClaim(f"{what}: {min(map(str, missing)):.200} is missing")


def present(value: Result | UnsetType | None, what: str) -> Result:
    """Return a part of a report. If it is absent or null, the check that needs it ends as unchecked."""
    if value is UNSET:
        raise NotWritten(f"{what}: not written")
    if value is None:
        raise Unchecked(f"{what}: left out of the report")
    return value


def afford(cost: float, what: str) -> None:
    """End the check as unchecked if it would cost too much."""
    if cost > EFFORT:
        raise Unchecked(f"{what}: too large to check from the definitions")


class Meter:
    """Adds up the cost of a check that cannot know it beforehand."""

    def __init__(self, what: str) -> None:
        self.what, self.spent = what, 0.0

    def spend(self, cost: float) -> None:
        self.spent += cost
        afford(self.spent, self.what)


def as_index(index: int, size: int, where: str) -> int:
    """Return a number of the report, which must be the index of one of `size` things."""
    require(type(index) is int and 0 <= index < size, f"{where} is no index")
    return index


def as_set(indices: Sequence[int], size: int, where: str) -> int:
    """Return a list of the report as a bit set. It must hold indices of `size` things, in rising order."""
    require(all(0 <= i < size for i in indices), f"{where} is no list of indices")
    require(all(a < b for a, b in pairwise(indices)), f"{where} is not sorted, or repeats an index")
    return sum(1 << i for i in indices)


def elements(bits: int) -> Iterator[int]:
    """Yield the members of a bit set in rising order."""
    digits = f"{bits:b}"[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def is_within(small: int, large: int) -> bool:
    return small & large == small
