"""What computing a report leaves behind, as plain data. Pages are put together from this, and a later build reuses it.

All text here is in the site's language already.
"""

import zlib

import msgspec
from msgspec import Struct


class Download(Struct, frozen=True):
    label: str
    files: dict[str, str]
    """File names by the name of their format."""
    owner: str
    """Its report's name, which a saved copy carries before its own."""


class Picture(Struct, frozen=True):
    """A figure as a page shows it."""

    report: str
    stem: str
    """Its files are STEM.svg and so on."""
    svg: str
    nodes: int
    context: str = ""
    """The key under which the scripts find its context."""
    intents: str = ""
    """The concept at each node, for the scripts."""
    download: Download | None = None
    labels: str = "names"
    has_classes: bool = False
    is_nested: bool = False
    width: float = 0
    """In pixels, at the size at which its labels match the text."""
    least_objects: int | None = None
    """For an iceberg lattice, the support at which it is cut."""
    lacks_font: bool = False
    layout_file: str = ""
    """The name under which the page saves its positions."""


class Page(Struct, frozen=True):
    name: str
    title: str
    group: str
    body: str
    """HTML, without the frame that all pages share."""
    within: str = ""
    """The page that stands for it in the navigation, if it has no place of its own."""
    uses_completion: bool = True
    """Whether it stands on the working context, and not on the table as it was read."""


class Cut(Struct, frozen=True):
    """An omission in words."""

    shown: str
    english: str


class Product(Struct):
    """What one section gives, apart from its files."""

    pages: list[Page] = []
    hidden: str = ""
    """The page that it would have, if the settings had not left it out."""
    fragments: dict[str, str] = {}
    """HTML for the pages that several sections share, such as `findings`."""
    rank: int = 0
    """Fragments of a lower rank come first."""
    json: dict[str, bytes] = {}
    scripts: dict[str, dict[str, bytes]] = {}
    downloads: list[Download] = []
    pictures: list[Picture] = []
    tables: dict[str, str] = {}
    """HTML that a note can embed, by the table's name."""
    counts: dict[str, int] = {}
    """Numbers that a note can cite."""
    cuts: list[Cut] = []
    references: list[str] = []
    warnings: list[str] = []


class Profile(Struct, frozen=True):
    """What the front page and a report's frame say about a context."""

    name: str
    """Its folder in the site."""
    folder: str
    """The group that it belongs to."""
    title: str
    description: str
    sources: tuple[str, ...]
    note: str
    language: str
    checksum: str
    settings: str
    """As YAML."""
    provenance: str
    """As JSON."""
    kind: str
    objects: int
    attributes: int
    is_large: bool
    completion: str
    """Empty where no cell is unknown."""


class PageEntry(Struct, frozen=True):
    """A page of the site."""

    path: str
    title: str
    report: str = ""
    """The title of its report, if it belongs to one."""


class Entry(Struct, frozen=True):
    """A report's line on the front page."""

    profile: Profile
    concepts: int | None
    has_thumbnail: bool
    references: list[str]


class Yield(Struct):
    """A packed product with its files, or only its key where the last build's is still good."""

    key: str
    packed: bytes = b""
    files: dict[str, bytes] = {}


class ComputedReport(Struct):
    profile: Profile
    yields: list[Yield]


class ComputedSource(Struct):
    reports: list[ComputedReport]
    errors: list[str]
    warnings: list[str]


def packed(product: Product) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(product), 1)


def unpacked(data: bytes) -> Product:
    return msgspec.msgpack.decode(zlib.decompress(data), type=Product)
