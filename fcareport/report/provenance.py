"""Where a report comes from, and how to cite it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from fcareport.draw.writers.tex import escape
from fcareport.settings.context import Settings
from fcareport.settings.files import write_values
from fcareport.settings.site import SiteSettings
from fcareport.settings.values import Value
from fcareport.support.about import VERSION, versions
from fcareport.support.text import clean

DESCRIPTIVE = ("title", "source", "size", "language", "description", "note")


@dataclass(frozen=True)
class Provenance:
    name: str
    title: str
    source: str
    checksum: str
    settings: Settings
    site: SiteSettings
    layout_file: str

    @property
    def versions(self) -> Mapping[str, str]:
        return versions()

    @property
    def public_settings(self) -> dict[str, Value]:
        """The settings that shaped the result. Ignored columns are private, down to their names."""
        ignored = {name for name, scale in self.settings.scales.items() if scale.kind == "ignore"}
        given = {key: value for key, value in self.settings.given.items() if key not in DESCRIPTIVE}
        if isinstance(scales := given.pop("scales", None), dict):
            kept: dict[str, Value] = {name: scale for name, scale in scales.items() if clean(name) not in ignored}
            given |= {"scales": kept} if kept else {}
        if self.settings.object_column in ignored:
            del given["object_column"]
        return given

    @property
    def settings_text(self) -> str:
        return write_values(self.public_settings)

    @property
    def bibtex(self) -> str:
        fields = {
            "title": f"{{{escape(self.title)}}}: a formal concept analysis",
            "author": " and ".join(map(escape, self.site.authors)),
            "year": escape(self.site.year),
            "howpublished": escape(self.site.repository or self.site.title),
            "note": f"Made with fcareport {VERSION}. Source SHA-256 {self.checksum[:16]}",
        }
        key = re.sub(r"[^a-z0-9]+", "-", f"{self.name} {self.checksum[:6]}".lower()).strip("-")
        lines = (
            f"  {name} = {{{value.replace(',{}', ',').replace('-{}', '-')}}},"
            for name, value in fields.items()
            if value
        )
        return "\n".join([f"@misc{{{key},", *lines, "}"])

    def json(self) -> dict[str, object]:
        return {
            "source": self.source,
            "sha256": self.checksum,
            "settings": self.public_settings,
            "versions": self.versions,
        }
