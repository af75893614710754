"""One report as the checks see it: its data, its files, and the tables and concepts that it speaks of."""

from functools import cached_property
from typing import Any, NamedTuple

from msgspec import UNSET, UnsetType

from fcareport.schema import (
    AssociationRuleData,
    CountsData,
    DecisionData,
    ImplicationData,
    ProvenanceData,
    ReportData,
    ScaleData,
)
from fcareport.verify.claims import FalseClaim, Meter, Result, Unchecked, afford, as_set, present, require
from fcareport.verify.files import FileSet
from fcareport.verify.incidence import BLANKS, UNKNOWN, Incidence

Rule = tuple[int, int]
"""A premise and a conclusion, as sets of attributes."""


class NamedRows(NamedTuple):
    """A cross table with its names."""

    objects: list[str]
    attributes: list[str]
    rows: list[str]

    def incidence(self) -> Incidence:
        return Incidence(self.rows, len(self.attributes))

    def part(self, objects: list[int], attributes: list[int]) -> "NamedRows":
        rows = list(self.incidence().part(objects, attributes).text)
        return NamedRows([self.objects[g] for g in objects], [self.attributes[m] for m in attributes], rows)

    def has_names_of(self, other: "NamedRows") -> bool:
        return self.objects == other.objects and self.attributes == other.attributes


class ScaledAttributes(NamedTuple):
    """An entry of `scaling`, with the place of each of its attributes among the conditions and then the decisions."""

    entry: ScaleData
    places: list[int]


def _well_formed(
    objects: list[str] | UnsetType, attributes: list[str] | UnsetType, rows: list[str] | UnsetType, marks: str
) -> NamedRows:
    """Return a table of the report. It must have one of these marks for each object and attribute."""
    if objects is UNSET or attributes is UNSET or rows is UNSET:
        raise FalseClaim("it lacks the names or the rows of a table")
    require(len(rows) == len(objects), f"there are {len(rows)} rows for {len(objects)} objects")
    for g, row in enumerate(rows):
        require(len(row) == len(attributes) and not row.strip(marks), f"row {g} lacks one of {marks} for an attribute")
    return NamedRows(objects, attributes, rows)


class Case:
    """A report with the files beside it. What several checks need is worked out once, here."""

    def __init__(self, report: ReportData, files: FileSet) -> None:
        self.report, self.files = report, files
        self.decision = report.decision or DecisionData()
        """Without decisions, every key of this is absent."""

    @property
    def provenance(self) -> ProvenanceData:
        return present(self.report.provenance, "the provenance")

    @property
    def settings(self) -> dict[str, Any]:
        """The settings as their author wrote them: texts, and lists and mappings of these."""
        return self.provenance.settings

    @property
    def counts(self) -> CountsData:
        return present(self.report.counts, "the counts")

    # The tables

    @cached_property
    def given(self) -> NamedRows:
        """The conditions before completion."""
        return _well_formed(self.report.objects, self.report.attributes, self.report.rows, "X.?")

    @cached_property
    def working(self) -> NamedRows:
        """The conditions after completion."""
        table = self.report.working or self.given
        rows = [row.replace("?", ".") for row in self.given.rows] if table.rows is None else table.rows
        return _well_formed(table.objects, table.attributes, rows, "X.")

    @cached_property
    def decisions(self) -> NamedRows:
        """The decisions of the working objects, with a blank for each unknown one."""
        objects = self.working.objects
        if self.report.decision is UNSET:
            return NamedRows(objects, [], [""] * len(objects))
        return _well_formed(objects, self.decision.attributes, self.decision.rows, "X.")

    @cached_property
    def given_decisions(self) -> NamedRows:
        """The decisions before completion."""
        objects, attributes = self.given.objects, self.decisions.attributes
        if not attributes:
            return NamedRows(objects, [], [""] * len(objects))
        if self.decision.given is UNSET and len(self.decisions.objects) == len(objects):
            return NamedRows(objects, attributes, self.decisions.rows)
        if self.decision.given is UNSET or self.decision.given is None:
            raise Unchecked("what rests on the decisions before completion: the report does not give them")
        return _well_formed(objects, attributes, self.decision.given, "X.?")

    @cached_property
    def table(self) -> Incidence:
        """The cells of the working context."""
        return self.working.incidence()

    @cached_property
    def original(self) -> Incidence:
        """The cells of the given context."""
        return self.given.incidence()

    @cached_property
    def unknown(self) -> Incidence:
        """A table with a cross in each unknown cell of the given context."""
        return self.original.translated(UNKNOWN)

    @cached_property
    def decision_table(self) -> Incidence:
        return self.decisions.incidence()

    @cached_property
    def given_decision_table(self) -> Incidence:
        return self.given_decisions.incidence()

    @cached_property
    def classes(self) -> Incidence:
        """The decisions of the working objects. Without `unknown_cells`, a report took unknown ones for blanks."""
        return self.decision_table if self.decision.unknown_cells is UNSET else self.given_decision_table

    @cached_property
    def outsiders(self) -> list[int]:
        """For each decision, the working objects that are known to lack it."""
        return self.classes.translated(BLANKS).columns

    @cached_property
    def scaled(self) -> list[ScaledAttributes]:
        """The scaled columns. Conditions and decisions each keep the order of the table."""
        conditions, decisions = self.given.attributes, self.decisions.attributes
        # Of a graded table, only the decisions are scaled.
        next_condition = len(conditions) if self.report.graded else 0
        next_decision, scaled = 0, []
        for entry in self.report.scaling or ():
            places = []
            for name in entry.attributes:
                if next_condition < len(conditions) and conditions[next_condition] == name:
                    places.append(next_condition)
                    next_condition += 1
                elif next_decision < len(decisions) and decisions[next_decision] == name:
                    places.append(len(conditions) + next_decision)
                    next_decision += 1
                else:
                    raise FalseClaim(f"the scale's attribute {name!r} is not next in the context")
            scaled.append(ScaledAttributes(entry, places))
        are_all_placed = next_condition == len(conditions) and next_decision == len(decisions)
        require(are_all_placed or not scaled, "an attribute comes from no column")
        return scaled

    @cached_property
    def _first_in_column(self) -> dict[int, int]:
        return {m: places[0] for _, places in self.scaled for m in places}

    def column_of(self, attribute: int) -> int:
        """Return a number that is the same for all given attributes that come from one column."""
        return self._first_in_column.get(attribute, attribute)

    # The concepts and the implications

    @cached_property
    def listed_extents(self) -> list[int]:
        concepts = present(self.report.concepts, "what needs the list of concepts")
        return [as_set(item.extent, self.table.height, f"the extent of concept {c}") for c, item in enumerate(concepts)]

    @cached_property
    def listed_intents(self) -> list[int]:
        concepts = present(self.report.concepts, "what needs the list of concepts")
        return [as_set(item.intent, self.table.width, f"the intent of concept {c}") for c, item in enumerate(concepts)]

    @cached_property
    def extents(self) -> set[int]:
        """All extents, worked out from the table."""
        what = "what needs all concepts"
        afford(present(self.counts.concepts, what) * self.table.width * self.table.step / 4, what)
        return self.table.extents(Meter(what))

    @cached_property
    def intents(self) -> set[int]:
        """All intents: from the list of concepts if the report has one, and otherwise from the table."""
        if self.report.concepts:
            return set(self.listed_intents)
        afford(len(self.extents) * self.table.width * self.table.step, "what needs all concepts")
        return set(map(self.table.intent, self.extents))

    def sides(self, rule: ImplicationData | AssociationRuleData, what: str) -> Rule:
        """Return the premise and the conclusion of a listed rule."""
        premise = as_set(rule.premise, self.table.width, f"the premise of {what}")
        conclusion = as_set(rule.conclusion, self.table.width, f"the conclusion of {what}")
        return premise, conclusion

    @property
    def listed_implications(self) -> list[ImplicationData]:
        return self.unless_cut("implications", self.report.implications)

    @cached_property
    def implications(self) -> list[Rule]:
        return [self.sides(item, f"implication {i}") for i, item in enumerate(self.listed_implications)]

    # What limits left out

    def require_limit(self, what: str) -> None:
        """Raise `FalseClaim` unless the report says that it reached a limit."""
        require(self.report.limits, f"{what}: left out without a limit")

    def unless_cut(self, what: str, value: Result | UnsetType | None) -> Result:
        """Return a part of the report, as `present` does. It may be null only if a limit was reached."""
        if value is None:
            self.require_limit(what)
        return present(value, what)
