"""Conceptual scaling: a many-valued column becomes attributes (Ganter and Wille, section 1.3)."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from itertools import pairwise

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.tables.columns import Meanings, Values
from fcareport.reading.tables.levels import levels_of
from fcareport.reading.tables.spellings import plain
from fcareport.settings.context import Scale
from fcareport.support.limits import MAX_ATTRIBUTES, MAX_CELLS
from fcareport.support.messages import InputError, quoted

FEW_VALUES = 7
DEFAULT_BINS = 4


def scale_column(values: Values, chosen: Scale | None, meanings: Meanings, decimal: str) -> ScaledColumn:
    """Without a chosen scale: nominal for words and for a few numbers, else ordinal at the quartiles."""
    name, levels = values.column.name, levels_of(values, chosen, meanings, decimal)
    value_of = np.array(levels.places, np.int64)[values.codes]
    scale = chosen or Scale("ordinal" if levels.show and len(levels.values) > FEW_VALUES else "nominal")

    if scale.kind == "nominal":
        _check_width(name, len(levels.labels), len(value_of))
        if not chosen and len(levels.labels) == len(value_of) > FEW_VALUES:
            values.rows.warn(
                f"Every object has another value in column {values.column.letter}, so each becomes an attribute. "
                "If these are names, set `object_column:`. Else choose `ignore` or `nominal` under `scales:`."
            )
        attributes, crosses = (
            [f"{name} = {label}" for label in levels.labels],
            np.eye(len(levels.labels), dtype=np.bool_),
        )
        patterns = crosses
    else:
        if levels.show:
            cuts = [(cut, levels.show(cut)) for cut in levels.points or _cut_points(scale, levels.values, value_of)]
        else:
            cuts = list(zip(levels.values, levels.labels, strict=True))[scale.kind != "interordinal" :]
        _check_width(name, len(cuts), max(len(value_of), len(levels.values)))
        points = [cut for cut, _ in cuts]
        between = [(low + high) / 2 for low, high in pairwise(points)]
        beyond = [points[0] - abs(points[0]) - 1, points[-1] + abs(points[-1]) + 1] if points else []
        possible = sorted({*levels.values, *points, *between, *beyond}) if levels.show else levels.values
        observed = [bisect_left(possible, value) for value in levels.values]
        attributes, patterns = _ordered_scale(name, scale.kind, possible, cuts, [] if levels.points else observed)
        crosses = patterns[observed]
    context = Context.of(levels.labels, attributes, crosses)
    numbers = levels.values if levels.show is plain else None
    return ScaledColumn(
        values.origin, scale.kind, chosen is None, context, value_of, values.column.cells, numbers, patterns
    )


def _check_width(name: str, attributes: int, objects: int) -> None:
    if attributes > MAX_ATTRIBUTES or attributes * objects > MAX_CELLS:
        raise InputError(
            f"the column {quoted(name)} would give {attributes:,} attributes, more than the limits allow. "
            f"Leave it out with `scales: {{{quoted(name)}: ignore}}`."
        )


def _cut_points(scale: Scale, levels: list[Decimal], value_of: Indices) -> list[Decimal]:
    """All values if they are few, else values that split the objects evenly."""
    if len(levels) <= FEW_VALUES and not scale.count:
        return levels
    ranks = np.sort(value_of[value_of >= 0])
    parts = min(scale.count or DEFAULT_BINS, len(ranks))
    return sorted({levels[max(1, ranks[len(ranks) * k // parts])] for k in range(1, parts) if len(levels) > 1})


def _ordered_scale(
    name: str, kind: str, levels: list[Decimal], cuts: list[tuple[Decimal, str]], trim: list[int]
) -> tuple[list[str], Flags]:
    """`trim` leaves out the attributes that all of these levels have."""
    rank = np.arange(len(levels))
    at_least = [(label, rank >= bisect_left(levels, cut)) for cut, label in cuts]
    at_least = [(label, flags) for label, flags in at_least if not (trim and flags[trim].all())]
    columns = [(f"{name} ≥ {label}", flags) for label, flags in at_least]
    if kind == "interordinal":
        at_most = [(f"{name} ≤ {label}", rank < bisect_right(levels, cut)) for cut, label in cuts]
        columns = [(label, flags) for label, flags in at_most if not (trim and flags[trim].all())] + columns
    elif kind == "bins" and at_least:
        between = [(f"{low} ≤ {name} < {high}", above & ~beyond) for (low, above), (high, beyond) in pairwise(at_least)]
        columns = [(f"{name} < {at_least[0][0]}", ~at_least[0][1]), *between, columns[-1]]
    crosses = np.array([flags for _, flags in columns], np.bool_).reshape(len(columns), len(levels)).T
    return [label for label, _ in columns], crosses
