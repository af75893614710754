"""The author's own images, which must lie inside the source folder."""

import base64
import os
import re
from pathlib import Path
from urllib.parse import unquote

from fcareport.project.paths import IMAGES, extension_of, label_of
from fcareport.report.notes.draft import Draft
from fcareport.report.notes.embeds import FIGURE, TABLE
from fcareport.report.notes.library import is_external
from fcareport.support.about import checksum
from fcareport.support.messages import InputError, quoted

MAX_IMAGE_BYTES, MAX_SVG_BYTES = 20_000_000, 300_000


def is_generated(draft: Draft, address: str) -> bool:
    """Return whether an image's address names a figure or a table of a report.

    A real image goes before a figure of the same name. Its path is recorded, in case one is put there later.
    """
    path = address.partition("#")[0]
    if is_external(address) or not path.endswith((FIGURE, TABLE)):
        return False
    if (file := _source_file(draft, address)) and path.endswith(FIGURE):
        draft.notes.read.setdefault(label_of(file, draft.root), "")
        return not os.path.isfile(file)  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
    return True


def publish_image(draft: Draft, address: str) -> str | None:
    """Return the address of an image on the site, or warn and return `None` if it has to be left out."""
    try:
        file = _source_file(draft, address)
        if not file or extension_of(file) not in IMAGES:
            raise InputError("it is no image inside the source folder. Copy it there.")
        if extension_of(file) == "svg":  # As a file of its own, an SVG could be opened directly and run scripts.
            return "data:image/svg+xml;base64," + base64.b64encode(draft.read(file, MAX_SVG_BYTES)).decode()
        data = draft.read(file, MAX_IMAGE_BYTES)
    except InputError as error:
        warn_left_out(draft, address, error.cause)
        return None
    name = f"assets/image-{checksum(data)[:16]}.{extension_of(file)}"
    draft.notes.files[name] = data
    return draft.resolver.way_to(name)


def warn_left_out(draft: Draft, address: str, cause: str) -> None:
    noun = "table" if address.partition("#")[0].endswith(TABLE) else "image"
    draft.warn(f"the {noun} {quoted(address)} is left out: {cause}", address)


def _source_file(draft: Draft, address: str) -> Path | None:
    """Return the file that an address names, or `None` if it leads out of the source folder."""
    path, root = unquote(re.split(r"[?#]", address)[0]), draft.root
    if is_external(address) or "\0" in path:
        return None
    file = Path(os.path.normpath(root / draft.resolver.label / ".." / path))
    is_inside = file.is_relative_to(root) and Path(os.path.realpath(file)).is_relative_to(root.resolve())
    return file if is_inside else None
