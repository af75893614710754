"""Next Closure, as courses teach it: every intent in lectic order, with each candidate tried. Standard: Ganter, 1984.

Of two sets, the lectically smaller one lacks the first attribute in which they differ. The lattice itself comes from
the kernel; this is an explanation.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fcareport.core.bits import Bits, everything, lowest
from fcareport.core.context import Context
from fcareport.support.limits import LimitReached, Limits


class Attempt(NamedTuple):
    """One candidate for the next intent."""

    current: Bits
    """The last intent found."""
    attribute: int
    candidate: Bits
    """The attribute, and those of `current` that come before it."""
    closure: Bits
    obstacle: int | None
    """The first attribute that the closure adds before `attribute`. With none, the closure is the next intent."""


@dataclass(frozen=True)
class ClosureRun:
    first: Bits
    """The closure of the empty set."""
    attempts: list[Attempt]

    @property
    def intents(self) -> list[Bits]:
        return [self.first, *(attempt.closure for attempt in self.attempts if attempt.obstacle is None)]


def next_closure(context: Context, limits: Limits) -> ClosureRun:
    """Return every attempt of the algorithm. Raises `LimitReached` if they are more than a trace may have."""
    run = ClosureRun(context.intent(context.all_objects), [])
    for attempt in _attempts(context, run.first):
        if len(run.attempts) == limits.trace:
            raise LimitReached("trace", limits)
        run.attempts.append(attempt)
    return run


def lectic_intents(context: Context) -> Iterator[Bits]:
    """Yield every intent, without keeping the attempts."""
    first = context.intent(context.all_objects)
    yield first
    yield from (attempt.closure for attempt in _attempts(context, first) if attempt.obstacle is None)


def _attempts(context: Context, current: Bits) -> Iterator[Attempt]:
    untried = context.all_attributes & ~current
    while untried:
        m = untried.bit_length() - 1
        candidate = current & everything(m) | 1 << m
        closure = context.intent(context.extent(candidate))
        added_before = closure & ~current & everything(m)
        yield Attempt(current, m, candidate, closure, lowest(added_before) if added_before else None)
        if added_before:
            untried ^= 1 << m
        else:
            current, untried = closure, context.all_attributes & ~closure
