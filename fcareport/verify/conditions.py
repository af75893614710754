"""Conditions on the original columns, for which a report marks the objects that meet them."""

import operator
import re

from fcareport.schema.part import Value
from fcareport.verify.case import Case
from fcareport.verify.claims import require
from fcareport.verify.incidence import mark
from fcareport.verify.scales import NUMBER, ORDERS, threshold_of
from fcareport.verify.settings import chosen_scales, column_names

RELATIONS = {"=": operator.eq, ">=": operator.ge, "<": operator.lt}


def scales_behind_names(case: Case) -> dict[int, str]:
    """Return the kind of scale that named each scaled attribute. It is empty where the author chose the names."""
    renamed = {column for column, scale in chosen_scales(case).items() if "names" in scale}
    return {m: "" if entry.column in renamed else entry.scale for entry, places in case.scaled for m in places}


def require_fitting_marks(case: Case, condition: tuple[str, str, Value], marks: str, what: str) -> None:
    """Check the marks of a condition against the cross table, as far as the names of its attributes decide them."""
    column, relation, value = condition
    require(relation in RELATIONS, f"{what} has no known operator")
    require(len(marks) == case.original.height and not marks.strip("X.?"), f"{what} lacks a mark for some object")
    names, column_of = case.given.attributes + case.decisions.attributes, column_names(case)
    cells = [*case.original.transposed.text, *case.given_decision_table.transposed.text]
    scales, fits = scales_behind_names(case), dict[int, bool]()
    for m, name in enumerate(names):
        if column == name or column in column_of[m]:
            scale = scales.get(m, "" if case.report.graded else "yes/no")
            implied = _implied(name.removeprefix(column_of[m].shown), scale, relation, value)
            # Knowledge may have decided a cell whose value is missing.
            allowed = {"?": "?"} | {cell: implied[cell] + "?" * bool(case.report.knowledge) for cell in "X."}
            is_fitting = all(own in allowed[cell] for cell, own in set(zip(cells[m], marks, strict=True)))
            fits[case.column_of(m)] = fits.get(case.column_of(m), True) and is_fitting
    require(any(fits.values()), f"the objects that meet {what} do not fit the rows")  # Columns may share a name.


def _implied(ending: str, scale: str, relation: str, value: Value) -> dict[str, str]:
    """Return the marks that an object may have, for a cross and for a blank. `ending` is a name without its column."""
    if scale in ("yes/no", "split"):
        return {"X": mark(value == "yes"), ".": mark(value != "yes")}
    if scale == "nominal" and ending.startswith(" = "):
        return _implied_by_value(ending.removeprefix(" = "), relation, value)
    if scale in ORDERS and not isinstance(value, str) and (threshold := threshold_of(ending)):
        return _implied_by_threshold(threshold[0], float(threshold[1]), relation, value)
    return {"X": "X.", ".": "X."}


def _implied_by_value(label: str, relation: str, value: Value) -> dict[str, str]:
    if not isinstance(value, str) and re.fullmatch(NUMBER, label):
        meets = RELATIONS[relation](float(label), value)
    elif isinstance(value, str) and (relation == "=" or label == value):
        meets = RELATIONS[relation](label, value)
    else:
        return {"X": "X.", ".": "X."}
    return {"X": mark(meets), ".": "." if meets and relation == "=" else "X."}


def _implied_by_threshold(sign: str, cut: float, relation: str, value: float) -> dict[str, str]:
    """The objects on one side of the cut all lie above or all below the value, unless the value is on that side."""
    is_value_above = value >= cut if sign == "≥" else value > cut
    if is_value_above:
        upper, lower = "X.", mark(relation == "<")
    else:
        upper, lower = mark(relation == ">="), "X."
    if sign == "≥" and value == cut and relation != "=":
        upper = mark(relation == ">=")
    return {"X": upper, ".": lower} if sign == "≥" else {"X": lower, ".": upper}
