"""Time fcareport beside its peers, and each of its features alone. Prints Markdown tables. Needs Linux.

usage: python benchmarks/run.py [FILE...] [--folder FOLDER] [--tables TABLES] [--seed N] [--only PART...]

The peers come with `pip install -e ".[peers]"`. FILEs join the generated inputs, and the last is edited. FOLDER
holds .cxt files, and is built beside a script that draws them with `concepts` and the system's `dot`. TABLES is
a folder of real tables without settings.
"""

import argparse
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
import workloads
from commands import commands, everyday, size_of, timed_build
from features import features
from timing import print_table, time_call

import fcareport

PATIENCE = 5


def our_lattice(context):
    return lambda: len(fcareport.concept_lattice(context))


def our_basis(context):
    return lambda: len(fcareport.canonical_basis(context))


def kernels(options, scratch):
    inputs = [*workloads.standard(options.seed), *((path.stem, fcareport.read(path)) for path in options.files)]
    yardsticks = {name: time_call(partial(peers.pyfim, context)) for name, context in inputs}

    def rows(ours, fca4j, others):
        for name, context in inputs:
            own, yardstick = time_call(partial(ours, context)), yardsticks[name]
            timings = [time_call(partial(other, context), PATIENCE) for other in others]
            counted = [*timings, yardstick] if ours is our_lattice else timings
            if any(timing and timing.result != own.result for timing in counted):
                raise SystemExit(f"{name}: the counts differ: {own.result} against {[t and t.result for t in counted]}")
            ratio = fca4j.get(name) if options.seed == 1 else None
            carried = f"{ratio * yardstick.seconds / own.seconds:.1f}×" if ratio else ""
            cells = [f"{t.seconds / own.seconds:,.0f}×" if t else f"over {PATIENCE} s" for t in timings]
            yield name, f"{own.result:,}", own, yardstick, carried, *cells

    heads = ["fcareport", "pyfim", "FCA4J"]
    lattices = rows(our_lattice, peers.FCA4J_LATTICE, [peers.fca_algorithms, peers.concepts])
    print_table("Concepts and covers", ["input", "concepts", *heads, "fca-algorithms", "concepts"], lattices)
    bases = rows(our_basis, peers.FCA4J_BASIS, [peers.odis])
    print_table("Canonical basis", ["input", "implications", *heads, "odis-python"], bases)


def growth(options, scratch):
    def rows():
        for name, context in workloads.shapes(options.seed):
            context.write(path := scratch / "shape.csv")
            limits = fcareport.Limits(implications=10**7, memory_mb=4_000, steps=10**9)
            lattice = time_call(lambda context=context: lambda: len(fcareport.concept_lattice(context).covers))
            basis = time_call(
                lambda context=context, limits=limits: lambda: len(fcareport.canonical_basis(context, limits))
            )
            read, build = (
                time_call(lambda path=path: partial(fcareport.read, path)),
                timed_build(path, scratch / "site", runs=1),
            )
            yield (
                name,
                read,
                f"{lattice.result:,}",
                lattice,
                f"{basis.result:,}" if basis else "",
                basis or "over 60 s",
                build,
                f"{build.megabytes:.0f}",
                size_of(scratch / "site"),
            )

    print_table(
        "Growth",
        ["input", "read CSV", "covers", "lattice", "implications", "basis", "whole build", "MB", "output MB"],
        rows(),
    )


PARTS = {"commands": commands, "everyday": everyday, "kernels": kernels, "features": features, "growth": growth}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--tables", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        for part in arguments.only:
            PARTS[part](arguments, Path(temporary))
