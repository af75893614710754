"""The page of a report's downloads, with where it comes from and how to cite it."""

from fcareport.analysis.analysis import Analysis
from fcareport.report.chapter import DOWNLOADS, Chapter, Variables
from fcareport.report.section import Section


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("downloads", DOWNLOADS, DOWNLOADS, 0, _fill, shared_template="downloads")]


def _fill(section: Section) -> Variables:
    """The other sections give all that the page lists."""
    return {}
