"""The treatments of unknown cells."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from fcareport.analysis import completion as results
from fcareport.analysis import datasets
from fcareport.analysis.analysis import Analysis
from fcareport.api.contexts import Context, analysis_of, as_given
from fcareport.api.frames import frame
from fcareport.core import context as core
from fcareport.core.bits import Flags
from fcareport.methods.completion import FILLING_METHODS, Treated
from fcareport.methods.completion_error import COMMONEST, Errors, hide_values, measure_errors
from fcareport.methods.reasons import Reason
from fcareport.settings.context import COMPLETIONS
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame

OwnMethod = Callable[[Context], Context | ArrayLike]


def complete(context: Context, method: str | OwnMethod = "recommended", limits: Limits = DEFAULT_LIMITS) -> Context:
    """Return a context without unknown cells, by a method of the setting `completion` or by a function of your own.

    The function gets the context. It returns a complete context or its crosses, with the known cells unchanged.
    """
    if not callable(method) and method not in COMPLETIONS:
        raise ValueError(f"{method!r} is not a function or one of {', '.join(COMPLETIONS)}")
    context = as_given(context)
    if callable(method):
        treated = _treated_by(method, context, analysis_of(context, limits).dataset.context)
    else:
        treated = analysis_of(context, limits, completion=method).treated
    return Context(datasets.completed(context.dataset, treated))


def _treated_by(method: OwnMethod, context: Context, table: core.Context) -> Treated:
    # The function gets cells of its own, since it may well fill them in place.
    own = replace(table, crosses=table.crosses.copy(), unknown=table.unknown.copy())
    crosses = _crosses_of(method(Context(replace(context.dataset, context=own))), table)
    if changed := np.argwhere((crosses != table.crosses) & ~table.unknown).tolist():
        g, m = changed[0]
        raise ValueError(f"the method changed the known cell ({table.objects[g]!r}, {table.attributes[m]!r})")
    return Treated(table.filled(crosses), range(len(table.objects)), range(len(table.attributes)), table.unknown)


def _crosses_of(result: Context | ArrayLike, table: core.Context) -> Flags:
    """Return the crosses that a method of one's own gave, if they fit the table."""
    if isinstance(result, Context):
        if (result.objects, result.attributes) != (table.objects, table.attributes):
            raise ValueError("the method returned a context with other objects or attributes")
        if not result.core.is_complete:
            raise ValueError("the method left some cells unknown")
        return result.crosses
    cells = np.asarray(result)
    if cells.shape != table.crosses.shape:
        found = f"an array of shape {cells.shape}" if cells.ndim else type(result).__name__
        raise ValueError(f"the method must return a context or an array of shape {table.crosses.shape}, not {found}")
    if not np.isin(cells, [0, 1]).all():
        raise ValueError("the method must return only 0 and 1, or False and True")
    return cells.astype(np.bool_)


def recommendations(context: Context) -> "DataFrame":
    """Return the recommended value of each unknown cell, its confidence, and counts for and against it."""
    context, rows = as_given(context), []

    def described(reason: Reason) -> tuple[str, str | None, int, int]:
        names = context.objects if reason.kind == "rows" else context.attributes
        return reason.kind, None if reason.witness is None else names[reason.witness], reason.agreeing, reason.among

    for guess in analysis_of(context).completer.recommendation:
        cell = context.objects[guess.object], context.attributes[guess.attribute]
        objection = described(guess.objection or Reason("none"))
        rows.append((*cell, guess.is_cross, guess.confidence, *described(guess.reason), *objection))
    reason = ["reason", "witness", "agreeing", "among"]
    against = ["objection", "objection_witness", "objecting", "objection_among"]
    return frame(rows, ["object", "attribute", "value", "confidence", *reason, *against])


def completion_errors(
    context: Context,
    trials: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    by: Literal["method", "column"] = "method",
) -> "DataFrame":
    """Return how many of the hidden known cells and values each method gets wrong, or `recommended` in each column.

    Without `trials`, these are the figures of a report that compares all methods.
    """
    if by not in ("method", "column"):
        raise ValueError('`by` must be "method" or "column"')
    if trials is not None and trials < 1:
        raise ValueError("`trials` must be at least 1")
    analysis = analysis_of(as_given(context), limits)
    errors = _errors(analysis, trials, ["recommended"] if by == "column" else None)
    if by == "column":
        rows = ([*own.recommended, own.commonest.share, own.is_guessable] for own in errors.columns)
        names = [results.column_name(analysis.dataset, own.attributes) for own in errors.columns]
        return frame(rows, ["value_error", "margin", COMMONEST, "guessable"], names)
    methods = (
        [share, method in errors.best, *errors.by_value.get(method, (None, None))]
        for method, share in errors.shares.items()
    )
    return frame(methods, ["error", "best", "value_error", "margin"], list(errors.shares))


def _errors(analysis: Analysis, trials: int | None, methods: list[str] | None) -> Errors:
    completer = analysis.completer
    if trials is not None:
        hidden = hide_values(completer.context, trials, completer.scales)
        errors = measure_errors(completer, hidden, methods or FILLING_METHODS)
    else:
        if methods is None:
            results.both_fillings(analysis)  # Past the limit, a report would go on without the methods that need them.
        errors = results.completion_errors(analysis)
    if errors.stopped and methods is None:
        raise errors.stopped
    return errors
