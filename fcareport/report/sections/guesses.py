"""The tables of guesses on the page Completion, each with a count for it and any strong count against it."""

from collections.abc import Sequence

from fcareport.analysis.analysis import Analysis
from fcareport.core.bits import Flags
from fcareport.methods.reasons import Reason
from fcareport.methods.recommended import Guess, ValueGuess
from fcareport.report.counting import COUNTED
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Naming
from fcareport.report.tables.table import Heading, number_heading, prose_heading
from fcareport.report.tables.text import DASH, Text, Words, joined, sentence, styled
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase, share_text

HIGHEST_CONFIDENCE = 0.99
BLANKS = Phrase("%(count)s known blank", "%(count)s known blanks")
COLUMN = Phrase("The column %(m)s has %(crosses)s and %(blanks)s.")
HAS_ATTRIBUTE = Phrase(
    "This object has %(other)s. Among the objects that have it, the column %(m)s has %(crosses)s and %(blanks)s."
)
LACKS_ATTRIBUTE = Phrase(
    "This object lacks %(other)s. Among the objects known to lack it, the column %(m)s has %(crosses)s and %(blanks)s."
)
ROW = Phrase("The row %(g)s has %(crosses)s and %(blanks)s.")
OBJECT_HAS = Phrase(
    "The object %(other)s has this attribute. "
    "Among the attributes that it has, the row %(g)s has %(crosses)s and %(blanks)s."
)
OBJECT_LACKS = Phrase(
    "The object %(other)s lacks this attribute. "
    "Among the attributes that it is known to lack, the row %(g)s has %(crosses)s and %(blanks)s."
)
ROW_SIZE = Phrase(
    "Apart from this cell, the row has %(known)s. "
    "Among the fully known rows, the table has %(same)s with as many, and %(more)s with one more."
)
NO_REASON = Phrase("No single count in the table speaks for it.")
OBJECTION = Phrase("Against it:")
NOT = Phrase("not %(attribute)s")
OF_ALL = Phrase("In the whole column, %(value)s occurs in %(agreeing)s of %(among)s known cases.")
OF_THOSE_WITH = Phrase("Among objects with %(other)s, %(value)s occurs in %(agreeing)s of %(among)s known cases.")
OF_THOSE_WITHOUT = Phrase("Among objects without %(other)s, %(value)s occurs in %(agreeing)s of %(among)s known cases.")


def guesses_trace(analysis: Analysis, naming: Naming, filled: dict[str, Flags]) -> Trace:
    """`filled` has the crosses that each filling method gives."""

    def row(guess: Guess) -> list[Words]:
        g, m = guess.object, guess.attribute
        methods = (analysis.settings.completion, "downset-join", "downset-meet", "recommended")
        in_use, join, meet, recommended = (str(int(filled[name][g, m])) if name in filled else DASH for name in methods)
        reason = _reason(analysis, guess, guess.reason, guess.is_cross, naming)
        objection = guess.objection and _reason(analysis, guess, guess.objection, not guess.is_cross, naming)
        routes_differ = DASH not in (join, meet) and join != meet
        return [
            joined(["(", naming.objects.one(g), ", ", naming.attributes.one(m), ")"]),
            in_use,
            join,
            joined([meet, styled("mark", Phrase("differs"))], " ") if routes_differ else meet,
            recommended,
            _confidence_text(guess.confidence),
            _with_objection(reason, objection),
        ]

    headings: list[Words | Heading] = [NUMBER, Phrase("Cell"), Phrase("In use"), Phrase("Join route")]
    headings += [Phrase("Meet route"), styled("code", "recommended"), Phrase("Confidence")]
    headings.append(prose_heading(Phrase("Reason")))
    rows, total = map(row, analysis.completer.recommendation), int(analysis.dataset.context.unknown.sum())
    return Trace("guesses", Phrase("Cell by cell"), "cell", headings, rows, total, "cell")


def values_trace(section: Section, guesses: Sequence[ValueGuess]) -> Trace:
    naming = section.report.naming_of(section.analysis.dataset.context)

    def row(guess: ValueGuess) -> list[Words]:
        value = _value_text(guess, guess.value, naming)
        reason = _count_of_value(guess.reason, Phrase("this value"), naming)
        rival = _value_text(guess, guess.rival, naming)
        objection = guess.objection and _count_of_value(guess.objection, rival, naming)
        explanation = _with_objection(reason if guess.reason.agreeing else sentence(NO_REASON), objection)
        return [naming.objects.one(guess.object), value, _confidence_text(guess.confidence), explanation]

    headings: list[Words | Heading] = [NUMBER, Phrase("Object"), Phrase("Guess"), number_heading(Phrase("Confidence"))]
    headings.append(prose_heading(Phrase("Reason")))
    return Trace("guesses", Phrase("The first guesses"), "cell", headings, map(row, guesses), len(guesses), "row")


def _confidence_text(confidence: float) -> str:
    return share_text(min(HIGHEST_CONFIDENCE, confidence), ".0%")


def _with_objection(reason: Text, objection: Text | None) -> Text:
    return reason if objection is None else joined([reason, styled("b", OBJECTION), objection], " ")


def _value_text(guess: ValueGuess, value: int, naming: Naming) -> Text:
    names = ((naming.attributes.one(m), is_cross) for m, is_cross in guess.column.telling_attributes(value))
    return joined((name if is_cross else sentence(NOT, attribute=name) for name, is_cross in names), None)


def _count_of_value(why: Reason, value: Words, naming: Naming) -> Text:
    if why.witness is None:
        return sentence(OF_ALL, value=value, agreeing=why.agreeing, among=why.among)
    phrase, other = OF_THOSE_WITH if why.witness_is_cross else OF_THOSE_WITHOUT, naming.attributes.one(why.witness)
    return sentence(phrase, value=value, agreeing=why.agreeing, among=why.among, other=other)


def _reason(analysis: Analysis, guess: Guess, why: Reason, is_for_cross: bool, naming: Naming) -> Text:
    crosses, blanks = map(int, why.tally(is_for_cross))
    tally = {"crosses": COUNTED["cross"](count=crosses), "blanks": BLANKS(count=blanks)}
    if why.kind == "columns":
        m = naming.attributes.one(guess.attribute)
        if why.witness is None:
            return sentence(COLUMN, m=m, **tally)
        other = naming.attributes.one(why.witness)
        return sentence(HAS_ATTRIBUTE if why.witness_is_cross else LACKS_ATTRIBUTE, other=other, m=m, **tally)
    if why.kind == "rows":
        g = naming.objects.one(guess.object)
        if why.witness is None:
            return sentence(ROW, g=g, **tally)
        other = naming.objects.one(why.witness)
        return sentence(OBJECT_HAS if why.witness_is_cross else OBJECT_LACKS, other=other, g=g, **tally)
    if why.kind == "row size":
        known = COUNTED["cross"](count=analysis.dataset.context.rows[guess.object].bit_count())
        return sentence(ROW_SIZE, known=known, same=COUNTED["row"](count=blanks), more=COUNTED["row"](count=crosses))
    return sentence(NO_REASON)
