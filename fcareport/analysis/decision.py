"""The reducts and rules of a decision context."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.decision import DecisionAnalysis


@once
def decision_analysis(analysis: Analysis) -> DecisionAnalysis:
    if analysis.decisions is None:
        raise ValueError("the context has no decisions; name them with decision=[...] when you read it")
    return DecisionAnalysis(analysis.context, analysis.decisions, analysis.limits)
