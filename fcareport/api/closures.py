"""Next Closure, step by step."""

from dataclasses import replace
from typing import TYPE_CHECKING

from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.support.limits import DEFAULT_LIMITS

if TYPE_CHECKING:
    from pandas import DataFrame


def next_closure(context: Context, most: int = 10_000) -> "DataFrame":
    """Return every attempt of Ganter's algorithm, if there are at most `most`. The first row closes the empty set."""
    run = analysis_of(context, replace(DEFAULT_LIMITS, trace=most)).whole.closure_run
    names = context.attributes
    rows = (
        (names[step.attribute], named(names, step.candidate), named(names, step.closure), step.obstacle is None)
        for step in run.attempts
    )
    return frame([(None, (), named(names, run.first), True), *rows], ["attribute", "candidate", "closure", "taken"])
