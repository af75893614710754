"""The keys of report.json that hold the context itself. Claims are checked against these."""

from msgspec import UNSET

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.exploration import explored
from fcareport.analysis.knowledge import knowledge_of
from fcareport.core.scales import ScaledColumn
from fcareport.report.contents import is_short_report
from fcareport.report.knowledge_data import exploration_data, knowledge_data
from fcareport.schema import ContextData, DecisionData, ReportData, ScaleData

SHORT_CELLS = 100_000
"""A short report does not repeat a larger table only to put blanks for its unknown cells."""


def context_data(analysis: Analysis) -> ReportData:
    """Return the context as it was read, the working context, the scales, the decisions and the knowledge."""
    dataset, given, working = analysis.dataset, analysis.dataset.context, analysis.context
    data = ReportData(objects=list(given.objects), attributes=list(given.attributes), rows=given.row_strings())
    if working != given:
        is_copy = (
            analysis.settings.completion == "zero" and given.crosses.size > SHORT_CELLS and is_short_report(analysis)
        )
        rows = None if is_copy else working.row_strings()
        data.working = ContextData(list(working.objects), list(working.attributes), rows)
    if dataset.scaled:
        data.scaling = [_scale_data(column) for column in dataset.scaled]
    if dataset.decisions and analysis.decisions and analysis.classes:
        data.decision = DecisionData(
            attributes=list(dataset.decisions.attributes),
            rows=analysis.decisions.row_strings(),
            given=UNSET if dataset.decisions == analysis.decisions else dataset.decisions.row_strings(),
            unknown_cells=int(analysis.classes.unknown.sum()) or UNSET,
        )
    if knowledge := knowledge_of(dataset):
        data.knowledge = knowledge_data(knowledge)
    if knowledge := explored(analysis):
        data.exploration = exploration_data(analysis, knowledge)
    return data


def _scale_data(column: ScaledColumn) -> ScaleData:
    patterns = None
    if column.patterns is not None:
        patterns = ["".join("X" if cell else "." for cell in row) for row in column.patterns.tolist()]
    return ScaleData(column.name, column.kind, list(column.scale.attributes), patterns)
