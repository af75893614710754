"""A route from down-sets as two pages show it: with the Hasse diagram of its irreducibles."""

from dataclasses import dataclass

from fcareport.draw.diagrams.lattices import poset_diagram
from fcareport.methods.downsets import Route
from fcareport.report.figures import plain_picture
from fcareport.report.names import Naming
from fcareport.report.products import Picture
from fcareport.report.section import Section

LARGEST_DRAWN = 40
LONGEST_CAPTION = 15


@dataclass(frozen=True)
class ShownRoute:
    route: Route
    picture: Picture | None


def shown_route(section: Section, stem: str, route: Route, side: Naming) -> ShownRoute:
    """For the meet route, `side` is the dual naming."""
    if not (poset := route.poset) or len(poset) > LARGEST_DRAWN:
        return ShownRoute(route, None)
    # X1 = {a, b} and so on, or the bare X1 for all of them if any set is too long.
    captions = [f"{'B' if side.is_dual else 'X'}{number}" for number in range(1, len(poset) + 1)]
    if all(bits.bit_count() <= 8 and len(side.objects.text(bits)) <= LONGEST_CAPTION for bits in route.sets):
        captions = [f"{name} = {side.objects.text(bits)}" for name, bits in zip(captions, route.sets, strict=True)]
    picture = plain_picture(section, stem, lambda look: poset_diagram(poset, captions, not side.is_dual, look))
    return ShownRoute(route, picture)
