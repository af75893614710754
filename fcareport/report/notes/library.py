"""What a note can point to, and how the addresses that authors type lead there."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import quote

from fcareport.project.paths import label_of
from fcareport.project.sources import Collection
from fcareport.report.outputs import Files, ReportOutput, SectionOutput
from fcareport.schema.study import StudyData
from fcareport.support.messages import InputError, quoted, suggestion

if TYPE_CHECKING:
    from fcareport.report.assembly import Frame
    from fcareport.report.notes.facts import Facts

FRONT, GUIDE = "index.html", "guide.html"
ALL_REPORTS = "/"
"""Among the names that were asked for, this stands for the list of reports."""


def is_external(address: str) -> bool:
    """Return whether an address has a scheme such as `https:`, or starts at the root of a server."""
    return bool(re.match(r"[A-Za-z][A-Za-z\d+.-]*:|/", address))


def places_of(collection: Collection, reports: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return the file on the site for each source file that has one. `reports` names the reports of each source."""
    root = collection.root
    places = {GUIDE: GUIDE}
    for attachment in collection.attachments:
        places |= {attachment.label: attachment.name, attachment.name: attachment.name}
    for source in collection.reported:
        for file in filter(None, [source.notes, source.path]):
            places |= {label_of(file, root): f"{name}/{FRONT}" for name in reports[source.name][:1]}
    for page in collection.pages:
        places |= {label_of(page.path, root): page.name, page.name: page.name}
    if collection.front_page:
        places[label_of(collection.front_page, root)] = FRONT
    return places


@dataclass(frozen=True)
class Library:
    """The reports and files of a site. It records what a note asks for, so that the note follows changes to that."""

    places: Mapping[str, str] = field(default_factory=dict)
    reports: Sequence[str] = ()
    facts_of: "Callable[[str], Facts | None]" = lambda _: None
    study_of: Callable[[str], StudyData | None] = lambda _: None
    """Gives `None` for the report of a context."""
    output_of: Callable[[str], ReportOutput | None] = lambda _: None
    sections_without_pages: Callable[[str], Iterable[tuple[SectionOutput, Files]]] = lambda _: ()
    """Computes, one after another, the sections that a report does not show."""
    frame: "Frame | None" = None
    """`None` if nothing has been computed, as in `fcareport check`. What needs results is then passed over."""
    asked: set[str] = field(default_factory=set)
    """The names of files and reports that were looked up."""
    used: set[str] = field(default_factory=set)
    """The reports whose results were read."""
    files: Files = field(default_factory=dict)
    """The files of the figures that only the note shows."""

    def place(self, label: str) -> str | None:
        self.asked.add(label)
        return self.places.get(label)

    def has_report(self, name: str) -> bool:
        self.asked.add(name)
        return name in self.reports

    def all_reports(self) -> Sequence[str]:
        self.asked.add(ALL_REPORTS)
        return self.reports

    def output(self, report: str) -> ReportOutput | None:
        self.used.add(report)
        return self.output_of(report)

    def section_with(
        self, report: str, name: str, names_in: Callable[[SectionOutput], Iterable[str]]
    ) -> SectionOutput | list[str]:
        """Return the section that has a figure, a table or a count of this name, or else all the names that there are.

        If no page of the report has it, the sections without pages are computed until one does.
        """
        output = self.output(report)
        at_hand = output.sections if output else []
        known = [own for section in at_hand for own in names_in(section)]
        if name in known:
            return next(section for section in at_hand if name in names_in(section))
        for section, files in self.sections_without_pages(report):
            if name in names_in(section):
                figure = [
                    path for path in files if posixpath.basename(path).startswith((f"{name}.", f"context-{name}."))
                ]
                self.files.update({path: files[path] for path in figure})
                return section
            known += names_in(section)
        return list(dict.fromkeys(known))

    def facts(self, report: str) -> "Facts | None":
        self.used.add(report)
        return self.facts_of(report)

    def study(self, report: str) -> StudyData | None:
        self.used.add(report)
        return self.study_of(report)

    def may_hold(self, file: str) -> bool:
        """Return whether the site could have this file, as far as can be told without building it."""
        in_folder = posixpath.dirname(file) in (*self.reports, "assets") and not file.lower().endswith(".md")
        return in_folder or file in (FRONT, *self.places.values())

    def answer(self, name: str) -> object:
        """Return all that looking up a name can tell. If that changes, a note that asked is rendered again."""
        return list(self.reports) if name == ALL_REPORTS else (self.places.get(name), name in self.reports)


@dataclass
class LinkResolver:
    """Follows the addresses in one note. They may start from its page, its file, or the report that it is about."""

    library: Library
    label: str
    """The note's path in the source folder."""
    page: str
    """The page of the site that shows it."""
    report: str = ""
    """The report that it is about, if there is one."""

    def usual_report(self) -> str:
        """Return the report that a claim or a figure means if it names none, or "" if that is not clear."""
        if self.report:
            return self.report
        reports = self.library.all_reports()
        return reports[0] if len(reports) == 1 else ""

    def report_named(self, path: str) -> str:
        """Return the report that a path names by its source file, its folder or a page. Raises `InputError`."""
        if not path:
            if report := self.usual_report():
                return report
            raise InputError(
                "this claim names no context. Put its file before the #, or name it for the whole page "
                "in a header of three lines: `---`, `report: NAME`, `---`."
            )
        for candidate in self._readings(path):
            page = self.library.place(candidate) or candidate
            folder = posixpath.dirname(page) if page.endswith(".html") else ""
            for name in (page, posixpath.splitext(page)[0], folder):
                if self.library.has_report(name):
                    return name
        advice = suggestion(posixpath.splitext(path)[0], self.library.all_reports())
        raise InputError(f"there is no report of {quoted(path)}.{advice}")

    def in_report(self, path: str) -> tuple[str, str] | None:
        """Return the report that a file would belong to and its name there, or `None` if it is in no report."""
        folder, name = posixpath.split(path)
        for candidate in self._readings(folder):
            if self.library.has_report(candidate):
                return candidate, name
        return (report, name) if not folder and (report := self.usual_report()) else None

    def target(self, path: str) -> str:
        """Return the file of the site that a link means. The file need not exist."""
        candidates = self._readings(path)
        from_page, from_source, _ = candidates
        if place := self.library.place(from_source) or self.library.place(from_page):
            return place
        if from_page in (FRONT, "."):
            return FRONT
        if report := next(filter(self.library.has_report, candidates), None):
            return f"{report}/{FRONT}"
        found = None if path.lower().endswith(".md") else self.in_report(path)
        if found:
            return "/".join(found)
        return FRONT if from_source == FRONT else from_page

    def way_to(self, target: str) -> str:
        """Return the relative address from the note's page to a file of the site."""
        return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{self.page}")))

    def _readings(self, path: str) -> list[str]:
        """Return where a path leads from the note's page, from its source file, and from the top of the site."""
        starts: Iterable[str] = (posixpath.dirname(self.page), posixpath.dirname(self.label), "")
        return [posixpath.normpath(f"/{start}/{path}").lstrip("/") or "." for start in starts]
