"""The files that a bundle is built from: the author's own as they are, or copies with only what the site shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from fcareport.analysis.knowledge import informed, knowledge_of
from fcareport.output.public_data import datasets_of, public_data, public_defaults, public_layout
from fcareport.project.defaults import SITE_SETTINGS
from fcareport.project.layouts import figure_of, layout_file
from fcareport.project.loading import Loaded
from fcareport.project.paths import label_of
from fcareport.project.site_names import portable_path
from fcareport.project.sources import Collection, Source
from fcareport.project.study_files import read_study
from fcareport.report.computing import read_layout
from fcareport.report.notes.rendering import render_notes
from fcareport.schema.study_file import STUDY_SUFFIX, encode_study
from fcareport.settings.answers import answers_text
from fcareport.settings.files import read_values, write_values
from fcareport.settings.site import SITE_KEYS
from fcareport.settings.values import Value
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_CODE_OR_COMMENT = re.compile(
    r"(?ms)^(?P<fence>`{3,}|~{3,}).*?^(?P=fence)|(?P<ticks>`+)[^\n]+?(?P=ticks)|<!--.*?-->"
    r"|^ {0,3}(?P<label>\[[^\]^\n]*\]): *(?:#|<>)(?: +[(\"'][^\n]*[)\"'])? *$"  # [//]: # (A link that nothing uses.)
)


class Role(Enum):
    SETTINGS = auto()
    NOTES = auto()
    IMAGE = auto()
    ATTACHMENT = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Copy:
    role: Role
    data: bytes
    origin: str
    """The author's file that it was made from, as messages name it."""
    values: Mapping[str, Value] = field(default_factory=dict)
    """What a settings file says."""
    encoding: str = ""
    """The encoding of a context file, if its settings give one."""
    figure: str = ""
    """For saved positions, the figure in the site. They are left out if it is not drawn: their name may be private."""


Copies = dict[str, Copy]
"""The copies by their path below the bundle's source folder."""


class WholeCopier:
    """Copies each file as it is."""

    def __init__(self, collection: Collection) -> None:
        self.collection, self.root = collection, collection.root

    def site(self) -> Copies:
        """Return the files that belong to no single context."""
        copies = self.site_settings()
        for name, path in self.collection.templates.items():
            copies[f"templates/{name}"] = self._copy(path)
        for path in filter(None, [self.collection.front_page, *(page.path for page in self.collection.pages)]):
            copies |= self._markdown(path, self._label(path))
        for study in self.collection.studies:
            copies |= self.study(study)
        return copies

    def study(self, source: Source) -> Copies:
        """Return the files of a study. Raises `InputError` if it is bad."""
        read_study(source.path, source.label)
        notes = self._markdown(source.notes, self._label(source.notes)) if source.notes else {}
        return {source.label: self._copy(source.path)} | notes

    def site_settings(self) -> Copies:
        """Return the fcareport.yaml files. Those above the source folder are merged into the folder's own."""
        files = self.collection.site_files
        inside = {self._label(path): self._settings(path) for path in files if path.is_relative_to(self.root)}
        if len(inside) == len(files):
            return inside
        merged = self._site_values() | {"defaults": dict(self.collection.site.defaults.given)}
        below = {name: copy for name, copy in inside.items() if "/" in name}
        return below | {SITE_SETTINGS[0]: _written(merged, SITE_SETTINGS[0])}

    def source(self, loaded: Loaded) -> tuple[str, Copies]:
        """Return the path of the context file in the bundle, and its files. Raises `InputError` if one is bad."""
        source = loaded.source
        datasets_of(loaded)  # Raises if a sheet cannot be read.
        data = self._read(source.path)
        copies = {source.label: Copy(Role.OTHER, data, source.label, encoding=loaded.settings.encoding)}
        for path in source.layouts:
            read_layout(path, self.root)
            copies[self._label(path)] = self._copy(path)
        if source.settings:
            copies[self._label(source.settings)] = self._settings(source.settings)
        if source.exploration:
            copies[self._label(source.exploration)] = self._copy(source.exploration)
        if source.notes:
            copies |= self._markdown(source.notes, self._label(source.notes))
        return source.label, copies

    def notes(self, data: bytes) -> bytes:
        return data

    def _site_values(self) -> dict[str, Value]:
        path = self.collection.site_settings
        values = read_values(path) if path else {}
        if not self.collection.pages:
            values.pop("pages", None)
        if not self.collection.attachments:
            values.pop("attachments", None)
        return {key: value for key, value in values.items() if key in SITE_KEYS}

    def _markdown(self, path: Path, name: str) -> Copies:
        try:
            notes = Copy(Role.NOTES, self.notes(self._read(path)), self._label(path))
        except InputError as error:
            raise error.inside(self._label(path)) from None
        images = [image for image in render_notes(path, self.root).images if (self.root / image).is_file()]
        return {name: notes} | {image: self._copy(self.root / image, Role.IMAGE) for image in images}

    def _settings(self, path: Path) -> Copy:
        return Copy(Role.SETTINGS, self._read(path), self._label(path), read_values(path))

    def _copy(self, path: Path, role: Role = Role.OTHER) -> Copy:
        return Copy(role, self._read(path), self._label(path))

    def _read(self, path: Path) -> bytes:
        try:
            return read_bytes(path, MAX_FILE_BYTES)
        except InputError as error:
            raise error.inside(self._label(path)) from None

    def _label(self, path: Path) -> str:
        return label_of(path, self.root)


class PublicCopier(WholeCopier):
    """Copies only what the site shows. Each context file is named after its report."""

    def site_settings(self) -> Copies:
        sites = {SITE_SETTINGS[0]: self.collection.site}
        sites |= {
            self._label(path): site
            for path, site in self.collection.site_files.items()
            if self.root in path.parent.parents
        }
        copies = {}
        for label, site in sites.items():
            values = self._site_values() if site is self.collection.site else {}
            if defaults := public_defaults(site.defaults):
                values["defaults"] = defaults
            if values:
                copies[portable_path(label)] = _written(values, label)
        return copies

    def source(self, loaded: Loaded) -> tuple[str, Copies]:
        source = loaded.source
        public = public_data(loaded, self._read(source.path))
        name, encoding = source.name + public.suffix, str(public.settings.get("encoding", ""))
        copies = {name: Copy(Role.OTHER, public.data, source.label, encoding=encoding)} | self._layouts(loaded)
        if public.settings:
            # The settings of fcareport.csv must not be taken for those of the site.
            stem = name if PurePosixPath(f"{source.name}.yaml").name in SITE_SETTINGS else source.name
            copies[f"{stem}.yaml"] = _written(public.settings, self._label(source.settings or source.path))
        if source.exploration:
            copies[f"{source.name}.exploration.yaml"] = Copy(
                Role.OTHER, _public_answers(loaded), self._label(source.exploration)
            )
        if source.notes:
            copies |= self._markdown(source.notes, f"{source.name}.md")
        return name, copies

    def study(self, source: Source) -> Copies:
        """Return the files of a study, without any keys that its format lacks."""
        file, _ = read_study(source.path, source.label)
        notes = self._markdown(source.notes, f"{source.name}.md") if source.notes else {}
        return {
            source.name + STUDY_SUFFIX: Copy(Role.OTHER, encode_study(file), source.label, encoding="utf-8")
        } | notes

    def notes(self, data: bytes) -> bytes:
        """Return Markdown with its comments emptied. The other text keeps its line numbers."""

        def shown(match: re.Match[str]) -> str:
            if match["label"] and not re.search(rf"(?i){re.escape(match['label'])}(?!:)", match.string):
                return "[//]: #"
            return "<!--" + "\n" * match[0].count("\n") + "-->" if match[0].startswith("<!--") else match[0]

        return _CODE_OR_COMMENT.sub(shown, decode(data)[0]).encode()

    def _layouts(self, loaded: Loaded) -> Copies:
        """Return the saved positions of the sheets that have a report."""
        source, copies = loaded.source, {}
        folder = source.name[: source.name.rfind("/") + 1]
        for part, dataset in zip(loaded.parts, datasets_of(loaded).values(), strict=True):
            for figure in dict.fromkeys(map(figure_of, source.layouts)):
                path, name = layout_file(source, part.name, figure)
                if path:
                    data = public_layout(read_layout(path, self.root), dataset)
                    copies[folder + name] = Copy(
                        Role.OTHER, data, self._label(path), figure=f"{part.name}/{figure}.svg"
                    )
        return copies


def _public_answers(loaded: Loaded) -> bytes:
    """Return the answers that the report uses, without what they say of columns that are ignored or gone."""
    (dataset,) = datasets_of(loaded).values()
    try:
        knowledge = knowledge_of(informed(dataset, loaded.settings))
    except InputError as error:
        raise error.inside(loaded.source.label) from None
    return answers_text(knowledge.answers if knowledge else ()).encode()


def _written(values: Mapping[str, Value], origin: str) -> Copy:
    """Return a settings file that is written anew, so that no comment remains."""
    return Copy(Role.SETTINGS, write_values(values).encode(), origin, values)
