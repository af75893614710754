"""The descriptions of classes, recounted from the values that the report gives."""

import operator
from fractions import Fraction
from typing import Any

from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, Unchecked, as_index, present, require, require_equal
from fcareport.verify.incidence import UNKNOWN, crosses_of
from fcareport.verify.scales import ORDERS, threshold_of
from fcareport.verify.settings import chosen_scales, column_names

RELATIONS = {"=": operator.eq, ">=": operator.ge, "<": operator.lt}


def measures(case: Case, item: dict[str, Any]) -> dict[str, Fraction]:
    """From a description's two counts. An object counts only if its decision is known."""
    column = case.given_decision_table.transposed.text[item["decision"]]
    size, known, matched, right = column.count("X"), len(column) - column.count("?"), item["matched"], item["right"]
    return {
        "confidence": Fraction(right, matched),
        "lift": Fraction(right * known, matched * size),
        "coverage": Fraction(right, size),
        "quality": Fraction(right * known - matched * size, known**2),
    }


def _matching(entry: dict[str, Any], relation: str, value: Any) -> int:
    """A missing value meets no condition. Words are ordered as they are listed."""
    values: list[Any] = entry["values"]
    if isinstance(value, str):
        values, value = list(range(len(values))), values.index(value)
    marks = [".X"[RELATIONS[relation](own, value)] for own in values] + ["."]
    return crosses_of("".join([marks[place] for place in entry["of"]]))


def check_descriptions(case: Case) -> None:
    section, meter = case.report["decision"], Meter("the descriptions")
    listed, values = (present(section[key], meter.what) for key in ("descriptions", "values"))
    decisions = case.given_decision_table
    undecided, last_quality = decisions.translated(UNKNOWN).columns, dict[int, Fraction]()
    for i, item in enumerate(listed):
        e = as_index(item["decision"], decisions.width, f"the decision of description {i}")
        matched = decisions.everyone & ~undecided[e]
        meter.spend(decisions.height * (1 + len(item["conditions"])))
        for column, relation, value in item["conditions"]:
            matched &= _matching(values[column], relation, value)
        right = (matched & decisions.columns[e]).bit_count()
        require_equal(item["matched"], matched.bit_count(), f"the number of objects that description {i} matches")
        require_equal(item["right"], right, f"the number of objects for which description {i} is right")
        quality = measures(case, item)["quality"]
        require(quality <= last_quality.get(e, quality), f"description {i} is better than the one before it")
        last_quality[e] = quality


def check_values(case: Case) -> None:
    """Each value gives its objects the same cells, and those that the attributes' names promise."""
    names, table = column_names(case), case.original
    named = {column for column, scale in chosen_scales(case).items() if "names" in scale}
    scale_of = {m: "" if entry["column"] in named else entry["scale"] for entry, places in case.scaled for m in places}
    for column, entry in present(case.report["decision"]["values"], "the values of the columns").items():
        what, values = f"the column {column!r}", entry["values"]
        attributes = [m for m, name in enumerate(case.given.attributes) if column in (name, *names[m])]
        if len({case.column_of(m) for m in attributes}) > 1:
            raise Unchecked(f"the values of {what}: two columns have that name")
        require(len(set(values)) == len(values), f"a value of {what} is listed twice")
        if "graded" in case.report:
            degrees = [row[attributes[0]] for row in present(case.report["graded"]["degrees"], f"the values of {what}")]
            require(
                [None if place == -1 else values[place] for place in entry["of"]] == degrees,
                f"{what} has other degrees",
            )
            continue
        cells_of_value = {-1: "?" * len(attributes)}
        for g, (place, own) in enumerate(
            zip(entry["of"], table.part(range(table.height), attributes).text, strict=True)
        ):
            if place not in cells_of_value:
                value = values[as_index(place, len(values), f"a value of {what}")]
                promised = (_promised(case.given.attributes[m], scale_of.get(m, "yes/no"), value) for m in attributes)
                cells_of_value[place] = "".join(a or b for a, b in zip(promised, own.replace("?", "."), strict=True))
            require(own == cells_of_value[place], f"the value of object {g} in {what} does not fit its row")


def _promised(attribute: str, scale: str, value: Any) -> str:
    """The cell that an attribute's name gives a value, or nothing if the name does not say."""
    if scale in ("yes/no", "split"):
        return ".X"[value == "yes"]
    if scale in ORDERS and not isinstance(value, str) and (threshold := threshold_of(attribute)):
        sign, cut = threshold
        return ".X"[value >= float(cut) if sign == "≥" else value <= float(cut)]
    return "X" if scale == "nominal" and attribute.endswith(f" = {value}") and attribute.count(" = ") == 1 else ""
