"""The descriptions of classes, recounted from the values that the report gives, or from who meets each condition."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import UNSET

from fcareport.schema import ColumnValuesData, DescriptionData, GradedData
from fcareport.schema.part import Value
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, Unchecked, as_index, present, require, require_equal
from fcareport.verify.conditions import RELATIONS, require_fitting_marks, scales_behind_names
from fcareport.verify.incidence import UNKNOWN, crosses_of, mark
from fcareport.verify.scales import ORDERS, threshold_of
from fcareport.verify.settings import column_names

MISSING = -1
"""What `of` has for an object without a value."""


class Measures(NamedTuple):
    confidence: Fraction
    lift: Fraction
    coverage: Fraction
    quality: Fraction


def measures(case: Case, description: DescriptionData) -> Measures:
    """Return what follows from a description's two counts. An object counts only if its decision is known."""
    cells = case.given_decision_table.transposed.text[description.decision]
    members, known = cells.count("X"), len(cells) - cells.count("?")
    matched, right = description.matched, description.right
    return Measures(
        confidence=Fraction(right, matched),
        lift=Fraction(right * known, matched * members),
        coverage=Fraction(right, members),
        quality=Fraction(right * known - matched * members, known**2),
    )


def _matching(column: ColumnValuesData, relation: str, value: Value) -> int:
    """Return the objects that meet a condition. A missing value meets none, and words are ordered as listed."""
    compare = RELATIONS[relation]
    if isinstance(value, str):
        place = column.values.index(value)
        meets = [compare(own, place) for own in range(len(column.values))]
    else:
        meets = [compare(own, value) for own in column.values]
    marks = {place: mark(holds) for place, holds in enumerate(meets)} | {MISSING: "."}
    return crosses_of("".join([marks[place] for place in column.of]))


def _meeting(case: Case, number: int, description: DescriptionData) -> list[int]:
    """Return for each condition of a description the objects that meet it."""
    if not case.decision.evidence:
        columns = present(case.decision.values, "the descriptions")
        return [_matching(columns[column], relation, value) for column, relation, value in description.conditions]
    for condition, marks in zip(description.conditions, case.decision.evidence[number], strict=True):
        require_fitting_marks(case, condition, marks, f"a condition of description {number}")
    return [crosses_of(marks) for marks in case.decision.evidence[number]]


def check_descriptions(case: Case) -> None:
    meter, decisions = Meter("the descriptions"), case.given_decision_table
    listed = present(case.decision.descriptions, meter.what)
    undecided = decisions.translated(UNKNOWN).columns
    last_quality: dict[int, Fraction] = {}
    for i, item in enumerate(listed):
        decision = as_index(item.decision, decisions.width, f"the decision of description {i}")
        meter.spend(decisions.height * (1 + len(item.conditions)))
        matched = decisions.everyone & ~undecided[decision]
        for objects in _meeting(case, i, item):
            matched &= objects
        right = matched & decisions.columns[decision]
        require_equal(item.matched, matched.bit_count(), f"the number of objects that description {i} matches")
        require_equal(item.right, right.bit_count(), f"the number of objects for which description {i} is right")
        quality = measures(case, item).quality
        require(quality <= last_quality.get(decision, quality), f"description {i} is better than the one before it")
        last_quality[decision] = quality


def check_values(case: Case) -> None:
    """Check that the values which the report gives for each described column fit the rows."""
    if case.decision.values is None and case.decision.evidence is not UNSET:
        return
    column_of = column_names(case)
    for name, column in present(case.decision.values, "the values of the columns").items():
        what = f"the column {name!r}"
        attributes = [m for m, own in enumerate(case.given.attributes) if name == own or name in column_of[m]]
        if len({case.column_of(m) for m in attributes}) > 1:
            raise Unchecked(f"the values of {what}: two columns have that name")
        require(len(set(column.values)) == len(column.values), f"a value of {what} is listed twice")
        if case.report.graded:
            _require_degrees(case.report.graded, column, attributes[0], what)
        else:
            _require_cells(case, column, attributes, what)


def _require_degrees(graded: GradedData, column: ColumnValuesData, attribute: int, what: str) -> None:
    degrees = [row[attribute] for row in present(graded.degrees, f"the values of {what}")]
    stated = [None if place == MISSING else column.values[place] for place in column.of]
    require(stated == degrees, f"{what} has other degrees")


def _require_cells(case: Case, column: ColumnValuesData, attributes: list[int], what: str) -> None:
    """Check that objects with one value have the same cells, and those that the attributes' names promise."""
    scales = scales_behind_names(case)
    rows = case.original.part(range(case.original.height), attributes).text
    cells_of_value = {MISSING: "?" * len(attributes)}
    for g, (place, row) in enumerate(zip(column.of, rows, strict=True)):
        if place == MISSING and case.report.knowledge:  # Deduced cells need not tell the value.
            continue
        if place not in cells_of_value:
            value = column.values[as_index(place, len(column.values), f"a value of {what}")]
            promised = [_promised(case.given.attributes[m], scales.get(m, "yes/no"), value) for m in attributes]
            # Where a name promises nothing, the first object with the value sets the cell for the others.
            first_cells = row.replace("?", ".")
            cells_of_value[place] = "".join(cell or own for cell, own in zip(promised, first_cells, strict=True))
        require(row == cells_of_value[place], f"the value of object {g} in {what} does not fit its row")


def _promised(attribute: str, scale: str, value: Value) -> str:
    """Return the cell that an attribute's name gives a value, or an empty text if the name does not say."""
    if scale in ("yes/no", "split"):
        return mark(value == "yes")
    if scale in ORDERS and not isinstance(value, str) and (threshold := threshold_of(attribute)):
        sign, cut = threshold
        return mark(value >= float(cut) if sign == "≥" else value <= float(cut))
    if scale == "nominal" and attribute.endswith(f" = {value}") and attribute.count(" = ") == 1:
        return "X"
    return ""
