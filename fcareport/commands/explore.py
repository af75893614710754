"""Attribute exploration in the terminal. Every answer is saved as it is given, beside the context."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fcareport.analysis.knowledge import Knowledge
from fcareport.commands.answer_file import AnswerFile
from fcareport.commands.counterexamples import NO, UNKNOWN, YES, Cancelled, CounterexampleForm
from fcareport.core.bits import Bits
from fcareport.methods.background import Background
from fcareport.methods.deduction import cells_by_object
from fcareport.methods.exploration import Question
from fcareport.methods.theory import PartialRow
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.reading.dataset import Dataset
from fcareport.settings.answers import SavedAnswer
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, UsageError, counted, listed, quoted

UNDO, QUIT = ("u", "undo"), ("q", "quit", "exit")
REPLIES = "y (yes), n (no, I have a counterexample), ? (I don't know), u (undo) or q (quit)"


def explore(path: Path, ask: Callable[[str], str], say: Callable[[str], object]) -> None:
    """Hold the dialogue until no question is left or the expert stops. Raises `InputError` or `UsageError`."""
    if not path.is_file():
        raise UsageError(f"{path} is no file. Name the file of one context.")
    source = find_sources(path).sources[0]
    loaded = load(source)
    if len(loaded.parts) > 1:
        raise UsageError(f"{path.name} has several contexts. Choose one with `sheet:` in {path.stem}.yaml.")
    if isinstance(dataset := loaded.parts[0].content, InputError):
        raise dataset
    for warning in loaded.warnings:
        say(f"warning: {warning}")
    file = AnswerFile(source.exploration or path.with_name(f"{path.stem}.exploration.yaml"), dataset.answers)
    try:
        dialogue = Dialogue(dataset, loaded.settings, file, ask, say)
    except InputError as error:
        raise error.inside(source.label) from None
    dialogue.greet(path.name)
    try:
        dialogue.run()
    except (KeyboardInterrupt, EOFError):
        say("")
        dialogue.say_where_saved("Stopped.")


class Dialogue:
    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        file: AnswerFile,
        ask: Callable[[str], str],
        say: Callable[[str], object],
    ) -> None:
        self.dataset, self.settings, self.file, self.ask, self.say = dataset, settings, file, ask, say
        self.knowledge = Knowledge.of(dataset, settings, file.answers)

    def greet(self, name: str) -> None:
        table = self.knowledge.table
        sizes = f"{counted(len(table.objects), 'object')} and {counted(len(table.attributes), 'attribute')}"
        self.say(f"Exploring {name}, with {sizes}. The questions are about all objects of this kind.")
        if self.file.answers:
            self.say(f"Going on after {counted(len(self.file.answers), 'answer')} in {self.file.path.name}.")
        for number, reason in self.knowledge.misfits:
            self.say(f"Answer {number} ({_summary(self.file.answers[number - 1])}) no longer fits: {reason}")
        if self.knowledge.misfits:
            self.say("Such answers stay in the file, but are not used.")
        self.say(f"Reply {REPLIES}.")

    def run(self) -> None:
        while True:
            if question := self.knowledge.exploration.next_question():
                self.say(f"\nQuestion {len(self.file.answers) + 1}. {self._sentence(question)}")
                reply = self.ask("[y/n/?/u/q] ").strip().lower()
            else:
                reply = self._conclude()
            if reply in QUIT:
                return self.say_where_saved("Stopped.") if question else None
            if reply in UNDO:
                self._undo()
            elif question:
                self._answer(question, reply)

    def say_where_saved(self, opening: str) -> None:
        count = len(self.file.answers)
        saved = f"{counted(count, 'answer')} in {self.file.path.name}" if count else "no answer yet"
        self.say(f"{opening} Saved: {saved}. The same command goes on from here.")

    def _answer(self, question: Question, reply: str) -> None:
        if reply not in YES + NO + UNKNOWN:
            self.say(f"Please reply {REPLIES}.")
            return
        premise, conclusion = map(self.knowledge.named, question)
        try:
            if reply in NO:
                answer = CounterexampleForm(self.knowledge, question, self.ask, self.say).fill()
            else:
                answer = SavedAnswer(premise, conclusion, "yes" if reply in YES else "unknown")
            self.knowledge.record(answer)
        except Cancelled:
            return
        except InputError as error:
            self.say(f"  That cannot be: {error.cause} If an earlier answer was wrong, u takes it back.")
            return
        self.file.add(answer)
        self._say_what_follows()

    def _say_what_follows(self) -> None:
        table, last = self.knowledge.table, self.knowledge.exploration.protocol[-1]
        # That a green thing is not red is no news.
        news = cells_by_object(item for item in last.deductions if table.proof(item).implications)
        told = [f"{quoted(table.objects[g])} {self.knowledge.objections.cells(cells)}" for g, cells in news.items()]
        if told:
            self.say(f"  It follows that {listed(told, 4)}.")

    def _undo(self) -> None:
        if not self.file.answers:
            self.say("There is no answer to take back.")
            return
        self.say(f"Taken back: {_summary(self.file.remove_last())}.")
        self.knowledge = Knowledge.of(self.dataset, self.settings, self.file.answers)

    def _conclude(self) -> str:
        """Show the result, and return the reply to a last chance to undo."""
        exploration, objections = self.knowledge.exploration, self.knowledge.objections
        self.say("\nNo question is left.")
        for title, implications in (("Accepted", exploration.accepted()), ("Open", exploration.open_questions())):
            if implications:
                self.say(f"{title}:")
            for implication in implications:
                self.say(f"  {objections.implication(implication)}")
        if not self.file.answers:
            return QUIT[0]
        self.say(f"The answers are in {self.file.path.name}. The report shows them on its page Exploration.")
        with suppress(EOFError):
            if self.ask("Enter ends, and u takes the last answer back. ").strip().lower() in UNDO:
                return UNDO[0]
        return QUIT[0]

    def _sentence(self, question: Question) -> str:
        """Return the question in words, without the attributes that others of it bring along by their scale."""
        table, (premise, conclusion) = self.knowledge.table, question
        scales = Background(self.dataset.context, self.dataset.blocks)
        having, strongest = self._names(scales.shorten(premise)), scales.shorten(conclusion)
        # Shortened to one attribute, it would read like the question about that attribute alone.
        following = self._names(strongest if strongest.bit_count() > 1 else conclusion)
        if not premise:
            return f"Does every object have {following}?"
        if not table.theory.allows(PartialRow(premise | conclusion, 0)):
            return f"Is it true that no object has {having}?"
        if premise | conclusion == table.theory.all_attributes and not table.extent(premise):
            following = "all the other attributes" if conclusion.bit_count() > 2 else following
            hint = f"(No known object has {having}. If none can, the answer is yes.)"
            return f"Does every object that has {having} also have {following}?\n{hint}"
        return f"Does every object that has {having} also have {following}?"

    def _names(self, attributes: Bits) -> str:
        names = [f'"{name}"' for name in self.knowledge.named(attributes)]
        return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _summary(answer: SavedAnswer) -> str:
    reply = f"no, because of {quoted(answer.counterexample)}" if answer.counterexample else answer.answer
    return f"{listed(answer.premise) or '∅'} → {listed(answer.conclusion)}: {reply}"
