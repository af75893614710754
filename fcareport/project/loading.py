"""Reading one source with its settings. What goes wrong becomes a message, so that other sources can go on."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path

from fcareport.project.defaults import SITE_SETTINGS
from fcareport.project.neighbours import Original, ignored_in
from fcareport.project.paths import extension_of, label_of
from fcareport.project.site_names import fold, portable, unique_name
from fcareport.project.sources import Source
from fcareport.reading.dataset import Dataset, read_datasets
from fcareport.settings.context import Settings
from fcareport.settings.files import read_settings
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, located
from fcareport.support.text import read_bytes

Results = list[tuple[str, Dataset | InputError]]
_known: ContextVar[dict[object, Results]] = ContextVar("known")


@dataclass(frozen=True)
class Part:
    """One context of a source, or the error that stands in its place."""

    name: str
    """Its folder in the site."""
    title: str
    """The name of its sheet, where the source has several."""
    content: Dataset | InputError


@dataclass(frozen=True)
class Loaded:
    source: Source
    settings: Settings
    checksum: str
    parts: list[Part]
    warnings: list[str]


def load(source: Source, override: Callable[[Settings], Settings] = lambda settings: settings) -> Loaded:
    settings = source.defaults
    warnings: list[str] = []
    try:
        if source.settings:
            label = label_of(source.settings, source.root)
            if source.twins:
                raise InputError(f"{label} and {source.twins[0].name} are both named after it. Merge the two.")
            settings, warnings = read_settings(source.settings, label, source.defaults)
        settings = override(settings)
        data = read_bytes(source.path, MAX_FILE_BYTES)
        results = _read(source.path, data, settings)
        _check_undecided(source, data, settings, results)
    except InputError as error:
        return Loaded(source, settings, "", [Part(source.name, "", error.inside(source.label))], warnings)

    parts: list[Part] = []
    taken: set[str] = set()
    for title, result in results:
        folder = portable(title.strip(". ")[:60])
        name = f"{source.name}/{unique_name(folder, taken)}" if len(results) > 1 else source.name
        where = f"sheet {title}" if title else ""
        if isinstance(result, InputError):
            parts.append(Part(name, title, result.inside(source.label, where)))
        else:
            parts.append(Part(name, title, result))
            warnings += [
                located(source.label, where, str(notice.message)) for notice in result.notices if notice.warning
            ]
    return Loaded(source, settings, checksum(data), parts, warnings)


def _read(path: Path, data: bytes, settings: Settings) -> Results:
    known = _known.get({})
    key = checksum(data), extension_of(path), settings.key()
    if key not in known:
        try:
            known[key] = read_datasets(data, extension_of(path), settings)
        except InputError as error:
            known[key] = [("", error)]
    return known[key]


@contextmanager
def reading_once() -> Iterator[None]:
    """Meanwhile, the same bytes under the same settings are not read again, in forked workers neither."""
    token = _known.set({})
    try:
        yield
    finally:
        _known.reset(token)


def _loosely(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name)) or name


def _check_undecided(source: Source, data: bytes, settings: Settings, results: Results) -> None:
    """A column that is ignored nearby is published only where the settings say so.

    The site lists errors, so this one does not name the column, and it comes before any error that might.
    """
    columns = {name for _, result in results if isinstance(result, Dataset) for name in result.columns}
    # A scale among the defaults was not chosen with this file in mind.
    decided = settings.ignored | (settings.scales.keys() - settings.inherited)
    undecided = set(map(_loosely, columns - decided))
    near = [(path, None) for path in (*source.strays, *source.neighbours)]
    for path, original in (*near, *((original.settings, original) for original in source.originals)):
        private = ignored_in(path) - decided
        has_column = not undecided.isdisjoint(map(_loosely, private))
        if has_column and (original is None or _may_be_copy(original, private, source, results)):
            raise InputError(_undecided(source, path))
        if _fails_on(private, source, data, settings, results):
            raise InputError(_undecided(source, path))


def _may_be_copy(original: Original, private: set[str], source: Source, results: Results) -> bool:
    """Whether a table shares most other columns with the original. One alone, such as `name`, says nothing."""
    try:
        settings, _ = read_settings(original.settings, original.settings.name, source.defaults)
        theirs = _public_columns(_read(original.path, read_bytes(original.path, MAX_FILE_BYTES), settings))
    except InputError:
        return True
    ours = [columns - set(map(_loosely, private)) for columns in _public_columns(results)]
    return not theirs or any(len(one & other) * 2 > min(len(one), len(other)) for one in ours for other in theirs)


def _public_columns(results: Results) -> list[set[str]]:
    datasets = (result for _, result in results if isinstance(result, Dataset))
    return [{_loosely(origin.name) for origin in (*item.origins, *item.decision_origins)} for item in datasets]


def _undecided(source: Source, ignoring: Path) -> str:
    other, own = label_of(ignoring, source.root), (source.settings or source.path.with_suffix(".yaml")).name
    if ignoring not in source.strays:
        return (
            f"it has a column that {other} ignores, and no settings of its own. "
            f"Write {own}: with the same `ignore` if the column is private, or with `keep` in its place to publish it."
        )
    if ignoring.parent not in source.path.parents:
        return (
            f"it is reached through a link, and {other} at the other end ignores one of its columns. Say so in {own}."
        )
    name = SITE_SETTINGS[0] if "fcareport" in ignoring.name.lower() else own
    advice = f"Move what it says into {name}" if source.settings and name == own else f"Rename it to {name}"
    return f"{other} ignores one of its columns but is not its settings file. {advice}, or delete it."


def _fails_on(columns: set[str], source: Source, data: bytes, settings: Settings, results: Results) -> bool:
    """Whether an error comes from one of these columns: it names one, or it changes once they are ignored."""

    def errors(outcome: Results) -> list[str]:
        return [str(result) for _, result in outcome if isinstance(result, InputError)]

    if not columns or not errors(results):
        return False
    quoted = {_loosely(name) for error in errors(results) for name in re.findall(r'"([^"]+)"', error)}
    ignoring = settings.with_key("scales", dict.fromkeys(columns, "ignore"))
    without = _read(source.path, data, replace(ignoring, inherited=settings.inherited | columns))
    return not quoted.isdisjoint(map(_loosely, columns)) or errors(without) != errors(results)
