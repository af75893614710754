"""Time fcareport beside its peers, and each of its features alone. Prints Markdown tables. Needs Linux.

usage: python benchmarks/run.py [FILE...] [--folder FOLDER] [--seed N] [--only PART...]

The peers come with `pip install -e ".[peers]"`. FILEs join the generated inputs. FOLDER holds .cxt files, and is built
beside a script that draws them with `concepts` and the system's `dot`.
"""

import argparse
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import peers
import workloads
from timing import print_table, time_call, time_command

import fcareport
from fcareport.methods.completion_error import hide_values

EXAMPLES = Path(__file__).parent.parent / "contexts"
COMMAND = [sys.executable, "-m", "fcareport"]
PATIENCE = 15


def our_lattice(context):
    return lambda: len(fcareport.concept_lattice(context))


def our_basis(context):
    return lambda: len(fcareport.canonical_basis(context))


def kernels(options, scratch):
    inputs = [*workloads.standard(options.seed), *((path.stem, fcareport.read(path)) for path in options.files)]
    yardsticks = {name: time_call(partial(peers.pyfim, context)) for name, context in inputs}

    def rows(ours, others):
        for name, context in inputs:
            own, yardstick = time_call(partial(ours, context)), yardsticks[name]
            timings = [time_call(partial(other, context), PATIENCE) for other in others]
            counted = [*timings, yardstick] if ours is our_lattice else timings
            if any(timing and timing.result != own.result for timing in counted):
                raise SystemExit(f"{name}: the counts differ: {own.result} against {[t and t.result for t in counted]}")
            cells = [f"{t} ({t.seconds / own.seconds:,.0f}×)" if t else f"over {PATIENCE} s" for t in timings]
            yield (
                name,
                f"{own.result:,}",
                own,
                f"{own.megabytes:.0f}",
                f"{own.seconds / yardstick.seconds:.2f}",
                yardstick,
                *cells,
            )

    heads = ["fcareport", "MB", "÷ pyfim", "pyfim"]
    others = [peers.fca_algorithms, peers.concepts]
    print_table(
        "Concepts and covers", ["input", "concepts", *heads, "fca-algorithms", "concepts"], rows(our_lattice, others)
    )
    print_table("Canonical basis", ["input", "implications", *heads, "odis-python"], rows(our_basis, [peers.odis]))


def features(options, scratch):
    def inputs(height, width, density, columns):
        context, folder = workloads.uniform(height, width, density, options.seed), scratch / f"features{height}"
        folder.mkdir()
        for name in ("a.cxt", "a.csv"):
            context.write(folder / name)
        (folder / "values.csv").write_text(workloads.many_valued(height, columns, options.seed))
        context.to_dataframe().astype(int).to_excel(folder / "a.xlsx")
        holes = fcareport.Context.wrap(next(hide_values(context, 1))[0])
        decided = fcareport.read(folder / "values.csv", decision="class")
        drawn = workloads.uniform(*((12, 8, 0.4) if height < 100 else (50, 14, 0.4)), options.seed)
        lattice = fcareport.concept_lattice(drawn)
        lattice.to_dot()
        return {
            "read .cxt": partial(fcareport.read, folder / "a.cxt"),
            "read CSV": partial(fcareport.read, folder / "a.csv"),
            "read xlsx": partial(fcareport.read, folder / "a.xlsx"),
            "read and scale": partial(fcareport.read, folder / "values.csv"),
            "arrow table": partial(fcareport.arrows, context),
            "reducts": partial(fcareport.reducts, context),
            "concepts with stability": lambda: fcareport.concept_lattice(context).to_dataframe(),
            "association rules": partial(fcareport.association_rules, context, 0.01, 0.2),
            "completion, recommended": partial(fcareport.complete, holes),
            "completion from down-sets": partial(fcareport.complete, holes, "downset-join"),
            "topology search": partial(fcareport.topology_concepts, context),
            "decision reduct and rules": partial(fcareport.decision_rules, decided),
            "layout": lambda: fcareport.concept_lattice(drawn).to_dot(),
            **{kind: getattr(lattice, f"to_{kind.lower()}") for kind in ("SVG", "PDF", "PNG", "TikZ")},
            "every page and export": lambda: (
                shutil.rmtree(folder / "site", True),
                fcareport.build(folder / "a.cxt", folder / "site"),
            )[1],
        }

    small, large = inputs(20, 10, 0.4, 4), inputs(8_000, 20, 0.2, 24)
    rows = ((name, *(time_call(lambda call=calls[name]: call) for calls in (small, large))) for name in small)
    print_table("Features through the API", ["feature", "small", "large"], rows)


def size_of(folder):
    return f"{sum(path.stat().st_size for path in folder.rglob('*') if path.is_file()) / 1e6:.1f}"


def timed_build(source, site, runs=3, **environment):
    return time_command([*COMMAND, "build", source, "-o", site], lambda: shutil.rmtree(site, True), runs, **environment)


def commands(options, scratch):
    site = scratch / "site"
    script = options.folder and time_command([sys.executable, peers.__file__, options.folder])

    def row(name, timing, output=""):
        return (
            name,
            timing,
            f"{timing.seconds / script.seconds:.2f}" if script else "",
            f"{timing.megabytes:.0f}",
            output,
        )

    def rows():
        if script:
            yield row("the script: concepts and dot", script)
            yield row(f"build {options.folder.name}", timed_build(options.folder, site), size_of(site))
            yield row("again, nothing changed", time_command([*COMMAND, "build", options.folder, "-o", site]))
        for path in options.files:
            yield row(f"build {path.name}", timed_build(path, site, runs=1), size_of(site))
        fresh = {"NUMBA_CACHE_DIR": str(scratch / "kernels"), "TMPDIR": str(scratch)}
        yield row("build the examples, compiling the kernels", timed_build(EXAMPLES, site, runs=1, **fresh))
        yield row("build the examples", timed_build(EXAMPLES, site), size_of(site))
        yield row("verify them", time_command([*COMMAND, "verify", site]))
        yield row("check them", time_command([*COMMAND, "check", EXAMPLES]))
        yield row("bundle them as a zip", time_command([*COMMAND, "bundle", EXAMPLES, "-o", scratch / "all.zip"]))
        yield row("start-up (--version)", time_command([*COMMAND, "--version"]))

    print_table("Commands", ["command", "time", "÷ script", "MB", "output MB"], rows())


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
            )

    print_table(
        "Growth", ["input", "read CSV", "covers", "lattice", "implications", "basis", "whole build", "MB"], rows()
    )


PARTS = {"commands": commands, "kernels": kernels, "features": features, "growth": growth}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        for part in arguments.only:
            PARTS[part](arguments, Path(temporary))
