"""Conceptual scaling: a many-valued column becomes attributes (Ganter and Wille, section 1.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags
from fcareport.core.context import Context
from fcareport.core.thresholds import position
from fcareport.reading.column_records import Values
from fcareport.reading.notices import Notice
from fcareport.reading.questions import literal, question, scales_line
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.spellings import any_number, folded, word_key
from fcareport.settings.scales import Scale
from fcareport.support.limits import MAX_ATTRIBUTES, MAX_CELLS
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase

FEW_VALUES = 7
"""Up to so many numbers are each a value of their own. More are cut at the quartiles."""
DEFAULT_BINS = 4
MANY_WORDS, MOST_NOMINAL_CELLS, COMMONEST_WORDS = 100, 500_000, 30
ONLY_COMMONEST = Phrase(
    "Of the %(total)s values of %(column)s, only the %(kept)s commonest get an attribute. For all, set `%(line)s`."
)
TIED = Phrase(
    "So many values of %(column)s are equal that it gets %(count)s cut point, not %(wanted)s.",
    "So many values of %(column)s are equal that it gets %(count)s cut points, not %(wanted)s.",
)


class Axis(NamedTuple):
    """How the cuts of a column of numbers or dates are written and rounded."""

    write: Callable[[Decimal], str]
    round_down: Callable[[Decimal, Decimal], Decimal]
    """Gives a cut t between two neighbouring values, with the first < t ≤ the second."""
    round_up: Callable[[Decimal, Decimal], Decimal] = min
    """The same, with the first ≤ t < the second."""


class CutPoint(NamedTuple):
    point: Decimal
    label: str


def check_width(column: Column, attributes: int, objects: int, total: int = 0) -> None:
    """Refuse the column that breaks a limit, alone or as the widest of those that have `total` attributes."""
    total = total or attributes
    if attributes > 1 and (total > MAX_ATTRIBUTES or total * objects > MAX_CELLS):
        raise question(
            f"the column {quoted(column.name)} would give {attributes:,} attributes, which takes the table past the "
            f"limit of {MAX_ATTRIBUTES:,} attributes and {MAX_CELLS:,} cells.",
            "",
            ("To leave it out", scales_line([column.name], "ignore")),
        )


def default_scale(column: Column, values: Values) -> Scale:
    """Return the scale of a column for which the author gave none.

    That is ordinal for many numbers or dates, and else nominal. Where hundreds of words would swell the context, only
    the commonest get an attribute.
    """
    count = len(values.labels)
    if values.numbers is not None:
        return Scale("ordinal" if count > FEW_VALUES else "nominal")
    if count <= MANY_WORDS or count * len(values.value_of) <= MOST_NOMINAL_CELLS:
        return Scale("nominal")
    sizes = np.bincount(values.value_of[values.value_of >= 0], minlength=count)
    kept = list(compress(values.labels, sizes >= np.sort(sizes)[-COMMONEST_WORDS]))
    if len(kept) == count:
        return Scale("nominal")
    line = scales_line([column.name], "nominal")
    message = ONLY_COMMONEST(column=quoted(column.label), total=count, kept=len(kept), line=line)
    column.rows.notices.append(Notice(message, is_announced=True))
    return Scale("groups", sets=tuple((label, (label,)) for label in kept))


def unordered_scale(column: Column, scale: Scale, values: Values) -> Context:
    labels = values.labels
    check_width(column, len(scale.sets or labels), max(len(column.cells), len(labels)))
    if scale.kind == "nominal":
        names = [f"{column.label} = {label}" for label in labels]
        return Context.of(labels, names, np.eye(len(labels), dtype=np.bool_))
    sets = [set(map(word_key, members)) for _, members in scale.sets]
    crosses = np.array([[word_key(label) in members for members in sets] for label in labels], np.bool_)
    sign = " =" if scale.kind == "groups" else ":"
    return Context.of(labels, [f"{column.label}{sign} {name}" for name, _ in scale.sets], crosses)


def ordered_scale(column: Column, scale: Scale, values: Values, axis: Axis | None) -> tuple[Context, Flags]:
    """Return the scale, and the crosses of every value that it allows. Words have no axis and stand by their rank."""
    levels = values.numbers or [Decimal(rank) for rank in range(len(values.labels))]
    is_given = bool(axis and scale.points)
    cuts = _cuts(column, scale, values, axis)
    check_width(column, len(cuts), max(len(column.cells), len(levels), 2 * len(cuts)))
    lower, upper = scale.sides if scale.kind == "biordinal" else (len(cuts), len(cuts))
    at_most = cuts[:lower] if scale.kind in ("downward", "interordinal", "biordinal") else []
    at_least = cuts[-upper:] if scale.kind != "downward" else []
    if not is_given:  # What every value has says nothing.
        at_most = [cut for cut in at_most if cut.point < levels[-1]]
        at_least = [cut for cut in at_least if cut.point > levels[0]]
    if axis and not is_given and not _cuts_at_every_value(scale, levels):
        at_most = [_rounded(cut, "≤", levels, axis) for cut in at_most]
        at_least = [_rounded(cut, "≥", levels, axis) for cut in at_least]

    possible = _possible(levels, [*at_most, *at_least]) if axis else list(levels)
    rank, name = np.arange(len(possible)), column.label
    above = [(label, rank >= bisect_left(possible, point)) for point, label in at_least]
    columns = [(f"{name} ≤ {label}", rank < bisect_right(possible, point)) for point, label in at_most]
    columns += _bins(name, above, scale.names) if scale.kind == "bins" else [(f"{name} ≥ {a}", b) for a, b in above]
    patterns = np.array([flags for _, flags in columns], np.bool_).reshape(len(columns), len(possible)).T
    observed = patterns[[bisect_left(possible, level) for level in levels]]
    return Context.of(values.labels, [label for label, _ in columns], observed), patterns


def _cuts(column: Column, scale: Scale, values: Values, axis: Axis | None) -> list[CutPoint]:
    """Return the cuts, rising and each once."""
    if axis is None or values.numbers is None:
        if not scale.points and values.labels:
            advice = "An ordered scale of words must list them in order, as in {ordinal: [low, medium, high]}."
            raise column.error((column.words or [0])[0], f"is no number. {advice}")
        cuts = [CutPoint(Decimal(rank), label) for rank, label in enumerate(values.labels)]
    else:
        points = [_given_point(column, text) for text in scale.points] or _even_points(column, scale, values)
        _check_rising(column.name, scale, points)
        cuts = [CutPoint(point, axis.write(point)) for point in points]
    if scale.names and len(dict(cuts)) + (scale.kind == "bins") != len(scale.names):
        raise InputError(f"the column {quoted(column.name)} has too few different values or points for its names.")
    if scale.names and scale.kind != "bins":
        cuts = [CutPoint(cut.point, name) for cut, name in zip(cuts, scale.names, strict=False)]
    return sorted(set(cuts))


def _given_point(column: Column, text: str) -> Decimal:
    point = any_number(folded(text))
    if point is None and (point := position(text)) is None:
        raise InputError(f"the cut point {quoted(text)} of {quoted(column.name)} is no number, or date as 2020-06-01.")
    return point


def _check_rising(name: str, scale: Scale, points: list[Decimal]) -> None:
    """Refuse points that do not rise where they may be meant as an order that runs downward."""
    if points == sorted(points):
        return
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


def _even_points(column: Column, scale: Scale, values: Values) -> list[Decimal]:
    """Return all values if they are few, and else values that split the objects evenly."""
    levels = list(values.numbers or ())
    if _cuts_at_every_value(scale, levels):
        return levels
    ranks, bins = np.sort(values.value_of[values.value_of >= 0]), scale.count or DEFAULT_BINS
    parts = min(bins, len(ranks))
    points = sorted({levels[max(1, ranks[len(ranks) * k // parts])] for k in range(1, parts) if len(levels) > 1})
    if column.scale and len(points) < bins - 1:
        column.rows.say(TIED(column=quoted(column.label), count=len(points), wanted=bins - 1))
    return points


def _cuts_at_every_value(scale: Scale, levels: Sequence[Decimal]) -> bool:
    return len(levels) <= FEW_VALUES and not scale.count


def _rounded(cut: CutPoint, sign: str, levels: Sequence[Decimal], axis: Axis) -> CutPoint:
    """Move a cut at a value to the roundest point that selects the same objects."""
    place = bisect_left(levels, cut.point)
    point = (
        axis.round_down(*levels[place - 1 : place + 1]) if sign == "≥" else axis.round_up(*levels[place : place + 2])
    )
    return CutPoint(point, axis.write(point))


def _possible(levels: Sequence[Decimal], cuts: list[CutPoint]) -> list[Decimal]:
    """Return the levels, each cut point, and a number in each interval that those leave."""
    points = sorted({cut.point for cut in cuts})
    between = [(low + high) / 2 for low, high in pairwise(points)]
    return sorted({*levels, *points, *between, *([Decimal("-Infinity"), Decimal("Infinity")] if points else [])})


def _bins(name: str, at_least: list[tuple[str, Flags]], names: tuple[str, ...]) -> list[tuple[str, Flags]]:
    if not at_least:
        return []
    (lowest, above_lowest), (highest, above_highest) = at_least[0], at_least[-1]
    between = [(f"{low} ≤ {name} < {high}", above & ~beyond) for (low, above), (high, beyond) in pairwise(at_least)]
    bins = [(f"{name} < {lowest}", ~above_lowest), *between, (f"{name} ≥ {highest}", above_highest)]
    return [(f"{name} = {own}", flags) for own, (_, flags) in zip(names, bins, strict=False)] or bins
