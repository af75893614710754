"""Concepts that cover every cross."""

from typing import TYPE_CHECKING

from fcareport.analysis.reduction import factorisation, reduction_of_concepts
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.lattices import Concept, Lattice
from fcareport.core.bits import members
from fcareport.report.listings.factors import factor_listing
from fcareport.report.tables.data import listing_to_frame
from fcareport.report.tables.names import Naming
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def concept_reducts(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[Concept, ...]]:
    """Return the minimal sets of concepts whose rectangles cover every cross, the small ones first."""
    analysis = analysis_of(context, limits)
    function = reduction_of_concepts(analysis).function
    if function.stopped:
        raise function.stopped
    concepts = list(Lattice(context, analysis.whole))
    return [tuple(concepts[c] for c in members(reduct)) for reduct in function.reducts]


def boolean_factors(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return a greedy cover of the crosses: each factor, the crosses that it adds, and the share covered so far."""
    analysis = analysis_of(context, limits)
    if stopped := factorisation(analysis).stopped:
        raise stopped
    return listing_to_frame(factor_listing(analysis, Naming.of(analysis.context)))
