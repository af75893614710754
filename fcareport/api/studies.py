"""Studies: methods compared on the same inputs, with every answer checked."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from fcareport.api.contexts import Context
from fcareport.api.frames import frame
from fcareport.project.study_files import decode_study, is_study
from fcareport.reading.dataset import Dataset
from fcareport.schema.study_file import (
    MOST_CONTEXTS,
    MOST_METHODS,
    STUDY_SUFFIX,
    Keep,
    SmallExample,
    StudiedMethod,
    StudyFile,
    TaskName,
    encode_study,
)
from fcareport.studies import designing
from fcareport.studies.baselines import BASELINES, Baseline, without_step_limit
from fcareport.studies.machine import study_versions, this_machine
from fcareport.studies.running import Design, run_study
from fcareport.studies.tasks import TASKS
from fcareport.studies.worker import Job
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import counted, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

Method = str | Callable[[Context], Any]
_FIELDS = {"concepts": [], "reduction": ["size"], "completion": ["hidden", "error", "value_error", "similarity"]}


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """The runs of a study. `write` saves them for a site, whose page draws the conclusions."""

    _file: StudyFile
    _failures: list[str | None]

    def to_dataframe(self) -> "DataFrame":
        """Return a row for each run. `failure` says why a run is not correct, with the witness of a wrong answer."""
        first, last = ["context", "method", "repeat", "seconds"], [*_FIELDS[self._file.task], "seed"]
        rows = (
            [*(getattr(run, key) for key in first), failure is None, failure, *(getattr(run, key) for key in last)]
            for run, failure in zip(self._file.runs, self._failures, strict=True)
        )
        measured = [key for key in [*first, *last] if key in ("seconds", "error", "value_error", "similarity", "size")]
        return frame(rows, [*first, "correct", "failure", *last]).astype(dict.fromkeys(measured, float))

    @property
    def counterexamples(self) -> dict[str, Context]:
        """For each method that gave a wrong answer, a small context on which it still does, if one was found."""
        return {example.method: _context_of(example) for example in self._file.examples}

    def write(self, path: str | os.PathLike[str], title: str | None = None, description: str = "") -> None:
        """Save the runs as NAME.study.json. The file holds data only. Its page has the title, or else NAME."""
        if not is_study(Path(path)):
            raise ValueError(f"the file name must be NAME{STUDY_SUFFIX}")
        data = encode_study(msgspec.structs.replace(self._file, title=title, description=description))
        decode_study(data)  # So that no file is written which a build would refuse.
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)

    def __repr__(self) -> str:
        file, failed = self._file, len(self._failures) - self._failures.count(None)
        runs = f"{len(file.runs):,} of {counted(file.planned_runs, 'run')}"
        return f"<Study of {file.task}: {runs}, {failed:,} failed>"


def _context_of(example: SmallExample) -> Context:
    objects = [str(g + 1) for g in range(len(example.rows))]
    context = Context.from_rows(objects, example.attributes, example.rows)
    if not example.decisions:
        return context
    table = (context | Context.from_rows(objects, example.decisions, example.decision_rows)).to_dataframe()
    return Context.from_dataframe(table, decision=example.decisions)


def study(
    task: TaskName,
    contexts: Mapping[str, Context],
    methods: Mapping[str, Method],
    *,
    hidden: float | Sequence[float] | None = None,
    repeats: int = 10,
    seed: int = 0,
    timeout: float = 60,
    keep: Keep | None = None,
    limits: Limits = DEFAULT_LIMITS,
    progress: bool = True,
) -> Study:
    """Run each method on each context, check its answers and measure them. docs/studies.md has the rules.

    `task` is "concepts", "reduction" or "completion". A method is a function of a context, or the name of a baseline.
    After Ctrl-C, the study has the runs that were finished.
    """
    if task not in TASKS:
        raise ValueError(f"{task!r} is not one of {', '.join(TASKS)}")
    designing.check_names(contexts, "context", MOST_CONTEXTS)
    designing.check_names(methods, "method", MOST_METHODS)
    shares = designing.shares_of(task, hidden)
    jobs = {name: _job(task, name, method, limits) for name, method in methods.items()}
    problems = {
        name: designing.problem_of(task, name, _dataset(task, name, context), keep, limits)
        for name, context in contexts.items()
    }
    design = Design(task, problems, jobs, shares, repeats, seed, float(timeout))
    designing.check_numbers(design)
    described = [designing.described(name, problem) for name, problem in problems.items()]
    results = run_study(design, progress)
    file = StudyFile(
        format=1,
        task=task,
        seed=seed,
        repeats=repeats,
        hidden=shares,
        timeout=design.timeout,
        versions=study_versions(),
        machine=this_machine(),
        methods=[StudiedMethod(name, method if isinstance(method, str) else None) for name, method in methods.items()],
        contexts=described,
        examples=results.examples,
        runs=[finished.run for finished in results.finished],
    )
    return Study(file, [finished.failure for finished in results.finished])


def _dataset(task: TaskName, name: str, context: Context) -> Dataset:
    """Return the context's data. A completion is judged by the table as given, and never by another's guesses."""
    if not isinstance(context, Context):
        raise TypeError(f"{quoted(name)} is no Context; see read, random_context and Context.from_dataframe")
    return (context.as_given if task == "completion" else context).dataset


def _job(task: TaskName, name: str, method: Method, limits: Limits) -> Job:
    if callable(method):
        return Job(partial(_own_call, method), TASKS[task].read)
    if not isinstance(method, str) or method not in BASELINES[task]:
        raise ValueError(f"the method {quoted(name)} must be a function or one of {', '.join(BASELINES[task])}")
    return Job(partial(_baseline_call, BASELINES[task][method], without_step_limit(limits)), TASKS[task].read)


def _own_call(function: Callable[[Context], Any], dataset: Dataset, _: Keep | None) -> Callable[[], Any]:
    return partial(function, Context(dataset))


def _baseline_call(baseline: Baseline, limits: Limits, dataset: Dataset, keep: Keep | None) -> Callable[[], Any]:
    return partial(baseline, dataset, keep, limits)
