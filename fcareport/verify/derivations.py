"""The results of the taught derivations: down-sets, the attribute topology and Next Closure."""

from collections.abc import Iterator
from itertools import islice

from fcareport.schema import ClosureStepData, RouteData
from fcareport.verify.case import Case
from fcareport.verify.claims import afford, elements, is_within, present, require_equal
from fcareport.verify.incidence import Incidence, count_closed_sets


def _routes(case: Case) -> list[tuple[str, RouteData, Incidence]]:
    """Return the name and the data of each route, with the table whose join-irreducibles it starts from."""
    stated = present(case.report.downsets, "the down-sets")
    return [("join", stated.join, case.table), ("meet", stated.meet, case.table.transposed)]


def check_images(case: Case) -> None:
    """Check that each concept is an image, as it is a join of join-irreducibles and a meet of meet-irreducibles."""
    for name, route, _ in _routes(case):
        images = case.unless_cut(f"the images of the {name} route", route.images)
        require_equal(images, case.counts.concepts, f"downsets.{name}.images")


def check_downsets(case: Case) -> None:
    for name, route, table in _routes(case):
        what = f"the number of down-sets of the {name} route"
        if route.count is None:
            case.require_limit(what)
            continue
        extents = table.irreducible_extents
        afford(len(extents) ** 2 * 2 * table.step, what)
        below = [sum(1 << i for i, other in enumerate(extents) if is_within(other, extent)) for extent in extents]
        require_equal(route.count, count_closed_sets(below, what), what)


def _purified(table: Incidence) -> list[int]:
    """Return the first of each class of equal rows that are neither full nor empty."""
    firsts: dict[int, int] = {}
    for g, row in enumerate(table.rows):
        firsts.setdefault(row, g)
    return [g for row, g in firsts.items() if row not in (0, table.everything)]


def check_topology(case: Case) -> None:
    stated = present(case.report.topology, "the topology")
    stated_top = case.unless_cut("the topology", stated.top)
    attributes = _purified(case.table.transposed)
    pure = case.table.part(_purified(case.table), attributes)
    afford(pure.width**2 * 2 * pure.step, "the topology")
    top = [i for i, column in enumerate(pure.columns) if pure.intent(column) == 1 << i]
    require_equal(stated_top, [attributes[i] for i in top], "topology.top")
    centres = sorted(top, key=lambda i: sum(bool(pure.columns[i] & other) for other in pure.columns))
    require_equal(stated.centres, [attributes[i] for i in centres], "topology.centres")
    found = case.unless_cut("the number of concepts that the topology gives", stated.concepts)
    require_equal(found, present(case.counts.concepts, "the number of concepts"), "topology.concepts")


def _next_closure_steps(table: Incidence) -> Iterator[ClosureStepData]:
    current = table.intent(table.everyone)
    while current != table.everything:
        for m in reversed(list(elements(table.everything & ~current))):
            earlier = (1 << m) - 1
            closure = table.intent(table.extent(current & earlier | 1 << m))
            is_taken = closure & earlier == current & earlier
            yield ClosureStepData(m, list(elements(closure)), is_taken)
            if is_taken:
                current = closure
                break


def check_next_closure(case: Case) -> None:
    listed = present(case.report.next_closure, "Next Closure")
    afford(len(listed) * 3 * case.table.width * case.table.step, "Next Closure")
    true = list(islice(_next_closure_steps(case.table), len(listed) + 1))
    require_equal(len(listed), len(true), "the number of steps of Next Closure")
    for i, (stated, step) in enumerate(zip(listed, true, strict=True)):
        require_equal(stated, step, f"step {i} of Next Closure")
