"""Reading one source with its settings. What goes wrong becomes a message, so that other sources can go on."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path

from fcareport.project.paths import extension_of, label_of
from fcareport.project.site_names import fold, portable, unique_name
from fcareport.project.sources import Source
from fcareport.reading.dataset import Dataset, read_datasets
from fcareport.settings.answers import SavedAnswer, parse_answers
from fcareport.settings.context import Settings
from fcareport.settings.files import read_settings
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, located
from fcareport.support.text import decode, read_bytes

Results = list[tuple[str, Dataset | InputError]]
_known: ContextVar[dict[object, Results]] = ContextVar("known")


@dataclass(frozen=True)
class LoadedContext:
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
    parts: list[LoadedContext]
    warnings: list[str]

    @property
    def remarks(self) -> list[str]:
        """What a build prints about the reading besides warnings, such as the columns that are left out."""
        return [
            located(self.source.label, part.title and f"sheet {part.title}", str(notice.message))
            for part in self.parts
            if isinstance(part.content, Dataset)
            for notice in part.content.notices
            if notice.is_announced and not notice.warning
        ]


def load(source: Source, override: Callable[[Settings], Settings] = lambda settings: settings) -> Loaded:
    """Read a source. `override` may change its settings first."""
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
        _refuse_private_columns(source, data, settings, results)
        results = _with_answers(source, results)
    except InputError as error:
        return Loaded(source, settings, "", [LoadedContext(source.name, "", error.inside(source.label))], warnings)

    parts: list[LoadedContext] = []
    taken: set[str] = set()
    for title, result in results:
        folder = portable(title.strip(". ")[:60])
        name = f"{source.name}/{unique_name(folder, taken)}" if len(results) > 1 else source.name
        where = f"sheet {title}" if title else ""
        if isinstance(result, InputError):
            parts.append(LoadedContext(name, title, result.inside(source.label, where)))
        else:
            parts.append(LoadedContext(name, title, result))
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


def _with_answers(source: Source, results: Results) -> Results:
    if not source.exploration:
        return results
    if len(results) > 1:
        raise InputError(f"it has several contexts, but {source.exploration.name} needs one. Choose it with `sheet:`.")
    answers = _read_answers(source.exploration, source.root)
    title, result = results[0]
    if isinstance(result, InputError):
        return results
    return [(title, replace(result, answers=answers))]


@contextmanager
def reading_once() -> Iterator[None]:
    """Remember what is read inside this block, so that the same bytes and settings are read only once."""
    token = _known.set({})
    try:
        yield
    finally:
        _known.reset(token)


def _loosely(name: str) -> str:
    """Return a name without letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", fold(name)) or name


def _refuse_private_columns(source: Source, data: bytes, settings: Settings, results: Results) -> None:
    """Refuse a source that has a column which is ignored elsewhere in the project, unless its settings list it.

    The site lists errors, so this one does not name the column, and it comes before any error that might.
    """
    # Any other scale among the defaults was not chosen with this file in mind.
    decided = {
        name
        for name, scale in settings.scales.items()
        if scale.kind in ("ignore", "keep") or name not in settings.inherited
    }
    columns = {name for _, result in results if isinstance(result, Dataset) for name in _headings(result)}
    undecided = set(map(_loosely, columns - decided))
    for path in dict.fromkeys(source.private_columns.values()):
        private = {name for name, file in source.private_columns.items() if file == path}
        has_column = not undecided.isdisjoint(map(_loosely, private))
        if has_column or _fails_on(private - decided, source, data, settings, results):
            own = source.settings or source.path.with_suffix(".yaml")
            raise InputError(
                f"it has a column that {label_of(path, source.root)} ignores. List that column under `scales:` in "
                f"{own.name}, with `ignore` if it is private or `keep` to publish it."
            )


def _headings(dataset: Dataset) -> frozenset[str]:
    """Return the names of the file's columns, without those that scaling or `names:` made."""
    attributes = {*dataset.context.attributes, *(dataset.decisions.attributes if dataset.decisions else ())}
    made = attributes - {origin.name for origin in (*dataset.origins, *dataset.decision_origins)}
    return dataset.columns - made


def _fails_on(columns: set[str], source: Source, data: bytes, settings: Settings, results: Results) -> bool:
    """Return whether an error comes from one of these columns: it names one, or it changes once they are ignored."""

    def errors(outcome: Results) -> list[str]:
        return [str(result) for _, result in outcome if isinstance(result, InputError)]

    if not columns or not errors(results):
        return False
    quoted = {_loosely(name) for error in errors(results) for name in re.findall(r'"([^"]+)"', error)}
    ignoring = settings.with_key("scales", dict.fromkeys(columns, "ignore"))
    without = _read(source.path, data, replace(ignoring, inherited=settings.inherited | columns))
    return not quoted.isdisjoint(map(_loosely, columns)) or errors(without) != errors(results)


def _read_answers(path: Path, root: Path) -> tuple[SavedAnswer, ...]:
    try:
        return tuple(parse_answers(decode(read_bytes(path, MAX_FILE_BYTES), "utf-8")[0]))
    except InputError as error:
        raise error.inside(label_of(path, root)) from None
