"""Reduction that keeps the lattice."""

from dataclasses import replace
from typing import TYPE_CHECKING

from fcareport.analysis import datasets
from fcareport.analysis.reduction import attribute_reduction, matrix_of_concepts, table_reduction
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named, symmetric_frame
from fcareport.methods.discernibility import lattice_discernibility
from fcareport.methods.kinds import Kind
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def attribute_classes(context: Context) -> "DataFrame":
    """Return whether each attribute is core, relatively necessary or unnecessary, and why.

    `same_as` has the attributes with the same column. An unnecessary one's column is the intersection of `meet_of`.
    """
    found = attribute_reduction(analysis_of(context))
    classes = dict.fromkeys(found.core, "core") | dict.fromkeys(found.relative, "relatively necessary")
    equals = {m: equal for equal in found.irreducible + found.reducible for m in equal}
    factors = {m: removal.factors for removal in found.removals() for m in equals[removal.attribute]}
    names = context.attributes
    rows = (
        [
            classes.get(m, "unnecessary"),
            named(names, [n for n in equals[m] if n != m]),
            named(names, factors.get(m, [])),
        ]
        for m in range(len(names))
    )
    return frame(rows, ["class", "same_as", "meet_of"], names)


def reducts(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """Return the minimal sets of attributes that keep the lattice."""
    found = attribute_reduction(analysis_of(context))
    if found.count > limits.reducts:
        raise LimitReached("reducts", limits)
    return [named(context.attributes, reduct) for reduct in found.reducts()]


def clarify(context: Context) -> Context:
    """Return the context without repeated rows and columns. Unknown cells and decisions must be equal too."""
    found = table_reduction(analysis_of(context))
    return Context(datasets.part_of(context.dataset, found.objects.clarified, found.attributes.clarified))


def reduce(context: Context) -> Context:
    """Return the clarified context without the rows and columns that are intersections of others, all fully known."""
    found = table_reduction(analysis_of(context))
    return Context(datasets.part_of(context.dataset, found.objects.reduced, found.attributes.reduced))


def discernibility(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """Return the discernibility function after absorption. A reduct is a minimal set that meets each of its sets."""
    analysis = analysis_of(context, limits)
    function = lattice_discernibility(Kind(analysis.context), analysis.whole.arrows, limits)
    return [named(context.attributes, clause) for clause in function.minimal]


def discernibility_matrix(context: Context, most: int = 50_000) -> "DataFrame":
    """Return for each two concepts the attributes that tell them apart, if there are at most `most` pairs.

    The label C3 stands for `lattice[3]`.
    """
    triangle = matrix_of_concepts(analysis_of(context, replace(DEFAULT_LIMITS, trace=most)))
    cells = [[named(context.attributes, bits) for bits in row] for row in triangle]
    return symmetric_frame(cells, [f"C{number}" for number in range(len(cells))])
