"""Which files in an output folder are ours.

Either of two records proves ownership: fcareport-files.txt, which is published with the site, and the cache.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from fcareport.support.about import FILE_LIST

HEADER = "# fcareport, format 1: the files that it wrote here, and may replace or delete.\n"


def file_list(checksums: dict[str, str]) -> bytes:
    return (HEADER + "".join(f"{digest}  {name}\n" for name, digest in sorted(checksums.items()))).encode()


def listed_files(folder: Path) -> set[str]:
    try:
        text = (folder / FILE_LIST).read_text("utf-8", "replace")
    except OSError:
        return set()
    if not text.startswith(HEADER):
        return set()
    return {FILE_LIST, *(line.partition("  ")[2] for line in text.split("\n")[1:])}


def visible_files(folder: Path) -> Iterator[str]:
    """Yield the relative path of every file and link, apart from dotfiles and CNAME."""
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
