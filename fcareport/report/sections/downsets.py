"""The derivation of the concepts from down-sets."""

from collections.abc import Callable
from functools import partial

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.downsets import join_images, join_route, meet_images, meet_route
from fcareport.core.bits import Bits, members
from fcareport.methods.downsets import LARGEST_POSET, Route
from fcareport.report.browser.addresses import concept_address
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.section import Section
from fcareport.report.sections.routes import DOWNSETS, show_route
from fcareport.report.tables.text import Link, as_text
from fcareport.schema import DownsetsData, RouteData
from fcareport.support.name_keys import name_keys
from fcareport.support.phrases import Phrase

SURE_OF_FIRST_PAGE = 100
IMAGES = {"join": Phrase("The images of the join route"), "meet": Phrase("The images of the meet route")}
TOO_MANY = Phrase("not listed or counted above %(count)s irreducibles")
UNCOUNTED = Phrase("not counted within `limits: {steps: %(steps)s}`")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("downsets", Phrase("Down-sets"), LATTICE, 40, _fill)]


def _fill(section: Section) -> Variables:
    analysis, naming = section.analysis, section.naming
    join, meet = join_route(analysis), meet_route(analysis)
    link = partial(_concept_link, section, name_keys(analysis.context.attributes))
    section.json.downsets = DownsetsData(
        _figures(section, "join", join, join_images), _figures(section, "meet", meet, meet_images)
    )
    return {
        "figures": section.json.downsets,
        "join": show_route(section, "join", join, naming, link_of=lambda step: link(step.image)),
        "meet": show_route(section, "meet", meet, naming.dual, link_of=lambda step: link(step.closure)),
    }


def _figures(section: Section, name: str, route: Route, count_images: Callable[[Analysis], int]) -> RouteData:
    has_lattice = section.lattice() is not None
    if route.poset is None:
        section.omit("downsets", DOWNSETS[name], TOO_MANY(count=LARGEST_POSET))
    elif route.count is None:
        section.omit("downsets", DOWNSETS[name], UNCOUNTED(steps=str(section.analysis.limits.steps)))
    images = section.attempt("images", IMAGES[name], partial(count_images, section.analysis)) if has_lattice else None
    return RouteData(route.count, images)


def _concept_link(section: Section, attributes: list[str], intent: Bits) -> Link:
    """Link to the concept's row if that is sure to be on the first page of the list, and else by its attributes."""
    lattice = section.lattice()
    number = None if lattice is None else lattice.with_intent(intent)
    words = as_text(Phrase("Show") if number is None else Phrase("No. %(number)s")(number=number))
    if number is not None and number < SURE_OF_FIRST_PAGE:
        return Link(words, "concepts.html", f"c{number}")
    return Link(words, "concepts.html", concept_address(attributes[m] for m in members(intent)).removeprefix("#"))
