"""Checking what a user asks of a study before anything runs, and describing it in the study file."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import get_args

import msgspec

from fcareport.methods.completion_error import hide
from fcareport.methods.decision import DecisionAnalysis
from fcareport.reading.dataset import Dataset
from fcareport.schema import study_file as schema
from fcareport.schema.study_file import Keep, Label, StudiedContext, TaskName
from fcareport.studies.running import Design
from fcareport.studies.tasks import StudyProblem
from fcareport.support.limits import Limits
from fcareport.support.messages import quoted

USUAL_HIDDEN = (0.1,)


def check_names(names: Mapping[str, object], noun: str, most: int) -> None:
    if not isinstance(names, Mapping):
        raise TypeError(f"`{noun}s` must be a dict from a name to each {noun}")
    if not 1 <= len(names) <= most:
        raise ValueError(f"a study needs from 1 to {most} {noun}s")
    for name in names:
        try:
            msgspec.convert(name, Label)
        except msgspec.ValidationError:
            rule = f"one line of 1 to {schema.LONGEST_LABEL} characters"
            raise ValueError(f"the name of a {noun} must be {rule}, unlike {name!r}") from None


def shares_of(task: TaskName, hidden: float | Sequence[float] | None) -> list[float]:
    """Return the shares to hide, rising."""
    if task != "completion":
        if hidden is not None:
            raise ValueError("`hidden` has a meaning only in a study of completion")
        return []
    given = USUAL_HIDDEN if hidden is None else [hidden] if isinstance(hidden, Real | float) else hidden
    shares = sorted(set(map(float, given)))
    if not 1 <= len(shares) <= schema.MOST_SHARES or not all(0 < share < 1 for share in shares):
        raise ValueError(f"`hidden` must list 1 to {schema.MOST_SHARES} shares between 0 and 1, such as [0.05, 0.3]")
    return shares


def problem_of(task: TaskName, name: str, dataset: Dataset, keep: Keep | None, limits: Limits) -> StudyProblem:
    """Return a context as the task uses it. Raises `ValueError` if answers about it could not be judged."""
    context = dataset.context
    if keep is not None and (task != "reduction" or keep not in get_args(Keep)):
        raise ValueError(f"`keep` is for a study of reduction, and is one of {', '.join(get_args(Keep))}")
    if task == "completion":
        if not hide(context, 1, dataset.blocks)[1].any():
            raise ValueError(f"the context {quoted(name)} has no known value to hide")
    elif not context.is_complete:
        raise ValueError(f"the context {quoted(name)} has unknown cells. Pass `fcareport.complete(context)`.")
    problem = StudyProblem(dataset, _kept(name, dataset, keep, limits) if task == "reduction" else None, limits)
    if task == "concepts" and problem.intents is None:
        raise ValueError(
            f"the lattice of {quoted(name)} is past the limits, so no answer can be checked. Raise `limits`."
        )
    return problem


def _kept(name: str, dataset: Dataset, keep: Keep | None, limits: Limits) -> Keep:
    """Return what a reduct must keep. By default that is what a report's reducts keep."""
    if dataset.decisions is None:
        if keep not in (None, "lattice"):
            raise ValueError(f"the context {quoted(name)} has no decisions to keep")
        return "lattice"
    is_consistent = DecisionAnalysis(dataset.context, dataset.decisions, limits).is_consistent
    return keep or ("decisions" if is_consistent else "granular")


def check_numbers(design: Design) -> None:
    if not isinstance(design.repeats, int) or design.repeats < 1:
        raise ValueError("`repeats` must be a whole number of at least 1")
    if not isinstance(design.seed, int) or not 0 <= design.seed <= 10**15:
        raise ValueError("`seed` must be a whole number from 0 to 10**15")
    if not 0.001 <= design.timeout <= 1e9:
        raise ValueError("`timeout` must be a number of seconds from 0.001 to 10**9")
    runs = len(design.problems) * len(design.jobs) * design.repeats * max(1, len(design.hidden))
    if runs > schema.MOST_RUNS:
        raise ValueError(f"{runs:,} runs are more than the limit of {schema.MOST_RUNS:,}")


def described(name: str, problem: StudyProblem) -> StudiedContext:
    context = problem.dataset.context
    objects, attributes = context.crosses.shape
    crosses, unknown = int(context.crosses.sum()), int(context.unknown.sum())
    concepts = None if problem.intents is None else len(problem.intents)
    return StudiedContext(name, objects, attributes, crosses, unknown, concepts, problem.keep)
