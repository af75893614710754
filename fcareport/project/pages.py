"""The Markdown files that fcareport.yaml lists as pages of their own."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fcareport.project.paths import extension_of, lies_outside
from fcareport.project.site_names import RESERVED, fold, portable_path
from fcareport.support.messages import InputError, quoted, suggestion


@dataclass(frozen=True)
class AuthorPage:
    path: Path
    name: str
    """Its file in the site, such as `course/lecture-1.html`."""


def find_pages(entries: Iterable[str], root: Path, reports: Iterable[str]) -> tuple[AuthorPage, ...]:
    """Return the pages in the order of the list. Raises `InputError` for an entry that cannot be a page."""
    pages: list[AuthorPage] = []
    taken = dict.fromkeys(RESERVED, "the site's own") | {fold(name): f"the report {quoted(name)}" for name in reports}
    for entry in entries:
        label = posixpath.normpath(entry.replace("\\", "/"))
        stem = portable_path(posixpath.splitext(label)[0])
        places = [f"{stem}.html", stem, *(folder.as_posix() for folder in Path(stem).parents)]
        problem = _problem(label, root)
        if not problem and (owner := next((taken[fold(place)] for place in places if fold(place) in taken), "")):
            problem = f"whose name clashes with {owner}. Rename it, or take it off the list."
        if problem:
            raise InputError(f"`pages:` lists {quoted(entry)}, {problem}")
        taken[fold(f"{stem}.html")] = "an earlier page's"
        pages.append(AuthorPage(root / label, f"{stem}.html"))
    return tuple(pages)


def _problem(label: str, root: Path) -> str:
    path = root / label
    if lies_outside(label, root):
        return "which lies outside the source folder. Move it there."
    if not path.is_file():
        nearby = [file.relative_to(root).as_posix() for file in path.parent.glob("*.md")]
        return f"but there is no such file.{suggestion(label, nearby)}"
    return "" if extension_of(path) == "md" else "which is no Markdown file (.md)."
