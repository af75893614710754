"""The files that a site has once: the front page, the guide and the assets."""

from collections.abc import Sequence
from itertools import groupby

from jinja2 import Environment

from fcareport.project.sources import Collection
from fcareport.report.environment import template_path
from fcareport.report.notes import Notes, render_notes
from fcareport.report.products import Entry, Product
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError

FIRST_SCRIPT, LAST_SCRIPT = "scripts/common.js", "scripts/start.js"


def _own(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.name}" for path in (TEMPLATES / folder).iterdir())


def front_product(
    collection: Collection, entries: Sequence[Entry], errors: Sequence[str], environment: Environment
) -> Product:
    product = Product()
    try:
        notes = render_notes(collection.front_page, collection.root, "assets/")
    except InputError as error:
        notes, product.errors = Notes(), [str(error)]
    product.warnings, product.images = notes.warnings, notes.images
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

    in_turn = sorted(_own("scripts"), key=lambda name: (name != FIRST_SCRIPT, name == LAST_SCRIPT))
    scripts = b"\n".join(map(template, in_turn))
    product.files = notes.files | {
        "index.html": environment.get_template("front.html.jinja").render(data).encode(),
        "guide.html": environment.get_template("guide.html.jinja").render(data).encode(),
        "assets/fcareport.css": b"\n".join(map(template, [*_own("styles"), "assets/fcareport.css"])),
        "assets/fcareport.js": b'(() => {\n"use strict";\n' + scripts + b"})();\n",
    }
    return product
