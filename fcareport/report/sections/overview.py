"""The first page: the lattice, the cross table, and what was found."""

from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import generator_diagram
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.report.figures import LEGIBLE_CONCEPTS, concept_picture, iceberg_picture, whole_picture
from fcareport.report.section import Download, Report, Section


def overview(report: Report) -> list[Section]:
    analysis = report.analysis
    context, original, lattice, limits = analysis.context, analysis.dataset.context, analysis.lattice, analysis.limits
    whole = iceberg = generators = None
    has_objects = False
    if lattice is not None and len(lattice) <= limits.drawn:
        whole = whole_picture(report, lattice)
    elif lattice is not None:
        analysis.cut(
            "The diagram of the whole lattice", f"not drawn above `limits: {{drawn: {limits.drawn}}}` concepts"
        )
    is_legible = whole is not None and len(whole.figure.nodes) <= LEGIBLE_CONCEPTS
    if not is_legible:
        iceberg = iceberg_picture(report, "iceberg", "The iceberg lattice", analysis.upper_part, analysis.arrows)
        if found := generator_diagram(context, analysis.arrows, LEGIBLE_CONCEPTS):
            diagram, has_objects = found
            label = f"The {'object and ' * has_objects}attribute concepts"
            generators = concept_picture(report, "generators", label, diagram, context)
        if not has_objects:
            what = "The object concepts" if found else "The object and attribute concepts"
            analysis.cut(what, f"not drawn, since there are more than {LEGIBLE_CONCEPTS}")

    downloads = [report.context_download("The context", "context", original, is_main=True)]
    json = _json(original)
    if context != original:
        json["working"] = _json(context)
        downloads.append(report.context_download("The working context", "working", context, is_main=True))
    if analysis.decisions:
        downloads.append(report.context_download("The decisions", "decisions", analysis.decisions, is_main=True))
    table = report.cross_table("table", "cross working")
    if files := report.tex_file("table", *report.with_decisions):
        downloads.append(Download("The cross table", files))

    main = whole if is_legible else iceberg
    data: dict[str, object] = {
        "main": main,
        "generators": generators,
        "has_objects": has_objects,
        "table": table,
        "whole": whole,
    }
    join, meet = (
        len(join_irreducibles(*side)) for side in ((context, analysis.arrows), (context.dual, analysis.arrows.dual))
    )
    data |= {"join": join, "meet": meet, "crosses": int(context.crosses.sum())}
    data["height"] = lattice.order.height if lattice and analysis.is_listed else None
    pictures = [picture.download for picture in (whole, iceberg, generators) if picture and picture.download]
    sections = [Section("index", "Overview", data, json, downloads + pictures, [table])]
    if whole and not is_legible:
        sections.append(Section("lattice", "Whole lattice", {"whole": whole}))
    return sections


def _json(context: Context) -> dict[str, object]:
    return {"objects": context.objects, "attributes": context.attributes, "rows": context.row_strings()}
