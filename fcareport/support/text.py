"""Bytes to text, and text to names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import chardet

from fcareport.support.limits import MAX_NAME_LENGTH
from fcareport.support.messages import InputError, quoted

ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "gb18030", "big5hkscs", "cp932", "cp949",
)  # fmt: skip
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_LOWERED = str.maketrans("0123456789", SUBSCRIPTS)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def read_bytes(path: Path, most: int) -> bytes:
    """Return a file's bytes. Raises `InputError` if it cannot be read or has more than `most`."""
    try:
        size = path.stat().st_size
        if size > most:
            raise InputError(f"the file has {size:,} bytes, more than the limit of {most:,}.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}.") from None


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, with every line end as a line feed, and the encoding that it was read in."""
    found = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise InputError("this is binary data, not text. Save it as CSV, xlsx or Burmeister .cxt.")
    try:
        text = data.decode(found)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"this is not {found} text. Save it as UTF-8, or set `encoding:`.", f"line {line}") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), found.lower()


def clean(name: str) -> str:
    """Return a name on one line, without spaces around it, and with its accents composed."""
    if len(name) > MAX_NAME_LENGTH and len(name.strip()) > MAX_NAME_LENGTH:
        raise InputError(f"the name {quoted(name)} is longer than the limit of {MAX_NAME_LENGTH:,} characters.")
    if name.isascii() and name.isprintable():
        return name.strip()
    return unicodedata.normalize("NFC", _CONTROLS.sub(" ", name)).strip()


def subscripts(names: Sequence[str]) -> list[str]:
    """Return for each name a subscript: its position from 1 if the name is repeated, or else nothing."""
    counts = Counter(names)
    return [str(position).translate(_LOWERED) if counts[name] > 1 else "" for position, name in enumerate(names, 1)]


def with_subscripts(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names, each repeated one with its position as a subscript. An empty name stays empty."""
    return tuple(name and name + mark for name, mark in zip(names, subscripts(names), strict=True))
