"""The second stage of a build: pages from sections and Markdown, again only where something that they show changed.

Jinja and Markdown are imported when a page needs them, so that a build which changes nothing stays quick.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from fcareport.commands.source_updates import UpdatedSource, file_checksum
from fcareport.commands.toolkit import Toolkit
from fcareport.output.store import Store
from fcareport.project.pages import AuthorPage
from fcareport.project.paths import label_of
from fcareport.project.sources import Collection, Source
from fcareport.report.notes.facts import Facts
from fcareport.report.notes.library import FRONT, Library, places_of
from fcareport.report.notes.manuscript import title_of
from fcareport.report.outputs import Files, PageEntry, ReportOutput, ReportSummary, SectionOutput
from fcareport.schema import decode_report
from fcareport.schema.study import StudyData, StudyKey
from fcareport.support.about import digest
from fcareport.support.messages import located

if TYPE_CHECKING:
    from markupsafe import Markup

    from fcareport.report.assembly import Frame
    from fcareport.report.notes.draft import Notes

REPORTS_IN_MEMORY = 16


class WrittenPages(Struct):
    """What the store keeps of pages that are put together at once: a source's, an author's, or the site's own."""

    pages: list[PageEntry] = []
    summaries: list[ReportSummary] = []
    text: str = ""
    """The plain text of an author's page, for the search."""
    links: dict[str, str] = {}
    """The warning for each file that the Markdown links to, should the site lack it."""
    anchor_links: list[tuple[str, str, str]] = []
    """The page and the anchor of each link to a place on a page, and the warning should the page lack it."""


@dataclass
class PageGroup:
    """Such pages during a build."""

    key: str
    written: WrittenPages = field(default_factory=WrittenPages)
    has_changed: bool = False
    files: Files = field(default_factory=dict)
    needs: dict[str, str] = field(default_factory=dict)
    """The state of each thing that its Markdown used, as `PageUpdates._state_of` gives it."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, pages: Mapping[PageEntry, str]) -> None:
        self.written.pages += pages
        self.files |= {page.path: html.encode() for page, html in pages.items()}


class PageUpdates:
    def __init__(
        self, collection: Collection, toolkit: Toolkit, store: Store, sources: Mapping[str, UpdatedSource]
    ) -> None:
        self.collection, self.toolkit, self.store, self.sources = collection, toolkit, store, sources
        self.plans = {plan.profile.name: plan for source in sources.values() for plan in source.reports}
        self.own_pages = tuple(PageEntry(page.name, title_of(page.path)) for page in collection.pages)
        self.groups: dict[str, PageGroup] = {}
        """By the name of their source or the path of their first page."""
        reports = {name: [plan.profile.name for plan in source.reports] for name, source in sources.items()}
        self._library = Library(
            places_of(collection, reports), sorted(self.plans), cache(self._facts_of), cache(self._study_of)
        )
        self._output_of = lru_cache(REPORTS_IN_MEMORY)(self._read_output)
        self._borrowed: dict[str, Iterator[tuple[SectionOutput, Files]]] = {}

    def update_all(self) -> None:
        collection = self.collection
        for source in collection.reported:
            plans = self.sources[source.name].reports
            self._update(source.name, source.notes, plans, partial(self._write_reports, source))
            for plan in plans:
                self._update_data_files(plan.profile.name)
        self._update_site_table()
        for page, entry in zip(collection.pages, self.own_pages, strict=True):
            self._update(page.name, page.path, None, partial(self._write_own_page, page, entry))
        attachments = [(item.label, item.size) for item in collection.attachments]
        shown = [self._summaries(), self._failed_files(), self._texts(), attachments]
        self._update(FRONT, collection.front_page, shown, self._write_site_pages)

    def reading_order(self) -> list[PageEntry]:
        front, *last = self.groups[FRONT].written.pages
        by_report: dict[str, list[PageEntry]] = {}
        for name in self.sources:
            for page in self.groups[name].written.pages:
                by_report.setdefault(page.path.rpartition("/")[0], []).append(page)
        reports = [page for summary in self._summaries() for page in by_report[summary.profile.name]]
        return [front, *self.own_pages, *reports, *last]

    def _update(self, name: str, markdown: Path | None, shown: object, write: Callable[[PageGroup], None]) -> None:
        """Keep a group of pages or, if its Markdown or anything else that is `shown` has changed, `write` it."""
        key = digest(name, self._frame_key, shown, markdown and label_of(markdown, self.collection.root))
        if self.store.is_current(key, self._state_of):
            self.store.keep(key)
            self.groups[name] = PageGroup(key, self.store.value(key, WrittenPages))
            return
        group = self.groups[name] = PageGroup(key)
        write(group)
        self.store.put(key, msgspec.json.encode(group.written), group.files, group.needs)
        group.has_changed = any(path in self.store.site.staged for path in group.files)
        group.files = {}

    def _update_data_files(self, report: str) -> None:
        """These can be large, and no note changes them."""
        key = digest("data files", self.plans[report])
        if key in self.store.keys:
            self.store.keep(key)
        else:
            from fcareport.report.assembly import data_files

            self.store.put(key, b"null", data_files(self._output_of(report)))

    def _update_site_table(self) -> None:
        """Keep or write the table of all contexts. No note changes it, and its writers load numpy."""
        contexts = [summary for summary in self._summaries() if not summary.profile.is_study]
        key = digest("site table", self.toolkit.key, contexts)
        if key in self.store.keys:
            self.store.keep(key)
        elif contexts:
            from fcareport.report.site_table import site_table_files

            self.store.put(key, b"null", site_table_files(contexts, self._frame.translations))

    def _state_of(self, need: str) -> str:
        """Return a checksum of a `file:`, of all results of a `report:`, or of where a `name:` leads."""
        kind, _, name = need.partition(":")
        if kind == "file":
            return file_checksum(self.collection.root / name)
        return digest(self.plans.get(name) if kind == "report" else self._library.answer(name))

    # What pages can show

    @cached_property
    def _frame_key(self) -> str:
        site = self.collection.site
        described = [getattr(site, item.name) for item in fields(site) if item.name != "defaults"]
        return digest(self.toolkit.key, described, self.own_pages)

    @cached_property
    def _frame(self) -> "Frame":
        from fcareport.report.assembly import Frame

        return Frame(self.toolkit.environment, self.collection.site, self.own_pages)

    def _read_output(self, report: str) -> ReportOutput:
        plan = self.plans[report]
        return ReportOutput(plan.profile, [self.store.value(key, SectionOutput) for key in plan.section_keys])

    def _facts_of(self, report: str) -> Facts:
        """The first section gives the context itself."""
        output = self._output_of(report)
        return Facts(decode_report(output.sections[0].json), output.profile.thresholds)

    def _study_of(self, report: str) -> StudyData | None:
        if not self.plans[report].profile.is_study:
            return None
        return msgspec.json.decode(self._output_of(report).sections[0].json, type=StudyKey).study

    def _sections_without_pages(self, report: str) -> Iterator[tuple[SectionOutput, Files]]:
        """Each is computed once in a build, when a note first gets that far."""
        if report not in self._borrowed:
            self._borrowed[report] = self._full_report(report)
        self._borrowed[report], sections = tee(self._borrowed[report])
        return sections

    def _full_report(self, report: str) -> Iterator[tuple[SectionOutput, Files]]:
        from fcareport.report.computing import Workplace, sections_without_pages

        sources = self.collection.sources
        source = next(item for item in sources if self.plans[report] in self.sources[item.name].reports)
        workplace = Workplace(sources, self.toolkit.environment, self.toolkit.key)
        return sections_without_pages(source, report, workplace, self._output_of(report).page_files)

    def _summaries(self) -> list[ReportSummary]:
        summaries = (summary for name in self.sources for summary in self.groups[name].written.summaries)
        return sorted(summaries, key=_place_on_front_page)

    def _texts(self) -> dict[PageEntry, str]:
        return {entry: self.groups[entry.path].written.text for entry in self.own_pages}

    def _failed_files(self) -> list[str]:
        collection = self.collection
        markdown = {source.name: source.notes for source in collection.reported} | {FRONT: collection.front_page}
        markdown |= {page.name: page.path for page in collection.pages}
        paths = [source.path for source in collection.reported if self.sources[source.name].errors]
        paths += [path for name, group in self.groups.items() if group.errors and (path := markdown[name])]
        return [label_of(path, collection.root) for path in paths]

    # Writing

    def _notes(self, path: Path, page: str, group: PageGroup, is_own_page: bool = False) -> "Notes":
        """Return a Markdown file as HTML. What it used, its images and its messages go to the group."""
        from fcareport.report.notes.rendering import render_notes

        library = replace(
            self._library,
            output_of=self._output_of,
            sections_without_pages=self._sections_without_pages,
            frame=self._frame,
            asked=set(),
            used=set(),
            files={},
        )
        notes = render_notes(path, self.collection.root, page, library, is_own_page)
        group.files |= notes.files if notes.errors else notes.files | library.files
        needs = [*(f"report:{name}" for name in library.used), *(f"name:{name}" for name in library.asked)]
        group.needs |= {need: self._state_of(need) for need in needs}
        group.needs |= {f"file:{label}": state for label, state in notes.read.items()}
        group.written.links |= notes.links
        group.written.anchor_links += notes.anchor_links
        group.errors = list(dict.fromkeys(group.errors + notes.errors))
        group.warnings = list(dict.fromkeys(group.warnings + notes.warnings))
        return notes

    def _notes_within(self, path: Path | None, page: str, group: PageGroup) -> "Markup":
        """Return the Markdown that is a part of this page, if there is any."""
        from markupsafe import Markup

        return self._notes(path, page, group).html if path else Markup()

    def _write_reports(self, source: Source, group: PageGroup) -> None:
        from fcareport.report.assembly import report_pages

        for plan in self.sources[source.name].reports:
            name, output = plan.profile.name, self._output_of(plan.profile.name)
            notes = self._notes_within(source.notes, f"{name}/{FRONT}", group)
            group.add(report_pages(output, notes, self._frame))
            has_thumbnail = f"{name}/thumbnail.svg" in self.store.files
            group.written.summaries.append(ReportSummary(plan.profile, output.counts, has_thumbnail, output.references))
            group.warnings += [located(source.label, "", warning) for warning in output.warnings]

    def _write_own_page(self, page: AuthorPage, entry: PageEntry, group: PageGroup) -> None:
        notes = self._notes(page.path, page.name, group, is_own_page=True)
        group.written.text = notes.text
        variables = {"title": entry.title, "heading": notes.heading, "notes": notes.html, "failed": bool(notes.errors)}
        variables |= {"authors": notes.authors, "date": notes.date}
        group.add({entry: self._frame.render("pages/authored", page.name, **variables)})

    def _write_site_pages(self, group: PageGroup) -> None:
        from fcareport.report.site_pages import SITE_PAGES, SiteSummary, assets

        notes = self._notes_within(self.collection.front_page, FRONT, group)
        site = SiteSummary(self._summaries(), self._texts(), self.collection.attachments, self._failed_files(), notes)
        group.add(dict(write(site, self._frame) for write in SITE_PAGES))
        group.files |= assets(self.toolkit.overrides, self.toolkit.language)


def _place_on_front_page(summary: ReportSummary) -> tuple[str, str, str]:
    return summary.profile.folder, summary.profile.name.casefold(), summary.profile.name
