"""Whole commands, and what an author waits for after an edit."""

import compileall
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import peers
import workloads
from timing import Timing, print_table, time_command

import fcareport

EXAMPLES = Path(__file__).parent.parent / "contexts"
COMMAND = [sys.executable, "-m", "fcareport"]


def size_of(site):
    """Without the hidden cache."""
    files = [path for path in site.rglob("*") if path.is_file() and not str(path.relative_to(site)).startswith(".")]
    return f"{sum(path.stat().st_size for path in files) / 1e6:.1f}"


def timed_build(source, site, runs=3, **environment):
    return time_command([*COMMAND, "build", source, "-o", site], lambda: shutil.rmtree(site, True), runs, **environment)


def edits_of(path):
    """By name, functions that each time write another note, title or view for this context."""
    attributes, numbers = fcareport.read(path).attributes, count()

    def write_view():
        number = next(numbers)
        chosen = [attributes[(number + i) % len(attributes)] for i in range(3)]
        path.with_suffix(".yaml").write_text(f"views: {{some: {{title: View {number}, attributes: {chosen}}}}}")

    return {
        "its note": lambda: path.with_suffix(".md").write_text(f"Note *{next(numbers)}*."),
        "the site's title": lambda: (path.parent / "fcareport.yaml").write_text(f"title: Site {next(numbers)}"),
        "a view": write_view,
    }


def rebuilds(original, scratch):
    (source := scratch / "edited").mkdir()
    edits = edits_of(Path(shutil.copy(original, source)))
    arguments = [*COMMAND, "build", source, "-o", scratch / "edited-site"]
    for name, edit in edits.items():
        yield f"again, after editing {name}", time_command(arguments, edit)


def previews(folder, scratch):
    """From saving a file until the server has the changed page, as an open page learns of it."""
    source = shutil.copytree(folder, scratch / "served")
    edits = edits_of(min(source.glob("*.cxt")))
    with subprocess.Popen([*COMMAND, "serve", source, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+/", server.stdout.readline())[0]

            def revision_after(seen):
                with urlopen(f"{address}.revision?{seen}") as answer:
                    return answer.read().decode()

            def wait_for(edit):
                time.sleep(0.5)
                seen, start = revision_after(""), time.perf_counter()
                edit()
                revision_after(seen)
                return time.perf_counter() - start

            for name in ("its note", "a view"):
                yield (
                    f"serve it: from saving {name.replace('its', 'a')}",
                    Timing(min(wait_for(edits[name]) for _ in range(4)), 0),
                )
        finally:
            server.terminate()


def sites(options, scratch):
    """Yield sources that have many contexts, or that use knowledge and comparisons, each with the name of its row."""
    (many := scratch / "many").mkdir()
    for number in range(300):
        workloads.uniform(10, 7, 0.4, [options.seed, number]).write(many / f"c{number}.cxt")
    yield "build one context of 10 × 7", many / "c0.cxt"
    yield "build 300 contexts of 10 × 7", many
    for height in (200, 10_000):
        (folder := scratch / f"table{height}").mkdir()
        (folder / "t.csv").write_text(workloads.many_valued(height, 8, options.seed, missing=0.05))
        yield f"build {height:,} rows of 9 columns with gaps", folder
        (folder / "t.yaml").write_text("comparisons: {classes: {by: class}}")
        yield "the same with a comparison", folder
        premise = ", ".join(f"c{j} = a" for j in range(7))
        (folder / "t.yaml").write_text(f"knowledge: ['{premise} -> c7 = a']")
        yield "the same with knowledge", folder


def everyday(options, scratch):
    """Build each table of a folder alone, and then all as one site. Those that stop with a question are passed over."""
    if not options.tables:
        return
    site, together, results = scratch / "site", scratch / "together", []
    together.mkdir()
    for path in sorted([*options.tables.glob("*.csv"), *options.tables.glob("*.txt")]):
        with suppress(subprocess.CalledProcessError):
            timing = timed_build(path, site, runs=2)
            results.append((timing.seconds, timing.megabytes, float(size_of(site))))
            shutil.copy(path, together)
    rows = [
        (name, *(f"{pick(column):.3g}" for column in zip(*results, strict=True)))
        for name, pick in (("median", median), ("most", max))
    ]
    whole = timed_build(together, site, runs=1)
    rows.append(("as one site", f"{whole.seconds:.3g}", f"{whole.megabytes:.0f}", size_of(site)))
    print_table("Everyday tables", [f"{len(results)} tables", "seconds", "MB", "output MB"], rows)


def commands(options, scratch):
    compileall.compile_dir(Path(fcareport.__file__).parent, quiet=1)  # As pip does when it installs.
    site = scratch / "site"
    script = options.folder and time_command([sys.executable, peers.__file__, options.folder], runs=5)

    def row(name, timing, output=""):
        ratio = f"{timing.seconds / script.seconds:.2f}" if script else ""
        return name, timing, ratio, f"{timing.megabytes:.0f}" if timing.megabytes else "", output

    def rows():
        if script:
            yield row("the script: concepts and dot", script)
            yield row(f"build {options.folder.name}", timed_build(options.folder, site, runs=5), size_of(site))
            yield row("again, nothing changed", time_command([*COMMAND, "build", options.folder, "-o", site]))
            yield from (row(*timed) for timed in previews(options.folder, scratch))
        for path in options.files:
            yield row(f"build {path.name}", timed_build(path, site, runs=2), size_of(site))
        if options.files:
            yield from (row(*timed) for timed in rebuilds(options.files[-1], scratch))
        yield from (
            row(name, timed_build(source, site, runs=2), size_of(site)) for name, source in sites(options, scratch)
        )
        fresh = {"NUMBA_CACHE_DIR": str(scratch / "kernels"), "TMPDIR": str(scratch)}
        yield row("build the examples, compiling the kernels", timed_build(EXAMPLES, site, runs=1, **fresh))
        yield row("build the examples", timed_build(EXAMPLES, site), size_of(site))
        yield row("verify them", time_command([*COMMAND, "verify", site]))
        yield row("check them", time_command([*COMMAND, "check", EXAMPLES]))
        yield row("bundle them as a zip", time_command([*COMMAND, "bundle", EXAMPLES, "-o", scratch / "all.zip"]))

    print_table("Commands", ["command", "time", "÷ script", "MB", "output MB"], rows())
