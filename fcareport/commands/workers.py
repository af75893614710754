"""Building sources, side by side where there are cores for it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache, partial
from pathlib import Path

import numpy as np
from jinja2 import Environment, TemplateError

from fcareport.core.arrows import arrows
from fcareport.core.basis import canonical_basis
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.core.order import Order
from fcareport.draw.layout.positions import lay_out
from fcareport.project.sources import Collection, Source
from fcareport.report.environment import make_environment
from fcareport.report.front import front_product
from fcareport.report.products import Entry, Product
from fcareport.report.source_product import source_product
from fcareport.settings.site import SiteSettings
from fcareport.support.limits import progress_subject
from fcareport.support.messages import InputError

Templates = tuple[tuple[str, Path], ...]
CAN_FORK = sys.platform == "linux"


@cache
def _environment(templates: Templates, _build_key: str) -> Environment:
    return make_environment(dict(templates))


def _build_source(source: Source, site: SiteSettings, templates: Templates, build_key: str) -> Product:
    progress_subject.set(source.label)
    try:
        return source_product(source, site, _environment(templates, build_key))
    except TemplateError as error:
        raise _template_error(error) from None


def build_front(collection: Collection, entries: Sequence[Entry], errors: Sequence[str], build_key: str) -> Product:
    try:
        return front_product(collection, entries, errors, _environment(tuple(collection.templates.items()), build_key))
    except TemplateError as error:
        raise _template_error(error) from None


def _template_error(error: TemplateError) -> InputError:
    line = getattr(error, "lineno", None)
    return InputError(
        f"a template cannot be used: {error}.", f"line {line}" if line else "", getattr(error, "name", "") or ""
    )


def build_sources(
    collection: Collection, sources: Sequence[Source], jobs: int, build_key: str
) -> Iterator[tuple[Source, Product]]:
    """In order of completion."""
    shared = collection.site, tuple(collection.templates.items()), build_key
    jobs = min(jobs, len(sources))
    if jobs <= 1:
        yield from ((source, _build_source(source, *shared)) for source in sources)
        return
    context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, _start_worker, (context.Value("i", 0),)) as pool:
        try:
            largest_first = sorted(
                sources, key=lambda source: -source.path.stat().st_size if source.path.exists() else 0
            )
            pending = {pool.submit(_build_source, source, *shared): source for source in largest_first}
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
    uses.append(partial(lay_out, Order(2, [(1, 0)]), [1, 1]))
    for use_kernel in uses[::direction]:
        use_kernel()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
