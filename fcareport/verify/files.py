"""The files of a site's folder or of a zip bundle, and their checksums."""

import csv
import gzip
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path

from fcareport.support.about import FILE_LIST
from fcareport.support.messages import UsageError
from fcareport.verify.claims import require

LARGEST_FILE = 1_000_000_000


class FileSet:
    """Files by their path within one folder."""

    def __init__(self, readers: dict[str, Callable[[], bytes]]) -> None:
        self.readers = readers

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.readers))

    def __contains__(self, name: str) -> bool:
        return name in self.readers

    def inside(self, prefix: str) -> "FileSet":
        return FileSet({name[len(prefix) :]: read for name, read in self.readers.items() if name.startswith(prefix)})

    def read(self, name: str) -> bytes:
        require(name in self, f"{name} is missing")
        return self.readers[name]()

    def text(self, name: str) -> str:
        """Return the text of a file, which is unpacked if its name ends in .gz."""
        data = self.read(name)
        if name.endswith(".gz"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE + 1)
            require(len(data) <= LARGEST_FILE, f"{name} unpacks to more than {LARGEST_FILE:,} bytes")
        return data.decode("utf-8-sig").replace("\r\n", "\n")

    def csv_rows(self, name: str) -> list[list[str]]:
        """Return the cells of a CSV file, without the apostrophe that keeps a spreadsheet from running a formula."""
        text = self.text(name)
        usual_limit = csv.field_size_limit(max(len(text), 1))
        try:
            rows = list(csv.reader(io.StringIO(text)))
        finally:
            csv.field_size_limit(usual_limit)
        if "'" not in text:
            return rows
        return [[cell[1:] if re.match("'+[-=+@]", cell) else cell for cell in row] for row in rows]

    def has_checksum(self, name: str, checksum: str) -> bool:
        """Return whether a file has this checksum, or had it before git on Windows changed its line ends."""
        data = self.read(name)
        return checksum == sha256(data).hexdigest() or checksum == sha256(data.replace(b"\r\n", b"\n")).hexdigest()

    def checksums(self) -> dict[str, str]:
        """Return the checksum of each file in the site's list of files."""
        lines = self.text(FILE_LIST).split("\n")
        entries = (line.partition("  ") for line in lines if line and not line.startswith("#"))
        return {name: checksum for checksum, _, name in entries}


@contextmanager
def open_files(path: Path) -> Iterator[FileSet]:
    if path.is_dir():
        yield FileSet(
            {file.relative_to(path).as_posix(): file.read_bytes for file in path.rglob("*") if file.is_file()}
        )
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            entries = (entry for entry in archive.infolist() if not entry.is_dir())
            yield FileSet({entry.filename: partial(_unzipped, archive, entry) for entry in entries})
    else:
        raise UsageError(f"{path} is neither a folder nor a zip file. Name a built site or a zip bundle.")


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    require(entry.file_size <= LARGEST_FILE, f"{entry.filename} unpacks to more than {LARGEST_FILE:,} bytes")
    return archive.open(entry).read(entry.file_size + 1)
