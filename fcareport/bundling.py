"""Supplementary material: a zip with the site, its sources and the tool, or one HTML file."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fcareport.about import versions
from fcareport.building import BuildResult, build
from fcareport.formats.detect import is_workbook
from fcareport.limits import MAX_FILE_BYTES
from fcareport.messages import InputError, UsageError
from fcareport.output.anonymous import Anonymiser, workbook_without_metadata
from fcareport.output.archive import WHEEL, own_wheel, write_tree, write_whole, zipped
from fcareport.output.manifest import visible_files
from fcareport.output.single_file import single_file
from fcareport.report.environment import make_environment
from fcareport.report.notes import render_notes
from fcareport.sources import Collection, find_sources, label_of
from fcareport.text import read_bytes


def bundle(source: Path, output: Path, anonymous: bool = False, jobs: int | None = None) -> BuildResult:
    """The site is built from the very copies that are bundled, so their checksums agree."""
    kind = output.suffix.lower()
    if kind not in (".zip", ".html"):
        raise UsageError(f"{output}: the name of a bundle must end in .zip or .html.")
    collection = find_sources(source)
    if output.exists() and not _is_bundle(output):
        raise UsageError(f"{output} exists and is no bundle of fcareport's. Move it away, or choose another name.")
    sources, warnings = _source_files(collection, Anonymiser(collection.site) if anonymous else None)
    target = "sources" if source.is_dir() else f"sources/{source.name}"
    with TemporaryDirectory() as folder:
        Path(folder, "sources").mkdir()
        write_tree(Path(folder, "sources"), sources)
        result = build(Path(folder, target), Path(folder, "site"), jobs)
        if not result.contexts:
            return replace(
                result, errors=[error.replace(str(Path(folder, target)), str(source)) for error in result.errors]
            )
        site = {name: Path(folder, "site", name).read_bytes() for name in sorted(visible_files(Path(folder, "site")))}

    if kind == ".html":
        write_whole(output, single_file(site))
    else:
        libraries = {name: number for name, number in versions().items() if name != "fcareport"}
        guide = (
            make_environment({})
            .get_template("bundle/REBUILD.md.jinja")
            .render(wheel=WHEEL, libraries=libraries, source=target)
        )
        files = {"REBUILD.md": guide.encode(), f"tool/{WHEEL}": own_wheel()}
        files |= {f"site/{name}": data for name, data in site.items()} | {
            f"sources/{name}": data for name, data in sources.items()
        }
        write_whole(output, zipped(files))
        warnings += [
            f"{name}: the zip holds the source whole, with what the site leaves out as ignored or hidden. "
            "To keep that private, delete it from the file or bundle as .html."
            for name in result.withholding
        ]
    return replace(result, warnings=warnings + result.warnings, skipped=collection.skipped)


def _is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(400)
    return not head or head[30:40] == b"REBUILD.md" or b'<meta name="generator" content="fcareport' in head


def _source_files(collection: Collection, anonymiser: Anonymiser | None) -> tuple[dict[str, bytes], list[str]]:
    """Only what the build uses, and where an author's name remains in it."""
    root, files = collection.root, {}
    settings = {path for path in (collection.site_settings, *(item.settings for item in collection.sources)) if path}
    notes = {path for path in (collection.front_page, *(item.notes for item in collection.sources)) if path}
    images = {
        root / label_of(image, root.resolve())
        for path in notes
        for image in render_notes(path, root).images
        if image.is_file()
    }
    for path in settings | notes | images | {path for item in collection.sources for path in item.files}:
        try:
            data = read_bytes(path, MAX_FILE_BYTES)
            if anonymiser and path in settings:
                data = anonymiser.settings(path)
            elif anonymiser and path in notes:
                data = anonymiser.notes(data)
            elif anonymiser and is_workbook(data):
                data = workbook_without_metadata(data)
        except InputError as error:
            raise error.inside(label_of(path, root)) from None
        files[label_of(path, root)] = data
    files |= {f"templates/{name}": path.read_bytes() for name, path in collection.templates.items()}
    files = dict(sorted(files.items()))
    if not anonymiser:
        return files, []
    # Line numbers must be those of the author's own file, and settings were written anew.
    mentions = [
        line
        for name, data in files.items()
        for line in islice(anonymiser.mentions(name, data, root / name not in settings), 10)
    ]
    return files, mentions
