"""The same picture without its metadata: author, camera, place, comments and the paths that an editor leaves."""

import base64
import io
import re
from typing import Any
from xml.etree import ElementTree

from defusedxml.ElementTree import fromstring
from PIL import ExifTags, Image

from fcareport.support.messages import InputError

_KEPT_INFO = ("transparency", "duration", "loop", "background")
"""The entries of Pillow's `info` that affect how the picture looks."""
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING_NAMESPACES = ("", _SVG, _XLINK, "http://www.w3.org/XML/1998/namespace", "http://www.w3.org/1999/xhtml")
_EMBEDDED = re.compile(r"(data:image/(png|jpe?g|gif|webp|svg)[^,]*;base64,)(.*)", re.DOTALL)


def image_without_metadata(data: bytes, extension: str) -> bytes:
    try:
        return _plain_svg(data) if extension == "svg" else _plain_pixels(data)
    except (OSError, ValueError, KeyError, SyntaxError, Image.DecompressionBombError):
        raise InputError("the metadata of this image cannot be removed. Save it again as PNG or plain SVG.") from None


def _plain_pixels(data: bytes) -> bytes:
    with Image.open(io.BytesIO(data)) as image:
        options: dict[str, Any] = {"format": image.format, "lossless": True}
        if image.format in ("JPEG", "MPO"):
            options = {"format": "JPEG", "quality": "keep" if image.format == "JPEG" else 95}
        elif getattr(image, "is_animated", False):
            options["save_all"] = True
        if orientation := image.getexif().get(ExifTags.Base.Orientation):
            options["exif"] = Image.Exif()
            options["exif"][ExifTags.Base.Orientation] = orientation
        image.info = {key: value for key, value in image.info.items() if key in _KEPT_INFO}
        out = io.BytesIO()
        image.save(out, comment=b"", **options)
    return out.getvalue()


def _is_drawn(name: str) -> bool:
    """Return whether an element or attribute is part of the drawing. Editors keep theirs in other namespaces."""
    namespace, _, local = name.lstrip("{").rpartition("}")
    is_remark = local in ("metadata", "title", "desc", "content") or local.startswith("data-")
    return namespace in _DRAWING_NAMESPACES and not is_remark


def _plain_svg(data: bytes) -> bytes:
    """Return an SVG with only what is drawn."""
    root = fromstring(data)  # This leaves out comments.
    for element in root.iter():
        for child in [child for child in element if not _is_drawn(child.tag)]:
            _remove(child, element)
        element.attrib = {name: value for name, value in element.attrib.items() if _is_drawn(name)}
        for name in {"href", f"{{{_XLINK}}}href"} & element.attrib.keys():
            if embedded := _EMBEDDED.fullmatch(element.attrib[name]):
                picture = image_without_metadata(base64.b64decode(embedded[3]), embedded[2])
                element.set(name, embedded[1] + base64.b64encode(picture).decode())
            elif element.attrib[name].startswith("data:"):
                raise ValueError("an embedded file that cannot be cleaned")
            elif not element.attrib[name].startswith("#"):  # An image loads no other file anyway.
                del element.attrib[name]
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", _XLINK)
    return ElementTree.tostring(root, "unicode").encode()


def _remove(child: ElementTree.Element, parent: ElementTree.Element) -> None:
    """Remove an element, and leave the text after it in its place."""
    if place := list(parent).index(child):
        parent[place - 1].tail = (parent[place - 1].tail or "") + (child.tail or "")
    else:
        parent.text = (parent.text or "") + (child.tail or "")
    parent.remove(child)


def svg_text(data: bytes) -> str:
    """Return the words in a drawing, and the names of its parts."""
    root = fromstring(data)
    return " ".join([*root.itertext(), *(element.get("id", "") for element in root.iter())])
