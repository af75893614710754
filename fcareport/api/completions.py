"""The treatments of unknown cells."""

from typing import TYPE_CHECKING

from fcareport.analysis import completion as results
from fcareport.analysis import datasets
from fcareport.api.contexts import Context, analysis_of, as_given
from fcareport.api.frames import frame
from fcareport.methods.completion_error import measure_errors
from fcareport.settings.context import COMPLETIONS
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


def complete(context: Context, method: str = "recommended", limits: Limits = DEFAULT_LIMITS) -> Context:
    """A context without unknown cells, by one of the methods of the setting `completion`."""
    if method not in COMPLETIONS:
        raise ValueError(f"{method!r} is not one of {', '.join(COMPLETIONS)}")
    context = as_given(context)
    return Context(datasets.completed(context.dataset, analysis_of(context, limits, completion=method).treated))


def recommendations(context: Context) -> "DataFrame":
    """The recommended value of each unknown cell, with its confidence and a count in the table that speaks for it."""
    context, rows = as_given(context), []
    for guess in analysis_of(context).completer.recommendation:
        kind, agreeing, among, witness, _ = guess.reason
        name = None if witness is None else (context.objects if kind == "rows" else context.attributes)[witness]
        cell = context.objects[guess.object], context.attributes[guess.attribute]
        rows.append((*cell, guess.is_cross, guess.confidence, kind, name, agreeing, among))
    return frame(rows, ["object", "attribute", "value", "confidence", "reason", "witness", "agreeing", "among"])


def completion_errors(context: Context, trials: int | None = None, limits: Limits = DEFAULT_LIMITS) -> "DataFrame":
    """The share of hidden known cells that each method gets wrong. `best` marks those not clearly behind another.

    Without `trials`, these are a report's figures.
    """
    context = as_given(context)
    if trials is None:
        analysis = analysis_of(context, limits)
        results.both_fillings(analysis)  # Past the limit, a report would go on without the methods that need them.
        errors = results.completion_errors(analysis)
    elif trials < 1:
        raise ValueError("`trials` must be at least 1")
    else:
        errors = measure_errors(context.core, trials, limits, context.dataset.blocks)
    if errors.stopped:
        raise errors.stopped
    rows = ([share, method in errors.best] for method, share in errors.shares.items())
    return frame(rows, ["error", "best"], list(errors.shares))
