"""Asking for a counterexample in the terminal, column by column. What follows from earlier replies is not asked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fcareport.analysis.column_values import ValueColumn
from fcareport.analysis.knowledge import Knowledge
from fcareport.core.bits import bits_of
from fcareport.methods.deduction import Contradiction
from fcareport.methods.exploration import Question
from fcareport.methods.theory import NOTHING_KNOWN, PartialRow
from fcareport.settings.answers import SavedAnswer
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.text import clean

YES, NO = ("y", "yes", "是"), ("n", "no", "否", "不是")
UNKNOWN = ("?", "unknown", "i don't know", "i don’t know", "don't know", "i do not know", "do not know", "？", "不知道")
BACK = "<"


class Cancelled(Exception):
    """The expert went back past the first thing that was asked of a counterexample."""


@dataclass(frozen=True)
class _Draft:
    """A counterexample as far as it has been described."""

    row: PartialRow
    """All that is known of it, deduced cells included."""
    told: PartialRow = NOTHING_KNOWN
    """The cells that the question or the expert gave, apart from values."""
    values: dict[str, str] = field(default_factory=dict)
    next_attribute: int = 0


@dataclass
class CounterexampleForm:
    knowledge: Knowledge
    question: Question
    ask: Callable[[str], str]
    say: Callable[[str], object]
    name: str = ""

    def fill(self) -> SavedAnswer:
        """Return the expert's counterexample. Raises `InputError` if there can be none so named, or `Cancelled`."""
        self.name = clean(self.ask("  Name a counterexample (Enter goes back): "))
        if self.name in ("", BACK):
            raise Cancelled
        drafts = [self._start()]
        while (m := self._next_to_ask(drafts[-1])) is not None:
            try:
                drafts = [*drafts, draft] if (draft := self._ask_about(m, drafts[-1])) else drafts[:-1]
            except InputError as error:
                self.say(f"  That cannot be: {error.cause}")
            if not drafts:
                raise Cancelled
        named, (premise, conclusion), last = self.knowledge.named, self.question, drafts[-1]
        has, lacks = map(named, last.told)
        return SavedAnswer(named(premise), named(conclusion), "no", self.name, has, lacks, last.values)

    def _start(self) -> _Draft:
        """A counterexample has the premise. If the conclusion is one attribute, it lacks that."""
        premise, conclusion = self.question
        before = self.knowledge.exploration.row_of(self.name)[1]
        told = PartialRow(premise, conclusion if conclusion.bit_count() == 1 else 0)
        if differing := told.crosses & before.blanks | told.blanks & before.crosses:
            raise InputError(self.knowledge.objections.other_cells(self.name, before, differing))
        row = self._checked(before, told)
        if row.known:
            shown = row.within(row.crosses | told.blanks)
            self.say(f"  So {quoted(self.name)} {self.knowledge.objections.cells(shown)}.")
        self.say(f"  Reply ? where you do not know, and {BACK} to go back.")
        return _Draft(row, told)

    def _checked(self, row: PartialRow, added: PartialRow) -> PartialRow:
        """Return the row with these cells and all that they force. Raises `InputError` if it is no counterexample."""
        knowledge = self.knowledge
        try:
            settled = knowledge.table.settled(self.name, row.having(added.crosses).lacking(added.blanks))
        except Contradiction as error:
            raise InputError(knowledge.objections.impossible(error)) from None
        if not self.question.conclusion & ~settled.crosses:
            raise InputError(knowledge.objections.no_counterexample(self.name, settled, self.question))
        return settled

    def _column_of(self, m: int) -> ValueColumn | None:
        return next((column for column in self.knowledge.columns.values() if m in column.attributes), None)

    def _next_to_ask(self, draft: _Draft) -> int | None:
        attributes = range(draft.next_attribute, len(self.knowledge.names.keys))
        return next((m for m in attributes if not draft.row.known >> m & 1 or self._lacks_number(m)), None)

    def _lacks_number(self, m: int) -> bool:
        """Return whether the attribute is a cut of a new object's number, which its cells alone do not give."""
        column = self._column_of(m)
        return bool(column and column.takes_any_number) and self.name not in self.knowledge.table.objects

    def _ask_about(self, m: int, draft: _Draft) -> _Draft | None:
        """Return the draft with one more reply, or `None` to go back."""
        column = self._column_of(m)
        prompt = self._value_prompt(column, draft.row) if column else f"{self.knowledge.names.keys[m]}? [y/n/?]"
        if (reply := self.ask(f"    {prompt} ").strip()) == BACK:
            return None
        following = column.attributes[-1] + 1 if column else m + 1
        if reply.lower() in UNKNOWN and not (column and reply in column.listed_rows):
            return _Draft(draft.row, draft.told, draft.values, following)
        if column:
            label = column.label_of(reply)
            row = self._checked(draft.row, column.row_of(label))
            told = draft.told.within(~bits_of(column.attributes))
            return _Draft(row, told, draft.values | {column.key: label}, following)
        if reply.lower() not in YES + NO:
            self.say("  Please reply y, n or ?.")
            return self._ask_about(m, draft)
        cell = PartialRow(1 << m, 0) if reply.lower() in YES else PartialRow(0, 1 << m)
        told = draft.told.having(cell.crosses).lacking(cell.blanks)
        return _Draft(self._checked(draft.row, cell), told, draft.values, following)

    def _value_prompt(self, column: ValueColumn, row: PartialRow) -> str:
        fitting = [
            label
            for label, cells in column.listed_rows.items()
            if not (cells.crosses & row.blanks or cells.blanks & row.crosses)
        ]
        if column.takes_any_number:
            return f"{column.key}? [such as {fitting[len(fitting) // 2]}]" if fitting else f"{column.key}?"
        return f"{column.key}? [{listed(fitting)}]"
