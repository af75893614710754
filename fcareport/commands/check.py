"""Reading every source without computing anything, to say how each is understood."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.knowledge import informed, knowledge_of, misfit_warnings
from fcareport.commands.build import BuildResult, no_context
from fcareport.methods.study_summary import summarise
from fcareport.project.loading import LoadedContext, load
from fcareport.project.sources import Collection, Source, find_sources
from fcareport.project.study_files import read_study
from fcareport.reading.dataset import Dataset
from fcareport.report.computing import read_layout
from fcareport.report.context_data import context_data
from fcareport.report.notes.facts import Facts
from fcareport.report.notes.library import FRONT, Library, places_of
from fcareport.report.notes.rendering import render_notes
from fcareport.schema.study import StudyData
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, counted, listed, located


def check(source: Path, say: Callable[[str], object]) -> BuildResult:
    collection = find_sources(source)
    names, warnings = [], list(collection.warnings)
    errors = [] if collection.reported else [no_context(source)]
    reports: dict[str, list[str]] = {item.name: [] for item in collection.reported}
    facts: dict[str, Facts] = {}
    for item in collection.sources:
        loaded = load(item)
        warnings += loaded.warnings
        try:
            for path in item.layouts:
                read_layout(path, item.root)
        except InputError as error:
            errors.append(str(error))
        for part in loaded.parts:
            where = part.title and f"sheet {part.title}"
            try:
                dataset = _informed(part, loaded.settings)
            except InputError as error:
                errors.append(str(error.inside(item.label, where)))
                continue
            warnings += [located(item.label, where, warning) for warning in misfit_warnings(dataset)]
            names.append(part.name)
            reports[item.name].append(part.name)
            is_complete = dataset.context.is_complete and (not dataset.decisions or dataset.decisions.is_complete)
            if is_complete or loaded.settings.completion == "zero":  # Any other completion would have to be computed.
                data = context_data(Analysis(dataset, replace(loaded.settings, completion="zero")))
                facts[part.name] = Facts(data, dataset.thresholds)
            for line in _description(f"{item.label}, sheet {part.title}" if part.title else item.label, dataset):
                say(line)
    studies = _studies(collection, say, errors)
    names += studies
    reports |= {name: [name] for name in studies}
    library = Library(places_of(collection, reports), names, facts.get, studies.get)
    for file, page, is_own_page in _markdown(collection, reports):
        notes = render_notes(file, collection.root, page, library, is_own_page)
        dead = [warning for target, warning in notes.links.items() if not library.may_hold(target)]
        errors += [error for error in notes.errors if error not in errors]
        warnings += [warning for warning in notes.warnings + dead if warning not in warnings]
    return BuildResult(names, [], errors, warnings, collection.skipped)


def _informed(part: LoadedContext, settings: Settings) -> Dataset:
    if isinstance(part.content, InputError):
        raise part.content
    return informed(part.content, settings)


def _studies(collection: Collection, say: Callable[[str], object], errors: list[str]) -> dict[str, StudyData]:
    """Return the studies that can be read, by their names. The errors of the others are added to `errors`."""
    studies = {}
    for item in collection.studies:
        try:
            studies[item.name] = _study(item, say)
        except InputError as error:
            errors.append(str(error))
    return studies


def _study(source: Source, say: Callable[[str], object]) -> StudyData:
    """Say what a study holds, and return it with its summaries. Raises `InputError`."""
    file, _ = read_study(source.path, source.label)
    methods, contexts = counted(len(file.methods), "method"), counted(len(file.contexts), "context")
    say(f"{source.label}: study of {file.task}; {methods}, {contexts}, {counted(len(file.runs), 'run')}")
    return summarise(file)


def _description(label: str, dataset: Dataset) -> Iterator[str]:
    """Yield the lines that say how a context was understood."""
    context = dataset.context
    figures = [
        counted(len(context.objects), "object"),
        counted(len(context.attributes), "attribute"),
        counted(int(context.crosses.sum()), "cross", "crosses"),
        counted(int(context.unknown.sum()), "unknown cell"),
    ]
    yield f"{label}: {dataset.kind}; {', '.join(figures)}"
    yield f"  Format: {dataset.format}."
    for notice in dataset.notices:
        yield f"  {notice.message}"
    if knowledge := knowledge_of(dataset):
        asserted, answers = counted(len(knowledge.asserted), "implication"), counted(len(knowledge.answers), "answer")
        yield f"  Knowledge: {asserted} and {answers}, which force {counted(len(knowledge.table.deductions), 'cell')}."
    yield f"  Objects: {listed(context.objects) or 'none'}"
    yield f"  Attributes: {listed(context.attributes) or 'none'}"
    if dataset.decisions:
        yield f"  Decisions: {listed(dataset.decisions.attributes)}"


def _markdown(collection: Collection, reports: dict[str, list[str]]) -> Iterator[tuple[Path, str, bool]]:
    """Yield each Markdown file, a page that shows it, and whether it is all of that page."""
    if collection.front_page:
        yield collection.front_page, FRONT, False
    yield from ((page.path, page.name, True) for page in collection.pages)
    for item in collection.reported:
        if item.notes:
            yield from ((item.notes, f"{name}/{FRONT}", False) for name in reports[item.name])
