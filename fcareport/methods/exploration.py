"""Attribute exploration. Standard: Ganter, with the unknown cells of Burmeister and Holzer.

Go through the sets A that are closed under the theory, in lectic order. If no known object refutes some further
attributes B, ask whether A → B holds. After "do not know", ask about each attribute of B alone.
"""

from enum import StrEnum
from typing import NamedTuple

from fcareport.core.bits import Bits, everything, is_subset, members
from fcareport.methods.deduction import DeducedTable, Deduction
from fcareport.methods.theory import NOTHING_KNOWN, PartialRow
from fcareport.support.limits import Budget


class Question(NamedTuple):
    premise: Bits
    conclusion: Bits


class Reply(StrEnum):
    ACCEPTED = "yes"
    REFUTED = "no"
    UNKNOWN = "unknown"


class Exchange(NamedTuple):
    """A question with its answer."""

    question: Question
    outcome: Reply
    deductions: list[Deduction]
    """The unknown cells that the answer settled."""
    object: int | None = None
    """The counterexample."""
    cells: PartialRow = NOTHING_KNOWN
    """What the expert told of the counterexample, beyond what was known of it."""


class NoCounterexample(Exception):
    """An object that is offered as a counterexample is not known to break the implication."""

    def __init__(self, row: PartialRow) -> None:
        super().__init__(row)
        self.row = row


class OtherCells(Exception):
    """A counterexample has the name of an object of the table, and contradicts its row in these attributes."""

    def __init__(self, attributes: Bits) -> None:
        super().__init__(attributes)
        self.attributes = attributes


class Exploration:
    """The answers so far, and the next question. An answer that raises an exception changes nothing."""

    def __init__(self, table: DeducedTable) -> None:
        self.table, self.theory = table, table.theory
        self._asserted = len(self.theory.implications)
        self.protocol: list[Exchange] = []
        self._unanswered: dict[Bits, list[Bits]] = {}
        """By their premise, the conclusions of which the expert did not know."""
        self._premise: Bits | None = None
        """No set before this one in lectic order has a question left."""

    def accept(self, question: Question) -> None:
        """Raises `Contradiction`."""
        start = len(self.table.deductions)
        self.table.accept(*question)
        self.protocol.append(Exchange(question, Reply.ACCEPTED, self.table.deductions[start:]))

    def leave_open(self, question: Question) -> None:
        self._unanswered.setdefault(question.premise, []).append(question.conclusion)
        self.protocol.append(Exchange(question, Reply.UNKNOWN, []))

    def refute(self, question: Question, name: str, row: PartialRow) -> None:
        """Add a counterexample. If the table has an object of this name, its row is completed instead.

        Raises `OtherCells`, `Contradiction` or `NoCounterexample`.
        """
        table, start = self.table, len(self.table.deductions)
        g, before = self.row_of(name)
        if differing := row.crosses & before.blanks | row.blanks & before.crosses:
            raise OtherCells(differing)
        whole = row.having(before.crosses).lacking(before.blanks)
        if not table.refutes(settled := table.settled(name, whole), *question):
            raise NoCounterexample(settled)
        table.put(g, name, whole)
        self.protocol.append(Exchange(question, Reply.REFUTED, table.deductions[start:], g, row.within(~before.known)))

    def row_of(self, name: str) -> tuple[int, PartialRow]:
        """Return the place that an object of this name has or would get, and what is known of it."""
        if name not in self.table.objects:
            return len(self.table.objects), NOTHING_KNOWN
        g = self.table.objects.index(name)
        return g, self.table.rows[g]

    def accepted(self) -> list[Question]:
        """Return one implication for each accepted premise, with all that now follows from that premise."""
        premises = dict.fromkeys(item.question.premise for item in self.protocol if item.outcome is Reply.ACCEPTED)
        return [Question(premise, self.theory.closure(premise) & ~premise) for premise in premises]

    def open_questions(self) -> list[Question]:
        """Return the questions about one attribute that the expert could not answer, and no later answer settled."""
        asked = dict.fromkeys(item.question for item in self.protocol if item.outcome is Reply.UNKNOWN)
        return [
            Question(premise, conclusion)
            for premise, conclusion in asked
            if conclusion.bit_count() == 1 and conclusion & self._unrefuted(premise) & ~self.theory.closure(premise)
        ]

    def next_question(self, budget: Budget | None = None) -> Question | None:
        """Return the first question in lectic order, or `None` at the end. With a budget, raises `LimitReached`."""
        if self._premise is None:
            self._premise = self.theory.quick_closure(0)
        while self._premise != self.theory.all_attributes:
            if question := self._question_on(self._premise):
                return question
            if budget:
                budget.spend(len(self.table.attributes))
            self._premise = self._next_premise(self._premise)
        return None

    def _unrefuted(self, premise: Bits) -> Bits:
        """Return the further attributes that no object with the premise is known to lack."""
        holders = self.table.extent(premise)
        return sum(1 << m for m, lacking in enumerate(self.table.lacking) if not holders & lacking) & ~premise

    def _question_on(self, premise: Bits) -> Question | None:
        if not (unrefuted := self._unrefuted(premise)):
            return None
        closed = self.theory.closure(premise)
        if closed != premise and not self._is_under_way(premise):
            return None
        unanswered = self._unanswered_like(closed)
        left = unrefuted & ~closed & ~sum({item for item in unanswered if item.bit_count() == 1})
        if not left:
            return None
        # An object with unknown cells can refute the attributes together, though it refutes none alone.
        if any(left & item for item in unanswered) or self.table.refuter(premise, left) is not None:
            left &= -left
        return Question(premise, left)

    def _is_under_way(self, premise: Bits) -> bool:
        """Return whether the set is no longer closed only because some of its own questions were accepted."""
        return any(premise == accepted for accepted, _ in self.theory.implications[self._asserted :])

    def _unanswered_like(self, closed: Bits) -> list[Bits]:
        """Return the conclusions that were left open for a premise that is now equivalent to this closed set."""
        return [
            conclusion
            for premise, conclusions in self._unanswered.items()
            if is_subset(premise, closed) and self.theory.closure(premise) == closed
            for conclusion in conclusions
        ]

    def _next_premise(self, current: Bits) -> Bits:
        """Take a step of Next Closure, and skip each branch of the search that can hold no question."""
        for m in reversed(members(self.theory.all_attributes & ~current)):
            start = current & everything(m) | 1 << m
            closed = self.theory.quick_closure(start)
            largest = start | self.theory.all_attributes & ~everything(m)
            if closed & everything(m + 1) == start and not self._are_all_refuted(closed, largest):
                return closed
        return self.theory.all_attributes

    def _are_all_refuted(self, least: Bits, largest: Bits) -> bool:
        """Return whether each attribute outside `least` is lacked by an object that has the rest of `largest`."""
        table = self.table
        others = members(self.theory.all_attributes & ~least)
        return all(table.extent(largest & ~(1 << m)) & table.lacking[m] for m in others)
