"""The settings of a context (NAME.yaml)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any

from fcareport.settings.values import (
    Value,
    as_count,
    as_mapping,
    as_names,
    as_share,
    as_support,
    as_text,
    as_texts,
    one_of,
)
from fcareport.settings.views import FigureSettings, ViewSettings, as_figures, as_labels, as_views
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import quoted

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
LAYOUT_KEYS = (
    "format", "sheet", "encoding", "separator", "hidden_rows", "transpose", "shape", "header", "object_column", "totals",
)  # fmt: skip
"""The keys that say where in its file a table stands. The others still hold for a clean copy of the table."""
DEFAULT_WINDOW = (Decimal("0.5"), Decimal(1))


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
    views: tuple[ViewSettings, ...] = ()
    sections: tuple[str, ...] = ()
    labels: str = ""
    figures: FigureSettings = field(default_factory=FigureSettings)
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


def _window(value: Value) -> tuple[Decimal, Decimal]:
    ends = [as_share(end) for end in as_texts(value)]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError("expected the lower and the upper end, with decimal points, such as [0.5, 1]")
    return ends[0], ends[1]


def _scale(value: Value) -> Scale:
    if isinstance(value, str):
        return Scale(one_of(SCALES)(value))
    entries = as_mapping(value, SCALES)
    if len(entries) != 1:
        raise ValueError("expected one scale for each column, such as {ordinal: [18, 65]}")
    ((kind, points),) = entries.items()
    if kind == "bins" and isinstance(points, str):
        return Scale(kind, count=as_count(points))
    return Scale(kind, as_names(points))


def _switch_or(other: Callable[[Value], Any]) -> Callable[[Value], Any]:
    words = {"true": True, "yes": True, "false": False, "no": False, "none": False}
    return lambda value: words[word] if (word := as_text(value).lower()) in words else other(value)


def _format(value: Value) -> str:
    word = as_text(value).lower().lstrip(".")
    return FORMAT_OF_EXTENSION.get(word) or one_of(FORMATS)(word)


def _encoding(value: Value) -> str:
    try:
        "a".encode(as_text(value))
    except (LookupError, UnicodeError):
        raise ValueError(f"{quoted(as_text(value))} is no known encoding; try utf-8, cp1252 or gbk") from None
    return as_text(value)


def _limits(value: Value) -> dict[str, int]:
    keys = tuple(limit.name for limit in fields(Limits))
    return {key: max(1, as_count(number)) for key, number in as_mapping(value, keys).items()}


CONTEXT_KEYS: dict[str, Callable[[Value], Any]] = {
    "title": as_text,
    "source": as_texts,
    "size": lambda value: {key: as_count(number) for key, number in as_mapping(value).items()},
    "language": as_text,
    "description": as_text,
    "note": as_text,
    "decision": as_names,
    "window": _window,
    "completion": one_of(COMPLETIONS),
    "scales": lambda value: {column: _scale(scale) for column, scale in as_mapping(value).items()},
    "format": _format,
    "sheet": as_text,
    "header": _switch_or(lambda value: as_count(value) or False),
    "object_column": _switch_or(as_text),
    "encoding": _encoding,
    "separator": one_of((",", ";", "|", "tab", "space")),
    "decimal": one_of((".", ",")),
    "cells": lambda value: {key: as_names(words) for key, words in as_mapping(value, ("yes", "no", "unknown")).items()},
    "min_support": as_support,
    "min_confidence": as_share,
    "limits": _limits,
    "views": as_views,
    "sections": as_names,
    "labels": as_labels,
    "figures": as_figures,
}
