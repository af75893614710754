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
from typing import TypeVar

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
from fcareport.report.computing import compute_source
from fcareport.report.contents import Chapter
from fcareport.report.products import ComputedSource, Yield
from fcareport.support.limits import progress_subject

CAN_FORK = sys.platform == "linux"
HEAVY_BYTES = 20_000
MOST_FOR_ONE_SOURCE = 4
"""Each worker needs memory of its own, and a few long sections decide the time."""
Given = TypeVar("Given")
_PROCESSES = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
_inherited_tasks: list[Callable[[], Yield]] = []
"""In a forked worker, what it may be asked to do by number. These cannot be pickled."""


def compute_sources(
    sources: Sequence[Source], toolkit: Toolkit, known: frozenset[str], jobs: int
) -> Iterator[tuple[Source, ComputedSource]]:
    """In order of completion. A source that outweighs all the others has the cores to itself."""
    if multiprocessing.current_process().daemon:  # A worker of the caller's own pool may start no others.
        jobs = 1
    waiting = sorted(sources, key=_size, reverse=True)
    while waiting and (jobs == 1 or len(waiting) == 1 or _size(waiting[0]) > sum(map(_size, waiting[1:]), HEAVY_BYTES)):
        source = waiting.pop(0)
        yield source, _compute(source, toolkit, known, jobs)
    if waiting:
        with _pool(min(jobs, len(waiting)), _load_kernels, _PROCESSES.Value("i", 0)) as pool:
            pending = {pool.submit(_compute, source, toolkit, known, 1): source for source in waiting}
            for future in as_completed(pending):
                yield pending.pop(future), future.result()


def _size(source: Source) -> int:
    return source.path.stat().st_size if source.path.exists() else 0


def _compute(source: Source, toolkit: Toolkit, known: frozenset[str], jobs: int) -> ComputedSource:
    progress_subject.set(source.label)
    with template_errors():
        return compute_source(source, toolkit.environment, toolkit.key, known, partial(_spread, jobs))


def _spread(jobs: int, make: Callable[[Chapter], Yield], chapters: Sequence[Chapter]) -> list[Yield]:
    """The first section computes what most others need, such as the lattice. The workers inherit that."""
    if jobs == 1 or len(chapters) < 3 or not CAN_FORK:
        return list(map(make, chapters))
    first, others = make(chapters[0]), [partial(make, chapter) for chapter in chapters[1:]]
    with _pool(min(jobs, len(others), MOST_FOR_ONE_SOURCE), _inherited_tasks.extend, others) as pool:
        return [first, *pool.map(_do_inherited, range(len(others)))]


def _do_inherited(number: int) -> Yield:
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


def _load_kernels(counter: "multiprocessing.sharedctypes.Synchronized[int]") -> None:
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
