"""The results that a build keeps for the next one, each under a key that is a checksum of its inputs.

The store lies in the site's folder and may be published with it, so it holds only what the site shows. Messages stay
out, since they can quote local paths and private data, and nothing is written before the site is.
"""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

import msgspec

from fcareport.output.cache import Record
from fcareport.output.publish import Publication
from fcareport.support.about import checksum

VALUES = ".fcareport-products"
"""The folder of the compressed results, each named by its checksum."""
Value = TypeVar("Value")


class Store:
    def __init__(self, site: Publication) -> None:
        self.site, self.folder = site, site.folder / VALUES
        self.files: dict[str, str] = {}
        """The checksum of each file of the new site."""
        self._kept: dict[str, Record] = {}
        self._values: dict[str, bytes] = {}
        self._on_disk: set[str] = set()
        self._reusable = {key: record for key, record in site.cache.records.items() if self._is_whole(record)}

    @property
    def keys(self) -> frozenset[str]:
        """Those of the last build's records whose result and files are still there, unchanged."""
        return frozenset(self._reusable)

    def is_current(self, key: str, state_of: Callable[[str], str]) -> bool:
        """Return whether the last build's record can be used, because nothing that it needs has changed."""
        record = self._reusable.get(key)
        return record is not None and all(state_of(need) == state for need, state in record.needs.items())

    def value(self, key: str, kind: type[Value]) -> Value:
        record = self._kept.get(key) or self._reusable[key]
        return msgspec.json.decode(zlib.decompress(self._values[record.value]), type=kind)

    def keep(self, key: str) -> None:
        """Take a record of the last build, with its files, into the new site."""
        if key not in self._kept:
            self._kept[key] = self._reusable[key]
            self.files |= self._kept[key].files

    def put(self, key: str, value: bytes, files: dict[str, bytes], needs: Mapping[str, str] | None = None) -> None:
        """Add a new record. `value` is its result as JSON."""
        packed = zlib.compress(value, 1)
        self._values[checksum(packed)] = packed
        self._kept[key] = Record(checksum(packed), self.add_files(files), dict(needs or {}))

    def add_files(self, files: dict[str, bytes]) -> dict[str, str]:
        """Add files to the new site, and return their checksums."""
        checksums = self.site.stage(files)
        self.files |= checksums
        return checksums

    def forget(self, key: str) -> None:
        """Have the next build do this work again. Its files stay in the site."""
        del self._kept[key]

    def commit(self) -> None:
        """Publish the site, and then bring the folder of results up to date."""
        self.site.commit(self.files, self._kept)
        if self.folder.is_symlink() or self.folder.is_file():
            self.folder.unlink()
        self.folder.mkdir(exist_ok=True)
        wanted = {record.value for record in self._kept.values()}
        for path in self.folder.iterdir():
            if path.name not in wanted or path.name not in self._on_disk:
                path.unlink()
        for name in wanted - self._on_disk:
            (self.folder / name).write_bytes(self._values[name])

    def _is_whole(self, record: Record) -> bool:
        if record.value.isalnum() and not self.folder.is_symlink():
            with suppress(OSError):
                packed = (self.folder / record.value).read_bytes()
                if checksum(packed) == record.value:
                    self._values[record.value] = packed
                    self._on_disk.add(record.value)
        return record.value in self._on_disk and self.site.holds_all(record.files)
