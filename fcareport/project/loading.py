"""Reading one source with its settings. What goes wrong becomes a message, so that other sources can go on."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fcareport.project.site_names import unique_name
from fcareport.project.sources import Source, extension_of, label_of
from fcareport.reading.dataset import Dataset, read_datasets
from fcareport.settings.context import Settings
from fcareport.settings.files import read_settings
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, located
from fcareport.support.text import read_bytes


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


def _check_strays(source: Source, datasets: list[Dataset]) -> None:
    """A misnamed settings file must not let the column that it ignores be published."""
    for path in source.strays:
        try:
            scales = read_settings(path, "", Settings())[0].scales
        except InputError:
            continue
        ignored = {name for name, scale in scales.items() if scale.kind == "ignore"}
        if any(ignored & dataset.columns for dataset in datasets):
            advice = f"Rename it to {source.path.stem}.yaml, or delete it."
            raise InputError(
                f"{label_of(path, source.root)} ignores one of its columns but is not its settings file. {advice}"
            )


def load(source: Source, override: Callable[[Settings], Settings] = lambda settings: settings) -> Loaded:
    settings = source.defaults
    warnings: list[str] = []
    try:
        if source.settings:
            label = label_of(source.settings, source.root)
            settings, warnings = read_settings(source.settings, label, source.defaults)
        settings = override(settings)
        data = read_bytes(source.path, MAX_FILE_BYTES)
        results = read_datasets(data, extension_of(source.path), settings)
        _check_strays(source, [result for _, result in results if isinstance(result, Dataset)])
    except InputError as error:
        return Loaded(source, settings, "", [Part(source.name, "", error.inside(source.label))], warnings)

    parts: list[Part] = []
    taken: set[str] = set()
    for title, result in results:
        folder = re.sub(r'[\\/:*?"<>|]', "-", title).strip(". ")[:60] or "part"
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
