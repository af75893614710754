"""The treatments of a table's unknown cells, compared."""

from dataclasses import replace

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty
from fcareport.analysis.once import once
from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.completion import FILLING_METHODS
from fcareport.methods.completion_error import Errors, measure_errors
from fcareport.methods.downset_completion import Comparison, Fillings
from fcareport.methods.downsets import Route, downset_route
from fcareport.support.limits import LimitReached

MOST_TRIALS = 20
EXHAUSTIVE_CELLS = 40
MOST_TRIAL_CONCEPTS = 100_000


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


@once
def completion_errors(analysis: Analysis) -> Errors:
    """As many trials as the steps allow, and at least one. A tiny table needs no sampling."""
    context, limits, fillings = analysis.dataset.context, analysis.limits, _fillings_if_any(analysis)
    concepts = len(fillings.one) + len(fillings.zero) if fillings else 0
    trials: int | None = max(1, min(MOST_TRIALS, limits.steps // (4 * context.crosses.size + 8 * concepts + 1)))
    if (~context.unknown).sum() <= EXHAUSTIVE_CELLS:
        trials = None
    methods = [method for method in FILLING_METHODS if fillings or not method.startswith("downset")]
    trial_limits = replace(limits, concepts=min(limits.concepts, MOST_TRIAL_CONCEPTS))
    return measure_errors(context, trials, trial_limits, analysis.dataset.blocks, methods)


def _fillings_if_any(analysis: Analysis) -> Fillings | None:
    try:
        return both_fillings(analysis)
    except LimitReached:
        return None
