"""Which contrasts to tell: the strongest that join columns not yet connected (after Chow and Liu, 1968)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import NamedTuple

from fcareport.core.bits import Indices
from fcareport.core.scales import Origin
from fcareport.methods.descriptions.features import Condition, Feature
from fcareport.methods.exact_test import TwoByTwo
from fcareport.methods.findings.contrasts import Contrast, Contrasts
from fcareport.methods.findings.dependence import Dependence, dependences
from fcareport.methods.findings.splits import sides_of, splits_of

MOST_FINDINGS = 7
MOST_SPLITS = 1_000
"""Of a wider table, the columns that split the objects most evenly are compared."""
RESTATING = 0.95
"""Above this strength, two columns say the same."""
STRONG_PAIRS, DEPENDENT = 200, 0.4
"""A column is tried as a function of others if it is in one of the strongest pairs, with at least this strength."""
LOPSIDED = 2
"""If one side of a split has more than so many times the objects of the other, a finding names the other."""


class Finding(NamedTuple):
    given: Condition
    then: Condition
    counts: TwoByTwo
    """Of all objects for which both columns are known: those that meet `given` and the others, and who meets `then`."""
    p: float
    """Without copies, and multiplied by the number of contrasts that were tried."""


@dataclass(frozen=True)
class Restatement:
    """A group of columns that say the same, in whole or in part."""

    features: list[Feature]
    """In the table's order."""
    example: Finding | Dependence
    """Two of its conditions that nearly the same objects meet, or a column that follows from others."""


@dataclass(frozen=True)
class Findings:
    found: list[Finding]
    restatements: list[Restatement]
    tried: int
    """The number of contrasts."""
    evidence: Indices
    """The objects that count in the test."""
    left_out: int
    """The number of columns for which there was no room."""


class _Groups:
    """Features, joined into ever larger groups."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self.of = {feature: frozenset([feature]) for feature in features}

    def join(self, first: Feature, second: Feature) -> bool:
        """Put both into one group, and return whether they were apart."""
        if second in self.of[first]:
            return False
        joined = self.of[first] | self.of[second]
        self.of |= dict.fromkeys(joined, joined)
        return True


def find(features: Sequence[Feature], evidence: Indices, outcomes: Collection[Origin] = ()) -> Findings:
    """Return the findings, the most telling first. A column among `outcomes` is named second in its findings."""
    splits, left_out = _splits(features)
    contrasts = Contrasts(splits, evidence)
    remaining = contrasts.by_pair()
    twins, strongest = _strongest(remaining)
    functions = list(dependences(_partners([*twins, *strongest]), evidence))
    groups = _Groups(features)
    for target, sources in functions:
        for source in sources:
            groups.join(target, source)
    for twin in twins:
        groups.join(*twin.features)
    restatements = _restatements(features, groups, twins, functions)

    derived = _derived(functions, outcomes)
    told = (c for c in chain(strongest, remaining) if derived.isdisjoint(c.features) and groups.join(*c.features))
    chosen = sorted(islice(told, MOST_FINDINGS), key=_interest, reverse=True)
    found = [_worded(contrast, outcomes) for contrast in chosen]
    return Findings(found, restatements, contrasts.tried, evidence, left_out)


def _splits(features: Sequence[Feature]) -> tuple[list[Condition], int]:
    """Return the splits to compare, in the table's order, and the number of features that had to be left out."""
    splits = {feature: own for feature in features if (own := splits_of(feature))}

    def smaller_side(feature: Feature) -> int:
        known = int((feature.value_of >= 0).sum())
        return max(min(size, known - size) for size in (int(split.matches().sum()) for split in splits[feature]))

    room, chosen = MOST_SPLITS, set()
    for feature in sorted(splits, key=smaller_side, reverse=True):
        if (room := room - len(splits[feature])) >= 0:
            chosen.add(feature)
    return [split for feature, own in splits.items() if feature in chosen for split in own], len(splits) - len(chosen)


def _strongest(contrasts: Iterator[Contrast]) -> tuple[list[Contrast], list[Contrast]]:
    """Take from contrasts of falling strength all that restate a column, and then the strongest others."""
    twins, others = list[Contrast](), list[Contrast]()
    for contrast in contrasts:
        (twins if contrast.strength > RESTATING else others).append(contrast)
        if len(others) == STRONG_PAIRS:
            break
    return twins, others


def _partners(contrasts: Sequence[Contrast]) -> dict[Feature, list[Feature]]:
    """Return for each feature with a strong contrast all that it has a contrast with, the strongest first."""
    partners = defaultdict(list)
    for first, second, strength, _ in contrasts:
        for own, other in ((first.feature, second.feature), (second.feature, first.feature)):
            if own in partners or strength >= DEPENDENT:
                partners[own].append(other)
    return partners


def _derived(functions: Sequence[Dependence], outcomes: Collection[Origin]) -> set[Feature]:
    """Return the categories that were made from two columns. A finding about their sources is plainer."""
    derived: set[Feature] = set()
    for target, sources in reversed(functions):
        is_category = not target.is_measurement and target.origin not in outcomes
        if is_category and (len(sources) > 1 or sources[0] in derived):
            derived.add(target)
    return derived


def _restatements(
    features: Sequence[Feature], groups: _Groups, twins: Sequence[Contrast], functions: Sequence[Dependence]
) -> list[Restatement]:
    """Return each group of several features with one example. That is a function if one covers the whole group."""
    restatements = []
    for group in dict.fromkeys(groups.of[feature] for feature in features if len(groups.of[feature]) > 1):
        own = sorted((f for f in functions if f.target in group), key=lambda function: -len(function.sources))
        twin = next((contrast for contrast in twins if contrast.first.feature in group), None)
        example = _worded(twin, ()) if twin and not (own and len(own[0].sources) + 1 == len(group)) else own[0]
        restatements.append(Restatement([feature for feature in features if feature in group], example))
    return restatements


def _interest(contrast: Contrast) -> float:
    """Return its strength, but half of it between two measurements: those often just grow with the object's size."""
    return contrast.strength / 2 if all(feature.is_measurement for feature in contrast.features) else contrast.strength


def _worded(contrast: Contrast, outcomes: Collection[Origin]) -> Finding:
    """Return the contrast in the direction that reads best, and if possible with the larger share first.

    A category is given before a yes/no column, that before numbers, and else the earlier column.
    """

    def lateness(split: Condition) -> tuple[bool, bool, bool, int]:
        feature = split.feature
        return feature.origin in outcomes, feature.is_measurement, feature.is_plain, feature.origin.place

    def clarity(finding: Finding) -> tuple[bool, bool, bool, bool, int]:
        counts = finding.counts
        rises = finding.given.operator != "<", finding.then.operator != "<"
        singles_out = counts.matched <= LOPSIDED * counts.others
        return counts.share > counts.others_share, singles_out, *rises, -counts.matched

    given, then = sorted((contrast.first, contrast.second), key=lateness)
    wordings = product(sides_of(given), sides_of(then))
    return max((Finding(*wording, _count(*wording), contrast.p) for wording in wordings), key=clarity)


def _count(given: Condition, then: Condition) -> TwoByTwo:
    is_known = (given.feature.value_of >= 0) & (then.feature.value_of >= 0)
    matched, others, is_right = given.matches() & is_known, ~given.matches() & is_known, then.matches()
    return TwoByTwo(*(int(flags.sum()) for flags in (matched, matched & is_right, others, others & is_right)))
