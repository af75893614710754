"""Association rules."""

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


def association_rules(
    context: Context, min_support: float = 0.1, min_confidence: float = 0.8, limits: Limits = DEFAULT_LIMITS
) -> "DataFrame":
    """The Luxenburger basis. A `min_support` up to 1 is a share of the objects, and a larger one is a count."""
    least = least_objects(Decimal(str(min_support)), len(context.objects))
    frequent = analysis_of(context, limits).whole.iceberg(least)
    covers = confident_covers(frequent, least, Decimal(str(min_confidence))).tolist()
    rules = (association_rule(frequent, *cover) for cover in covers)
    rows = (
        (named(context.attributes, r.premise), named(context.attributes, r.conclusion), r.support, r.confidence)
        for r in rules
    )
    return frame(rows, ["premise", "conclusion", "support", "confidence"])
