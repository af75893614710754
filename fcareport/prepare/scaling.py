"""Conceptual scaling: a many-valued column becomes attributes (Ganter and Wille, section 1.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context
from fcareport.limits import MAX_ATTRIBUTES, MAX_CELLS
from fcareport.messages import InputError, Notice, quoted
from fcareport.prepare.columns import Values
from fcareport.prepare.spellings import Meaning, any_number, folded, plain
from fcareport.settings import Scale
from fcareport.text import clean

FEW_VALUES = 7
DEFAULT_BINS = 4


@dataclass(frozen=True, eq=False)
class ScaledColumn:
    """A column with its scale: a context whose objects are the column's values, in their order."""

    name: str
    kind: str
    is_default: bool
    scale: Context
    value_of: Indices
    """For each object its value's row in the scale, or -1 where the value is missing."""
    cells: Sequence[str]

    def derived(self) -> tuple[Flags, Flags]:
        """The crosses and the unknown cells of the attributes made from this column."""
        width = len(self.scale.attributes)
        with_missing = np.vstack([self.scale.crosses, np.zeros((1, width), np.bool_)])
        return with_missing[self.value_of], np.repeat(self.value_of[:, None] < 0, width, axis=1)


def scale_column(values: Values, chosen: Scale | None, meanings: Mapping[str, Meaning], decimal: str) -> ScaledColumn:
    """Without a chosen scale: nominal for words and for a few numbers, else ordinal at the quartiles."""
    name = values.column.name
    numbers = (
        None
        if chosen and chosen.kind == "nominal"
        else _numbers(values.without_unit(meanings), chosen, meanings, decimal)
    )
    if numbers is None:
        labels, place = _words(values, chosen, meanings)
        levels = [Decimal(rank) for rank in range(len(labels))]
    else:
        levels = sorted({value for value in numbers if value is not None})
        rank = {value: i for i, value in enumerate(levels)}
        labels, place = list(map(plain, levels)), [-1 if value is None else rank[value] for value in numbers]
    value_of = np.array(place, np.int64)[values.codes]
    scale = chosen or Scale("nominal" if numbers is None or len(levels) <= FEW_VALUES else "ordinal")

    if scale.kind == "nominal":
        _check_width(name, len(labels), len(value_of))
        attributes, crosses = [f"{name} = {label}" for label in labels], np.eye(len(labels), dtype=np.bool_)
    else:
        if numbers is None:
            cuts = list(zip(levels, labels, strict=True))[scale.kind != "interordinal" :]
        else:
            cuts = [(cut, plain(cut)) for cut in _cut_points(scale, levels, value_of)]
        _check_width(name, len(cuts), max(len(value_of), len(levels)))
        attributes, crosses = _ordered_scale(name, scale.kind, levels, cuts, trim=not (numbers and scale.points))
    context = Context.of(labels, attributes, crosses)
    return ScaledColumn(name, scale.kind, chosen is None, context, value_of, values.column.cells)


def _check_width(name: str, attributes: int, objects: int) -> None:
    if attributes > MAX_ATTRIBUTES or attributes * objects > MAX_CELLS:
        raise InputError(
            f"the column {quoted(name)} would give {attributes:,} attributes, more than the limits allow. "
            f"Leave it out with `scales: {{{quoted(name)}: ignore}}`."
        )


def _numbers(
    values: Values, chosen: Scale | None, meanings: Mapping[str, Meaning], decimal: str
) -> list[Decimal | None] | None:
    """The column as numbers, or `None` if it holds words."""
    if chosen and any(any_number(folded(point)) is None for point in chosen.points):
        return None
    missing = values.is_missing(meanings, numeric=True)
    words = [code for code, token in enumerate(values.tokens) if not missing[code] and any_number(token) is None]
    name, known = quoted(values.column.name), len(missing) - sum(missing)
    if words and chosen:
        example = f"`scales: {{{name}: {{ordinal: [low, medium, high]}}}}`"
        raise values.error(words[0], f"is no number. For an ordered scale of words, list them in order: {example}.")
    if words and known - len(words) > 4 * len(words):
        advice = f"Correct it, declare it with `cells: {{unknown: […]}}`, or set `scales: {{{name}: nominal}}`."
        raise values.error(words[0], f"stands in a column of numbers. {advice}")
    if words or not known:
        return None
    numbers = values.numbers(meanings, decimal)
    for code, value in enumerate(numbers):
        if value is None and not missing[code]:
            raise values.error(code, f'is no number with the decimal mark "{decimal}".')
    # Codes such as 01 and 1 are different values, though they are the same number.
    is_code = any(len(token) > 1 and token[0] == "0" and token.isdecimal() for token in values.tokens)
    return None if is_code and not chosen else numbers


def _words(values: Values, chosen: Scale | None, meanings: Mapping[str, Meaning]) -> tuple[list[str], list[int]]:
    """The distinct words, and each text's place among them. Letter case tells only short codes apart."""

    def key(text: str) -> str:
        word = " ".join(text.split())
        return folded(word) if len(word) > 2 else word

    given = chosen.points if chosen else ()
    labels = {key(point): point for point in given}
    missing = values.is_missing(meanings, numeric=False)
    keys = [
        None if absent and key(text) not in labels else key(text)
        for text, absent in zip(values.texts, missing, strict=True)
    ]
    merged = False
    for code, word in enumerate(keys):
        if word is not None and word not in labels:
            if given:
                raise values.error(
                    code, f"is not among the values that `scales:` lists for {quoted(values.column.name)}."
                )
            labels[word] = clean(values.texts[code])
        elif word is not None:
            merged |= labels[word] != clean(values.texts[code])
    if merged:
        text = f"In column {values.column.letter}, words that differ only in letter case or spacing count as one."
        values.rows.notices.append(Notice(text))
    order = list(labels) if given else sorted(labels, key=_natural)
    rank = {word: i for i, word in enumerate(order)}
    return [labels[word] for word in order], [-1 if word is None else rank[word] for word in keys]


def _natural(word: str) -> tuple[bool, Decimal, str, str]:
    value = any_number(word)
    return value is None, value or Decimal(0), word.casefold(), word


def _cut_points(scale: Scale, levels: list[Decimal], value_of: Indices) -> list[Decimal]:
    """The given points; all values if they are few; else values that split the objects evenly."""
    if scale.points:
        return sorted({point for text in scale.points if (point := any_number(folded(text))) is not None})
    if len(levels) <= FEW_VALUES and not scale.count:
        return levels
    ranks = np.sort(value_of[value_of >= 0])
    parts = min(scale.count or DEFAULT_BINS, len(ranks))
    return sorted({levels[max(1, ranks[len(ranks) * k // parts])] for k in range(1, parts) if len(levels) > 1})


def _ordered_scale(
    name: str, kind: str, levels: list[Decimal], cuts: list[tuple[Decimal, str]], trim: bool
) -> tuple[list[str], Flags]:
    """`trim` leaves out the attributes that every value has."""
    rank = np.arange(len(levels))
    at_least = [(label, rank >= bisect_left(levels, cut)) for cut, label in cuts]
    at_least = [(label, flags) for label, flags in at_least if not (trim and flags.all())]
    columns = [(f"{name} ≥ {label}", flags) for label, flags in at_least]
    if kind == "interordinal":
        at_most = [(f"{name} ≤ {label}", rank < bisect_right(levels, cut)) for cut, label in cuts]
        columns = [(label, flags) for label, flags in at_most if not (trim and flags.all())] + columns
    elif kind == "bins" and at_least:
        between = [(f"{low} ≤ {name} < {high}", above & ~beyond) for (low, above), (high, beyond) in pairwise(at_least)]
        columns = [(f"{name} < {at_least[0][0]}", ~at_least[0][1]), *between, columns[-1]]
    crosses = np.array([flags for _, flags in columns], np.bool_).reshape(len(columns), len(levels)).T
    return [label for label, _ in columns], crosses
