"""One report as it lies before the checks: its JSON, its files, and the tables and concepts that it speaks of."""

from functools import cached_property
from typing import Any, NamedTuple

from fcareport.verify.claims import Meter, Unchecked, afford, as_set, present, require
from fcareport.verify.files import FileSet
from fcareport.verify.incidence import BLANKS, UNKNOWN, Incidence


class NamedRows(NamedTuple):
    objects: list[str]
    attributes: list[str]
    rows: list[str]

    def incidence(self) -> Incidence:
        return Incidence(self.rows, len(self.attributes))

    def part(self, objects: list[int], attributes: list[int]) -> "NamedRows":
        rows = list(self.incidence().part(objects, attributes).text)
        return NamedRows([self.objects[g] for g in objects], [self.attributes[m] for m in attributes], rows)


class ScaledAttributes(NamedTuple):
    """An entry of `scaling`, with the place of each of its attributes among the conditions and then the decisions."""

    entry: dict[str, Any]
    places: list[int]


def read_cxt(files: FileSet, name: str) -> NamedRows:
    lines = files.text(name).removesuffix("\n").split("\n")
    height, width = int(lines[2]), int(lines[3])
    require(len(lines) == 5 + 2 * height + width, f"{name} has too many or too few lines")
    return NamedRows(lines[5 : 5 + height], lines[5 + height : 5 + height + width], lines[5 + height + width :])


def _well_formed(table: NamedRows, cells: str) -> NamedRows:
    objects, attributes, rows = table
    require(len(rows) == len(objects), f"there are {len(rows)} rows for {len(objects)} objects")
    for g, row in enumerate(rows):
        require(len(row) == len(attributes) and not row.strip(cells), f"row {g} lacks one of {cells} for an attribute")
    return table


class Case:
    def __init__(self, report: dict[str, Any], files: FileSet) -> None:
        self.report, self.files = report, files

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.report["provenance"]["settings"])

    @cached_property
    def given(self) -> NamedRows:
        """The conditions before completion."""
        return self._rows(self.report, "context.cxt", "X.?")

    @cached_property
    def working(self) -> NamedRows:
        if "working" in self.report:
            return self._rows(self.report["working"], "working.cxt", "X.")
        return self._rows(self.report, "context.cxt", "X.")

    @cached_property
    def decisions(self) -> NamedRows:
        if "decision" not in self.report:
            return NamedRows(self.working.objects, [], [""] * len(self.working.objects))
        return self._rows(self.report["decision"] | {"objects": self.working.objects}, "decisions.cxt", "X.")

    @cached_property
    def given_decisions(self) -> NamedRows:
        """The decisions before completion."""
        rows = self.report.get("decision", {}).get("given", self.decisions.rows)
        if not self.decisions.attributes:
            rows = [""] * len(self.given.objects)
        elif rows is None or (rows is self.decisions.rows and len(rows) != len(self.given.objects)):
            raise Unchecked("what rests on the decisions before completion: the report does not give them")
        return _well_formed(NamedRows(self.given.objects, self.decisions.attributes, rows), "X.?")

    @cached_property
    def table(self) -> Incidence:
        """The working context."""
        return self.working.incidence()

    @cached_property
    def original(self) -> Incidence:
        return self.given.incidence()

    @cached_property
    def unknown(self) -> Incidence:
        """With a cross in each unknown cell."""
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
        if "unknown_cells" in self.report.get("decision", ()):
            return self.given_decision_table
        return self.decision_table

    @cached_property
    def outsiders(self) -> list[int]:
        """For each decision, the working objects that are known to lack it."""
        return self.classes.translated(BLANKS).columns

    @cached_property
    def scaled(self) -> list[ScaledAttributes]:
        """Conditions and decisions each keep the order of the table. Of a graded table, only decisions are scaled."""
        conditions, decisions = self.given.attributes, self.decisions.attributes
        scaled, m, d = [], len(conditions) if "graded" in self.report else 0, 0
        for entry in self.report.get("scaling") or ():
            places = []
            for name in entry["attributes"]:
                if conditions[m : m + 1] == [name]:
                    places.append(m)
                    m += 1
                else:
                    require(
                        decisions[d : d + 1] == [name], f"the scale's attribute {name!r} is not next in the context"
                    )
                    places.append(len(conditions) + d)
                    d += 1
            scaled.append(ScaledAttributes(entry, places))
        require(not scaled or (m, d) == (len(conditions), len(decisions)), "an attribute comes from no column")
        return scaled

    @cached_property
    def _first_in_column(self) -> dict[int, int]:
        return {m: places[0] for _, places in self.scaled for m in places}

    def column_of(self, attribute: int) -> int:
        """The same number for all given attributes that come from one column."""
        return self._first_in_column.get(attribute, attribute)

    @cached_property
    def listed_extents(self) -> list[int]:
        concepts = present(self.report.get("concepts"), "what needs the list of concepts")
        return [
            as_set(item["extent"], self.table.height, f"the extent of concept {c}") for c, item in enumerate(concepts)
        ]

    @cached_property
    def listed_intents(self) -> list[int]:
        concepts = present(self.report.get("concepts"), "what needs the list of concepts")
        return [
            as_set(item["intent"], self.table.width, f"the intent of concept {c}") for c, item in enumerate(concepts)
        ]

    @cached_property
    def extents(self) -> set[int]:
        """Worked out from the table."""
        what = "what needs all concepts"
        afford(present(self.report["counts"]["concepts"], what) * self.table.width * self.table.step / 4, what)
        return self.table.extents(Meter(what))

    def sides(self, rule: dict[str, Any], what: str) -> tuple[int, int]:
        """The premise and the conclusion."""
        premise = as_set(rule["premise"], self.table.width, f"the premise of {what}")
        return premise, as_set(rule["conclusion"], self.table.width, f"the conclusion of {what}")

    @cached_property
    def implications(self) -> list[tuple[int, int]]:
        listed = self.unless_cut("implications", self.report.get("implications"))
        return [self.sides(item, f"implication {i}") for i, item in enumerate(listed)]

    def unless_cut(self, what: str, value: Any) -> Any:
        """A part that only a limit may leave out."""
        require(value is not None or self.report["limits"], f"{what}: left out without a limit")
        return present(value, what)

    def _rows(self, part: dict[str, Any], file: str, cells: str) -> NamedRows:
        """What is too long for report.json comes from the .cxt file."""
        stated = [part[key] for key in NamedRows._fields]
        if None in stated:
            in_file = read_cxt(self.files, file)
            stated = [read if own is None else own for own, read in zip(stated, in_file, strict=True)]
        return _well_formed(NamedRows(*stated), cells)
