"""The cross table."""

from fcareport.analysis.analysis import Analysis
from fcareport.report.chapter import TABLE, Chapter, Variables
from fcareport.report.section import Section


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("table", TABLE, TABLE, 0, _fill)]


def _fill(section: Section) -> Variables:
    """The first page adds the table's LaTeX to the downloads."""
    section.show(section.report.cross_table("working", section.report.table_cells), with_latex=False)
    return {}
