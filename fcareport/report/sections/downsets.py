"""The derivation of the concepts from down-sets."""

from dataclasses import dataclass

from fcareport.core.arrows import Arrows
from fcareport.core.bits import members
from fcareport.core.context import Context
from fcareport.draw.lattices import poset_diagram
from fcareport.methods.downsets import LARGEST_POSET, Route, downset_route, image_lattice
from fcareport.report.figures import Picture, plain_picture
from fcareport.report.section import Report, Section

LARGEST_DRAWN = 40


@dataclass(frozen=True)
class ShownRoute:
    route: Route
    picture: Picture | None


def downsets(report: Report) -> list[Section]:
    analysis = report.analysis
    data: dict[str, object] = {}
    json = {}
    for name, context, arrows in (
        ("join", analysis.context, analysis.arrows),
        ("meet", analysis.context.dual, analysis.arrows.dual),
    ):
        data[name] = shown = shown_route(report, name, context, arrows)
        if shown.route.poset is None:
            analysis.cut(
                f"The down-sets of the {name} route", f"not listed or counted above {LARGEST_POSET:,} irreducibles"
            )
        elif shown.route.count is None:
            analysis.cut(
                f"The down-sets of the {name} route", f"not counted within `limits: {{steps: {analysis.limits.steps}}}`"
            )
        images = None if analysis.lattice is None else _count_images(report, name, context, arrows)
        json[name] = {"count": shown.route.count, "images": images}
    return [Section("downsets", "Down-sets", data | {"figures": json}, {"downsets": json})]


def _count_images(report: Report, name: str, context: Context, arrows: Arrows) -> int | None:
    analysis = report.analysis
    return analysis.attempt(
        f"The images of the {name} route", lambda: len(image_lattice(context, arrows, analysis.limits))
    )


def shown_route(
    report: Report, name: str, context: Context, arrows: Arrows, target: Context | None = None
) -> ShownRoute:
    route = downset_route(context, arrows, report.analysis.limits, target)
    if not route.poset or len(route.poset) > LARGEST_DRAWN:
        return ShownRoute(route, None)
    letter, captions = "X" if name == "join" else "B", []
    for number, bits in enumerate(route.poset.sets, 1):
        names = [context.objects[g] for g in members(bits)[:20]]
        text = f" = {{{', '.join(names)}}}" if names else " = ∅"
        captions.append(f"{letter}{number}" + (text if len(text) <= 18 else ""))
    if not all("=" in caption for caption in captions):
        captions = [caption.partition(" ")[0] for caption in captions]
    return ShownRoute(
        route, plain_picture(poset_diagram(route.poset, [[caption] for caption in captions], name == "join"))
    )
