"""The runs of a study: every method on the same inputs, one at a time."""

import pickle
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fcareport.analysis.datasets import part_of
from fcareport.reading.dataset import Dataset
from fcareport.report.studies.failures import failure_words
from fcareport.schema.study_file import (
    LONGEST_LABEL,
    MOST_EXAMPLE_ATTRIBUTES,
    MOST_EXAMPLE_OBJECTS,
    Run,
    SmallExample,
    TaskName,
    Witness,
)
from fcareport.studies.processes import MethodProcess
from fcareport.studies.shrinking import shrink
from fcareport.studies.tasks import TASKS, StudyProblem
from fcareport.studies.worker import Job, Request, RunReply
from fcareport.support.about import digest
from fcareport.support.messages import counted, quoted

PROGRESS_SECONDS = 5
SHORTEST_TIME = 1e-9
MOST_SHRINKING_RUNS = 2_000


class StudyTrial(NamedTuple):
    """One input, which every method gets."""

    context: str
    hidden: float | None
    repeat: int
    seed: int


@dataclass(frozen=True)
class Design:
    task: TaskName
    problems: Mapping[str, StudyProblem]
    jobs: Mapping[str, Job]
    hidden: Sequence[float]
    repeats: int
    seed: int
    timeout: float

    def trials(self) -> Iterator[StudyTrial]:
        """Yield the inputs repeat by repeat, so that a study that is cut short has some of every context."""
        shares: Sequence[float | None] = self.hidden or [None]
        for repeat in range(self.repeats):
            for name in self.problems:
                seed = int(digest(self.seed, name, repeat)[:8], 16)
                yield from (StudyTrial(name, share, repeat, seed) for share in shares)


class Finished(NamedTuple):
    run: Run
    message: str
    """What an exception said, or why the answer is unreadable. It never goes into the file."""

    @property
    def failure(self) -> str | None:
        words = failure_words(self.run)
        return None if words is None else ": ".join(filter(None, [str(words), self.message]))


@dataclass
class Results:
    finished: list[Finished] = field(default_factory=list)
    examples: list[SmallExample] = field(default_factory=list)


def run_study(design: Design, has_progress: bool) -> Results:
    """Return the runs. After Ctrl-C, return those that were finished."""
    runner = _Runner(design, has_progress)
    try:
        runner.run_all()
        runner.shrink_all()
    except KeyboardInterrupt:
        _tell(f"interrupted. The study keeps its {counted(len(runner.results.finished), 'finished run')}.")
    finally:
        for process in runner.processes.values():
            process.stop()
    return runner.results


def _tell(line: str) -> None:
    print(f"study: {line}", file=sys.stderr, flush=True)


class _Runner:
    def __init__(self, design: Design, has_progress: bool) -> None:
        self.design, self.task, self.has_progress = design, TASKS[design.task], has_progress
        self.processes = {name: MethodProcess(name, job) for name, job in design.jobs.items()}
        self.results = Results()
        self._told_failures: set[tuple[str, str]] = set()
        self._last_progress = time.monotonic()

    def run_all(self) -> None:
        for process in self.processes.values():
            process.start()
        trials = list(self.design.trials())
        for trial in trials:
            problem = self.design.problems[trial.context]
            given = problem if trial.hidden is None else self._problem_of(trial)
            request = _request(given, trial.seed)
            for name in self.processes:
                self._show_progress(len(trials) * len(self.processes), trial, name)
                self._record(trial, name, given, self._timed(name, trial.context, request))

    def _problem_of(self, trial: StudyTrial) -> StudyProblem:
        problem = self.design.problems[trial.context]
        return replace(problem, dataset=problem.input_for_method(trial.hidden, trial.seed))

    def _timed(self, method: str, context: str, request: Request) -> RunReply:
        """Run a method. When its process first meets a context, it runs twice, and the first time is not counted."""
        process = self.processes[method]
        if context not in process.warm_for:
            if (warm_up := process.ask(request, self.design.timeout)).ending != "correct":
                return warm_up
            process.warm_for.add(context)
        return process.ask(request, self.design.timeout)

    def _record(self, trial: StudyTrial, method: str, given: StudyProblem, reply: RunReply) -> None:
        ending, witness, measures = reply.ending, None, {}
        if ending == "correct" and (witness := self.task.check(reply.answer, given)):
            ending = "wrong"
        elif ending == "correct":
            measures = self.task.measure(reply.answer, self.design.problems[trial.context], given.dataset.context)
        run = Run(
            method=method,
            ending=ending,
            seconds=None if reply.seconds is None else max(SHORTEST_TIME, round(reply.seconds, 9)),
            witness=witness,
            exception=reply.exception and reply.exception[:LONGEST_LABEL],
            **trial._asdict(),
            **measures,
        )
        self.results.finished.append(Finished(run, reply.message))
        if ending != "correct" and (method, ending) not in self._told_failures:
            self._told_failures.add((method, ending))
            cause = reply.trace.rstrip() or self.results.finished[-1].failure
            _tell(f"{quoted(method)} failed on {quoted(trial.context)}: {cause}")

    def _show_progress(self, planned: int, trial: StudyTrial, method: str) -> None:
        if self.has_progress and time.monotonic() - self._last_progress >= PROGRESS_SECONDS:
            self._last_progress = time.monotonic()
            _tell(f"run {len(self.results.finished) + 1:,} of {planned:,}: {quoted(method)} on {quoted(trial.context)}")

    # Small examples

    def shrink_all(self) -> None:
        """For each method that gave a wrong answer, shrink the smallest input on which it did."""
        wrong = [run for run, _ in self.results.finished if run.witness]
        wrong.sort(key=lambda run: self.design.problems[run.context].dataset.context.crosses.size)
        for method in self.processes:
            run = next((run for run in wrong if run.method == method), None)
            if run and (example := self._small_example(run)):
                self.results.examples.append(example)

    def _small_example(self, run: Run) -> SmallExample | None:
        """Return a part of the run's input that shows the same kind of fault, if one is small enough to print."""
        assert run.witness
        whole = self._problem_of(StudyTrial(run.context, run.hidden, run.repeat, run.seed))
        smallest, witness = whole.dataset, run.witness
        attempts, deadline = 0, time.monotonic() + self.design.timeout

        def errs(objects: list[int], attributes: list[int]) -> bool:
            nonlocal smallest, witness, attempts
            if (attempts := attempts + 1) > MOST_SHRINKING_RUNS or time.monotonic() > deadline:
                return False
            part = replace(whole, dataset=part_of(whole.dataset, objects, attributes))
            reply = self.processes[run.method].ask(_request(part, run.seed), self.design.timeout)
            found = self.task.check(reply.answer, part) if reply.ending == "correct" else None
            if found is None or found.fault != witness.fault:
                return False
            smallest, witness = part.dataset, found
            return True

        shrink(len(smallest.context.objects), len(smallest.context.attributes), errs)
        return _example(run, witness, smallest, with_decisions=whole.keep in ("decisions", "granular"))


def _request(problem: StudyProblem, seed: int) -> Request:
    """Return a request whose context is new, and so holds nothing that was computed for a check."""
    dataset = replace(problem.dataset, context=replace(problem.dataset.context))
    return Request(pickle.dumps(dataset), problem.keep, seed)


def _example(run: Run, witness: Witness, dataset: Dataset, with_decisions: bool) -> SmallExample | None:
    context, decisions = dataset.context, dataset.decisions if with_decisions else None
    names, rows = (list(decisions.attributes), decisions.row_strings()) if decisions else ([], [])
    if len(context.objects) > MOST_EXAMPLE_OBJECTS or len(context.attributes) + len(names) > MOST_EXAMPLE_ATTRIBUTES:
        return None
    return SmallExample(run.method, run.context, witness, list(context.attributes), context.row_strings(), names, rows)
