"""In a short report, the results of the pages Arrows and Reduction, without their derivations."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.reduction import attribute_reduction, object_reduction
from fcareport.report.chapter import STRUCTURE, Chapter, Variables
from fcareport.report.contents import is_short_report
from fcareport.report.section import Section
from fcareport.report.sections.arrows import irreducibles_trace, show_arrows
from fcareport.report.sections.reduction import show_reducts
from fcareport.support.phrases import Phrase

FIRST_ROWS = 20


def chapters(analysis: Analysis) -> list[Chapter]:
    chapter = Chapter("summary", Phrase("Arrows and reducts"), STRUCTURE, 0, _fill)
    return [chapter] if is_short_report(analysis) else []


def _fill(section: Section) -> Variables:
    analysis, view, naming = section.analysis, section.analysis.whole, section.naming
    show_arrows(section, most_cells=FIRST_ROWS * max(1, len(view.context.attributes)))
    section.show(irreducibles_trace(view.join_irreducibles, view.context, naming, FIRST_ROWS))
    section.show(irreducibles_trace(view.meet_irreducibles, view.context.dual, naming.dual, FIRST_ROWS))
    return {
        "view": view,
        "double_arrows": int(view.arrows.both.sum()),
        "count": show_reducts(section, FIRST_ROWS).count,
        "attributes": attribute_reduction(analysis),
        "objects": object_reduction(analysis),
    }
