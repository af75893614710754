"""A build: compute what changed, put the pages together, and publish it all at once."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fcareport.commands.page_updates import PageUpdates
from fcareport.commands.source_updates import update_sources
from fcareport.commands.toolkit import Toolkit, template_errors
from fcareport.output.cache import Cache, StoredPages, StoredSource
from fcareport.output.publish import check_apart, publication
from fcareport.output.site_size import size_warnings
from fcareport.project.sources import find_sources
from fcareport.report.products import PageEntry
from fcareport.support.about import ATTACHMENTS


@dataclass(frozen=True)
class BuildResult:
    contexts: list[str]
    """The folder of each report in the site."""
    rebuilt: list[str]
    """The sources whose reports were made again, wholly or in part."""
    errors: list[str]
    warnings: list[str]
    skipped: list[str]
    pages: Sequence[PageEntry] = ()
    """Every page of the site, in reading order."""


def build(
    source: str | os.PathLike[str] = "contexts", output: str | os.PathLike[str] = "site", jobs: int | None = None
) -> BuildResult:
    """Build the site of a folder or of one file. A bad source is reported in `errors`, and the others are still built.

    Raises `UsageError` for an output that is not ours to write, and `InputError` for a bad fcareport.yaml or template.
    By default all cores are used on Linux, and one elsewhere, where workers would import the calling script again.
    """
    collection = find_sources(Path(source))
    check_apart(Path(output), Path(source))
    if not collection.sources:
        return BuildResult([], [], [no_context(source)], collection.warnings, collection.skipped)
    toolkit, jobs = Toolkit.of(collection), jobs or (available_cores() if sys.platform == "linux" else 1)
    with publication(Path(output)) as site, template_errors():
        sources, computed = update_sources(collection, toolkit, site, jobs)
        updates = PageUpdates(collection, toolkit, site, sources)
        pages = updates.all_pages()
        # No source or page has a name that ends in a slash.
        pages[f"{ATTACHMENTS}/"] = attached = StoredPages()
        for attachment in collection.attachments:
            attached.files |= site.stage({attachment.name: attachment.read()})
        site.commit(cache := Cache(sources, pages))
        too_large = size_warnings(site.folder, cache.files)
    records: list[StoredSource | StoredPages] = [*sources.values(), *pages.values()]
    files = cache.files
    dead_links = [warning for unit in pages.values() for target, warning in unit.links.items() if target not in files]
    return BuildResult(
        [report.profile.name for stored in sources.values() for report in stored.reports],
        [item.label for item in collection.sources if item.name in computed | updates.renewed],
        [error for record in records for error in record.errors],
        [
            *collection.warnings,
            *(warning for record in records for warning in record.warnings),
            *dead_links,
            *too_large,
        ],
        collection.skipped,
        updates.reading_order(pages),
    )


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def no_context(source: str | os.PathLike[str]) -> str:
    return f"{os.fspath(source)}: no context found. Add a .cxt file, a CSV table or a spreadsheet."
