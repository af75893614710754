"""Links such as `[68](#objects: island = Dream)`, which state something about a context or ask for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.core.vocabulary import UnknownWord, Vocabulary
from fcareport.report.browser.addresses import concept_address, implication_address, objects_address, rule_address
from fcareport.report.notes.facts import Crosses, Objects, as_bits
from fcareport.report.notes.library import is_external
from fcareport.report.notes.numbers import (
    percentage,
    rules_out_more,
    says_all,
    speaks_of_the_known,
    states_count,
    states_share,
)
from fcareport.report.outputs import CitedShare
from fcareport.support.messages import InputError, counted, listed, quoted, suggestion
from fcareport.support.phrases import Phrase, number_text

_CLAIM = re.compile(r"(?s)([^#]*)#\s*([A-Za-z]+)\s*[:：](.*)")
_MISTYPED_CLAIM = re.compile(r"(?s)(?:([^#:?]*?)\s*([#＃:\s]))??\s*([A-Za-z]+)(\s*[:：=]|\s)(.*)")
MOST_NAMES = 40
MORE_COULD = Phrase("(known; it could be up to %(most)s)")
AMONG_KNOWN = Phrase("(among %(known)s known; %(unknown)s left out)")
ONLY_IN_TABLE = Phrase("(in this table; the exploration has not confirmed it)")
SO_FAR = Phrase("(as far as is known)")


class ClaimAddress(NamedTuple):
    """The parts of `path#kind: subject`."""

    path: str
    kind: str
    subject: str


class ClaimResult(NamedTuple):
    """What the page shows for a claim that holds."""

    text: str
    """Stands in the link if the author left that empty."""
    link: str
    """The address of the evidence, from the report's folder."""
    caveat: str = ""
    """Follows the link where unknown cells could change the result."""


@dataclass(frozen=True)
class Claim:
    """One claim. Each public method checks it as one kind, and raises `InputError` if the data do not bear it out."""

    subject: str
    text: str
    """The words in the link's brackets."""
    given: Crosses
    """The table with its unknown cells, on which implications are judged."""
    working: Crosses
    """The table in which objects are counted: the given one, unless the author chose a completion."""
    count_of: Callable[[str], tuple[int, str]]
    """Gives a count of the report by its name, and its page."""
    translations: NullTranslations
    shares: Sequence[CitedShare] = ()
    """Those of the report's findings."""
    is_explored: bool = False
    """After an exploration, a reader takes an implication for a law of all objects."""

    def count(self) -> ClaimResult:
        count, page = self.count_of(self.subject.strip())
        return ClaimResult(self._checked_number(count), page)

    def objects(self) -> ClaimResult:
        extent, possible = self._extent(), self._possible_extent()
        return self._count(extent.bit_count(), possible.bit_count(), self._objects_link())

    def share(self) -> ClaimResult:
        attributes = self.working.attributes.read(self.subject)
        link = "concepts.html" + objects_address(self.working.attributes.named(attributes))
        return self._share([], attributes, link)

    def concept(self) -> ClaimResult:
        working, extent = self.working, self._extent()
        if not extent:
            raise InputError(f"no object has {quoted(self.subject.strip())}, as far as is known.")
        objects, attributes = working.names_of(extent), working.attributes.named(working.intent(extent))
        is_open = self._possible_extent() != extent or self._possibly_shared(extent)
        return ClaimResult(f"({_set(objects)}, {_set(attributes)})", self._objects_link(), self._caveat_if(is_open))

    def extent(self) -> ClaimResult:
        working, extent = self.working, self._extent()
        names, others = working.names_of(extent), self._possible_extent() & ~extent
        if self.text:
            _require_same("extent", working.objects.named(working.objects.read(self.text)), names)
            if others:
                raise InputError(f"the extent is not certain: it could also have {_described(working, others)}.")
        return ClaimResult(_set(names), self._objects_link(), self._caveat_if(others))

    def intent(self) -> ClaimResult:
        """Check the intent of the subject's objects or, if it names attributes, their closure."""
        working = self.working
        objects, premise = self._objects_or_attributes()
        intent = working.intent(objects)
        unsure = self._possibly_shared(objects)
        if premise is not None:
            unsure += [m for m in intent if working.certainty.doubters(premise, 1 << m)]
        if self.text:
            typed = working.attributes.read(self.text)
            decisions = [m for m in typed if m >= working.conditions and not objects & ~working.extent([m])]
            _require_same("intent", working.attributes.named(typed), working.attributes.named(intent + decisions))
            if premise is not None:
                unsure += [m for m in decisions if working.certainty.doubters(premise, 1 << m)]
            if unsure:
                names = listed(working.attributes.named(unsure), 5)
                raise InputError(f"the intent is not certain: unknown cells decide whether it has {names}.")
        link = _concept_link(working, intent) if premise is None else self._objects_link()
        return ClaimResult(_set(working.attributes.named(intent)), link, self._caveat_if(unsure))

    def confidence(self) -> ClaimResult:
        premise, conclusion = self.working.attributes.read_implication(self.subject)
        result = self._share(premise, conclusion, _rule_link(self.working, premise, conclusion))
        part, whole, _ = self.working.certainty.share(as_bits(premise), as_bits(conclusion))
        if part == whole:  # A confidence of 100% states an implication.
            is_qualified = result.caveat and self.working is self.given  # A caveat does not cover guessed cells.
            if not is_qualified or (says_all(self.text) and not speaks_of_the_known(self.text)):
                self.implication()
            self.unrefuted()
        return result

    def finding(self) -> ClaimResult:
        """Check a share of the first page. Its conditions may cut a column where no attribute does."""
        names = [f"{share.given} → {share.then}" for share in self.shares]
        place = Vocabulary(names, "finding").find(self.subject.replace("->", "→"))
        if place is None:
            advice = f"It has {listed(names[::2])}." if names else "It has none."
            raise InputError(f"the report has no finding {quoted(self.subject.strip(), 200)}. {advice}")
        share = self.shares[place]
        return ClaimResult(self._checked_share(share.part, share.whole), f"index.html#{share.anchor}")

    def exceptions(self) -> ClaimResult:
        premise, conclusion = self.given.attributes.read_implication(self.subject)
        sides, judge = (as_bits(premise), as_bits(conclusion)), self.given.certainty
        count, most = judge.refuters(*sides).bit_count(), judge.doubters(*sides).bit_count()
        if count == 0 and not speaks_of_the_known(self.text):
            self._checked_number(count)
            self.implication()
        return self._count(count, most, self._implication(premise, conclusion).link)

    def unrefuted(self) -> ClaimResult:
        given = self.given
        premise, conclusion = given.attributes.read_implication(self.subject)
        if refuters := given.certainty.refuters(as_bits(premise), as_bits(conclusion)):
            raise InputError(
                f"{quoted(self.subject.strip(), 200)} does not hold: it fails for {_described(given, refuters)}."
            )
        return self._implication(premise, conclusion)

    def implication(self) -> ClaimResult:
        result = self.unrefuted()
        sides = self.given.attributes.read_implication(self.subject)
        if doubters := self.given.certainty.doubters(*map(as_bits, sides)):
            raise InputError(
                f"{quoted(self.subject.strip(), 200)} is not certain: it rests on unknown cells of "
                f"{_described(self.given, doubters)}. To say that no exception is known, write #unrefuted."
            )
        premise, conclusion = map(as_bits, sides)
        if self.is_explored and conclusion & ~self.given.certainty.theory.closure(premise):
            return result._replace(caveat=ONLY_IN_TABLE().text(self.translations))
        return result

    def _extent(self) -> Objects:
        return self.working.extent(self.working.attributes.read(self.subject))

    def _possible_extent(self) -> Objects:
        """Return the objects that have the subject's attributes for some values of the unknown cells."""
        return self._extent() | self.working.certainty.might_have(as_bits(self.working.attributes.read(self.subject)))

    def _possibly_shared(self, objects: Objects) -> list[int]:
        """Return the conditions that all these objects could have, though not all are known to."""
        working, known = self.working, self.working.intent(objects)
        others = (m for m in range(working.conditions) if m not in known)
        return [m for m in others if not objects & ~working.certainty.might_have(1 << m)]

    def _objects_or_attributes(self) -> tuple[Objects, int | None]:
        """Return the objects that the subject names. If it names attributes, return their extent and them."""
        try:
            return as_bits(self.working.objects.read(self.subject)) or self.working.everything, None
        except UnknownWord as no_object:
            try:
                return self._extent(), as_bits(self.working.attributes.read(self.subject))
            except UnknownWord as no_attribute:
                raise (no_attribute if no_attribute.has_near_match else no_object) from None

    def _implication(self, premise: list[int], conclusion: list[int]) -> ClaimResult:
        given = self.given
        text = " → ".join(_set(given.attributes.named(side)) for side in (premise, conclusion))
        return ClaimResult(text, _implication_link(given, premise, conclusion))

    def _checked_number(self, count: int) -> str:
        """Check that the text states a count, and return that count as the page writes it."""
        if self.text and not states_count(self.text, count):
            raise InputError(f"the text says {quoted(self.text)}, but the data give {count:,}.")
        return number_text(count, self.translations)

    def _checked_share(self, part: int, whole: int, left_out: int = 0) -> str:
        """Check that the text states a share, and return that share as the page writes it."""
        if self.text and not states_share(self.text, part, whole):
            found = _described_share(part, whole, left_out)
            raise InputError(f"the text says {quoted(self.text)}, but the data give {found}.")
        return percentage(part, whole)

    def _count(self, known: int, most: int, link: str) -> ClaimResult:
        """Check a count of the objects that are known to qualify, where unknown cells could raise it to `most`."""
        text = self._checked_number(known)
        if most == known:
            return ClaimResult(text, link)
        if self._denies_more(known) and not states_count(self.text, most):
            raise self._not_certain(f"{known:,} for certain, and unknown cells could make it {most:,}")
        return ClaimResult(text, link, MORE_COULD(most=most).text(self.translations))

    def _share(self, premise: list[int], conclusion: list[int], link: str) -> ClaimResult:
        """Check the share of the premise's objects that have the conclusion, among those where both are known."""
        sides, judge = (as_bits(premise), as_bits(conclusion)), self.working.certainty
        part, whole, left_out = judge.share(*sides)
        if not whole:
            known = " of which all this is known" if left_out else ""
            raise InputError(f"{quoted(self.subject.strip(), 200)} applies to no object{known}, so there is no share.")
        text = self._checked_share(part, whole, left_out)
        if not left_out:
            return ClaimResult(text, link)
        highest = judge.rule_range(*sides).confidence[1].as_integer_ratio()
        if self._denies_more(part) and not states_share(self.text, *highest):
            found = _described_share(part, whole, left_out)
            raise self._not_certain(f"{found}, which could make it {percentage(*highest)}")
        caveat = AMONG_KNOWN(known=whole, unknown=left_out).text(self.translations)
        return ClaimResult(text, link, caveat)

    def _denies_more(self, known: int) -> bool:
        """Return whether the text must hold in every completion: it says "none", "only" or "at most"."""
        return bool(self.text) and not speaks_of_the_known(self.text) and (known == 0 or rules_out_more(self.text))

    def _not_certain(self, found: str) -> InputError:
        advice = 'To speak only of what is known, put the word "known" into the brackets.'
        return InputError(f"{quoted(self.text)} is not certain: the data give {found}. {advice}")

    def _caveat_if(self, is_open: object) -> str:
        """Return the caveat for a result that unknown cells leave open, and otherwise nothing."""
        return SO_FAR().text(self.translations) if is_open else ""

    def _objects_link(self) -> str:
        """Return the link to the objects with the subject's attributes. Those of a class need not form a concept."""
        working, attributes = self.working, self.working.attributes.read(self.subject)
        if _has_a_class(working, attributes):
            return "concepts.html" + objects_address(working.attributes.named(attributes))
        return _concept_link(working, working.intent(self._extent()))


KINDS: dict[str, Callable[[Claim], ClaimResult]] = {
    "count": Claim.count,
    "objects": Claim.objects,
    "share": Claim.share,
    "confidence": Claim.confidence,
    "finding": Claim.finding,
    "exceptions": Claim.exceptions,
    "implication": Claim.implication,
    "unrefuted": Claim.unrefuted,
    "concept": Claim.concept,
    "extent": Claim.extent,
    "intent": Claim.intent,
}


def claim_in(address: str) -> ClaimAddress | None:
    """Return the parts of a claim's address, or `None` for an ordinary link.

    A claim that lacks its # or its colon is still a claim, and is checked. `#concept=…` is an address within a report.
    """
    if found := _CLAIM.fullmatch(address):
        return None if is_external(found[1]) else ClaimAddress(*found.groups())
    return _mistyped_claim_in(address)


def _mistyped_claim_in(address: str) -> ClaimAddress | None:
    if not (found := _MISTYPED_CLAIM.fullmatch(address)):
        return None
    path, mark, kind, sign, subject = found.groups("")
    is_link_to_a_concept = (mark, kind, sign) == ("#", "concept", "=")
    is_name_with_a_space = sign.isspace() and mark != "#"
    if path.startswith("/") or is_link_to_a_concept or is_name_with_a_space:
        return None
    is_misspelt = ":" in sign and subject.startswith(" ") and suggestion(kind, KINDS)
    return ClaimAddress(path, kind, subject) if kind.lower() in KINDS or is_misspelt else None


def _implication_link(crosses: Crosses, premise: list[int], conclusion: list[int]) -> str:
    """Return the link to the test of an implication. The test knows no classes, so with one the rule is counted."""
    if _has_a_class(crosses, premise + conclusion):
        return _rule_link(crosses, premise, conclusion)
    named = crosses.attributes.named
    return "implications.html" + implication_address(named(premise), named(conclusion))


def _rule_link(crosses: Crosses, premise: list[int], conclusion: list[int]) -> str:
    named = crosses.attributes.named
    return "implications.html" + rule_address(named(premise), named(conclusion))


def _concept_link(crosses: Crosses, intent: list[int]) -> str:
    return "concepts.html" + concept_address(crosses.attributes.named(intent))


def _has_a_class(crosses: Crosses, attributes: list[int]) -> bool:
    return any(m >= crosses.conditions for m in attributes)


def _set(names: Sequence[str]) -> str:
    """Return the names in braces. A long set is cut short."""
    if not names:
        return "∅"
    shown = list(names[:MOST_NAMES])
    if len(names) > MOST_NAMES:
        shown.append("…")
    return "{" + ", ".join(shown) + "}"


def _described(crosses: Crosses, objects: Objects) -> str:
    """Return the number of these objects and the first few names, for a message."""
    return f"{counted(objects.bit_count(), 'object')} ({listed(crosses.names_of(objects), 5)})"


def _described_share(part: int, whole: int, left_out: int) -> str:
    """Return a share with its counts, for a message."""
    share = f"{part:,} of {whole:,}, or {percentage(part, whole)}"
    return f"{share}, without {counted(left_out, 'object')} with unknown cells" if left_out else share


def _require_same(noun: str, typed: Sequence[str], found: Sequence[str]) -> None:
    """Raise `InputError` unless the author typed just the names that were found."""
    not_typed = [name for name in found if name not in typed]
    not_found = [name for name in typed if name not in found]
    faults = []
    if not_typed:
        faults.append(f"also has {listed(not_typed, 5)}")
    if not_found:
        faults.append(f"lacks {listed(not_found, 5)}")
    if faults:
        raise InputError(f"the {noun} is not as the text says: it {', and '.join(faults)}.")
