"""Removing the names of its makers from a workbook that is bundled whole."""

import html
import re

from fcareport.output.anonymous.images import image_without_metadata
from fcareport.output.archive import unzipped, zipped
from fcareport.project.paths import IMAGES
from fcareport.support.messages import InputError

_WORKBOOK_NAMES = [
    (rb"<(?:\w+:)?(?:absPath|fileSharing)\b[^<>]*/>", b""),
    (rb"(<((?:\w+:)?author|dc:creator|meta:creator-initials)>)[^<]*(</\2>)", rb"\1\3"),
    (rb"\b(userName|userId|providerId)=\"[^\"]*\"", rb'\1=""'),
    (rb"(<(?:\w+:)?person\b[^<>]*?displayName=\")[^\"]*", rb"\1"),
    (rb"(Target=\")(?:file:|[A-Za-z]:\\|/Users/|/home/)[^\"]*", rb"\1removed"),
    (rb"(?s)(<office:meta>).*(</office:meta>)", rb"\1\2"),
    (rb"(?s)(<(?:\w+:)?coreProperties\b[^<>]*(?<!/)>).*(</(?:\w+:)?coreProperties>)", rb"\1\2"),
    (rb"(?s)(<Properties\b[^<>]*(?<!/)>).*(</Properties>)", rb"\1\2"),
    (rb'(<config:config-item config:name="Printer(?:Name|Setup)"[^<>]*(?<!/)>)[^<]*', rb"\1"),
]


def workbook_without_metadata(data: bytes) -> bytes:
    """Return the same cells, without document properties, authors of comments, local paths and printer settings."""
    if not data.startswith(b"PK"):
        raise InputError("the metadata of an old .xls workbook cannot be removed. Save it as xlsx.")
    parts = unzipped(data)
    for name, content in parts.items():
        if "printerSettings" in name:
            parts[name] = b""
        elif name.endswith((".xml", ".rels")):
            for pattern, replacement in _WORKBOOK_NAMES:
                content = re.sub(pattern, replacement, content)
            parts[name] = content
        elif (extension := name.rpartition(".")[2].lower()) in IMAGES:
            parts[name] = image_without_metadata(content, extension)
    return zipped(parts)


def workbook_text(data: bytes) -> str:
    """Return the cells and comments, the names of the sheets and the targets of links."""
    parts = b" ".join(part for name, part in unzipped(data).items() if name.endswith((".xml", ".rels")))
    names = re.findall(rb'<(?:sheet|table:table|text:a|Relationship) [^<>]*?(?:name|href|Target)="([^"]*)"', parts)
    return html.unescape(b" ".join([re.sub(rb"<[^<>]*>", b" ", parts), *names]).decode(errors="ignore"))
