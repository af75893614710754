"""Each method as a function of a context. A result is whole, or `LimitReached` is raised."""

from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from fcareport.api.contexts import Context
from fcareport.api.frames import frame, named
from fcareport.core import arrows as relation
from fcareport.core.lattice import concept_lattice
from fcareport.methods import similar_concepts, topology
from fcareport.methods.association import association_rule, confident_covers, least_objects
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import measure_errors
from fcareport.methods.decision import DecisionAnalysis
from fcareport.methods.downsets import downset_route
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.methods.recommended import recommend
from fcareport.methods.reduction import Reduction, reduce_attributes
from fcareport.report.tables import Marks
from fcareport.settings.context import COMPLETIONS
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def arrows(context: Context) -> "DataFrame":
    """The arrow table, with ×, ↙, ↗ and ↕."""
    return frame(Marks.of(context, arrows=relation.arrows(context)).text(), context.attributes, context.objects)


def irreducibles(context: Context) -> "DataFrame":
    """The join- and meet-irreducible concepts, each with a pair (object, attribute) whose ↕ witnesses it."""
    found, rows = relation.arrows(context), []
    for kind, side, side_arrows, order in (("join", context, found, 1), ("meet", context.dual, found.dual, -1)):
        for item in join_irreducibles(side, side_arrows):
            row = side.rows[item.objects[0]]
            concept = named(side.objects, side.extent(row)), named(side.attributes, row)
            rows.append(
                (kind, *concept[::order], (side.objects[item.objects[0]], side.attributes[item.witness])[::order])
            )
    return frame(rows, ["kind", "extent", "intent", "witness"])


def downsets(context: Context, route: Literal["join", "meet"] = "join", most: int = 10_000) -> "DataFrame":
    """Every down-set of irreducibles with its image, if there are at most `most`."""
    side, limits = {"join": context, "meet": context.dual}[route], replace(DEFAULT_LIMITS, trace=most)
    found = downset_route(side, relation.arrows(side), limits)
    if found.poset is None or found.count != len(found.steps):
        raise LimitReached("trace", limits)
    sets = [named(side.objects, bits) for bits in found.sets]
    rows = (
        (
            tuple(s for i, s in enumerate(sets) if step.downset >> i & 1),
            named(side.attributes, step.image),
            step.repeats is None,
        )
        for step in found.steps
    )
    return frame(rows, ["downset", "image", "is_new"])


def _reduction(context: Context) -> Reduction:
    return reduce_attributes(context, relation.arrows(context))


def attribute_classes(context: Context) -> "DataFrame":
    """Whether each attribute is core, relatively necessary or unnecessary."""
    found = _reduction(context)
    classes = dict.fromkeys(found.core, "core") | dict.fromkeys(found.relative, "relatively necessary")
    return frame(
        ([classes.get(m, "unnecessary")] for m in range(len(context.attributes))), ["class"], context.attributes
    )


def reducts(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """The minimal sets of attributes that keep the lattice."""
    found = _reduction(context)
    if found.count > limits.reducts:
        raise LimitReached("reducts", limits)
    return [named(context.attributes, reduct) for reduct in found.reducts()]


def reduce(context: Context) -> Context:
    """The reduced context: the first of each class of equal irreducible rows and columns."""
    found = relation.arrows(context)
    objects, attributes = reduce_attributes(context.dual, found.dual), reduce_attributes(context, found)
    return Context.wrap(context.select(objects.reduced, attributes.reduced))


def complete(context: Context, method: str = "recommended", limits: Limits = DEFAULT_LIMITS) -> Context:
    """A context without unknown cells, by one of the methods of the setting `completion`."""
    if method not in COMPLETIONS:
        raise ValueError(f"{method!r} is not one of {', '.join(COMPLETIONS)}")
    treated = Completer(context, limits, context.blocks, context.decisions).treat(method)
    return Context.wrap(treated.context, context.decisions and context.decisions.select(treated.objects))


def recommendations(context: Context) -> "DataFrame":
    """The recommended value of each unknown cell, with its confidence and the evidence that weighs most."""
    rows = []
    for guess in recommend(context, context.blocks):
        witness = (
            None
            if guess.witness < 0
            else (context.objects if guess.reason == "rows" else context.attributes)[guess.witness]
        )
        cell = context.objects[guess.object], context.attributes[guess.attribute]
        rows.append((*cell, guess.is_cross, guess.confidence, guess.reason, witness))
    return frame(rows, ["object", "attribute", "value", "confidence", "reason", "witness"])


def completion_errors(context: Context, trials: int = 20, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The share of hidden known cells that each method gets wrong."""
    shares = measure_errors(context, trials, limits, context.blocks).shares
    return frame(([share] for share in shares.values()), ["error"], list(shares))


def association_rules(
    context: Context, min_support: float = 0.1, min_confidence: float = 0.8, limits: Limits = DEFAULT_LIMITS
) -> "DataFrame":
    """The Luxenburger basis. A `min_support` up to 1 is a share of the objects, and a larger one is a count."""
    least = least_objects(Decimal(str(min_support)), len(context.objects))
    frequent = concept_lattice(context, limits, least)
    covers = confident_covers(frequent, least, Decimal(str(min_confidence))).tolist()
    rules = (association_rule(frequent, *cover) for cover in covers)
    rows = (
        (named(context.attributes, r.premise), named(context.attributes, r.conclusion), r.support, r.confidence)
        for r in rules
    )
    return frame(rows, ["premise", "conclusion", "support", "confidence"])


def _decision_analysis(context: Context, limits: Limits) -> DecisionAnalysis:
    if context.decisions is None:
        raise ValueError("the context has no decisions; name them with decision=[...] when you read it")
    return DecisionAnalysis(context, context.decisions, limits)


def decision_reducts(
    context: Context, granular: bool | None = None, limits: Limits = DEFAULT_LIMITS
) -> list[tuple[str, ...]]:
    """The paper's reducts, or the granular ones. By default the granular ones where the table is inconsistent."""
    analysis = _decision_analysis(context, limits)
    found = analysis.leading if granular is None else analysis.granular if granular else analysis.closure
    if found.stopped:
        raise found.stopped
    return [named(context.attributes, bits) for bits in found.found]


def decision_rules(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The rules of the reduct that the paper's algorithm finds; a granular one where the table is inconsistent."""
    analysis = _decision_analysis(context, limits)
    rules = analysis.rules(analysis.leading.greedy)
    rows = ((named(context.attributes, r.premise), analysis.decisions.attributes[r.decision], r.support) for r in rules)
    return frame(rows, ["premise", "decision", "support"])


def fuzzy_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The similar fuzzy concepts of a graded table. `membership` runs parallel to `extent`."""
    if context.degrees is None:
        raise ValueError("the context does not come from a graded table")
    found = similar_concepts.fuzzy_concepts(context.degrees, concept_lattice(context.filled(True), limits))
    rows = (
        (named(context.objects, c.extent), named(context.attributes, c.intent), tuple(c.membership), c.unknown_share)
        for c in found
    )
    return frame(rows, ["extent", "intent", "membership", "unknown_share"])


def attribute_topology(context: Context) -> "DataFrame":
    """Each attribute of the purified context, with its class and its place among the centres."""
    found = topology.attribute_topology(context)
    names, place = found.context.attributes, {m: i for i, m in enumerate(found.centres)}
    rows = ((found.role(m), named(names, found.hosts[m]), found.out_degree(m), place.get(m)) for m in range(len(names)))
    return frame(rows, ["class", "companion_of", "out_degree", "centre"], names)


def topology_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The concepts, as the path search in the attribute topology finds them."""
    search = topology.search_paths(topology.attribute_topology(context), limits)
    if search.stopped:
        raise search.stopped
    rows = ((named(context.objects, a), named(context.attributes, b)) for a, b in (search.concepts or {}).items())
    return frame(rows, ["extent", "intent"])
