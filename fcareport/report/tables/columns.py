"""The typed columns of a listing. Each gives its cells for a reader, and its values for a data file."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from fcareport.core.bits import Bits, labels_of
from fcareport.core.context import Context
from fcareport.report.tables.names import Names
from fcareport.report.tables.table import Heading
from fcareport.report.tables.text import DASH, MORE, Link, Text, Words, as_text, joined
from fcareport.support.phrases import share_text

Form = Literal["indices", "names", "csv"]
"""How a data file gives objects and attributes: by index in JSON, by name in a DataFrame, and as one text in CSV."""
Values = Sequence[Any] | NDArray[Any]

MOST_NEIGHBOURS = 24


@dataclass(frozen=True, eq=False)
class ListColumn:
    key: str
    """Its name in a page's address."""
    head: Words | None
    """`None` for a column that only data files have."""
    field: str = dataclasses.field(default="", kw_only=True)
    """Its name in CSV, JSON and DataFrames. Without one, only pages and LaTeX have the column."""
    style: str = dataclasses.field(default="", kw_only=True)
    sorts: ClassVar[bool] = False

    @property
    def filter(self) -> Literal["", "names", "share"]:
        return ""

    def heading(self) -> Heading:
        content = as_text("" if self.head is None else self.head)
        return Heading(content, self.style, self.key, self.filter, self.sorts, isinstance(self, Neighbours))

    def cell(self, row: int) -> Text:
        raise NotImplementedError

    def data(self, form: Form) -> Iterable[Any]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Sets(ListColumn):
    """A set of objects or of attributes in each row."""

    names: Names
    sets: Sequence[Bits]
    before: str = ""
    """Stands before each set, such as an arrow."""
    shorten: Callable[[Bits], Bits] | None = None
    """Chooses what a cell shows of its set. Filters and data files use the whole set."""
    sorts: ClassVar[bool] = True

    @property
    def filter(self) -> Literal["names"]:
        return "names"

    def cell(self, row: int) -> Text:
        shown = self.names(self.shorten(self.sets[row]) if self.shorten else self.sets[row])
        return joined([self.before, shown]) if self.before else shown

    def data(self, form: Form) -> Iterable[Any]:
        return set_data(self.sets, self.names, form)


def set_data(sets: Sequence[Bits], names: Names, form: Form) -> Iterator[Any]:
    if form == "indices":
        return labels_of(sets, range(len(names)))
    named = labels_of(sets, names.texts)
    return map("; ".join, named) if form == "csv" else map(tuple, named)


@dataclass(frozen=True, eq=False)
class Extents(ListColumn):
    """The objects that have the attributes of another column. They are derived only where they are needed."""

    names: Names
    context: Context
    of: Sets

    @property
    def filter(self) -> Literal["names"]:
        return "names"

    def cell(self, row: int) -> Text:
        return self.names(self.context.extent(self.of.sets[row]))

    def data(self, form: Form) -> Iterable[Any]:
        return set_data([self.context.extent(intent) for intent in self.of.sets], self.names, form)


@dataclass(frozen=True, eq=False)
class Numbers(ListColumn):
    """A number in each row, or `None` where there is none."""

    values: Values
    format: str = "d"
    """Such as ".3f" or ".0%"."""
    upper: Values | None = None
    """Upper bounds, where `values` are only lower bounds."""
    decimals: int = 6
    """Those that a CSV file keeps."""
    style: str = dataclasses.field(default="n", kw_only=True)
    sorts: ClassVar[bool] = True

    def written(self, value: float | None) -> str:
        return DASH if value is None else format(value, self.format)

    def cell(self, row: int) -> Text:
        low = self.written(self.values[row])
        high = low if self.upper is None else self.written(self.upper[row])
        return low if low == high else f"{low}–{high}"

    def data(self, form: Form) -> Iterable[Any]:
        is_rounded = form == "csv" and self.format != "d"
        if isinstance(self.values, np.ndarray):
            return list((self.values.round(self.decimals) if is_rounded else self.values).tolist())
        if is_rounded:
            return [None if value is None else round(value, self.decimals) for value in self.values]
        return self.values


@dataclass(frozen=True, eq=False)
class Shares(Numbers):
    """Numbers from 0 to 1. None is rounded to 0 or to 1, since those mean none and all."""

    has_slider: bool = False
    """Whether a reader can filter the rows by a greatest share."""

    @property
    def filter(self) -> Literal["", "share"]:
        return "share" if self.has_slider else ""

    def written(self, value: float | None) -> str:
        return DASH if value is None else share_text(value, self.format)


@dataclass(frozen=True, eq=False)
class Labels(ListColumn):
    """One of a few texts in each row."""

    labels: Sequence[Words]
    codes: Values
    """For each row, the place of its label."""
    values: Sequence[Any] = ()
    """What a data file has for each label."""
    sorts: ClassVar[bool] = True

    def cell(self, row: int) -> Text:
        return as_text(self.labels[self.codes[row]])

    def data(self, form: Form) -> Iterable[Any]:
        values = _for_form(self.values, form)
        return [values[code] for code in np.asarray(self.codes, np.int64).tolist()]


class NameLabels(Labels):
    """Labels that are objects or attributes, so that JSON gives them by index."""

    def data(self, form: Form) -> Iterable[Any]:
        return list(self.codes) if form == "indices" else super().data(form)


def one_name_column(
    key: str, head: Words, names: Names, places: Values, before: str = "", field: str = ""
) -> ListColumn:
    """Return a column with one object or attribute in each row."""
    labels = [joined([before, names.one(place)]) for place in range(len(names))]
    return NameLabels(key, head, labels, places, names.texts, field=field)


@dataclass(frozen=True, eq=False)
class Texts(ListColumn):
    """Any text. It is made only for the rows that are shown, so a reader cannot sort or filter by it."""

    text_of: Callable[[int], Words]

    def cell(self, row: int) -> Text:
        return as_text(self.text_of(row))


@dataclass(frozen=True, eq=False)
class Neighbours(ListColumn):
    """Links to other rows of the same listing, whose numbers start at 0."""

    rows_of: Callable[[int], Sequence[int]]
    prefix: str
    length: int

    def cell(self, row: int) -> Text:
        rows = self.rows_of(row)
        items: list[Words] = [Link(str(other), anchor=f"{self.prefix}{other}") for other in rows[:MOST_NEIGHBOURS]]
        if len(rows) > MOST_NEIGHBOURS:
            items.append(MORE(count=len(rows) - MOST_NEIGHBOURS))
        return joined(items, " ")

    def data(self, form: Form) -> Iterable[Any]:
        neighbours = map(self.rows_of, range(self.length))
        return (" ".join(map(str, rows)) for rows in neighbours) if form == "csv" else neighbours


@dataclass(frozen=True, eq=False)
class DataOnly(ListColumn):
    """Values that no page shows."""

    values_of: Callable[[Form], Iterable[Any]]

    def data(self, form: Form) -> Iterable[Any]:
        return self.values_of(form)


def data_column(field: str, values: Sequence[Any]) -> ListColumn:
    """Return a column that only data files have."""
    return DataOnly(field, None, partial(_for_form, values), field=field)


def _for_form(values: Sequence[Any], form: Form) -> Sequence[Any]:
    """A spreadsheet reads yes and no better than True and False."""
    if form == "csv" and values and isinstance(values[0], bool):
        return ["yes" if value else "no" for value in values]
    return values
