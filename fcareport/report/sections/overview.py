"""The first page: the lattice, the cross table, and what was found. Also the page of a lattice too large for it."""

from typing import Any

from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import generator_diagram
from fcareport.report.browser.contexts import BrowserContext, Incomplete, context_script
from fcareport.report.figures import ICEBERG, LEGIBLE_CONCEPTS, concept_picture, iceberg_picture, look_of, whole_picture
from fcareport.report.products import Picture
from fcareport.report.section import File, Section
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase


def overview(section: Section) -> dict[str, Any]:
    analysis, lattice = section.analysis, section.lattice()
    view, context, original = analysis.whole, analysis.context, analysis.dataset.context
    whole = iceberg = generators = None
    has_objects = False
    if lattice is not None and len(lattice) <= analysis.limits.drawn:
        whole = whole_picture(section)
    elif lattice is not None:
        reason = Phrase("not drawn above `limits: {drawn: %(most)s}` concepts")(most=str(analysis.limits.drawn))
        section.omit("drawn", Phrase("The diagram of the whole lattice"), reason)
    is_legible = whole is not None and whole.nodes <= LEGIBLE_CONCEPTS
    if not is_legible:
        iceberg = iceberg_picture(section, "iceberg", ICEBERG, view)
        generators, has_objects = _generators(section)

    section.json |= _json(original)
    section.offer_context(Phrase("The context"), "context", original, is_main=True)
    if context != original:
        section.json["working"] = _json(context)
        section.offer_context(Phrase("The working context"), "working", context, is_main=True)
    if analysis.decisions:
        section.offer_context(Phrase("The decisions"), "decisions", analysis.decisions, is_main=True)
    if files := section.tex_files("table", *section.report.with_decisions):
        section.offer(Phrase("The cross table"), files)
    section.downloads += [picture.download for picture in (whole, iceberg, generators) if picture and picture.download]
    section.include(File("context.js", _context_script(section)))
    if shape := whole or iceberg:
        thumbnail = section.report.environment.get_template("parts/thumbnail.svg.jinja")
        section.include(File("thumbnail.svg", thumbnail.render(figure=section.figures[shape.stem].figure)))
    section.counts |= {"objects": len(context.objects), "attributes": len(context.attributes)}
    section.counts["crosses"] = int(context.crosses.sum())
    return {
        "lattice": lattice,
        "basis": section.basis(),
        "main": whole if is_legible else iceberg,
        "whole": whole,
        "generators": generators,
        "has_objects": has_objects,
        "table": section.table(section.report.cross_table("table", "cross working")),
        "height": lattice.order.height if lattice and len(lattice) <= LISTED_CONCEPTS else None,
    }


def whole_lattice(section: Section) -> dict[str, Any] | None:
    lattice = section.lattice()
    if lattice is None or not LEGIBLE_CONCEPTS < len(lattice) <= section.analysis.limits.drawn:
        return None
    return {"whole": whole_picture(section)}


def _generators(section: Section) -> tuple[Picture | None, bool]:
    view = section.analysis.whole
    if not (found := generator_diagram(view.context, view.arrows, LEGIBLE_CONCEPTS)):
        return None, False
    label = Phrase("The object and attribute concepts") if found[1] else Phrase("The attribute concepts")
    return concept_picture(section, "generators", label, view.context, look_of(section), lambda _: found[0]), found[1]


def _json(context: Context) -> dict[str, object]:
    return {"objects": context.objects, "attributes": context.attributes, "rows": context.row_strings()}


def _context_script(section: Section) -> str:
    analysis, incomplete = section.analysis, None
    original = analysis.dataset.context
    if not original.is_complete:
        origins = analysis.treated.attributes[: len(original.attributes)]
        incomplete = Incomplete(original, analysis.dataset.blocks, origins)
    working = BrowserContext(analysis.context, analysis.decisions, analysis.treated.guessed, analysis.background.blocks)
    return context_script(section.report.name, working, analysis.settings.completion != "zero", incomplete)
