"""The results of the taught derivations: down-sets, the attribute topology and Next Closure."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fcareport.verify.case import Case
from fcareport.verify.claims import afford, elements, is_within, present, require, require_equal
from fcareport.verify.incidence import Incidence, count_closed_sets


def check_images(case: Case) -> None:
    """Every concept is a join of join-irreducibles and a meet of meet-irreducibles, so each is an image."""
    for route in ("join", "meet"):
        images = case.unless_cut(f"the images of the {route} route", case.report["downsets"][route]["images"])
        require_equal(images, case.report["counts"]["concepts"], f"downsets.{route}.images")


def check_downsets(case: Case) -> None:
    for route, side in (("join", case.table), ("meet", case.table.transposed)):
        if (stated := case.report["downsets"][route]["count"]) is None:
            require(case.report["limits"], f"the down-sets of the {route} route: left out without a limit")
            continue
        extents, what = side.irreducible_extents, f"the number of down-sets of the {route} route"
        afford(len(extents) ** 2 * 2 * side.step, what)
        below = [sum(1 << i for i, other in enumerate(extents) if is_within(other, extent)) for extent in extents]
        require_equal(stated, count_closed_sets(below, what), what)


def _purified(table: Incidence) -> list[int]:
    """The first of each class of equal rows that are neither full nor empty."""
    firsts: dict[int, int] = {}
    for g, row in enumerate(table.rows):
        firsts.setdefault(row, g)
    return [g for row, g in firsts.items() if row not in (0, table.everything)]


def check_topology(case: Case) -> None:
    section, attributes = case.report["topology"], _purified(case.table.transposed)
    stated, pure = case.unless_cut("the topology", section["top"]), case.table.part(_purified(case.table), attributes)
    afford(pure.width**2 * 2 * pure.step, "the topology")
    top = [i for i, column in enumerate(pure.columns) if pure.intent(column) == 1 << i]
    require_equal(stated, [attributes[i] for i in top], "topology.top")
    centres = sorted(top, key=lambda i: sum(bool(pure.columns[i] & other) for other in pure.columns))
    require_equal(section["centres"], [attributes[i] for i in centres], "topology.centres")
    found = case.unless_cut("the number of concepts that the topology gives", section["concepts"])
    require_equal(found, present(case.report["counts"]["concepts"], "the number of concepts"), "topology.concepts")


def _lectic_steps(table: Incidence) -> Iterator[dict[str, Any]]:
    current = table.intent(table.everyone)
    while current != table.everything:
        for m in reversed(list(elements(table.everything & ~current))):
            before = (1 << m) - 1
            closure = table.intent(table.extent(current & before | 1 << m))
            is_taken = closure & before == current & before
            yield {"attribute": m, "closure": list(elements(closure)), "taken": is_taken}
            if is_taken:
                current = closure
                break


def check_next_closure(case: Case) -> None:
    listed = present(case.report["next_closure"], "Next Closure")
    afford(len(listed) * 3 * case.table.width * case.table.step, "Next Closure")
    true = list(islice(_lectic_steps(case.table), len(listed) + 1))
    require_equal(len(listed), len(true), "the number of steps of Next Closure")
    for i, (stated, step) in enumerate(zip(listed, true, strict=True)):
        for key, value in step.items():
            require_equal(stated[key], value, f"`{key}` in step {i} of Next Closure")
