"""What an expert adds to a table: the implications of `knowledge:`, and the answers of an exploration."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from msgspec.structs import replace

from fcareport.analysis.column_values import value_columns, with_cells
from fcareport.analysis.objections import Objections
from fcareport.core.bits import Bits, bits_of, members
from fcareport.core.context import Context
from fcareport.core.scales import Origin
from fcareport.core.vocabulary import UnknownWord, Vocabulary
from fcareport.methods.deduction import Contradiction, DeducedTable
from fcareport.methods.exploration import Exploration, NoCounterexample, OtherCells, Question
from fcareport.methods.theory import PartialRow, Sides
from fcareport.reading.dataset import Dataset
from fcareport.settings.answers import SavedAnswer
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, quoted
from fcareport.support.text import clean

NOT_FOR_DEGREES = "a graded table has degrees, but `knowledge:` and an exploration speak of crosses."


class Misfit(NamedTuple):
    """A saved answer that the table, as it is now, does not bear out."""

    number: int
    reason: str

    def __str__(self) -> str:
        return f"answer {self.number} of the exploration no longer fits and is not used: {self.reason}"


class Knowledge:
    """A table under the asserted implications, to which answers are added one by one. Raises `InputError`."""

    def __init__(self, dataset: Dataset, asserted: Sequence[Sides] = (), private: Iterable[str] = ()) -> None:
        """No message quotes a name that holds one of the `private` words."""
        if dataset.degrees:
            raise InputError(NOT_FOR_DEGREES)
        self.source, self.asserted, self._private = dataset, asserted, list(private)
        self.names = attribute_names(dataset)
        self.columns = {column.key: column for column in value_columns(dataset)}
        self.table = DeducedTable(dataset.context, dataset.blocks)
        self.objections = Objections(self.table, self.names)
        for sides in asserted:
            try:
                self.table.accept(*sides)
            except Contradiction as error:
                raise InputError(f"`knowledge:` {self.objections.refuted(error, sides)}") from None
        self.before = self.table.context()
        """The table before the first answer."""
        self.first_deductions = list(self.table.deductions)
        self.exploration = Exploration(self.table)
        self.answers: list[SavedAnswer] = []
        """One for each step of the protocol, with only the names that the table has."""
        self.misfits: list[Misfit] = []
        self._values: dict[Origin, dict[int, str]] = {}

    @classmethod
    def of(cls, dataset: Dataset, settings: Settings, answers: Iterable[SavedAnswer]) -> "Knowledge":
        """Return the knowledge of the settings with these answers. One that does not fit is noted and skipped."""
        private = [*settings.ignored, *(settings.names[name] for name in settings.ignored & settings.names.keys())]
        knowledge = cls(dataset, [_asserted(text, dataset, private) for text in settings.knowledge], private)
        for number, answer in enumerate(answers, 1):
            try:
                knowledge.record(answer)
            except InputError as error:
                knowledge.misfits.append(Misfit(number, error.cause))
        return knowledge

    def named(self, attributes: Bits) -> tuple[str, ...]:
        return tuple(self.names.named(members(attributes)))

    def record(self, answer: SavedAnswer) -> None:
        """Take in an answer. If it cannot be true, raise an `InputError` that says why, and change nothing."""
        premise = self._attributes(answer.premise)
        question = Question(premise, self._attributes(answer.conclusion) & ~premise)
        if answer.answer == "no":
            answer = self._refute(question, answer)
        elif answer.answer == "unknown":
            self.exploration.leave_open(question)
        else:
            try:
                self.exploration.accept(question)
            except Contradiction as error:
                raise InputError(self.objections.refuted(error, question)) from None
        self.answers.append(answer)

    def dataset(self) -> "InformedDataset":
        """Return the table with the counterexamples and the deduced cells."""
        filled = with_cells(self.source, self.table.context(), self._values)
        own = {field.name: getattr(filled, field.name) for field in fields(Dataset) if field.name != "answers"}
        return InformedDataset(**own, knowledge=self, described=filled.context)

    def _attributes(self, names: Iterable[str]) -> Bits:
        for name in names:
            if self.names.find(name) is None:
                shown = "that it names" if _mentions(name, self._private) else quoted(name)
                raise InputError(f"the table has no attribute {shown}.")
        return self._present(names)

    def _present(self, names: Iterable[str]) -> Bits:
        return bits_of(m for m in map(self.names.find, names) if m is not None)

    def _refute(self, question: Question, answer: SavedAnswer) -> SavedAnswer:
        """What a counterexample says of columns that the table has lost is passed over."""
        name = clean(answer.counterexample)
        values = {key: self.columns[key].label_of(text) for key, text in answer.values.items() if key in self.columns}
        row = cells = PartialRow(self._present(answer.has), self._present(answer.lacks))
        for key, label in values.items():
            crosses, blanks = self.columns[key].row_of(label)
            row = row.having(crosses).lacking(blanks)
        g, before = self.exploration.row_of(name)
        try:
            self.exploration.refute(question, name, row)
        except OtherCells as error:
            raise InputError(self.objections.other_cells(name, before, error.attributes)) from None
        except Contradiction as error:
            raise InputError(self.objections.impossible(error)) from None
        except NoCounterexample as error:
            raise InputError(self.objections.no_counterexample(name, error.row, question)) from None
        for key, label in values.items():
            column = self.columns[key].column
            if g >= len(column.value_of) or column.value_of[g] < 0:
                self._values.setdefault(column.origin, {}).setdefault(g, label)
        return replace(answer, has=self.named(cells.crosses), lacks=self.named(cells.blanks), values=values)


@dataclass(frozen=True, eq=False)
class InformedDataset(Dataset):
    """A table that has taken in its knowledge."""

    knowledge: Knowledge = field(kw_only=True)
    described: Context = field(kw_only=True)
    """The context that the knowledge is about. A dataset that is made from this one, such as its dual, has another."""


def informed(dataset: Dataset, settings: Settings) -> Dataset:
    """Return the table with the counterexamples of its exploration and the forced cells. Raises `InputError`."""
    if isinstance(dataset, InformedDataset) or not (settings.knowledge or dataset.answers):
        return dataset
    return Knowledge.of(dataset, settings, dataset.answers).dataset()


def knowledge_of(dataset: Dataset) -> Knowledge | None:
    return dataset.knowledge if isinstance(dataset, InformedDataset) and dataset.described is dataset.context else None


def known_implications(dataset: Dataset) -> Sequence[Sides]:
    """Return the asserted implications and then the accepted ones."""
    knowledge = knowledge_of(dataset)
    return knowledge.table.theory.implications if knowledge else ()


def misfit_warnings(dataset: Dataset) -> list[str]:
    knowledge = knowledge_of(dataset)
    return list(map(str, knowledge.misfits)) if knowledge else []


def attribute_names(dataset: Dataset, decisions: Sequence[str] = ()) -> Vocabulary:
    names = [*dataset.context.attributes, *decisions]
    return Vocabulary(names, "attribute", dataset.thresholds)


def _asserted(text: str, dataset: Dataset, private: Sequence[str]) -> Sides:
    names = attribute_names(dataset, dataset.decisions.attributes if dataset.decisions else ())
    try:
        premise, conclusion = names.read_implication(text)
    except InputError as error:
        if _mentions(text, private):
            raise InputError("`knowledge:` names an ignored column, or an attribute that is not there.") from None
        advice = "" if isinstance(error, UnknownWord) else " In a list in brackets, put each implication in quotes."
        raise InputError(f"`knowledge:` {error.cause}{advice}") from None
    if (last := max(premise + conclusion)) >= len(dataset.context.attributes):
        raise InputError(f"`knowledge:` names the decision {quoted(names.keys[last])}, but may name only conditions.")
    return bits_of(premise), bits_of(conclusion)


def _mentions(text: str, words: Iterable[str]) -> bool:
    letters = "".join(text.casefold().split())
    return any("".join(word.casefold().split()) in letters for word in words)
