"""What holds whatever the unknown cells are. Standard.

With □ deriving through known crosses and ◇ through crosses and unknown cells, A → B holds in every completion exactly
when B \\ A ⊆ A^◇□, and in at least one exactly when B ⊆ A^□◇.

A missing value of a scaled column ranges over the values of its scale, not over all subsets of its attributes. The
first formula then needs B less the closure of A under the scales, and no object has a set that the scales rule out.

Knowledge ties the unknown cells of a row to each other. The formulas then only narrow down the objects, and the
theory decides for each row whose unknown cells are tied.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fcareport.core.bits import Bits, Flags, Indices, bits_of, lowest, members, to_bits, to_flags, union
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.background import Background
from fcareport.methods.theory import Sides, Theory
from fcareport.methods.tied_rows import TiedRows

if TYPE_CHECKING:
    from fcareport.core.lattice import Lattice


class Status(StrEnum):
    """Of an implication or a rule: whether it holds in every completion, in some, or in none."""

    CERTAIN = "certain"
    DEPENDS = "depends"
    REFUTED = "refuted"
    ABOUT_UNKNOWN = "about unknown cells"
    """It names a column m? of the treatment `extend`, which no completion has."""


STATUSES = tuple(Status)


class ConceptStatus(StrEnum):
    ALWAYS = "always"
    MAY_CHANGE = "may change"
    USES_A_GUESS = "uses a guess"


class Gap(NamedTuple):
    """One thing that is not known of an object: a cell, or a value with all the attributes of its column."""

    object: int
    attributes: Bits


class Gaps(NamedTuple):
    first: list[Gap]
    """In the order of the table."""
    total: int


class Share(NamedTuple):
    """Of the objects with a premise, those with a conclusion, counted where all of both is known."""

    part: int
    whole: int
    left_out: int
    """The objects that have the premise or might have it, and have an unknown cell on either side."""


class RuleRange(NamedTuple):
    """The least and the greatest support and confidence of a rule in any completion."""

    support: tuple[int, int]
    confidence: tuple[Fraction, Fraction]

    def status(self, least: int, min_confidence: Decimal) -> Status:
        """Whether the rule reaches both thresholds. One completion has both least figures, and one both greatest."""
        reaches = [
            support >= least and confidence >= Fraction(min_confidence)
            for support, confidence in zip(self.support, self.confidence, strict=True)
        ]
        return Status.CERTAIN if all(reaches) else Status.DEPENDS if any(reaches) else Status.REFUTED


@dataclass(frozen=True, eq=False)
class Certainty:
    """Judges statements about an incomplete context, in which the cells that the knowledge forces are filled."""

    context: Context
    blocks: Sequence[Block] = ()
    knowledge: Sequence[Sides] = ()
    """Implications that every completion respects."""

    @cached_property
    def theory(self) -> Theory:
        return Theory(len(self.context.attributes), self.blocks, self.knowledge)

    @cached_property
    def _tied(self) -> TiedRows:
        return TiedRows(self.context, self.blocks, self.theory)

    @cached_property
    def background(self) -> Background:
        return Background(self.context, self.blocks)

    @cached_property
    def sure(self) -> Context:
        """The crosses of every completion."""
        return self.context.filled(to_flags([self.background.always], len(self.context.attributes)))

    @cached_property
    def possible(self) -> Context:
        """The crosses of some completion."""
        can_occur = [self.background.is_possible(1 << m) for m in range(len(self.context.attributes))]
        return self.context.filled(np.array(can_occur, np.bool_))

    @cached_property
    def _incomplete_attributes(self) -> Bits:
        return bits_of(np.flatnonzero(self.context.unknown.any(axis=0)))

    def might_have(self, attributes: Bits, among: Bits | None = None) -> Bits:
        """The objects that have all these attributes in some completion. Asking `among` a few is quicker."""
        objects = self.possible.extent(attributes)
        if among is not None:
            objects &= among
        if not objects or not self.background.is_possible(attributes):
            return 0
        return union(self._tied.able_to_have(objects, attributes)) if self._tied.objects else objects

    def doubters(self, premise: Bits, conclusion: Bits) -> Bits:
        """The objects that break the implication in some completion."""
        return union(self._groups_of_doubters(premise, conclusion))

    def _groups_of_doubters(self, premise: Bits, conclusion: Bits) -> Iterable[Bits]:
        if not (tied := self._tied).objects:
            return [self._suspects(premise, conclusion)]
        tied_part, free_part = conclusion & tied.attributes, conclusion & ~tied.attributes
        return chain(
            tied.able_to_have(self._suspects(premise, free_part), premise),
            tied.able_to_break(self._suspects(premise, tied_part), premise, tied_part),
        )

    def _suspects(self, premise: Bits, conclusion: Bits) -> Bits:
        """The doubters, and perhaps some tied objects more."""
        holders = self.possible.extent(premise)
        return holders and holders & ~self.sure.extent(conclusion & ~self.background.closure(premise))

    def refuters(self, premise: Bits, conclusion: Bits) -> Bits:
        """The objects that break the implication in every completion."""
        holders = self.sure.extent(premise)
        return holders and holders & ~self.might_have(conclusion, among=holders)

    def status(self, premise: Bits, conclusion: Bits) -> Status:
        if not any(self._groups_of_doubters(premise, conclusion)):
            return Status.CERTAIN
        return Status.REFUTED if self.refuters(premise, conclusion) else Status.DEPENDS

    def statuses(self, premises: Flags, conclusions: Flags) -> Indices:
        """`status` of many implications at once, one in each row, as places in `STATUSES`."""
        from fcareport.methods.breakers import some_object  # A claim in a note should not wait for numba.

        at_stake = conclusions & ~self.background.closures(premises)[0]
        is_doubted = some_object(self.possible, premises, self.sure, at_stake, np.ones(len(premises), np.bool_))
        is_refuted = some_object(
            self.sure, premises, self.possible, conclusions, self.background.closures(conclusions)[1]
        )
        found: Indices = is_doubted.astype(np.uint8) + is_refuted
        if self._tied.objects:
            unsure = is_doubted & ~is_refuted
            statuses = map(self.status, to_bits(premises[unsure]), to_bits(conclusions[unsure]))
            found[unsure] = list(map(STATUSES.index, statuses))
        return found

    def deciding(self, premise: Bits, conclusion: Bits, most: int) -> Gaps:
        """The gaps whose value can decide whether their object breaks the implication.

        One in the premise can excuse any doubter. One in the conclusion matters only if the object can have both sides.
        """
        doubters = self.doubters(premise, conclusion)
        incomplete = self._incomplete_attributes if doubters else 0
        could_confirm = doubters and self.might_have(premise | conclusion, among=doubters)
        affected = dict.fromkeys(members(premise & ~self.background.always & incomplete), doubters)
        for m in members(conclusion & ~premise & incomplete):
            affected[m] = could_confirm and could_confirm & self.doubters(premise, 1 << m)
        objects_of: dict[Bits, Bits] = {}
        for m, objects in affected.items():
            column = self.background.column_of(m)
            objects_of[column] = objects_of.get(column, 0) | objects & self.context.unknown_columns[m]
        gaps = [Gap(g, column) for column, objects in objects_of.items() for g in _first(objects, most)]
        gaps.sort(key=lambda gap: (gap.object, lowest(gap.attributes)))
        return Gaps(gaps[:most], sum(objects.bit_count() for objects in objects_of.values()))

    def share(self, premise: Bits, conclusion: Bits) -> Share:
        """Return the confidence of a rule among the objects of which both its sides are known."""
        known = self.context.known(premise | conclusion)
        holders = self.context.extent(premise) & known
        left_out = self.might_have(premise) & ~known
        return Share((holders & self.context.extent(conclusion)).bit_count(), holders.bit_count(), left_out.bit_count())

    def rule_range(self, premise: Bits, conclusion: Bits) -> RuleRange:
        """Where no object has the premise, the confidence counts as 1."""
        both = premise | conclusion
        fewest, most = self.sure.extent(both).bit_count(), self.might_have(both).bit_count()
        worst = _confidence(fewest, self.doubters(premise, conclusion).bit_count())
        best = _confidence(most, self.refuters(premise, conclusion).bit_count())
        return RuleRange((fewest, most), (worst, best))

    def concept_status(self, extent: Bits, intent: Bits) -> ConceptStatus:
        """Of a concept of some filling of the context."""
        if extent & ~self.sure.extent(intent):
            return ConceptStatus.USES_A_GUESS
        stays = self.might_have(intent) == extent and self.possible.intent(extent) == intent
        return ConceptStatus.ALWAYS if stays else ConceptStatus.MAY_CHANGE

    def surviving(self, sure: "Lattice", possible: "Lattice") -> list[Bits]:
        """The intents of the concepts of every completion, from the lattices of `self.sure` and `self.possible`.

        They are the concepts that both have. Only the bottom one can have an intent that the scales rule out.
        """
        if self._tied.objects:
            return [b for b in sure.intents if self.concept_status(self.sure.extent(b), b) is ConceptStatus.ALWAYS]
        support = dict(zip(possible.intents, possible.support.tolist(), strict=True))
        *upper, (bottom, _) = zip(sure.intents, sure.support.tolist(), strict=True)
        found = [intent for intent, count in upper if support.get(intent) == count]
        return found + [bottom] * (self.concept_status(self.sure.extent(bottom), bottom) is ConceptStatus.ALWAYS)


@dataclass(frozen=True, eq=False)
class Doubt:
    """Judges the implications and rules of a working context against the incomplete one that it came from."""

    certainty: Certainty
    origins: Sequence[int]
    """The original index of each working attribute. An added column m? points to m, and follows all originals."""

    def original(self, premise: Bits, conclusion: Bits) -> tuple[Bits, Bits] | None:
        """Both sides in the numbering of the incomplete context, or `None` if one names an added column."""
        width = len(self.certainty.context.attributes)
        if (premise | conclusion).bit_length() > width:
            return None
        if len(self.origins) >= width:
            return premise, conclusion
        return bits_of(self.origins[m] for m in members(premise)), bits_of(self.origins[m] for m in members(conclusion))

    def status(self, premise: Bits, conclusion: Bits) -> Status:
        sides = self.original(premise, conclusion)
        return self.certainty.status(*sides) if sides else Status.ABOUT_UNKNOWN

    def statuses(self, premises: Flags, conclusions: Flags) -> Indices:
        """`status` of many implications at once, one in each row, as places in `STATUSES`."""
        width = len(self.certainty.context.attributes)
        sides = np.zeros((2, len(premises), width), np.bool_)
        sides[0][:, self.origins[:width]], sides[1][:, self.origins[:width]] = (
            premises[:, :width],
            conclusions[:, :width],
        )
        names_added = (premises | conclusions)[:, width:].any(axis=1)
        return np.where(names_added, STATUSES.index(Status.ABOUT_UNKNOWN), self.certainty.statuses(*sides))

    def deciding(self, premise: Bits, conclusion: Bits, most: int) -> Gaps:
        """The gaps are in the numbering of the incomplete context."""
        sides = self.original(premise, conclusion)
        return self.certainty.deciding(*sides, most) if sides else Gaps([], 0)

    def rule_range(self, premise: Bits, conclusion: Bits) -> RuleRange | None:
        """`None` where the status is `ABOUT_UNKNOWN`."""
        sides = self.original(premise, conclusion)
        return sides and self.certainty.rule_range(*sides)


@dataclass(frozen=True, eq=False)
class DecisionDoubt:
    """Judges decision rules as implications of the incomplete conditions with the incomplete decisions beside them."""

    conditions: Doubt
    decisions: Context

    @cached_property
    def certainty(self) -> Certainty:
        given = self.conditions.certainty
        return Certainty(given.context.beside(self.decisions), given.blocks, given.knowledge)

    def status(self, premise: Bits, decision: int) -> Status:
        sides = self._original(premise, decision)
        return self.certainty.status(*sides) if sides else Status.ABOUT_UNKNOWN

    def deciding(self, premise: Bits, decision: int, most: int) -> Gaps:
        """The gaps are in the numbering of `certainty.context`."""
        sides = self._original(premise, decision)
        return self.certainty.deciding(*sides, most) if sides else Gaps([], 0)

    def _original(self, premise: Bits, decision: int) -> tuple[Bits, Bits] | None:
        sides = self.conditions.original(premise, 0)
        return sides and (sides[0], 1 << len(self.conditions.certainty.context.attributes) + decision)


def _confidence(confirming: int, breaking: int) -> Fraction:
    return Fraction(confirming, confirming + breaking) if breaking else Fraction(1)


def _first(objects: Bits, most: int) -> Iterator[int]:
    for _ in range(min(most, objects.bit_count())):
        yield lowest(objects)
        objects &= objects - 1
