"""The first stage of a build: the sections of every source's reports, from the store where they are still good."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from fcareport.commands.toolkit import Toolkit
from fcareport.output.store import Store
from fcareport.project.sources import Collection, Source
from fcareport.report.outputs import ReportPlan
from fcareport.support.about import checksum, digest
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import read_bytes


@dataclass(frozen=True)
class UpdatedSource:
    reports: list[ReportPlan]
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_new_sections: bool = False


def file_checksum(path: Path) -> str:
    """Return the checksum of a file, or nothing if it cannot be read."""
    try:
        return checksum(read_bytes(path, MAX_FILE_BYTES))
    except InputError:
        return ""


def update_sources(collection: Collection, toolkit: Toolkit, store: Store, jobs: int) -> dict[str, UpdatedSource]:
    """Return each source by its name. All the sections of its reports are then in the store."""
    stamps = {source.name: _stamps(source) for source in collection.reported}
    keys = {source.name: _key(source, toolkit) for source in collection.reported}
    updated = dict(_unchanged_sources(keys, store))
    if changed := [source for source in collection.reported if source.name not in updated]:
        from fcareport.commands.workers import compute_sources  # Only these need numpy and numba, which load slowly.

        by_name = {source.name: source for source in collection.reported}
        for source, computed in compute_sources(changed, collection.sources, toolkit, store.keys, jobs):
            for section in computed.new_sections:
                store.put(*section)
            read = [source.name, *computed.other_sources]
            was_touched = any(_stamps(by_name[name]) != stamps[name] for name in read)  # Then a key may be wrong.
            if not (computed.errors or computed.warnings or was_touched):
                needs = {name: keys[name] for name in computed.other_sources}
                store.put(keys[source.name], msgspec.json.encode(computed.reports), {}, needs)
            has_new_sections = bool(computed.new_sections)
            updated[source.name] = UpdatedSource(computed.reports, computed.errors, computed.warnings, has_new_sections)
    for source_name in keys:
        for key in _section_keys(updated[source_name].reports):
            store.keep(key)
    return {name: updated[name] for name in keys}


def _unchanged_sources(keys: dict[str, str], store: Store) -> Iterator[tuple[str, UpdatedSource]]:
    stored = store.keys
    for name, key in keys.items():
        if store.is_current(key, lambda other: keys.get(other, "")):
            reports = store.value(key, list[ReportPlan])
            if stored.issuperset(_section_keys(reports)):
                store.keep(key)
                yield name, UpdatedSource(reports)


def _section_keys(reports: list[ReportPlan]) -> list[str]:
    return [key for report in reports for key in report.section_keys]


def _inputs(source: Source) -> list[Path]:
    return [*source.data_files, *source.layouts]


def _key(source: Source, toolkit: Toolkit) -> str:
    files = [(path.name, file_checksum(path)) for path in _inputs(source)]
    return digest(toolkit.key, source.name, source.label, source.defaults.given, files)


def _stamps(source: Source) -> list[tuple[int, ...]]:
    """Return what tells whether a source's files were written to, even with the same content."""
    found = (path.stat() for path in _inputs(source) if path.exists())
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in found]
