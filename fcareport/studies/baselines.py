"""The methods that a study can name: the papers' algorithms, the textbook's and ours.

Each takes a dataset and answers as a user's function would, so that it pays for the same conversions.
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from fcareport.analysis.analysis import Analysis
from fcareport.core.arrows import arrows
from fcareport.core.bits import Bits, Flags, labels_of, members, union
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.methods.completion_error import commonest_values
from fcareport.methods.decision import DecisionAnalysis
from fcareport.methods.discernibility import discernibility
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.methods.next_closure import lectic_intents
from fcareport.methods.reduction import reduce_attributes
from fcareport.methods.topology import attribute_topology, search_paths
from fcareport.reading.dataset import Dataset
from fcareport.schema.study_file import Keep, TaskName
from fcareport.settings.context import Settings
from fcareport.studies.reduct_conditions import ReductConditions
from fcareport.support.limits import Limits

Baseline = Callable[[Dataset, Keep | None, Limits], Any]


def without_step_limit(limits: Limits) -> Limits:
    """Return the limits for a baseline. As for the author's function, it is the timeout that ends a long search."""
    return replace(limits, steps=sys.maxsize)


# Concepts


def _listed(find: Callable[[Context, Limits], Iterable[Bits]], dataset: Dataset, _: object, limits: Limits) -> object:
    context = dataset.context
    return list(labels_of(list(find(context, limits)), range(len(context.attributes))))


def _by_kernel(context: Context, limits: Limits) -> Iterable[Bits]:
    return concept_lattice(context, limits).intents


def _by_next_closure(context: Context, _: Limits) -> Iterable[Bits]:
    return lectic_intents(context)


def _by_join_route(context: Context, _: Limits) -> Iterable[Bits]:
    """Return the image of every down-set. The paper lists them all, however many have the same image."""
    extents = [context.extent(context.rows[item.objects[0]]) for item in join_irreducibles(context, arrows(context))]
    extents.sort(key=int.bit_count)
    downsets = Order.by_inclusion(extents).downsets()
    return {context.intent(union(extents[i] for i in members(downset))) for downset in downsets}


def _by_meet_route(context: Context, limits: Limits) -> Iterable[Bits]:
    return map(context.intent, _by_join_route(context.dual, limits))


def _by_topology(context: Context, limits: Limits) -> Iterable[Bits]:
    search = search_paths(attribute_topology(context), limits)
    if search.stopped:
        raise search.stopped
    return (search.concepts or {}).values()


# Reduction


def _by_search(dataset: Dataset, keep: Keep | None, limits: Limits) -> list[int]:
    """Return the first of the reducts that a report lists, which is a smallest of them."""
    if keep == "lattice" or dataset.decisions is None:
        return reduce_attributes(dataset.context, arrows(dataset.context)).reduced
    analysis = DecisionAnalysis(dataset.context, dataset.decisions, limits)
    return members((analysis.granular if keep == "granular" else analysis.closure).found[0])


def _by_elimination(dataset: Dataset, keep: Keep | None, _: Limits) -> list[int]:
    """Return what is left when each attribute in turn is dropped if the others suffice."""
    conditions = ReductConditions(dataset.context, dataset.decisions, keep or "lattice")
    kept = dataset.context.all_attributes
    for m in members(kept):
        if conditions.breach(kept & ~(1 << m)) is None:
            kept &= ~(1 << m)
    return members(kept)


def _by_discernibility(dataset: Dataset, keep: Keep | None, limits: Limits) -> list[int]:
    """Return a shortest of the terms that are listed for the discernibility function."""
    rows = dataset.context.rows
    separations = ReductConditions(dataset.context, dataset.decisions, keep or "lattice").separations
    clauses = {premise & ~rows[g] for premise, excluded in separations for g in members(excluded)}
    return members(discernibility(clauses, limits).reducts[0])


# Completion


def _completed(method: str, dataset: Dataset, _: object, limits: Limits) -> Flags:
    return Analysis(dataset, Settings(completion=method, limits=limits)).context.crosses


def _by_majority(dataset: Dataset, _: object, __: Limits) -> Flags:
    """Return the crosses if each unknown value is the commonest of its column."""
    return dataset.context.filled(commonest_values(dataset.context, dataset.blocks)).crosses


BASELINES: dict[TaskName, dict[str, Baseline]] = {
    "concepts": {
        "fcareport": partial(_listed, _by_kernel),
        "next-closure": partial(_listed, _by_next_closure),
        "downset-join": partial(_listed, _by_join_route),
        "downset-meet": partial(_listed, _by_meet_route),
        "topology": partial(_listed, _by_topology),
    },
    "reduction": {"fcareport": _by_search, "elimination": _by_elimination, "discernibility": _by_discernibility},
    "completion": {
        **{name: partial(_completed, name) for name in ("recommended", "downset-join", "downset-meet", "zero", "one")},
        "majority": _by_majority,
    },
}
