"""Diagrams as a page shows them, with their files for a paper."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.view import View
from fcareport.analysis.views import FEW_OBJECTS, usual_labels
from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import ConceptDiagram, lattice_diagram, legible_iceberg
from fcareport.draw.figure import Figure
from fcareport.draw.look import Look
from fcareport.draw.writers.exports import export
from fcareport.draw.writers.svg import Svg
from fcareport.report.browser.contexts import BrowserContext, script_context
from fcareport.report.browser.data_script import data_script
from fcareport.report.outputs import Download, Picture
from fcareport.report.report import Drawn
from fcareport.report.section import LATTICE, Section, Subject
from fcareport.report.view_figures import dropped_objects_note
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase

LEGIBLE_CONCEPTS = 150
FORMATS = {"SVG": "svg", "PDF": "pdf", "PNG": "png", "TikZ": "tex", "DOT": "dot"}
VECTOR_FORMATS = {kind: suffix for kind, suffix in FORMATS.items() if kind != "PNG"}
"""Those of a figure that is legible only when it is enlarged."""
SIDE_FORMATS = {"SVG": "svg", "TikZ": "tex"}
"""Those of a figure that nobody asked for. PDF and PNG take nearly all the time of writing a figure."""
WHOLE, ICEBERG = Phrase("The lattice"), Phrase("The iceberg lattice")
AS_ICEBERG = Phrase("%(figure)s, as an iceberg")


def look_of(section: Section, **changes: Any) -> Look:
    """The look that the settings give every figure of the report."""
    chosen = section.analysis.settings.figures
    return replace(
        Look(width=chosen.width, greyscale=chosen.greyscale, translations=section.report.translations), **changes
    )


def _lattice_look(section: Section, view: View, **changes: Any) -> Look:
    is_whole = view is section.analysis.whole
    note = dropped_objects_note(section.analysis, section.report.translations) if is_whole else ""
    return look_of(section, **{"classes": _classes(section, view), "note": note} | changes)


def _labels(section: Section, view: View) -> str:
    return section.analysis.settings.labels or usual_labels(view.context, len(view.lattice))


def _classes(section: Section, view: View) -> Context | None:
    """A textbook table keeps its half-filled nodes; the classes can be read off its objects' names."""
    analysis = section.analysis
    is_counted = (
        analysis.is_large
        or len(analysis.context.objects) > FEW_OBJECTS
        or analysis.settings.labels not in ("", "names")
    )
    return analysis.classes if is_counted and view.context.objects == analysis.context.objects else None


def plain_picture(section: Section, stem: str, draw: Callable[[Look], Figure]) -> Picture:
    """A figure that is no lattice of concepts. It has no explorer and no files."""

    def drawn() -> Drawn:
        figure = draw(look_of(section))
        picture = Picture(section.report.name, stem, Svg(figure).inline(), len(figure.nodes), figure.width)
        return Drawn(picture, figure, {}, "")

    return section.figure(stem, drawn)


def _usual_formats(is_main: bool, nodes: int) -> dict[str, str]:
    if not is_main:
        return SIDE_FORMATS
    return FORMATS if nodes <= LEGIBLE_CONCEPTS else VECTOR_FORMATS


def concept_picture(
    section: Section,
    stem: str,
    label: Subject | str,
    context: Context,
    look: Look,
    draw: Callable[[Look], ConceptDiagram],
    shown: BrowserContext | None = None,
    **details: Any,
) -> Picture:
    """A diagram of concepts of `context`, with its explorer and its exports. `details` are fields of `Picture`.

    `shown` tells the explorer more about the context than its crosses.
    """
    report, working = section.report, section.analysis.context
    is_main = stem == "lattice" or stem in (f"view-{view.name}" for view in section.analysis.settings.views)

    def drawn() -> Drawn:
        diagram = draw(look)
        formats = FORMATS if report.has_everything else _usual_formats(is_main, len(diagram.figure.nodes))
        exports = export(diagram.figure, formats.values())
        files = {f"{stem}.{suffix}": data for suffix, data in exports.files.items()}
        key = "" if context is working else stem
        if key:
            data = script_context(shown or BrowserContext(context, look.classes), BrowserContext(working))
            files[f"context-{key}.js"] = data_script(report.name, f"context-{key}", data).encode()
        download = Download(section.say(label), {kind: f"{stem}.{end}" for kind, end in formats.items()}, report.name)
        intents = " ".join(f"{intent:x}" for intent in diagram.intents)
        picture = Picture(
            report=report.name,
            stem=stem,
            svg=exports.svg,
            nodes=len(diagram.intents),
            context=key,
            intents=intents,
            download=download,
            labels=look.labels,
            has_classes=bool(look.classes),
            width=diagram.figure.width,
            lacks_font=bool(exports.missing_letters),
            **details,
        )
        return Drawn(picture, diagram.figure, files, exports.missing_letters)

    return section.figure(stem, drawn)


def whole_picture(section: Section) -> Picture:
    """The lattice of the working context, at its saved positions if there are any."""
    view, positions = section.analysis.whole, section.report.positions_of("lattice")
    look = _lattice_look(section, view, saved=positions.saved, labels=_labels(section, view))
    return concept_picture(
        section, "lattice", WHOLE, view.context, look, lambda look: lattice_diagram(view.lattice, view.arrows, look),
        layout_file=positions.file_name,
    )  # fmt: skip


def iceberg_picture(section: Section, stem: str, label: Subject, view: View) -> Picture | None:
    if (upper_part := section.attempt("iceberg", label, lambda: view.upper_part)) is None:
        return None
    iceberg, look = legible_iceberg(upper_part), _lattice_look(section, view, labels="counts")
    return concept_picture(
        section, stem, label, view.context, look, lambda look: lattice_diagram(iceberg, view.arrows, look),
        least_objects=int(iceberg.support[-1]),
    )  # fmt: skip


def legible_picture(section: Section, stem: str, label: Subject, view: View, **look: Any) -> Picture | None:
    """A view's lattice, or its iceberg where that would not be legible. `look` has fields of `Look`.

    Without those, the working context gets the figure that it has anyway.
    """
    is_whole = view is section.analysis.whole and not look
    lattice = section.attempt("lattice", LATTICE if is_whole else label, lambda: view.lattice)
    if lattice is None or len(lattice) > min(LEGIBLE_CONCEPTS, view.limits.drawn):
        if is_whole:
            return iceberg_picture(section, "iceberg", ICEBERG, view)
        return iceberg_picture(section, stem, AS_ICEBERG(figure=label() if isinstance(label, Phrase) else label), view)
    if is_whole:
        return whole_picture(section)
    return concept_picture(
        section,
        stem,
        label,
        view.context,
        _lattice_look(section, view, **{"labels": _labels(section, view)} | look),
        lambda look: lattice_diagram(lattice, view.arrows, look),
    )


def is_legible(analysis: Analysis) -> bool:
    """Return whether the whole lattice is small enough for the first page."""
    try:
        return len(analysis.whole.lattice) <= min(LEGIBLE_CONCEPTS, analysis.limits.drawn)
    except LimitReached:
        return False


def offered(section: Section, picture: Picture | None) -> Picture | None:
    """Add a picture's files to the report's downloads, and return it."""
    if picture and picture.download:
        section.downloads.append(picture.download)
    return picture
