"""The similar fuzzy concepts of a graded table, and how its window matters."""

from collections.abc import Iterator
from dataclasses import replace

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.core.degrees import Degrees
from fcareport.methods.similar_concepts import FuzzyConcept, Threshold, fuzzy_concepts, threshold_curve

CURVE_CONCEPTS = 100_000


def graded_cells(analysis: Analysis) -> Degrees:
    if analysis.dataset.degrees is None:
        raise ValueError("the context does not come from a graded table")
    return analysis.dataset.degrees


@once
def similar_view(analysis: Analysis) -> View:
    """Return the context whose concepts are the similar fuzzy concepts: unknown cells count as crosses."""
    return analysis.view_of(analysis.dataset.context.filled(True))


def similar_concepts(analysis: Analysis, most: int | None = None) -> Iterator[FuzzyConcept]:
    """Return the similar fuzzy concepts from the top: all, or the first `most`."""
    lattice = similar_view(analysis).lattice
    return fuzzy_concepts(graded_cells(analysis), lattice if most is None else lattice.first(most))


def curve_limit(analysis: Analysis) -> int:
    """Return up to how many concepts the curve counts for each threshold."""
    return min(analysis.limits.concepts, CURVE_CONCEPTS)


@once
def curve(analysis: Analysis) -> list[Threshold]:
    """Return the number of concepts for each lower end of the window."""
    limits = replace(analysis.limits, concepts=curve_limit(analysis))
    return threshold_curve(analysis.dataset.context, graded_cells(analysis), limits)
