"""From one source to the sections of its reports. A section whose inputs are unchanged is not computed again."""

import posixpath
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from jinja2 import Environment

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.knowledge import misfit_warnings
from fcareport.draw.diagrams.saved import SavedLayout, parse_layout, with_current_names
from fcareport.project.layouts import layout_file
from fcareport.project.loading import Loaded, LoadedContext, load
from fcareport.project.paths import label_of
from fcareport.project.sources import Source
from fcareport.reading.dataset import Dataset
from fcareport.report.chapter import Chapter
from fcareport.report.contents import report_settings, shown_chapters
from fcareport.report.outputs import Files, Profile, ReportPlan, SectionOutput
from fcareport.report.provenance import public_settings
from fcareport.report.report import Positions, Report
from fcareport.report.section_output import run_chapter, run_for_notes
from fcareport.schema import ProvenanceData
from fcareport.settings.answers import SavedAnswer
from fcareport.settings.files import write_values
from fcareport.support.about import digest, versions
from fcareport.support.limits import MAX_FILE_BYTES, LimitReached
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.phrases import said
from fcareport.support.text import decode, read_bytes

NO_PART_OF_RESULTS = ("title", "source", "language", "description", "note", "views", "comparisons")
"""Settings that no section reads, or that a `Chapter` declares for itself."""


class NewSection(NamedTuple):
    key: str
    output: bytes
    """An encoded `SectionOutput`."""
    files: Files


@dataclass
class ComputedSource:
    reports: list[ReportPlan] = field(default_factory=list)
    new_sections: list[NewSection] = field(default_factory=list)
    other_sources: list[str] = field(default_factory=list)
    """The names of the sources that its pages over two contexts read."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Workplace:
    """What computing needs of the whole build."""

    sources: Sequence[Source]
    environment: Environment
    tool: str
    """A checksum of the code and the templates."""


Spread = Callable[[Callable[[Chapter], NewSection], Sequence[Chapter]], Iterable[NewSection]]
"""Does what `map` does, perhaps on several cores."""


def compute_source(source: Source, workplace: Workplace, stored: Container[str], spread: Spread) -> ComputedSource:
    """Read a source, and compute the sections of its reports whose keys are not among the `stored` ones."""
    loaded = load(source)
    computed = ComputedSource(warnings=list(loaded.warnings))
    for part in loaded.parts:
        try:
            _compute_report(_Reading.of(loaded, part), workplace, stored, spread, computed)
        except InputError as error:
            computed.errors.append(str(error.inside(source.label, part.title and f"sheet {part.title}")))
    return computed


def sections_without_pages(
    source: Source, name: str, workplace: Workplace, shown: Container[str]
) -> Iterator[tuple[SectionOutput, Files]]:
    """Compute, one at a time, the sections that the report `name` would have with `sections: all`.

    A note may use their results. Those whose page is among the `shown` files come last, as they add little.
    """
    loaded = load(source, lambda settings: settings.with_key("sections", "all"))
    reading = _Reading.of(loaded, next(part for part in loaded.parts if part.name == name))
    chapters = shown_chapters(reading.analysis)
    report = _report(reading, workplace, chapters)
    for chapter in sorted(chapters, key=lambda chapter: f"{chapter.page}.html" in shown):
        yield run_for_notes(report, chapter)


def read_layout(path: Path, root: Path) -> SavedLayout:
    try:
        return parse_layout(decode(read_bytes(path, MAX_FILE_BYTES))[0])
    except InputError as error:
        raise error.inside(label_of(path, root)) from None


@dataclass(frozen=True)
class _Reading:
    """One context of a source, as it was read."""

    loaded: Loaded
    part: LoadedContext
    analysis: Analysis
    answers: Sequence[SavedAnswer]

    @classmethod
    def of(cls, loaded: Loaded, part: LoadedContext) -> "_Reading":
        if isinstance(part.content, InputError):
            raise part.content
        try:
            return cls(loaded, part, Analysis(part.content, report_settings(loaded.settings)), part.content.answers)
        except LimitReached as limit:
            cause = f"`completion: {loaded.settings.completion}` cannot be computed: {limit}."
            raise InputError(f"{cause} Raise the limit or choose another completion.") from None

    @property
    def has_saved_lattice(self) -> bool:
        return layout_file(self.loaded.source, self.part.name, "lattice").path is not None

    @property
    def key(self) -> str:
        """A checksum of what was read. So a file that changes meanwhile cannot leave a result under a wrong key."""
        settings = self.loaded.settings.key(without=NO_PART_OF_RESULTS)
        answers = msgspec.json.encode(self.answers).decode()
        return digest(self.part.name, self.loaded.source.label, self.loaded.checksum, settings, answers)


def _compute_report(
    reading: _Reading, workplace: Workplace, stored: Container[str], spread: Spread, computed: ComputedSource
) -> None:
    label = reading.loaded.source.label
    computed.warnings += [f"{label}: {warning}" for warning in misfit_warnings(reading.analysis.dataset)]
    chapters = shown_chapters(reading.analysis, reading.has_saved_lattice)
    others = {chapter.other: _other(chapter.other, reading, workplace) for chapter in chapters if chapter.other}
    report = _report(reading, workplace, chapters, others)
    inputs = digest(workplace.tool, reading.key, sorted(report.pages))

    def key_of(chapter: Chapter) -> str:
        other = others[chapter.other].key if chapter.other else ""
        return digest(inputs, chapter.name, chapter.settings, report.positions_of(chapter.figure).saved, other)

    def run(chapter: Chapter) -> NewSection:
        output, files = run_chapter(report, chapter)
        return NewSection(keys[chapter.name], msgspec.json.encode(output), files)

    keys = {chapter.name: key_of(chapter) for chapter in chapters}
    missing = [chapter for chapter in chapters if keys[chapter.name] not in stored]
    computed.new_sections += list((spread if reading.analysis.is_large else map)(run, missing))
    computed.reports.append(ReportPlan(_profile(reading, report), list(keys.values())))
    computed.other_sources += [other.loaded.source.name for other in others.values()]


def _report(
    reading: _Reading, workplace: Workplace, chapters: Sequence[Chapter], others: dict[str, _Reading] | None = None
) -> Report:
    source, name = reading.loaded.source, reading.part.name

    def analysis_of(other: str) -> Analysis:
        return ((others or {}).get(other) or _other(other, reading, workplace)).analysis

    pages = frozenset(f"{chapter.page}.html" for chapter in chapters if not chapter.within)
    positions_of = cache(partial(_positions, source, name, reading.analysis.dataset))
    return Report(name, source.label, reading.analysis, workplace.environment, pages, positions_of, analysis_of)


def _positions(source: Source, report: str, dataset: Dataset, figure: str) -> Positions:
    file = layout_file(source, report, figure)
    saved = with_current_names(read_layout(file.path, source.root), dataset.thresholds) if file.path else None
    return Positions(file.name, saved)


def _other(name: str, own: _Reading, workplace: Workplace) -> _Reading:
    """Read the context whose file or report has this name, beside the own source or from the source folder."""
    folder = PurePosixPath(own.loaded.source.label).parent
    for wanted in (str(folder / name), name):
        for source in workplace.sources:
            if wanted in (source.label, source.name) or wanted.startswith(f"{source.name}/"):
                return _part_named(wanted, load(source))
    # A bundle may hold a file in another format, under the name of its report.
    renamed = {posixpath.splitext(wanted)[0] for wanted in (str(folder / name), name)}
    for source in workplace.sources:
        if source.name in renamed:
            return _part_named(source.name, load(source))
    advice = suggestion(name, [source.label for source in workplace.sources])
    raise InputError(f"the site has no context {quoted(name)}.{advice}")


def _part_named(name: str, loaded: Loaded) -> _Reading:
    if len(loaded.parts) == 1 and not name.startswith(f"{loaded.source.name}/"):
        return _Reading.of(loaded, loaded.parts[0])
    for part in loaded.parts:
        if part.name == name:
            return _Reading.of(loaded, part)
    raise InputError(f"{quoted(name)} is not one context. Name one such as {quoted(loaded.parts[0].name)}.")


def _profile(reading: _Reading, report: Report) -> Profile:
    loaded, part, analysis = reading.loaded, reading.part, reading.analysis
    settings, source, public = loaded.settings, loaded.source, public_settings(loaded.settings)
    title = settings.title or analysis.dataset.title or PurePosixPath(source.name).name
    return Profile(
        name=part.name,
        folder=source.name.rpartition("/")[0],
        title=f"{title}: {part.title}" if part.title else title,
        description=settings.description,
        sources=tuple(settings.source),
        note=settings.note,
        language=settings.language,
        settings=write_values(public),
        provenance=ProvenanceData(source.label, loaded.checksum, public, versions()),
        kind=said(analysis.dataset.kind, report.translations),
        objects=len(analysis.context.objects),
        attributes=len(analysis.context.attributes),
        is_large=analysis.is_large,
        completion=settings.completion if analysis.is_treated else "",
        thresholds=tuple(analysis.dataset.thresholds),
        remarks=tuple(reading.loaded.remarks),
    )
