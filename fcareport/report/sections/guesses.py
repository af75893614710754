"""The table of the unknown cells on the page Completion: what each method puts there, and why `recommended` does."""

from fcareport.analysis.analysis import Analysis
from fcareport.core.bits import Flags
from fcareport.methods.recommended import Guess
from fcareport.report.counting import COUNTED
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Naming
from fcareport.report.tables.table import Heading, prose_heading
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


def guesses_trace(analysis: Analysis, naming: Naming, filled: dict[str, Flags]) -> Trace:
    """`filled` has the crosses that each filling method gives."""

    def row(guess: Guess) -> list[Words]:
        g, m = guess.object, guess.attribute
        methods = (analysis.settings.completion, "downset-join", "downset-meet", "recommended")
        in_use, join, meet, recommended = (str(int(filled[name][g, m])) if name in filled else DASH for name in methods)
        routes_differ = DASH not in (join, meet) and join != meet
        return [
            joined(["(", naming.objects.one(g), ", ", naming.attributes.one(m), ")"]),
            in_use,
            join,
            joined([meet, styled("mark", Phrase("differs"))], " ") if routes_differ else meet,
            recommended,
            share_text(min(HIGHEST_CONFIDENCE, guess.confidence), ".0%"),
            _reason(analysis, guess, naming),
        ]

    headings: list[Words | Heading] = [NUMBER, Phrase("Cell"), Phrase("In use"), Phrase("Join route")]
    headings += [Phrase("Meet route"), styled("code", "recommended"), Phrase("Confidence")]
    headings.append(prose_heading(Phrase("Reason")))
    rows, total = map(row, analysis.completer.recommendation), int(analysis.dataset.context.unknown.sum())
    return Trace("guesses", Phrase("Cell by cell"), "cell", headings, rows, total, "cell")


def _reason(analysis: Analysis, guess: Guess, naming: Naming) -> Text:
    why = guess.reason
    crosses, blanks = map(int, why.tally(guess.is_cross))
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
