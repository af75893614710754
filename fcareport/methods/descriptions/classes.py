"""The best few descriptions of each class, and how they fare on objects that the search did not see.

Standard: subgroup discovery (Klösgen, 1996; Wrobel, 1997). Our own: so that they are no copies of each other, each
further description of a class uses none of the columns of the earlier ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.compiled import OPERATIONS_PER_STEP
from fcareport.core.context import Context
from fcareport.methods.copied_rows import without_copies
from fcareport.methods.descriptions.candidates import Candidates
from fcareport.methods.descriptions.chance import LEVEL, held_out_tail
from fcareport.methods.descriptions.features import Condition, Feature, features_of
from fcareport.methods.descriptions.search import DescriptionSearch
from fcareport.reading.dataset import Dataset
from fcareport.support.limits import LimitReached, Limits

MOST_DESCRIPTIONS = 3
LEAST_RELATIVE_QUALITY = 1 / 3
"""A further description needs this share of the best one's quality."""
FOLDS = 5
MOST_VALIDATED = 5_000
"""Of a larger table, a seeded sample of so many objects is cross-validated."""
CELLS_PER_STEP = 5
CELLS_PER_CLASS = 50_000
"""What describing a class costs besides the cells of the table."""
FURTHER_PART, VALIDATION_PART = 8, 40
"""A further search, and one in a fold, may do this part of the work of a class's first search."""


class HeldOut(NamedTuple):
    """Over all folds: the held-out objects that the search's result matched, and those of them in the class."""

    matched: int
    right: int
    size: int
    """All held-out objects in the class."""
    objects: int

    @property
    def confidence(self) -> float | None:
        return self.right / self.matched if self.matched else None

    @property
    def p(self) -> float:
        """The probability that a search in pure noise does at least as well."""
        return held_out_tail(self.right, self.matched, self.size, self.objects)


@dataclass(frozen=True)
class Description:
    decision: int
    conditions: tuple[Condition, ...]
    matched: int
    right: int
    """The matched objects that are in the class."""
    size: int
    """Of the class."""
    objects: int
    """Those of which it is known whether they are in the class. No others are counted."""
    held_out: HeldOut
    unknown_inside: int
    """The objects of the class that could match if their missing values were known."""
    unknown_outside: int
    """The further objects that could both match and be outside the class, if their values and classes were known."""
    may_be_chance: bool = True

    @property
    def confidence(self) -> float:
        return self.right / self.matched

    @property
    def coverage(self) -> float:
        return self.right / self.size

    @property
    def base_rate(self) -> float:
        return self.size / self.objects

    @property
    def lift(self) -> float:
        return self.confidence / self.base_rate

    @property
    def quality(self) -> float:
        return (self.right - self.matched * self.base_rate) / self.objects


@dataclass(frozen=True)
class ClassDescriptions:
    by_decision: dict[int, list[Description]]
    """The best first. Where the steps do not suffice for all classes, only the largest are here."""
    stopped: LimitReached | None
    """Why some class is missing, or why better descriptions may exist at the deciles."""

    def __iter__(self) -> Iterator[Description]:
        return (description for found in self.by_decision.values() for description in found)


def describe_classes(dataset: Dataset, limits: Limits) -> ClassDescriptions:
    """The classes share the steps equally. Most of a class's share goes to the search for its best description."""
    features, decisions = features_of(dataset), dataset.decisions
    assert decisions
    cells = len(features) * len(decisions.objects)
    most = max(2, limits.steps * CELLS_PER_STEP // (cells + CELLS_PER_CLASS))
    chosen = sorted(np.argsort(-decisions.crosses.sum(axis=0), kind="stable")[:most].tolist())
    allowance = limits.steps * OPERATIONS_PER_STEP // (2 * max(2, len(chosen)))
    describer = _Describer(features, decisions, without_copies(dataset), allowance)
    found = {decision: describer.describe(decision) for decision in chosen}
    tests = sum(map(len, found.values()))
    for own in found.values():
        own[:] = [replace(description, may_be_chance=description.held_out.p * tests > LEVEL) for description in own]
    is_whole = describer.is_exhaustive and len(chosen) == len(decisions.attributes)
    return ClassDescriptions(found, None if is_whole else LimitReached("steps", limits))


def matching(conditions: Sequence[Condition]) -> Flags:
    return np.asarray(np.logical_and.reduce([condition.matches() for condition in conditions]))


class _Describer:
    def __init__(self, features: Sequence[Feature], decisions: Context, evidence: Indices, allowance: int) -> None:
        self.features, self.decisions, self.allowance = features, decisions, allowance
        self.sample = np.random.default_rng(0).permutation(evidence)[:MOST_VALIDATED]
        self.sampled = {feature: feature.select(self.sample) for feature in features}
        self.is_exhaustive = True

    def describe(self, decision: int) -> list[Description]:
        inside, outside = self._sides(decision, slice(None))
        features, found = list(self.features), list[Description]()
        while features and len(found) < MOST_DESCRIPTIONS:
            allowance = self.allowance // FURTHER_PART if found else self.allowance
            search = DescriptionSearch(Candidates(features), inside, outside, allowance)
            conditions = search.run(is_leading=not found)
            self.is_exhaustive &= search.is_exhaustive or bool(found)
            if not conditions:
                break
            right, wrong = _count_matches(conditions, inside, outside)
            counts = right + wrong, right, len(inside), len(inside) + len(outside)
            held_out = self._cross_validate(features, decision, is_leading=not found)
            description = Description(decision, conditions, *counts, held_out, *self._unknown(decision, conditions))
            if found and description.quality < LEAST_RELATIVE_QUALITY * found[0].quality:
                break
            found.append(description)
            used = {condition.feature for condition in conditions}
            features = [feature for feature in features if feature not in used]
        return sorted(found, key=lambda description: -description.quality)

    def _unknown(self, decision: int, conditions: Sequence[Condition]) -> tuple[int, int]:
        """Count the objects that could match besides those counted: inside the class, and perhaps outside it."""
        might_match = np.logical_and.reduce([condition.might_match() for condition in conditions])
        is_counted = matching(conditions) & ~self.decisions.unknown[:, decision]
        is_open, is_inside = might_match & ~is_counted, self.decisions.crosses[:, decision]
        return int((is_open & is_inside).sum()), int((is_open & ~is_inside).sum())

    def _cross_validate(self, features: Sequence[Feature], decision: int, is_leading: bool) -> HeldOut:
        """Repeat the search over the same features without each fold, and apply its result to that fold."""
        candidates = Candidates([self.sampled[feature] for feature in features])
        inside, outside = self._sides(decision, self.sample)
        matched = right = 0
        for fold in range(FOLDS):
            (seen_inside, held_inside), (seen_outside, held_outside) = _split(inside, fold), _split(outside, fold)
            search = DescriptionSearch(candidates, seen_inside, seen_outside, self.allowance // VALIDATION_PART)
            if conditions := search.run(is_leading):
                counts = _count_matches(conditions, held_inside, held_outside)
                matched, right = matched + sum(counts), right + counts[0]
        return HeldOut(matched, right, len(inside), len(inside) + len(outside))

    def _sides(self, decision: int, among: Indices | slice) -> tuple[Indices, Indices]:
        """The places, among these objects, of those known to be inside the class and of those known to be outside."""
        is_inside, is_unknown = self.decisions.crosses[among, decision], self.decisions.unknown[among, decision]
        return np.flatnonzero(is_inside), np.flatnonzero(~is_inside & ~is_unknown)


def _count_matches(conditions: Sequence[Condition], inside: Indices, outside: Indices) -> tuple[int, int]:
    matches = matching(conditions)
    return int(matches[inside].sum()), int(matches[outside].sum())


def _split(objects: Indices, fold: int) -> tuple[Indices, Indices]:
    """The objects are in random order already, so they are dealt out in turn."""
    is_held = np.arange(len(objects)) % FOLDS == fold
    return objects[~is_held], objects[is_held]
