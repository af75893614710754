"""What building one source yields. Apart from the files' content, the next build remembers it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    """A context's line on the front page."""

    name: str
    folder: str
    title: str
    description: str
    kind: str
    objects: int
    attributes: int
    concepts: int | None
    has_thumbnail: bool
    withholds: bool
    """Whether the source has ignored or hidden data."""


@dataclass
class Product:
    entries: list[Entry] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    """Further inputs, found while reading the notes."""
    files: dict[str, bytes] = field(default_factory=dict)
