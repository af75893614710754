"""Reducts and rules of a decision context, and the descriptions of its classes."""

from typing import TYPE_CHECKING

from fcareport.analysis import decision as results
from fcareport.api.contexts import Context, analysis_of, report_analysis
from fcareport.api.frames import named, symmetric_frame
from fcareport.report.listings.descriptions import description_listing
from fcareport.report.listings.rules import decision_rule_listing
from fcareport.report.tables.data import listing_to_frame
from fcareport.report.tables.names import Names
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def decision_reducts(
    context: Context, granular: bool | None = None, limits: Limits = DEFAULT_LIMITS
) -> list[tuple[str, ...]]:
    """Return the minimal sets of conditions that keep the decisions.

    With `granular=False` they keep the closure of each decision, and with `granular=True` what each object's conditions
    imply. By default they are granular only if the table is inconsistent.
    """
    analysis = results.decision_analysis(analysis_of(context, limits))
    if granular is None:
        found = analysis.leading
    elif granular:
        found = analysis.granular
    else:
        found = analysis.closure
    if found.stopped:
        raise found.stopped
    return [named(context.attributes, bits) for bits in found.found]


def decision_rules(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the decision rules of the reduct that is left when each condition in turn is dropped if it can be.

    That is a granular reduct if the table is inconsistent.
    """
    analysis = report_analysis(context, limits)
    if (rules := results.decision_rules(analysis)).stopped:
        raise rules.stopped
    return listing_to_frame(decision_rule_listing(analysis))


def column_reducts(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[tuple[str, ...]]:
    """Return the minimal sets of original columns that have the positive region of all columns."""
    analysis = analysis_of(context, limits)
    if (result := results.reducts_over_columns(analysis)).stopped:
        raise result.stopped
    names = [analysis.origins[attributes[0]].name for attributes in result.columns]
    return [named(names, bits) for bits in result.found]


def column_discernibility_matrix(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return for each two objects that must be told apart the columns that do so.

    The first of equal rows stands for all.
    """
    analysis = analysis_of(context, limits)
    result = results.reducts_over_columns(analysis)
    if result.matrix is None:
        raise LimitReached("steps", limits)
    names = [analysis.origins[attributes[0]].name for attributes in result.columns]
    triangle = [[named(names, bits or 0) for bits in row] for row in result.matrix.cells]
    return symmetric_frame(triangle, named(context.objects, list(result.matrix.rows)))


def positive_region(context: Context) -> tuple[str, ...]:
    """Return the objects that share their decisions with every object that has the same conditions."""
    return named(context.objects, results.positive_objects(analysis_of(context)))


def class_descriptions(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the best few descriptions of each class over the original columns, the best first."""
    analysis = report_analysis(context, limits)
    if (result := results.class_descriptions(analysis)).stopped:
        raise result.stopped
    classes = Names(results.decision_analysis(analysis).decisions.attributes)
    fields = ["decision", "conditions", "matched", "right", "confidence", "lift", "coverage", "quality"]
    return listing_to_frame(description_listing(list(result), classes), [*fields, "held_out", "class_share", "chance"])
