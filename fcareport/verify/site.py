"""Going through a site or a zip bundle, report by report."""

import csv
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import yaml

from fcareport.support.about import ATTACHMENTS, FILE_LIST
from fcareport.verify.case import Case
from fcareport.verify.checks import CHECKS, absent, key_paths, uncovered
from fcareport.verify.claims import FalseClaim, Unchecked, require
from fcareport.verify.downloads import DOWNLOADS
from fcareport.verify.drawings import check_drawing, drawn_lattices
from fcareport.verify.files import FileSet, open_files
from fcareport.verify.settings import check_settings_files, check_source

MALFORMED = (
    ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, StopIteration, EOFError,
    OSError, SyntaxError, csv.Error, yaml.YAMLError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip
NAMED_FILES = 5


@dataclass
class Verification:
    confirmed: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    false: list[str] = field(default_factory=list)
    """The first false claim of each report that has one, and the files that differ from their checksums."""


def verify(site: str | os.PathLike[str]) -> Verification:
    """Recheck every report.json with its downloads, and the checksum of every file. All holds if `false` is empty."""
    result, other_keys = Verification(), dict[str, None]()
    with open_files(Path(site)) as everything:
        listing = min((name for name in everything if name.split("/")[-1] == FILE_LIST), key=len, default="")
        prefix = listing.removesuffix(FILE_LIST)
        files, around = everything.inside(prefix), everything.inside(prefix.removesuffix("site/"))
        is_bundle = prefix.endswith("site/") and any(name.startswith(("sources/", "REBUILD.md")) for name in around)
        sources = around.inside("sources/") if is_bundle else None
        names = [name for name in files if name.split("/")[-1] == "report.json"]
        attached = [name for name in names if _is_attached(name, files)]
        names = [name for name in names if name not in attached]
        result.unchecked += [f"{prefix}{name}, which is an attachment, beyond its checksum." for name in attached]
        for name in names:
            with _blaming(prefix + name, result):
                case = Case(json.loads(files.read(name)), files.inside(name.removesuffix("report.json")))
                other_keys |= dict.fromkeys(_verify_report(prefix + name, case, sources, result))
        if listing:
            with _blaming(listing, result):
                _verify_checksums(files, prefix, result)
    if not names:
        result.false.append(f"{os.fspath(site)}: there is no report.json.")
        return result
    if not listing:
        result.unchecked.append(f"the checksums of the files, since there is no {FILE_LIST}.")
    if not is_bundle:
        result.unchecked.append("the checksums of the sources and the settings files, which only a zip bundle holds.")
    if other_keys:
        result.unchecked.append(f"these keys of report.json, which no check covers: {', '.join(other_keys)}.")
    result.unchecked.append(
        "how the sources were read, and what stands in the pages, in the labels and other formats of the figures, "
        "and in the LaTeX tables other than table.tex and arrows.tex."
    )
    return result


def _is_attached(report: str, files: FileSet) -> bool:
    """Return whether a report.json is an author's own file. A folder of contexts may have that name too."""
    return report.startswith(f"{ATTACHMENTS}/") and report.removesuffix("report.json") + "context.cxt" not in files


@contextmanager
def _blaming(name: str, result: Verification) -> Iterator[None]:
    try:
        yield
    except FalseClaim as claim:
        result.false.append(f"{name}: {claim}.")
    except MALFORMED as error:
        result.false.append(
            f"{name}: it or a file beside it is not well-formed ({type(error).__name__}: {error!s:.200})."
        )


def _verify_checksums(files: FileSet, prefix: str, result: Verification) -> None:
    promised = files.checksums()
    missing = [name for name in promised if name not in files]
    changed = [name for name, checksum in promised.items() if name in files and not files.has_checksum(name, checksum)]
    own = {*promised, FILE_LIST, "CNAME"}
    added = [name for name in files if name not in own and "/." not in f"/{name}"]
    for names, lines, text in (
        (missing, result.false, "listed, but missing"),
        (changed, result.false, "changed since the build"),
        (added, result.unchecked, "not listed, so not from the build"),
    ):
        if names:
            more = f" and {len(names) - NAMED_FILES:,} more" * (len(names) > NAMED_FILES)
            lines.append(f"{prefix}{FILE_LIST}: {text}: {', '.join(names[:NAMED_FILES])}{more}.")
    if not missing and not changed:
        result.confirmed.append(f"{prefix}{FILE_LIST}: confirmed the checksums of {len(promised):,} files.")


def _file_checks(name: str, case: Case, result: Verification) -> list[tuple[str, Callable[[], None]]]:
    """Return the checks of a report's downloads and diagrams. A data file that has none is noted as unchecked."""
    tasks: list[tuple[str, Callable[[], None]]] = []
    for file in dict.fromkeys(["context.cxt", *case.files]):
        if check := DOWNLOADS.get(file.removesuffix(".gz")):
            tasks.append(("data files", partial(check, case, file)))
        elif "/" not in file and file.removesuffix(".gz").endswith((".csv", ".cxt")):
            result.unchecked.append(f"{name}: {file}, which no check covers.")
    for file, lattice in drawn_lattices(case.report).items():
        if file in case.files:
            tasks.append(("lines of the diagrams", partial(check_drawing, case, file, lattice)))
    return tasks


def _verify_report(name: str, case: Case, sources: FileSet | None, result: Verification) -> list[str]:
    """Returns the keys that no check covers."""
    version = case.report["format"]
    require(version == 1, f"its format is {version}, and this version of fcareport knows format 1")
    paths = list(key_paths([case.report]))
    tasks: list[tuple[str, Callable[[], None]]] = []
    if sources is not None:
        tasks += [("source checksum", partial(check_source, case, sources))]
        tasks += [("settings", partial(check_settings_files, case, sources))]
    require("rows" in paths and "provenance" in paths, "it lacks its rows or its provenance")
    tasks += [(check.name, partial(check.run, case)) for check in CHECKS if check.key in paths]
    tasks += _file_checks(name, case, result)
    is_confirmed = dict.fromkeys((what for what, _ in tasks), True)
    for what, task in tasks:
        try:
            task()
        except Unchecked as reason:
            is_confirmed[what] = False
            if (line := f"{name}: {reason}.") not in result.unchecked:
                result.unchecked.append(line)
    if lacking := absent(case, paths):
        result.unchecked.append(f"{name}: these results, which it does not hold: {', '.join(lacking)}.")
    result.confirmed.append(f"{name}: confirmed {', '.join(what for what, whole in is_confirmed.items() if whole)}.")
    return uncovered(paths)
