"""The cross table, where it is too long for the first page."""

from fcareport.analysis.analysis import Analysis
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase

MOST_ROWS_ON_FIRST_PAGE = 60


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("table", Phrase("Cross table"), DATA, 10, _fill)] if has_own_page(analysis) else []


def has_own_page(analysis: Analysis) -> bool:
    return len(analysis.context.objects) > MOST_ROWS_ON_FIRST_PAGE


def show_cross_table(section: Section) -> None:
    """The first page offers its LaTeX among the downloads."""
    section.show(section.report.cross_table("working", section.analysis.limits.table_cells), with_latex=False)


def _fill(section: Section) -> Variables:
    show_cross_table(section)
    return {}
