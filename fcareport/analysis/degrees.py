"""The similar fuzzy concepts of a graded table, and how its window matters."""

from dataclasses import replace

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.core.degrees import Degrees
from fcareport.methods.similar_concepts import Threshold, threshold_curve

CURVE_CONCEPTS = 100_000


def graded_cells(analysis: Analysis) -> Degrees:
    if analysis.dataset.degrees is None:
        raise ValueError("the context does not come from a graded table")
    return analysis.dataset.degrees


@once
def similar_view(analysis: Analysis) -> View:
    return analysis.view_of(analysis.dataset.context.filled(True))


def curve_limit(analysis: Analysis) -> int:
    return min(analysis.limits.concepts, CURVE_CONCEPTS)


@once
def curve(analysis: Analysis) -> list[Threshold]:
    limits = replace(analysis.limits, concepts=curve_limit(analysis))
    return threshold_curve(analysis.dataset.context, graded_cells(analysis), limits)
