"""The unknown cells that are most worth looking up: those that would settle the most implications. Our own.

An implication is open while it holds in some completions only. An answer settles it by making it certain or refuted.
Each answer for each gap becomes a row of one context, so that an implication is judged for all of them at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Bits, bits_of, lowest, members, to_bits, to_flags, where
from fcareport.core.context import Context
from fcareport.methods.certainty import Certainty, Gap, Status
from fcareport.methods.deduction import DeducedTable
from fcareport.methods.theory import PartialRow, Sides
from fcareport.support.limits import Budget

STEPS_PER_ANSWER = 20
CELLS_PER_STEP, ANSWERS_PER_STEP = 20, 50


class Answer(NamedTuple):
    crosses: Bits
    """The attributes of the gap that the object turns out to have."""
    confirmed: list[int]
    """The places of the open implications that become certain."""
    refuted: list[int]

    @property
    def settled(self) -> int:
        return len(self.confirmed) + len(self.refuted)


class Lookup(NamedTuple):
    gap: Gap
    answers: list[Answer]

    @property
    def least(self) -> int:
        return min(answer.settled for answer in self.answers)

    @property
    def most(self) -> int:
        return max(answer.settled for answer in self.answers)


@dataclass(frozen=True)
class Lookups:
    open: dict[int, Sides]
    """The open implications, by their places."""
    best: list[Lookup]
    """Those that can settle any, by what the best answer settles, then the worst, then in the order of the table."""


def lookups(certainty: Certainty, implications: Sequence[Sides | None], most: int, budget: Budget) -> Lookups:
    """At most `most` gaps. `None` holds the place of an implication that is not judged. Raises `LimitReached`."""
    width = len(certainty.context.attributes)
    undecided = {i: s for i, s in enumerate(implications) if s and certainty.status(*s) == Status.DEPENDS}
    if not undecided:
        return Lookups({}, [])
    rows: list[tuple[Gap, Bits]] = []
    rows_of_gap: dict[Gap, range] = {}
    for gap, patterns in _gaps(certainty):
        budget.spend(len(patterns) * (STEPS_PER_ANSWER + width // CELLS_PER_STEP + len(undecided) // ANSWERS_PER_STEP))
        rows_of_gap[gap] = range(len(rows), len(rows) + len(patterns))
        rows += [(gap, pattern) for pattern in patterns]

    answered = replace(certainty, context=_answered_rows(certainty, rows))
    rows_of_object: dict[int, Bits] = {}
    for gap, own in rows_of_gap.items():
        rows_of_object[gap.object] = rows_of_object.get(gap.object, 0) | (1 << own.stop) - (1 << own.start)
    confirming, refuting = {}, {}
    settled = np.zeros(len(rows), np.int64)
    for i, sides in undecided.items():
        doubters = certainty.doubters(*sides)
        # Only an answer about the last object in doubt can make an implication certain.
        last = rows_of_object[lowest(doubters)] if doubters.bit_count() == 1 else 0
        confirming[i], refuting[i] = last and last & ~answered.doubters(*sides), answered.refuters(*sides)
        settled += to_flags([confirming[i] | refuting[i]], len(rows))[0]

    def answer(row: int) -> Answer:
        confirmed, refuted = ([i for i in undecided if by[i] >> row & 1] for by in (confirming, refuting))
        return Answer(rows[row][1], confirmed, refuted)

    counts = {gap: settled[own.start : own.stop].tolist() for gap, own in rows_of_gap.items()}
    ranked = sorted((gap for gap in counts if any(counts[gap])), key=lambda gap: (-max(counts[gap]), -min(counts[gap])))
    return Lookups(undecided, [Lookup(gap, [*map(answer, rows_of_gap[gap])]) for gap in ranked[:most]])


def _gaps(certainty: Certainty) -> Iterator[tuple[Gap, list[Bits]]]:
    """Each gap with the crosses of each answer that it can have."""
    patterns = {
        bits_of(block.attributes): [bits_of(block.attributes[i] for i in where(row)) for row in block.patterns]
        for block in certainty.blocks
    }
    context, theory = certainty.context, certainty.theory
    for g, unknown in enumerate(to_bits(context.unknown)):
        row = PartialRow(context.rows[g], context.all_attributes & ~context.rows[g] & ~unknown)
        for column in dict.fromkeys(map(certainty.background.column_of, members(unknown))):
            answers = patterns.get(column, [column, 0])
            if column & (theory.linked | row.known):
                answers = [p for p in answers if theory.allows(row.having(p).lacking(column & ~p))]
            yield Gap(g, column), answers


def _answered_rows(certainty: Certainty, rows: Sequence[tuple[Gap, Bits]]) -> Context:
    """Return a row for each answer, with the further cells that the knowledge then forces."""
    before, width = certainty.context.select(gap.object for gap, _ in rows), len(certainty.context.attributes)
    crosses, asked = to_flags([bits for _, bits in rows], width), to_flags([gap.attributes for gap, _ in rows], width)
    answered = Context(before.objects, before.attributes, before.crosses | crosses, before.unknown & ~asked)
    if not certainty.knowledge:
        return answered
    return DeducedTable(answered, certainty.blocks, certainty.knowledge).context()
