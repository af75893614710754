"""The groups of objects that a column or an attribute makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fcareport.analysis.naming import UnknownName, positions
from fcareport.core.bits import Bits, bits_of, members, union
from fcareport.core.context import Context
from fcareport.core.scales import Origin
from fcareport.reading.dataset import Dataset
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, quoted

MOST_GROUPS = 12


class Group(NamedTuple):
    objects: Bits
    has: Sequence[str]
    lacks: Sequence[str]
    """With `has`, the fewest attributes that tell it from the other groups."""


@dataclass(frozen=True)
class Grouping:
    groups: Sequence[Group]
    """An object is in none if its value is unknown."""
    set_aside: Sequence[int]
    """The attributes that only restate the groups, with the decisions numbered after the conditions."""


def whole_table(dataset: Dataset) -> tuple[Context, Sequence[Origin]]:
    """Return the conditions with the decisions after them, and the column of each."""
    table = dataset.context.beside(dataset.decisions) if dataset.decisions else dataset.context
    return table, dataset.origins + dataset.decision_origins


def grouping(dataset: Dataset, name: str, settings: Settings) -> Grouping:
    """Return the groups of objects that agree in a column's attributes, or in one attribute. Raises `InputError`."""
    table, origins = whole_table(dataset)
    try:
        attributes = positions(dataset.current_names([name]), table.attributes, "attribute or column", origins)
    except UnknownName as error:
        # The site shows this message, and the name may be that of an ignored column or of one of its values.
        cause = "it names no column or attribute that is in use." if settings.ignored else str(error)
        raise InputError(f"`comparisons`: under `by`, {cause}") from None
    deciding = bits_of(attributes)
    objects_of: dict[Bits, list[int]] = {}
    for g in members(table.known(deciding)):
        objects_of.setdefault(table.rows[g] & deciding, []).append(g)
    if not 2 <= len(objects_of) <= MOST_GROUPS:
        raise InputError(
            f"`comparisons`: `by` must make 2 to {MOST_GROUPS} groups, but {quoted(name)} makes {len(objects_of):,}. "
            "Name one attribute, or group the values under `scales:`."
        )
    rows = sorted(objects_of, reverse=len(attributes) == 1)
    groups = [Group(bits_of(objects_of[row]), *_description(table, row, rows)) for row in rows]
    one_valued = {column.origin for column in dataset.scaled if column.patterns is not None}
    columns = one_valued.intersection(origins[m] for m in attributes)
    return Grouping(groups, [m for m, origin in enumerate(origins) if m in attributes or origin in columns])


def _description(table: Context, row: Bits, rows: Sequence[Bits]) -> tuple[list[str], list[str]]:
    """Return attributes that a row has, and some that it lacks, which together tell it from the other rows."""
    telling = union(rows)
    for m in [*members(telling & ~row), *members(row)]:
        fewer = telling & ~(1 << m)
        if all((other ^ row) & fewer for other in rows if other != row):
            telling = fewer
    return [table.attributes[m] for m in members(telling & row)], [table.attributes[m] for m in members(telling & ~row)]
