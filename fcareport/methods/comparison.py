"""What differs between two contexts on the same attributes. Our own.

Concepts are those of the known crosses. A counterexample is an object that is known to break an implication.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.basis import Basis, canonical_basis
from fcareport.core.bits import Bits, bits_of, is_subset, members
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.core.scales import Block
from fcareport.methods.background import Background, select_blocks
from fcareport.methods.certainty import Certainty, Status
from fcareport.methods.lattice_similarity import lattice_similarity
from fcareport.support.limits import Limits

LEAST_IN_PLACE = 0.9
"""Row numbers serve as names if this share of the rows that both tables have is still under the same number."""


class Fate(StrEnum):
    KEPT = "kept"
    LOST = "lost"
    GAINED = "gained"
    NEITHER = "neither"
    """An intent of the two contexts together, but of neither alone."""


class Breach(NamedTuple):
    """An implication of one context's basis that the other context refutes."""

    premise: Bits
    conclusion: Bits
    support: int
    counterexamples: Bits
    """Objects of the other context."""
    lacking: Bits
    """The attributes of the conclusion that some counterexample is known to lack."""


class Cause(NamedTuple):
    """Why an intent of one context is none of the other."""

    objects: Bits
    """Its objects that lack something which comes with these attributes in the other context."""
    is_certain: bool
    """Whether the two contexts differ here whatever their unknown cells are."""


class ChangedCell(NamedTuple):
    first_object: int
    second_object: int
    attribute: int


@dataclass(frozen=True, eq=False)
class ContextComparison:
    """Two contexts with the same attributes and scales. Its results raise `LimitReached`."""

    first: Context
    second: Context
    blocks: Sequence[Block]
    limits: Limits

    def select(self, attributes: Sequence[int]) -> "ContextComparison":
        first, second = (side.select(None, attributes, keep_subscripts=True) for side in (self.first, self.second))
        return replace(self, first=first, second=second, blocks=select_blocks(self.blocks, attributes))

    @cached_property
    def together(self) -> Context:
        """The second context's rows under the first's. Every intent of either is an intent of this."""
        first, second = self.first, self.second
        crosses, unknown = np.vstack([first.crosses, second.crosses]), np.vstack([first.unknown, second.unknown])
        return Context(first.objects + second.objects, first.attributes, crosses, unknown)

    @cached_property
    def lattice(self) -> Lattice:
        return concept_lattice(self.together, self.limits)

    @cached_property
    def background(self) -> Background:
        return Background(self.together, self.blocks)

    @cached_property
    def _intents(self) -> list[dict[Bits, None]]:
        """The intents of each context, as an ordered set."""
        return [dict.fromkeys(concept_lattice(side, self.limits).intents) for side in (self.first, self.second)]

    @cached_property
    def _judges(self) -> list[Certainty]:
        return [Certainty(side, self.blocks) for side in (self.first, self.second)]

    @cached_property
    def kept(self) -> list[Bits]:
        return [intent for intent in self._intents[0] if intent in self._intents[1]]

    @cached_property
    def lost(self) -> list[Bits]:
        return [intent for intent in self._intents[0] if intent not in self._intents[1]]

    @cached_property
    def gained(self) -> list[Bits]:
        return [intent for intent in self._intents[1] if intent not in self._intents[0]]

    @property
    def similarity(self) -> float:
        return lattice_similarity(self._intents[0].keys(), self._intents[1].keys())

    def fate(self, intent: Bits) -> Fate:
        if intent in self._intents[0]:
            return Fate.KEPT if intent in self._intents[1] else Fate.LOST
        return Fate.GAINED if intent in self._intents[1] else Fate.NEITHER

    def counts(self, intent: Bits) -> tuple[int, int]:
        """Return how many objects of each context are known to have these attributes."""
        return self.first.extent(intent).bit_count(), self.second.extent(intent).bit_count()

    def cause(self, intent: Bits) -> Cause:
        """Return the cause of a lost intent among the first's objects, or of a gained one among the second's."""
        own, other = self._judges if self.fate(intent) is Fate.LOST else self._judges[::-1]
        comes_along = other.context.intent(other.context.extent(intent)) & ~intent
        is_certain = any(
            own.refuters(intent, 1 << m) and other.status(intent, 1 << m) is Status.CERTAIN
            for m in members(comes_along)
        )
        objects = own.context.extent(intent) & ~own.context.extent(comes_along)
        return Cause(objects & own.refuters(intent, comes_along) or objects, is_certain)

    @cached_property
    def broken(self) -> list[Breach]:
        """The implications of the first's basis to which the second has a counterexample."""
        return _breaches(canonical_basis(self.first, self.limits), self._judges[1])

    @cached_property
    def new(self) -> list[Breach]:
        """The implications of the second's basis to which the first has a counterexample."""
        return _breaches(canonical_basis(self.second, self.limits), self._judges[0])


def _breaches(basis: Basis, other: Certainty) -> list[Breach]:
    breaches, possible = [], other.possible.columns
    for premise, conclusion, support in basis:
        if objects := other.refuters(premise, conclusion):
            lacking = bits_of(m for m in members(conclusion) if not is_subset(objects, possible[m]))
            breaches.append(Breach(premise, conclusion, support, objects, lacking or conclusion))
    return breaches


def common_objects(first: Context, second: Context) -> list[tuple[int, int]]:
    """Return the places of the objects whose name each context has exactly once."""
    in_first, in_second = Counter(first.objects), Counter(second.objects)
    place = {name: h for h, name in enumerate(second.objects)}
    return [(g, place[name]) for g, name in enumerate(first.objects) if in_first[name] == in_second[name] == 1]


def have_rows_moved(first: Context, second: Context) -> bool:
    """Return whether the objects are only numbered, and equal rows stand under different numbers."""
    if any(name != str(number) for side in (first, second) for number, name in enumerate(side.objects, 1)):
        return False
    ours, theirs = first.row_strings(), second.row_strings()
    in_place = sum(one == other for one, other in zip(ours, theirs, strict=False))
    return in_place < LEAST_IN_PLACE * (Counter(ours) & Counter(theirs)).total()


def changed_cells(first: Context, second: Context, common: Sequence[tuple[int, int]]) -> list[ChangedCell]:
    """Return the cells in which the common objects differ. A cell that is unknown in only one context does."""
    ours, theirs = [g for g, _ in common], [h for _, h in common]
    differs = (first.crosses[ours] != second.crosses[theirs]) | (first.unknown[ours] != second.unknown[theirs])
    return [ChangedCell(*common[row], m) for row, m in np.argwhere(differs).tolist()]
