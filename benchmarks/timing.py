"""Timing a call or a command in a process of its own, so that it can be stopped and has its own peak memory."""

import multiprocessing
import os
import resource
import subprocess
import sys
import time
from typing import NamedTuple

# A child inherits its parent's peak memory, so commands are started from a small process.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    result: object = None

    def __str__(self):
        return f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{1000 * self.seconds:.3g} ms"


def _measure(prepare, pipe):
    call, times = prepare(), []
    while len(times) < 8 and sum(times) < 1:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    pipe.send(Timing(min(times[1:] or times), megabytes, result if isinstance(result, int | tuple) else None))


def time_call(prepare, patience=60):
    """The best of up to seven calls after a warm-up, or `None` if that takes too long. `prepare` gives the call."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=_measure, args=(prepare, sender))
    process.start()
    sender.close()
    timing = receiver.recv() if receiver.poll(patience) else None
    process.kill()
    process.join()
    return timing


def time_command(arguments, before=lambda: None, runs=3, **environment):
    """The best wall time, and the peak memory of the largest process."""
    timings = []
    for _ in range(runs):
        before()
        launcher = [sys.executable, "-S", "-c", LAUNCHER, *arguments]
        run = subprocess.run(launcher, capture_output=True, check=True, env=os.environ | environment)
        timings.append(Timing(*map(float, run.stdout.split())))
    return min(timings)


def print_table(title, heads, rows):
    print(f"\n## {title}\n\n| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
