"""The hidden file in which a build remembers its work. It is data only, and a missing or damaged one is empty."""

from pathlib import Path

import msgspec
from msgspec import Struct

from fcareport.support.about import checksum

CACHE = ".fcareport-cache"


class Record(Struct):
    """One piece of work: a source that was read, a section that was computed, or pages that were put together."""

    value: str
    """The checksum of its result, which is also the name of that result's file in the store."""
    files: dict[str, str]
    """The checksum of each file that it gave to the site."""
    needs: dict[str, str]
    """What else it was made from, beyond what its key says, with the state that each such thing had."""


class Cache(Struct):
    records: dict[str, Record] = {}
    """By their key, which is a checksum of their inputs."""
    owned: list[str] = []
    """Our files in the site, and during a build those that are about to arrive."""


def encode_cache(cache: Cache) -> bytes:
    body = msgspec.json.encode(cache, order="deterministic")
    return checksum(body).encode() + b"\n" + body


def read_cache(folder: Path) -> Cache:
    try:
        digest, _, body = (folder / CACHE).read_bytes().partition(b"\n")
        return msgspec.json.decode(body, type=Cache) if digest == checksum(body).encode() else Cache()
    except (OSError, msgspec.DecodeError):
        return Cache()
