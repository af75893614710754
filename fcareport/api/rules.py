"""Association rules, and what the scales and the unknown cells mean for implications."""

from typing import TYPE_CHECKING

from fcareport.api.contexts import Context, report_analysis
from fcareport.methods.certainty import Status
from fcareport.report.listings.implications import BasisColumns
from fcareport.report.listings.rules import association_listing
from fcareport.report.tables.data import listing_to_frame
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def association_rules(
    context: Context, min_support: float = 0.1, min_confidence: float = 0.8, limits: Limits = DEFAULT_LIMITS
) -> "DataFrame":
    """Return the Luxenburger basis. A `min_support` up to 1 is a share of the objects, and a larger one is a count."""
    analysis = report_analysis(context, limits, min_support=min_support, min_confidence=min_confidence)
    listing = association_listing(analysis)
    if (listing.total or 0) > listing.length:
        raise LimitReached("implications", limits)
    return listing_to_frame(listing)


def implication_statuses(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the canonical basis in a report's order, with each status and whether it holds by construction."""
    listing = BasisColumns(report_analysis(context, limits)).whole_listing()
    table = listing_to_frame(listing, ["premise", "conclusion", "support", "by_construction", "status"])
    return table if "status" in table else table.assign(status=Status.CERTAIN.value)
