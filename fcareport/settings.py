"""The settings of a context (NAME.yaml) and of a site (fcareport.yaml)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any, TypeAlias

from fcareport.limits import DEFAULT_LIMITS, Limits
from fcareport.messages import quoted, suggestion
from fcareport.text import clean

COMPLETIONS = (
    "zero", "one", "downset-join", "downset-meet", "recommended", "drop-objects", "drop-attributes", "extend",
)  # fmt: skip
SCALES = ("nominal", "ordinal", "interordinal", "bins", "ignore")
FORMATS = ("burmeister", "table", "pairs", "workbook", "cex", "oal", "json", "fimi", "slf", "colibri")
FORMAT_OF_EXTENSION = {
    "cxt": "burmeister", "ctx": "burmeister", "csv": "table", "tsv": "table", "cex": "cex", "oal": "oal",
    "xlsx": "workbook", "xlsm": "workbook", "xls": "workbook", "ods": "workbook",
    "dat": "fimi", "fimi": "fimi", "slf": "slf", "con": "colibri", "bri": "colibri",
}  # fmt: skip
DEFAULT_WINDOW = (Decimal("0.5"), Decimal(1))

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
"""What a settings file holds. Every scalar is text, so `no` and `01` stay names."""


@dataclass(frozen=True)
class Scale:
    kind: str
    points: tuple[str, ...] = ()
    """Cut points, or words in their order."""
    count: int = 0
    """How many bins, where no points are given."""


@dataclass(frozen=True)
class Settings:
    title: str = ""
    source: tuple[str, ...] = ()
    size: Mapping[str, int] = field(default_factory=dict)
    language: str = ""
    description: str = ""
    note: str = ""
    decision: tuple[str, ...] = ()
    window: tuple[Decimal, Decimal] | None = None
    completion: str = "zero"
    scales: Mapping[str, Scale] = field(default_factory=dict)
    format: str = ""
    sheet: str = ""
    header: bool | int | None = None
    object_column: bool | str | None = None
    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    cells: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    min_support: Decimal = Decimal("0.1")
    min_confidence: Decimal = Decimal("0.8")
    limits: Limits = DEFAULT_LIMITS
    given: Mapping[str, Value] = field(default_factory=dict)
    """The keys that were set, as written."""
    inherited: frozenset[str] = frozenset()
    """Columns that only the site's defaults name. A context need not have them."""

    def with_key(self, key: str, value: Value) -> "Settings":
        """These settings with one more key. `scales`, `cells` and `limits` add to what is there."""
        parsed = CONTEXT_KEYS[key](value)
        inherited = self.inherited - set(parsed) if key in ("scales", "decision") else self.inherited
        if key == "limits":
            parsed = replace(self.limits, **parsed)
        elif key in ("scales", "cells"):
            parsed = {**getattr(self, key), **parsed}
        before = self.given.get(key)
        merged = before | value if isinstance(before, dict) and isinstance(value, dict) else value
        return replace(self, given={**self.given, key: merged}, inherited=inherited, **{key: parsed})


@dataclass(frozen=True)
class SiteSettings:
    title: str = "Formal contexts"
    authors: tuple[str, ...] = ()
    paper: str = ""
    repository: str = ""
    licence: str = ""
    year: str = ""
    defaults: Settings = field(default_factory=Settings)


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise ValueError("expected text; put it in quotes if it holds a colon or brackets")
    return " ".join(value.split())


def _texts(value: Value) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _names(value: Value) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(clean(item) if isinstance(item, str) else _text(item) for item in items)


def _mapping(value: Value, keys: tuple[str, ...] = ()) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise ValueError("expected keys with values, such as {key: value}")
    return {_one_of(keys)(key) if keys else clean(key): item for key, item in value.items()}


def _one_of(choices: tuple[str, ...]) -> Callable[[Value], str]:
    def parse(value: Value) -> str:
        word = _text(value).lower()
        if word not in choices:
            raise ValueError(f"{quoted(word)} is not one of {', '.join(choices)}.{suggestion(word, choices)}")
        return word

    return parse


def _number(value: Value) -> Decimal:
    text = _text(value)
    try:
        number = Decimal(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ArithmeticError:
        number = Decimal("NaN")
    if not number.is_finite() or number < 0 or abs(number.adjusted()) > 30:
        raise ValueError(f"expected a number of at least 0, found {quoted(text)}")
    return number


def _share(value: Value) -> Decimal:
    if (number := _number(value)) > 1:
        raise ValueError(f"expected a share between 0 and 1, found {number}")
    return number


def _count(value: Value) -> int:
    digits = _text(value).replace("_", "").replace(",", "")
    if not digits.isdecimal() or len(digits) > 12:
        raise ValueError(f"expected a whole number, found {quoted(_text(value))}")
    return int(digits)


def _support(value: Value) -> Decimal:
    return number if (number := _number(value)) <= 1 else Decimal(_count(value))


def _window(value: Value) -> tuple[Decimal, Decimal]:
    ends = [_share(end) for end in _texts(value)]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError("expected the lower and the upper end, with decimal points, such as [0.5, 1]")
    return ends[0], ends[1]


def _scale(value: Value) -> Scale:
    if isinstance(value, str):
        return Scale(_one_of(SCALES)(value))
    entries = _mapping(value, SCALES)
    if len(entries) != 1:
        raise ValueError("expected one scale for each column, such as {ordinal: [18, 65]}")
    ((kind, points),) = entries.items()
    if kind == "bins" and isinstance(points, str):
        return Scale(kind, count=_count(points))
    return Scale(kind, _names(points))


def _switch_or(other: Callable[[Value], Any]) -> Callable[[Value], Any]:
    words = {"true": True, "yes": True, "false": False, "no": False, "none": False}
    return lambda value: words[word] if (word := _text(value).lower()) in words else other(value)


def _format(value: Value) -> str:
    word = _text(value).lower().lstrip(".")
    return FORMAT_OF_EXTENSION.get(word) or _one_of(FORMATS)(word)


def _encoding(value: Value) -> str:
    try:
        "a".encode(_text(value))
    except (LookupError, UnicodeError):
        raise ValueError(f"{quoted(_text(value))} is no known encoding; try utf-8, cp1252 or gbk") from None
    return _text(value)


def _limits(value: Value) -> dict[str, int]:
    keys = tuple(limit.name for limit in fields(Limits))
    return {key: max(1, _count(number)) for key, number in _mapping(value, keys).items()}


CONTEXT_KEYS: dict[str, Callable[[Value], Any]] = {
    "title": _text,
    "source": _texts,
    "size": lambda value: {key: _count(number) for key, number in _mapping(value).items()},
    "language": _text,
    "description": _text,
    "note": _text,
    "decision": _names,
    "window": _window,
    "completion": _one_of(COMPLETIONS),
    "scales": lambda value: {column: _scale(scale) for column, scale in _mapping(value).items()},
    "format": _format,
    "sheet": _text,
    "header": _switch_or(lambda value: _count(value) or False),
    "object_column": _switch_or(_text),
    "encoding": _encoding,
    "separator": _one_of((",", ";", "|", "tab", "space")),
    "decimal": _one_of((".", ",")),
    "cells": lambda value: {key: _names(words) for key, words in _mapping(value, ("yes", "no", "unknown")).items()},
    "min_support": _support,
    "min_confidence": _share,
    "limits": _limits,
}
SITE_KEYS: dict[str, Callable[[Value], Any]] = {
    "title": _text,
    "authors": _texts,
    "paper": _text,
    "repository": _text,
    "licence": _text,
    "year": _text,
}
