"""From one source to the products of its reports. A section whose inputs are unchanged is not done again."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

import msgspec
from jinja2 import Environment

from fcareport.analysis.analysis import Analysis
from fcareport.draw.diagrams.saved import SavedLayout, parse_layout
from fcareport.project.layouts import layout_file
from fcareport.project.loading import Loaded, Part, load
from fcareport.project.paths import label_of
from fcareport.project.sources import Source
from fcareport.reading.dataset import Dataset
from fcareport.report.contents import Chapter, chapters_of, is_shown
from fcareport.report.producing import produce
from fcareport.report.products import ComputedReport, ComputedSource, Profile, Yield, packed
from fcareport.report.provenance import public_settings
from fcareport.report.report import Positions, Report
from fcareport.settings.files import write_values
from fcareport.support.about import digest, versions
from fcareport.support.limits import MAX_FILE_BYTES, LimitReached
from fcareport.support.messages import InputError
from fcareport.support.phrases import said
from fcareport.support.text import decode, read_bytes

NO_PART_OF_RESULTS = ("title", "source", "language", "description", "note", "views", "sections")
Spread = Callable[[Callable[[Chapter], Yield], Sequence[Chapter]], Iterable[Yield]]
"""Does what `map` does, perhaps on several cores."""


def compute_source(
    source: Source, environment: Environment, tool: str, known: Container[str], spread: Spread
) -> ComputedSource:
    """`tool` stands for the code and the templates. Products whose keys are `known` are named but not made."""
    loaded = load(source)
    computed = ComputedSource([], [], list(loaded.warnings))
    for part in loaded.parts:
        try:
            if isinstance(part.content, InputError):
                raise part.content
            computed.reports.append(_compute_report(loaded, part, part.content, environment, tool, known, spread))
        except InputError as error:
            computed.errors.append(str(error.inside(source.label, part.title and f"sheet {part.title}")))
    return computed


def read_layout(path: Path, root: Path) -> SavedLayout:
    try:
        return parse_layout(decode(read_bytes(path, MAX_FILE_BYTES))[0])
    except InputError as error:
        raise error.inside(label_of(path, root)) from None


def _compute_report(
    loaded: Loaded, part: Part, dataset: Dataset, environment: Environment, tool: str, known: Container[str],
    spread: Spread,
) -> ComputedReport:  # fmt: skip
    source, settings = loaded.source, loaded.settings
    try:
        analysis = Analysis(dataset, settings)
    except LimitReached as limit:
        advice = "Raise the limit or choose another completion."
        raise InputError(f"`completion: {settings.completion}` cannot be computed: {limit}. {advice}") from None

    @cache
    def positions_of(figure: str) -> Positions:
        file = layout_file(source, part.name, figure)
        return Positions(file.name, read_layout(file.path, source.root) if file.path else None)

    # A key is made of what was read, so a file that changes meanwhile cannot leave a product under a wrong one.
    inputs = digest(tool, part.name, source.label, loaded.checksum, settings.key(without=NO_PART_OF_RESULTS))

    def key_of(chapter: Chapter) -> str:
        saved = positions_of(chapter.figure).saved
        return digest(inputs, chapter.name, is_shown(chapter, settings), chapter.settings, saved)

    def make(chapter: Chapter) -> Yield:
        product, files = produce(report, chapter, is_shown(chapter, settings))
        return Yield(keys[chapter.name], packed(product), {f"{part.name}/{name}": data for name, data in files.items()})

    report, chapters = Report(part.name, source.label, analysis, environment, positions_of), chapters_of(analysis)
    keys = {chapter.name: key_of(chapter) for chapter in chapters}
    missing = [chapter for chapter in chapters if keys[chapter.name] not in known]
    made = {item.key: item for item in (spread if analysis.is_large else map)(make, missing)}
    return ComputedReport(_profile(loaded, part, report), [made.get(key) or Yield(key) for key in keys.values()])


def _profile(loaded: Loaded, part: Part, report: Report) -> Profile:
    settings, source, analysis = loaded.settings, loaded.source, report.analysis
    title = settings.title or analysis.dataset.title or PurePosixPath(source.name).name
    public = public_settings(settings)
    provenance = {"source": source.label, "sha256": loaded.checksum, "settings": public, "versions": versions()}
    return Profile(
        name=part.name,
        folder=source.name.rpartition("/")[0],
        title=title + (f": {part.title}" if part.title else ""),
        description=settings.description,
        sources=settings.source,
        note=settings.note,
        language=settings.language,
        checksum=loaded.checksum,
        settings=write_values(public),
        provenance=msgspec.json.encode(provenance).decode(),
        kind=said(analysis.dataset.kind, report.translations),
        objects=len(analysis.context.objects),
        attributes=len(analysis.context.attributes),
        is_large=analysis.is_large,
        completion=settings.completion if analysis.is_treated else "",
    )
