"""Reduction of a decision context. From the paper: [Liu], with theorem 3.2 corrected to "for every e".

Both kinds of reduct are defined by tests of one form: the conditions of a premise that a set D keeps must still shut
out certain objects. The paper has a test for each decision e, with premise e**. Granular reducts (standard) have one
for each object g, with premise g*. The three classes, the list of all reducts and the rules are our own.

An object takes no part in anything that concerns a decision which is unknown for it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Bits, bits_of, equal_classes, lowest, members, to_bits, union
from fcareport.core.context import Context
from fcareport.methods.reduct_search import SETS_PER_CHECK, PairMatrix, all_reducts, is_affordable
from fcareport.support.limits import Budget, LimitReached, Limits

INTRUDERS_PER_TEST = 50
"""Of the objects that break a test, so many are compared to find a small missed set."""


class Test(NamedTuple):
    """A demand on a reduct: no `excluded` object may have all that the reduct keeps of the premise."""

    owner: int
    """The decision or the object that the test stands for."""
    premise: list[int]
    excluded: Bits


class Verdict(NamedTuple):
    """Whether an attribute can leave a set. If not, `intruder` is an object that would slip into `owner`'s test."""

    attribute: int
    within: Bits
    owner: int | None = None
    intruder: int | None = None


class Rule(NamedTuple):
    premise: Bits
    decision: int
    support: int


class Conflict(NamedTuple):
    objects: list[int]
    """Objects that are equal in their conditions and decisions."""
    dissenters: Bits
    """The objects that have all these conditions but lack one of these decisions."""


@dataclass(frozen=True, eq=False)
class Reducts:
    """The reducts of one kind, with the steps that explain them."""

    necessity: list[Verdict]
    """Each attribute tested against all others (theorem 3.1)."""
    run: list[Verdict]
    """The paper's algorithm: each attribute in turn, tested against those still kept."""
    found: list[Bits]
    stopped: LimitReached | None
    """Why `found` may lack some reducts."""
    premises: Sequence[Bits]
    """The premise of each test, at the place of its owner."""
    matrix: PairMatrix | None
    """A row for each test's owner, and a column for the first of each group of equal objects. `None` if it is large."""

    def left_of(self, owner: int, verdict: Verdict) -> Bits:
        """Return what is left of a premise when the verdict's attribute leaves its set."""
        return self.premises[owner] & verdict.within & ~(1 << verdict.attribute)

    @property
    def core(self) -> Bits:
        return _kept(self.necessity)

    @property
    def greedy(self) -> Bits:
        return _kept(self.run)

    @property
    def relative(self) -> Bits | None:
        return None if self.stopped else union(self.found) & ~self.core

    @property
    def unnecessary(self) -> Bits | None:
        return None if self.stopped else ((1 << len(self.run)) - 1) & ~union(self.found)


@dataclass(frozen=True, eq=False)
class DecisionAnalysis:
    conditions: Context
    decisions: Context
    limits: Limits

    @cached_property
    def premises(self) -> list[Bits]:
        """e** for each decision e."""
        return [self.conditions.intent(extent) for extent in self.decisions.columns]

    @cached_property
    def outsiders(self) -> list[Bits]:
        """For each decision, the objects that are known to lack it."""
        return to_bits(~(self.decisions.crosses | self.decisions.unknown).T)

    @cached_property
    def classified(self) -> Bits:
        """The objects for which some decision is known."""
        return union([*self.decisions.columns, *self.outsiders])

    def decisions_with(self, attribute: int) -> list[int]:
        """Return the decisions e that have this attribute in e**."""
        return [e for e, premise in enumerate(self.premises) if premise >> attribute & 1]

    @cached_property
    def intruders(self) -> list[Bits]:
        """For each decision e, the objects of e*** that lack e."""
        pairs = zip(self.premises, self.outsiders, strict=True)
        return [self.conditions.extent(premise) & outsiders for premise, outsiders in pairs]

    @property
    def is_consistent(self) -> bool:
        return not any(self.intruders)

    @property
    def closures_tell_nothing(self) -> bool:
        """In an inconsistent table, whether every decision closes to all objects."""
        return not self.is_consistent and self.closure.greedy == 0

    @cached_property
    def closure(self) -> Reducts:
        """The reducts that keep each e***. For a consistent table these are the paper's.

        Decisions that no object has are tested last, so they are named only where no other needs the attribute.
        """
        tests = [
            Test(e, members(premise), self.outsiders[e] & ~self.conditions.extent(premise))
            for e, premise in enumerate(self.premises)
        ]
        matrix = self._matrix(tests)
        tests.sort(key=lambda test: not self.decisions.columns[test.owner])
        return _reducts(self.conditions, tests, self.premises, matrix, self.limits)

    @property
    def kept_for_empty_decisions(self) -> Bits:
        """The attributes that the paper's algorithm keeps only to rule out a decision that no object has."""
        kept = (step for step in self.closure.run if step.owner is not None and not self.decisions.columns[step.owner])
        return bits_of(step.attribute for step in kept)

    @cached_property
    def granular(self) -> Reducts:
        """The reducts that keep what each object's conditions imply. Raises `LimitReached`.

        An empty set in their matrix is a conflict.
        """
        self._check_size(len(self._groups))
        rows, extent = self.conditions.rows, self.conditions.extent
        tests = [Test(g, members(rows[g]), self._dissenters(g)) for g, *_ in self._groups]
        matrix = self._matrix(tests)
        for i, test in enumerate(tests):
            tests[i] = test._replace(excluded=test.excluded & ~extent(rows[test.owner]))
        return _reducts(self.conditions, tests, rows, matrix, self.limits)

    @property
    def leading(self) -> Reducts:
        """The reducts that say most: the paper's where the table is consistent, else the granular ones."""
        return self.closure if self.is_consistent else self.granular

    def conflicts(self) -> Iterator[Conflict]:
        """Yield each group of equal objects whose conditions do not determine its decisions. Raises `LimitReached`."""
        self._check_size(len(self._groups))
        for equal in self._groups:
            if others := self._dissenters(equal[0]) & self.conditions.extent(self.conditions.rows[equal[0]]):
                yield Conflict(equal, others)

    def rules(self, reduct: Bits) -> list[Rule]:
        """Return the decision rules of a reduct. Raises `LimitReached`.

        A rule starts as an object's conditions within the reduct. Each in turn is dropped if the decision still
        follows.
        """
        columns, rules = self.conditions.columns, {}
        rows = self.conditions.rows
        starts = {(rows[g] & reduct, e) for g, *_ in self._groups for e in members(self.decisions.rows[g])}
        self._check_size(len(starts))
        for start, e in starts:
            conditions = members(start)
            tails = _tails(columns, conditions, self.outsiders[e])
            if tails[0]:  # Even all these conditions let an outsider in.
                continue
            premise, extent = 0, self.conditions.all_objects
            for m, rest in zip(conditions, tails[1:], strict=True):
                if extent & rest:
                    premise |= 1 << m
                    extent &= columns[m]
            rules[premise, e] = Rule(premise, e, (extent & self.decisions.columns[e]).bit_count())
        return sorted(rules.values(), key=lambda rule: (rule.decision, -rule.support, rule.premise))

    def coverage(self, rules: Iterable[Rule]) -> list[Bits]:
        """Return for each decision, those of its objects to which one of its rules applies."""
        covered = [0] * len(self.decisions.attributes)
        for rule in rules:
            covered[rule.decision] |= self.conditions.extent(rule.premise) & self.decisions.columns[rule.decision]
        return covered

    @cached_property
    def _groups(self) -> list[list[int]]:
        """The objects with some known decision, grouped where both their conditions and their decisions are equal."""
        rows = to_bits(np.hstack([self.conditions.crosses, self.decisions.crosses, self.decisions.unknown]))
        return equal_classes(rows, members(self.classified))

    def _check_size(self, sets_of_objects: int) -> None:
        if sets_of_objects * len(self.conditions.objects) // 8 > self.limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", self.limits)

    def _matrix(self, tests: list[Test]) -> PairMatrix | None:
        """Return for each test and each object x that it must shut out, the attributes of the premise that x lacks."""
        if not is_affordable(len(tests) * len(self._groups), self.limits):
            return None
        objects, rows = [equal[0] for equal in self._groups], self.conditions.rows
        cells = [
            [premise & ~rows[x] if excluded >> x & 1 else None for x in objects]
            for premise, excluded in ((bits_of(test.premise), test.excluded) for test in tests)
        ]
        return PairMatrix([test.owner for test in tests], objects, cells, self.limits)

    def _dissenters(self, g: int) -> Bits:
        """Return the objects that are known to lack one of the decisions of g."""
        return union(self.outsiders[e] for e in members(self.decisions.rows[g]))


def _kept(verdicts: list[Verdict]) -> Bits:
    return sum(1 << verdict.attribute for verdict in verdicts if verdict.owner is not None)


def _tails(columns: list[Bits], attributes: list[int], objects: Bits) -> list[Bits]:
    """Return for each i, those of the objects that have `attributes[i:]`."""
    tails = [objects]
    for m in reversed(attributes):
        tails.append(tails[-1] & columns[m])
    return tails[::-1]


def _reducts(
    context: Context, tests: list[Test], premises: Sequence[Bits], matrix: PairMatrix | None, limits: Limits
) -> Reducts:
    tests = [test for test in tests if test.excluded]
    involving: list[list[Test]] = [[] for _ in context.attributes]
    for test in tests:
        for m in test.premise:
            involving[m].append(test)

    necessity, run, kept = [], [], context.all_attributes
    for m, own_tests in enumerate(involving):
        necessity.append(_verdict(context, own_tests, m, context.all_attributes))
        run.append(_verdict(context, own_tests, m, kept))
        if run[-1].owner is None:
            kept &= ~(1 << m)

    budget = Budget(limits)
    missed_by = partial(_missed_sets, context, tests, premises, budget)
    return Reducts(necessity, run, *all_reducts(kept, missed_by, budget), premises, matrix)


def _verdict(context: Context, tests: list[Test], attribute: int, within: Bits) -> Verdict:
    """Return whether the attribute can leave the set, with the first of the tests that would then fail."""
    rest, columns = within & ~(1 << attribute), context.columns
    for test in tests:
        intruders = test.excluded
        for m in test.premise:
            if rest >> m & 1:
                intruders &= columns[m]
                if not intruders:
                    break
        if intruders:
            return Verdict(attribute, within, test.owner, lowest(intruders))
    return Verdict(attribute, within)


def _missed_sets(
    context: Context, tests: list[Test], premises: Sequence[Bits], budget: Budget, candidate: Bits
) -> set[Bits]:
    """Return sets {a in the premise: x lacks a} that the candidate misses, the smallest of a few objects x each."""
    missed: set[Bits] = set()
    rows = context.rows
    extent = cache(context.extent)  # Candidates are small, so many premises are the same within one.
    for test in tests:
        budget.spend(1 + len(rows) // 4096)
        premise = premises[test.owner]
        if intruders := extent(premise & candidate) & test.excluded:
            missed.add(min((premise & ~rows[x] for x in members(intruders)[:INTRUDERS_PER_TEST]), key=int.bit_count))
            if len(missed) == SETS_PER_CHECK:
                break
    return missed
