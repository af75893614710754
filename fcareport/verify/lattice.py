"""Concepts, covers, irreducibles and stability, from their definitions."""

from collections import Counter
from typing import Any

from fcareport.verify.claims import Table, Unchecked, afford, as_set, elements, require, require_limit, require_same


def lower_neighbours(table: Table, extent: int) -> list[int]:
    """Every smaller extent lies in some A ∩ m', so the largest of those are the lower covers."""
    largest: list[int] = []
    for smaller in sorted({extent & column for column in table.columns} - {extent}, key=int.bit_count, reverse=True):
        if not any(smaller & kept == smaller for kept in largest):
            largest.append(smaller)
    return largest


def listed_extents(report: dict[str, Any], table: Table) -> list[int]:
    return [
        as_set(item["extent"], table.height, f"the extent of concept {c}") for c, item in enumerate(report["concepts"])
    ]


def all_extents(table: Table, claimed: int) -> set[int]:
    """The extents are the intersections of columns."""
    extents = {table.everyone}
    for column in table.columns:
        extents |= {extent & column for extent in extents}
        require(len(extents) <= claimed, f"counts.concepts is {claimed}, but there are more concepts")
    return extents


def check_concepts(report: dict[str, Any], table: Table) -> None:
    claimed = report["counts"]["concepts"]
    if claimed is None:
        require(report["concepts"] is None, "concepts are listed but not counted")
        require_limit(report, "The concept lattice")
        raise Unchecked("the concepts: the report does not count them")
    if report["concepts"] is None:
        require_limit(report, "Concepts and covers")
        afford(claimed * table.width * table.step / 16, "the number of concepts")
    else:
        extents = listed_extents(report, table)
        for c, (extent, item) in enumerate(zip(extents, report["concepts"], strict=True)):
            intent = as_set(item["intent"], table.width, f"the intent of concept {c}")
            require(
                table.extent(intent) == extent,
                f"concept {c}: its extent is not the set of objects that have its intent",
            )
            require(
                table.intent(extent) == intent,
                f"concept {c}: its intent is not the set of attributes that its objects share",
            )
        known = set(extents)
        require(len(known) == len(extents), "a concept is listed twice")
        require(extents[:1] == [table.everyone], "concept 0 is not the top")
        for c, extent in enumerate(extents):
            for m, column in enumerate(table.columns):
                require(
                    extent & column in known,
                    f"a concept is missing: the objects of concept {c} that have attribute {m}",
                )
        require(len(extents) == claimed, f"counts.concepts is {claimed}, but there are {len(extents)}")
        return
    count = len(all_extents(table, claimed))
    require(count == claimed, f"counts.concepts is {claimed}, but there are {count}")


def check_covers(report: dict[str, Any], table: Table) -> None:
    counts = report["counts"]
    if counts["concepts"] is None:
        require(counts["covers"] is None and report["covers"] is None, "covers are given without concepts")
        raise Unchecked("the covers: the report does not count them")
    if report["concepts"] is None:
        afford(counts["concepts"] * table.width * table.step / 4, "the number of covers")
        count = sum(len(lower_neighbours(table, extent)) for extent in all_extents(table, counts["concepts"]))
    else:
        number = {extent: c for c, extent in enumerate(listed_extents(report, table))}
        covers = [(number[lower], c) for extent, c in number.items() for lower in lower_neighbours(table, extent)]
        require_same([tuple(cover) for cover in report["covers"]], covers, "covers (lower, upper)")
        require(all(lower > upper for lower, upper in covers), "a concept comes after one below it")
        count = len(covers)
    require(counts["covers"] == count, f"counts.covers is {counts['covers']}, but there are {count}")


def check_irreducibles(report: dict[str, Any], table: Table) -> None:
    listed = report["irreducibles"]
    if report["concepts"] is None:
        for key, side in (("join", table), ("meet", table.transposed())):
            if report["counts"]["concepts"] is not None:
                count = len({side.rows[g] for g in listed["objects" if key == "join" else "attributes"]})
                require(
                    len(set(listed[key])) == len(listed[key]) == count,
                    f"irreducibles.{key} should have {count} concepts",
                )
        raise Unchecked("the numbers of the irreducible concepts: the concepts are not listed")
    for key, end in (("join", 1), ("meet", 0)):
        neighbours = Counter(cover[end] for cover in report["covers"])
        require_same(listed[key], (c for c, count in neighbours.items() if count == 1), f"{key}-irreducible concepts")


def check_stability(report: dict[str, Any], table: Table) -> None:
    """Each subset of an extent derives to the intent of exactly one concept at or below it."""
    if report["concepts"] is None:
        raise Unchecked("stability: the concepts are not listed")
    afford(len(report["concepts"]) ** 2 * table.step / 2, "stability")
    subsets: dict[int, int] = {}
    for c, extent in reversed(list(enumerate(listed_extents(report, table)))):
        total = 2 ** extent.bit_count()
        subsets[extent] = total - sum(count for lower, count in subsets.items() if lower & extent == lower)
        require(
            abs(subsets[extent] / total - report["concepts"][c]["stability"]) < 1e-8,
            f"the stability of concept {c} is wrong",
        )


def _down_arrows(table: Table) -> set[tuple[int, int]]:
    """g ↙ m: g lacks m, and every object with a properly larger row has m."""
    equal: dict[int, list[int]] = {}
    for g, row in enumerate(table.rows):
        equal.setdefault(row, []).append(g)
    afford(len(equal) * table.width * table.step / 4, "the arrows")
    arrows = set()
    for row, objects in equal.items():
        larger = table.extent(row) & ~sum(1 << g for g in objects)
        arrows |= {(g, m) for m in elements(table.intent(larger) & ~row) for g in objects}
    return arrows


def check_arrows(report: dict[str, Any], table: Table) -> None:
    if report["arrows"] is None:
        require_limit(report, "Arrows")
        raise Unchecked("the arrows: the report does not list them")
    down, up = _down_arrows(table), {(g, m) for m, g in _down_arrows(table.transposed())}
    require_same([tuple(pair) for pair in report["arrows"]["down"]], down, "down arrows (object, attribute)")
    require_same([tuple(pair) for pair in report["arrows"]["up"]], up, "up arrows (object, attribute)")
    require_same(report["irreducibles"]["objects"], {g for g, _ in down}, "irreducible objects")
    require_same(report["irreducibles"]["attributes"], {m for _, m in up}, "irreducible attributes")
