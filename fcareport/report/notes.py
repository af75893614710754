"""An author's Markdown as safe HTML, with tables, mathematics as MathML, and images from the source folder."""

import base64
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import markdown
import nh3
from latex2mathml.converter import convert
from markdown.inlinepatterns import InlineProcessor
from markupsafe import Markup, escape

from fcareport.project.sources import IMAGES, extension_of, label_of
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES
from fcareport.support.messages import InputError, located, quoted
from fcareport.support.text import decode, read_bytes

MAX_IMAGE_BYTES, MAX_SVG_BYTES = 20_000_000, 300_000
_MATH = r"(?<!\\)\$\$(?P<block>[^$]+)\$\$|(?<![\\$])\$(?P<inline>[^\s$](?:[^$]*?[^\s\\$])?)\$(?!\d)"
_MATH_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac", "msqrt", "mroot",
    "mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded", "mphantom", "menclose",
}  # fmt: skip
_MATH_ATTRIBUTES = {
    "display",
    "mathvariant",
    "stretchy",
    "fence",
    "accent",
    "width",
    "linethickness",
    "columnalign",
    "form",
}


@dataclass
class Notes:
    html: Markup = field(default_factory=Markup)
    files: dict[str, bytes] = field(default_factory=dict)
    """Images, named by their content."""
    read: dict[str, str] = field(default_factory=dict)
    """The checksum of each file that was asked for, by its path from the source folder; empty if it was unreadable."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def images(self) -> list[str]:
        return list(self.read)[1:]


class _Mathematics(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        try:
            html = convert(m["block"] or m["inline"], display="block" if m["block"] else "inline")
        except Exception:  # The converter's errors share no base class.
            html = f"<code>{escape(m[0])}</code>"
        return self.md.htmlStash.store(html), m.start(), m.end()


def render_notes(path: Path | None, root: Path, page: str = "") -> Notes:
    notes = Notes()
    if path is None:
        return notes
    label, root = label_of(path, root), Path(os.path.normpath(root))
    converter = markdown.Markdown(extensions=["tables", "fenced_code", "sane_lists"])
    converter.inlinePatterns.register(_Mathematics(_MATH, converter), "mathematics", 185)
    converter.ESCAPED_CHARS.append("$")

    def read(file: Path, most: int) -> bytes:
        notes.read[label_of(file, root)] = ""
        data = read_bytes(file, MAX_FILE_BYTES)
        notes.read[label_of(file, root)] = checksum(data)
        if len(data) > most:
            raise InputError(f"the file has {len(data):,} bytes, more than the limit of {most:,}.")
        return data

    try:
        html = converter.convert(decode(read(root / label, MAX_TEXT_BYTES))[0])
    except InputError as error:
        notes.errors.append(str(error.inside(label)))
        return notes

    def image(address: str) -> str:
        parts = urlsplit(address)
        file = Path(os.path.normpath(root / label / ".." / unquote(parts.path)))
        is_inside = file.is_relative_to(root) and file.resolve().is_relative_to(root.resolve())
        if parts.scheme or parts.netloc or not is_inside or extension_of(file) not in IMAGES:
            raise InputError("it is no image inside the source folder. Copy it there")
        if extension_of(file) == "svg":  # As a file of its own, an SVG could be opened directly and run scripts.
            return "data:image/svg+xml;base64," + base64.b64encode(read(file, MAX_SVG_BYTES)).decode()
        data = read(file, MAX_IMAGE_BYTES)
        name = f"assets/image-{checksum(data)[:16]}.{extension_of(file)}"
        notes.files[name] = data
        return "../" * page.count("/") + name

    def filtered(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "style":
            return value if re.fullmatch(r"text-align: (left|right|center);", value) else None
        if (tag, attribute) != ("img", "src"):
            return value
        try:
            return image(value)
        except (ValueError, OSError) as error:
            notes.warnings.append(
                located(label, "", f"the image {quoted(value)} is left out: {str(error).rstrip('.')}.")
            )
            return None

    attributes = (
        nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES) | {"td": {"style"}, "th": {"style"}}
    )
    html = nh3.clean(html, tags=nh3.ALLOWED_TAGS | _MATH_TAGS, attributes=attributes, attribute_filter=filtered)
    notes.html = Markup(re.sub(r"<(/?)h1>", r"<\1h2>", html))
    return notes
