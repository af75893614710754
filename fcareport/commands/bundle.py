"""Supplementary material: a zip with the site, its sources and the tool, or one HTML file."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from fcareport.commands.build import BuildResult, build, no_context
from fcareport.commands.check import check_companions
from fcareport.output.anonymous import Anonymiser, workbook_without_metadata
from fcareport.output.archive import WHEEL, own_wheel, write_tree, write_whole, zipped
from fcareport.output.manifest import visible_files
from fcareport.output.single_file import single_file
from fcareport.project.loading import load
from fcareport.project.paths import label_of
from fcareport.project.sources import Collection, Source, find_sources
from fcareport.reading.formats.detect import is_workbook
from fcareport.report.environment import make_environment
from fcareport.report.notes import render_notes
from fcareport.support.about import versions
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, UsageError
from fcareport.support.text import read_bytes


def bundle(source: Path, output: Path, anonymous: bool = False, jobs: int | None = None) -> BuildResult:
    """The site is built from the very copies that are bundled, so their checksums agree."""
    kind = output.suffix.lower()
    if kind not in (".zip", ".html"):
        raise UsageError(f"{output}: the name of a bundle must end in .zip or .html.")
    collection = find_sources(source)
    if output.exists() and not _is_bundle(output):
        raise UsageError(f"{output} exists and is no bundle of fcareport's. Move it away, or choose another name.")
    copies = _Copies(collection, Anonymiser(collection.site) if anonymous else None)
    sources, warnings = dict(sorted(copies.files.items())), copies.mentions()
    if not copies.sources:
        return BuildResult([], [], copies.errors or [no_context(source)], collection.warnings, collection.skipped)
    target = "sources" if source.is_dir() else f"sources/{source.name}"
    with TemporaryDirectory() as folder:
        Path(folder, "sources").mkdir()
        write_tree(Path(folder, "sources"), sources)
        result = build(Path(folder, target), Path(folder, "site"), jobs)
        if not result.contexts:
            return result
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
    return replace(
        result, errors=copies.errors + result.errors, warnings=warnings + result.warnings, skipped=collection.skipped
    )


def _is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(400)
    return not head or head[30:40] == b"REBUILD.md" or b'<meta name="generator" content="fcareport' in head


class _Copies:
    """What the build uses. A source with an error stays out, since nobody has seen what it would give away."""

    def __init__(self, collection: Collection, anonymiser: Anonymiser | None) -> None:
        self.root, self.anonymiser = collection.root, anonymiser
        self.files = {f"templates/{name}": path.read_bytes() for name, path in collection.templates.items()}
        self.files |= self._copied(collection.site_settings, collection.front_page)
        self.sources: list[Source] = []
        self.errors: list[str] = []
        for source in collection.sources:
            try:
                self._add(source)
            except InputError as error:
                self.errors.append(str(error))

    def _add(self, source: Source) -> None:
        failures = [part.content for part in load(source).parts if isinstance(part.content, InputError)]
        if failures:
            raise failures[0]
        check_companions(source)
        self.files |= self._copied(source.settings, source.notes, source.path, *source.layouts)
        self.sources.append(source)

    def _copied(self, settings: Path | None, notes: Path | None, *others: Path) -> dict[str, bytes]:
        images = [self.root / image for image in render_notes(notes, self.root).images]
        files = {}
        for path in filter(None, [settings, notes, *others, *filter(Path.is_file, images)]):
            try:
                data = read_bytes(path, MAX_FILE_BYTES)
                if self.anonymiser and path == settings:
                    data = self.anonymiser.settings(path)
                elif self.anonymiser and path == notes:
                    data = self.anonymiser.notes(data)
                elif self.anonymiser and is_workbook(data):
                    data = workbook_without_metadata(data)
            except InputError as error:
                raise error.inside(label_of(path, self.root)) from None
            files[label_of(path, self.root)] = data
        return files

    def mentions(self) -> list[str]:
        """Where something that identifies the authors remains."""
        anonymiser, files = self.anonymiser, sorted(self.files.items())
        return (
            [line for name, data in files for line in islice(anonymiser.mentions(name, data), 10)] if anonymiser else []
        )
