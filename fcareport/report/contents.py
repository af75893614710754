"""The table of a report's sections, in the order of the navigation."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.views import ChosenView, automatic, defined
from fcareport.report.section import Section
from fcareport.report.sections.approximate import approximate
from fcareport.report.sections.arrows import arrows
from fcareport.report.sections.classes import classes
from fcareport.report.sections.completion import completion
from fcareport.report.sections.concepts import concepts
from fcareport.report.sections.covering import covering
from fcareport.report.sections.decision import decision
from fcareport.report.sections.downsets import downsets
from fcareport.report.sections.graded import graded
from fcareport.report.sections.implications import implications
from fcareport.report.sections.overview import cross_table, overview, whole_lattice
from fcareport.report.sections.reduction import reduction
from fcareport.report.sections.rules import rules
from fcareport.report.sections.scaling import scaling
from fcareport.report.sections.structure import structure
from fcareport.report.sections.topology import topology
from fcareport.report.sections.view import view
from fcareport.report.sections.views import views
from fcareport.settings.context import ALL_SECTIONS, Settings
from fcareport.settings.views import ViewSettings
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.phrases import Phrase


class Chapter(NamedTuple):
    name: str
    """Of its page, of its template in templates/pages, and in the setting `sections`."""
    title: Phrase | str
    group: Phrase
    fill: Callable[[Section], dict[str, Any] | None]
    """Gives the data for the template, or `None` where the section does not apply."""
    rank: int = 0
    """Findings of a lower rank come first."""
    uses_completion: bool = True
    within: str = ""
    """The page that stands for it in the navigation, if it has no place of its own."""
    figure: str = "lattice"
    """The figure whose saved positions it may use."""
    settings: tuple[ViewSettings, ...] = ()
    """Those of the views that it shows."""
    template: str = ""
    """In templates/pages, if it is not named after the chapter."""


OVERVIEW, DATA, LATTICE = Phrase("Overview"), Phrase("Data"), Phrase("Lattice")
STRUCTURE, REDUCTION, RULES = Phrase("Structure"), Phrase("Reduction"), Phrase("Rules")

CHAPTERS = (
    Chapter("overview", OVERVIEW, OVERVIEW, overview),
    Chapter("table", Phrase("Cross table"), DATA, cross_table),
    Chapter("scaling", Phrase("Scaling"), DATA, scaling, uses_completion=False),
    Chapter("graded", Phrase("Degrees"), DATA, graded, uses_completion=False),
    Chapter("completion", Phrase("Completion"), DATA, completion, uses_completion=False),
    Chapter("approximate", Phrase("Approximate concepts"), DATA, approximate, uses_completion=False),
    Chapter("views", Phrase("Views"), LATTICE, views),
    Chapter("concepts", Phrase("Concepts"), LATTICE, concepts),
    Chapter("lattice", Phrase("Whole lattice"), LATTICE, whole_lattice),
    Chapter("downsets", Phrase("Down-sets"), LATTICE, downsets),
    Chapter("topology", Phrase("Topology"), LATTICE, topology),
    Chapter("arrows", Phrase("Arrows"), STRUCTURE, arrows),
    Chapter("structure", Phrase("Laws and factors"), STRUCTURE, structure),
    Chapter("reduction", Phrase("Attributes and objects"), REDUCTION, reduction),
    Chapter("covering", Phrase("Covering the crosses"), REDUCTION, covering),
    Chapter("decision", Phrase("Decisions"), REDUCTION, decision),
    Chapter("classes", Phrase("Classes"), RULES, classes, rank=-1, uses_completion=False),
    Chapter("implications", Phrase("Implications"), RULES, implications),
    Chapter("rules", Phrase("Association rules"), RULES, rules),
)


def chapters_of(analysis: Analysis) -> list[Chapter]:
    """Each view has a chapter of its own, after the page of all views."""
    settings = analysis.settings
    names = [chapter.name for chapter in CHAPTERS]
    for name in _chosen(settings):
        if name not in names:
            raise InputError(f"`sections:` names {quoted(name)}, but there is no such page.{suggestion(name, names)}")
    place = names.index("views")
    of_views = map(_chapter_of_view, [*defined(analysis), *automatic(analysis)])
    return [*CHAPTERS[:place], CHAPTERS[place]._replace(settings=settings.views), *of_views, *CHAPTERS[place + 1 :]]


def _chapter_of_view(chosen: ChosenView) -> Chapter:
    return Chapter(
        chosen.stem,
        "",
        LATTICE,
        partial(view, chosen),
        uses_completion=not chosen.is_as_read,
        within="views",
        figure=chosen.stem,
        template="view",
        settings=(chosen.settings,),
    )


def is_shown(chapter: Chapter, settings: Settings) -> bool:
    """A report always has its first page."""
    if settings.sections in (None, ALL_SECTIONS):
        return True
    return (chapter.within or chapter.name) in ("overview", *_chosen(settings))


def _chosen(settings: Settings) -> list[str]:
    if settings.sections is None or settings.sections == ALL_SECTIONS:
        return []
    names = (name.lower().removesuffix(".html") for name in settings.sections)
    return ["overview" if name == "index" else name for name in names]
