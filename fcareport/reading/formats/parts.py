"""What a reader finds in a file: relations, which are contexts already, and grids, which are yet to be understood."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fcareport.core.context import Context
from fcareport.reading.notices import Notice
from fcareport.support.limits import check_size
from fcareport.support.text import clean


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


@dataclass(frozen=True)
class Relation:
    format: str
    context: Context
    notices: tuple[Notice, ...] = ()
    title: str = ""
    name: str = ""
    """Tells the parts of one file apart."""


@dataclass(frozen=True)
class Grid:
    format: str
    rows: list[list[str]]
    numbers: Sequence[int]
    """The line or the sheet row that each row comes from."""
    is_sheet: bool = False
    notices: tuple[Notice, ...] = ()
    name: str = ""
    separator: str = ""
    is_exact: bool = False
    """Whether every row is known to belong to the table, as in a DataFrame."""


def context_of_lists(objects: Sequence[str], attributes: Sequence[str], intents: Iterable[Iterable[int]]) -> Context:
    """From the attribute indices of each object."""
    check_size(len(objects), len(attributes))
    crosses = np.zeros((len(objects), len(attributes)), np.bool_)
    for row, intent in zip(crosses, intents, strict=True):
        row[list(intent)] = True
    return Context.of(map(clean, objects), map(clean, attributes), crosses)


def context_of_names(intents: Sequence[tuple[str, Sequence[str]]], attributes: Iterable[str] | None = None) -> Context:
    """From each object's name and attribute names. Attributes come in order of first mention unless given."""
    if attributes is None:
        attributes = dict.fromkeys(name for _, names in intents for name in names)
    index: Mapping[str, int] = {name: m for m, name in enumerate(attributes)}
    lists = ([index[name] for name in names] for _, names in intents)
    return context_of_lists([name for name, _ in intents], list(index), lists)
