"""Comparisons, from the rows of both sides that the report gives."""

from collections.abc import Sequence
from math import isclose

from fcareport.schema.comparisons import BreachData, ComparedPairData, ComparedViewData, GroupsData, SideData
from fcareport.verify.case import Case
from fcareport.verify.claims import (
    Meter,
    as_index,
    as_set,
    elements,
    is_within,
    present,
    require,
    require_equal,
    require_same,
)
from fcareport.verify.findings import checked_copies, exact_p
from fcareport.verify.incidence import BLANKS, POSSIBLE, Incidence


def check_comparisons(case: Case) -> None:
    for comparison in present(case.report.comparisons, "the comparisons"):
        what = f"the comparison {comparison.name}"
        for pair in present(comparison.pairs, what):
            _check_pair(case, pair, what)


def _check_pair(case: Case, pair: ComparedPairData, what: str) -> None:
    first, second = (_side(case, side, pair.attributes, what) for side in (pair.first, pair.second))
    for view in pair.views:
        attributes = [as_index(m, first.width, f"an attribute of {what}") for m in view.attributes]
        one, other = (side.part(range(side.height), attributes) for side in (first, second))
        _check_view(view, one, other, what)
    _check_breaches(pair.broken or (), first, second, what)
    _check_breaches(pair.new or (), second, first, what)
    if pair.counts:
        ours, theirs = _intents(first, what), _intents(second, what)
        true = len(ours & theirs), len(ours - theirs), len(theirs - ours)
        require_equal(pair.counts, true, f"the number of kept, lost and gained concepts of {what}")


def _side(case: Case, side: SideData, attributes: list[str], what: str) -> Incidence:
    """Return one side. If it is a part of the working context, it must have its crosses under the same names."""
    require(all(len(row) == len(attributes) and not row.strip("X.?") for row in side.rows), f"{what} has a bad row")
    table, names = Incidence(side.rows, len(attributes)), case.working.attributes
    if side.objects is not None:
        objects = list(elements(as_set(side.objects, case.table.height, f"the objects of {what}")))
        same = [m for m, name in enumerate(attributes) if names.count(name) == attributes.count(name) == 1]
        true = case.table.part(objects, [names.index(attributes[m]) for m in same])
        require(table.part(range(table.height), same).rows == true.rows, f"the rows of {what} are not the context's")
    return table


def _intents(table: Incidence, what: str) -> set[int]:
    return set(map(table.intent, table.extents(Meter(what))))


def _check_view(view: ComparedViewData, first: Incidence, second: Incidence, what: str) -> None:
    ours, theirs = _intents(first, what), _intents(second, what)
    for fate, listed, true in (
        ("kept", view.kept, ours & theirs),
        ("lost", view.lost, ours - theirs),
        ("gained", view.gained, theirs - ours),
    ):
        require_same((as_set(intent, first.width, what) for intent in listed), true, f"the {fate} intents of {what}")
    for listed_breaches, own, intents, other in ((view.broken, first, ours, second), (view.new, second, theirs, first)):
        _check_breaches(listed_breaches, own, other, what)
        closures = _pseudo_intents(own, intents, what)
        premises = {as_set(breach.premise, own.width, what) for breach in listed_breaches}
        require(premises <= closures.keys(), f"{what} lists an implication that is not in the basis")
        for premise in closures.keys() - premises:
            require(not _surely_breaking(other, premise, closures[premise]), f"{what} lacks a refuted implication")


def _pseudo_intents(table: Incidence, intents: set[int], what: str) -> dict[int, int]:
    """Return each pseudo-intent with its closure.

    A smallest set that respects those found so far, and is no intent, is one more. Such a set is reached from the empty
    set, or from an intent and one further attribute, by applying the implications.
    """
    found: dict[int, int] = {}
    meter = Meter(what)
    waiting = {0} | {intent | 1 << m for intent in intents for m in range(table.width)}
    while waiting := waiting - intents:
        meter.spend(len(waiting) + 3 * len(found))
        least = min(waiting, key=int.bit_count)
        waiting.remove(least)
        larger = next(
            (closure for premise, closure in found.items() if is_within(premise, least) and closure & ~least), 0
        )
        if larger:
            waiting.add(least | larger)
        else:
            found[least] = table.intent(table.extent(least))
    return found


def _surely_breaking(table: Incidence, premise: int, conclusion: int) -> int:
    """Return the objects with a cross in each attribute of the premise, and a blank in one of the conclusion."""
    return table.extent(premise) & ~table.translated(POSSIBLE).extent(conclusion)


def _check_breaches(listed: Sequence[BreachData], own: Incidence, other: Incidence, what: str) -> None:
    """A scale can make more objects counterexamples than their blanks show, so unknown cells leave a range."""
    possible = other.translated(POSSIBLE)
    for breach in listed:
        premise, conclusion = (as_set(side, own.width, what) for side in (breach.premise, breach.conclusion))
        holders = own.extent(premise)
        require(own.intent(holders) & ~premise == conclusion, f"an implication of {what} has a wrong conclusion")
        require_equal(breach.support, holders.bit_count(), f"the support of an implication of {what}")
        fewest = (other.extent(premise) & ~possible.extent(conclusion)).bit_count()
        most = (possible.extent(premise) & ~other.extent(conclusion)).bit_count()
        require(max(1, fewest) <= breach.counterexamples <= most, f"{what} has a wrong number of counterexamples")


def check_group_shares(case: Case) -> None:
    for comparison in present(case.report.comparisons, "the comparisons"):
        if comparison.groups:
            _check_groups(case, comparison.groups, f"the comparison {comparison.name}")


def _check_groups(case: Case, data: GroupsData, what: str) -> None:
    table, meter = case.original.beside(case.given_decision_table), Meter(f"the tests of {what}")
    groups = [as_set(objects, table.height, f"a group of {what}") for objects in data.objects]
    everyone = sum(groups)
    require(everyone.bit_count() == sum(map(len, data.objects)), f"the groups of {what} overlap")
    evidence, blanks = everyone & ~sum(1 << g for g in checked_copies(case, data.copies)), table.translated(BLANKS)
    for stated in data.differences:
        m, group = as_index(stated.attribute, table.width, what), groups[as_index(stated.group, len(groups), what)]
        having, known = table.columns[m], table.columns[m] | blanks.columns[m]
        sets = (group & known, group & having, known & ~group, having & ~group)
        counts = stated.matched, stated.right, stated.others, stated.others_right
        require_equal(counts, tuple((own & everyone).bit_count() for own in sets), f"a share of {what}")
        meter.spend(5 * table.height)
        p = min(1, exact_p(*((own & evidence).bit_count() for own in sets)) * len(data.differences))
        require(isclose(stated.p, p, rel_tol=1e-4, abs_tol=1e-12), f"a p of {what} is {stated.p}, but should be {p:g}")
