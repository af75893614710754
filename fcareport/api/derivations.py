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
    """Return the arrow table, with ×, ↙, ↗ and ↕."""
    view = analysis_of(context).whole
    return frame(Marks.of(view.context, arrows=view.arrows).text(), context.attributes, context.objects)


def irreducibles(context: Context) -> "DataFrame":
    """Return the join- and meet-irreducible concepts, each with a cell (object, attribute) whose ↕ proves it."""
    view, rows = analysis_of(context).whole, []
    objects, attributes = view.context.objects, view.context.attributes
    for item in view.join_irreducibles:
        extent, intent = item.concept(view.context)
        witness = objects[item.objects[0]], attributes[item.witness]
        rows.append(("join", named(objects, extent), named(attributes, intent), witness))
    for item in view.meet_irreducibles:  # These come from the dual context, whose objects are the attributes.
        intent, extent = item.concept(view.context.dual)
        witness = objects[item.witness], attributes[item.objects[0]]
        rows.append(("meet", named(objects, extent), named(attributes, intent), witness))
    return frame(rows, ["kind", "extent", "intent", "witness"])


def downsets(context: Context, route: Literal["join", "meet"] = "join", most: int = 10_000) -> "DataFrame":
    """Return every down-set of irreducibles with its image, if there are at most `most`."""
    limits = replace(DEFAULT_LIMITS, trace=most)
    analysis = analysis_of(context, limits)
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
    """Return the similar fuzzy concepts of a graded table. `membership` has a degree for each object of `extent`."""
    analysis = analysis_of(context, limits)
    found = degrees.similar_concepts(analysis)
    rows = (
        (named(context.objects, c.extent), named(context.attributes, c.intent), tuple(c.membership), c.unknown_share)
        for c in found
    )
    return frame(rows, ["extent", "intent", "membership", "unknown_share"])


def attribute_topology(context: Context) -> "DataFrame":
    """Return each attribute of the purified context, with its class and its place among the centres."""
    found = topologies.topology(analysis_of(context))
    names, place = found.context.attributes, {m: i for i, m in enumerate(found.centres)}
    rows = ((found.role(m), named(names, found.hosts[m]), found.out_degree(m), place.get(m)) for m in range(len(names)))
    return frame(rows, ["class", "companion_of", "out_degree", "centre"], names)


def topology_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the concepts, as the path search in the attribute topology finds them."""
    search = topologies.path_search(analysis_of(context, limits))
    if search.stopped:
        raise search.stopped
    rows = ((named(context.objects, a), named(context.attributes, b)) for a, b in (search.concepts or {}).items())
    return frame(rows, ["extent", "intent"])
