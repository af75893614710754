"""The first stage of a build: the products of every source, from the cache where they are still good."""

from pathlib import Path

from fcareport.commands.toolkit import Toolkit
from fcareport.output.cache import StoredProduct, StoredReport, StoredSource
from fcareport.output.publish import Publication
from fcareport.project.sources import Collection, Source
from fcareport.report.products import Yield
from fcareport.support.about import checksum, digest
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import read_bytes


def file_checksum(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        return checksum(read_bytes(path, MAX_FILE_BYTES))
    except InputError:
        return ""


def update_sources(
    collection: Collection, toolkit: Toolkit, site: Publication, jobs: int
) -> tuple[dict[str, StoredSource], set[str]]:
    """Each source by its name, and the names of those that were read again."""
    good = {
        product.key: product
        for product in site.cache.products
        if site.products.holds(product.packed) and site.holds_all(product.files)
    }

    def is_current(source: Source) -> bool:
        stored = site.cache.sources.get(source.name)
        if stored is None or stored.key != keys[source.name]:
            return False
        return all(product.key in good for report in stored.reports for product in report.products)

    def stored_product(made: Yield) -> StoredProduct:
        if not made.packed:
            return good[made.key]
        return StoredProduct(made.key, site.products.put(made.packed), site.stage(made.files))

    stamps = {source.name: _stamps(source) for source in collection.sources}
    keys = {source.name: _key(source, toolkit) for source in collection.sources}
    found = {source.name: site.cache.sources[source.name] for source in collection.sources if is_current(source)}
    # The workers bring in numpy and numba, which a build has no need to load if only words changed.
    if changed := [source for source in collection.sources if source.name not in found]:
        from fcareport.commands.workers import compute_sources

        for source, computed in compute_sources(changed, toolkit, frozenset(good), jobs):
            reports = [StoredReport(item.profile, list(map(stored_product, item.yields))) for item in computed.reports]
            # If a file was touched meanwhile, the key may not be that of what was read.
            key = keys[source.name] if _stamps(source) == stamps[source.name] else ""
            found[source.name] = StoredSource(key, reports, computed.errors, computed.warnings)
    return {name: found[name] for name in keys}, {source.name for source in changed}


def _inputs(source: Source) -> list[Path]:
    return [*source.data_files, *source.layouts]


def _key(source: Source, toolkit: Toolkit) -> str:
    files = [(path.name, file_checksum(path)) for path in _inputs(source)]
    return digest(toolkit.key, source.name, source.label, source.defaults.given, files)


def _stamps(source: Source) -> list[tuple[int, ...]]:
    found = (path.stat() for path in _inputs(source) if path.exists())
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in found]
