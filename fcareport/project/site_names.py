"""The folder that each source gets in the site."""

import re
import unicodedata
from collections import Counter
from pathlib import PurePosixPath

from fcareport.support.about import FILE_LIST

RESERVED = ("index.html", "guide.html", "assets", "cname", FILE_LIST)
_DEVICE = re.compile(r"^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))", re.IGNORECASE)


def fold(name: str) -> str:
    """Return a form of a name that is equal for names that macOS and Windows take for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


def portable(name: str) -> str:
    """Return a name that Windows accepts for a file or a folder, and that no system hides."""
    plain = re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", name).lstrip(".").rstrip(". ")
    return _DEVICE.sub(r"\g<0>_", plain) or "part"


def portable_path(path: str) -> str:
    return "/".join(map(portable, path.split("/")))


def site_names(paths: list[PurePosixPath]) -> list[str]:
    """Return each path without its extension. Where names would collide, it is kept, and then a number is added."""
    folders = {fold(portable_path(str(parent))) for path in paths for parent in path.parents[:-1]} | set(RESERVED)
    stems = Counter(fold(str(path.with_suffix(""))) for path in paths)
    whole = {fold(str(path)) for path in paths if path.suffix}
    names, taken = [], set(folders)
    for path in paths:
        stem = str(path.with_suffix(""))
        collides = stems[fold(stem)] > 1 or fold(stem) in folders or fold(stem) in whole
        names.append(unique_name(portable_path(str(path) if collides else stem), taken))
    return names


def unique_name(name: str, taken: set[str]) -> str:
    """Return the name, with a number if it is taken, and add it to `taken`."""
    candidate, number = name, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{name}-{number}"
    taken.add(fold(candidate))
    return candidate
