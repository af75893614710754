"""A route from down-sets, as the pages Down-sets and Completion show it: its irreducibles and its steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fcareport.draw.diagrams.lattices import poset_diagram
from fcareport.methods.downsets import Route, Step
from fcareport.report.figures import plain_picture
from fcareport.report.outputs import Picture
from fcareport.report.section import Section
from fcareport.report.tables.names import Naming
from fcareport.report.tables.text import DASH, Link, Text, Words, as_text, joined
from fcareport.report.tables.trace import STEP, Trace
from fcareport.support.phrases import Phrase

LARGEST_DRAWN, LONGEST_CAPTION = 40, 15
MOST_IRREDUCIBLES, MOST_LOWERS = 200, 20
DOWNSETS = {"join": Phrase("The down-sets of the join route"), "meet": Phrase("The down-sets of the meet route")}
IRREDUCIBLES = {"join": Phrase("Join-irreducible extents"), "meet": Phrase("Meet-irreducible intents")}
IN_FILLING, CONCEPT_IN = Phrase("%(formula)s in %(filling)s"), Phrase("Its concept in %(filling)s")
AS_IN_STEP = Phrase("as in step %(step)s")


@dataclass(frozen=True)
class ShownRoute:
    """For templates/parts/downsets.html.jinja."""

    name: str
    """Its tables are NAME-sets and NAME-downsets."""
    route: Route
    side: Naming
    """For the meet route, the dual naming."""
    picture: Picture | None


def show_route(
    section: Section,
    name: str,
    route: Route,
    side: Naming,
    filling: str = "",
    link_of: Callable[[Step], Text] | None = None,
) -> ShownRoute:
    """`filling` names the other context in which the images are taken. `link_of` gives a link to a step's concept."""
    if route.poset is None:
        return ShownRoute(name, route, side, None)
    labels = [f"{'B' if side.is_dual else 'X'}{number}" for number in range(1, len(route.poset) + 1)]
    section.show(_irreducibles_trace(name, route, side, labels))
    section.show(_downsets_trace(name, route, side, labels, filling, link_of))
    return ShownRoute(name, route, side, _picture(section, f"{name}-poset", route, side, labels))


def _direction(side: Naming) -> str:
    return "meet" if side.is_dual else "join"


def _picture(section: Section, stem: str, route: Route, side: Naming, labels: list[str]) -> Picture | None:
    if not (poset := route.poset) or len(poset) > LARGEST_DRAWN:
        return None
    sets = [section.say(side.objects(bits)) for bits in route.sets]
    if all(len(text) <= LONGEST_CAPTION for text in sets):
        labels = [f"{label} = {text}" for label, text in zip(labels, sets, strict=True)]
    return plain_picture(section, stem, lambda look: poset_diagram(poset, labels, not side.is_dual, look))


def _irreducibles_trace(name: str, route: Route, side: Naming, labels: list[str]) -> Trace:
    def contained(lowers: Sequence[int]) -> str:
        named = ", ".join(labels[lower] for lower in lowers[:MOST_LOWERS]) or DASH
        return f"{named} …" if len(lowers) > MOST_LOWERS else named

    title, all_lowers = IRREDUCIBLES[_direction(side)], route.poset.lowers if route.poset else []
    return Trace(
        f"{name}-sets",
        title,
        f"{_direction(side)}-set",
        [Phrase("Name"), title, Phrase("Directly contains")],
        ([side.objects(bits), contained(lowers)] for bits, lowers in zip(route.sets, all_lowers, strict=True)),
        route.irreducibles,
        "irreducible",
        labels=labels,
        most_rows=MOST_IRREDUCIBLES,
    )


def _downsets_trace(
    name: str, route: Route, side: Naming, labels: list[str], filling: str, link_of: Callable[[Step], Text] | None
) -> Trace:
    prefix = f"{_direction(side)}-"

    def row(step: Step) -> list[Words]:
        downset = "{" + ", ".join(labels[i] for i in step.elements) + "}" if step.elements else "∅"
        concept = side.concept(step.closure, step.image)
        found: Words = Phrase("new")
        if step.repeats is not None:
            found = Link(as_text(AS_IN_STEP(step=step.repeats + 1)), anchor=f"{prefix}{step.repeats + 1}")
        linked = joined([link_of(step), concept], " ") if link_of else concept
        return [downset, side.objects(step.united), side.attributes(step.image), linked, found]

    symbol, function = ("A", "f₂") if side.is_dual else ("χ", "f₁")
    formula = f"{function}({symbol}) = (⋃{symbol})′"
    headings: list[Words] = [
        STEP,
        Phrase("Down-set %(symbol)s")(symbol=symbol),
        f"⋃{symbol}",
        IN_FILLING(formula=formula, filling=filling) if filling else formula,
        CONCEPT_IN(filling=filling) if filling else Phrase("Its concept"),
        Phrase("Found"),
    ]
    title = DOWNSETS[_direction(side)]
    return Trace(f"{name}-downsets", title, prefix, headings, map(row, route.steps), route.count, "down-set")
