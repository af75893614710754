"""Reducts that keep the lattice, those that keep the crosses, and Boolean factors."""

from math import prod

from fcareport.verify.case import Case, NamedRows
from fcareport.verify.claims import afford, as_set, elements, present, require, require_equal, require_same
from fcareport.verify.incidence import Incidence, cells_of
from fcareport.verify.minimal import Property
from fcareport.verify.treatments import method_in_use


def needed_classes(table: Incidence) -> list[list[int]]:
    """A set keeps the extents exactly when it has every column that is not the intersection of larger ones."""
    classes: dict[int, list[int]] = {table.columns[m]: [] for m in table.transposed.irreducible_rows}
    for m, column in enumerate(table.columns):
        classes.get(column, []).append(m)
    return list(classes.values())


def check_reduction(case: Case) -> None:
    section, table, classes = case.report["reduction"], case.table, needed_classes(case.table)
    kind = {m: "core" if len(equal) == 1 else "relative" for equal in classes for m in equal}
    for key in ("core", "relative", "unnecessary"):
        true = (m for m in range(table.width) if kind.get(m, "unnecessary") == key)
        require_same(section[key], true, f"reduction.{key}")
    count = prod(map(len, classes))
    require(section["count"] == count or (section["count"] is None and count > 10**3000), "reduction.count is wrong")
    listed = case.unless_cut("the reducts", section["reducts"])
    reducts = [as_set(reduct, table.width, f"reduct {i}") for i, reduct in enumerate(listed)]
    require(len(set(reducts)) == len(reducts), "a reduct is listed twice")
    require_equal(section["listed"], len(reducts), "reduction.listed")
    class_of = {m: equal[0] for equal in classes for m in equal}
    for i, reduct in enumerate(listed):
        require(len({class_of[m] for m in reduct if m in class_of}) == len(classes), f"reduct {i} loses an extent")
        require(len(reduct) == len(classes), f"reduct {i} is not minimal")
    require(len(reducts) == count or case.report["limits"], "a reduct is missing")


def reduced_table(case: Case) -> NamedRows:
    """Return the reduced context. A report without `reduction.kept` reduced the working context by its crosses."""
    if kept := (case.report.get("reduction") or {}).get("kept"):
        return _known(case).part(kept["objects"], kept["attributes"])
    return case.working.part(case.table.irreducible_rows, case.table.transposed.irreducible_rows)


def check_kept(case: Case) -> None:
    kept, table = case.report["reduction"]["kept"], _known(case).incidence()
    require_equal(kept["objects"], _needed_rows(table.beside(case.classes)), "reduction.kept.objects")
    require_equal(kept["attributes"], _needed_rows(table.transposed), "reduction.kept.attributes")


def _known(case: Case) -> NamedRows:
    return case.given if method_in_use(case) == "zero" else case.working


def _needed_rows(table: Incidence) -> list[int]:
    """Return the first of equal rows, unless it is complete and the intersection of other complete rows."""
    complete = Incidence([row for row in table.text if "?" not in row], table.width)
    irreducible = {complete.text[g] for g in complete.irreducible_rows}
    first: dict[str, int] = {}
    for g, row in enumerate(table.text):
        first.setdefault(row, g)
    return [g for row, g in first.items() if "?" in row or row in irreducible]


def check_discernibility(case: Case) -> None:
    """The reducts take one of each class, so the classes are the minimal sets that every reduct meets."""
    listed = present(case.report["reduction"]["discernibility"], "the discernibility sets")
    require_same([tuple(item) for item in listed], map(tuple, needed_classes(case.table)), "discernibility sets")


def check_concept_reducts(case: Case) -> None:
    section, table = case.report["concept_reduction"], case.table
    listed, count = present(section["reducts"], "the concept reducts"), len(case.listed_extents)
    afford(
        count * (table.height + table.width) / 8 + sum(map(int.bit_count, table.rows)) * (5 + count / 64),
        "the concept reducts",
    )
    with_object = Incidence([cells_of(extent, table.height) for extent in case.listed_extents], table.height).columns
    with_attribute = Incidence([cells_of(intent, table.width) for intent in case.listed_intents], table.width).columns
    holders = {with_object[g] & with_attribute[m] for g, row in enumerate(table.rows) for m in elements(row)}
    crosses = sorted(holders, key=int.bit_count)
    covers = Property(
        "concept reduct", count, lambda chosen: all(chosen & cross for cross in crosses), len(crosses) + 10
    )
    covers.require_listed(listed, section["core"], section["count"])


def check_factors(case: Case) -> None:
    section, table = case.report["concept_reduction"], case.table
    factors, left = present(section["factors"], "the Boolean factors"), list(table.columns)
    afford(3 * len(factors) * table.width * table.step, "the Boolean factors")
    for i, factor in enumerate(factors):
        intent = as_set(factor["intent"], table.width, f"factor {i}")
        extent = table.extent(intent)
        require(table.intent(extent) == intent, f"factor {i} is no concept")
        covered = sum((left[m] & extent).bit_count() for m in elements(intent))
        require(covered, f"factor {i} covers no further cross")
        require_equal(factor["covered"], covered, f"the number of crosses that factor {i} adds")
        for m in elements(intent):
            left[m] &= ~extent
    require_equal(section["uncovered"], sum(map(int.bit_count, left)), "the number of uncovered crosses")
