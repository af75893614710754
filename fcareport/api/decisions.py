"""Reducts and rules of a decision context."""

from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from fcareport.api.contexts import Context, analysis_of
from fcareport.analysis import datasets, rules
from fcareport.analysis import topology as topologies
from fcareport.analysis.decision import decision_analysis
from fcareport.analysis.degrees import degrees_of, similar_view
from fcareport.analysis.downsets import join_route, meet_route
from fcareport.analysis.reduction import attribute_reduction, object_reduction
from fcareport.api.frames import frame, named
from fcareport.core import arrows as relation
from fcareport.core.lattice import concept_lattice
from fcareport.methods import similar_concepts, topology
from fcareport.methods.association import association_rule, confident_covers, least_objects
from fcareport.methods.completion import Completer
from fcareport.methods.completion_error import measure_errors
from fcareport.methods.decision import DecisionAnalysis
from fcareport.methods.downsets import downset_route
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.methods.recommended import recommend
from fcareport.methods.reduction import Reduction, reduce_attributes
from fcareport.report.tables import Marks
from fcareport.settings.context import COMPLETIONS
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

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
