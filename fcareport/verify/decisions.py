"""A decision context: consistency, rules, and the reducts over attributes and over columns."""

from fcareport.schema import DecisionData, DecisionRuleData, ReductsData
from fcareport.verify.case import Case
from fcareport.verify.claims import (
    Unchecked,
    afford,
    as_index,
    as_set,
    elements,
    present,
    require,
    require_equal,
    require_same,
)
from fcareport.verify.incidence import POSSIBLE, Incidence
from fcareport.verify.minimal import Property
from fcareport.verify.settings import column_names
from fcareport.verify.treatments import attribute_origins


def listed_rules(case: Case) -> list[DecisionRuleData]:
    return case.unless_cut("the decision rules", case.decision.rules)


def decision_rules(case: Case) -> list[tuple[int, int]]:
    """Return the premise of each listed rule, as a set, with the number of its decision."""
    return [
        (
            as_set(rule.premise, case.table.width, f"the premise of decision rule {i}"),
            as_index(rule.decision, case.decision_table.width, f"the decision of rule {i}"),
        )
        for i, rule in enumerate(listed_rules(case))
    ]


def _covered(case: Case) -> list[int]:
    """Check each rule, and return for each decision the objects to which one of its rules applies."""
    covered, rules = [0] * case.decision_table.width, decision_rules(case)
    afford(sum(premise.bit_count() + 2 for premise, _ in rules) * 2 * case.table.step, "the decision rules")
    for i, (item, (premise, decision)) in enumerate(zip(listed_rules(case), rules, strict=True)):
        holders = case.table.extent(premise)
        require(not holders & case.outsiders[decision], f"decision rule {i} has an exception")
        confirming = holders & case.classes.columns[decision]
        require_equal(item.support, confirming.bit_count(), f"the support of decision rule {i}")
        covered[decision] |= confirming
    require(len(set(rules)) == len(rules), "a decision rule is listed twice")
    return covered


def check_consistency(case: Case) -> None:
    table, classes = case.table, zip(case.decision_table.columns, case.outsiders, strict=True)
    is_consistent = not any(table.extent(table.intent(members)) & outsiders for members, outsiders in classes)
    require_equal(case.decision.consistent, is_consistent, "decision.consistent")


def check_rules(case: Case) -> None:
    """Check that an object is left without a rule only if an object outside its class has all its attributes."""
    table, decisions = case.table, case.decision_table
    for decision, covered in enumerate(_covered(case)):
        left = {table.rows[g]: g for g in elements(decisions.columns[decision] & ~covered)}
        afford(len(left) * decisions.width * table.width * table.step / 4, "that no decision rule is missing")
        for row, g in left.items():
            require(table.extent(row) & case.outsiders[decision], f"no rule gives object {g} its decision {decision}")


def check_unknown_cells(case: Case) -> None:
    true = sum(row.count("?") for row in case.classes.text)
    require_equal(case.decision.unknown_cells, true, "decision.unknown_cells")


def check_coverage(case: Case) -> None:
    require_equal(case.decision.coverage, [objects.bit_count() for objects in _covered(case)], "decision.coverage")


def _keeps_closures(case: Case) -> Property:
    shared = map(case.table.intent, case.classes.columns)
    return _keeps_apart("decision reduct", case.table, list(zip(shared, case.outsiders, strict=True)))


def _keeps_granules(case: Case) -> Property:
    table = case.table
    distinct = sorted(set(zip(table.rows, case.decision_table.rows, strict=True)))
    afford(len(distinct) * table.width * table.step, "the granular reducts")
    possible = case.classes.translated(POSSIBLE)
    separations = [(row, table.everyone & ~possible.extent(decisions)) for row, decisions in distinct]
    return _keeps_apart("granular reduct", table, separations)


def _keeps_apart(name: str, table: Incidence, separations: list[tuple[int, int]]) -> Property:
    """Return the property of a set D of attributes that it keeps each of these separations.

    A separation is a set B of attributes with some objects. Each of these objects that lacks something of B must
    still lack something of B ∩ D.
    """
    separations = [(premise, objects & ~table.extent(premise)) for premise, objects in separations]

    def suffices(attributes: int) -> bool:
        return not any(table.extent(premise & attributes) & objects for premise, objects in separations)

    cost = sum(premise.bit_count() + 4 for premise, _ in separations) * table.step
    return Property(name, table.width, suffices, cost)


def _granular(case: Case) -> ReductsData:
    return case.unless_cut("the granular reducts", case.decision.granular)


def check_closure_reducts(case: Case) -> None:
    _check_reducts(case, case.decision, _keeps_closures(case))


def check_granular_reducts(case: Case) -> None:
    _check_reducts(case, _granular(case), _keeps_granules(case))


def check_closure_discernibility(case: Case) -> None:
    _keeps_closures(case).require_discernibility(case.decision.discernibility)


def check_granular_discernibility(case: Case) -> None:
    _keeps_granules(case).require_discernibility(_granular(case).discernibility)


def _check_reducts(case: Case, stated: DecisionData | ReductsData, suffices: Property) -> None:
    name, what = suffices.name, f"the {suffices.name}s"
    reducts, core = case.unless_cut(what, stated.reducts), present(stated.core, what)
    count = stated.count if isinstance(stated.count, int) else None
    require_equal(stated.listed, len(reducts), f"the number of {name}s listed")
    if count is None:
        require(case.report.limits, f"{what}: cut short without a limit")
        require(stated.relative is None and stated.unnecessary is None, f"{what} are classed but not counted")
    else:
        used = {m for reduct in reducts for m in reduct}
        unused = set(range(suffices.size)) - used
        require_same(present(stated.relative, what), used - set(core), f"the relatively necessary attributes of {what}")
        require_same(present(stated.unnecessary, what), unused, f"the unnecessary attributes of {what}")
    require_equal(stated.greedy, suffices.greedy(), f"the greedy {name}")
    require(stated.greedy in reducts, f"the greedy {name} is not listed")
    suffices.require_listed(reducts, core, count)


def _columns(case: Case) -> list[tuple[str, int]]:
    """Return the name of each original column with its attributes in the working context."""
    names = column_names(case)
    columns: dict[tuple[int, str], int] = {}
    for m, origin in enumerate(attribute_origins(case)):
        column = case.column_of(origin), names[origin].in_file
        columns[column] = columns.get(column, 0) | 1 << m
    return [(name, attributes) for (_, name), attributes in columns.items()]


def _ambiguous(objects: set[tuple[int, str]], attributes: int) -> set[int]:
    """Return the rows, cut down to these attributes, that occur with more than one class."""
    first_class: dict[int, str] = {}
    found = set()
    for row, own_class in objects:
        if first_class.setdefault(row & attributes, own_class) != own_class:
            found.add(row & attributes)
    return found


def check_column_reducts(case: Case) -> None:
    """Check the sets of columns that keep the positive region: the objects whose row tells their class."""
    stated, columns = present(case.decision.columns, "the column reducts"), _columns(case)
    objects = [(row, own) for row, own in zip(case.table.rows, case.classes.text, strict=True) if "?" not in own]
    distinct = set(objects)
    positive = {row for row, _ in distinct} - _ambiguous(distinct, case.table.everything)
    require_equal(stated.positive, sum(row in positive for row, _ in objects), "the size of the positive region")

    def keeps_region(chosen: int) -> bool:
        attributes = sum(columns[i][1] for i in elements(chosen))
        ambiguous = _ambiguous(distinct, attributes)
        return not any(row & attributes in ambiguous for row in positive)

    number = {name: i for i, (name, _) in enumerate(columns)}
    if len(number) < len(columns):
        raise Unchecked("the column reducts: two columns have one name")

    def numbered(names: list[str]) -> list[int]:
        return sorted(number[name] for name in names)

    keeps = Property("column reduct", len(columns), keeps_region, 4 * len(distinct) + 20)
    if isinstance(stated.discernibility, list):
        keeps.require_discernibility(list(map(numbered, stated.discernibility)))
    keeps.require_listed(list(map(numbered, stated.reducts)), numbered(stated.core), stated.count)
