"""A report's pages and data files, put together from what its sections gave. Nothing is computed here."""

from dataclasses import dataclass
from functools import partial, reduce
from gettext import NullTranslations
from typing import Any

from jinja2 import Environment
from markupsafe import Markup
from msgspec import UNSET, Struct
from msgspec.structs import asdict

from fcareport.report.browser.data_script import data_script
from fcareport.report.environment import translations_in
from fcareport.report.outputs import Download, Files, Page, PageEntry, ReportOutput
from fcareport.report.provenance import bibtex
from fcareport.schema import FORMAT, ReportData, decode_report, encode_report
from fcareport.settings.site import SiteSettings
from fcareport.support.phrases import Phrase, said

ALL_RESULTS = Phrase("All results")


@dataclass(frozen=True)
class Frame:
    """What every page of a site shows."""

    environment: Environment
    site: SiteSettings
    own_pages: tuple[PageEntry, ...]

    @property
    def translations(self) -> NullTranslations:
        return translations_in(self.environment)

    def render(self, template: str, path: str, **variables: Any) -> str:
        """Return a template's output for the page at this path in the site."""
        usual = {"site": self.site, "own_pages": self.own_pages, "root": "../" * path.count("/")}
        return self.environment.get_template(f"{template}.html.jinja").render(usual | variables)


def report_pages(report: ReportOutput, notes: Markup, frame: Frame) -> dict[PageEntry, str]:
    """Return the HTML of each page, in reading order."""
    profile = report.profile
    groups: dict[str, list[Page]] = {}
    for page in report.pages:
        members = groups.setdefault(page.group, [])
        if not page.within:
            members.append(page)
    rendered = {}
    for page in report.pages:
        path = f"{profile.name}/{page.name}.html"
        usual = {"profile": profile, "page": page, "pages": report.page_files}
        body = Markup(page.body)
        if page.shared_template:
            shared = _shared_variables(report, notes, frame)
            body = Markup(frame.render(f"shared/{page.shared_template}", path, body=body, **usual, **shared))
        html = frame.render("report", path, body=body, groups=groups, **usual)
        rendered[PageEntry(path, page.title, profile.title)] = html
    return rendered


def _shared_variables(report: ReportOutput, notes: Markup, frame: Frame) -> dict[str, Any]:
    """Return what a template in templates/shared can show of all sections."""
    profile = report.profile
    everything = Download(said(ALL_RESULTS, frame.translations), {"report.json": "report.json"}, profile.name)
    return {
        "notes": notes,
        "fragment": partial(_fragment, report),
        "omissions": report.omissions,
        "downloads": [everything, *(download for section in report.sections for download in section.downloads)],
        "references": report.references,
        "bibtex": bibtex(profile.name, profile.title, profile.provenance.sha256, frame.site),
    }


def _fragment(report: ReportOutput, name: str) -> Markup:
    sections = sorted(report.sections, key=lambda section: section.rank)
    return Markup("\n".join(section.fragments[name] for section in sections if section.fragments.get(name)))


def data_files(report: ReportOutput) -> Files:
    """Return report.json and the data scripts that several sections fill, by their path in the site."""
    name = report.profile.name
    limits = [omission.english for omission in report.omissions]
    whole = ReportData(format=FORMAT, limits=limits, provenance=report.profile.provenance)
    whole = reduce(merged, (decode_report(section.json) for section in report.sections), whole)
    files = {f"{name}/report.json": encode_report(whole)}
    for stem, value in reduce(merged, (section.scripts for section in report.sections)).items():
        files[f"{name}/{stem}.js"] = data_script(name, stem, value).encode()
    return files


def merged(first: Any, second: Any) -> Any:
    """Return what two sections give for the same place. Lists are joined, and structs and mappings merged by key."""
    if first is UNSET or second is UNSET:
        return second if first is UNSET else first
    if isinstance(first, Struct):
        return type(first)(**merged(asdict(first), asdict(second)))
    if isinstance(first, dict):
        return {key: merged(first.get(key, UNSET), second.get(key, UNSET)) for key in first | second}
    if isinstance(first, list):
        return first + second
    raise ValueError(f"two sections give the same result: {first!r} and {second!r}")
