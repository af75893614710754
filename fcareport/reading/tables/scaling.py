"""Conceptual scaling: a many-valued column becomes attributes (Ganter and Wille, section 1.3)."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.questions import literal, question, scales_line
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.levels import Levels, levels_of
from fcareport.reading.tables.spellings import Meanings, plain, word_key
from fcareport.settings.context import Settings
from fcareport.settings.scales import ORDERED, Scale
from fcareport.support.limits import MAX_ATTRIBUTES, MAX_CELLS
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase

FEW_VALUES = 7
DEFAULT_BINS = 4
TIED = Phrase(
    "So many values of %(column)s are equal that it gets %(count)s cut point, not %(wanted)s.",
    "So many values of %(column)s are equal that it gets %(count)s cut points, not %(wanted)s.",
)


class CutPoint(NamedTuple):
    point: Decimal
    label: str


class Attributes(NamedTuple):
    names: list[str]
    patterns: Flags
    """A row for every value that the scale allows."""
    observed: list[int]
    """The rows of the column's own levels."""


def scale_column(values: Values, meanings: Meanings, settings: Settings) -> ScaledColumn:
    """Without a chosen scale: nominal for words and for a few numbers, else ordinal at the quartiles."""
    chosen = settings.scale_of(values.column.name)
    levels = levels_of(values, chosen, meanings, settings)
    value_of = np.array(levels.places, np.int64)[values.codes]
    scale = chosen or Scale("ordinal" if levels.show and len(levels.values) > FEW_VALUES else "nominal")
    if scale.kind in ORDERED:
        cuts = _cuts(values, scale, levels, value_of)
        check_width(values, len(cuts), max(len(value_of), len(levels.values), 2 * len(cuts)))
        attributes = _ordered(values.origin.label, scale, levels, cuts)
        is_even = levels.show and not levels.points and not _cuts_at_every_value(scale, levels.values)
        if chosen and is_even and len(cuts) < (wanted := (scale.count or DEFAULT_BINS) - 1):
            values.rows.say(TIED(column=quoted(values.origin.label), count=len(cuts), wanted=wanted))
    else:
        check_width(values, len(scale.sets or levels.labels), max(len(value_of), len(levels.labels)))
        attributes = _unordered(values.origin.label, scale, levels)
    context = Context.of(levels.labels, attributes.names, attributes.patterns[attributes.observed])
    numbers = levels.values if levels.show is plain else None
    return ScaledColumn(
        values.origin, scale.kind, chosen is None, context, value_of, values.column.cells, numbers, attributes.patterns
    )


def check_width(values: Values, attributes: int, objects: int, total: int = 0) -> None:
    """Names the column that breaks a limit, alone or as the widest of those that have `total` attributes."""
    total = total or attributes
    if attributes > 1 and (total > MAX_ATTRIBUTES or total * objects > MAX_CELLS):
        name = values.column.name
        raise question(
            f"the column {quoted(name)} would give {attributes:,} attributes, which takes the table past the limit of "
            f"{MAX_ATTRIBUTES:,} attributes and {MAX_CELLS:,} cells.",
            "",
            ("To leave it out", scales_line([name], "ignore")),
        )


def _unordered(name: str, scale: Scale, levels: Levels) -> Attributes:
    observed = list(range(len(levels.labels)))
    if scale.kind == "nominal":
        return Attributes(
            [f"{name} = {label}" for label in levels.labels], np.eye(len(observed), dtype=np.bool_), observed
        )
    sets = [{word_key(value) for value in members} for _, members in scale.sets]
    crosses = np.array([[word_key(label) in members for members in sets] for label in levels.labels], np.bool_)
    sign = " =" if scale.kind == "groups" else ":"
    return Attributes([f"{name}{sign} {attribute}" for attribute, _ in scale.sets], crosses, observed)


def _cuts(values: Values, scale: Scale, levels: Levels, value_of: Indices) -> list[CutPoint]:
    """Rising, and each once."""
    name, points = values.column.name, levels.points
    if not levels.show:
        points, labels = levels.values, levels.labels
    else:
        points = points or _cut_points(scale, levels.values, value_of)
        labels = list(map(levels.show, points))
    if any(low > high for low, high in pairwise(points)):
        _check_falling(name, scale, points)
    if scale.names and len(set(points)) + (scale.kind == "bins") != len(scale.names):
        raise InputError(f"the column {quoted(name)} has too few different values or points for its named scale.")
    if scale.names and scale.kind != "bins":
        labels = list(scale.names)
    return sorted(CutPoint(*cut) for cut in dict(zip(points, labels, strict=True)).items())


def _check_falling(name: str, scale: Scale, points: list[Decimal]) -> None:
    """Points that do not rise may be meant as an order that runs downward."""
    if scale.kind == "ordinal":
        order = sorted(range(len(points)), key=points.__getitem__)
        given = literal([scale.points[i] for i in order])
        names = f", names: {literal([scale.names[i] for i in order])}" if scale.names else ""
        raise question(
            f"the cut points that `scales:` gives for {quoted(name)} do not rise.",
            "",
            ("For attributes that say “at least”", scales_line([name], f"{{ordinal: {given}{names}}}")),
            ("For “at most”", scales_line([name], f"{{downward: {given}{names}}}")),
        )
    if scale.kind == "biordinal" or (scale.kind == "bins" and scale.names):
        raise InputError(f"the cut points that `scales:` gives for {quoted(name)} must rise.")


def _cut_points(scale: Scale, levels: list[Decimal], value_of: Indices) -> list[Decimal]:
    """All values if they are few, else values that split the objects evenly."""
    if _cuts_at_every_value(scale, levels):
        return levels
    ranks = np.sort(value_of[value_of >= 0])
    parts = min(scale.count or DEFAULT_BINS, len(ranks))
    return sorted({levels[max(1, ranks[len(ranks) * k // parts])] for k in range(1, parts) if len(levels) > 1})


def _cuts_at_every_value(scale: Scale, levels: list[Decimal]) -> bool:
    return len(levels) <= FEW_VALUES and not scale.count


def _possible(levels: Levels, cuts: list[CutPoint]) -> list[Decimal]:
    """The levels and, for numbers, each cut point and a number in each interval that they leave."""
    points = [cut.point for cut in cuts]
    if not levels.show or not points:
        return levels.values
    between = [(low + high) / 2 for low, high in pairwise(points)]
    return sorted({*levels.values, *points, *between, Decimal("-Infinity"), Decimal("Infinity")})


def _ordered(name: str, scale: Scale, levels: Levels, cuts: list[CutPoint]) -> Attributes:
    possible = _possible(levels, cuts)
    observed, rank = [bisect_left(possible, value) for value in levels.values], np.arange(len(possible))
    lower, upper = scale.sides if scale.kind == "biordinal" else (len(cuts), len(cuts))

    def informative(sides: list[tuple[str, Flags]]) -> list[tuple[str, Flags]]:
        """Less what every value has, unless the settings ask for that cut."""
        return [(label, flags) for label, flags in sides if levels.points or not flags[observed].all()]

    at_most = informative([(label, rank < bisect_right(possible, point)) for point, label in cuts[:lower]])
    at_least = informative([(label, rank >= bisect_left(possible, point)) for point, label in cuts[-upper:]])
    columns = []
    if scale.kind == "bins":
        columns = _bins(name, at_least, scale.names)
    if scale.kind in ("downward", "interordinal", "biordinal"):
        columns += [(f"{name} ≤ {label}", flags) for label, flags in at_most]
    if scale.kind in ("ordinal", "interordinal", "biordinal"):
        columns += [(f"{name} ≥ {label}", flags) for label, flags in at_least]
    patterns = np.array([flags for _, flags in columns], np.bool_).reshape(len(columns), len(possible)).T
    return Attributes([label for label, _ in columns], patterns, observed)


def _bins(name: str, at_least: list[tuple[str, Flags]], names: tuple[str, ...]) -> list[tuple[str, Flags]]:
    if not at_least:
        return []
    (lowest, above_lowest), (highest, above_highest) = at_least[0], at_least[-1]
    between = [(f"{low} ≤ {name} < {high}", above & ~beyond) for (low, above), (high, beyond) in pairwise(at_least)]
    bins = [(f"{name} < {lowest}", ~above_lowest), *between, (f"{name} ≥ {highest}", above_highest)]
    return [(f"{name} = {own}", flags) for own, (_, flags) in zip(names, bins, strict=False)] or bins
