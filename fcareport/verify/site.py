"""Going through a site or a zip bundle, report by report."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from fcareport.support.about import FILE_LIST
from fcareport.support.messages import UsageError
from fcareport.verify.claims import FalseClaim, Table, Unchecked, require
from fcareport.verify.implications import check_completeness, check_implications, check_pseudo_intents
from fcareport.verify.lattice import check_arrows, check_concepts, check_covers, check_irreducibles, check_stability
from fcareport.verify.reducts import check_decision, check_granular, check_reduction

LARGEST_FILE = 1_000_000_000
CHECKS: dict[str, Callable[[dict[str, Any], Table], None]] = {
    "concepts": check_concepts,
    "covers": check_covers,
    "arrows": check_arrows,
    "irreducibles": check_irreducibles,
    "stability": check_stability,
    "reducts": check_reduction,
    "implications": check_implications,
    "pseudo-intents": check_pseudo_intents,
    "completeness of the basis": check_completeness,
}
DECISION_CHECKS = {"decision reducts and rules": check_decision, "granular reducts": check_granular}
BEYOND = ("downsets", "topology", "association", "completion", "graded", "scaling")


@dataclass
class Verdict:
    confirmed: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    false: list[str] = field(default_factory=list)
    """The first false claim of each report that has one."""


Files = dict[str, Callable[[], bytes]]


@contextmanager
def _files(site: Path) -> Iterator[Files]:
    if site.is_dir():
        yield {path.relative_to(site).as_posix(): path.read_bytes for path in site.rglob("*") if path.is_file()}
    elif zipfile.is_zipfile(site):
        with zipfile.ZipFile(site) as archive:

            def reader(entry: zipfile.ZipInfo) -> Callable[[], bytes]:
                def read() -> bytes:
                    require(
                        entry.file_size <= LARGEST_FILE, f"{entry.filename} unpacks to more than {LARGEST_FILE:,} bytes"
                    )
                    return archive.open(entry).read(entry.file_size + 1)

                return read

            yield {entry.filename: reader(entry) for entry in archive.infolist()}
    else:
        raise UsageError(f"{site} is neither a folder nor a zip file. Name a built site or a zip bundle.")


def verify(site: str | os.PathLike[str]) -> Verdict:
    """Recheck every report.json. The claims hold if `false` is empty."""
    verdict, beyond = Verdict(), set()
    with _files(Path(site)) as files:
        listing = min((name for name in files if name.endswith(FILE_LIST)), key=len, default="")
        prefix = listing.removesuffix(FILE_LIST)
        promised = (
            [prefix + line[66:] for line in files[listing]().decode(errors="replace").split("\n")] if listing else []
        )
        sources = prefix.removesuffix("site/") + "sources/"
        has_sources = prefix.endswith("site/") and any(
            name.startswith(sources) or name.endswith("REBUILD.md") for name in files
        )
        names = {name for name in [*files, *promised] if Path(name).name == "report.json" and name.startswith(prefix)}
        for name in sorted(names):
            try:
                require(name in files, "the file is missing")
                report = json.loads(files[name]())
                beyond |= report.keys() & BEYOND
                _verify_report(name, report, files, sources if has_sources else None, verdict)
            except FalseClaim as claim:
                verdict.false.append(f"{name}: {claim}.")
            except (
                ValueError,
                LookupError,
                TypeError,
                AttributeError,
                RecursionError,
                zipfile.BadZipFile,
                zlib.error,
            ) as error:
                verdict.false.append(f"{name}: it is not a well-formed report ({type(error).__name__}: {error}).")
    if not names:
        verdict.false.append(f"{os.fspath(site)}: there is no report.json.")
    elif not has_sources:
        verdict.unchecked.append("the checksums of the sources, which only a zip bundle holds.")
    if names:
        verdict.unchecked.append(
            f"how the sources were read, the pages, and the sections {', '.join(sorted(beyond)) or 'beyond these'}."
        )
    return verdict


def _verify_report(name: str, report: dict[str, Any], files: Files, sources: str | None, verdict: Verdict) -> None:
    require(report["format"] == 1, f"its format is {report['format']}, and this version of fcareport knows format 1")
    folder, working, done = name.removesuffix("report.json"), report.get("working", report), ["rows"]
    _check_rows(report, files, folder + "context.cxt")
    if "working" in report or folder + "working.cxt" in files:
        _check_rows(working, files, folder + "working.cxt")
    require(not any("?" in row for row in working["rows"]), "the working context has unknown cells")
    if "decision" in report or folder + "decisions.cxt" in files:
        _check_rows(report["decision"] | {"objects": working["objects"]}, files, folder + "decisions.cxt")
    if sources is not None:
        source = sources + report["provenance"]["source"]
        require(source in files, f"{source} is missing")
        require(sha256(files[source]()).hexdigest() == report["provenance"]["sha256"], f"{source} has another checksum")
        done.append("source checksum")
    table = Table(working["rows"], len(working["attributes"]))
    for what, check in (CHECKS | DECISION_CHECKS if "decision" in report else CHECKS).items():
        try:
            check(report, table)
            done.append(what)
        except Unchecked as reason:
            if (line := f"{name}: {reason}.") not in verdict.unchecked:
                verdict.unchecked.append(line)
    verdict.confirmed.append(f"{name}: confirmed {', '.join(done)}.")


def _check_rows(part: dict[str, Any], files: Files, name: str) -> None:
    require(name in files, f"{name} is missing")
    lines, height, width = (
        files[name]().decode().replace("\r\n", "\n").split("\n"),
        len(part["objects"]),
        len(part["attributes"]),
    )
    require(lines[2:4] == [str(height), str(width)], f"the numbers of objects and attributes differ from {name}")
    require(lines[5 : 5 + height + width] == part["objects"] + part["attributes"], f"the names differ from {name}")
    require(len(part["rows"]) == height, f"there are {len(part['rows'])} rows for {height} objects")
    for g, row in enumerate(part["rows"]):
        require(row == lines[5 + height + width + g] and len(row) == width, f"row {g} differs from {name}")
