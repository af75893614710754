"""The page of all views, on which a reader nests one in another and zooms into a node."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.views import ChosenView, automatic, defined
from fcareport.report.browser.views import MOST_NESTED_CONCEPTS, shared_data
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.contents import is_short_report
from fcareport.report.figures import look_of
from fcareport.report.section import Section
from fcareport.report.sections.composable import can_compose
from fcareport.report.sections.view import view_chapter
from fcareport.support.phrases import Phrase

PLACE = 10
SHORT_VIEWS = 10
"""The automatic views of a short report. Those of its findings come first, so they are among them."""
NO_ROOM = Phrase("only %(views)s are drawn, which leaves out %(attributes)s of the attributes")


def chapters(analysis: Analysis) -> list[Chapter]:
    """Each view has a page of its own, after the page of all views."""
    if not (views := [*defined(analysis), *_automatic(analysis)]):
        return []
    settings = analysis.settings.views
    of_all = Chapter("views", Phrase("Views"), LATTICE, PLACE, _fill, settings=settings, shared_template="views")
    return [of_all, *(view_chapter(view, PLACE + 1) for view in views)]


def _automatic(analysis: Analysis) -> list[ChosenView]:
    return automatic(analysis)[:SHORT_VIEWS] if is_short_report(analysis) else automatic(analysis)


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    views = [*defined(analysis), *_automatic(analysis)]
    shown = {m for view in _automatic(analysis) for m in view.attributes}
    columns = {analysis.origins[m] for m in shown}
    left_out = sum(origin not in columns for origin in analysis.origins) if analysis.is_large else 0
    if left_out:
        section.omit(
            "views", Phrase("The automatic views"), NO_ROOM(views=len(_automatic(analysis)), attributes=left_out)
        )
    section.scripts["views"] = {"views": []} | shared_data(
        look_of(section, classes=analysis.classes), analysis.limits, [view.name for view in analysis.settings.views]
    )
    section.counts["views"] = len(views)
    return {
        "total": len(views),
        "automatic": _automatic(analysis),
        "left_out": left_out,
        "has_rare_values": any(origin in columns and m not in shown for m, origin in enumerate(analysis.origins)),
        "has_other_kinds": not all(view.kind_type.is_plain for view in views),
        "composable": sum(map(can_compose, views)),
        "labels": {view.labels(MOST_NESTED_CONCEPTS) for view in views},
    }
