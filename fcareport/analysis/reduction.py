"""The reduction of both sides of the working context."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.reduction import Reduction, reduce_attributes


@once
def attribute_reduction(analysis: Analysis) -> Reduction:
    return reduce_attributes(analysis.context, analysis.whole.arrows)


@once
def object_reduction(analysis: Analysis) -> Reduction:
    return reduce_attributes(analysis.context.dual, analysis.whole.arrows.dual)
