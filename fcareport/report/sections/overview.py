"""The first page: what was found, the lattice, and the cross table. It also gives the context itself as data."""

from contextlib import suppress

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.knowledge import known_implications
from fcareport.analysis.views import automatic
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.draw.figure import Figure
from fcareport.methods.reduct_count import reduct_count
from fcareport.report.browser.contexts import BrowserContext, Incomplete, context_script
from fcareport.report.chapter import OVERVIEW, Chapter, Variables
from fcareport.report.context_data import context_data
from fcareport.report.figures import LEGIBLE_CONCEPTS, is_legible, look_of, offered, whole_picture
from fcareport.report.report import CROSS_TABLE
from fcareport.report.section import File, Section
from fcareport.report.sections.findings import show_findings
from fcareport.report.sections.reduction import LONGEST_COUNT_BITS
from fcareport.schema import CountsData
from fcareport.support.limits import LISTED_CONCEPTS, LimitReached
from fcareport.support.phrases import Phrase

MOST_ROWS = 60
"""A longer cross table stands only on its own page."""


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("overview", OVERVIEW, OVERVIEW, 0, _fill, shared_template="index")]


def _fill(section: Section) -> Variables:
    analysis, lattice, basis = section.analysis, section.lattice(), section.basis()
    section.json = context_data(analysis)
    _count(section)
    _offer_contexts(section)
    section.include(File("context.js", _context_script(section)))
    whole = offered(section, whole_picture(section)) if is_legible(analysis) else None
    if shape := section.figures[whole.stem].figure if whole else _first_view(section):
        thumbnail = section.report.environment.get_template("parts/thumbnail.svg.jinja")
        section.include(File("thumbnail.svg", thumbnail.render(figure=shape)))
    if not section.report.is_short and len(analysis.context.objects) <= MOST_ROWS:
        section.show(section.report.cross_table("working"), with_latex=False)
    return {
        "lattice": lattice,
        "basis": basis,
        "whole": whole,
        "height": lattice.order.height if lattice and len(lattice) <= LISTED_CONCEPTS else None,
        "stated": show_findings(section),
    }


def _count(section: Section) -> None:
    context, lattice, basis = section.analysis.context, section.lattice(), section.basis()
    found = {
        "concepts": None if lattice is None else len(lattice),
        "covers": None if lattice is None else len(lattice.covers),
        "implications": None if basis is None else len(basis),
    }
    section.json.counts = CountsData(**found)
    section.counts |= {"objects": len(context.objects), "attributes": len(context.attributes)}
    section.counts["crosses"] = int(context.crosses.sum())
    section.counts |= {name: count for name, count in found.items() if count is not None}
    if (reducts := reduct_count(context)).bit_length() <= LONGEST_COUNT_BITS:
        section.counts["reducts"] = reducts


def _offer_contexts(section: Section) -> None:
    analysis = section.analysis
    section.offer_context(Phrase("The context"), "context", analysis.dataset.context)
    if analysis.context != analysis.dataset.context:
        section.offer_context(Phrase("The working context"), "working", analysis.context)
    if analysis.classes:
        section.offer_context(Phrase("The decisions"), "decisions", analysis.classes)
    if files := section.tabular_files("table", *section.report.with_decisions):
        section.offer(CROSS_TABLE, files)


def _first_view(section: Section) -> Figure | None:
    """Return the shape that stands for a large context on the front page."""
    for view in automatic(section.analysis):
        with suppress(LimitReached):
            if len(view.lattice) <= LEGIBLE_CONCEPTS:
                return lattice_diagram(view.lattice, view.outer.arrows, look_of(section, labels="counts")).figure
    return None


def _context_script(section: Section) -> str:
    analysis, incomplete = section.analysis, None
    original = analysis.dataset.context
    if analysis.is_treated:
        origins = analysis.treated.attributes[: len(original.attributes)]
        incomplete = Incomplete(original, analysis.dataset.blocks, origins, known_implications(analysis.dataset))
    working = BrowserContext(analysis.context, analysis.classes, analysis.treated.guessed, analysis.background.blocks)
    return context_script(section.report.name, working, analysis.settings.completion != "zero", incomplete)
