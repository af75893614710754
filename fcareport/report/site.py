"""From one source to its files, and the files that a site has once."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path, PurePosixPath

from jinja2 import Environment

from fcareport.analysis import Analysis
from fcareport.draw.saved import SavedLayout, parse_layout
from fcareport.limits import MAX_FILE_BYTES
from fcareport.loading import Loaded, Part, load
from fcareport.messages import InputError, located
from fcareport.prepare.dataset import Dataset
from fcareport.products import Entry, Product
from fcareport.report.environment import template_path
from fcareport.report.notes import Notes, render_notes
from fcareport.report.pages import render_report
from fcareport.report.provenance import Provenance
from fcareport.settings import SiteSettings
from fcareport.sources import Collection, Source, label_of
from fcareport.text import decode, read_bytes

SCRIPTS = ("common", "tables", "concept", "diagram", "explorer", "tester", "search", "start")


def source_product(source: Source, site: SiteSettings, environment: Environment) -> Product:
    loaded = load(source)
    product = Product(warnings=loaded.warnings)
    try:
        notes = render_notes(source.notes, source.root)
    except InputError as error:
        return Product(errors=[str(error)])
    _note(product, notes, source.root)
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
    analysis = Analysis(dataset, settings)
    rendered = render_report(
        analysis, provenance, notes, _layout(source, stem + suffix, source.path.stem + suffix), environment
    )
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


def _layout(source: Source, *names: str) -> SavedLayout | None:
    path = next((path for name in names for path in source.layouts if path.name == name), None)
    if path is None:
        return None
    try:
        return parse_layout(decode(read_bytes(path, MAX_FILE_BYTES))[0])
    except InputError as error:
        raise error.inside(label_of(path, source.root)) from None


def _note(product: Product, notes: Notes, root: Path) -> None:
    product.warnings += notes.warnings
    product.images += [label_of(image, root.resolve()) for image in notes.images]


def site_product(
    collection: Collection, entries: Sequence[Entry], errors: Sequence[str], environment: Environment
) -> Product:
    """The front page, the guide and the assets."""
    product = Product()
    try:
        notes = render_notes(collection.front_page, collection.root, "assets/")
    except InputError as error:
        notes, product.errors = Notes(), [str(error)]
    _note(product, notes, collection.root)
    in_order = sorted(entries, key=lambda entry: (entry.folder, entry.name.casefold(), entry.name))
    groups = [(folder, list(members)) for folder, members in groupby(in_order, lambda entry: entry.folder)]
    data = {
        "site": collection.site,
        "root": "",
        "notes": notes.html,
        "groups": groups,
        "errors": [*errors, *product.errors],
    }

    def template(name: str) -> bytes:
        return template_path(name, collection.templates).read_bytes()

    scripts = b"\n".join(template(f"scripts/{name}.js") for name in SCRIPTS)
    product.files = notes.files | {
        "index.html": environment.get_template("front.html.jinja").render(data).encode(),
        "guide.html": environment.get_template("guide.html.jinja").render(data).encode(),
        "assets/fcareport.css": template("assets/fcareport.css"),
        "assets/fcareport.js": b'(() => {\n"use strict";\n' + scripts + b"})();\n",
    }
    return product
