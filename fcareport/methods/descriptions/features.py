"""The columns of a table as they were before scaling, and conditions on them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Origin
from fcareport.reading.dataset import Dataset
from fcareport.settings.scales import ORDERED
from fcareport.support.text import subscripts

Operator: TypeAlias = Literal["=", ">=", "<"]
YES_NO = ("yes", "no")
FEW_VALUES = 12
"""Of so few values, each can be a condition of its own."""


@dataclass(frozen=True, eq=False)
class Feature:
    origin: Origin
    values: Sequence[str] | Sequence[Decimal]
    """Rising, if they are ordered."""
    value_of: Indices
    """For each object its value's place in `values`, or -1 where it is missing."""
    is_ordered: bool

    @property
    def is_plain(self) -> bool:
        """Whether it is an attribute that an object has or lacks."""
        return self.values is YES_NO

    @property
    def has_numbers(self) -> bool:
        return bool(self.values) and isinstance(self.values[0], Decimal)

    @property
    def is_measurement(self) -> bool:
        """Whether it holds numbers, and too many different ones to treat each as a category."""
        return self.has_numbers and len(self.values) > FEW_VALUES

    def select(self, objects: Indices) -> "Feature":
        """For only these objects. An order keeps only their values."""
        value_of = self.value_of[objects]
        if not self.is_ordered:
            return replace(self, value_of=value_of)
        used = np.unique(value_of[value_of >= 0])
        values = [self.values[place] for place in used.tolist()]
        return replace(self, values=values, value_of=np.where(value_of < 0, -1, np.searchsorted(used, value_of)))


class Condition(NamedTuple):
    feature: Feature
    operator: Operator
    value: str | Decimal
    """One of the feature's values or, as a cut between numbers, any number."""

    @property
    def is_lack(self) -> bool:
        return self.feature.is_plain and self.value == "no"

    @property
    def is_any_value(self) -> bool:
        """Whether it asks only that the value is not missing."""
        return self.operator == ">=" and self.place == 0

    @property
    def place(self) -> int:
        """Where its value stands, or would stand, among those of the feature."""
        values = self.feature.values
        return values.index(self.value) if isinstance(self.value, str) else bisect_left(values, self.value)

    def text(self) -> str:
        """As attributes are named, such as `age ≥ 18`."""
        column = self.feature.origin.label
        if self.feature.is_plain and not self.is_lack:
            return column
        value = self.value if isinstance(self.value, str) else f"{self.value:f}"
        return f"{column} {self.operator.replace('>=', '≥')} {value}"

    def matches(self) -> Flags:
        """A missing value meets no condition."""
        value_of, place = self.feature.value_of, self.place
        if self.operator == "<":
            return (value_of >= 0) & (value_of < place)
        return value_of >= place if self.operator == ">=" else np.equal(value_of, place)

    def might_match(self) -> Flags:
        """Return for each object whether it meets the condition, or could if its missing value were known."""
        return self.matches() if self.is_any_value else self.matches() | (self.feature.value_of < 0)


def plain_number(number: Decimal) -> Decimal:
    """Return it as 200 and 0.5, not as 2E+2 and 0.50."""
    digits = f"{number:f}"
    return Decimal(digits.rstrip("0") if "." in digits else digits) if number else Decimal(0)


def features_of(dataset: Dataset) -> list[Feature]:
    """Return a feature for each scaled or graded column and for each other attribute, but none for a decision."""
    features = _features(dataset, dataset.context, dataset.origins, dataset.degrees)
    deciding = {origin.place for origin in dataset.decision_origins}
    return [feature for feature in features if feature.origin.place not in deciding]


def decision_features(dataset: Dataset) -> list[Feature]:
    """Return the features of the columns that `features_of` leaves out."""
    return _features(dataset, dataset.decisions, dataset.decision_origins, None) if dataset.decisions else []


def _features(dataset: Dataset, table: Context, origins: Sequence[Origin], degrees: Degrees | None) -> list[Feature]:
    """A repeated label carries its position among the attributes or, for a scaled column, among the columns."""
    columns = list(dict.fromkeys(origins))
    column_marks = dict(zip(columns, subscripts([origin.label for origin in columns]), strict=True))
    attribute_marks = subscripts(table.attributes)
    scales = {column.origin: column for column in dataset.scaled if column.kind not in ("yes/no", "split")}
    ordered = {record.origin for record in dataset.column_records if record.values and record.values.is_ordered}
    features, done = [], set()
    for m, origin in enumerate(origins):
        if origin in done:
            continue
        whole = origin._replace(label=origin.label + column_marks[origin])
        if degrees:
            features.append(Feature(whole, degrees.levels, degrees.ranks[:, m], True).select(_all(table)))
        elif column := scales.get(origin):
            is_ordered = origin in ordered or column.numbers is not None or column.kind in ORDERED
            features.append(Feature(whole, column.numbers or column.scale.objects, column.value_of, is_ordered))
            done.add(origin)
        else:
            name, value_of = table.attributes[m], np.where(table.unknown[:, m], -1, ~table.crosses[:, m])
            own = Origin(origin.place, origin.name if name == origin.label else name, name + attribute_marks[m])
            features.append(Feature(own, YES_NO, value_of.astype(np.int8), False))
    return features


def _all(context: Context) -> Indices:
    return np.arange(len(context.objects))
