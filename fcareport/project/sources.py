"""Finding the context files of a site and their companions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fcareport.project.site_names import fold, site_names
from fcareport.reading.formats.detect import HEAD_BYTES, format_of
from fcareport.settings.context import FORMAT_OF_EXTENSION, Settings
from fcareport.settings.files import read_site_settings, read_values
from fcareport.settings.site import SiteSettings
from fcareport.support.about import FILE_LIST, TEMPLATES
from fcareport.support.messages import InputError, UsageError
from fcareport.support.text import decode

SITE_SETTINGS = ("fcareport.yaml", "fcareport.yml")
IMAGES = ("png", "jpg", "jpeg", "gif", "webp", "svg")
_COMPANION = re.compile(r"(.*?)(\.ya?ml|\.md|\.layout\.json)", re.IGNORECASE)
_DOCUMENTS = ("readme", "license", "licence", "copying", "changelog", "notice", "requirements")


@dataclass(frozen=True)
class Source:
    root: Path
    path: Path
    name: str
    """Its folder in the site."""
    settings: Path | None
    notes: Path | None
    layouts: tuple[Path, ...]
    defaults: Settings
    strays: tuple[Path, ...]
    """Settings files beside it that belong to no file. One may be its own, misnamed."""

    @property
    def label(self) -> str:
        return label_of(self.path, self.root)

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.path, self.settings, self.notes, *self.layouts) if path]


@dataclass(frozen=True)
class Collection:
    root: Path
    site: SiteSettings
    site_settings: Path | None
    front_page: Path | None
    templates: dict[str, Path]
    """The user's replacements for our templates."""
    sources: list[Source]
    skipped: list[str]
    warnings: list[str]


def label_of(path: Path, root: Path) -> str:
    """A path as messages and pages give it: relative, and printable even if its bytes are no text."""
    return path.relative_to(root).as_posix().encode(errors="replace").decode()


def extension_of(path: Path) -> str:
    return path.suffix[1:].lower()


def check_exists(source: Path) -> None:
    if not source.exists():
        raise UsageError(f"{source} does not exist. Name a folder of contexts or one file, or run `fcareport init`.")


def find_sources(source: Path) -> Collection:
    """Raises `InputError` if fcareport.yaml is bad, since its defaults may keep columns private."""
    check_exists(source)
    source = source.absolute()
    root = source if source.is_dir() else source.parent
    site_file = next((root / name for name in SITE_SETTINGS if (root / name).is_file()), None)
    site, warnings = read_site_settings(site_file) if site_file else (SiteSettings(), [])
    templates = _templates(root)
    files = _walk(root) if source.is_dir() else sorted(path for path in root.iterdir() if path.is_file())
    files = [path for path in files if path not in templates.values()]
    companions = _companions(files)

    loosely = {(folder, fold(stem), suffix): file for (folder, stem, suffix), file in companions.items()}

    def companion(path: Path, *suffixes: str) -> Path | None:
        keys = [(path.parent, stem, suffix) for stem in (path.name, path.stem) for suffix in suffixes]
        found = (companions.get(key) or loosely.get((key[0], fold(key[1]), key[2])) for key in keys)
        return next((file for file in found if file and file != site_file), None)

    paths, skipped = [source], []
    if source.is_dir():
        others = [path for path in files if not _COMPANION.fullmatch(path.name) and extension_of(path) not in IMAGES]
        paths = [path for path in others if _is_context(path, companion(path, ".yaml", ".yml"))]
        skipped = sorted({*others} - {*paths})
    front_page = companions.get((root, "index", ".md")) if source.is_dir() else None
    claimed = {companion(path, ".yaml", ".yml") for path in files if not _COMPANION.fullmatch(path.name)} | {site_file}
    strays = [path for path in companions.values() if extension_of(path) in ("yaml", "yml") and path not in claimed]
    saved = [(folder, stem, file) for (folder, stem, suffix), file in companions.items() if suffix == ".layout.json"]
    sources = []
    for path, name in zip(paths, site_names([PurePosixPath(label_of(path, root)) for path in paths]), strict=True):
        notes = companion(path, ".md")
        layouts = tuple(
            file for folder, stem, file in saved if folder == path.parent and (stem + ".").startswith(path.stem + ".")
        )
        settings = companion(path, ".yaml", ".yml")
        near = () if settings else tuple(file for file in strays if file.parent == path.parent)
        own_notes = None if notes == front_page else notes
        sources.append(Source(root, path, name, settings, own_notes, layouts, site.defaults, near))

    lines = [f"{label_of(path, root)}: skipped, not a context. (If it is one, set its `format:`.)" for path in skipped]
    used = {site_file, front_page, *(file for item in sources for file in item.files)}
    if source.is_dir():
        unused = (path for path in companions.values() if path not in used)
        lines += [f"{label_of(path, root)}: skipped, no context and not named after one." for path in unused]
    return Collection(root, site, site_file, front_page, templates, sources, lines, warnings)


def _walk(root: Path) -> Iterator[Path]:
    """All files but hidden ones and sites built earlier. Links to folders are not followed."""
    folders = [root]
    while folders:
        for path in sorted(folders.pop().iterdir()):
            if path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__"):
                continue
            if path.is_file() or not path.exists():
                yield path
            elif path.is_dir() and not path.is_symlink() and not (path / FILE_LIST).exists():
                folders.append(path)


def _companions(files: list[Path]) -> dict[tuple[Path, str, str], Path]:
    matches = ((path, _COMPANION.fullmatch(path.name)) for path in files)
    return {(path.parent, match[1], match[2].lower()): path for path, match in matches if match}


def _is_context(path: Path, settings: Path | None) -> bool:
    if path.name.startswith("~$") or path.name.endswith("~"):
        return False
    if extension_of(path) in FORMAT_OF_EXTENSION:
        return True
    with suppress(InputError):
        if settings and "format" in read_values(settings) and (extension_of(path) not in ("pdf", "tex", "bib", "py")):
            return True
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        # Cut at a line end, so as not to split a character.
        text, _ = decode(head if len(head) < HEAD_BYTES else head[: head.rfind(b"\n") & ~1] or head)
    except (OSError, InputError):
        return False
    return path.stem.lower() not in _DOCUMENTS and bool(format_of(text, extension_of(path)))


def _templates(root: Path) -> dict[str, Path]:
    """From a folder `templates` inside the source folder or, failing that, beside it."""
    ours = sorted(path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*") if path.is_file())
    for folder in (root / "templates", root.resolve().parent / "templates"):
        found = {name: folder / name for name in ours if (folder / name).is_file()}
        if found and folder.resolve() != TEMPLATES.resolve():
            return found
    return {}
