"""Reduction that keeps the lattice."""

from dataclasses import replace
from typing import TYPE_CHECKING

from fcareport.analysis import datasets
from fcareport.analysis.reduction import attribute_reduction, matrix_of_concepts, object_reduction
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.methods.discernibility import lattice_discernibility
from fcareport.methods.kinds import Kind
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def attribute_classes(context: Context) -> "DataFrame":
    """Whether each attribute is core, relatively necessary or unnecessary."""
    found = attribute_reduction(analysis_of(context))
    classes = dict.fromkeys(found.core, "core") | dict.fromkeys(found.relative, "relatively necessary")
    return frame(
        ([classes.get(m, "unnecessary")] for m in range(len(context.attributes))), ["class"], context.attributes
    )


def reducts(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """The minimal sets of attributes that keep the lattice."""
    found = attribute_reduction(analysis_of(context))
    if found.count > limits.reducts:
        raise LimitReached("reducts", limits)
    return [named(context.attributes, reduct) for reduct in found.reducts()]


def reduce(context: Context) -> Context:
    """The reduced context: the first of each class of equal irreducible rows and columns."""
    analysis = analysis_of(context)
    objects, attributes = object_reduction(analysis).reduced, attribute_reduction(analysis).reduced
    return Context(datasets.part_of(context.dataset, objects, attributes))


def discernibility(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """The discernibility function after absorption: a reduct is a minimal set that meets each of these sets."""
    analysis = analysis_of(context, limits)
    function = lattice_discernibility(Kind(analysis.context), analysis.whole.arrows, limits)
    return [named(context.attributes, clause) for clause in function.minimal]


def discernibility_matrix(context: Context, most: int = 50_000) -> "DataFrame":
    """For each two concepts, by their numbers, the attributes that tell them apart. At most `most` pairs."""
    triangle = matrix_of_concepts(analysis_of(context, replace(DEFAULT_LIMITS, trace=most)))
    numbers = range(len(triangle))
    cells = [[named(context.attributes, bits) for bits in row] + [()] for row in triangle]
    labels = [f"C{number}" for number in numbers]
    return frame(([cells[max(i, j)][min(i, j)] for j in numbers] for i in numbers), labels, labels)
