"""A decision context: consistency, rules, and the reducts over attributes and over columns."""

from typing import Any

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


def decision_rules(case: Case) -> list[tuple[int, int]]:
    """Premises with their decisions."""
    return [
        (
            as_set(rule["premise"], case.table.width, f"the premise of decision rule {i}"),
            as_index(rule["decision"], case.decision_table.width, f"the decision of rule {i}"),
        )
        for i, rule in enumerate(case.unless_cut("the decision rules", case.report["decision"]["rules"]))
    ]


def _covered(case: Case) -> list[int]:
    """For each decision, the objects to which one of its rules applies."""
    covered, rules = [0] * case.decision_table.width, decision_rules(case)
    afford(sum(premise.bit_count() + 2 for premise, _ in rules) * 2 * case.table.step, "the decision rules")
    for i, (premise, decision) in enumerate(rules):
        require(not case.table.extent(premise) & case.outsiders[decision], f"decision rule {i} has an exception")
        extent = case.table.extent(premise) & case.classes.columns[decision]
        stated = case.report["decision"]["rules"][i]["support"]
        require_equal(stated, extent.bit_count(), f"the support of decision rule {i}")
        covered[decision] |= extent
    require(len(set(rules)) == len(rules), "a decision rule is listed twice")
    return covered


def check_rules(case: Case) -> None:
    table, decisions = case.table, case.decision_table
    sides = zip(decisions.columns, case.outsiders, strict=True)
    is_consistent = not any(table.extent(table.intent(inside)) & outside for inside, outside in sides)
    require_equal(case.report["decision"]["consistent"], is_consistent, "decision.consistent")
    for e, covered in enumerate(_covered(case)):
        left = {table.rows[g]: g for g in elements(decisions.columns[e] & ~covered)}
        afford(len(left) * decisions.width * table.width * table.step / 4, "that no decision rule is missing")
        for row, g in left.items():
            require(table.extent(row) & case.outsiders[e], f"no rule gives object {g} its decision {e}")


def check_unknown_cells(case: Case) -> None:
    true = sum(row.count("?") for row in case.classes.text)
    require_equal(case.report["decision"]["unknown_cells"], true, "decision.unknown_cells")


def check_coverage(case: Case) -> None:
    require_equal(case.report["decision"]["coverage"], [*map(int.bit_count, _covered(case))], "decision.coverage")


def _keeps_closures(case: Case) -> Property:
    table = case.table
    duties = list(zip(map(table.intent, case.classes.columns), case.outsiders, strict=True))
    return _keeps_out("decision reduct", table, duties)


def _keeps_granules(case: Case) -> Property:
    table, decisions = case.table, case.decision_table
    pairs = sorted(set(zip(table.rows, decisions.rows, strict=True)))
    afford(len(pairs) * table.width * table.step, "the granular reducts")
    possible = case.classes.translated(POSSIBLE)
    return _keeps_out("granular reduct", table, [(row, table.everyone & ~possible.extent(own)) for row, own in pairs])


def _keeps_out(name: str, table: Incidence, duties: list[tuple[int, int]]) -> Property:
    """A duty (B, F): of the objects in F, those that lack something of B must lack something of B ∩ D."""
    duties = [(premise, objects & ~table.extent(premise)) for premise, objects in duties]

    def suffices(attributes: int) -> bool:
        return not any(table.extent(premise & attributes) & objects for premise, objects in duties)

    return Property(name, table.width, suffices, sum(premise.bit_count() + 4 for premise, _ in duties) * table.step)


def check_closure_reducts(case: Case) -> None:
    _check_reducts(case, case.report["decision"], _keeps_closures(case))


def check_granular_reducts(case: Case) -> None:
    _check_reducts(
        case, case.unless_cut("the granular reducts", case.report["decision"]["granular"]), _keeps_granules(case)
    )


def check_closure_discernibility(case: Case) -> None:
    _keeps_closures(case).require_discernibility(case.report["decision"]["discernibility"])


def check_granular_discernibility(case: Case) -> None:
    _keeps_granules(case).require_discernibility(case.report["decision"]["granular"]["discernibility"])


def _check_reducts(case: Case, section: dict[str, Any], suffices: Property) -> None:
    what, reducts = suffices.name, case.unless_cut(f"the {suffices.name}s", section["reducts"])
    require_equal(section["listed"], len(reducts), f"the number of {what}s listed")
    if section["count"] is None:
        require(case.report["limits"], f"the {what}s: cut short without a limit")
        require(section["relative"] is None is section["unnecessary"], f"the {what}s are classed but not counted")
    afford(suffices.cost * suffices.size, f"the {what}s")
    greedy = suffices.everything
    for m in range(suffices.size):
        greedy ^= (1 << m) * suffices.holds(greedy ^ 1 << m)
    require_equal(section["greedy"], list(elements(greedy)), f"the greedy {what}")
    require(section["greedy"] in reducts, f"the greedy {what} is not listed")
    if section["count"] is not None:
        used = {m for reduct in reducts for m in reduct}
        require_same(
            section["relative"], used - set(section["core"]), f"the relatively necessary attributes of the {what}s"
        )
        require_same(
            section["unnecessary"], set(range(suffices.size)) - used, f"the unnecessary attributes of the {what}s"
        )
    suffices.require_listed(reducts, section["core"], section["count"])


def _columns(case: Case) -> list[tuple[str, int]]:
    """The name of each original column with its attributes in the working context."""
    called = column_names(case)
    columns: dict[tuple[int, str], int] = {}
    for m, origin in enumerate(attribute_origins(case)):
        column = case.column_of(origin), called[origin][0]
        columns[column] = columns.get(column, 0) | 1 << m
    return [(name, attributes) for (_, name), attributes in columns.items()]


def check_column_reducts(case: Case) -> None:
    """The positive region is the objects whose indiscernible ones all share their class."""
    section, columns = present(case.report["decision"]["columns"], "the column reducts"), _columns(case)
    objects = [(row, own) for row, own in zip(case.table.rows, case.classes.text, strict=True) if "?" not in own]
    distinct = set(objects)

    def mixed(chosen: int) -> tuple[int, set[int]]:
        """The attributes of these columns, and the parts of rows in them that occur with several classes."""
        attributes, classes = sum(columns[i][1] for i in elements(chosen)), dict[int, str]()
        parts = ((row & attributes, own) for row, own in distinct)
        return attributes, {part for part, own in parts if classes.setdefault(part, own) != own}

    _, conflicts = mixed((1 << len(columns)) - 1)
    positive = {row for row, _ in distinct} - conflicts
    require_equal(section["positive"], sum(row in positive for row, _ in objects), "the size of the positive region")

    def keeps_region(chosen: int) -> bool:
        attributes, parts = mixed(chosen)
        return not any(row & attributes in parts for row in positive)

    number = {name: i for i, (name, _) in enumerate(columns)}
    if len(number) < len(columns):
        raise Unchecked("the column reducts: two columns have one name")

    def numbered(sets: list[list[str]]) -> list[list[int]]:
        return [sorted(number[name] for name in names) for names in sets]

    keeps = Property("column reduct", len(columns), keeps_region, 4 * len(distinct) + 20)
    if section.get("discernibility") is not None:
        keeps.require_discernibility(numbered(section["discernibility"]))
    keeps.require_listed(numbered(section["reducts"]), numbered([section["core"]])[0], section["count"])
