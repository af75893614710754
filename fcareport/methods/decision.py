"""Reduction of a decision context. From the paper: [Liu], with theorem 3.2 corrected to "for every e".

Both kinds of reduct are defined by tests of one form: the conditions of a premise that a set D keeps must still shut
out certain objects. The paper has a test for each decision e, with premise e**. Granular reducts (standard) have one
for each object g, with premise g*. The three classes, the list of all reducts and the rules are our own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fcareport.core.bits import Bits, equal_classes, lowest, members, union
from fcareport.core.context import Context
from fcareport.core.hitting import discover_hitting_sets
from fcareport.support.limits import Budget, LimitReached, Limits

SETS_PER_CHECK = 12


class Test(NamedTuple):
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


@dataclass(frozen=True, eq=False)
class Reducts:
    necessity: list[Verdict]
    """Each attribute tested against all others (theorem 3.1)."""
    run: list[Verdict]
    """The paper's algorithm: each attribute in turn, tested against those still kept."""
    found: list[Bits]
    stopped: LimitReached | None
    """Why `found` may lack some reducts."""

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

    def decisions_with(self, attribute: int) -> list[int]:
        """The decisions e that have this attribute in e**."""
        return [e for e, premise in enumerate(self.premises) if premise >> attribute & 1]

    @cached_property
    def intruders(self) -> list[Bits]:
        """For each decision e, the objects of e*** that lack e."""
        pairs = zip(self.premises, self.decisions.columns, strict=True)
        return [self.conditions.extent(premise) & ~extent for premise, extent in pairs]

    @property
    def is_consistent(self) -> bool:
        return not any(self.intruders)

    @property
    def closures_tell_nothing(self) -> bool:
        """In an inconsistent table, whether every decision closes to all objects."""
        return not self.is_consistent and self.closure.greedy == 0

    @cached_property
    def closure(self) -> Reducts:
        """The reducts that keep each e***. For a consistent table these are the paper's."""
        everyone, extent = self.conditions.all_objects, self.conditions.extent
        tests = [Test(e, members(premise), everyone & ~extent(premise)) for e, premise in enumerate(self.premises)]
        return _reducts(self.conditions, tests, self.limits)

    @cached_property
    def granular(self) -> Reducts:
        if len(self._kinds) * len(self.conditions.objects) // 8 > self.limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", self.limits)
        rows, extent = self.conditions.rows, self.conditions.extent
        tests = [Test(g, members(rows[g]), self._dissenters(g) & ~extent(rows[g])) for g in self._kinds]
        return _reducts(self.conditions, tests, self.limits)

    @property
    def leading(self) -> Reducts:
        """The reducts that say most: the paper's where the table is consistent, else the granular ones."""
        return self.closure if self.is_consistent else self.granular

    def conflicts(self) -> Iterator[tuple[int, Bits]]:
        """Each object g, with the objects that have all its conditions but lack one of its decisions."""
        for g, row in enumerate(self.conditions.rows):
            if others := self._dissenters(g) & self.conditions.extent(row):
                yield g, others

    def rules(self, reduct: Bits) -> list[Rule]:
        """From each object's conditions within the reduct, drop conditions in order while the decision follows."""
        columns, rules = self.conditions.columns, {}
        starts = {(self.conditions.rows[g] & reduct, e) for g in self._kinds for e in members(self.decisions.rows[g])}
        for start, e in starts:
            conditions = members(start)
            tails = _tails(columns, conditions, self.conditions.all_objects & ~self.decisions.columns[e])
            if tails[0]:
                continue
            premise, extent = 0, self.conditions.all_objects
            for m, rest in zip(conditions, tails[1:], strict=True):
                if extent & rest:
                    premise, extent = premise | 1 << m, extent & columns[m]
            rules[premise, e] = Rule(premise, e, extent.bit_count())
        return sorted(rules.values(), key=lambda rule: (rule.decision, -rule.support, rule.premise))

    @cached_property
    def _kinds(self) -> list[int]:
        """One object for each distinct pair of a condition row and a decision row."""
        shift = len(self.decisions.attributes)
        both = [row << shift | own for row, own in zip(self.conditions.rows, self.decisions.rows, strict=True)]
        return [equal[0] for equal in equal_classes(both, range(len(both)))]

    def _dissenters(self, g: int) -> Bits:
        return self.decisions.all_objects & ~self.decisions.extent(self.decisions.rows[g])


def _kept(verdicts: list[Verdict]) -> Bits:
    return sum(1 << verdict.attribute for verdict in verdicts if verdict.owner is not None)


def _tails(columns: list[Bits], attributes: list[int], objects: Bits) -> list[Bits]:
    """For each i, those of the objects that have `attributes[i:]`."""
    tails = [objects]
    for m in reversed(attributes):
        tails.append(tails[-1] & columns[m])
    return tails[::-1]


def _reducts(context: Context, tests: list[Test], limits: Limits) -> Reducts:
    tests = [test for test in tests if test.excluded]
    columns, rows, everything = context.columns, context.rows, context.all_attributes
    budget = Budget(limits)

    def let_in(test: Test, kept: Bits) -> Bits:
        objects = test.excluded
        for m in test.premise:
            if kept >> m & 1 and not (objects := objects & columns[m]):
                break
        return objects

    involving: list[list[Test]] = [[] for _ in columns]
    for test in tests:
        for m in test.premise:
            involving[m].append(test)

    def verdict(m: int, within: Bits) -> Verdict:
        rest = within & ~(1 << m)
        for test in involving[m]:
            if intruders := let_in(test, rest):
                return Verdict(m, within, test.owner, lowest(intruders))
        return Verdict(m, within)

    necessity, run, kept = [verdict(m, everything) for m in range(len(columns))], [], everything
    for m in range(len(columns)):
        run.append(verdict(m, kept))
        if run[-1].owner is None:
            kept &= ~(1 << m)

    def missed_by(candidate: Bits) -> set[Bits]:
        """Sets {a in the premise: x lacks a} that the candidate misses, the smallest of a few objects x each."""
        missed: set[Bits] = set()
        for test in tests:
            budget.spend(1 + len(rows) // 4096)
            if intruders := let_in(test, candidate):
                premise = sum(1 << m for m in test.premise)
                missed.add(min((premise & ~rows[x] for x in members(intruders)[:50]), key=int.bit_count))
                if len(missed) == SETS_PER_CHECK:
                    break
        return missed

    found, stopped = {kept}, None
    try:
        for reduct in discover_hitting_sets(missed_by, budget):
            if reduct not in found and len(found) == limits.reducts:
                raise LimitReached("reducts", limits)
            found.add(reduct)
    except LimitReached as limit:
        stopped = limit
    return Reducts(necessity, run, sorted(found, key=lambda bits: (bits.bit_count(), members(bits))), stopped)
