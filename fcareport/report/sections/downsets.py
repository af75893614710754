"""The derivation of the concepts from down-sets."""

from collections.abc import Sequence
from dataclasses import dataclass

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.draw.diagrams.lattices import poset_diagram
from fcareport.methods.downsets import LARGEST_POSET, Route, downset_route, image_lattice
from fcareport.report.figures import Picture, plain_picture
from fcareport.report.section import Report, Section

LARGEST_DRAWN = 40
LONGEST_CAPTION = 15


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
    captions = _captions(route.sets, context.objects, "X" if name == "join" else "B")
    return ShownRoute(route, plain_picture(poset_diagram(route.poset, captions, name == "join")))


def _captions(sets: Sequence[Bits], names: Sequence[str], letter: str) -> list[str]:
    """X1 = {a, b} and so on, or the bare X1 for all of them if any set is too long."""
    texts = [f"{{{', '.join(names[i] for i in members(bits)[:20])}}}" if bits else "∅" for bits in sets]
    all_fit = all(len(text) <= LONGEST_CAPTION for text in texts)
    return [f"{letter}{number} = {text}" if all_fit else f"{letter}{number}" for number, text in enumerate(texts, 1)]
