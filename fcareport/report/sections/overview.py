"""The first page: what was found, the lattice, and the cross table. Where those are large, each has its own page."""

from contextlib import suppress
from typing import Any

from fcareport.analysis.findings import strongest_pairs
from fcareport.analysis.views import automatic
from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import generator_diagram, lattice_diagram
from fcareport.draw.figure import Figure
from fcareport.report.browser.contexts import BrowserContext, Incomplete, context_script
from fcareport.report.figures import ICEBERG, LEGIBLE_CONCEPTS, concept_picture, iceberg_picture, look_of, whole_picture
from fcareport.report.products import Picture
from fcareport.report.section import File, Section
from fcareport.support.limits import LISTED_CONCEPTS, LimitReached
from fcareport.support.phrases import Phrase

MOST_ROWS_ON_FIRST_PAGE = 60
LEGIBLE_GENERATORS = 40
NOT_DRAWN = Phrase("not drawn above `limits: {drawn: %(most)s}` concepts")


def overview(section: Section) -> dict[str, Any]:
    analysis, lattice = section.analysis, section.lattice()
    context, original = analysis.context, analysis.dataset.context
    section.json |= _json(original)
    section.offer_context(Phrase("The context"), "context", original, is_main=True)
    if context != original:
        section.json["working"] = _json(context)
        section.offer_context(Phrase("The working context"), "working", context, is_main=True)
    if analysis.decisions:
        section.offer_context(Phrase("The decisions"), "decisions", analysis.decisions, is_main=True)
    if files := section.tex_files("table", *section.report.with_decisions):
        section.offer(Phrase("The cross table"), files)
    section.include(File("context.js", _context_script(section)))
    section.counts |= {"objects": len(context.objects), "attributes": len(context.attributes)}
    section.counts["crosses"] = int(context.crosses.sum())

    whole = _offered(section, whole_picture(section)) if _is_legible(section) else None
    if shape := section.figures[whole.stem].figure if whole else _first_view(section):
        thumbnail = section.report.environment.get_template("parts/thumbnail.svg.jinja")
        section.include(File("thumbnail.svg", thumbnail.render(figure=shape)))
    return {
        "lattice": lattice,
        "basis": section.basis(),
        "whole": whole,
        "table": None if _is_long(section) else section.table(section.report.cross_table("table", "cross working")),
        "height": lattice.order.height if lattice and len(lattice) <= LISTED_CONCEPTS else None,
        "pairs": strongest_pairs(analysis) if analysis.is_large else [],
        "original": section.report.naming_of(original),
    }


def cross_table(section: Section) -> dict[str, Any] | None:
    return {"table": section.table(section.report.cross_table("table", "cross working"))} if _is_long(section) else None


def whole_lattice(section: Section) -> dict[str, Any] | None:
    """For a lattice that is too large to be read on the first page."""
    if _is_legible(section):
        return None
    view, lattice, whole = section.analysis.whole, section.lattice(), None
    if lattice is not None and len(lattice) <= view.limits.drawn:
        whole = _offered(section, whole_picture(section))
    elif lattice is not None:
        section.omit("drawn", Phrase("The diagram of the whole lattice"), NOT_DRAWN(most=str(view.limits.drawn)))
    iceberg = _offered(section, iceberg_picture(section, "iceberg", ICEBERG, view))
    generators = None
    if (found := generator_diagram(view.context, view.arrows, LEGIBLE_GENERATORS, look_of(section))) and found[1]:
        label = Phrase("The object and attribute concepts")
        picture = concept_picture(section, "generators", label, view.context, look_of(section), lambda _: found[0])
        generators = _offered(section, picture)
    return {"lattice": lattice, "whole": whole, "iceberg": iceberg, "generators": generators}


def _is_legible(section: Section) -> bool:
    lattice = section.lattice()
    return lattice is not None and len(lattice) <= min(LEGIBLE_CONCEPTS, section.analysis.limits.drawn)


def _is_long(section: Section) -> bool:
    return len(section.analysis.context.objects) > MOST_ROWS_ON_FIRST_PAGE


def _offered(section: Section, picture: Picture | None) -> Picture | None:
    if picture and picture.download:
        section.downloads.append(picture.download)
    return picture


def _first_view(section: Section) -> Figure | None:
    """The shape that stands for a large context on the front page."""
    for view in automatic(section.analysis):
        with suppress(LimitReached):
            if len(view.lattice) <= LEGIBLE_CONCEPTS:
                return lattice_diagram(view.lattice, view.outer.arrows, look_of(section, labels="counts")).figure
    return None


def _json(context: Context) -> dict[str, object]:
    return {"objects": context.objects, "attributes": context.attributes, "rows": context.row_strings()}


def _context_script(section: Section) -> str:
    analysis, incomplete = section.analysis, None
    original = analysis.dataset.context
    if analysis.is_treated:
        origins = analysis.treated.attributes[: len(original.attributes)]
        incomplete = Incomplete(original, analysis.dataset.blocks, origins)
    working = BrowserContext(analysis.context, analysis.decisions, analysis.treated.guessed, analysis.background.blocks)
    return context_script(section.report.name, working, analysis.settings.completion != "zero", incomplete)
