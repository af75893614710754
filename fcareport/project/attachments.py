"""The files and folders that fcareport.yaml lists under `attachments:`, to be published as they are."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fcareport.project.paths import label_of, lies_outside
from fcareport.project.site_names import fold, portable_path
from fcareport.support.about import ATTACHMENTS, FILE_LIST
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.text import read_bytes

_MADE_BY_TOOLS = ("__pycache__", "__MACOSX", "node_modules", "site-packages", "renv")
_MARKS_OF_ENVIRONMENTS = ("pyvenv.cfg", "conda-meta")


@dataclass(frozen=True)
class Attachment:
    path: Path
    label: str
    """Its path in the source folder, such as `code/run.py`."""
    size: int

    @property
    def name(self) -> str:
        """Its file in the site, such as `attachments/code/run.py`."""
        return f"{ATTACHMENTS}/{portable_path(self.label)}"

    def read(self) -> bytes:
        try:
            return read_bytes(self.path, MAX_FILE_BYTES)
        except InputError as error:
            raise error.inside(self.label) from None


@dataclass(frozen=True)
class Attachments:
    files: tuple[Attachment, ...] = ()
    """In the order of the list."""
    listed: frozenset[Path] = frozenset()
    """The files and folders that the list names."""
    skipped: tuple[str, ...] = ()
    """A line for each link or environment in those folders that stays out."""

    def cover(self, path: Path) -> bool:
        """Return whether a file is listed or lies in a listed folder. It is then no context, even if it stays out."""
        return not self.listed.isdisjoint([path, *path.parents])


def find_attachments(entries: Iterable[str], root: Path) -> Attachments:
    """Return what the entries stand for. Raises `InputError` for one that cannot be attached."""
    files: dict[str, Attachment] = {}
    listed: list[Path] = []
    skipped: list[str] = []
    for entry in entries:
        label = posixpath.normpath(entry.replace("\\", "/"))
        if problem := _problem(label, root):
            raise InputError(f"`attachments:` lists {quoted(entry)}, {problem}")
        listed.append(root / label)
        found = list(_files_below(root / label, root, skipped))
        if not found:
            raise InputError(f"`attachments:` lists {quoted(entry)}, which holds no file that can be published.")
        for path in found:
            attachment = Attachment(path, label_of(path, root), path.stat().st_size)
            other = files.setdefault(fold(attachment.name), attachment)
            if other != attachment:
                both = f"{quoted(other.label)} and {quoted(attachment.label)}"
                raise InputError(f"the attachments {both} would be one file on Windows. Rename one.")
    return Attachments(tuple(files.values()), frozenset(listed), tuple(dict.fromkeys(skipped)))


def _problem(label: str, root: Path) -> str:
    path = root / label
    if lies_outside(label, root):
        return "which lies outside the source folder. Move it there."
    if label == ".":
        return "which is the whole source folder. List the files and folders in it."
    if not path.exists():
        nearby = [label_of(other, root) for other in path.parent.glob("[!.]*")]
        return f"but there is no such file or folder.{suggestion(label, nearby)}"
    if reason := _reason_to_skip(path, root):
        return f"which is {reason} and cannot be attached."
    return ""


def _files_below(path: Path, root: Path, skipped: list[str]) -> Iterator[Path]:
    """Yield a file, or the files of a folder. Adds a line to `skipped` for what stays out, unless it is hidden."""
    if path.is_file():
        yield path
        return
    for child in sorted(path.iterdir()):
        if child.name.startswith((".", "~$", "__pycache__")):
            continue
        if reason := _reason_to_skip(child, root):
            skipped.append(f"{label_of(child, root)}: not attached, since it is {reason}.")
        else:
            yield from _files_below(child, root, skipped)


def _reason_to_skip(path: Path, root: Path) -> str:
    """Return what kind of thing this is, if it must stay out. A link is judged by where it leads."""
    if not path.is_file() and not path.is_dir():
        return "a broken link or a special file"
    target, top = path.resolve(), root.resolve()
    if not target.is_relative_to(top):
        return "a link that leads outside the source folder"
    if path.is_symlink() and path.is_dir():
        return "a link to a folder"
    places = [place for place in (target, *target.parents) if top in place.parents]
    if any(place.name.startswith(".") for place in [path, *places]):
        return "hidden"
    if any(map(_is_generated, places)):
        return "an environment, a cache or a built site"
    return ""


def _is_generated(folder: Path) -> bool:
    marks = (*_MARKS_OF_ENVIRONMENTS, FILE_LIST)
    return folder.name in _MADE_BY_TOOLS or any((folder / mark).exists() for mark in marks)
