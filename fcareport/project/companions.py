"""The files that are named after a context: its settings, its notes, its exploration and its saved positions."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from fcareport.project.defaults import SITE_SETTINGS
from fcareport.project.paths import extension_of
from fcareport.project.site_names import fold

# A browser marks a second download of NAME.layout.json: with " (1)", "(1)" or "-2".
_LAYOUT = re.compile(r"(?P<owner>.+)\.layout(?P<copy>[ (_-][^.]*)?\.json", re.IGNORECASE)


def is_companion(path: Path) -> bool:
    return extension_of(path) in ("yaml", "yml", "md") or bool(_LAYOUT.fullmatch(path.name))


def layout_owner(path: Path) -> str:
    """Return the NAME of NAME.layout.json, folded. It is empty for a file that holds no saved positions."""
    match = _LAYOUT.fullmatch(path.name)
    return fold(match["owner"]) if match else ""


def _precedence(layout: Path) -> tuple[bool, int]:
    """Return a sort key that puts the plain name highest, and then the download with the highest number."""
    mark = layout.name.lower().rpartition(".layout")[2]
    return mark == ".json", int("".join(re.findall("[0-9]", mark)) or 0)


class Companions:
    """Finds the companions of a context file among the given files."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._by_stem: dict[tuple[Path, str], list[Path]] = defaultdict(list)
        self._layouts: dict[tuple[Path, str], Path] = {}
        self.spare_layouts: dict[Path, Path] = {}
        """Further downloads of saved positions, each with the file that counts instead."""
        layouts = []
        for path in files:
            if layout_owner(path):
                layouts.append(path)
            elif is_companion(path) and path.name not in SITE_SETTINGS:
                self._by_stem[path.parent, fold(path.stem)].append(path)
        for path in sorted(layouts, key=_precedence, reverse=True):
            if (chosen := self._layouts.setdefault((path.parent, layout_owner(path)), path)) != path:
                self.spare_layouts[path] = chosen

    def settings(self, path: Path) -> list[Path]:
        """Return its settings files. There are several if none comes first, as with NAME.yaml and NAME.yml."""
        return self._named_after(path, "yaml", "yml")

    def notes(self, path: Path) -> Path | None:
        return next(iter(self._named_after(path, "md")), None)

    def exploration(self, path: Path) -> Path | None:
        return next(iter(self._named_after(path, "yaml", "yml", middle=".exploration")), None)

    def layouts(self, path: Path, report: str) -> tuple[Path, ...]:
        """Return the saved positions of all its sheets and views, named after the file or after its report."""
        starts = tuple(f"{fold(name)}." for name in (path.stem, report))
        own = (
            file
            for (folder, owner), file in self._layouts.items()
            if folder == path.parent and f"{owner}.".startswith(starts)
        )
        return tuple(sorted(own))

    def _named_after(self, path: Path, *extensions: str, middle: str = "") -> list[Path]:
        """Return the best matches: NAME.csv.yaml before NAME.yaml, and the exact letter case before another."""
        for stem in (path.name + middle, path.stem + middle):
            files = self._by_stem.get((path.parent, fold(stem)), [])
            if found := [file for file in files if extension_of(file) in extensions]:
                return [file for file in found if file.stem == stem] or found
        return []
