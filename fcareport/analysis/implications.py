"""The canonical basis of the working context, in the order in which a report numbers it."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import doubt
from fcareport.analysis.once import once
from fcareport.methods.judged_basis import JudgedBasis, judge_basis


@once
def judged_basis(analysis: Analysis) -> JudgedBasis:
    return judge_basis(analysis.whole.basis, analysis.background, doubt(analysis) if analysis.is_treated else None)
