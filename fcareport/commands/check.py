"""Reading every source without computing anything, to say how each is understood."""

from collections.abc import Callable
from pathlib import Path

from fcareport.commands.build import BuildResult, no_context
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.report.computing import read_layout
from fcareport.report.notes import render_notes
from fcareport.support.messages import InputError, counted, listed


def check(source: Path, say: Callable[[str], object]) -> BuildResult:
    collection = find_sources(source)
    names, errors, warnings = [], [] if collection.sources else [no_context(source)], list(collection.warnings)
    for item in collection.sources:
        loaded = load(item)
        warnings += loaded.warnings
        try:
            for path in item.layouts:
                read_layout(path, item.root)
        except InputError as error:
            errors.append(str(error))
        for part in loaded.parts:
            if isinstance(dataset := part.content, InputError):
                errors.append(str(dataset))
                continue
            names.append(part.name)
            context = dataset.context
            figures = [
                counted(len(context.objects), "object"),
                counted(len(context.attributes), "attribute"),
                counted(int(context.crosses.sum()), "cross", "crosses"),
                counted(int(context.unknown.sum()), "unknown cell"),
            ]
            say(f"{item.label}{f', sheet {part.title}' if part.title else ''}: {dataset.kind}; {', '.join(figures)}")
            say(f"  Format: {dataset.format}.")
            for notice in dataset.notices:
                say(f"  {notice.message}")
            say(f"  Objects: {listed(context.objects) or 'none'}")
            say(f"  Attributes: {listed(context.attributes) or 'none'}")
            if dataset.decisions:
                say(f"  Decisions: {listed(dataset.decisions.attributes)}")
    markdown = [collection.front_page, *(page.path for page in collection.pages)]
    for file in dict.fromkeys([*markdown, *(item.notes for item in collection.sources)]):
        notes = render_notes(file, collection.root)
        errors += notes.errors
        warnings += notes.warnings
    return BuildResult(names, [], errors, warnings, collection.skipped)
