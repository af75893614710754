"""Starting, asking and ending the process of one method.

It is a new interpreter on every system. A fork would hold the hidden values, and can hang after a library has started
threads. Unlike `multiprocessing`, it does not run the user's script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from fcareport.studies.worker import Job, Request, RunReply
from fcareport.support.messages import quoted

START_SECONDS = 600
"""For imports, and for compiling the kernels on their very first use."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from fcareport.studies.worker import serve; serve()"
_ADVICE = "Put the function into a module, or let it open its files, connections and libraries itself."


class MethodProcess:
    """Runs one method, and starts anew after a run that hung or crashed."""

    def __init__(self, name: str, job: Job) -> None:
        self.name = name
        try:
            self._job: bytes = cloudpickle.dumps(job)
        except Exception as error:
            raise ValueError(f"the method {quoted(name)} cannot be sent to a process: {error}. {_ADVICE}") from error
        self._process: subprocess.Popen[bytes] | None = None
        self.warm_for: set[str] = set()
        """The contexts on which the present process has had its warm-up."""

    def start(self) -> None:
        """Start the process unless it runs. Raises `ValueError` if it cannot load the method."""
        if self._process:
            return
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # So that a set of names has the same order each time.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if (reply := self._exchange(self._job, START_SECONDS)).ending != "correct":
            self.stop()
            cause = f"{reply.exception}: {reply.message}" if reply.exception else reply.ending
            raise ValueError(f"the method {quoted(self.name)} cannot be loaded in a new process ({cause}). {_ADVICE}")

    def ask(self, request: Request, timeout: float) -> RunReply:
        try:
            self.start()
        except ValueError as error:  # It did load when the study began, and the runs since then must not be lost.
            return RunReply("crashed", message=str(error))
        return self._exchange(request, timeout)

    def stop(self) -> None:
        """End the process, and any that the method started."""
        process, self._process, self.warm_for = self._process, None, set()
        if process is None:
            return
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        with suppress(OSError), process:
            pass  # Leaving the block closes the pipes and waits for the end.

    def _exchange(self, message: object, timeout: float) -> RunReply:
        assert self._process
        replies: list[RunReply] = []
        talk = threading.Thread(target=_talk, args=(self._process, message, replies), daemon=True)
        talk.start()
        deadline = time.monotonic() + timeout
        while talk.is_alive() and time.monotonic() < deadline:
            talk.join(0.1)  # On Windows, Ctrl-C cannot end a longer wait.
        if replies:
            return replies[0]
        reply = RunReply("timeout" if talk.is_alive() else "crashed")
        self.stop()
        return reply


def _talk(process: Any, message: object, replies: list[RunReply]) -> None:
    with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
        pickle.dump(message, process.stdin)
        process.stdin.flush()
        replies.append(pickle.load(process.stdout))
