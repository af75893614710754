"""Concepts, covers, arrows, irreducibles and stability, from their definitions."""

from collections import Counter

from fcareport.verify.case import Case
from fcareport.verify.claims import Unchecked, afford, as_set, elements, require, require_equal, require_same
from fcareport.verify.incidence import Incidence, cells_of


def check_concepts(case: Case) -> None:
    table, claimed = case.table, case.report["counts"]["concepts"]
    require(claimed is not None or case.report["concepts"] is None, "concepts are listed but not counted")
    case.unless_cut("the number of concepts", claimed)
    if case.report["concepts"] is None:
        require(case.report["limits"], "the concepts: left out without a limit")
        require_equal(claimed, len(case.extents), "counts.concepts")
        return
    extents, known = case.listed_extents, set(case.listed_extents)
    afford(3 * len(extents) * table.width * table.step / 2, "the concepts")
    for c, (extent, intent) in enumerate(zip(extents, case.listed_intents, strict=True)):
        require(table.extent(intent) == extent, f"concept {c}: its extent is not the objects that have its intent")
        require(table.intent(extent) == intent, f"concept {c}: its intent is not what its objects share")
    require(len(known) == len(extents), "a concept is listed twice")
    require(extents[:1] == [table.everyone], "concept 0 is not the top")
    for c, extent in enumerate(extents):
        require(
            known.issuperset(extent & column for column in table.columns), f"a concept is missing below concept {c}"
        )
    require_equal(claimed, len(extents), "counts.concepts")


def check_covers(case: Case) -> None:
    table, report, counts = case.table, case.report, case.report["counts"]
    if counts["concepts"] is None:
        require(counts["covers"] is None and report["covers"] is None, "covers are given without concepts")
    afford(case.unless_cut("the number of covers", counts["concepts"]) * table.width * table.step, "the covers")
    if report["covers"] is None:
        require(report["limits"], "the covers: left out without a limit")
        count = sum(len(table.lower_neighbours(extent)) for extent in case.extents)
    else:
        require_covers(report["covers"], case.listed_extents, table, "covers")
        count = len(report["covers"])
    require_equal(counts["covers"], count, "counts.covers")


def require_covers(listed: list[list[int]], extents: list[int], table: Incidence, what: str) -> None:
    """Among these extents, which are all of the table's or those of an iceberg."""
    number = {extent: c for c, extent in enumerate(extents)}
    covers = [(number[low], c) for top, c in number.items() for low in table.lower_neighbours(top) if low in number]
    require_same([tuple(cover) for cover in listed], covers, f"{what} (lower, upper)")
    require(all(lower > upper for lower, upper in covers), f"{what}: a concept comes after one below it")


def check_irreducibles(case: Case) -> None:
    listed, table = case.report["irreducibles"], case.table
    for key, side in (("objects", table), ("attributes", table.transposed)):
        require_same(listed[key], (g for g, arrows in enumerate(side.down_arrows) if arrows), f"irreducible {key}")
    for key, side, end in (("join", table, 1), ("meet", table.transposed, 0)):
        if case.report["covers"] is not None:
            neighbours = Counter(cover[end] for cover in case.report["covers"])
            require_same(
                listed[key], (c for c, count in neighbours.items() if count == 1), f"{key}-irreducible concepts"
            )
        elif listed[key] is not None:
            as_set(listed[key], case.report["counts"]["concepts"], f"irreducibles.{key}")
            require_equal(len(listed[key]), len(side.irreducible_rows), f"the length of irreducibles.{key}")
    if case.report["covers"] is None and listed["join"] is not None:
        raise Unchecked("the numbers of the irreducible concepts: the concepts are not listed")


def check_stability(case: Case) -> None:
    """Each subset of an extent derives to the intent of exactly one concept at or below it."""
    extents, table = case.listed_extents, case.table
    afford(len(extents) * table.width * (1 + len(extents) / 1024), "stability")
    having = Incidence([cells_of(intent, table.width) for intent in case.listed_intents], table.width)
    below = [having.extent(intent) for intent in case.listed_intents]
    afford(sum(map(int.bit_count, below)) * 2 * table.step, "stability")
    subsets = [0] * len(extents)
    for c in sorted(range(len(extents)), key=lambda c: extents[c].bit_count()):
        total = 2 ** extents[c].bit_count()
        subsets[c] = total - sum(subsets[lower] for lower in elements(below[c]))
        stated = case.report["concepts"][c]["stability"]
        require(abs(subsets[c] / total - stated) < 1e-8, f"the stability of concept {c} is wrong")


def check_arrows(case: Case) -> None:
    listed, table = case.unless_cut("the arrows", case.report["arrows"]), case.table
    down = ((g, m) for g, arrows in enumerate(table.down_arrows) for m in elements(arrows))
    up = ((g, m) for m, arrows in enumerate(table.transposed.down_arrows) for g in elements(arrows))
    require_same([tuple(pair) for pair in listed["down"]], down, "down arrows (object, attribute)")
    require_same([tuple(pair) for pair in listed["up"]], up, "up arrows (object, attribute)")
