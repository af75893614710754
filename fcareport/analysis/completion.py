"""The treatments of a table's unknown cells, compared."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty
from fcareport.analysis.once import once
from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.completion import FILLING_METHODS
from fcareport.methods.completion_error import (
    ColumnError,
    Errors,
    hide_in_turn,
    hide_values,
    known_values,
    measure_errors,
)
from fcareport.methods.downset_completion import Comparison, Fillings
from fcareport.methods.downsets import Route, downset_route
from fcareport.methods.guessing.columns import blocks_of_all
from fcareport.methods.recommended import ValueGuess
from fcareport.reading.dataset import Dataset
from fcareport.support.limits import LimitReached

MOST_TRIALS = 20
EXHAUSTIVE_CELLS = 40
MOST_TRIAL_CONCEPTS = 100_000
QUICK_OBJECTS, QUICK_COLUMNS, QUICK_VALUES = 800, 10, 400
QUICK_SHARE, QUICK_TRIALS = 0.1, 6
FIRST_GUESSES, FIRST_COLUMNS = 12, 4
FIRST_CELLS = 8_000
"""A column costs as much as it is long, so the first guesses in a long table come from fewer columns."""


@once
def both_fillings(analysis: Analysis) -> Fillings:
    return analysis.completer.fillings


def route_of(analysis: Analysis, comparison: Comparison) -> Route:
    """The down-sets behind one route of the paper's rule."""
    return downset_route(comparison.start, comparison.arrows, analysis.limits, comparison.other)


def lattice_of(analysis: Analysis, completed: Context) -> Lattice:
    """The lattice of a completion, from those at hand if it is among them. No other is kept, to spare memory."""
    if completed == analysis.context:
        return analysis.whole.lattice
    fillings = _fillings_if_any(analysis)
    known = (
        (lattice for lattice in (fillings.zero, fillings.one) if lattice.context == completed) if fillings else iter(())
    )
    return next(known, None) or concept_lattice(completed, analysis.limits)


@once
def surviving_concepts(analysis: Analysis) -> list[Bits]:
    """The intents of the concepts of every completion."""
    judge = certainty(analysis)
    return judge.surviving(lattice_of(analysis, judge.sure), lattice_of(analysis, judge.possible))


def is_exhaustive(context: Context) -> bool:
    """Return whether so little is known that each value is hidden in turn."""
    return bool((~context.unknown).sum() <= EXHAUSTIVE_CELLS)


@once
def completion_errors(analysis: Analysis) -> Errors:
    """As many trials as the steps allow, and at least one. A tiny table needs no sampling."""
    context, limits, fillings = analysis.dataset.context, analysis.limits, _fillings_if_any(analysis)
    concepts = len(fillings.one) + len(fillings.zero) if fillings else 0
    trials: int | None = max(1, min(MOST_TRIALS, limits.steps // (4 * context.crosses.size + 8 * concepts + 1)))
    if is_exhaustive(context):
        trials = None
    methods = [method for method in FILLING_METHODS if fillings or not method.startswith("downset")]
    trial_limits = replace(limits, concepts=min(limits.concepts, MOST_TRIAL_CONCEPTS))
    completer = replace(analysis.completer, limits=trial_limits)
    return measure_errors(completer, hide_values(context, trials, completer.scales), methods)


@once
def quick_errors(analysis: Analysis) -> Errors:
    """Return the errors of `recommended` and of the method in use, in the columns that miss the most values.

    The numbers of columns, objects and hidden values are bounded, so the size of the table hardly matters.
    """
    completer, random = analysis.completer, np.random.default_rng(0)
    if len(completer.context.objects) > QUICK_OBJECTS:
        sample = random.choice(len(completer.context.objects), QUICK_OBJECTS, replace=False)
        completer = completer.select(np.sort(sample).tolist())
    context, known = completer.context, known_values(completer.context, completer.scales)
    chosen = [column.attributes[0] for column in column_gaps(analysis)[:QUICK_COLUMNS]]
    values = random.permutation(known[np.isin(known % len(context.attributes), chosen)])
    at_once = max(1, round(QUICK_SHARE * len(values)))
    values = values[: min(QUICK_VALUES, QUICK_TRIALS * at_once)]
    trials = hide_in_turn(context, values, max(1, round(len(values) / at_once)), completer.scales)
    methods = [method for method in FILLING_METHODS if method in ("recommended", analysis.settings.completion)]
    return measure_errors(completer, trials, methods)


class ColumnGaps(NamedTuple):
    attributes: list[int]
    missing: int
    error: ColumnError | None
    """`None` where no value of the column was hidden."""

    @property
    def is_guessable(self) -> bool:
        return self.error is not None and self.error.is_guessable


def column_gaps(analysis: Analysis, errors: Sequence[ColumnError] = ()) -> list[ColumnGaps]:
    """Return each column with its missing values and its error. Those that miss the most come first."""
    context, error_of = analysis.dataset.context, {error.attributes[0]: error for error in errors}
    columns = (
        ColumnGaps(attributes, int(context.unknown[:, attributes].any(axis=1).sum()), error_of.get(attributes[0]))
        for attributes, _ in blocks_of_all(context, analysis.dataset.blocks)
    )
    return sorted(columns, key=lambda column: -column.missing)


def first_guesses(analysis: Analysis, incomplete: Sequence[ColumnGaps]) -> list[ValueGuess]:
    """Return the guesses for a few missing values, preferring guessable columns and objects that miss little."""
    completer = analysis.completer
    count = max(1, min(FIRST_COLUMNS, FIRST_CELLS // len(completer.context.objects)))
    chosen = sorted(incomplete, key=lambda column: not column.is_guessable)[:count]
    asked = np.zeros_like(completer.context.unknown)
    by_gaps = np.argsort(completer.context.unknown.sum(axis=1), kind="stable")
    for column in chosen:
        objects = by_gaps[completer.context.unknown[:, column.attributes][by_gaps].any(axis=1)]
        asked[objects[: FIRST_GUESSES // len(chosen), None], column.attributes] = True
    guesses = completer.recommendation_for(asked).by_value()
    return [guess for guess in guesses if asked[guess.object, guess.column.attributes[0]]]


def column_name(dataset: Dataset, attributes: Sequence[int]) -> str:
    """Return the name of the column that these attributes stand for. One attribute alone stands for itself."""
    return dataset.origins[attributes[0]].label if len(attributes) > 1 else dataset.context.attributes[attributes[0]]


def _fillings_if_any(analysis: Analysis) -> Fillings | None:
    try:
        return both_fillings(analysis)
    except LimitReached:
        return None
