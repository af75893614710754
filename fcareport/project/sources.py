"""Finding the context files of a site and what belongs to each."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from fcareport.project.attached_data import refuse_private_parts
from fcareport.project.attachments import Attachment, Attachments, find_attachments
from fcareport.project.companions import Companions, is_companion, layout_owner
from fcareport.project.defaults import SITE_SETTINGS, SiteFiles
from fcareport.project.pages import AuthorPage, find_pages
from fcareport.project.paths import (
    IMAGES,
    Tree,
    absolute,
    extension_of,
    files_in,
    find_templates,
    label_of,
    misplaced_templates,
    walk,
)
from fcareport.project.private_columns import is_named_like_settings, private_columns
from fcareport.project.site_names import fold, site_names
from fcareport.project.study_files import as_named, is_study
from fcareport.reading.formats.detect import HEAD_BYTES, format_of
from fcareport.settings.context import FORMAT_OF_EXTENSION, Settings
from fcareport.settings.files import read_settings, read_values
from fcareport.settings.site import SiteSettings
from fcareport.support.about import ATTACHMENTS
from fcareport.support.messages import InputError, UsageError, quoted
from fcareport.support.text import decode

_DOCUMENTS = ("readme", "license", "licence", "copying", "changelog", "notice", "requirements")


@dataclass(frozen=True)
class Source:
    root: Path
    path: Path
    name: str
    """Its folder in the site."""
    settings: Path | None
    notes: Path | None
    exploration: Path | None
    layouts: tuple[Path, ...]
    defaults: Settings
    """The defaults from the fcareport.yaml of its folder and of those above."""
    twins: tuple[Path, ...]
    """Further files with as good a claim to be its settings, such as NAME.yml beside NAME.yaml."""
    private_columns: dict[str, Path]
    """The columns that are ignored anywhere in the project, each with a file that ignores it."""

    @property
    def label(self) -> str:
        return label_of(self.path, self.root)

    @property
    def data_files(self) -> list[Path]:
        """The files that, with `defaults`, decide what is read from it and whether it is refused."""
        others = (*self.twins, *dict.fromkeys(self.private_columns.values()))
        return [path for path in (self.path, self.settings, self.exploration, *others) if path]


@dataclass(frozen=True)
class Collection:
    root: Path
    site: SiteSettings
    site_settings: Path | None
    """The fcareport.yaml that describes the site: that of the source folder, or else the nearest above it."""
    site_files: dict[Path, SiteSettings]
    """Every fcareport.yaml in force, also above the source folder and in its sub-folders."""
    front_page: Path | None
    pages: tuple[AuthorPage, ...]
    attachments: tuple[Attachment, ...]
    attachment_settings: tuple[Path, ...]
    """The settings files of attached data, which may say that a column is not private there."""
    templates: dict[str, Path]
    """The user's replacements for our templates, and the user's catalogues."""
    sources: list[Source]
    """The files that hold contexts."""
    skipped: list[str]
    warnings: list[str]
    studies: tuple[Source, ...] = ()

    @property
    def reported(self) -> list[Source]:
        """Every file that gets a report."""
        return [*self.sources, *self.studies]


def check_exists(source: Path) -> None:
    if not source.exists():
        raise UsageError(f"{source} does not exist. Name a folder of contexts or one file, or run `fcareport init`.")


def find_sources(source: Path) -> Collection:
    """Return the sources of a folder, or the one file, with what belongs to them.

    Raises `InputError` if an fcareport.yaml is bad, since its defaults may keep columns private.
    """
    check_exists(source)
    return _folder(absolute(source)) if source.is_dir() else _one_file(absolute(source.parent) / source.name)


def _one_file(path: Path) -> Collection:
    root = path.parent
    companions = Companions(files_in(root))
    return _collection(SiteFiles(root), [path], companions, private_columns(root, [path]), find_templates(root), None)


def _folder(root: Path) -> Collection:
    site_files = SiteFiles(root)
    site, site_file = site_files.site(), site_files.nearest()
    if site_file is None or site_file.parent != root:
        # These lists are about the folder of their own file.
        site = replace(site, pages=(), attachments=())
    with _blaming(site_file):
        attachments = find_attachments(site.attachments, root)
    tree, templates = walk(root), find_templates(root)
    files = [path for path in tree.files if path not in templates.values() and extension_of(path) not in IMAGES]
    unattached = [path for path in files if not attachments.cover(path)]
    companions, private = Companions(files), private_columns(root, files)
    paths = [path for path in unattached if is_study(path) or _is_context(path, companions.settings(path))]
    front_page = next((path for path in files if path.parent == root and path.name.lower() == "index.md"), None)
    attachment_settings = _check_attached_data(attachments, companions, site_files, private)
    found = _collection(site_files, paths, companions, private, templates, front_page)
    with _blaming(site_file):
        pages = find_pages(site.pages, root, [item.name for item in found.reported])
        found = replace(found, pages=pages, attachments=attachments.files, attachment_settings=attachment_settings)
        _check_clashes(found)
    circles = [path for path in tree.circles if not attachments.cover(path)]
    return replace(found, skipped=[*_skipped(found, Tree(unattached, circles=circles)), *attachments.skipped])


@contextmanager
def _blaming(site_file: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.inside(site_file.name if site_file else "") from None


def _check_attached_data(
    attachments: Attachments, companions: Companions, site_files: SiteFiles, private: dict[str, Path]
) -> tuple[Path, ...]:
    """Refuse attached data that has private parts. Return the settings files of the attached data."""
    root, used = site_files.root, []
    for attachment in attachments.files:
        # A link has the settings of its target too.
        target = root / attachment.path.resolve().relative_to(root.resolve())
        files = list(dict.fromkeys(companions.settings(attachment.path) + companions.settings(target)))
        if _is_context(attachment.path, files) or _is_context(target, files):
            settings = site_files.defaults(attachment.path.parent)
            for file in files:
                settings, _ = read_settings(file, label_of(file, root), settings)
            refuse_private_parts(attachment, settings, private, root)
            used += files
    return tuple(used)


def _check_clashes(found: Collection) -> None:
    """Refuse attached settings that are in force, and reports or pages in the folder of the attachments."""
    in_force = {found.site_settings, *(file for item in found.sources for file in (item.settings, item.exploration))}
    for attachment in found.attachments:
        if attachment.path in in_force:
            raise InputError(f"`attachments:` lists {quoted(attachment.label)}, which is in use as settings.")
    published: list[Source | AuthorPage] = [*found.reported, *found.pages]
    for item in published if found.attachments else ():
        if fold(item.name).partition("/")[0] == ATTACHMENTS:
            label = quoted(label_of(item.path, found.root))
            raise InputError(f"{label} would be published among the attachments. Rename it, or attach it too.")


def _collection(
    site_files: SiteFiles,
    paths: list[Path],
    companions: Companions,
    private: dict[str, Path],
    templates: dict[str, Path],
    front_page: Path | None,
) -> Collection:
    root, site, site_settings = site_files.root, site_files.site(), site_files.nearest()

    def source(path: Path, name: str) -> Source:
        settings, notes = companions.settings(path), companions.notes(path)
        return Source(
            root,
            path,
            name,
            settings=settings[0] if settings else None,
            notes=None if notes == front_page else notes,
            exploration=companions.exploration(path),
            layouts=companions.layouts(path, PurePosixPath(name).name),
            defaults=site_files.defaults(path.parent),
            twins=tuple(settings[1:]),
            private_columns=private,
        )

    def study(path: Path, name: str) -> Source:
        notes = companions.notes(as_named(path))
        is_taken = notes == front_page or notes in (item.notes for item in sources)
        return Source(
            root,
            path,
            name,
            settings=None,
            notes=None if is_taken else notes,
            exploration=None,
            layouts=(),
            defaults=Settings(),
            twins=(),
            private_columns={},
        )

    names = dict(zip(paths, site_names([PurePosixPath(label_of(as_named(path), root)) for path in paths]), strict=True))
    sources = [source(path, name) for path, name in names.items() if not is_study(path)]
    studies = tuple(study(path, name) for path, name in names.items() if is_study(path))
    layouts = {layout for item in sources for layout in item.layouts}
    warnings = site_files.warnings + [
        f"{label_of(spare, root)}: not used, since {chosen.name} is. To use it, put it in that file's place."
        for spare, chosen in companions.spare_layouts.items()
        if chosen in layouts
    ]
    warnings += [
        f"templates/{name}: not used. To replace that page, save a changed copy of ours as templates/{place}."
        for name, place in misplaced_templates(root).items()
    ]
    return Collection(
        root, site, site_settings, site_files.read, front_page, (), (), (), templates, sources, [], warnings, studies
    )


def _skipped(found: Collection, tree: Tree) -> list[str]:
    """Return a line for everything that is not used."""
    used = {found.front_page, *(page.path for page in found.pages), *found.attachment_settings}
    for item in found.reported:
        used |= {item.path, item.settings, item.notes, item.exploration, *item.twins, *item.layouts}
    layouts = {(path.parent, layout_owner(path)) for item in found.sources for path in item.layouts}

    def reason(path: Path) -> str:
        if extension_of(path) == "md":
            return "not named after a context. (To publish it, list it under `pages:`.)"
        if is_companion(path):
            return "no context and not named after one."
        if is_named_like_settings(path):
            return "not read as settings, since its name does not end in .yaml."
        return "not a context. (If it is one, set its `format:`. To publish it, list it under `attachments:`.)"

    reasons = {
        path: reason(path)
        for path in sorted(tree.files)
        if path not in used and path.name not in SITE_SETTINGS and (path.parent, layout_owner(path)) not in layouts
    }
    reasons |= dict.fromkeys(tree.circles, "a link into or around a folder that is read anyway.")
    return [f"{label_of(path, found.root)}: skipped, {text}" for path, text in reasons.items()]


def _is_context(path: Path, settings: list[Path]) -> bool:
    if is_study(path):
        return False
    if is_companion(path) or path.name.startswith("~$") or path.name.endswith("~") or is_named_like_settings(path):
        return False
    if extension_of(path) in FORMAT_OF_EXTENSION:
        return True
    with suppress(InputError):
        if settings and "format" in read_values(settings[0]) and extension_of(path) not in ("pdf", "tex", "bib", "py"):
            return True
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        # Cut at a line end, so as not to split a character.
        text, _ = decode(head if len(head) < HEAD_BYTES else head[: head.rfind(b"\n") & ~1] or head)
    except (OSError, InputError):
        return False
    return path.stem.lower() not in _DOCUMENTS and bool(format_of(text, extension_of(path)))
