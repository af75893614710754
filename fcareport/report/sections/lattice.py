"""The whole lattice, where it is too large to be read on the first page."""

from fcareport.analysis.analysis import Analysis
from fcareport.draw.diagrams.lattices import generator_diagram
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.figures import (
    ICEBERG,
    concept_picture,
    iceberg_picture,
    is_legible,
    look_of,
    offered,
    whole_picture,
)
from fcareport.report.outputs import Picture
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase

LEGIBLE_GENERATORS = 40
NOT_DRAWN = Phrase("not drawn above `limits: {drawn: %(most)s}` concepts")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [] if is_legible(analysis) else [Chapter("lattice", Phrase("Whole lattice"), LATTICE, 30, _fill)]


def _fill(section: Section) -> Variables:
    view, lattice, whole = section.analysis.whole, section.lattice(), None
    if lattice is not None and len(lattice) <= view.limits.drawn:
        whole = offered(section, whole_picture(section))
    elif lattice is not None:
        section.omit("drawn", Phrase("The diagram of the whole lattice"), NOT_DRAWN(most=str(view.limits.drawn)))
    iceberg = offered(section, iceberg_picture(section, "iceberg", ICEBERG, view))
    return {"whole": whole, "iceberg": iceberg, "generators": offered(section, _generators_picture(section))}


def _generators_picture(section: Section) -> Picture | None:
    """Return the diagram of only the concepts that carry a name, if it has room for all of them."""
    view, look = section.analysis.whole, look_of(section)
    diagram = generator_diagram(view.context, view.arrows, LEGIBLE_GENERATORS, look)
    if diagram is None:
        return None
    label = Phrase("The object and attribute concepts")
    return concept_picture(section, "generators", label, view.context, look, lambda _: diagram)
