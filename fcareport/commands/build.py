"""A build: compute what changed, put the pages together, and publish it all at once."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fcareport.commands.dead_links import warn_of_dead_links
from fcareport.commands.page_updates import PageGroup, PageUpdates
from fcareport.commands.source_updates import UpdatedSource, update_sources
from fcareport.commands.toolkit import Toolkit, template_errors
from fcareport.output.publish import check_apart, publication
from fcareport.output.site_size import size_warnings
from fcareport.output.store import Store
from fcareport.project.sources import find_sources
from fcareport.report.outputs import PageEntry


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
    if not collection.reported:
        return BuildResult([], [], [no_context(source)], collection.warnings, collection.skipped)
    toolkit, jobs = Toolkit.of(collection), jobs or (available_cores() if sys.platform == "linux" else 1)
    with publication(Path(output)) as site, template_errors():
        store = Store(site)
        sources = update_sources(collection, toolkit, store, jobs)
        pages = PageUpdates(collection, toolkit, store, sources)
        pages.update_all()
        for attachment in collection.attachments:
            store.add_files({attachment.name: attachment.read()})
        warn_of_dead_links(pages.groups.values(), store)
        for group in pages.groups.values():
            if group.errors or group.warnings:
                store.forget(group.key)
        store.commit()
        too_large = size_warnings(site.folder, store.files)
    parts: list[UpdatedSource | PageGroup] = [*sources.values(), *pages.groups.values()]
    remarks = dict.fromkeys(remark for plan in pages.plans.values() for remark in plan.profile.remarks)
    return BuildResult(
        contexts=list(pages.plans),
        rebuilt=[
            item.label
            for item in collection.reported
            if sources[item.name].has_new_sections or pages.groups[item.name].has_changed
        ],
        errors=[error for part in parts for error in part.errors],
        warnings=[*collection.warnings, *(warning for part in parts for warning in part.warnings), *too_large],
        skipped=[*collection.skipped, *remarks],
        pages=pages.reading_order(),
    )


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def no_context(source: str | os.PathLike[str]) -> str:
    return f"{os.fspath(source)}: no context found. Add a .cxt file, a CSV table or a spreadsheet."
