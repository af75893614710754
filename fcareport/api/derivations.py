"""Arrows, irreducibles, down-sets, the topology and similar fuzzy concepts."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from fcareport.analysis import degrees
from fcareport.analysis import topology as topologies
from fcareport.analysis.downsets import join_route, meet_route
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.report.tables.matrix import Marks
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def arrows(context: Context) -> "DataFrame":
    """The arrow table, with ×, ↙, ↗ and ↕."""
    view = analysis_of(context).whole
    return frame(Marks.of(view.context, arrows=view.arrows).text(), context.attributes, context.objects)


def irreducibles(context: Context) -> "DataFrame":
    """The join- and meet-irreducible concepts, each with a pair (object, attribute) whose ↕ witnesses it."""
    view, rows = analysis_of(context).whole, []
    for kind, side, found, order in (
        ("join", view.context, view.join_irreducibles, 1),
        ("meet", view.context.dual, view.meet_irreducibles, -1),
    ):
        for item in found:
            extent, intent = item.concept(side)
            concept = named(side.objects, extent), named(side.attributes, intent)
            rows.append(
                (kind, *concept[::order], (side.objects[item.objects[0]], side.attributes[item.witness])[::order])
            )
    return frame(rows, ["kind", "extent", "intent", "witness"])


def downsets(context: Context, route: Literal["join", "meet"] = "join", most: int = 10_000) -> "DataFrame":
    """Every down-set of irreducibles with its image, if there are at most `most`."""
    analysis = analysis_of(context, limits := replace(DEFAULT_LIMITS, trace=most))
    side, follow = {"join": (analysis.context, join_route), "meet": (analysis.context.dual, meet_route)}[route]
    found = follow(analysis)
    if found.poset is None or found.count != len(found.steps):
        raise LimitReached("trace", limits)
    sets = [named(side.objects, bits) for bits in found.sets]
    rows = (
        (
            tuple(sets[i] for i in step.elements),
            named(side.attributes, step.image),
            step.repeats is None,
        )
        for step in found.steps
    )
    return frame(rows, ["downset", "image", "is_new"])


def fuzzy_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The similar fuzzy concepts of a graded table. `membership` runs parallel to `extent`."""
    analysis = analysis_of(context, limits)
    found = degrees.similar_concepts(analysis)
    rows = (
        (named(context.objects, c.extent), named(context.attributes, c.intent), tuple(c.membership), c.unknown_share)
        for c in found
    )
    return frame(rows, ["extent", "intent", "membership", "unknown_share"])


def attribute_topology(context: Context) -> "DataFrame":
    """Each attribute of the purified context, with its class and its place among the centres."""
    found = topologies.topology(analysis_of(context))
    names, place = found.context.attributes, {m: i for i, m in enumerate(found.centres)}
    rows = ((found.role(m), named(names, found.hosts[m]), found.out_degree(m), place.get(m)) for m in range(len(names)))
    return frame(rows, ["class", "companion_of", "out_degree", "centre"], names)


def topology_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The concepts, as the path search in the attribute topology finds them."""
    search = topologies.path_search(analysis_of(context, limits))
    if search.stopped:
        raise search.stopped
    rows = ((named(context.objects, a), named(context.attributes, b)) for a, b in (search.concepts or {}).items())
    return frame(rows, ["extent", "intent"])
