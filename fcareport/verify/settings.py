"""That the source and the settings files in a zip are those which the report names, and that it obeys its settings."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import yaml

from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.text import clean, decode
from fcareport.verify.case import Case
from fcareport.verify.claims import require, require_equal
from fcareport.verify.files import FileSet

SITE_FILES = ("fcareport.yaml", "fcareport.yml")
SHAPING = (
    "decision", "window", "completion", "scales", "format", "sheet", "header", "object_column", "encoding",
    "separator", "decimal", "cells", "min_support", "min_confidence", "limits", "views", "shape", "transpose",
    "hidden_rows", "skip_rows", "keep_rows", "corner", "names", "weights", "dates", "counts", "knowledge",
    "comparisons",
)  # fmt: skip
"""Settings that a report must state if a file sets them."""


class ColumnName(NamedTuple):
    in_file: str
    shown: str


def as_fraction(text: str) -> Fraction:
    """Return a number of the settings, which may have a decimal comma or a per cent sign."""
    digits = text.strip().removesuffix("%").replace(",", ".")
    require(not re.search(r"[eE][-+]?\d{3}", digits), f"{text!r} is out of range")
    return Fraction(digits) / (100 if text.strip().endswith("%") else 1)


def as_list(value: Any) -> list[str]:
    return [clean(item) for item in (value if isinstance(value, list) else [value])]


def check_source(case: Case, sources: FileSet) -> None:
    name = case.provenance.source
    require(sources.has_checksum(name, case.provenance.sha256), f"sources/{name} has another checksum")


def check_settings_files(case: Case, sources: FileSet) -> None:
    """Check that the report states the settings that the files give, but for the columns that are ignored."""
    written: dict[str, Any] = {}
    for name in _settings_files(PurePosixPath(case.provenance.source), sources):
        for key, value in _entries(_document(sources, name), PurePosixPath(name).name in SITE_FILES):
            is_added = isinstance(value, dict) and isinstance(written.get(key), dict)
            written[key] = written[key] | value if is_added else value
    ignored = {clean(column) for column, scale in written.get("scales", {}).items() if "ignore" in _as_scale(scale)}
    for key in dict.fromkeys([*SHAPING, *case.settings]):
        stated, true = (_without(ignored, side.get(key)) or None for side in (case.settings, written))
        require_equal(stated, true, f"the setting `{key}`, by the files in sources/,")


def _without(columns: set[str], value: Any) -> Any:
    """Return a setting's value without the entries that name one of these columns."""
    if isinstance(value, dict):
        return {name: item for name, item in value.items() if clean(name) not in columns}
    if isinstance(value, list):
        return [item for item in value if clean(str(item)) not in columns]
    return value if clean(value or "") not in columns else None


def _as_scale(scale: Any) -> dict[str, Any]:
    keys = {scale: []} if isinstance(scale, str) else scale
    return {key.strip().lower(): value for key, value in keys.items()}


def _settings_files(source: PurePosixPath, sources: FileSet) -> list[str]:
    """Return the files that apply to a source: the defaults from the top folder down, and then its own."""
    found = []
    for folder in reversed(source.parents):
        found += [name for file in SITE_FILES if (name := str(folder / file)) in sources][:1]
    loosely = {_folded(name): name for name in sources if PurePosixPath(name).name not in SITE_FILES}
    own = [f"{source.parent / stem}{end}" for stem in (source.name, source.stem) for end in (".yaml", ".yml")]
    own = [name if name in sources else loosely[_folded(name)] for name in own if _folded(name) in loosely]
    return found + own[:1]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _document(sources: FileSet, name: str) -> Any:
    data = sources.read(name)
    require(len(data) <= MAX_TEXT_BYTES, f"sources/{name} is too long for a settings file")
    text, _ = decode(data)
    is_plain = not any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader))
    require(is_plain, f"sources/{name} has a YAML alias, which no settings file may")
    return yaml.load(text, yaml.BaseLoader)


def _entries(document: Any, is_site: bool) -> Iterator[tuple[str, Any]]:
    """Yield the keys that a settings file sets, with their values. A site's file also yields its `defaults`."""
    empty = (None, "", "~", "null")
    pairs = document.items() if document not in empty else ()
    entries = {re.sub("[- ]", "_", key.strip().lower()): value for key, value in pairs if value not in empty}
    yield from entries.items()
    if is_site:
        yield from _entries(entries.get("defaults"), False)


def display_names(case: Case) -> dict[str, str]:
    return {clean(name): clean(label) for name, label in case.settings.get("names", {}).items()}


def column_names(case: Case) -> list[ColumnName]:
    """Return the name of the column behind each given attribute, and then behind each decision."""
    labels = display_names(case)
    names = {label: name for name, label in labels.items()}
    columns = {m: entry.column for entry, places in case.scaled for m in places}
    attributes = case.given.attributes + case.decisions.attributes
    own = (columns.get(m, names.get(attribute, attribute)) for m, attribute in enumerate(attributes))
    return [ColumnName(name, labels.get(name, name)) for name in own]


def chosen_scales(case: Case) -> dict[str, dict[str, Any]]:
    """Return for each column that the settings name, its kind of scale with the details, and perhaps `names`."""
    return {clean(column): _as_scale(scale) for column, scale in case.settings.get("scales", {}).items()}


def _split_threshold(name: str) -> tuple[str, tuple[Fraction | str, ...]]:
    """Return the column and direction of a name such as `age ≥ 18`, and its cut in a form that sorts."""
    typed = "".join(name.split()).replace(">=", "≥").replace("<=", "≤")
    found = re.fullmatch("(.*)([≥>≤<])(.*)", typed)
    if found is None:
        return typed, ("date", "")
    before, sign, cut = found.groups()
    column = re.sub(".*[≤<]", "", before)  # An interval has its lower end before the column.
    side = column + ("≥" if sign in "≥>" else "≤")
    is_number = re.fullmatch(r"-?\d+(?:\.\d+)?", cut)
    return side, ("number", Fraction(cut)) if is_number else ("date", cut)


def _nearest_cuts(name: str, attributes: list[str]) -> set[str]:
    """Return the attributes that a threshold may stand for: its column's nearest cut on either side.

    A report holds too few of a column's values to tell which of the two selects the same objects.
    """
    side, cut = _split_threshold(name)
    cuts = []
    for attribute in attributes:
        own_side, own_cut = _split_threshold(attribute)
        if own_side == side:
            cuts.append((own_cut, attribute))
    cuts.sort()
    place = sum(own_cut < cut for own_cut, _ in cuts)
    return {attribute for _, attribute in cuts[max(0, place - 1) : place + 1]}


def check_decision_setting(case: Case) -> None:
    """Check that the decisions are the attributes that the setting names, or whose column it names."""
    named, names = set(as_list(case.settings.get("decision", []))), case.given.attributes + case.decisions.attributes
    deciding = set(case.decisions.attributes)
    named |= {found for name in named.difference(names) for found in _nearest_cuts(name, names) & deciding}
    for m, (name, column) in enumerate(zip(names, column_names(case), strict=True)):
        is_decision = m >= len(case.given.attributes)
        require(bool(named & {name, *column}) == is_decision, f"the setting `decision` does not fit {name!r}")
