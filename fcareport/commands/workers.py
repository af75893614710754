"""Computing sources, side by side where there are cores for it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial

import numpy as np

from fcareport.commands.toolkit import Toolkit, template_errors
from fcareport.core.arrows import arrows
from fcareport.core.basis import canonical_basis
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.project.sources import Source
from fcareport.report.computing import compute_source
from fcareport.report.products import ComputedSource
from fcareport.support.limits import progress_subject

CAN_FORK = sys.platform == "linux"


def _compute(source: Source, toolkit: Toolkit, known: frozenset[str]) -> ComputedSource:
    progress_subject.set(source.label)
    with template_errors():
        return compute_source(source, toolkit.environment, toolkit.key, known)


def compute_sources(
    sources: Sequence[Source], toolkit: Toolkit, known: frozenset[str], jobs: int
) -> Iterator[tuple[Source, ComputedSource]]:
    """In order of completion."""
    jobs = min(jobs, len(sources))
    if jobs <= 1:
        yield from ((source, _compute(source, toolkit, known)) for source in sources)
        return
    context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, _start_worker, (context.Value("i", 0),)) as pool:
        try:
            largest_first = sorted(
                sources, key=lambda source: -source.path.stat().st_size if source.path.exists() else 0
            )
            pending = {pool.submit(_compute, source, toolkit, known): source for source in largest_first}
            for future in as_completed(pending):
                yield pending.pop(future), future.result()
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker(counter: "multiprocessing.sharedctypes.Synchronized[int]") -> None:
    """Workers leave Ctrl-C to the build and end with it.

    Each loads the kernels in another order. On the very first run, one then finds on disk what another has compiled.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    with counter.get_lock():
        counter.value += 1
        direction = 1 if counter.value % 2 else -1
    context = Context.of("ab", "ab", np.eye(2, dtype=np.bool_))
    uses: list[Callable[[], object]] = [partial(use, context) for use in (concept_lattice, canonical_basis, arrows)]
    uses.append(lambda: lattice_diagram(concept_lattice(context), arrows(context)))
    for use_kernel in uses[::direction]:
        use_kernel()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
