"""The files that a site has once: the pages over all its contexts, and the assets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from fcareport.project.attachments import Attachment
from fcareport.report.assembly import Frame
from fcareport.report.browser.scripts import site_script
from fcareport.report.environment import template_bytes
from fcareport.report.languages import translations_script
from fcareport.report.outputs import Files, PageEntry, ReportSummary
from fcareport.support.about import TEMPLATES
from fcareport.support.phrases import Phrase, said

GUIDE = Phrase("How to read these pages")


@dataclass(frozen=True)
class SiteSummary:
    """All that a page over all contexts can show. Such a page is written again whenever this changes."""

    reports: Sequence[ReportSummary]
    texts: Mapping[PageEntry, str]
    """The plain text of each page that the author wrote, for the search."""
    attachments: Sequence[Attachment]
    failed_files: Sequence[str]
    """The sources and notes that have errors. An error can quote private data, so the site shows none."""
    notes: Markup


def _front_page(site: SiteSummary, frame: Frame) -> tuple[PageEntry, str]:
    contexts = [report for report in site.reports if not report.profile.is_study]
    studies = [report.profile for report in site.reports if report.profile.is_study]
    groups = [(folder, list(own)) for folder, own in groupby(contexts, lambda report: report.profile.folder)]
    html = frame.render("pages/front", "index.html", groups=groups, studies=studies, **vars(site))
    return PageEntry("index.html", frame.site.title), html


def _guide(site: SiteSummary, frame: Frame) -> tuple[PageEntry, str]:
    references = {key for report in site.reports for key in report.references}
    html = frame.render("pages/guide", "guide.html", references=references)
    return PageEntry("guide.html", said(GUIDE, frame.translations)), html


SITE_PAGES: tuple[Callable[[SiteSummary, Frame], tuple[PageEntry, str]], ...] = (_front_page, _guide)
"""In a bundle, the first of these comes before the reports and the others after them."""


def assets(overrides: Mapping[str, bytes], language: str) -> Files:
    styles = sorted(f"styles/{path.name}" for path in (TEMPLATES / "styles").glob("[!.]*"))
    return {
        "assets/fcareport.css": b"\n".join(
            template_bytes(name, overrides) for name in [*styles, "assets/fcareport.css"]
        ),
        "assets/fcareport.js": translations_script(language, overrides).encode() + site_script(overrides),
    }
