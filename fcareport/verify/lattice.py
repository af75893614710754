"""Concepts, covers, arrows, irreducibles and stability, from their definitions."""

from collections import Counter

from fcareport.verify.case import Case
from fcareport.verify.claims import afford, as_set, elements, present, require, require_equal, require_same
from fcareport.verify.incidence import Incidence


def check_concepts(case: Case) -> None:
    case.unless_cut("the concepts", case.report.concepts)
    table, extents, known = case.table, case.listed_extents, set(case.listed_extents)
    afford(3 * len(extents) * table.width * table.step / 2, "the concepts")
    for c, (extent, intent) in enumerate(zip(extents, case.listed_intents, strict=True)):
        require(table.extent(intent) == extent, f"concept {c}: its extent is not the objects that have its intent")
        require(table.intent(extent) == intent, f"concept {c}: its intent is not what its objects share")
    require(len(known) == len(extents), "a concept is listed twice")
    require(extents[:1] == [table.everyone], "concept 0 is not the top")
    for c, extent in enumerate(extents):
        smaller = (extent & column for column in table.columns)
        require(known.issuperset(smaller), f"a concept is missing below concept {c}")


def check_concept_count(case: Case) -> None:
    """Compare the count with the list, which has its own check. Without a list, count afresh."""
    stated, listed = case.counts.concepts, case.report.concepts
    if isinstance(listed, list):
        require_equal(stated, len(listed), "counts.concepts")
    else:
        require_equal(case.unless_cut("the number of concepts", stated), len(case.extents), "counts.concepts")


def check_covers(case: Case) -> None:
    listed = case.unless_cut("the covers", case.report.covers)
    afford(len(case.listed_extents) * case.table.width * case.table.step, "the covers")
    require_covers(listed, case.listed_extents, case.table, "covers")


def check_cover_count(case: Case) -> None:
    """Compare the count with the list, which has its own check. Without a list, count afresh."""
    table, listed, what = case.table, case.report.covers, "the number of covers"
    if isinstance(listed, list):
        require_equal(case.counts.covers, len(listed), "counts.covers")
        return
    stated = case.unless_cut(what, case.counts.covers)
    afford(present(case.counts.concepts, what) * table.width * table.step, what)
    require_equal(stated, sum(len(table.lower_neighbours(extent)) for extent in case.extents), "counts.covers")


def require_covers(listed: list[list[int]], extents: list[int], table: Incidence, what: str) -> None:
    """Check the listed covers among these extents, which are all of the table's or those of an iceberg."""
    number = {extent: c for c, extent in enumerate(extents)}
    covers = [
        (number[lower], upper)
        for extent, upper in number.items()
        for lower in table.lower_neighbours(extent)
        if lower in number
    ]
    require_same(map(tuple, listed), covers, f"{what} (lower, upper)")
    require(all(lower > upper for lower, upper in covers), f"{what}: a concept comes after one below it")


def check_irreducibles(case: Case) -> None:
    """Check the irreducible objects and attributes, which are those with an arrow."""
    listed, table = present(case.report.irreducibles, "the irreducibles"), case.table
    for what, stated, side in (("objects", listed.objects, table), ("attributes", listed.attributes, table.transposed)):
        require_same(stated, (g for g, arrows in enumerate(side.down_arrows) if arrows), f"irreducible {what}")


def check_irreducible_concepts(case: Case) -> None:
    """Check the concepts with one lower or one upper neighbour. Without the covers, only their number is known."""
    listed, table = present(case.report.irreducibles, "the irreducibles"), case.table
    what = "the numbers of the irreducible concepts"
    join, meet = case.unless_cut(what, listed.join), case.unless_cut(what, listed.meet)
    for key, stated, side in (("join", join, table), ("meet", meet, table.transposed)):
        as_set(stated, present(case.counts.concepts, what), f"irreducibles.{key}")
        require_equal(len(stated), len(side.irreducible_rows), f"the length of irreducibles.{key}")
    covers = present(case.report.covers, what)
    lower_neighbours = Counter(upper for _, upper in covers)
    upper_neighbours = Counter(lower for lower, _ in covers)
    require_same(join, (c for c, count in lower_neighbours.items() if count == 1), "join-irreducible concepts")
    require_same(meet, (c for c, count in upper_neighbours.items() if count == 1), "meet-irreducible concepts")


def check_stability(case: Case) -> None:
    """Count the subsets of each extent that derive to its intent: all but those that belong to a concept below."""
    listed, extents, table = present(case.report.concepts, "stability"), case.listed_extents, case.table
    afford(len(extents) * table.width * (1 + len(extents) / 1024), "stability")
    intents = Incidence.of_sets(case.listed_intents, table.width)
    below = [intents.extent(intent) for intent in case.listed_intents]
    afford(sum(map(int.bit_count, below)) * 2 * table.step, "stability")
    subsets = [0] * len(extents)
    for c in sorted(range(len(extents)), key=lambda c: extents[c].bit_count()):
        total = 2 ** extents[c].bit_count()
        subsets[c] = total - sum(subsets[lower] for lower in elements(below[c]))
        require(abs(subsets[c] / total - listed[c].stability) < 1e-8, f"the stability of concept {c} is wrong")


def check_arrows(case: Case) -> None:
    listed, table = case.unless_cut("the arrows", case.report.arrows), case.table
    down = ((g, m) for g, arrows in enumerate(table.down_arrows) for m in elements(arrows))
    up = ((g, m) for m, arrows in enumerate(table.transposed.down_arrows) for g in elements(arrows))
    require_same(map(tuple, listed.down), down, "down arrows (object, attribute)")
    require_same(map(tuple, listed.up), up, "up arrows (object, attribute)")
