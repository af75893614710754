"""Association rules."""

from decimal import Decimal
from typing import TYPE_CHECKING

from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.methods.association import association_rule, confident_covers, least_objects
from fcareport.support.limits import DEFAULT_LIMITS, Limits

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
