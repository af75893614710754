"""Copies of source files without what tells a referee who wrote them."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from fcareport.output.archive import zipped
from fcareport.reading.formats.sheet_size import check_sheets
from fcareport.settings.files import read_values, write_values
from fcareport.settings.site import SiteSettings
from fcareport.settings.values import Value
from fcareport.support.messages import InputError, listed, located, quoted
from fcareport.support.text import decode

REMOVED = "[removed for review]"
IDENTIFYING_KEYS = ("authors", "paper", "repository")
_FORGE = r"(?:https?://|git@)?(?:www\.)?(?:github\.com|\w+\.githubusercontent\.com|gitlab\.com|codeberg\.org|bitbucket\.org|[\w-]+\.git(?:hub|lab)\.io)"
_REST_OF_LINK = r"(?:[^\s<>\"')\]]*[^\s<>\"')\].,;])?"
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


class Anonymiser:
    def __init__(self, site: SiteSettings) -> None:
        known = [r"\s+".join(map(re.escape, site.paper.split()))] if site.paper else []
        if address := re.sub(r"^\w+://|\.git$|/$", "", site.repository):
            known.append(rf"(?:\w+://|git@)?{re.escape(address).replace('/', '[:/]', 1)}{_REST_OF_LINK}")
        known += [
            rf"(?:https?://(?:dx\.)?doi\.org/|doi:\s*)?{re.escape(doi.rstrip('.,'))}"
            for doi in re.findall(r"10\.\d{4,}/\S+", site.paper)
        ]
        self._link = re.compile("|".join([*known, _FORGE + _REST_OF_LINK]), re.IGNORECASE)
        words = {
            word
            for author in site.authors
            for word in re.findall(r"[^\W\d_]{2,}", author)
            if word.lower() not in ("and", "et", "al")
        }
        patterns = [rf"(?<![a-z]){word}(?![a-z])" for word in sorted(words)]
        self._trace = re.compile("|".join([self._link.pattern, *patterns]), re.IGNORECASE)

    def text(self, text: str) -> str:
        """A Markdown link keeps its words, unless they too give the address."""
        text = re.sub(r"\[([^\]]*)\]\(([^)]*)\)", lambda link: link[1] if self._link.search(link[2]) else link[0], text)
        return self._link.sub(REMOVED, text)

    def notes(self, data: bytes) -> bytes:
        return self.text(decode(data)[0]).encode()

    def settings(self, path: Path) -> bytes:
        """Written anew, so that no comment remains."""
        return write_values(self._without_identity(read_values(path))).encode()

    def _without_identity(self, values: dict[str, Value]) -> dict[str, Value]:
        kept = {key: value for key, value in values.items() if key not in IDENTIFYING_KEYS}
        for key, value in kept.items():
            if key == "defaults" and isinstance(value, dict):
                kept[key] = self._without_identity(value)
            elif key in ("title", "source", "description", "note", "licence"):
                kept[key] = (
                    [self.text(str(item)) for item in value] if isinstance(value, list) else self.text(str(value))
                )
        return kept

    def mentions(self, label: str, data: bytes) -> Iterator[str]:
        """Where an author's name, or a link that was not removed, still stands."""
        if found := self._trace.search(label):
            yield f'{label}: the name of the file holds "{found[0]}".'
        if zipfile.is_zipfile(io.BytesIO(data)):
            texts = [re.sub(rb"<[^<>]*>", b" ", part).decode(errors="ignore") for part in _unzipped(data).values()]
            if found := self._trace.search(" ".join(texts)):
                yield f'{label}: a cell, comment or hidden sheet still holds "{found[0]}".'
            return
        try:
            text = decode(data)[0]
        except InputError:
            text = data.decode("latin-1")
        keeps_lines = not label.lower().endswith((".yaml", ".yml"))  # Settings were written anew.
        for number, line in enumerate(text.split("\n"), 1):
            if names := listed([quoted(name) for name in dict.fromkeys(self._trace.findall(line))]):
                yield located(label, f"line {number}" * keeps_lines, f"this may identify an author: {names}.")


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook_without_metadata(data: bytes) -> bytes:
    """The same cells, without document properties, authors of comments, local paths and printer settings."""
    if not data.startswith(b"PK"):
        raise InputError("the metadata of an old .xls workbook cannot be removed. Save it as xlsx.")
    check_sheets(zipfile.ZipFile(io.BytesIO(data)))
    parts = _unzipped(data)
    for name, content in parts.items():
        if "printerSettings" in name:
            parts[name] = b""
        elif name.endswith((".xml", ".rels")):
            for pattern, replacement in _WORKBOOK_NAMES:
                content = re.sub(pattern, replacement, content)
            parts[name] = content
    return zipped(parts)
