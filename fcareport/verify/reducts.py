"""Reducts that keep the lattice, and those of a decision context."""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import Any

from fcareport.verify.claims import Table, Unchecked, afford, as_set, elements, require, require_limit, require_same


def _listed(section: dict[str, Any], width: int, what: str) -> list[int]:
    reducts = [as_set(reduct, width, f"{what} {i}") for i, reduct in enumerate(section["reducts"])]
    require(len(set(reducts)) == len(reducts), f"a {what} is listed twice")
    require(len(reducts) == section["listed"], f"there should be {section['listed']} of the {what}s listed")
    return reducts


def check_reduction(report: dict[str, Any], table: Table) -> None:
    """A set keeps the extents exactly when it has every column that is not the intersection of larger ones."""
    section, copies = report["reduction"], Counter(table.columns)
    afford(len(copies) ** 2 * table.step / 2, "the reducts")

    def is_irreducible(column: int) -> bool:
        common = table.everyone
        for other in copies:
            if other != column and other & column == column:
                common &= other
        return common != column

    needed = set(filter(is_irreducible, copies))
    kinds = ["unnecessary" if c not in needed else "core" if copies[c] == 1 else "relative" for c in table.columns]
    for key in ("core", "relative", "unnecessary"):
        require_same(section[key], (m for m, kind in enumerate(kinds) if kind == key), f"reduction.{key}")
    reducts, count = _listed(section, table.width, "reduct"), prod(copies[column] for column in needed)
    for i, reduct in enumerate(reducts):
        columns = [table.columns[m] for m in elements(reduct)]
        require(set(columns) >= needed, f"reduct {i} loses an extent")
        require(len(columns) == len(needed), f"reduct {i} is not minimal")
    require(section["count"] == count or (section["count"] is None and count > 10**3000), "reduction.count is wrong")
    if len(reducts) != count:
        require_limit(report, "The reducts")


def check_decision(report: dict[str, Any], table: Table) -> None:
    section = report["decision"]
    decisions = Table(section["rows"], len(section["attributes"]))
    premises = [table.intent(column) for column in decisions.columns]
    is_consistent = [table.extent(premise) for premise in premises] == decisions.columns
    require(section["consistent"] is is_consistent, f"decision.consistent should be {str(is_consistent).lower()}")
    if section["count"] is None:
        require_limit(report, "The decision reducts")
    covered = [0] * decisions.width
    require(
        len({(*rule["premise"], rule["decision"]) for rule in section["rules"]}) == len(section["rules"]),
        "a rule is listed twice",
    )
    for i, rule in enumerate(section["rules"]):
        extent = table.extent(as_set(rule["premise"], table.width, f"decision rule {i}"))
        require(not extent & ~decisions.columns[rule["decision"]], f"decision rule {i} has an exception")
        require(rule["support"] == extent.bit_count(), f"decision rule {i}: its support is {extent.bit_count()}")
        covered[rule["decision"]] |= extent
    for g, (row, own) in enumerate(zip(table.rows, decisions.rows, strict=True)):
        for e in (e for e in elements(own) if not covered[e] >> g & 1):
            require(table.extent(row) & ~decisions.columns[e], f"no rule gives object {g} its decision {e}")
    _check_reducts(section, table, [(premise, table.everyone) for premise in premises], "decision reduct")


def check_granular(report: dict[str, Any], table: Table) -> None:
    section = report["decision"]
    if section["granular"] is None or section["granular"]["count"] is None:
        require_limit(report, "The granular reducts")
    if section["granular"] is None:
        raise Unchecked("the granular reducts: the report does not list them")
    decisions = Table(section["rows"], len(section["attributes"]))
    pairs = set(zip(table.rows, decisions.rows, strict=True))
    duties = [(row, table.everyone & ~decisions.extent(own)) for row, own in sorted(pairs)]
    _check_reducts(section["granular"], table, duties, "granular reduct")


def _check_reducts(section: dict[str, Any], table: Table, duties: list[tuple[int, int]], what: str) -> None:
    """A duty (B, F): of the objects in F, those that lack something of B must lack something of B ∩ D."""
    duties = [(premise, objects & ~table.extent(premise)) for premise, objects in duties]
    reducts = _listed(section, table.width, what)
    check_cost = sum(premise.bit_count() + 4 for premise, _ in duties) * table.step

    def suffices(attributes: int) -> bool:
        return not any(table.extent(premise & attributes) & objects for premise, objects in duties)

    afford(check_cost * table.width / 4, f"the {what}s")
    core = [m for m in range(table.width) if not suffices(table.everything ^ 1 << m)]
    require_same(section["core"], core, f"the core of the {what}s")
    greedy = table.everything
    for m in range(table.width):
        greedy ^= (1 << m) * suffices(greedy ^ 1 << m)
    require(
        section["greedy"] == list(elements(greedy)) and greedy in reducts,
        f"the greedy {what} is {list(elements(greedy))}",
    )
    afford(check_cost * sum(reduct.bit_count() + 1 for reduct in reducts) / 8, f"the {what}s other than the greedy one")
    _check_each(reducts, suffices, what)
    if section["count"] is None:
        require(
            section["relative"] is None and section["unnecessary"] is None,
            f"the {what}s are classed without being counted",
        )
        raise Unchecked(f"that no {what} is missing: the report says that its list may be cut short")
    require(section["count"] == len(reducts), f"the count of the {what}s is not the number listed")
    used = {m for reduct in reducts for m in elements(reduct)}
    require_same(section["relative"], used - set(core), f"the relatively necessary attributes of the {what}s")
    require_same(section["unnecessary"], set(range(table.width)) - used, f"the unnecessary attributes of the {what}s")

    # A further reduct would contain none of those listed, so it would lie outside a minimal set that meets them all.
    blockers, work = {0}, 0
    for reduct in reducts:
        meeting = {blocker for blocker in blockers if blocker & reduct}
        grown = {blocker | 1 << m for blocker in blockers - meeting for m in elements(reduct)}
        work += 6 * len(grown) * len(meeting) + 6 * len(blockers)
        afford(work + len(blockers) * check_cost / 16, f"that no {what} is missing")
        blockers = meeting | {new for new in grown if not any(old & new == old for old in meeting)}
    for blocker in sorted(blockers):
        rest = table.everything & ~blocker
        require(not suffices(rest), f"a {what} is missing: there is one within {list(elements(rest))}")


def _check_each(reducts: list[int], suffices: Callable[[int], bool], what: str) -> None:
    for i, reduct in enumerate(reducts):
        require(suffices(reduct), f"{what} {i} lets an object slip in")
        require(not any(suffices(reduct ^ 1 << m) for m in elements(reduct)), f"{what} {i} is not minimal")
