"""Computing sources, or the sections of one, side by side where there are cores for it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from typing import NamedTuple, TypeVar

import numpy as np

from fcareport.commands.toolkit import Toolkit, template_errors
from fcareport.core.arrows import arrows
from fcareport.core.basis import canonical_basis
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.draw.diagrams.fitting import fit_in_place
from fcareport.draw.diagrams.labels import count_label
from fcareport.draw.layout.positions import lay_out
from fcareport.project.sources import Source
from fcareport.project.study_files import is_study
from fcareport.report.chapter import Chapter
from fcareport.report.computing import ComputedSource, NewSection, Workplace, compute_source
from fcareport.support.limits import progress_subject

CAN_FORK = sys.platform == "linux"
HEAVY_BYTES = 20_000
MOST_FOR_ONE_SOURCE = 4
"""Each worker needs memory of its own, and a few long sections decide the time."""
Given = TypeVar("Given")
_PROCESSES = multiprocessing.get_context("fork" if CAN_FORK else "spawn")


class _Build(NamedTuple):
    """What is the same for all sources of a build."""

    sources: Sequence[Source]
    toolkit: Toolkit
    stored: frozenset[str]
    """The keys of the sections that need not be computed again."""


_worker_build: list[_Build] = []
"""In a worker for whole sources, the build that it works for. That is sent once, and not with each source."""
_inherited_tasks: list[Callable[[], NewSection]] = []
"""In a forked worker, what it may be asked to do by number. These cannot be pickled."""


def compute_sources(
    changed: Sequence[Source], all_sources: Sequence[Source], toolkit: Toolkit, stored: frozenset[str], jobs: int
) -> Iterator[tuple[Source, ComputedSource]]:
    """Yield the changed sources as they are finished. One that outweighs all the others has the cores to itself."""
    if multiprocessing.current_process().daemon:  # A worker of the caller's own pool may start no others.
        jobs = 1
    waiting = sorted(changed, key=_size, reverse=True)
    while waiting and (jobs == 1 or _outweighs(waiting[0], waiting[1:])):
        source = waiting.pop(0)
        yield source, _compute(source, _Build(all_sources, toolkit, stored), jobs)
    if waiting:
        start = _Build(all_sources, toolkit, stored), _PROCESSES.Value("i", 0)
        with _pool(min(jobs, len(waiting)), _start_computing, start) as pool:
            pending = {pool.submit(_compute_in_worker, source): source for source in waiting}
            for future in as_completed(pending):
                yield pending.pop(future), future.result()


def _size(source: Source) -> int:
    return source.path.stat().st_size if source.path.exists() else 0


def _outweighs(source: Source, others: Sequence[Source]) -> bool:
    return not others or _size(source) > HEAVY_BYTES + sum(map(_size, others))


def _compute(source: Source, build: _Build, jobs: int) -> ComputedSource:
    progress_subject.set(source.label)
    with template_errors():
        workplace = Workplace(build.sources, build.toolkit.environment, build.toolkit.key)
        if is_study(source.path):
            from fcareport.report.studies.computing import compute_study  # Only a study needs Matplotlib.

            return compute_study(source, workplace)
        return compute_source(source, workplace, build.stored, partial(_spread, jobs))


def _start_computing(start: tuple[_Build, "Synchronized[int]"]) -> None:
    build, counter = start
    _worker_build.append(build)
    _load_kernels(counter)


def _compute_in_worker(source: Source) -> ComputedSource:
    gc.collect(0)  # The last source left large texts in cycles of few objects, which set off no collection.
    return _compute(source, _worker_build[0], jobs=1)


def _spread(jobs: int, run: Callable[[Chapter], NewSection], chapters: Sequence[Chapter]) -> list[NewSection]:
    """Run the chapters of one report. The first computes what most others need, and the workers inherit that."""
    if jobs == 1 or len(chapters) < 3 or not CAN_FORK:
        return list(map(run, chapters))
    first, others = run(chapters[0]), [partial(run, chapter) for chapter in chapters[1:]]
    with _pool(min(jobs, len(others), MOST_FOR_ONE_SOURCE), _inherited_tasks.extend, others) as pool:
        return [first, *pool.map(_do_inherited, range(len(others)))]


def _do_inherited(number: int) -> NewSection:
    with template_errors():
        return _inherited_tasks[number]()


@contextmanager
def _pool(size: int, prepare: Callable[[Given], None], given: Given) -> Iterator[ProcessPoolExecutor]:
    """Workers leave Ctrl-C to the build and end with it."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(size, _PROCESSES, partial(_start_worker, prepare, given)) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker(prepare: Callable[[Given], None], given: Given) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    prepare(given)


def _load_kernels(counter: "Synchronized[int]") -> None:
    """Each worker takes another order. On the very first run, one then finds on disk what another has compiled."""
    with counter.get_lock():
        counter.value += 1
        direction = 1 if counter.value % 2 else -1
    context = Context.of("ab", "ab", np.eye(2, dtype=np.bool_))
    uses: list[Callable[[], object]] = [
        lambda: fit_in_place(np.zeros((1, 2)), np.zeros((0, 2), np.int64), [count_label(0, "1")], 1),
        lambda: arrows(context),
        lambda: concept_lattice(context),
        lambda: canonical_basis(context),
        lambda: lay_out(Order(2, [(1, 0)]), [1, 1]),
    ]
    for use_kernel in uses[::direction]:
        use_kernel()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
