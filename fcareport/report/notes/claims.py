"""Links such as `[68](#objects: island = Dream)`, which state something about a context or ask for it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.report.browser.addresses import concept_address, implication_address
from fcareport.report.notes.facts import Crosses, Facts, Objects
from fcareport.report.notes.numbers import percentage, states_count, states_share
from fcareport.support.messages import InputError, counted, listed, quoted, suggestion
from fcareport.support.phrases import number_text

CLAIM = re.compile(r"(?s)\s*([A-Za-z]+)\s*[:：](.*)")
"""What follows the # of such a link: its kind and its subject."""
_ARROW = re.compile(r"->|=>|→|⇒")
MOST_NAMES = 40


class Finding(NamedTuple):
    text: str
    """Stands in the link if the author left that empty."""
    link: str
    """Within the report."""


@dataclass(frozen=True)
class Claim:
    """Each method is a kind of claim. It raises `InputError` if the data do not bear the claim out."""

    subject: str
    text: str
    facts: Facts
    counts: Mapping[str, int]
    translations: NullTranslations

    def count(self) -> Finding:
        if (name := self.subject.strip()) not in self.counts:
            advice = suggestion(name, self.counts) or f" It has {listed(sorted(self.counts), 30)}."
            raise InputError(f"the report has no count {quoted(name)}.{advice}")
        page = name.removesuffix(".concepts").removesuffix(".implications")
        return Finding(self._number(self.counts[name]), f"{page}.html")

    def objects(self) -> Finding:
        extent = self._extent()
        return Finding(self._number(extent.bit_count()), self._concept_link(extent))

    def share(self) -> Finding:
        extent = self._extent()
        return Finding(self._share(extent, self.facts.working.everything), self._concept_link(extent))

    def concept(self) -> Finding:
        working, extent = self.facts.working, self._extent()
        if not extent:
            raise InputError(f"no object has {quoted(self.subject.strip())}.")
        sides = _set(working.names_of(extent)), _set(working.attributes.named(working.intent(extent)))
        return Finding("({}, {})".format(*sides), self._concept_link(extent))

    def extent(self) -> Finding:
        working, extent = self.facts.working, self._extent()
        names = working.names_of(extent)
        if self.text:
            _require_same("extent", working.objects.named(working.objects.read(self.text)), names)
        return Finding(_set(names), self._concept_link(extent))

    def intent(self) -> Finding:
        """Of the objects that it names, or else of those that have the attributes that it names."""
        working = self.facts.working
        try:
            objects = sum(1 << g for g in working.objects.read(self.subject)) or working.everything
        except InputError as no_object:
            try:
                objects = self._extent()
            except InputError as no_attribute:
                raise (no_attribute if "Did you" in no_attribute.cause else no_object) from None
        intent = working.intent(objects)
        if self.text:
            typed = working.attributes.read(self.text)
            decisions = [m for m in typed if m >= working.conditions and not objects & ~working.extent([m])]
            _require_same("intent", working.attributes.named(typed), working.attributes.named(intent + decisions))
        return Finding(_set(working.attributes.named(intent)), self._concept_link(working.extent(intent)))

    def confidence(self) -> Finding:
        working = self.facts.working
        premise, conclusion = self._sides(working)
        holders, keepers = working.extent(premise), working.extent([*premise, *conclusion])
        text = self._share(keepers, holders)
        if keepers == holders:
            self.implication()
        return Finding(text, _implication_link(working, premise, conclusion))

    def exceptions(self) -> Finding:
        premise, conclusion = self._sides(self.facts.given)
        count = self.facts.refuters(premise, conclusion).bit_count()
        text = self._number(count)
        return Finding(text, (self.implication().link if count == 0 else self._implication(premise, conclusion).link))

    def unrefuted(self) -> Finding:
        given = self.facts.given
        premise, conclusion = self._sides(given)
        if refuters := self.facts.refuters(premise, conclusion):
            raise InputError(
                f"{quoted(self.subject.strip(), 200)} does not hold: it fails for {_some(given, refuters)}."
            )
        return self._implication(premise, conclusion)

    def implication(self) -> Finding:
        finding = self.unrefuted()
        if doubters := self.facts.doubters(*self._sides(self.facts.given)):
            raise InputError(
                f"{quoted(self.subject.strip(), 200)} is not certain: it rests on unknown cells of "
                f"{_some(self.facts.given, doubters)}. To say that no exception is known, write #unrefuted."
            )
        return finding

    def _extent(self) -> Objects:
        return self.facts.working.extent(self.facts.working.attributes.read(self.subject))

    def _sides(self, crosses: Crosses) -> tuple[list[int], list[int]]:
        """A name may hold an arrow too, so each is tried as the one in the middle."""
        problem = InputError(f"expected an implication such as `a, b -> c`, found {quoted(self.subject.strip())}.")
        for arrow in _ARROW.finditer(self.subject):
            try:
                premise = crosses.attributes.read(self.subject[: arrow.start()])
                if conclusion := crosses.attributes.read(self.subject[arrow.end() :]):
                    return premise, conclusion
            except InputError as error:
                problem = error
        raise problem

    def _implication(self, premise: list[int], conclusion: list[int]) -> Finding:
        given = self.facts.given
        text = " → ".join(_set(given.attributes.named(side)) for side in (premise, conclusion))
        return Finding(text, _implication_link(given, premise, conclusion))

    def _number(self, count: int) -> str:
        if self.text and not states_count(self.text, count):
            raise InputError(f"the text says {quoted(self.text)}, but the data give {count:,}.")
        return number_text(count, self.translations)

    def _share(self, some: Objects, among: Objects) -> str:
        part, whole = some.bit_count(), among.bit_count()
        if not whole:
            raise InputError(f"{quoted(self.subject.strip(), 200)} applies to no object, so there is no share.")
        if self.text and not states_share(self.text, part, whole):
            found = f"{part:,} of {whole:,}, or {percentage(part, whole)}"
            raise InputError(f"the text says {quoted(self.text)}, but the data give {found}.")
        return percentage(part, whole)

    def _concept_link(self, extent: Objects) -> str:
        """The objects of a class need not be those of any concept."""
        working = self.facts.working
        intent = working.intent(extent)
        return (
            "concepts.html" + concept_address(working.attributes.named(intent))
            if working.extent(intent) == extent
            else "decision.html"
        )


KINDS: dict[str, Callable[[Claim], Finding]] = {
    "count": Claim.count,
    "objects": Claim.objects,
    "share": Claim.share,
    "confidence": Claim.confidence,
    "exceptions": Claim.exceptions,
    "implication": Claim.implication,
    "unrefuted": Claim.unrefuted,
    "concept": Claim.concept,
    "extent": Claim.extent,
    "intent": Claim.intent,
}


def _implication_link(crosses: Crosses, premise: list[int], conclusion: list[int]) -> str:
    if max([*premise, *conclusion]) >= crosses.conditions:
        return "decision.html"
    return "implications.html" + implication_address(*map(crosses.attributes.named, (premise, conclusion)))


def _set(names: Sequence[str]) -> str:
    return "{" + ", ".join([*names[:MOST_NAMES], *"…" * (len(names) > MOST_NAMES)]) + "}" if names else "∅"


def _some(crosses: Crosses, objects: Objects) -> str:
    return f"{counted(objects.bit_count(), 'object')} ({listed(crosses.names_of(objects), 5)})"


def _require_same(noun: str, typed: Sequence[str], found: Sequence[str]) -> None:
    lacking = [name for name in found if name not in typed]
    surplus = [name for name in typed if name not in found]
    faults = [f"{verb} {listed(names, 5)}" for verb, names in (("also has", lacking), ("lacks", surplus)) if names]
    if faults:
        raise InputError(f"the {noun} is not as the text says: it {', and '.join(faults)}.")
