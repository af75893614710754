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
from typing import Any

import msgspec
import yaml

from fcareport.schema import FORMAT, ReportData
from fcareport.support.about import ATTACHMENTS, FILE_LIST
from fcareport.verify.case import Case
from fcareport.verify.checks import CHECKS, key_paths, not_written, uncovered
from fcareport.verify.claims import FalseClaim, NotWritten, Unchecked, require
from fcareport.verify.downloads import DOWNLOADS
from fcareport.verify.drawings import check_drawing, drawn_lattices
from fcareport.verify.files import FileSet, open_files
from fcareport.verify.settings import check_settings_files, check_source
from fcareport.verify.studies import NOT_CHECKED, study_checks

MALFORMED = (
    ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, StopIteration, EOFError,
    OSError, SyntaxError, csv.Error, yaml.YAMLError, zipfile.BadZipFile, zlib.error, msgspec.MsgspecError,
)  # fmt: skip
MOST_NAMES = 5

Task = tuple[str, Callable[[], None]]
"""What a check is called, and the call that makes it."""


@dataclass
class Verification:
    confirmed: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    false: list[str] = field(default_factory=list)
    """The first false claim of each report that has one, and the files that differ from their checksums."""


def verify(site: str | os.PathLike[str]) -> Verification:
    """Recheck every report.json with its downloads, and the checksum of every file. All holds if `false` is empty."""
    result = Verification()
    other_keys: dict[str, None] = {}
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
                document, folder = _read_report(files.read(name)), files.inside(name.removesuffix("report.json"))
                if "study" in document:
                    _run_checks(prefix + name, list(study_checks(document, folder, sources)), [], result)
                    result.unchecked.append(f"{prefix}{name}: {NOT_CHECKED}.")
                    continue
                case, paths = Case(msgspec.convert(document, ReportData), folder), list(key_paths([document]))
                _verify_report(prefix + name, case, paths, sources, result)
                other_keys |= dict.fromkeys(uncovered(paths))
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
    return report.startswith(f"{ATTACHMENTS}/") and not _has_context_file(files, report.removesuffix("report.json"))


def _has_context_file(files: FileSet, folder: str = "") -> bool:
    return f"{folder}context.cxt" in files or f"{folder}context.cxt.gz" in files


@contextmanager
def _blaming(name: str, result: Verification) -> Iterator[None]:
    """Record a false claim, or an error from reading a broken file, as a fault of the file with this name."""
    try:
        yield
    except FalseClaim as claim:
        result.false.append(f"{name}: {claim}.")
    except MALFORMED as error:
        result.false.append(
            f"{name}: it or a file beside it is not well-formed ({type(error).__name__}: {error!s:.200})."
        )


def _first_few(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
    return ", ".join(names[:MOST_NAMES]) + more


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
            lines.append(f"{prefix}{FILE_LIST}: {text}: {_first_few(names)}.")
    if not missing and not changed:
        result.confirmed.append(f"{prefix}{FILE_LIST}: confirmed the checksums of {len(promised):,} files.")


def _file_checks(name: str, case: Case, result: Verification) -> list[Task]:
    """Return the checks of a report's downloads and diagrams. A data file that has none is noted as unchecked."""
    tasks: list[Task] = []
    require(_has_context_file(case.files), "context.cxt is missing")
    for file in case.files:
        if check := DOWNLOADS.get(file.removesuffix(".gz")):
            tasks.append(("data files", partial(check, case, file)))
        elif "/" not in file and file.removesuffix(".gz").endswith((".csv", ".cxt")):
            result.unchecked.append(f"{name}: {file}, which no check covers.")
    for file, lattice in drawn_lattices(case.report).items():
        if file in case.files:
            tasks.append(("lines of the diagrams", partial(check_drawing, case, file, lattice)))
    return tasks


def _read_report(data: bytes) -> Any:
    """Return the JSON of a report on a context or on a study."""
    document = json.loads(data)
    version = document["format"]
    require(version == FORMAT, f"its format is {version}, and this version of fcareport knows format {FORMAT}")
    has_data = "rows" in document or "study" in document
    require(has_data and "provenance" in document, "it lacks its rows or its provenance")
    require(not ("rows" in document and "study" in document), "it has both rows and a study")
    return document


def _verify_report(name: str, case: Case, paths: list[str], sources: FileSet | None, result: Verification) -> None:
    """Make every check that applies to a report, and add the outcome to the result."""
    tasks: list[Task] = []
    if sources is not None:
        tasks.append(("source checksum", partial(check_source, case, sources)))
        tasks.append(("settings", partial(check_settings_files, case, sources)))
    tasks += [(check.name, partial(check.run, case)) for check in CHECKS if check.key in paths]
    tasks += _file_checks(name, case, result)
    _run_checks(name, tasks, not_written(case, paths), result)


def _run_checks(name: str, tasks: list[Task], unwritten: list[str], result: Verification) -> None:
    """Make the checks of one report, and add the outcome to the result."""
    unconfirmed, lacking_input = set(), []
    for what, task in tasks:
        try:
            task()
        except NotWritten:
            unconfirmed.add(what)
            lacking_input.append(what)
        except Unchecked as reason:
            unconfirmed.add(what)
            if (line := f"{name}: {reason}.") not in result.unchecked:
                result.unchecked.append(line)
    if line := _say_not_written(unwritten, lacking_input):
        result.unchecked.append(f"{name}: {line}.")
    confirmed = dict.fromkeys(what for what, _ in tasks if what not in unconfirmed)
    result.confirmed.append(f"{name}: confirmed {', '.join(confirmed)}.")


def _say_not_written(results: list[str], checks: list[str]) -> str:
    """Return one line on the results that were not written and the checks that need them. It may be empty."""
    parts = []
    if results:
        parts.append(f"not written: {_first_few(results)}")
    if checks:
        parts.append(f"for lack of these, not confirmed: {', '.join(dict.fromkeys(checks))}")
    return "; ".join(parts)
