"""Choosing among the few ways in which something can be read.

Each reading has a score: the sum of the weights of the named signals that speak for it, less those against it.
The plainest reading starts at `USUAL`, and the others at 0.
"""

from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

HINT = 1
SIGN = 2
"""One sign for an unusual reading makes it a rival of the usual one."""
PROOF = 4
"""A proof, or two signs, make it win."""
USUAL = 2
MARGIN = 2
"""The lead that the best reading needs over another one to win without a question."""


class Reading(NamedTuple, Generic[T]):
    result: T
    score: int
    clause: str = ""
    """Such as "If each row is an object"."""
    line: str = ""
    """The line of the settings that chooses it."""


def contenders(*readings: Reading[T]) -> list[Reading[T]]:
    """Return the best reading, and then those that are close to it and have another result. The earlier wins a tie."""
    best, *others = sorted(readings, key=lambda reading: -reading.score)
    return [best, *(other for other in others if best.score - other.score < MARGIN and other.result != best.result)]


def advice(readings: list[Reading[T]]) -> list[tuple[str, str]]:
    return [(reading.clause, reading.line) for reading in readings]
