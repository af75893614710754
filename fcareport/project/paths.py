"""The files of a source folder, and how messages name them."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from fcareport.support.about import FILE_LIST, TEMPLATES

IMAGES = ("png", "jpg", "jpeg", "gif", "webp", "svg")


def label_of(path: Path, root: Path) -> str:
    """Return a path as messages and pages give it: relative, and printable even if its bytes are no text.

    Of a file elsewhere only the name is given, since the way to it may tell whose computer this is.
    """
    if path.is_relative_to(root):
        label = path.relative_to(root).as_posix()
    elif root.is_relative_to(path.parent):
        label = "../" * len(root.relative_to(path.parent).parts) + path.name
    else:
        label = path.name
    return label.encode(errors="replace").decode()


def lies_outside(label: str, root: Path) -> bool:
    """Return whether a normalised path from the settings leads out of the source folder, perhaps through a link."""
    if label.startswith("../") or Path(label).anchor:
        return True
    return not (root / label).resolve().is_relative_to(root.resolve())


def extension_of(path: Path) -> str:
    return path.suffix[1:].lower()


def absolute(path: Path) -> Path:
    """Return an absolute path. Links in it are kept, unless it has a `..`, which only the disk can resolve."""
    return path.resolve() if ".." in path.parts else path.absolute()


def files_in(folder: Path) -> list[Path]:
    """Return a folder's files, hidden ones and broken links included, or none if it cannot be listed."""
    try:
        with os.scandir(folder) as entries:
            return sorted(folder / entry.name for entry in entries if not entry.is_dir())
    except OSError:
        return []


@dataclass
class Tree:
    files: list[Path] = field(default_factory=list)
    links: list[Path] = field(default_factory=list)
    """The links to folders that were followed."""
    circles: list[Path] = field(default_factory=list)
    """The links that were not followed, since they lead into or around a folder that is read anyway."""


def walk(root: Path, skip_unreadable: bool = False) -> Tree:
    """Return all files below a folder, apart from hidden ones and sites built earlier."""
    tree, folders, places = Tree(), [root], [root.resolve()]
    while folders:
        folder = folders.pop()
        if skip_unreadable and not os.access(folder, os.R_OK | os.X_OK):
            continue
        for path in sorted(folder.iterdir()):
            if path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__"):
                continue
            if path.is_file() or not path.exists():
                tree.files.append(path)
            elif not path.is_dir() or (path / FILE_LIST).exists():
                continue
            elif not path.is_symlink():
                folders.append(path)
            elif any(_overlap(path.resolve(), place) for place in places):
                tree.circles.append(path)
            else:
                places.append(path.resolve())
                tree.links.append(path)
                folders.append(path)
    return tree


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def template_folders(root: Path) -> list[Path]:
    """Return where a user's templates may be: inside the source folder or, failing that, beside it."""
    return [root / "templates", root.resolve().parent / "templates"]


def find_templates(root: Path) -> dict[str, Path]:
    """Return the user's replacements for our templates, and catalogues for any language."""
    ours = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*") if path.is_file()]
    for folder in template_folders(root):
        if not folder.is_dir() or folder.resolve() == TEMPLATES.resolve():
            continue
        catalogues = [f"locales/{path.name}" for path in folder.glob("locales/[!.]*.po")]
        if found := {name: folder / name for name in sorted({*ours, *catalogues}) if (folder / name).is_file()}:
            return found
    return {}


def misplaced_templates(root: Path) -> dict[str, str]:
    """Return the user's templates that belong in the sub-folder pages/ but lie above it, each with its right place."""
    pages = sorted(path.name for path in (TEMPLATES / "pages").iterdir())
    folders = template_folders(root)
    return {name: f"pages/{name}" for name in pages if any((folder / name).is_file() for folder in folders)}
