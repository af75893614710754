"""The second stage of a build: pages from products and Markdown, again only where something that they show changed.

Jinja and Markdown are imported when a page needs them, so that a build which changes nothing stays quick.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fcareport.commands.source_updates import file_checksum
from fcareport.commands.toolkit import Toolkit
from fcareport.output.cache import StoredPages, StoredSource
from fcareport.output.publish import Publication
from fcareport.project.pages import AuthorPage
from fcareport.project.paths import label_of
from fcareport.project.sources import Collection, Source
from fcareport.report.notes.facts import Facts
from fcareport.report.notes.library import FRONT, Library, places_of
from fcareport.report.notes.manuscript import title_of
from fcareport.report.products import Entry, PageEntry, unpacked
from fcareport.support.about import digest
from fcareport.support.messages import located

if TYPE_CHECKING:
    from markupsafe import Markup

    from fcareport.report.assembly import Frame, Products
    from fcareport.report.notes.rendering import Notes

ASKED = "?"
Files = dict[str, bytes]


class PageUpdates:
    def __init__(
        self, collection: Collection, toolkit: Toolkit, site: Publication, sources: Mapping[str, StoredSource]
    ) -> None:
        self.collection, self.toolkit, self.site, self.sources = collection, toolkit, site, sources
        self.reports = {report.profile.name: report for stored in sources.values() for report in stored.reports}
        self.own_pages = tuple(PageEntry(page.name, title_of(page.path)) for page in collection.pages)
        names = {name: [report.profile.name for report in stored.reports] for name, stored in sources.items()}
        self._library = Library(places_of(collection, names), sorted(self.reports), self._facts_of)
        self.renewed: set[str] = set()
        described = [getattr(collection.site, item.name) for item in fields(collection.site) if item.name != "defaults"]
        self._frame_key = digest(toolkit.key, described, self.own_pages)
        self._products: dict[str, Products] = {}
        self._facts: dict[str, Facts] = {}

    def all_pages(self) -> dict[str, StoredPages]:
        """By the name of their source or the path of their page."""
        units = {}
        for source in self.collection.sources:
            states = [self._state(report.profile.name) for report in self.sources[source.name].reports]
            units[source.name] = self._unit(source.name, source.notes, states, partial(self._source_pages, source))
        entries = sorted((entry for unit in units.values() for entry in unit.entries), key=_place_on_front_page)
        errors = [error for name, unit in units.items() for error in self.sources[name].errors + unit.errors]
        for page, entry in zip(self.collection.pages, self.own_pages, strict=True):
            units[page.name] = self._unit(page.name, page.path, None, partial(self._own_page, page, entry))
            errors += units[page.name].errors
        texts = {entry: units[entry.path].text for entry in self.own_pages}
        shown = [
            entries,
            errors,
            list(texts.values()),
            [(item.label, item.size) for item in self.collection.attachments],
        ]
        units[FRONT] = self._unit(
            FRONT, self.collection.front_page, shown, partial(self._front, entries, errors, texts)
        )
        return units

    def reading_order(self, units: Mapping[str, StoredPages]) -> list[PageEntry]:
        front, guide = units[FRONT].pages
        entries = sorted((entry for unit in units.values() for entry in unit.entries), key=_place_on_front_page)
        pages = [page for name in self.sources for page in units[name].pages]
        reports = [page for entry in entries for page in pages if page.path.rpartition("/")[0] == entry.profile.name]
        return [front, *self.own_pages, *reports, guide]

    def _unit(self, name: str, notes: Path | None, shown: object, make: Callable[[StoredPages], Files]) -> StoredPages:
        """`make` fills in the record and gives the files."""
        root = self.collection.root
        key, stored = digest(self._frame_key, shown, notes and label_of(notes, root)), self.site.cache.pages.get(name)
        if (
            stored
            and stored.key == key
            and all(file_checksum(root / label) == read for label, read in stored.read.items())
            and all(self._state(cited) == state for cited, state in stored.cited.items())
            and self.site.holds_all(stored.files)
        ):
            return stored
        unit = StoredPages(key)
        unit.files = self.site.stage(make(unit))
        self.renewed.add(name)
        return unit

    def _state(self, name: str) -> str:
        """Changes whenever anything of this report does. A name after `ASKED` follows only where that name leads."""
        if name.startswith(ASKED):
            return digest(self._library.answer(name.removeprefix(ASKED)))
        report = self.reports.get(name)
        return digest(report and (report.profile, [product.packed for product in report.products]))

    @cached_property
    def _frame(self) -> "Frame":
        from fcareport.report.assembly import Frame

        return Frame(self.toolkit.environment, self.collection.site, self.own_pages)

    def _products_of(self, name: str) -> "Products":
        from fcareport.report.assembly import Products

        if name not in self._products:
            report = self.reports[name]
            sections = [unpacked(self.site.products.get(product.packed)) for product in report.products]
            self._products[name] = Products(report.profile, sections)
        return self._products[name]

    def _facts_of(self, name: str) -> Facts:
        if name not in self._facts:
            self._facts[name] = Facts.decoded([product.json for product in self._products_of(name).sections])
        return self._facts[name]

    def _notes(self, path: Path, page: str, unit: StoredPages, files: Files, is_whole: bool = False) -> "Notes":
        """What the Markdown used and what went wrong go into the record, and its images to `files`."""
        from fcareport.report.notes.rendering import render_notes

        library = replace(self._library, products_of=self._products_of, frame=self._frame, asked=set(), used=set())
        notes = render_notes(path, self.collection.root, page, library, is_whole)
        files |= notes.files
        unit.read |= notes.read
        unit.links |= notes.links
        unit.cited |= {name: self._state(name) for name in [*library.used, *(ASKED + name for name in library.asked)]}
        unit.errors = list(dict.fromkeys(unit.errors + notes.errors))
        unit.warnings = list(dict.fromkeys(unit.warnings + notes.warnings))
        return notes

    def _inset(self, path: Path | None, page: str, unit: StoredPages, files: Files) -> "Markup":
        """The Markdown that is a part of this page, if there is any."""
        from markupsafe import Markup

        return self._notes(path, page, unit, files).html if path else Markup()

    def _source_pages(self, source: Source, unit: StoredPages) -> Files:
        from fcareport.report.assembly import report_json, report_pages, shared_scripts

        files: Files = {}
        for report in self.sources[source.name].reports:
            name, products = report.profile.name, self._products_of(report.profile.name)
            notes = self._inset(source.notes, f"{name}/index.html", unit, files)
            files |= _recorded(report_pages(products, notes, self._frame), unit)
            files[f"{name}/report.json"] = report_json(products)
            files |= shared_scripts(products)
            has_thumbnail = any(f"{name}/thumbnail.svg" in product.files for product in report.products)
            unit.entries.append(
                Entry(report.profile, products.counts.get("concepts"), has_thumbnail, products.references)
            )
            unit.warnings += [located(source.label, "", warning) for warning in products.warnings]
        return files

    def _own_page(self, page: AuthorPage, entry: PageEntry, unit: StoredPages) -> Files:
        files: Files = {}
        notes = self._notes(page.path, page.name, unit, files, is_whole=True)
        unit.text = notes.text
        data = {"title": entry.title, "heading": notes.heading, "notes": notes.html, "errors": notes.errors}
        return files | _recorded({entry: self._frame.render("pages/authored", page.name, **data)}, unit)

    def _front(self, entries: list[Entry], errors: list[str], texts: dict[PageEntry, str], unit: StoredPages) -> Files:
        from fcareport.report.front import assets, front_pages

        files = assets(self.toolkit.overrides, self.toolkit.language)
        notes = self._inset(self.collection.front_page, FRONT, unit, files)
        pages = front_pages(entries, errors + unit.errors, notes, texts, self.collection.attachments, self._frame)
        return files | _recorded(pages, unit)


def _recorded(pages: Mapping[PageEntry, str], unit: StoredPages) -> Files:
    unit.pages += pages
    return {page.path: html.encode() for page, html in pages.items()}


def _place_on_front_page(entry: Entry) -> tuple[str, str, str]:
    return entry.profile.folder, entry.profile.name.casefold(), entry.profile.name
