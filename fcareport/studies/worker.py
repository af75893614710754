"""The process in which one method runs, so that whatever the method does cannot harm the study.

It reads pickles from standard input and answers with pickles: first the method, and then one request for each run.
"""

import gc
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

import numpy as np

from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.reading.dataset import Dataset
from fcareport.schema.study_file import Ending, Keep
from fcareport.studies.answers import Unreadable


@dataclass(frozen=True)
class Job:
    """A method, with what is done before and after the time that is measured."""

    prepare: Callable[[Dataset, Keep | None], Callable[[], Any]]
    """Gives the call that is timed."""
    read: Callable[[Any, Context], Any]


class Request(NamedTuple):
    dataset: bytes
    """Pickled, so that each run gets a copy of its own."""
    keep: Keep | None
    seed: int


class RunReply(NamedTuple):
    ending: Ending
    """"correct" says only that there is an answer to check."""
    answer: Any = None
    seconds: float | None = None
    exception: str | None = None
    message: str = ""
    trace: str = ""


def serve() -> None:
    """Answer requests until standard input is closed."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a method prints or reads must not get between the pickles.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    waiting: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    try:
        job: Job = pickle.loads(waiting.get())
    except Exception as error:
        _send(_raised(error), replies)
        return
    concept_lattice(Context.of("ab", "ab", np.eye(2, dtype=np.bool_)))  # Loading numba is no part of any timeout.
    gc.freeze()
    _send(RunReply("correct"), replies)
    while True:
        _send(_run(job, waiting.get()), replies)


def _listen(requests: IO[bytes], waiting: SimpleQueue[Any]) -> None:
    """Pass on each request. If the study has gone, end at once, even in the middle of a run."""
    try:
        while True:
            waiting.put(pickle.load(requests))
    finally:
        if hasattr(os, "killpg"):
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)


def _send(reply: RunReply, replies: IO[bytes]) -> None:
    sys.stdout.flush()
    pickle.dump(reply, replies)
    replies.flush()


def _run(job: Job, request: Request) -> RunReply:
    dataset, untouched = pickle.loads(request.dataset), pickle.loads(request.dataset)
    call = job.prepare(dataset, request.keep)
    random.seed(request.seed)
    np.random.seed(request.seed)
    gc.collect()
    try:
        start = time.perf_counter()
        answer = call()
        if isinstance(answer, Iterator):
            answer = list(answer)
        seconds = time.perf_counter() - start
        if (dataset.context, dataset.decisions) != (untouched.context, untouched.decisions):
            return RunReply("changed input")
        return RunReply("correct", job.read(answer, untouched.context), seconds)
    except Unreadable as error:
        return RunReply("unreadable", message=str(error))
    except BaseException as error:  # `sys.exit` in a method is a failure like any other.
        return _raised(error)


def _raised(error: BaseException) -> RunReply:
    return RunReply("raised", exception=type(error).__name__, message=str(error), trace=traceback.format_exc())
