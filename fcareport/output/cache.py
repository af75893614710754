"""What a build remembers for the next one. It is data only, and a missing or damaged cache is an empty one."""

from pathlib import Path

import msgspec
from msgspec import Struct

from fcareport.report.products import Entry, PageEntry, Profile
from fcareport.support.about import checksum

CACHE = ".fcareport-cache"
PRODUCTS = ".fcareport-products"
"""A folder of packed products, each named by its checksum."""


class StoredProduct(Struct):
    key: str
    """The checksum of everything that it was made from."""
    packed: str
    """Its name in `PRODUCTS`."""
    files: dict[str, str]
    """The checksum of each of its files in the site."""


class StoredReport(Struct):
    profile: Profile
    products: list[StoredProduct]


class StoredSource(Struct):
    key: str
    reports: list[StoredReport]
    errors: list[str]
    warnings: list[str]


class StoredPages(Struct):
    """Pages that are put together at once: those of a source, an author's page, or the front page."""

    key: str = ""
    files: dict[str, str] = {}
    pages: list[PageEntry] = []
    entries: list[Entry] = []
    errors: list[str] = []
    warnings: list[str] = []
    read: dict[str, str] = {}
    """The checksum of the Markdown file and of each image, as they were read, by their path in the source folder."""
    cited: dict[str, str] = {}
    """The state of each report whose results the Markdown uses."""
    text: str = ""
    """The plain text of an author's page, for the search."""
    links: dict[str, str] = {}
    """The warning for each file that the Markdown links to, should the site lack it."""


class Cache(Struct):
    sources: dict[str, StoredSource] = {}
    pages: dict[str, StoredPages] = {}
    owned: list[str] = []
    """Our files in the site, and during a build those that are about to arrive."""

    @property
    def products(self) -> list[StoredProduct]:
        return [item for source in self.sources.values() for report in source.reports for item in report.products]

    @property
    def files(self) -> dict[str, str]:
        holders: list[StoredProduct | StoredPages] = [*self.products, *self.pages.values()]
        return {name: digest for holder in holders for name, digest in holder.files.items()}


def encode_cache(cache: Cache) -> bytes:
    body = msgspec.json.encode(cache, order="deterministic")
    return checksum(body).encode() + b"\n" + body


def read_cache(folder: Path) -> Cache:
    try:
        digest, _, body = (folder / CACHE).read_bytes().partition(b"\n")
        return msgspec.json.decode(body, type=Cache) if digest == checksum(body).encode() else Cache()
    except (OSError, msgspec.DecodeError):
        return Cache()


class ProductStore:
    def __init__(self, site: Path) -> None:
        self.folder = site / PRODUCTS
        if self.folder.is_symlink() or self.folder.is_file():
            self.folder.unlink()
        self.folder.mkdir(exist_ok=True)
        self._present = {path.name for path in self.folder.iterdir() if path.is_file() and not path.is_symlink()}
        self._loaded: dict[str, bytes] = {}

    def holds(self, name: str) -> bool:
        if name in self._present and name not in self._loaded:
            data = (self.folder / name).read_bytes()
            self._loaded |= {name: data} if checksum(data) == name else {}
        return name in self._loaded

    def get(self, name: str) -> bytes:
        """One that it `holds`, or that was `put`."""
        return self._loaded[name]

    def put(self, packed: bytes) -> str:
        if not self.holds(name := checksum(packed)):
            (self.folder / name).unlink(missing_ok=True)
            (self.folder / name).write_bytes(packed)
            self._loaded[name] = packed
            self._present.add(name)
        return name

    def keep_only(self, names: set[str]) -> None:
        for name in self._present - names:
            (self.folder / name).unlink()
