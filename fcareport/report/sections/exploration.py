"""The protocol of an attribute exploration, its result, and the lattice before and after it."""

from collections.abc import Sequence

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.exploration import deduced_cells, explored, next_question
from fcareport.analysis.knowledge import Knowledge
from fcareport.core.context import Context
from fcareport.methods.deduction import Deduction, cells_by_object
from fcareport.methods.exploration import Exchange, Question, Reply
from fcareport.report.chapter import RULES, Chapter, Variables
from fcareport.report.figures import legible_picture
from fcareport.report.section import Section
from fcareport.report.sections.knowledge import IMPLICATION, implication_text, object_text
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Marks, Matrix
from fcareport.report.tables.names import Naming
from fcareport.report.tables.text import Text, Words, joined, sentence, styled, with_more
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase

MOST_QUESTIONS, NAMED_OBJECTS = 1_000, 4
YES, NO, DO_NOT_KNOW = Phrase("Yes."), Phrase("No: %(object)s."), Phrase("Not known.")
SETTLES = Phrase("It follows that %(cells)s.")


def chapters(analysis: Analysis) -> list[Chapter]:
    if not (knowledge := explored(analysis)):
        return []
    return [
        Chapter("exploration", Phrase("Exploration"), RULES, 15, lambda s: _fill(s, knowledge), uses_completion=False)
    ]


def _fill(section: Section, knowledge: Knowledge) -> Variables:
    exploration, after = knowledge.exploration, section.analysis.dataset.context
    naming = section.report.naming_of(after)
    accepted, still_open = exploration.accepted(), exploration.open_questions()
    examples = sorted({item.object for item in exploration.protocol if item.object is not None})
    section.counts |= {"questions": len(exploration.protocol), "accepted": len(accepted)}
    section.counts |= {"counterexamples": len(examples), "open": len(still_open)}
    section.show(_protocol(section, knowledge, naming))
    _show_implications(section, "accepted", Phrase("The accepted implications"), accepted, naming)
    _show_implications(section, "open", Phrase("The open questions"), still_open, naming)
    if examples:
        part = after.select(examples)
        marks = Marks.of(part, deduced=deduced_cells(section.analysis)[examples])
        section.show(Matrix("counterexamples", Phrase("The counterexamples"), Naming.of(part), marks.cells))
    waiting = section.attempt("next", Phrase("The next question"), lambda: [next_question(section.analysis)])
    return {
        "is_finished": waiting == [None],
        "waiting": waiting and waiting[0] and implication_text(naming, waiting[0]),
        "misfits": [misfit.number for misfit in knowledge.misfits],
        "has_asserted": bool(knowledge.asserted),
        "has_deduced": any(item.deductions for item in exploration.protocol),
        "before": _lattice(
            section, "before-exploration", Phrase("The lattice before the exploration"), knowledge.before
        ),
        "after": _lattice(section, "after-exploration", Phrase("The lattice after the exploration"), after),
    }


def _show_implications(section: Section, name: str, title: Phrase, found: Sequence[Question], naming: Naming) -> None:
    if found:
        rows = ([implication_text(naming, sides)] for sides in found)
        section.show(Trace(name, title, name, [NUMBER, IMPLICATION], rows, len(found), "implication"))


def _protocol(section: Section, knowledge: Knowledge, naming: Naming) -> Trace:
    protocol = knowledge.exploration.protocol
    rows = (
        [implication_text(naming, item.question), _answer(item, saved.note, naming)]
        for item, saved in zip(protocol, knowledge.answers, strict=True)
    )
    headings, most = [NUMBER, Phrase("Does this hold?"), Phrase("Answer")], section.analysis.limits.trace
    title = Phrase("The protocol")
    return Trace("protocol", title, "question", headings, rows, len(protocol), most_rows=max(MOST_QUESTIONS, most))


def _answer(exchange: Exchange, note: str, naming: Naming) -> Text:
    """Return the answer, the expert's note on it, and the cells that it settled."""
    parts: list[Words] = [YES if exchange.outcome is Reply.ACCEPTED else DO_NOT_KNOW]
    if exchange.object is not None:
        parts = [sentence(NO, object=naming.objects.one(exchange.object))]
    if note:
        parts.append(styled("small", note))
    if exchange.deductions:
        parts.append(sentence(SETTLES, cells=_settled(exchange.deductions, naming)))
    return joined(parts, " ")


def _settled(deductions: Sequence[Deduction], naming: Naming) -> Text:
    cells = cells_by_object(deductions)
    named = [object_text(naming, g, cells[g]) for g in list(cells)[:NAMED_OBJECTS]]
    return with_more(joined(named, "; "), len(cells) - len(named))


def _lattice(section: Section, stem: str, title: Phrase, context: Context) -> Variables:
    """Return the figure and the size of the lattice of the known crosses."""
    view = section.analysis.view_of(context.filled(False))
    return {
        "picture": legible_picture(section, stem, title, view),
        "objects": len(context.objects),
        "concepts": section.attempt("lattice", title, lambda: len(view.lattice)),
    }
