"""Two tables on the attributes that both have, with the same scales."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, distinct_rows, pack, unpack
from fcareport.core.context import Context
from fcareport.core.scales import Block, Origin, ScaledColumn, thresholds_of
from fcareport.core.thresholds import ValueRun, position
from fcareport.reading.dataset import Dataset
from fcareport.support.name_keys import name_keys


@dataclass(frozen=True, eq=False)
class SharedTables:
    """Both contexts have the same attributes: first the conditions, and then the decisions."""

    first: Context
    second: Context
    conditions: int
    origins: Sequence[Origin]
    blocks: Sequence[Block]
    only_first: Sequence[str] = ()
    only_second: Sequence[str] = ()
    cut_again: Sequence[str] = ()
    """The columns in which one table was cut as the other is."""


class _Attribute(NamedTuple):
    name: str
    origin: Origin
    is_decision: bool
    crosses: Flags
    unknown: Flags


class _Side:
    """The attributes of a dataset, which can be exchanged column by column."""

    def __init__(self, dataset: Dataset) -> None:
        self.objects = dataset.context.objects
        self.attributes = list(_attributes(dataset.context, dataset.origins, False))
        if dataset.decisions:
            self.attributes += _attributes(dataset.decisions, dataset.decision_origins, True)
        repeats = Counter(column.name for column in dataset.scaled)
        self.scaled = {column.name: column for column in dataset.scaled if repeats[column.name] == 1}

    def of_column(self, column: ScaledColumn) -> list[_Attribute]:
        return [own for own in self.attributes if own.origin == column.origin]

    def use_labels_of(self, other: "_Side") -> None:
        """Write each column's name as the other table shows it."""
        labels = {own.origin.name: own.origin.label for own in other.attributes}
        for m, own in enumerate(self.attributes):
            label = labels.get(own.origin.name, own.origin.label)
            self.attributes[m] = own._replace(name=own.name.replace(own.origin.label, label, 1))

    def add_values(self, column: ScaledColumn, names: Sequence[str]) -> None:
        """Give a nominal column these values too. No object whose value is known has them."""
        present = self.of_column(column)
        nobody, taken = np.zeros(len(self.objects), np.bool_), {own.name for own in present}
        self.attributes += [present[0]._replace(name=name, crosses=nobody) for name in names if name not in taken]

    def cut(self, column: ScaledColumn, model: ScaledColumn, names: Sequence[str]) -> None:
        """Replace a column's attributes by the cuts of the model, under these names."""
        old = self.of_column(column)[0]
        self.attributes = [own for own in self.attributes if own.origin != column.origin]
        for cut, name in zip(model.scale.attributes, names, strict=True):
            runs = (ValueRun(cut, model.label, "", value, value, "") for value in column.scale.objects)
            by_value = np.array([*(run.is_named_by(cut) for run in runs), False])  # The last is for a missing value.
            self.attributes.append(
                old._replace(name=name, crosses=by_value[column.value_of], unknown=column.value_of < 0)
            )

    def leave_apart(self, column: ScaledColumn) -> list[str]:
        """Remove a column, and return the names of its attributes."""
        names = [own.name for own in self.of_column(column)]
        self.attributes = [own for own in self.attributes if own.origin != column.origin]
        return names

    def by_key(self) -> dict[str, _Attribute]:
        return dict(zip(name_keys([own.name for own in self.attributes]), self.attributes, strict=True))

    def context(self, attributes: Sequence[_Attribute]) -> Context:
        shape = len(attributes), len(self.objects)
        crosses = np.array([own.crosses for own in attributes], np.bool_).reshape(shape).T.copy()
        unknown = np.array([own.unknown for own in attributes], np.bool_).reshape(shape).T.copy()
        return Context(self.objects, tuple(own.name for own in attributes), crosses, unknown)


def _attributes(context: Context, origins: Sequence[Origin], is_decision: bool) -> Iterator[_Attribute]:
    for m, (name, origin) in enumerate(zip(context.attributes, origins, strict=True)):
        yield _Attribute(name, origin, is_decision, context.crosses[:, m], context.unknown[:, m])


class _Sharing:
    """Gives two tables the same scales, one column at a time."""

    def __init__(self, one: _Side, other: _Side) -> None:
        self.one, self.other = one, other
        self.patterns: dict[Origin, Flags] = {}
        """What each shared scale allows, by its column in the second table."""
        self.cut_again: list[str] = []
        self.only_first: list[str] = []
        self.only_second: list[str] = []

    def share(self, ours: ScaledColumn, theirs: ScaledColumn) -> None:
        one, other, patterns = self.one, self.other, theirs.patterns
        our_names = [own.name for own in one.of_column(ours)]
        their_names = [own.name for own in other.of_column(theirs)]
        if not our_names or not their_names:
            return
        if ours.kind == theirs.kind == "nominal":
            one.add_values(ours, their_names)
            other.add_values(theirs, our_names)
            patterns = np.eye(len(other.of_column(theirs)), dtype=np.bool_)
        elif our_names != their_names and _can_cut(ours, theirs, their_names):
            one.cut(ours, theirs, their_names)
            self.cut_again.append(theirs.label)
        elif our_names != their_names and _can_cut(theirs, ours, our_names):
            other.cut(theirs, ours, our_names)
            self.cut_again.append(theirs.label)
            patterns = ours.patterns
        elif _disagree(ours.scale, theirs.scale):
            self.only_first += one.leave_apart(ours)
            self.only_second += other.leave_apart(theirs)
        if patterns is not None:
            self.patterns[theirs.origin] = patterns


def shared_tables(first: Dataset, second: Dataset) -> SharedTables:
    """Return both tables on their common attributes, in the second's order and with its cuts."""
    one, other = _Side(first), _Side(second)
    one.use_labels_of(other)
    sharing = _Sharing(one, other)
    for name, column in other.scaled.items():
        if name in one.scaled:
            sharing.share(one.scaled[name], column)

    ours_by_key, theirs_by_key = one.by_key(), other.by_key()
    keys = [key for key in theirs_by_key if key in ours_by_key]
    keys.sort(key=lambda key: (theirs_by_key[key].is_decision, theirs_by_key[key].origin.place))
    shared = [theirs_by_key[key] for key in keys]
    contexts = one.context([ours_by_key[key] for key in keys]), other.context(shared)
    origins = [own.origin for own in shared]
    return SharedTables(
        *contexts,
        conditions=sum(not own.is_decision for own in shared),
        origins=origins,
        blocks=list(_blocks(sharing.patterns, origins, contexts)),
        only_first=[own.name for key, own in ours_by_key.items() if key not in theirs_by_key] + sharing.only_first,
        only_second=[own.name for key, own in theirs_by_key.items() if key not in ours_by_key] + sharing.only_second,
        cut_again=sharing.cut_again,
    )


def _can_cut(column: ScaledColumn, model: ScaledColumn, names: Sequence[str]) -> bool:
    """Return whether the model is in use whole, its attributes name their cuts, and the column's values can be cut."""
    runs = thresholds_of([model])
    names_its_cuts = bool(runs) and all(run.is_named_by(run.attribute) for run in runs)
    has_numbers = all(position(value) is not None for value in column.scale.objects)
    return names_its_cuts and has_numbers and len(names) == len(model.scale.attributes)


def _disagree(one: Context, other: Context) -> bool:
    """Return whether two scales give some value different crosses under the same name."""
    names = [name for name in one.attributes if name in other.attributes]
    ours, theirs = (
        dict(zip(scale.objects, scale.select(None, map(scale.attributes.index, names)).rows, strict=True))
        for scale in (one, other)
    )
    return any(theirs.get(value, row) != row for value, row in ours.items())


def _blocks(patterns: dict[Origin, Flags], origins: Sequence[Origin], contexts: Sequence[Context]) -> Iterator[Block]:
    """Yield the scales of the columns that are shared whole. Each also allows what a completion has put there."""
    for origin, allowed in patterns.items():
        attributes = [m for m, own in enumerate(origins) if own == origin]
        if len(attributes) == allowed.shape[1] > 1:
            seen = [side.crosses[:, attributes][~side.unknown[:, attributes].any(axis=1)] for side in contexts]
            yield Block(attributes, unpack(distinct_rows(pack(np.vstack([allowed, *seen])))[0], len(attributes)))
