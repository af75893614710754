"""A build: find what changed, make its files, and publish them together."""

import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fcareport.output.manifest import CACHE, Record
from fcareport.output.publish import Publication, check_apart, publication
from fcareport.project.sources import Collection, Source, find_sources
from fcareport.report.products import Product
from fcareport.support.about import checksum, fingerprint
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import read_bytes

FRONT = ""
"""The record of the files that a site has once."""


@dataclass(frozen=True)
class BuildResult:
    contexts: list[str]
    """The folder of each report in the site."""
    rebuilt: list[str]
    """The sources that were read again."""
    errors: list[str]
    warnings: list[str]
    skipped: list[str]
    withholding: Sequence[str] = ()
    """The reports whose sources have ignored columns or hidden data."""


def build(
    source: str | os.PathLike[str] = "contexts", output: str | os.PathLike[str] = "site", jobs: int | None = None
) -> BuildResult:
    """Build the site of a folder or of one file. A bad source is reported in `errors`, and the others are still built.

    Raises `UsageError` for an output that is not ours to write, and `InputError` for a bad fcareport.yaml or template.
    By default all cores are used on Linux, and one elsewhere, where workers would import the calling script again.
    """
    collection = find_sources(Path(source))
    check_apart(Path(output), Path(source))
    if not collection.sources and not Path(output, CACHE).exists():
        return BuildResult([], [], [no_context(source)], collection.warnings, collection.skipped)
    with publication(Path(output)) as site:
        records, rebuilt = _update(collection, site, jobs or (available_cores() if sys.platform == "linux" else 1))
        site.commit(records)
    products = [record.product for record in records.values()]
    return BuildResult(
        [entry.name for product in products for entry in product.entries],
        [item.label for item in rebuilt],
        [error for product in products for error in product.errors] + [no_context(source)] * (not collection.sources),
        collection.warnings + [warning for product in products for warning in product.warnings],
        collection.skipped,
        [entry.name for product in products for entry in product.entries if entry.withholds],
    )


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def no_context(source: str | os.PathLike[str]) -> str:
    return f"{os.fspath(source)}: no context found. Add a .cxt file, a CSV table or a spreadsheet."


def _digest(*texts: object, files: Iterable[Path | None] = ()) -> str:
    def content(path: Path) -> str:
        try:
            return checksum(read_bytes(path, MAX_FILE_BYTES))
        except InputError as error:
            return error.cause

    return checksum(ascii([*texts, *((path.name, content(path)) for path in files if path)]).encode())


def _update(collection: Collection, site: Publication, jobs: int) -> tuple[dict[str, Record], list[Source]]:
    common = _digest(
        fingerprint(), *collection.templates, files=[collection.site_settings, *collection.templates.values()]
    )

    def with_images(key: str, product: Product) -> str:
        return _digest(key, files=[collection.root / image for image in product.images])

    def remembered(name: str, key: str) -> Record | None:
        record = site.cache.records.get(name)
        is_current = record and record.key == with_images(key, record.product)
        return record if record and is_current and all(site.holds(*item) for item in record.checksums.items()) else None

    def staged(key: str, product: Product) -> Record:
        return Record(with_images(key, product), replace(product, files={}), site.stage(product.files))

    keys = {
        item.name: _digest(common, item.name, item.label, files=[*item.files, *item.strays])
        for item in collection.sources
    }
    found = {name: record for name, key in keys.items() if (record := remembered(name, key))}
    # The workers bring in numpy and numba, which a build that changes nothing has no need to load.
    if changed := [item for item in collection.sources if item.name not in found]:
        from fcareport.commands.workers import build_sources

        for item, product in build_sources(collection, changed, jobs, common):
            found[item.name] = staged(keys[item.name], product)
    records = {name: found[name] for name in keys}

    entries = [entry for record in records.values() for entry in record.product.entries]
    errors = [error for record in records.values() for error in record.product.errors]
    key = _digest(common, entries, errors, files=[collection.front_page])
    if not (front := remembered(FRONT, key)):
        from fcareport.commands.workers import build_front

        front = staged(key, build_front(collection, entries, errors, common))
    return records | {FRONT: front}, changed
