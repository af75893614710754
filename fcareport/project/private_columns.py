"""Finding the columns that are ignored anywhere in a project. Each needs `ignore` or `keep` wherever it occurs.

Any file that may be meant as settings counts, even if it is misnamed or invalid and so not in force.
"""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from fcareport.project.defaults import site_files
from fcareport.project.paths import IMAGES, extension_of, files_in, walk
from fcareport.project.site_names import fold
from fcareport.settings.context import FORMAT_OF_EXTENSION
from fcareport.settings.files import read_site_settings
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_NAMED_LIKE_SETTINGS = re.compile(r"[ ._-](?:ya?ml|ymal)(?![a-z])|^\.?fcareport(?:\.|$)", re.IGNORECASE)
_SETTINGS_EXTENSIONS = ("yaml", "yml", "", "txt", "rtf", "toml", "ini", "cfg", "conf")
"""The right ones, and those that an editor or a slip may give to settings."""
_NEVER_SETTINGS = (*FORMAT_OF_EXTENSION, *IMAGES, "md", "tex", "pdf", "html", "py", "r", "ipynb")
_BEFORE_IGNORE = re.compile(r"([^\n{,:=]{1,200})[:=]\s*[\"']?ignore\b", re.IGNORECASE)
_AFTER_IGNORE = re.compile(r"\bignore[\"']?\s*[:=](.*(?:\n\s*-.*)*)", re.IGNORECASE)


def is_named_like_settings(path: Path) -> bool:
    return bool(_NAMED_LIKE_SETTINGS.search(path.name)) and extension_of(path) in _SETTINGS_EXTENSIONS


def private_columns(root: Path, files: list[Path]) -> dict[str, Path]:
    """Return each ignored column of the project, with the first file that ignores it.

    `files` are those that are being built from the folder `root`. The project also has everything below the outermost
    fcareport.yaml, and the settings at the other end of a link.
    """
    outer = site_files(root)
    if outer:
        files = [*files, *walk(outer[0].parent, skip_unreadable=True).files]
    targets = {path.resolve().parent for path in files}
    folders = {root, *(folder for path in files for folder in path.parents if folder.is_relative_to(root))}
    folders |= {path.parent for path in files}
    candidates = [path for folder in sorted(folders) + sorted(targets - folders) for path in _possible_settings(folder)]
    candidates += [path for folder in sorted(targets) for path in site_files(folder)]
    found: dict[str, Path] = {}
    for path in dict.fromkeys(candidates):
        for column in sorted(_ignored_in(path)):
            found.setdefault(column, path)
    return found


def _possible_settings(folder: Path) -> list[Path]:
    """Return the files that are named like settings, or after another file, as p.yam is after p.csv."""
    files = files_in(folder)
    names = Counter(name for file in files for name in {fold(file.stem), fold(file.name)})

    def is_named_after_another(file: Path) -> bool:
        return names[fold(file.stem)] > 1 and extension_of(file) not in _NEVER_SETTINGS

    possible = [file for file in files if _NAMED_LIKE_SETTINGS.search(file.name) or is_named_after_another(file)]
    return [file for file in possible if file.is_file()]


def _ignored_in(path: Path) -> set[str]:
    """Return the columns that a file ignores. If it is not valid, return the names next to its word `ignore`."""
    try:
        data = read_bytes(path, MAX_TEXT_BYTES)
        # Most files can be passed over undecoded. UTF-16 has a zero beside each letter.
        if b"ignore" not in data.lower().replace(b"\0", b""):
            return set()
        text, _ = decode(data)
    except InputError:
        return set()
    with suppress(InputError):
        site, _ = read_site_settings(path)
        return set(site.defaults.ignored)
    listed = [name for names in _AFTER_IGNORE.findall(text) for name in re.split(r"[\n,]", names)]
    return {name.strip("-\"'[]{} \t") for name in [*_BEFORE_IGNORE.findall(text), *listed]} - {""}
