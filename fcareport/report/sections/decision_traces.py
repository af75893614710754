"""The traces on the page Decisions."""

from collections.abc import Iterator

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.decision import Conflicts, DecisionRules, decision_analysis
from fcareport.core.bits import Bits
from fcareport.methods.decision import Reducts, Verdict
from fcareport.report.counting import COUNTED
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Names, Naming
from fcareport.report.tables.table import Heading, prose_heading
from fcareport.report.tables.text import Text, Words, joined, sentence
from fcareport.report.tables.trace import STEP, Trace
from fcareport.support.phrases import Phrase

NAMED_DECISIONS, MOST_SPELLED_OUT = 4, 12
WITHOUT, TEST = Phrase("Without"), prose_heading(Phrase("Test"))
STILL_APART = Phrase("The rest still tells apart every pair that all conditions do.")
NOT_SHARED = Phrase("No decision’s objects all share it.")
DECISION_KEEPS = Phrase("Decision %(decision)s keeps %(left)s, which no further object has.")
LIKEWISE = Phrase("Likewise for %(count)s more decision.", "Likewise for %(count)s more decisions.")
OBJECT_FAILS = Phrase(
    "Object %(object)s keeps only %(left)s. "
    "Object %(intruder)s has all of that too, but lacks a decision of %(object)s."
)
DECISION_FAILS = Phrase(
    "Decision %(decision)s keeps only %(left)s. Object %(intruder)s has all of that too, but lacks the decision."
)


class DecisionTraces:
    def __init__(self, analysis: Analysis, naming: Naming) -> None:
        self.analysis, self.result = analysis, decision_analysis(analysis)
        self.objects, self.attributes = naming.objects, naming.attributes
        self.decisions = self.result.decisions
        self.outcomes = Names(self.decisions.attributes)

    def all(
        self, granular: Reducts | None, conflicts: Conflicts | None, rules: DecisionRules | None
    ) -> Iterator[Trace]:
        """Yield the traces of the results that no limit stopped."""
        yield self._consistency()
        if conflicts and not self.result.is_consistent:
            yield self._conflicts(conflicts)
        if not self.result.closures_tell_nothing:
            yield self._necessity("closure", self.result.closure)
            yield self._run("closure", self.result.closure)
        if granular:
            yield self._necessity("granular", granular)
            yield self._run("granular", granular)
        if rules:
            yield self._coverage(rules)

    def _conditions(self, bits: Bits) -> Text:
        return self.attributes(self.analysis.background.shorten(bits))

    def _consistency(self) -> Trace:
        headings: list[Words] = [NUMBER, Phrase("Decision e"), "e*", "e**", Phrase("Objects that have e** but lack e")]
        rows = (
            [
                self.outcomes.one(e),
                self.objects(objects),
                self._conditions(self.result.premises[e]),
                self.objects(self.result.intruders[e]),
            ]
            for e, objects in enumerate(self.decisions.columns)
        )
        return Trace("consistency", Phrase("Consistency"), "e", headings, rows, len(self.outcomes), "decision")

    def _conflicts(self, conflicts: Conflicts) -> Trace:
        headings = [NUMBER, Phrase("Equal objects g"), Phrase("Their conditions"), Phrase("Their decisions")]
        headings.append(Phrase("In conflict with"))
        rows = (
            [
                self.objects(equal),
                self._conditions(self.analysis.context.rows[equal[0]]),
                self.outcomes(self.decisions.rows[equal[0]]),
                self.objects(others),
            ]
            for equal, others in conflicts.first
        )
        return Trace("conflicts", Phrase("Conflicts"), "conflict", headings, rows, conflicts.groups, "row")

    def _necessity(self, kind: str, found: Reducts) -> Trace:
        def row(test: Verdict) -> list[Words]:
            verdict = Phrase("can be dropped") if test.owner is None else Phrase("core")
            return [self.attributes.one(test.attribute), self._explained(kind, found, test), verdict]

        headings: list[Words | Heading] = [STEP, WITHOUT, TEST, Phrase("Verdict")]
        title, tests = Phrase("Is each attribute necessary?"), found.necessity
        return Trace(f"{kind}-necessity", title, f"{kind}-test", headings, map(row, tests), len(tests), "test")

    def _run(self, kind: str, found: Reducts) -> Trace:
        def row(test: Verdict) -> list[Words]:
            is_short = len(found.run) <= MOST_SPELLED_OUT
            current = self.attributes(test.within) if is_short else COUNTED["attribute"](count=test.within.bit_count())
            action = Phrase("drop") if test.owner is None else Phrase("keep")
            return [current, self.attributes.one(test.attribute), self._explained(kind, found, test), action]

        headings: list[Words | Heading] = [STEP, Phrase("Current set"), WITHOUT, TEST, Phrase("Action")]
        title = Phrase("Finding one reduct")
        return Trace(f"{kind}-run", title, f"{kind}-step", headings, map(row, found.run), len(found.run))

    def _explained(self, kind: str, found: Reducts, test: Verdict) -> Text:
        """Return why an attribute can be dropped, or the object that would slip in without it."""
        if test.owner is None or test.intruder is None:
            return sentence(STILL_APART) if kind == "granular" else self._what_decisions_keep(found, test)
        left, intruder = self._conditions(found.left_of(test.owner, test)), self.objects.one(test.intruder)
        if kind == "granular":
            return sentence(OBJECT_FAILS, object=self.objects.one(test.owner), left=left, intruder=intruder)
        return sentence(DECISION_FAILS, decision=self.outcomes.one(test.owner), left=left, intruder=intruder)

    def _what_decisions_keep(self, found: Reducts, test: Verdict) -> Text:
        affected = self.result.decisions_with(test.attribute)
        sentences = [
            sentence(DECISION_KEEPS, decision=self.outcomes.one(e), left=self._conditions(found.left_of(e, test)))
            for e in affected[:NAMED_DECISIONS]
        ]
        if len(affected) > NAMED_DECISIONS:
            sentences.append(sentence(LIKEWISE, count=len(affected) - NAMED_DECISIONS))
        return joined(sentences, " ") if sentences else sentence(NOT_SHARED)

    def _coverage(self, rules: DecisionRules) -> Trace:
        headings = [NUMBER, Phrase("Decision"), Phrase("Objects"), Phrase("Covered by its rules")]
        rows = (
            [self.outcomes.one(e), self.decisions.columns[e].bit_count(), covered.bit_count()]
            for e, covered in enumerate(rules.coverage)
        )
        title = Phrase("What the rules cover")
        return Trace("coverage", title, "coverage", headings, rows, len(self.outcomes), "decision")
