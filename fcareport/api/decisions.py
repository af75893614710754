"""Reducts and rules of a decision context."""

from typing import TYPE_CHECKING

from fcareport.analysis.decision import decision_analysis
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def decision_reducts(
    context: Context, granular: bool | None = None, limits: Limits = DEFAULT_LIMITS
) -> list[tuple[str, ...]]:
    """The paper's reducts, or the granular ones. By default the granular ones where the table is inconsistent."""
    analysis = decision_analysis(analysis_of(context, limits))
    found = analysis.leading if granular is None else analysis.granular if granular else analysis.closure
    if found.stopped:
        raise found.stopped
    return [named(context.attributes, bits) for bits in found.found]


def decision_rules(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The rules of the reduct that the paper's algorithm finds; a granular one where the table is inconsistent."""
    analysis = decision_analysis(analysis_of(context, limits))
    rules = analysis.rules(analysis.leading.greedy)
    rows = ((named(context.attributes, r.premise), analysis.decisions.attributes[r.decision], r.support) for r in rules)
    return frame(rows, ["premise", "decision", "support"])
