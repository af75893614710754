"""The values of a many-valued column in their order: numbers, dates or words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from fcareport.reading.notices import Notice
from fcareport.reading.tables.columns import Meanings, Values
from fcareport.reading.tables.spellings import any_number, folded, plain
from fcareport.settings.context import Scale
from fcareport.support.messages import quoted
from fcareport.support.text import clean

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Levels:
    values: list[Decimal]
    """Rising. Words stand here by their rank."""
    labels: list[str]
    places: list[int]
    """For each distinct text of the column its place in `values`, or -1 if it is a missing value."""
    show: Callable[[Decimal], str] | None = None
    """How a cut point is written; `None` for words."""
    points: Sequence[Decimal] = ()
    """The cut points that the settings give."""


def levels_of(values: Values, chosen: Scale | None, meanings: Meanings, decimal: str) -> Levels:
    given = chosen.points if chosen else ()
    if not (chosen and chosen.kind == "nominal"):
        missing = values.is_missing(meanings, numeric=True)
        known = [text for text, absent in zip(values.texts, missing, strict=True) if not absent]
        if known and all(map(_DATE.fullmatch, [*known, *given])):
            days = [None if absent else _day(text) for text, absent in zip(values.texts, missing, strict=True)]
            return _ranked(days, list(map(_day, given)), _date)
        if (numbers := _numbers(values.without_unit(meanings), chosen, meanings, decimal)) is not None:
            return _ranked(numbers, [any_number(folded(point)) for point in given], plain)
    labels, places = _words(values, chosen, meanings)
    return Levels([Decimal(rank) for rank in range(len(labels))], labels, places)


def _ranked(
    numbers: Sequence[Decimal | None], points: Sequence[Decimal | None], show: Callable[[Decimal], str]
) -> Levels:
    levels, cuts = (sorted({value for value in side if value is not None}) for side in (numbers, points))
    rank = {value: i for i, value in enumerate(levels)}
    return Levels(
        levels, list(map(show, levels)), [-1 if value is None else rank[value] for value in numbers], show, cuts
    )


def _day(date: str) -> Decimal:
    return Decimal(date.replace("-", ""))


def _date(day: Decimal) -> str:
    digits = f"{day:08}"
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"


def _numbers(values: Values, chosen: Scale | None, meanings: Meanings, decimal: str) -> list[Decimal | None] | None:
    """The column as numbers, or `None` if it holds words."""
    if chosen and any(any_number(folded(point)) is None for point in chosen.points):
        return None
    missing = values.is_missing(meanings, numeric=True)
    words = [code for code, token in enumerate(values.tokens) if not missing[code] and any_number(token) is None]
    name, known = quoted(values.column.name), len(missing) - sum(missing)
    if words and chosen:
        example = f"`scales: {{{name}: {{ordinal: [low, medium, high]}}}}`"
        raise values.error(words[0], f"is no number. For an ordered scale of words, list them in order: {example}.")
    if words and known - len(words) >= 4 * len(words):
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


def _words(values: Values, chosen: Scale | None, meanings: Meanings) -> tuple[list[str], list[int]]:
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
