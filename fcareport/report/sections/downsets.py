"""The derivation of the concepts from down-sets."""

from functools import partial
from typing import Any

from fcareport.analysis.downsets import join_images, join_route, meet_images, meet_route
from fcareport.methods.downsets import LARGEST_POSET
from fcareport.report.routes import shown_route
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase

DOWNSETS = {"join": Phrase("The down-sets of the join route"), "meet": Phrase("The down-sets of the meet route")}
IMAGES = {"join": Phrase("The images of the join route"), "meet": Phrase("The images of the meet route")}
TOO_MANY = Phrase("not listed or counted above %(count)s irreducibles")
UNCOUNTED = Phrase("not counted within `limits: {steps: %(steps)s}`")


def downsets(section: Section) -> dict[str, Any]:
    analysis, has_lattice = section.analysis, section.lattice() is not None
    shown, figures = {}, {}
    for name, naming, route, count_images in (
        ("join", section.naming, join_route(analysis), join_images),
        ("meet", section.naming.dual, meet_route(analysis), meet_images),
    ):
        shown[name] = shown_route(section, f"{name}-poset", route, naming)
        if route.poset is None:
            section.omit("downsets", DOWNSETS[name], TOO_MANY(count=LARGEST_POSET))
        elif route.count is None:
            section.omit("downsets", DOWNSETS[name], UNCOUNTED(steps=str(analysis.limits.steps)))
        images = section.attempt("images", IMAGES[name], partial(count_images, analysis)) if has_lattice else None
        figures[name] = {"count": route.count, "images": images}
    section.json["downsets"] = figures
    return shown | {"figures": figures}
