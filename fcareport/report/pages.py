"""The files of one context's report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment

from fcareport.analysis.analysis import Analysis
from fcareport.draw.diagrams.saved import SavedLayout
from fcareport.report.encoding import context_data, incomplete_data, report_json, script
from fcareport.report.notes import Notes
from fcareport.report.provenance import Provenance
from fcareport.report.section import Report, Section
from fcareport.report.sections.arrows import arrows
from fcareport.report.sections.completion import completion
from fcareport.report.sections.concepts import concepts
from fcareport.report.sections.decision import decision
from fcareport.report.sections.downsets import downsets
from fcareport.report.sections.graded import graded
from fcareport.report.sections.implications import implications
from fcareport.report.sections.overview import overview
from fcareport.report.sections.reduction import reduction
from fcareport.report.sections.rules import rules
from fcareport.report.sections.scaling import scaling
from fcareport.report.sections.topology import topology

FORMAT = 1
REPEATED_CELLS = 800
LARGEST_PAGE = 1_950_000
SECTIONS: Sequence[Callable[[Report], list[Section]]] = (
    overview, scaling, graded, completion, concepts, arrows, downsets, reduction, decision, implications,
    rules, topology,
)  # fmt: skip


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]
    warnings: list[str]


def render_report(
    analysis: Analysis, provenance: Provenance, notes: Notes, layout: SavedLayout | None, environment: Environment
) -> Rendered:
    report = Report(analysis, environment, layout, provenance.name)
    sections = [section for make in SECTIONS for section in make(report)]
    shared = {
        "analysis": analysis,
        "naming": report.naming,
        "provenance": provenance,
        "site": provenance.site,
        "notes": notes.html,
        "sections": sections,
        "reminder": report.cross_table() if 0 < analysis.context.crosses.size <= REPEATED_CELLS else None,
        "root": "../" * (provenance.name.count("/") + 1),
    }
    for section in sections:
        _add_page(report, section.page, section.page, shared | section.data | {"section": section})
        for table in section.paged:
            for page in range(1, len(table.pages)):
                data = shared | {"section": section, "table": table, "page": page}
                _add_page(report, f"{table.name}-{page + 1}", "continued", data)
    if picture := sections[0].data["whole"] or sections[0].data["main"]:
        report.add("thumbnail.svg", environment.get_template("thumbnail.svg.jinja").render(figure=picture.figure))

    json: dict[str, Any] = {"format": FORMAT}
    for section in sections:
        json |= section.json
    report.add(
        "report.json", report_json(json | {"limits": list(analysis.cuts.values()), "provenance": provenance.json()})
    )
    report.add("context.js", _contexts_script(report))
    return Rendered(report.files | notes.files, report.warnings[:1])


def _add_page(report: Report, name: str, template: str, data: dict[str, Any]) -> None:
    """A page that comes out too large is written again with shorter sets."""
    usual = report.allowance.size
    page = report.environment.get_template(f"{'overview' if template == 'index' else template}.html.jinja")
    while len(html := page.render(data).encode()) > LARGEST_PAGE and report.allowance.size:
        report.allowance.size //= 4
    report.allowance.size = usual
    report.add(f"{name}.html", html)


def _contexts_script(report: Report) -> str:
    data, original = {key: context_data(item) for key, item in report.contexts.items()}, report.analysis.dataset.context
    if not original.is_complete:
        kept = report.analysis.treated.attributes[: len(original.attributes)]
        data["incomplete"] = incomplete_data(original.select(attributes=kept))
    return script("contexts", report.key, data)
