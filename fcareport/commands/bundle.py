"""Supplementary material: a zip with the site, its sources and the tool, or one HTML file."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fcareport.commands.build import BuildResult, build, no_context
from fcareport.commands.toolkit import Toolkit
from fcareport.output.archive import WHEEL, own_wheel, write_tree, write_whole, zipped
from fcareport.output.copies import Copies, Copy, PublicCopier, Role, WholeCopier
from fcareport.output.manifest import visible_files
from fcareport.output.public_data import gives_same_results
from fcareport.output.single_file import single_file
from fcareport.project.loading import Loaded, load, reading_once
from fcareport.project.paths import label_of
from fcareport.project.site_names import fold
from fcareport.project.sources import Collection, Source, find_sources
from fcareport.project.study_files import is_study
from fcareport.report.environment import make_environment
from fcareport.settings.files import read_values
from fcareport.support.about import versions
from fcareport.support.messages import InputError, UsageError


@dataclass(frozen=True)
class _Member:
    """A source that goes into the bundle."""

    original: Loaded
    name: str
    """The path of its copy."""
    copies: Copies
    """That copy and its companions."""


@reading_once()
def bundle(
    source: Path,
    output: Path,
    *,
    anonymous: bool = False,
    allowed: Sequence[str] = (),
    whole_sources: bool = False,
    jobs: int | None = None,
) -> BuildResult:
    """Write a bundle. Its site is built from the very copies that are bundled, so their checksums agree.

    A source with an error stays out, since nobody has seen what it would give away.
    """
    _check_output(output)
    is_zip, collection = output.suffix.lower() == ".zip", find_sources(source)
    # An HTML file holds no sources. It gives the checksums of the author's own, unless those could be traced.
    is_whole = whole_sources if is_zip else not anonymous
    copier = WholeCopier(collection) if is_whole else PublicCopier(collection)
    shared, (members, errors) = copier.site(), _gather(collection, copier)
    attached = _attached(collection, is_whole)
    warnings = collection.warnings + [line for member in members for line in member.original.warnings]
    remarks = collection.skipped + [line for member in members for line in member.original.remarks]
    if anonymous:
        from fcareport.output.anonymous.anonymiser import Anonymiser

        anonymiser = Anonymiser(list(collection.site_files.values()), allowed, _joined(shared, members).values())
        shared, attached = anonymiser.anonymous(shared), anonymiser.anonymous(attached)
        members = [replace(member, copies=anonymiser.anonymous(member.copies)) for member in members]
        remarks += anonymiser.changes()
        traces = anonymiser.remaining(_joined(shared, members) | attached)
        warnings += anonymiser.unread
        if traces:
            return BuildResult([], [], errors + traces, warnings, remarks)

    while members or collection.studies:
        copies = _joined(shared, members) | attached
        reported = [member.name for member in members] or [name for name in shared if is_study(Path(name))]
        target = "sources" if source.is_dir() else f"sources/{reported[0]}"
        result, site, complete = _build_copies(copies, target, members, jobs)
        # What was said of the originals is not said again of their copies.
        errors, warnings = (
            list(dict.fromkeys(lines)) for lines in (errors + result.errors, warnings + result.warnings)
        )
        built = [member for member in members if member.name in complete]
        if len(built) == len(members):
            environment = Toolkit.of(collection).environment
            data = (
                _zip(site, copies, target, is_whole)
                if is_zip
                else single_file(site, result.pages, environment, {item.name for item in collection.attachments})
            )
            write_whole(output, data)
            return replace(result, errors=errors, warnings=warnings, skipped=remarks)
        members = built
    return BuildResult([], [], errors or [no_context(source)], warnings, remarks)


def _check_output(output: Path) -> None:
    if output.suffix.lower() not in (".zip", ".html"):
        raise UsageError(f"{output}: the name of a bundle must end in .zip or .html.")
    if output.exists() and not _is_bundle(output):
        raise UsageError(f"{output} exists and is no bundle of fcareport's. Move it away, or choose another name.")


def _is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(400)
    return not head or head[30:40] == b"REBUILD.md" or b'<meta name="generator" content="fcareport' in head


def _gather(collection: Collection, copier: WholeCopier) -> tuple[list[_Member], list[str]]:
    members, errors = [], []
    for source in collection.sources:
        loaded = load(source)
        try:
            members.append(_Member(loaded, *copier.source(loaded)))
        except InputError as error:
            errors.append(str(error.inside(source.label)))
    return members, errors


def _attached(collection: Collection, is_whole: bool) -> Copies:
    """Return the attachments. Beside whole sources, their own settings must still say which columns they keep."""
    copies = {}
    for path in collection.attachment_settings if is_whole else ():
        label = label_of(path, collection.root)
        copies[label] = Copy(Role.SETTINGS, path.read_bytes(), label, read_values(path))
    return copies | {item.label: Copy(Role.ATTACHMENT, item.read(), item.label) for item in collection.attachments}


def _joined(shared: Copies, members: Sequence[_Member]) -> Copies:
    return shared | {name: copy for member in members for name, copy in member.copies.items()}


def _build_copies(
    copies: Copies, target: str, members: Sequence[_Member], jobs: int | None
) -> tuple[BuildResult, dict[str, bytes], set[str]]:
    """Build the copies. Return the result, the site's files, and the names of the copies that got all their reports."""
    with TemporaryDirectory() as folder:
        source, site = Path(folder, target), Path(folder, "site")
        write_tree(Path(folder, "sources"), {name: copy.data for name, copy in copies.items()})
        found = {fold(item.label): item for item in find_sources(source).sources}
        parts = {member.name: _read_back(member, found.get(fold(member.name))).parts for member in members}
        result = build(source, site, jobs)
        complete = {name for name in parts if all(part.name in result.contexts for part in parts[name])}
        return result, {name: (site / name).read_bytes() for name in sorted(visible_files(site))}, complete


def _read_back(member: _Member, copy: Source | None) -> Loaded:
    if copy and gives_same_results(member.original, loaded := load(copy)):
        return loaded
    raise InputError(
        "its copy for the bundle does not read the same, so no bundle was written. "
        "Save the table alone in a CSV file, or bundle the file as it is with --whole-sources.",
        file=member.original.source.label,
    )


def _zip(site: dict[str, bytes], copies: Copies, source: str, is_whole: bool) -> bytes:
    guide = make_environment({}).get_template("bundle/REBUILD.md.jinja")
    text = guide.render(
        wheel=WHEEL,
        libraries={name: number for name, number in versions().items() if name != "fcareport"},
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        source=source,
        is_whole=is_whole,
        studies=[name for name in copies if is_study(Path(name))],
    )
    figures = set(map(fold, site))
    used = {name: copy for name, copy in sorted(copies.items()) if not copy.figure or fold(copy.figure) in figures}
    return zipped(
        {"REBUILD.md": text.encode(), f"tool/{WHEEL}": own_wheel()}
        | {f"site/{name}": data for name, data in site.items()}
        | {f"sources/{name}": copy.data for name, copy in used.items()}
    )
