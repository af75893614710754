"""Which files in an output folder are ours, and what they were built from.

There are two records, and either proves ownership. fcareport-files.txt lists checksums and is published with the
site. The hidden cache adds each source's key, and during a build the files that are about to arrive.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fcareport.report.products import Product
from fcareport.support.about import FILE_LIST, checksum

HEADER = "# fcareport, format 1: the files that it wrote here, and may replace or delete.\n"
CACHE = ".fcareport-cache"


class Record(msgspec.Struct):
    key: str
    """The checksum of everything that the product was built from."""
    product: Product
    """Without its files."""
    checksums: dict[str, str]


class Cache(msgspec.Struct):
    records: dict[str, Record] = {}
    owned: list[str] = []


def file_list(checksums: dict[str, str]) -> bytes:
    return (HEADER + "".join(f"{digest}  {name}\n" for name, digest in sorted(checksums.items()))).encode()


def encode_cache(cache: Cache) -> bytes:
    body = msgspec.json.encode(cache, order="sorted")
    return checksum(body).encode() + b"\n" + body


def read_cache(folder: Path) -> Cache:
    """A missing or damaged cache is an empty one."""
    try:
        digest, _, body = (folder / CACHE).read_bytes().partition(b"\n")
        return msgspec.json.decode(body, type=Cache) if digest == checksum(body).encode() else Cache()
    except (OSError, msgspec.DecodeError):
        return Cache()


def listed_files(folder: Path) -> set[str]:
    try:
        text = (folder / FILE_LIST).read_text("utf-8", "replace")
    except OSError:
        return set()
    if not text.startswith(HEADER):
        return set()
    return {FILE_LIST, *(line.partition("  ")[2] for line in text.split("\n")[1:])}


def visible_files(folder: Path) -> Iterator[str]:
    """Every file and link, by relative path, apart from dotfiles and CNAME."""
    pending = [""]
    while pending:
        prefix = pending.pop()
        with os.scandir(folder / prefix) as entries:
            for entry in entries:
                if entry.name.startswith(".") or prefix + entry.name == "CNAME":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append(f"{prefix}{entry.name}/")
                else:
                    yield prefix + entry.name
