"""The settings of a context (NAME.yaml)."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from fcareport.settings.comparisons import ComparisonSettings, as_comparisons
from fcareport.settings.scales import Scale, as_scales
from fcareport.settings.values import (
    Lines,
    Value,
    as_count,
    as_lines,
    as_mapping,
    as_names,
    as_share,
    as_support,
    as_switch,
    as_text,
    as_texts,
    one_of,
)
from fcareport.settings.views import FigureSettings, ViewSettings, as_figures, as_labels, as_views
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import quoted
from fcareport.support.text import clean

COMPLETIONS = (
    "zero", "one", "downset-join", "downset-meet", "recommended", "drop-objects", "drop-attributes", "extend",
)  # fmt: skip
FORMATS = (
    "burmeister", "table", "pairs", "workbook", "cex", "oal", "json", "fimi", "slf", "colibri", "arff", "latex", "rcft",
    "rcf", "conexp-clj",
)  # fmt: skip
FORMAT_OF_EXTENSION = {
    "cxt": "burmeister", "ctx": "burmeister", "csv": "table", "tsv": "table", "cex": "cex", "oal": "oal",
    "xlsx": "workbook", "xlsm": "workbook", "xls": "workbook", "ods": "workbook",
    "dat": "fimi", "fimi": "fimi", "slf": "slf", "con": "colibri", "bri": "colibri",
    "arff": "arff", "rcft": "rcft", "rcf": "rcf",
}  # fmt: skip
MEANINGS = ("yes", "no", "unknown")
SHAPES = ("table", "long", "baskets", "pairs")
LAYOUT_KEYS = (
    "format", "sheet", "encoding", "separator", "hidden_rows", "skip_rows", "keep_rows", "transpose", "shape", "header",
    "corner", "object_column", "weights",
)  # fmt: skip
"""The keys that say where in its file a table stands. The others still hold for a clean copy of the table."""
ADDITIVE_KEYS = ("scales", "cells", "names", "skip_rows", "keep_rows")
"""A file may give these more than once, so that each line that a message advises can be pasted."""
ALL_SECTIONS = ("all",)
DEFAULT_WINDOW = (Decimal("0.5"), Decimal(1))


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
    knowledge: tuple[str, ...] = ()
    scales: Mapping[str, Scale] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    format: str = ""
    sheet: str = ""
    hidden_rows: str = ""
    skip_rows: Lines = field(default_factory=Lines)
    keep_rows: Lines = field(default_factory=Lines)
    shape: str = ""
    transpose: bool = False
    header: bool | tuple[int, ...] | None = None
    corner: bool | None = None
    object_column: bool | str | None = None
    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    dates: str = ""
    counts: bool | None = None
    weights: str | None = None
    cells: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    min_support: Decimal = Decimal("0.1")
    min_confidence: Decimal = Decimal("0.8")
    limits: Limits = DEFAULT_LIMITS
    views: tuple[ViewSettings, ...] = ()
    comparisons: tuple[ComparisonSettings, ...] = ()
    sections: tuple[str, ...] | None = None
    """`None` where it is not set, `ALL_SECTIONS` for every page, and empty for only the first page."""
    labels: str = ""
    figures: FigureSettings = field(default_factory=FigureSettings)
    given: Mapping[str, Value] = field(default_factory=dict)
    """The keys that were set, as written."""
    inherited: frozenset[str] = frozenset()
    """Columns that only the site's defaults name. A context need not have them."""
    own_keys: frozenset[str] = frozenset()
    """The keys that were set for this context, and not by the site's defaults."""

    @cached_property
    def ignored(self) -> frozenset[str]:
        return frozenset(name for name, scale in self.scales.items() if scale.kind == "ignore")

    @property
    def header_lines(self) -> tuple[int, ...]:
        return self.header if isinstance(self.header, tuple) else ()

    def scale_of(self, column: str) -> Scale | None:
        """The scale that replaces a column's default."""
        scale = self.scales.get(column)
        return scale if scale and scale.kind != "keep" else None

    def key(self, without: Collection[str] = ()) -> str:
        """Equal for settings that have the same effect, apart from these keys. It matters where a key was set."""
        given = {key: value for key, value in self.given.items() if key not in without}
        return ascii((given, sorted(self.inherited), sorted(self.own_keys.difference(without))))

    def as_defaults(self) -> "Settings":
        return replace(self, inherited=frozenset([*self.scales, *self.decision, *self.names]), own_keys=frozenset())

    def with_key(self, key: str, value: Value) -> "Settings":
        """These settings with one more key. `scales`, `names`, `cells` and `limits` add to what is there."""
        parsed = CONTEXT_KEYS[key](value)
        inherited = self.inherited - set(parsed) if key in ("scales", "decision", "names") else self.inherited
        if key == "limits":
            parsed = replace(self.limits, **parsed)
        elif key in ("scales", "cells", "names"):
            parsed = {**getattr(self, key), **parsed}
        before = self.given.get(key)
        merged = before | value if isinstance(before, dict) and isinstance(value, dict) else value
        given, own_keys = {**self.given, key: merged}, self.own_keys | {key}
        return replace(self, given=given, inherited=inherited, own_keys=own_keys, **{key: parsed})


def _window(value: Value) -> tuple[Decimal, Decimal]:
    ends = [as_share(end) for end in as_texts(value)]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError("expected the lower and the upper end, with decimal points, such as [0.5, 1]")
    return ends[0], ends[1]


def _switch_or(other: Callable[[Value], Any]) -> Callable[[Value], Any]:
    words = {"true": True, "yes": True, "false": False, "no": False, "none": False}
    return lambda value: (
        words[word] if isinstance(value, str) and (word := as_text(value).lower()) in words else other(value)
    )


def _display_names(value: Value) -> dict[str, str]:
    names = {column: clean(as_text(name)) for column, name in as_mapping(value).items()}
    if not all(names.values()):
        raise ValueError("expected a name for each column, such as {bill_length_mm: bill length}")
    return names


def _sections(value: Value) -> tuple[str, ...]:
    names = as_names(value)
    return ALL_SECTIONS if "all" in map(str.lower, names) else names


def _format(value: Value) -> str:
    word = as_text(value).lower().lstrip(".")
    return {**FORMAT_OF_EXTENSION, "tex": "latex"}.get(word) or one_of(FORMATS)(word)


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
    "knowledge": as_texts,
    "scales": as_scales,
    "names": _display_names,
    "format": _format,
    "sheet": as_text,
    "hidden_rows": one_of(("skip", "read")),
    "skip_rows": as_lines,
    "keep_rows": as_lines,
    "shape": one_of(SHAPES),
    "transpose": as_switch,
    "header": _switch_or(lambda value: tuple(sorted({as_count(line) for line in as_texts(value)} - {0})) or False),
    "corner": as_switch,
    "object_column": _switch_or(as_text),
    "encoding": _encoding,
    "separator": one_of((",", ";", "|", "，", "；", "tab", "space")),
    "decimal": one_of((".", ",")),
    "dates": one_of(("day-first", "month-first")),
    "counts": as_switch,
    "weights": lambda value: None if as_text(value).lower() == "false" else clean(as_text(value)),
    "cells": lambda value: {key: as_names(words) for key, words in as_mapping(value, MEANINGS).items()},
    "min_support": as_support,
    "min_confidence": as_share,
    "limits": _limits,
    "views": as_views,
    "comparisons": lambda value: as_comparisons(value, COMPLETIONS),
    "sections": _sections,
    "labels": as_labels,
    "figures": as_figures,
}
