"""The reduction of the working context: of its attributes, its objects and its concepts."""

from dataclasses import dataclass
from itertools import chain

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.methods.boolean_factors import Factorisation, boolean_factors
from fcareport.methods.concept_reduction import ConceptReduction, concept_reduction
from fcareport.methods.discernibility import Discernibility, concept_matrix, discernibility, lattice_discernibility
from fcareport.methods.kinds import Kind
from fcareport.methods.reduction import Reduction, reduce_attributes, reduce_known_attributes
from fcareport.support.limits import LimitReached


@dataclass(frozen=True)
class TableReduction:
    """The rows and columns that can go without changing the lattice, a status or a decision rule."""

    objects: Reduction
    attributes: Reduction
    is_plain: bool
    """Whether there are neither unknown cells nor decisions, so that this is the reduction that keeps the lattice."""


@once
def attribute_reduction(analysis: Analysis) -> Reduction:
    return reduce_attributes(analysis.context, analysis.whole.arrows)


@once
def object_reduction(analysis: Analysis) -> Reduction:
    return reduce_attributes(analysis.context.dual, analysis.whole.arrows.dual)


@once
def table_reduction(analysis: Analysis) -> TableReduction:
    """Return the rows and columns that can go, taking unknown cells and decisions into account."""
    table, classes = analysis.known, analysis.classes
    if table.is_complete and classes is None:
        return TableReduction(object_reduction(analysis), attribute_reduction(analysis), is_plain=True)

    def arrows_of(context: Context) -> Arrows:
        return View(context, analysis.limits).arrows

    rows = table.beside(classes) if classes else table
    objects = reduce_known_attributes(rows.dual, lambda part: arrows_of(part.dual).dual)
    return TableReduction(objects, reduce_known_attributes(table, arrows_of), is_plain=False)


def matrix_of_concepts(analysis: Analysis) -> list[list[Bits]]:
    """Return the attributes in which each two concepts differ.

    Raises `LimitReached` if there are more pairs of concepts than a trace may have steps.
    """
    return concept_matrix(Kind(analysis.context), analysis.whole.lattice, analysis.limits)


@once
def attribute_discernibility(analysis: Analysis) -> Discernibility:
    """Return the discernibility function of the working context's concept lattice."""
    return kind_discernibility(Kind(analysis.context), analysis.whole)


def kind_discernibility(kind: Kind, view: View) -> Discernibility:
    """Return the discernibility function of any kind of lattice. `view` holds the kind's derived context.

    It comes from the matrix of the concepts. If that is too large, it has only the clauses that absorption leaves.
    """
    try:
        return discernibility(chain.from_iterable(concept_matrix(kind, view.lattice, view.limits)), view.limits)
    except LimitReached:
        return lattice_discernibility(kind, view.arrows, view.limits)


@once
def reduction_of_concepts(analysis: Analysis) -> ConceptReduction:
    return concept_reduction(analysis.whole.lattice, analysis.limits)


@once
def factorisation(analysis: Analysis) -> Factorisation:
    return boolean_factors(analysis.context, analysis.limits)
