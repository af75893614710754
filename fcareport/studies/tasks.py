"""What each kind of study gives to a method, and how it judges the answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from fcareport.analysis.changed_cells import with_hidden_values
from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.methods.completion_error import cell_error, value_error
from fcareport.methods.lattice_similarity import lattice_similarity
from fcareport.reading.dataset import Dataset
from fcareport.schema.study_file import Keep, TaskName, Witness
from fcareport.studies import answers, checks
from fcareport.studies.reduct_conditions import ReductConditions
from fcareport.support.limits import LimitReached, Limits

SIMILARITY_CONCEPTS = 50_000
"""Lattices are compared only up to this size, since that is done once for each run."""


@dataclass(frozen=True, eq=False)
class StudyProblem:
    """A dataset, with what answers about it are checked against."""

    dataset: Dataset
    keep: Keep | None
    limits: Limits

    @cached_property
    def intents(self) -> frozenset[Bits] | None:
        """`None` if cells are unknown, or past the limits."""
        return _intents(self.dataset.context, self.limits) if self.dataset.context.is_complete else None

    @cached_property
    def conditions(self) -> ReductConditions:
        return ReductConditions(self.dataset.context, self.dataset.decisions, self.keep or "lattice")

    def input_for_method(self, hidden: float | None, seed: int) -> Dataset:
        """Return what a method gets."""
        return self.dataset if hidden is None else with_hidden_values(self.dataset, hidden, seed)


def _intents(context: Context, limits: Limits) -> frozenset[Bits] | None:
    try:
        return frozenset(concept_lattice(context, limits).intents)
    except LimitReached:
        return None


class Task(NamedTuple):
    read: Callable[[Any, Context], Any]
    check: Callable[[Any, StudyProblem], Witness | None]
    """Judges an answer by the problem that the method was given."""
    measure: Callable[[Any, StudyProblem, Context], dict[str, Any]]
    """Gives further fields of a `Run` from a right answer, the whole problem and the context that the method got."""


def _check_concepts(answer: Any, problem: StudyProblem) -> Witness | None:
    assert problem.intents is not None, "a study of concepts refuses a context whose lattice it cannot compute"
    return checks.check_concepts(answer, problem.dataset.context, problem.intents)


def _check_reduct(answer: Any, problem: StudyProblem) -> Witness | None:
    return checks.check_reduct(answer, problem.conditions)


def _check_completion(answer: Any, problem: StudyProblem) -> Witness | None:
    crosses, unknown = answer
    return checks.check_completion(crosses, unknown, problem.dataset.context)


def _measure_completion(answer: Any, problem: StudyProblem, given: Context) -> dict[str, Any]:
    (crosses, _), truth = answer, problem.dataset.context
    hidden = given.unknown & ~truth.unknown
    similarity = None
    if problem.intents is not None and len(problem.intents) <= SIMILARITY_CONCEPTS:
        found = _intents(given.filled(crosses), replace(problem.limits, concepts=SIMILARITY_CONCEPTS))
        similarity = None if found is None else lattice_similarity(problem.intents, found)
    return {
        "error": cell_error(truth.crosses, crosses, hidden),
        "value_error": value_error(truth.crosses, crosses, hidden, problem.dataset.blocks),
        "similarity": similarity,
    }


TASKS: dict[TaskName, Task] = {
    "concepts": Task(answers.read_concepts, _check_concepts, lambda *_: {}),
    "reduction": Task(answers.read_attributes, _check_reduct, lambda kept, *_: {"size": kept.bit_count()}),
    "completion": Task(answers.read_cells, _check_completion, _measure_completion),
}
