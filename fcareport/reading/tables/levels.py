"""The values of a many-valued column in their order: numbers, dates or words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from fcareport.reading.questions import cells_line, literal, question, scales_line
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.spellings import Meanings, any_number, folded, plain, word_key
from fcareport.settings.context import Settings
from fcareport.settings.scales import ORDERED, Scale
from fcareport.support.messages import quoted, suggestion
from fcareport.support.phrases import Phrase, Series
from fcareport.support.text import clean

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CODES = {"NA": re.compile(r"[A-Z]{2}"), "Na": re.compile(r"[A-Z][a-z]?")}
"""Namibia among countries, and sodium among elements."""

MERGED = Phrase("In the column %(column)s, words that differ only in letter case or spacing count as one.")
UNGROUPED = Phrase("In the column %(column)s, these values belong to no group: %(values)s.")


@dataclass(frozen=True)
class Levels:
    values: list[Decimal]
    """Rising. Words stand here by their rank."""
    labels: list[str]
    places: list[int]
    """For each distinct text of the column its place in `values`, or -1 if it is a missing value."""
    show: Callable[[Decimal], str] | None = None
    """How a cut point is written; `None` for words."""
    points: list[Decimal] = field(default_factory=list)
    """The cut points that the settings give, in their order there."""


def levels_of(values: Values, chosen: Scale | None, meanings: Meanings, settings: Settings) -> Levels:
    given = chosen.points if chosen else ()
    if not chosen or chosen.kind in ORDERED:
        missing = values.is_missing(meanings, numeric=True)
        known = [text for text, absent in zip(values.texts, missing, strict=True) if not absent]
        if known and all(map(_DATE.fullmatch, [*known, *given])):
            days = [None if absent else _day(text) for text, absent in zip(values.texts, missing, strict=True)]
            return _ranked(days, list(map(_day, given)), _date)
        if (numbers := _numbers(values.without_unit(meanings), chosen, meanings, settings.decimal)) is not None:
            return _ranked(numbers, [any_number(folded(point)) for point in given], plain)
    for na in _CODES:
        if not given and not any(na in words for words in settings.cells.values()):
            _refuse_na_among_codes(values, meanings, na)
    labels, places = _words(values, chosen, meanings)
    return Levels([Decimal(rank) for rank in range(len(labels))], labels, places)


def holds_words(values: Values, meanings: Meanings) -> bool:
    """Whether a column is not mainly one of dates or of numbers."""
    counts = values.without_unit(meanings).known_counts(meanings)
    words = [text for text in counts if not _DATE.fullmatch(text) and any_number(folded(text)) is None]
    is_dialled = all(re.fullmatch(r"[+0]\d{6,}", text) for text in counts)
    return len(words) * 5 > len(counts) or is_dialled or _has_codes(values) or 0 < len(words) == len(counts)


def _has_codes(values: Values) -> bool:
    """Codes such as 01 and 1 are different values, though they are the same number."""
    return any(len(token) > 1 and token[0] == "0" and token.isdecimal() for token in values.tokens)


def _ranked(
    numbers: Sequence[Decimal | None], points: Sequence[Decimal | None], show: Callable[[Decimal], str]
) -> Levels:
    levels = sorted({value for value in numbers if value is not None})
    rank = {value: i for i, value in enumerate(levels)}
    places = [-1 if value is None else rank[value] for value in numbers]
    return Levels(levels, list(map(show, levels)), places, show, [point for point in points if point is not None])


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
    known = len(missing) - sum(missing)
    if words and known - len(words) >= (len(words) if chosen else 4 * len(words)):
        raise question(
            f"{quoted(values.texts[words[0]])} stands in a column of numbers. Correct it if it is a slip.",
            values.at(words[0]),
            ("If it stands for a missing value", cells_line(unknown=[values.texts[words[0]]])),
            ("If the numbers are mere labels", scales_line([values.column.name], "nominal")),
        )
    if words and chosen:
        advice = "An ordered scale of words must list them in order, as in {ordinal: [low, medium, high]}."
        raise values.error(words[0], f"is no number. {advice}")
    if words or not (known or (chosen and chosen.points)):
        return None
    numbers = values.numbers(meanings, decimal)
    for code, value in enumerate(numbers):
        if value is None and not missing[code]:
            raise values.error(code, f'is no number with the decimal mark "{decimal}".')
    return None if _has_codes(values) and not chosen else numbers


def _refuse_na_among_codes(values: Values, meanings: Meanings, na: str) -> None:
    codes = sorted(values.known_counts(meanings))
    if na in values.texts and codes and all(map(_CODES[na].fullmatch, codes)):
        raise question(
            f"{quoted(na)} stands among other short codes.",
            values.at(values.texts.index(na)),
            ("If it means unknown", cells_line(unknown=[na])),
            ("If it is a code", scales_line([values.column.name], f"{{nominal: {literal(sorted([*codes, na]))}}}")),
        )


def word_order(word: str) -> tuple[bool, Decimal, str, str]:
    value = any_number(word)
    return value is None, value or Decimal(0), word.casefold(), word


def _words(values: Values, chosen: Scale | None, meanings: Meanings) -> tuple[list[str], list[int]]:
    """The listed words and then the others, and each text's place among them."""
    listed = {word_key(point): point for point in (chosen.points if chosen else ())}
    missing = values.is_missing(meanings, numeric=False)
    keys = [
        None if absent and word_key(text) not in listed else word_key(text)
        for text, absent in zip(values.texts, missing, strict=True)
    ]
    labels, merged = dict(listed), False
    for key, text in zip(keys, values.texts, strict=True):
        if key is not None:
            merged |= labels.setdefault(key, clean(text)) != clean(text)
    if merged:
        values.rows.say(MERGED(column=quoted(values.origin.label)))
    others = sorted(labels.keys() - listed.keys(), key=word_order)
    if listed and others:
        _check_unlisted(
            values,
            chosen,
            [keys.index(key) for key in others[:100]],
            [listed[key] for key in listed if key not in keys],
        )
    rank = {key: i for i, key in enumerate([*listed, *others])}
    return [labels[key] for key in rank], [-1 if key is None else rank[key] for key in keys]


def _check_unlisted(values: Values, chosen: Scale | None, unlisted: list[int], unused: list[str]) -> None:
    """Only groups may leave values out. If they also list one that is not there, that may be a slip."""
    column, first = quoted(values.origin.label), min(unlisted)
    if not chosen or chosen.kind != "groups":
        hint = suggestion(values.texts[first], unused)
        raise values.error(first, f"is not among the values that `scales:` lists for {column}.{hint}")
    tell = values.rows.warn if unused else values.rows.say
    tell(UNGROUPED(column=column, values=Series(tuple(quoted(values.texts[code]) for code in unlisted))))
