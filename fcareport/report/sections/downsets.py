"""The derivation of the concepts from down-sets."""

from functools import partial
from typing import Any, NamedTuple

from fcareport.analysis.downsets import join_images, join_route, meet_images, meet_route
from fcareport.core.bits import Bits, members
from fcareport.methods.downsets import LARGEST_POSET
from fcareport.report.browser.addresses import concept_address
from fcareport.report.routes import shown_route
from fcareport.report.section import Section
from fcareport.support.name_keys import name_keys
from fcareport.support.phrases import Phrase

SURE_OF_FIRST_PAGE = 100
DOWNSETS = {"join": Phrase("The down-sets of the join route"), "meet": Phrase("The down-sets of the meet route")}
IMAGES = {"join": Phrase("The images of the join route"), "meet": Phrase("The images of the meet route")}
TOO_MANY = Phrase("not listed or counted above %(count)s irreducibles")
UNCOUNTED = Phrase("not counted within `limits: {steps: %(steps)s}`")


class ConceptLink(NamedTuple):
    number: int | None
    """`None` where the lattice was not enumerated."""
    address: str


def downsets(section: Section) -> dict[str, Any]:
    analysis, has_lattice = section.analysis, section.lattice() is not None
    shown, figures, links = {}, {}, {}
    for name, naming, route, count_images in (
        ("join", section.naming, join_route(analysis), join_images),
        ("meet", section.naming.dual, meet_route(analysis), meet_images),
    ):
        shown[name] = shown_route(section, f"{name}-poset", route, naming)
        links[name] = [_link(section, step.closure if naming.is_dual else step.image) for step in route.steps]
        if route.poset is None:
            section.omit("downsets", DOWNSETS[name], TOO_MANY(count=LARGEST_POSET))
        elif route.count is None:
            section.omit("downsets", DOWNSETS[name], UNCOUNTED(steps=str(analysis.limits.steps)))
        images = section.attempt("images", IMAGES[name], partial(count_images, analysis)) if has_lattice else None
        figures[name] = {"count": route.count, "images": images}
    section.json["downsets"] = figures
    return shown | {"figures": figures, "links": links}


def _link(section: Section, intent: Bits) -> ConceptLink:
    """To the concept's row where that is sure to be on the first page of the list, and else by its attributes."""
    lattice, attributes = section.lattice(), name_keys(section.analysis.context.attributes)
    number = None if lattice is None else lattice.with_intent(intent)
    is_near = number is not None and number < SURE_OF_FIRST_PAGE
    return ConceptLink(
        number,
        "concepts.html" + (f"#c{number}" if is_near else concept_address(attributes[m] for m in members(intent))),
    )
