"""Settings that do not apply to a file, but say that one of its columns may be private."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fcareport.project.companions import Companions, is_companion
from fcareport.project.defaults import SITE_SETTINGS, site_files
from fcareport.project.paths import IMAGES, extension_of, files_in, walk
from fcareport.project.site_names import fold
from fcareport.settings.context import FORMAT_OF_EXTENSION
from fcareport.settings.files import read_site_settings
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_NAMED_LIKE_SETTINGS = re.compile(r"[ ._-](?:ya?ml|ymal)(?![a-z])|^\.?fcareport(?:\.|$)", re.IGNORECASE)
_OTHER_SETTINGS = ("", "txt", "rtf", "toml", "ini", "cfg", "conf")
"""Extensions that an editor or a slip may give to settings."""
_NO_SETTINGS = (*FORMAT_OF_EXTENSION, *IMAGES, "md", "tex", "pdf", "html", "py", "r", "ipynb")
"""Named after a context, a file with any other extension may be meant as its settings."""
_BEFORE_IGNORE = re.compile(r"([^\n{,:=]{1,200})[:=]\s*[\"']?ignore\b", re.IGNORECASE)
_AFTER_IGNORE = re.compile(r"\bignore[\"']?\s*[:=](.*(?:\n\s*-.*)*)", re.IGNORECASE)


def is_named_like_settings(path: Path) -> bool:
    return bool(_NAMED_LIKE_SETTINGS.search(path.name)) and extension_of(path) in ("yaml", "yml", *_OTHER_SETTINGS)


def ignored_in(path: Path) -> set[str]:
    """The columns that a file ignores. Where it is not valid, the names next to its word `ignore`."""
    try:
        data = read_bytes(path, MAX_TEXT_BYTES)
        # Most files can be passed over undecoded. UTF-16 has a zero beside each letter.
        text = decode(data)[0] if b"ignore" in data.lower().replace(b"\0", b"") else ""
    except InputError:
        return set()
    if not text:
        return set()
    with suppress(InputError):
        return set(read_site_settings(path)[0].defaults.ignored)
    listed = [name for names in _AFTER_IGNORE.findall(text) for name in re.split(r"[\n,]", names)]
    return {name.strip("-\"'[]{} \t") for name in [*_BEFORE_IGNORE.findall(text), *listed]} - {""}


class Original(NamedTuple):
    """A context whose settings ignore a column. Another file may be a copy of it."""

    path: Path
    settings: Path


class Neighbourhood:
    """The files of a project that ignore a column. The project reaches up to the outermost fcareport.yaml."""

    def __init__(self, root: Path, files: list[Path] | None) -> None:
        """`files` are all those under `root`, if they are known."""
        outer = site_files(root)
        self.top = outer[0].parent if outer else root
        self._ignores, self._ignoring_in = cache(ignored_in), cache(self._list_ignoring)
        self._companions_in = cache(lambda folder: Companions(files_in(folder)))
        everywhere = files or []
        if outer and (files is None or self.top != root):
            with suppress(OSError):
                everywhere = walk(self.top).files
        self._anywhere = [path for path in everywhere if is_named_like_settings(path) and self._ignores(path)]
        folders = {path.parent for path in self._anywhere}
        self._originals = [
            Original(path, settings)
            for path in everywhere
            if path.parent in folders and extension_of(path) not in (*IMAGES, "pdf") and not is_companion(path)
            for settings in self._companions_in(path.parent).settings(path)
            if self._ignores(settings)
        ]

    def strays(self, path: Path, settings: Iterable[Path]) -> tuple[Path, ...]:
        """Files that may be meant for this one: named after it, after no file, or lying with what it is a link to."""
        names, real = {fold(path.name), fold(path.stem)}, path.resolve()
        found = [
            file
            for folder in self._folders(path)
            for file, is_claimed in self._ignoring_in(folder).items()
            if not is_claimed or (folder == path.parent and fold(file.stem) in names)
        ]
        if real != path:
            linked = [*self._companions_in(real.parent).settings(real), *site_files(real.parent)]
            found += filter(self._ignores, linked)
        if not found:
            return ()
        in_force = {file.resolve() for file in (path, *settings, *site_files(path.parent))}
        return tuple(file for file in found if file.resolve() not in in_force)

    def neighbours(self, path: Path) -> tuple[Path, ...]:
        """The settings of other files: beside this one, above it, or with a name that is part of its own."""
        near = [file for folder in self._folders(path) for file in self._ignoring_in(folder)]
        alike = [file for file in self._anywhere if _has_word(path.stem, file.name.partition(".")[0])]
        found = (file for file in dict.fromkeys(near + alike) if _NAMED_LIKE_SETTINGS.search(file.name))
        return tuple(file for file in found if file.name not in SITE_SETTINGS and file != path)

    def originals(self, path: Path) -> tuple[Original, ...]:
        """Those elsewhere in the project, whose settings are not among its neighbours."""
        near = self.neighbours(path)
        return tuple(original for original in self._originals if original.settings not in near)

    def _folders(self, path: Path) -> list[Path]:
        return [folder for folder in path.parents if folder.is_relative_to(self.top)]

    def _list_ignoring(self, folder: Path) -> dict[Path, bool]:
        """Each file there that ignores a column, and whether it belongs to some other file."""
        files = files_in(folder)
        names = Counter(name for file in files for name in {fold(file.stem), fold(file.name)})
        settings = [file for file in files if _NAMED_LIKE_SETTINGS.search(file.name)]
        others = [file for file in files if extension_of(file) not in _NO_SETTINGS and names[fold(file.stem)] > 1]
        ignoring = [file for file in settings + others if file.is_file() and self._ignores(file)]
        owners = [file for file in files if not is_companion(file) and file not in ignoring]
        claimed = {own for file in owners for own in self._companions_in(folder).settings(file)}
        return {file: file in claimed or file.name in SITE_SETTINGS or file not in settings for file in ignoring}


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(fold(word))}(?![a-z])", fold(text)))
