"""Diagrams as a page shows them, with their files for a paper."""

import re
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fcareport.core.arrows import Arrows, arrows
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.draw.diagrams.lattices import ConceptDiagram, iceberg_diagram, lattice_diagram, legible_iceberg
from fcareport.draw.diagrams.saved import saved_positions
from fcareport.draw.figure import Figure
from fcareport.draw.writers.graphviz import Rendering, letters_without_font
from fcareport.draw.writers.tex import to_tikz
from fcareport.report.section import Download, Report

LEGIBLE_CONCEPTS = 150


@dataclass(frozen=True)
class Picture:
    svg: Markup
    figure: Figure
    context: str = ""
    """Its key in `Report.contexts`."""
    intents: str = ""
    """The concept at each node, for the scripts."""
    download: Download | None = None
    support: int | None = None
    """For an iceberg lattice, the least number of objects."""
    missing_letters: str = ""


def inline(svg: str) -> Markup:
    """Sized in pixels, so that labels match the text around them, and without the white ground."""
    svg = re.sub(r'<svg width="(\d+)pt" height="(\d+)pt"', r'<svg class="diagram" width="\1" height="\2"', svg, count=1)
    return Markup(re.sub(r'<polygon fill="white" stroke="none"[^>]*>\n', "", svg, count=1))


def plain_picture(figure: Figure) -> Picture:
    return Picture(inline(Rendering(figure).svg()), figure)


def concept_picture(
    report: Report, stem: str, label: str, diagram: ConceptDiagram, context: Context, support: int | None = None
) -> Picture:
    rendering = Rendering(diagram.figure)
    svg, pdf = rendering.svg(), rendering.pdf()
    contents: dict[str, str | bytes] = {
        "SVG": svg,
        "PDF": pdf,
        "PNG": rendering.png(),
        "TikZ": to_tikz(diagram.figure),
        "DOT": rendering.dot,
    }
    files = {
        kind: report.add(f"{stem}.{'tex' if kind == 'TikZ' else kind.lower()}", data) for kind, data in contents.items()
    }
    key = "" if context is report.analysis.context else stem
    report.contexts[key] = context
    if missing := letters_without_font(diagram.figure, pdf):
        advice = "Install a font that has them, such as Noto Sans CJK, and build into an empty folder."
        report.warnings.append(f"{stem}.pdf and {stem}.png lack a font for {missing[:12]}. {advice}")
    intents = " ".join(f"{intent:x}" for intent in diagram.intents)
    return Picture(inline(svg), diagram.figure, key, intents, Download(label, files), support, missing)


def whole_picture(report: Report, lattice: Lattice) -> Picture:
    """The lattice of the working context, at its saved positions if there are any."""
    adjust = partial(saved_positions, report.layout, lattice) if report.layout else None
    diagram = lattice_diagram(lattice, report.analysis.arrows, adjust=adjust)
    return concept_picture(report, "lattice", "The lattice", diagram, lattice.context)


def iceberg_picture(report: Report, stem: str, label: str, upper_part: Lattice | None, marks: Arrows) -> Picture | None:
    if upper_part is None:
        return None
    iceberg = legible_iceberg(upper_part)
    diagram = iceberg_diagram(iceberg, marks)
    return concept_picture(report, stem, label, diagram, iceberg.context, int(iceberg.support[-1]))


def side_picture(
    report: Report, stem: str, label: str, context: Context, lattice: Lattice | None = None
) -> Picture | None:
    """The lattice of another context than the working one, or its iceberg where it would not be legible."""
    limits = report.analysis.limits
    lattice = lattice or report.analysis.attempt(label, lambda: concept_lattice(context, limits))
    if lattice is None or len(lattice) > min(LEGIBLE_CONCEPTS, limits.drawn):
        label += ", as an iceberg"
        return iceberg_picture(
            report, stem, label, lattice or report.analysis.iceberg_of(context, label), arrows(context)
        )
    return concept_picture(report, stem, label, lattice_diagram(lattice, arrows(context)), context)
