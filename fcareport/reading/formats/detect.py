"""Which format a file is in. A clear signature in the content outranks the extension."""

import csv
import re
from collections import Counter
from itertools import islice

from fcareport.settings.context import FORMAT_OF_EXTENSION

HEAD_BYTES = 65_536
SEPARATORS = ("\t", ";", ",", "|")
TEXT_EXTENSIONS = ("", "txt", "data", "tab", "test", "train", "tuples")
"""Files with these extensions are contexts if they look like a table."""

_VALUE = re.compile(r".?|\d+(?:[.,]\d+)?")
_SIGNATURES = {
    "burmeister": re.compile(r"\s*[BT][ \t]*\n(?:.*\n)?\s*\d+[ \t]*\n\s*\d+[ \t]*(?:\n|$)", re.IGNORECASE),
    "cex": re.compile(r"\s*<(?s:.*?)ConceptualSystem"),
    "slf": re.compile(r"\s*\[lattice\]", re.IGNORECASE),
    "json": re.compile(r'\s*(?:\[\s*)*\{(?s:.*?)"(?:objects|ObjNames|AttrNames|adjacency-list|incidence)"\s*:\s*\['),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def format_of(text: str, extension: str) -> str:
    """The format of a text file, or "" if nothing speaks for one."""
    head = text[:HEAD_BYTES]
    for name, signature in _SIGNATURES.items():
        if signature.match(head):
            return name
    claimed = FORMAT_OF_EXTENSION.get(extension, "")
    if claimed in ("burmeister", "workbook", "cex", "slf", "fimi") or (not claimed and extension in TEXT_EXTENSIONS):
        separator = separator_of(head)
        if _is_regular(head, separator) and (claimed != "fimi" or separator in ",;"):
            return "table"
    if extension == "json" and re.match(r'\s*\{\s*"(?:attributes|context|properties)"\s*:\s*\[', head):
        return "json"
    return claimed


def separator_of(text: str) -> str:
    """The separator that splits most lines, most evenly, and into most marks and numbers.

    Spaces count only in a matrix of 0 and 1.
    """
    head = text[:HEAD_BYTES]

    def merit(separator: str) -> tuple[int, int]:
        rows = _first_rows(head, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        values = sum(bool(_VALUE.fullmatch(cell)) for row in rows[:10] for cell in row[:50])
        return widths.total() + max(widths.values(), default=0), values

    merits = {separator: merit(separator) for separator in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best][0] else " " if re.fullmatch(r"[01?\s]+", head) else ","


def _first_rows(head: str, separator: str) -> list[list[str]]:
    lines = (line.strip(" ") for line in head.splitlines() if line.strip())
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 60))


def _is_regular(head: str, separator: str) -> bool:
    widths = list(map(len, _first_rows(head, separator)))
    width, lines = Counter(widths).most_common(1)[0] if widths else (0, 0)
    return width > 1 and lines > 1 and lines >= 0.7 * len(widths) and not re.search(r"[a-z]{2}[.!?](?:\n| [A-Z])", head)
