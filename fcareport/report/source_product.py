"""From one source to its files."""

from pathlib import Path, PurePosixPath

from jinja2 import Environment

from fcareport.analysis.analysis import Analysis
from fcareport.draw.diagrams.saved import SavedLayout, parse_layout
from fcareport.project.loading import Loaded, Part, load
from fcareport.project.sources import Source, label_of
from fcareport.reading.dataset import Dataset
from fcareport.report.notes import Notes, render_notes
from fcareport.report.pages import render_report
from fcareport.report.products import Entry, Product
from fcareport.report.provenance import Provenance
from fcareport.settings.site import SiteSettings
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, located
from fcareport.support.text import decode, read_bytes


def source_product(source: Source, site: SiteSettings, environment: Environment) -> Product:
    loaded = load(source)
    product = Product()
    try:
        notes = render_notes(source.notes, source.root)
    except InputError as error:
        return Product(errors=[str(error)])
    product.warnings, product.images = loaded.warnings + notes.warnings, notes.images
    for part in loaded.parts:
        try:
            if isinstance(part.content, InputError):
                raise part.content
            _add_report(product, loaded, part, part.content, notes, site, environment)
        except InputError as error:
            product.errors.append(str(error.inside(source.label, part.title and f"sheet {part.title}")))
    return product


def _add_report(
    product: Product,
    loaded: Loaded,
    part: Part,
    dataset: Dataset,
    notes: Notes,
    site: SiteSettings,
    environment: Environment,
) -> None:
    source, settings = loaded.source, loaded.settings
    stem = PurePosixPath(source.name).name
    title = (settings.title or dataset.title or stem) + (f": {part.title}" if part.title else "")
    suffix = part.name.removeprefix(source.name).replace("/", ".") + ".layout.json"
    provenance = Provenance(part.name, title, source.label, loaded.checksum, settings, site, stem + suffix)
    saved = [path for name in (stem, source.path.stem) for path in source.layouts if path.name == name + suffix]
    layout = read_layout(saved[0], source.root) if saved else None
    analysis = Analysis(dataset, settings)
    rendered = render_report(analysis, provenance, notes, layout, environment)
    product.files |= {f"{part.name}/{name}": data for name, data in rendered.files.items()}
    product.warnings += [located(source.label, "", text) for text in rendered.warnings]
    size = len(analysis.context.objects), len(analysis.context.attributes)
    concepts = None if analysis.lattice is None else len(analysis.lattice)
    folder = source.name.rpartition("/")[0]
    withholds = any(notice.withholds for notice in dataset.notices)
    has_thumbnail = "thumbnail.svg" in rendered.files
    product.entries.append(
        Entry(part.name, folder, title, settings.description, dataset.kind, *size, concepts, has_thumbnail, withholds)
    )


def read_layout(path: Path, root: Path) -> SavedLayout:
    try:
        return parse_layout(decode(read_bytes(path, MAX_FILE_BYTES))[0])
    except InputError as error:
        raise error.inside(label_of(path, root)) from None
