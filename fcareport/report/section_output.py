"""Running one chapter: its function fills a section, and its template turns that into the bodies of pages."""

import msgspec
from jinja2.environment import TemplateModule
from msgspec.structs import replace

from fcareport.report.chapter import Chapter, Variables
from fcareport.report.outputs import Files, OmissionText, Page, SectionOutput, embeddable
from fcareport.report.report import Report
from fcareport.report.section import Section

FRAGMENTS = ("summary", "findings", "remarks", "lead", "views", "own_views", "first_views", "more", "gallery")
"""Macros of a section's template whose output goes onto the pages that several sections share."""
FONT_ADVICE = "Install a font that has them, such as Noto Sans CJK, and build into an empty folder."


def run_chapter(report: Report, chapter: Chapter) -> tuple[SectionOutput, Files]:
    """Return what a chapter gives, and its files by their path in the site."""
    section = Section(chapter, report)
    variables = chapter.fill(section)
    output = _embeddable(section)
    _add_pages(output, section, variables)
    output.rank, output.scripts = chapter.rank, section.scripts
    output.downloads = [] if chapter.within else section.downloads  # A view offers its files on its own page only.
    output.json = msgspec.Raw(msgspec.json.encode(section.json))
    output.references = section.references
    listed = [omission.message for omission in section.omissions if not omission.is_expected]
    output.omissions = [OmissionText(section.say(message), str(message)) for message in listed]
    return output, _in_site(report, section.files | _figure_files(section))


def run_for_notes(report: Report, chapter: Chapter) -> tuple[SectionOutput, Files]:
    """Return only the figures, tables and counts of a chapter that has no page, and the files of its figures."""
    section = Section(chapter, report)
    chapter.fill(section)
    return _embeddable(section), _in_site(report, _figure_files(section))


def _embeddable(section: Section) -> SectionOutput:
    output = SectionOutput(counts=section.counts, shares=section.shares)
    output.tables = {name: embeddable(table) for name, table in section.embeds.items()}
    for stem, drawn in section.figures.items():
        output.pictures[stem] = drawn.picture
        if drawn.missing_letters:
            letters = drawn.missing_letters[:12]
            output.warnings.append(f"{stem}.pdf and {stem}.png lack a font for {letters}. {FONT_ADVICE}")
    return output


def _figure_files(section: Section) -> Files:
    return {name: data for drawn in section.figures.values() for name, data in drawn.files.items()}


def _in_site(report: Report, files: Files) -> Files:
    return {f"{report.name}/{name}": data for name, data in files.items()}


def _add_pages(output: SectionOutput, section: Section, variables: Variables) -> None:
    chapter = section.chapter
    title = section.say(variables.get("title") or chapter.title)
    module = _rendered(section, chapter.template or chapter.name, variables)
    output.fragments = {name: str(getattr(module, name)()).strip() for name in FRAGMENTS if hasattr(module, name)}
    first = Page(
        chapter.page,
        title,
        section.say(chapter.group),
        str(module).strip(),
        chapter.within,
        chapter.uses_completion,
        chapter.shared_template,
    )
    output.pages.append(first)
    for name, table in section.tables.items():
        for page in range(1, len(table.pages)):
            body = str(_rendered(section, "continued", {"name": name, "page": page, "title": title}))
            within = first.within or first.name
            output.pages.append(replace(first, name=f"{name}-{page + 1}", body=body, within=within, shared_template=""))


def _rendered(section: Section, template: str, variables: Variables) -> TemplateModule:
    report = section.report
    usual = {
        "section": section,
        "analysis": section.analysis,
        "naming": section.naming,
        "tables": section.tables,
        "pages": report.pages,
    }
    return report.environment.get_template(f"pages/{template}.html.jinja").make_module(usual | variables)
