"""Where a report comes from, and how to cite it."""

import re
from collections.abc import Container, Mapping

from fcareport.draw.writers.tex import escape
from fcareport.settings.context import Settings
from fcareport.settings.site import SiteSettings
from fcareport.settings.values import Value
from fcareport.support.about import VERSION
from fcareport.support.text import clean

DESCRIPTIVE = ("title", "source", "size", "language", "description", "note")
"""The settings that describe a table and change no result."""
NAMING_COLUMNS = ("scales", "names", "decision", "object_column")
"""The settings that hold the names of columns."""


def without_columns(given: Mapping[str, Value], columns: Container[str]) -> dict[str, Value]:
    """Return the settings as they were written, without what they say of these columns."""

    def kept(key: str, value: Value) -> Value:
        if key not in NAMING_COLUMNS:
            return value
        if isinstance(value, dict):
            return {name: item for name, item in value.items() if clean(name) not in columns}
        if isinstance(value, list):
            return [name for name in value if clean(str(name)) not in columns]
        return [] if clean(value) in columns else value

    values = {key: kept(key, value) for key, value in given.items()}
    return {key: value for key, value in values.items() if value or key not in NAMING_COLUMNS}


def without_ignored(settings: Settings) -> dict[str, Value]:
    """Return the settings without the ignored columns. Even the names of those are private."""
    return without_columns(settings.given, settings.ignored)


def public_settings(settings: Settings) -> dict[str, Value]:
    """Return the settings that shaped the result and may be published."""
    return {key: value for key, value in without_ignored(settings).items() if key not in DESCRIPTIVE}


def bibtex(name: str, title: str, checksum: str, site: SiteSettings) -> str:
    """Return the BibTeX entry for a report. `checksum` is that of its source file."""
    fields = {
        "title": f"{{{escape(title)}}}: a formal concept analysis",
        "author": " and ".join(map(_bibtex_author, site.authors)),
        "year": escape(site.year),
        "howpublished": escape(site.repository or site.title),
        "note": f"Made with fcareport {VERSION}. Source SHA-256 {checksum[:16]}",
    }
    key = re.sub(r"[^a-z0-9]+", "-", f"{name} {checksum[:6]}".lower()).strip("-")
    lines = [f"  {field} = {{{_without_empty_groups(value)}}}," for field, value in fields.items() if value]
    return "\n".join([f"@misc{{{key},", *lines, "}"])


def _without_empty_groups(text: str) -> str:
    """Remove the `{}` that `escape` puts after commas and hyphens, by which BibTeX splits names."""
    return text.replace(",{}", ",").replace("-{}", "-")


def _bibtex_author(author: str) -> str:
    """Return one author for BibTeX. A name with "and" or three commas needs braces, or BibTeX would split it."""
    needs_braces = "and" in author.lower().split() or author.count(",") > 2
    return f"{{{escape(author)}}}" if needs_braces else escape(author)
