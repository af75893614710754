"""What an incomplete context says without a guess, and what is worth finding out."""

from typing import TYPE_CHECKING

from fcareport.analysis.approximate import ApproximateConcepts, best_lookups, gap_name
from fcareport.api.contexts import Context, analysis_of, as_given
from fcareport.api.frames import frame, named
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def approximate_concepts(context: Context, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the approximate concepts, from the top.

    Each is a set of objects with the attributes that they surely share and those that they possibly share.
    """
    context = as_given(context)
    objects, attributes = context.objects, context.attributes
    rows = (
        (named(objects, concept.extent), named(attributes, concept.intent), named(attributes, concept.possible or 0))
        for concept in ApproximateConcepts(analysis_of(context).dataset.context, limits).concepts
    )
    return frame(rows, ["extent", "intent", "possible"])


def worth_looking_up(context: Context, count: int = 20, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """Return the unknown cells or missing values that would settle most implications of the basis.

    `least` and `most` say how many the worst and the best answer would settle.
    """
    context = as_given(context)
    analysis = analysis_of(context, limits)
    rows = (
        (context.objects[lookup.gap.object], gap_name(analysis, lookup.gap), lookup.least, lookup.most)
        for lookup in best_lookups(analysis, count).best
    )
    return frame(rows, ["object", "attribute", "least", "most"])
