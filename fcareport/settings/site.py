"""The settings of a site (fcareport.yaml)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fcareport.settings.context import Settings
from fcareport.settings.values import Value, as_names, as_text, as_texts


@dataclass(frozen=True)
class SiteSettings:
    title: str = "Formal contexts"
    authors: tuple[str, ...] = ()
    paper: str = ""
    repository: str = ""
    licence: str = ""
    year: str = ""
    site_language: str = "en"
    """The language of the generated text."""
    pages: tuple[str, ...] = ()
    """Markdown files that become pages of their own."""
    attachments: tuple[str, ...] = ()
    """Files and folders that are published as they are."""
    defaults: Settings = field(default_factory=Settings)


SITE_KEYS: dict[str, Callable[[Value], Any]] = {
    "title": as_text,
    "authors": as_texts,
    "paper": as_text,
    "repository": as_text,
    "licence": as_text,
    "year": as_text,
    "site_language": as_text,
    "pages": as_names,
    "attachments": as_names,
}
