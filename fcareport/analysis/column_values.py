"""The values that an expert gives for many-valued columns, and the table that has them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from fcareport.core.bits import Bits, Flags, Indices, bits_of, to_bits, where
from fcareport.core.context import Context
from fcareport.core.scales import Origin, ScaledColumn
from fcareport.core.thresholds import ValueRun, position
from fcareport.methods.theory import PartialRow
from fcareport.reading.column_records import ColumnRecord
from fcareport.reading.dataset import Dataset
from fcareport.reading.tables.spellings import word_key
from fcareport.support.messages import InputError, listed, quoted, suggestion
from fcareport.support.name_keys import name_keys

GivenValues = Mapping[Origin, Mapping[int, str]]
"""For a column, the value of each object for which the expert gave one."""


@dataclass(frozen=True, eq=False)
class ValueColumn:
    """A column in which each object has one value, and all of whose attributes are conditions."""

    key: str
    column: ScaledColumn
    attributes: list[int]

    @cached_property
    def takes_any_number(self) -> bool:
        """Whether the names of its attributes are cuts, which tell of any number or date which crosses it has."""
        scale = self.column.scale
        holders = zip(scale.attributes, map(where, scale.crosses.T), strict=True)
        examples = [(name, places[0]) for name, places in holders if places]
        return bool(examples) and all(self._selects(name, scale.objects[place]) for name, place in examples)

    def label_of(self, text: str) -> str:
        """Return a value as the table writes it. Raises `InputError` if the column cannot have it."""
        labels, number = self.column.scale.objects, position(text)
        if text in labels:
            return text
        for label in labels:
            if word_key(label) == word_key(text) or (number is not None and self._is_number(label, number)):
                return label
        if self.takes_any_number and number is not None:
            return text.strip()
        if self.takes_any_number:
            raise InputError(f"{quoted(self.key)} needs a value such as {labels[0]}, not {quoted(text)}.")
        advice = suggestion(text, labels) or f" Its values are {listed(labels)}. `scales:` can list further ones."
        raise InputError(f"the scale of {quoted(self.key)} has no value {quoted(text)}.{advice}")

    def crosses_of(self, label: str) -> Flags:
        scale = self.column.scale
        if label in scale.objects:
            return np.array(scale.crosses[scale.objects.index(label)])
        return np.array([self._selects(name, label) for name in scale.attributes], np.bool_)

    def row_of(self, label: str) -> PartialRow:
        return self._row(self.crosses_of(label))

    @cached_property
    def listed_rows(self) -> dict[str, PartialRow]:
        """The cells of each value that the scale lists."""
        return dict(zip(self.column.scale.objects, map(self._row, self.column.scale.crosses), strict=True))

    def _row(self, crosses: Flags) -> PartialRow:
        having = bits_of(self.attributes[i] for i in where(crosses))
        return PartialRow(having, bits_of(self.attributes) & ~having)

    def _is_number(self, label: str, number: Decimal) -> bool:
        return (self.takes_any_number or self.column.numbers is not None) and position(label) == number

    def _selects(self, attribute: str, value: str) -> bool:
        return ValueRun(attribute, self.column.label, "", value, value, "").is_named_by(attribute)


def value_columns(dataset: Dataset) -> list[ValueColumn]:
    places = _places(dataset)
    columns = [
        column
        for column in dataset.scaled
        if column.patterns is not None
        and len(column.patterns) > 1
        and 0 < len(places.get(column.origin, ())) == len(column.scale.attributes)
    ]
    keys = name_keys([column.label for column in columns])
    return [ValueColumn(key, column, places[column.origin]) for key, column in zip(keys, columns, strict=True)]


def with_cells(dataset: Dataset, context: Context, given: GivenValues) -> Dataset:
    """Return the dataset with a context that knows more cells, and may have further objects after its own.

    A missing value becomes known if it is given, or if the cells leave only one. New objects have unknown decisions.
    """
    places, decisions = _places(dataset), dataset.decisions
    valued = {item.column.origin: item for item in value_columns(dataset)}

    def updated(column: ScaledColumn) -> ScaledColumn:
        column = _lengthened(column, len(context.objects))
        if item := valued.get(column.origin):
            column = _with_values(column, item, given.get(column.origin, {}))
        if len(places.get(column.origin, ())) < len(column.scale.attributes) or (item and item.takes_any_number):
            return column
        return _with_evident_values(column, context.select(attributes=places.get(column.origin, [])))

    scaled = {column.origin: updated(column) for column in dataset.scaled}
    records = [_updated_record(record, scaled, context, places) for record in dataset.column_records]
    if decisions:
        added = ((0, len(context.objects) - len(decisions.objects)), (0, 0))
        unknown = np.pad(decisions.unknown, added, constant_values=True)
        decisions = Context(context.objects, decisions.attributes, np.pad(decisions.crosses, added), unknown)
    return replace(
        dataset,
        context=context,
        decisions=decisions,
        scaled=tuple(scaled.values()),
        column_records=tuple(records),
        public_columns=(),
    )


def _places(dataset: Dataset) -> dict[Origin, list[int]]:
    places: dict[Origin, list[int]] = {}
    for m, origin in enumerate(dataset.origins):
        places.setdefault(origin, []).append(m)
    return places


def _padded(value_of: Indices, length: int) -> Indices:
    return np.pad(value_of.astype(np.int64), (0, length - len(value_of)), constant_values=-1)


def _lengthened(column: ScaledColumn, length: int) -> ScaledColumn:
    cells = [*column.cells, *[""] * (length - len(column.cells))]
    return replace(column, value_of=_padded(column.value_of, length), cells=cells)


def _positions(labels: tuple[str, ...]) -> list[Decimal]:
    return [position(label) or Decimal(0) for label in labels]


def _with_values(column: ScaledColumn, item: ValueColumn, given: Mapping[int, str]) -> ScaledColumn:
    """Return the column with these values. A new number takes its place among the others."""
    scale, value_of, cells = column.scale, column.value_of.copy(), list(column.cells)
    known = {position(label) for label in scale.objects}
    new = {position(label): label for label in given.values() if label not in scale.objects}
    if added := tuple(label for number, label in new.items() if number not in known):
        crosses = np.vstack([scale.crosses, *map(item.crosses_of, added)])
        order = np.argsort(np.array(_positions(scale.objects + added), object), kind="stable")
        scale = Context.of(scale.objects + added, scale.attributes, crosses).select(order.tolist())
        value_of = np.where(value_of < 0, -1, np.argsort(order)[value_of])
        column = replace(column, scale=scale, numbers=column.numbers and _positions(scale.objects))
    for g, label in given.items():
        value_of[g] = scale.objects.index(label if label in scale.objects else new[position(label)])
        cells[g] = label
    return replace(column, value_of=value_of, cells=cells)


def _with_evident_values(column: ScaledColumn, own: Context) -> ScaledColumn:
    """Return the column with each missing value that is the only one to have the object's cells, in brackets."""
    values: dict[Bits, list[int]] = {}
    for place, crosses in enumerate(to_bits(column.scale.crosses)):
        values.setdefault(crosses, []).append(place)
    value_of, cells = column.value_of.copy(), list(column.cells)
    for g in where((value_of < 0) & ~own.unknown.any(axis=1)):
        if len(fitting := values.get(own.rows[g], [])) == 1:
            value_of[g], cells[g] = fitting[0], f"[{column.scale.objects[fitting[0]]}]"
    return replace(column, value_of=value_of, cells=cells)


def _updated_record(
    record: ColumnRecord, scaled: Mapping[Origin, ScaledColumn], context: Context, places: Mapping[Origin, list[int]]
) -> ColumnRecord:
    if record.values is None or record.origin is None:
        return record
    values = replace(record.values, value_of=_padded(record.values.value_of, len(context.objects)))
    if column := scaled.get(record.origin):
        if len(column.scale.objects) > len(values.labels):
            values = replace(values, labels=column.scale.objects, numbers=_positions(column.scale.objects))
        values = replace(values, value_of=column.value_of)
    elif record.origin in places:  # A column of a cross table, whose values are yes and no.
        m = places[record.origin][0]
        values = replace(values, value_of=np.where(context.unknown[:, m], -1, np.where(context.crosses[:, m], 0, 1)))
    return replace(record, values=values, missing=int((values.value_of < 0).sum()))
