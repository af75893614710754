"""The descriptions of the classes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from fcareport.methods.descriptions.classes import Description
from fcareport.methods.descriptions.features import Condition
from fcareport.report.tables.columns import DataOnly, Form, Numbers, Shares, Texts, data_column, one_name_column
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names, attribute_name
from fcareport.report.tables.text import DASH, Text, sentence
from fcareport.schema.part import Value
from fcareport.support.phrases import Message, Phrase, share_text

DESCRIPTIONS = Phrase("The descriptions of the classes")
LACKS = Phrase("%(attribute)s = no")
ANY_VALUE = Phrase("a known value of %(column)s")
TWO, THREE = Phrase("%(first)s and %(second)s"), Phrase("%(first)s, %(second)s and %(third)s")
AGAINST, MAY_BE_CHANCE = Phrase("%(share)s vs %(base)s"), Phrase("%(figures)s, may be chance")


def description_listing(found: Sequence[Description], classes: Names) -> Listing:
    columns = [
        one_name_column("class", Phrase("Class"), classes, [d.decision for d in found], field="decision"),
        Texts("description", Phrase("Description"), lambda row: description_text(found[row]), style="prose"),
        DataOnly("conditions", None, lambda form: _conditions(found, form), field="conditions"),
        Numbers("matched", Phrase("Matched"), [d.matched for d in found], field="matched"),
        Numbers("right", Phrase("In the class"), [d.right for d in found], field="right"),
        Shares("confidence", Phrase("Confidence"), [d.confidence for d in found], ".0%", field="confidence"),
        Texts("held-out", Phrase("Held out"), lambda row: _held_out(found[row])),
        Shares("held-out", None, [d.held_out.confidence for d in found], ".0%", field="held_out"),
        data_column("class_share", [d.base_rate for d in found]),
        data_column("chance", [d.may_be_chance for d in found]),
        Numbers("lift", Phrase("Lift"), [d.lift for d in found], ".2f", field="lift"),
        Shares("coverage", Phrase("Coverage"), [d.coverage for d in found], ".0%", field="coverage"),
        Numbers("quality", Phrase("Quality"), [d.quality for d in found], ".4f", field="quality"),
    ]
    return Listing("descriptions", DESCRIPTIONS, "d", columns, len(found), has_download=True)


def _held_out(description: Description) -> Message:
    confidence, base_rate = description.held_out.confidence, share_text(description.base_rate, ".0%")
    figures = AGAINST(share=DASH if confidence is None else share_text(confidence, ".0%"), base=base_rate)
    return MAY_BE_CHANCE(figures=figures) if description.may_be_chance else figures


def description_text(description: Description) -> Text:
    first, *others = map(condition_text, description.conditions)
    if len(others) == 2:
        return sentence(THREE, first=first, second=others[0], third=others[1])
    return sentence(TWO, first=first, second=others[0]) if others else first


def condition_text(condition: Condition) -> Text:
    column = attribute_name(condition.feature.origin.label)
    if condition.is_lack:
        return sentence(LACKS, attribute=column)
    return sentence(ANY_VALUE, column=column) if condition.is_any_value else attribute_name(condition.text())


def json_value(value: str | Decimal) -> Value:
    if isinstance(value, str):
        return value
    return int(value) if value == value.to_integral_value() and abs(value) < 2**53 else float(value)


def condition_data(condition: Condition) -> tuple[str, str, Value]:
    return condition.feature.origin.name, condition.operator, json_value(condition.value)


def condition_rows(condition: Condition) -> str:
    """Return a mark for each object: X if it meets the condition, ? if its value is missing, and else a dot."""
    return "".join(np.where(condition.feature.value_of < 0, "?", np.where(condition.matches(), "X", ".")).tolist())


def _conditions(found: Sequence[Description], form: Form) -> Iterable[Any]:
    if form == "indices":
        return (list(map(condition_data, d.conditions)) for d in found)
    texts = (tuple(condition.text() for condition in d.conditions) for d in found)
    return map("; ".join, texts) if form == "csv" else texts
