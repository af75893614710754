"""Reducts that keep the lattice, those that keep the crosses, and Boolean factors."""

from math import prod

from fcareport.schema import ConceptReductionData, ReductionData
from fcareport.verify.case import Case, NamedRows
from fcareport.verify.claims import afford, as_set, elements, present, require, require_equal, require_same
from fcareport.verify.incidence import Incidence
from fcareport.verify.minimal import Property
from fcareport.verify.treatments import method_in_use


def needed_classes(table: Incidence) -> list[list[int]]:
    """Return the classes of equal irreducible columns. A set keeps the extents exactly if it has one of each."""
    classes: dict[int, list[int]] = {table.columns[m]: [] for m in table.transposed.irreducible_rows}
    for m, column in enumerate(table.columns):
        if column in classes:
            classes[column].append(m)
    return list(classes.values())


def _reduction(case: Case) -> ReductionData:
    return present(case.report.reduction, "the reducts")


def _concept_reduction(case: Case) -> ConceptReductionData:
    return present(case.report.concept_reduction, "the concept reducts")


def check_reduction(case: Case) -> None:
    section, table, classes = _reduction(case), case.table, needed_classes(case.table)
    core = {m for equal in classes for m in equal if len(equal) == 1}
    relative = {m for equal in classes for m in equal if len(equal) > 1}
    require_same(section.core, core, "reduction.core")
    require_same(section.relative, relative, "reduction.relative")
    require_same(section.unnecessary, set(range(table.width)) - core - relative, "reduction.unnecessary")
    count = prod(map(len, classes))
    require(section.count == count or (section.count is None and count > 10**3000), "reduction.count is wrong")
    listed = case.unless_cut("the reducts", section.reducts)
    reducts = [as_set(reduct, table.width, f"reduct {i}") for i, reduct in enumerate(listed)]
    require(len(set(reducts)) == len(reducts), "a reduct is listed twice")
    require_equal(section.listed, len(reducts), "reduction.listed")
    class_of = {m: equal[0] for equal in classes for m in equal}
    for i, reduct in enumerate(listed):
        require(len({class_of[m] for m in reduct if m in class_of}) == len(classes), f"reduct {i} loses an extent")
        require(len(reduct) == len(classes), f"reduct {i} is not minimal")
    require(len(reducts) == count or case.report.limits, "a reduct is missing")


def reduced_table(case: Case) -> NamedRows:
    """Return the reduced context. A report without `reduction.kept` reduced the working context by its crosses."""
    if case.report.reduction and (kept := case.report.reduction.kept):
        return _known(case).part(kept.objects, kept.attributes)
    return case.working.part(case.table.irreducible_rows, case.table.transposed.irreducible_rows)


def check_kept(case: Case) -> None:
    kept, table = present(_reduction(case).kept, "the reduced context"), _known(case).incidence()
    require_equal(kept.objects, _needed_rows(table.beside(case.classes)), "reduction.kept.objects")
    require_equal(kept.attributes, _needed_rows(table.transposed), "reduction.kept.attributes")


def _known(case: Case) -> NamedRows:
    """Return the table that is reduced. Under the completion `zero`, it keeps its unknown cells."""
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
    """Check that the discernibility sets are the classes of which every reduct takes one."""
    listed = present(_reduction(case).discernibility, "the discernibility sets")
    require_same([tuple(item) for item in listed], map(tuple, needed_classes(case.table)), "discernibility sets")


def check_concept_reducts(case: Case) -> None:
    section, table = _concept_reduction(case), case.table
    listed, count = present(section.reducts, "the concept reducts"), len(case.listed_extents)
    afford(
        count * (table.height + table.width) / 8 + sum(map(int.bit_count, table.rows)) * (5 + count / 64),
        "the concept reducts",
    )
    with_object = Incidence.of_sets(case.listed_extents, table.height).columns
    with_attribute = Incidence.of_sets(case.listed_intents, table.width).columns
    holders = {with_object[g] & with_attribute[m] for g, row in enumerate(table.rows) for m in elements(row)}
    crosses = sorted(holders, key=int.bit_count)
    covers = Property(
        "concept reduct", count, lambda chosen: all(chosen & cross for cross in crosses), len(crosses) + 10
    )
    covers.require_listed(listed, present(section.core, "the concept reducts"), section.count)


def check_factors(case: Case) -> None:
    section, table = _concept_reduction(case), case.table
    factors, left = section.factors, list(table.columns)
    afford(3 * len(factors) * table.width * table.step, "the Boolean factors")
    for i, factor in enumerate(factors):
        intent = as_set(factor.intent, table.width, f"factor {i}")
        extent = table.extent(intent)
        require(table.intent(extent) == intent, f"factor {i} is no concept")
        covered = sum((left[m] & extent).bit_count() for m in elements(intent))
        require(covered, f"factor {i} covers no further cross")
        require_equal(factor.covered, covered, f"the number of crosses that factor {i} adds")
        for m in elements(intent):
            left[m] &= ~extent
    require_equal(section.uncovered, sum(map(int.bit_count, left)), "the number of uncovered crosses")
