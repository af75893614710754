"""What a reader finds in a file: relations, which are contexts already, and grids, which are yet to be understood."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from fcareport.core.context import Context
from fcareport.reading.notices import Notice
from fcareport.settings.values import Value
from fcareport.support.limits import check_size
from fcareport.support.phrases import Message, Phrase
from fcareport.support.text import clean

Row: TypeAlias = Sequence[str]
UNCOMPUTED = "=(a formula without a stored value)"

OTHER_PARTS = Phrase(
    "Skipped %(count)s other sheet or context, as the settings ask.",
    "Skipped %(count)s other sheets or contexts, as the settings ask.",
)
COMMENTS = Phrase("Skipped the comments.")
LISTED_PAIRS = Phrase("Yes: the listed pairs. No: all else.")


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


@dataclass(frozen=True, kw_only=True)
class _Part:
    title: str = ""
    name: str = ""
    """Tells the parts of one file apart."""
    unread_names: tuple[str, ...] = ()
    """Headings of columns that were left out already. The settings may ignore them too."""
    hidden_headings: frozenset[str] = frozenset()
    """The first text in each hidden column."""
    heeded: frozenset[str] = frozenset()
    """The keys of the settings that its format has a use for."""


@dataclass(frozen=True)
class Relation(_Part):
    format: Message
    context: Context
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Grid(_Part):
    format: Message
    rows: Sequence[Row]
    numbers: Sequence[int]
    """The line or the sheet row that each row comes from."""
    is_sheet: bool = False
    notices: tuple[Notice, ...] = ()
    separator: str = ""
    column_numbers: Sequence[int] = ()
    """The sheet column that each column comes from, and one more."""
    hidden_rows: frozenset[int] = frozenset()
    is_exact: bool = False
    """Whether every row is known to belong to the table, as in a DataFrame."""
    implied: Mapping[str, Value] = field(default_factory=dict)
    """Settings that the format itself makes."""


def other_parts(count: int) -> Notice:
    return Notice(OTHER_PARTS(count=count), withholds=True)


def item_order(item: str) -> tuple[bool, int, str]:
    """Return a sort key that puts numbers first, by size, and then words."""
    return not item.isdecimal(), len(item) if item.isdecimal() else 0, item


def grid_of_values(
    description: Message, objects: Sequence[str], attributes: Sequence[str], values: Mapping[tuple[str, str], str]
) -> Grid:
    """Return the table of a many-valued context, given the value of each pair of an object and an attribute."""
    check_size(len(objects), len(attributes))
    rows = [("", *attributes), *((g, *(values.get((g, m), "?") for m in attributes)) for g in objects)]
    implied: dict[str, Value] = {"header": "true", "object_column": "true"}
    return Grid(description, rows, range(len(rows)), is_exact=True, implied=implied)


def context_of_lists(objects: Sequence[str], attributes: Sequence[str], intents: Iterable[Iterable[int]]) -> Context:
    """Return a context, given the attribute indices of each object."""
    check_size(len(objects), len(attributes))
    crosses = np.zeros((len(objects), len(attributes)), np.bool_)
    for row, intent in zip(crosses, intents, strict=True):
        row[list(intent)] = True
    return Context.of(map(clean, objects), map(clean, attributes), crosses)


def context_of_names(intents: Sequence[tuple[str, Sequence[str]]], attributes: Iterable[str] | None = None) -> Context:
    """Return a context, given each object's attributes by name. Unless given, attributes are in order of mention."""
    if attributes is None:
        attributes = dict.fromkeys(name for _, names in intents for name in names)
    index: Mapping[str, int] = {name: m for m, name in enumerate(attributes)}
    lists = ([index[name] for name in names] for _, names in intents)
    return context_of_lists([name for name, _ in intents], list(index), lists)
