"""What a comparison's page holds, by what it compares."""

from collections.abc import Sequence
from functools import partial

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.comparisons import (
    ComparedPair,
    group_differences,
    pair_of_completions,
    pair_of_versions,
    pairs_of_groups,
)
from fcareport.analysis.groups import grouping, whole_table
from fcareport.methods.comparison import changed_cells, common_objects, have_rows_moved
from fcareport.report.chapter import OVERVIEW, Chapter, Variables
from fcareport.report.section import Section
from fcareport.report.sections.comparisons.data import groups_data, pair_data
from fcareport.report.sections.comparisons.pairs import MOST_ROWS, SUBJECT, ShownPair, show_pair
from fcareport.report.sections.comparisons.shares import group_names, show_shares
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Names, Naming
from fcareport.report.tables.text import Text, Words
from fcareport.report.tables.trace import Trace
from fcareport.schema.comparisons import ComparisonData, GroupsData
from fcareport.settings.comparisons import ComparisonSettings
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase

TITLES = {
    "by": Phrase("Compared by %(subject)s"),
    "with": Phrase("Compared with %(subject)s"),
    "completion": Phrase("Compared with the completion %(subject)s"),
}
COMPLETION, OTHER_GROUPS = Phrase("completion %(method)s"), Phrase("the other groups")
THIS_CONTEXT, IN_JSON = Phrase("this context"), Phrase("A comparison in report.json")
MARKS = {"X": "×", ".": "·", "?": "?"}


def chapters(analysis: Analysis) -> list[Chapter]:
    fills = {"by": _fill_groups, "with": _fill_versions, "completion": _fill_completions}
    return [
        Chapter(
            f"comparison-{own.name}",
            own.title or TITLES[own.kind](subject=own.subject),
            OVERVIEW,
            100 + place,
            partial(fills[own.kind], own),
            other=own.subject if own.kind == "with" else "",
            settings=(own, analysis.settings.views),
            template="comparison",
        )
        for place, own in enumerate(analysis.settings.comparisons)
    ]


def _fill_groups(settings: ComparisonSettings, section: Section) -> Variables:
    analysis, stem = section.analysis, section.chapter.name
    made = grouping(analysis.dataset, settings.subject, analysis.settings)
    names = group_names(section, made.groups)
    differences = group_differences(analysis, made)
    variables = show_shares(section, made, names, differences)
    attributes = whole_table(analysis.dataset)[0].attributes
    leading = [attributes[own.attribute] for own in differences if not own.is_chance]
    pairs = pairs_of_groups(analysis, made)
    if len(pairs) == 1:
        shown = [show_pair(section, stem, pairs[0], names[0], names[1], leading)]
    else:
        others = section.say(OTHER_GROUPS)
        shown = [
            show_pair(section, f"{stem}.group{number}", pair, name, others, leading, is_brief=True)
            for number, (pair, name) in enumerate(zip(pairs, names, strict=True), 1)
        ]
    return variables | _results(settings, section, shown, groups_data(analysis, made, differences))


def _fill_versions(settings: ComparisonSettings, section: Section) -> Variables:
    pair = pair_of_versions(section.other, section.analysis)
    if not pair.tables.conditions:
        raise InputError(f"`comparisons`: {quoted(settings.subject)} has no attribute in common with this context.")
    shown = show_pair(section, section.chapter.name, pair, settings.subject, section.say(THIS_CONTEXT))
    variables = _results(settings, section, [shown])
    if section.other.is_treated and section.other.settings.completion != "zero":
        variables["other_completion"] = section.other.settings.completion
    if have_rows_moved(pair.tables.first, pair.tables.second):
        return variables | {"have_rows_moved": True}
    return variables | _show_cells(section, pair, shown)


def _fill_completions(settings: ComparisonSettings, section: Section) -> Variables:
    methods = section.analysis.settings.completion, settings.subject
    first, second = (section.say(COMPLETION(method=method)) for method in methods)
    pair = section.attempt("comparison", SUBJECT, lambda: pair_of_completions(section.analysis, methods[1]))
    if pair is None:
        return _results(settings, section, [])
    shown = show_pair(section, section.chapter.name, pair, first, second)
    return _results(settings, section, [shown]) | _show_cells(section, pair, shown)


def _results(
    settings: ComparisonSettings, section: Section, shown: Sequence[ShownPair], groups: GroupsData | None = None
) -> Variables:
    """Add the comparison to report.json, and return the variables that every kind has."""
    entries = sum(own.pair.whole.together.crosses.size for own in shown) // 10  # A cell takes far less than a number.
    pairs = section.if_short(IN_JSON, entries, lambda: list(map(pair_data, shown)))
    section.json.comparisons = [ComparisonData(settings.name, pairs, groups)]
    return {"kind": settings.kind, "shown": shown, "series": _series}


def _series(names: Sequence[str]) -> Text:
    return Names(names).series(range(len(names)))


def _show_cells(section: Section, pair: ComparedPair, shown: ShownPair) -> Variables:
    """Add the changed cells, and return what is said of the objects."""
    first, second = pair.tables.first, pair.tables.second
    common = common_objects(first, second)
    cells, naming = changed_cells(first, second, common), Naming.of(second)
    before, after = first.row_strings(), second.row_strings()
    rows = (
        [naming.objects.one(h), naming.attributes.one(m), MARKS[before[g][m]], MARKS[after[h][m]]] for g, h, m in cells
    )
    headings: list[Words] = [Phrase("Object"), Phrase("Attribute"), shown.first, shown.second]
    name, title = f"{shown.stem}.cells", Phrase("Changed cells")
    section.show(Trace(name, title, "cell", [NUMBER, *headings], rows, len(cells), "row", most_rows=MOST_ROWS))
    in_first, in_second = set(first.objects), set(second.objects)
    removed = [g for g, name in enumerate(first.objects) if name not in in_second]
    added = [g for g, name in enumerate(second.objects) if name not in in_first]
    return {
        "common": len(common),
        "changed_cells": len(cells),
        "changed_objects": len({cell.first_object for cell in cells}),
        "removed": Names(first.objects, True).series(removed) if removed else None,
        "added": naming.objects.series(added) if added else None,
    }
