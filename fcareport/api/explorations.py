"""Attribute exploration, with a function as the expert."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcareport.analysis.knowledge import Knowledge, known_implications
from fcareport.api.contexts import Chosen, Context, analysis_of, as_given, attribute_bits
from fcareport.api.frames import named
from fcareport.api.implications import Implication
from fcareport.methods.exploration import Exchange, Question
from fcareport.settings.answers import SavedAnswer

Expert = Callable[[Implication], bool | tuple[object, Chosen] | tuple[object, Chosen, Chosen] | None]


class ExplorationStep(NamedTuple):
    question: Implication
    answer: str
    """It is "yes", "no" or "unknown"."""
    counterexample: str | None
    settled: tuple[tuple[str, str, bool], ...]
    """The unknown cells that the answer forced: the object, the attribute, and whether it is a cross."""


@dataclass(frozen=True, repr=False)
class ExplorationResult:
    implications: list[Implication]
    """Those that were accepted, one for each premise. Their support is counted in `context`."""
    open: list[Implication]
    """Those that the expert could not judge, and that no later answer settled."""
    context: Context
    """The table with the counterexamples and the forced cells. Its `holds` respects the accepted implications."""
    protocol: list[ExplorationStep]

    def __repr__(self) -> str:
        counts = f"{len(self.implications)} accepted implications, {len(self.open)} open"
        return f"<Exploration of {len(self.protocol)} questions: {counts}>"


def explore(context: Context, expert: Expert) -> ExplorationResult:
    """Ask `expert(implication)` until every implication between the attributes is accepted, refuted or open.

    The expert returns `True`, `None` for "do not know", or a counterexample: `(name, attributes)` or
    `(name, attributes, unknown attributes)`. An answer that cannot be true raises `InputError`, which says why.
    """
    context = as_given(context)
    dataset = analysis_of(context).dataset
    knowledge = Knowledge(dataset, list(known_implications(dataset)))
    exploration, table, asked = knowledge.exploration, knowledge.table, []

    def implication(question: Question) -> Implication:
        premise, conclusion = (named(table.attributes, side) for side in question)
        return Implication(premise, conclusion, table.extent(question.premise).bit_count())

    def step(question: Implication, exchange: Exchange) -> ExplorationStep:
        cells = [(table.objects[d.object], table.attributes[d.attribute], d.is_cross) for d in exchange.deductions]
        name = None if exchange.object is None else table.objects[exchange.object]
        return ExplorationStep(question, exchange.outcome.value, name, tuple(cells))

    while question := exploration.next_question():
        asked.append(implication(question))
        knowledge.record(_as_answer(expert(asked[-1]), question, knowledge, context))
    return ExplorationResult(
        implications=list(map(implication, exploration.accepted())),
        open=list(map(implication, exploration.open_questions())),
        context=Context(knowledge.dataset()),
        protocol=list(map(step, asked, exploration.protocol)),
    )


def _as_answer(reply: object, question: Question, knowledge: Knowledge, context: Context) -> SavedAnswer:
    premise, conclusion = map(knowledge.named, question)
    if reply is None:
        return SavedAnswer(premise, conclusion, "unknown")
    if reply is True or reply is np.True_:
        return SavedAnswer(premise, conclusion, "yes")
    if not isinstance(reply, tuple | list) or len(reply) not in (2, 3):
        raise TypeError(f"the expert must return True, None or a counterexample (name, attributes), not {reply!r}")
    crosses = attribute_bits(context, reply[1])
    unknown = attribute_bits(context, reply[2]) if len(reply) == 3 else 0
    if crosses & unknown:
        raise ValueError(f"{reply[0]!r} has {knowledge.named(crosses & unknown)[0]!r} both as known and as unknown")
    blanks = context.core.all_attributes & ~crosses & ~unknown
    return SavedAnswer(premise, conclusion, "no", str(reply[0]), knowledge.named(crosses), knowledge.named(blanks))
