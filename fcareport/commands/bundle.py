"""Supplementary material: a zip with the site, its sources and the tool, or one HTML file."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fcareport.commands.build import BuildResult, build, no_context
from fcareport.output.archive import WHEEL, own_wheel, write_tree, write_whole, zipped
from fcareport.output.copies import Copies, PublicCopier, WholeCopier
from fcareport.output.manifest import visible_files
from fcareport.output.public_data import gives_same_results
from fcareport.output.single_file import single_file
from fcareport.project.loading import Loaded, load
from fcareport.project.site_names import fold
from fcareport.project.sources import Collection, find_sources
from fcareport.report.environment import make_environment
from fcareport.support.about import versions
from fcareport.support.messages import InputError, UsageError


@dataclass
class _Gathered:
    copies: Copies
    originals: dict[str, Loaded] = field(default_factory=dict)
    """Each good source, by the path of its copy."""
    errors: list[str] = field(default_factory=list)


def bundle(
    source: Path,
    output: Path,
    *,
    anonymous: bool = False,
    allowed: Sequence[str] = (),
    whole_sources: bool = False,
    jobs: int | None = None,
) -> BuildResult:
    """The site is built from the very copies that are bundled, so their checksums agree."""
    _check_output(output)
    is_zip, collection = output.suffix.lower() == ".zip", find_sources(source)
    # An HTML file holds no sources. It gives the checksums of the author's own, unless those could be traced.
    is_whole = whole_sources if is_zip else not anonymous
    gathered = _gather(collection, WholeCopier(collection) if is_whole else PublicCopier(collection))
    warnings = collection.warnings + [line for loaded in gathered.originals.values() for line in loaded.warnings]
    outcome = BuildResult([], [], gathered.errors, warnings, collection.skipped)
    if not gathered.originals:
        return replace(outcome, errors=gathered.errors or [no_context(source)])
    copies = gathered.copies
    if anonymous:
        from fcareport.output.anonymous.anonymiser import Anonymiser

        anonymiser = Anonymiser(list(collection.site_files.values()), allowed)
        copies = {name: anonymiser.anonymous(name, copy) for name, copy in copies.items()}
        outcome = replace(outcome, skipped=outcome.skipped + anonymiser.changes())
        if traces := anonymiser.remaining(copies):
            return replace(outcome, errors=outcome.errors + traces)

    target = "sources" if source.is_dir() else f"sources/{next(iter(gathered.originals))}"
    with TemporaryDirectory() as folder:
        write_tree(Path(folder, "sources"), {name: copy.data for name, copy in copies.items()})
        if not is_whole:
            _check_copies(find_sources(Path(folder, target)), gathered.originals)
        result = build(Path(folder, target), Path(folder, "site"), jobs)
        site = {name: Path(folder, "site", name).read_bytes() for name in sorted(visible_files(Path(folder, "site")))}
    # What was said of the originals is not said again of their copies.
    later = [line for line in result.warnings if line not in warnings]
    result = replace(result, errors=outcome.errors + result.errors, warnings=warnings + later, skipped=outcome.skipped)
    if result.contexts and is_zip:
        write_whole(output, _zip(site, copies, target, is_whole))
    elif result.contexts:
        write_whole(output, single_file(site))
    return result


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


def _gather(collection: Collection, copier: WholeCopier) -> _Gathered:
    """A source with an error stays out, since nobody has seen what it would give away."""
    gathered = _Gathered(copier.site())
    for source in collection.sources:
        try:
            name, copies = copier.source(loaded := load(source))
        except InputError as error:
            gathered.errors.append(str(error.inside(source.label)))
        else:
            gathered.originals[name] = loaded
            gathered.copies |= copies
    return gathered


def _check_copies(copied: Collection, originals: dict[str, Loaded]) -> None:
    found = {fold(source.label): source for source in copied.sources}
    for name, original in originals.items():
        copy = found.get(fold(name))
        if copy is None or not gives_same_results(original, load(copy)):
            raise InputError(
                "a copy with only what the site shows does not read the same, so no bundle was written. "
                "Save the table alone in a CSV file, or bundle the file as it is with --whole-sources.",
                file=original.source.label,
            )


def _zip(site: dict[str, bytes], copies: Copies, source: str, is_whole: bool) -> bytes:
    guide = make_environment({}).get_template("bundle/REBUILD.md.jinja")
    text = guide.render(
        wheel=WHEEL,
        libraries={name: number for name, number in versions().items() if name != "fcareport"},
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        source=source,
        is_whole=is_whole,
    )
    figures = set(map(fold, site))
    used = {name: copy for name, copy in sorted(copies.items()) if not copy.figure or fold(copy.figure) in figures}
    return zipped(
        {"REBUILD.md": text.encode(), f"tool/{WHEEL}": own_wheel()}
        | {f"site/{name}": data for name, data in site.items()}
        | {f"sources/{name}": copy.data for name, copy in used.items()}
    )
