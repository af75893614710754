"""The settings of views and of figures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from fcareport.settings.values import Value, as_count, as_mapping, as_names, as_support, as_switch, as_text, one_of
from fcareport.support.messages import quoted

LATTICES = (
    "concept", "property-oriented", "object-oriented", "three-way", "attribute-three-way", "approximate",
    "goedel", "lukasiewicz",
)  # fmt: skip
POINTS = {"pt": 1, "mm": 72.27 / 25.4, "cm": 72.27 / 2.54, "in": 72.27}
MOST_STEPS = 100


@dataclass(frozen=True)
class FigureSettings:
    width: float = 345
    """In TeX's points; by default the line of an article."""
    greyscale: bool = False


@dataclass(frozen=True)
class ViewSettings:
    name: str
    title: str = ""
    attributes: tuple[str, ...] | None = None
    inner: tuple[str, ...] | None = None
    where: tuple[str, ...] = ()
    objects: tuple[str, ...] | None = None
    lattice: str = "concept"
    steps: int | None = None
    min_support: Decimal | None = None
    labels: str = ""
    highlight: tuple[str, ...] | None = None
    width: float | None = None
    greyscale: bool | None = None


def _as_width(value: Value) -> float:
    length = re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?(pt|mm|cm|in|)", as_text(value))
    if not length or not 50 <= (points := float(length[1]) * POINTS[length[2] or "pt"]) <= 5_000:
        raise ValueError(f"expected a width from 50pt to 5000pt, such as 12cm, found {quoted(as_text(value))}")
    return round(points, 1)


def _as_steps(value: Value) -> int:
    if not 1 <= (steps := as_count(value)) <= MOST_STEPS:
        raise ValueError(f"expected 1 to {MOST_STEPS} steps, found {steps}")
    return steps


as_labels = one_of(("names", "counts", "shares"))
FIGURE_KEYS: dict[str, Callable[[Value], Any]] = {"width": _as_width, "greyscale": as_switch}
VIEW_KEYS: dict[str, Callable[[Value], Any]] = {
    "title": as_text,
    "attributes": as_names,
    "inner": as_names,
    "where": as_names,
    "objects": as_names,
    "lattice": one_of(LATTICES),
    "steps": _as_steps,
    "min_support": as_support,
    "labels": as_labels,
    "highlight": as_names,
    **FIGURE_KEYS,
}


def _parsed(value: Value, keys: dict[str, Callable[[Value], Any]]) -> dict[str, Any]:
    return {key: keys[key](item) for key, item in as_mapping(value or {}, tuple(keys)).items()}


def as_figures(value: Value) -> FigureSettings:
    return FigureSettings(**_parsed(value, FIGURE_KEYS))


def as_view(name: str, value: Value) -> ViewSettings:
    """The name becomes part of file names."""
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise ValueError(f"the name {quoted(name)} may hold only letters, digits, - and _. Put other text in `title`")
    try:
        return ViewSettings(name, **_parsed(value, VIEW_KEYS))
    except ValueError as error:
        raise ValueError(f"in {quoted(name)}, {error}") from None


def as_views(value: Value) -> tuple[ViewSettings, ...]:
    views = tuple(as_view(name, item) for name, item in as_mapping(value).items())
    if len({view.name.casefold() for view in views}) < len(views):
        raise ValueError("two names differ only in letter case, so their files would collide")
    return views
