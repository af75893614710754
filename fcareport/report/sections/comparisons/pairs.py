"""The figures and tables that compare two contexts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from fcareport.analysis.comparisons import ComparedPair, ComparedView
from fcareport.core.bits import Bits, members
from fcareport.draw.diagrams.comparisons import comparison_diagram
from fcareport.draw.writers.exports import export
from fcareport.methods.comparison import Breach, ContextComparison, Fate
from fcareport.report.figures import FORMATS, look_of
from fcareport.report.outputs import Download, Picture
from fcareport.report.report import Drawn
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Names
from fcareport.report.tables.table import Heading, number_heading
from fcareport.report.tables.text import Text, Words, joined, styled
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase, Series

MOST_ROWS, BRIEF_ROWS = 100, 20
MOST_FIGURES, NAMED_COLUMNS = 3, 5
LEAST_SCALE = 0.7
"""A page scrolls rather than show a figure smaller than this."""
WHOLE, BOTH = Phrase("The comparison of the whole lattices"), Phrase("%(first)s and %(second)s in one diagram")
SUBJECT = Phrase("The comparison")
NEVER, NOT_SEEN = Phrase("never occurs"), Phrase("not known to occur")
DEPENDS = Phrase("may rest on unknown cells")
BROKEN, NEW = Phrase("Broken implications"), Phrase("New implications")
FATES = {Fate.LOST: Phrase("lost"), Fate.GAINED: Phrase("gained")}


class ShownFigure(NamedTuple):
    title: str
    comparison: ContextComparison
    picture: Picture
    download: Download


@dataclass
class ShownPair:
    stem: str
    """The start of the names of its figures and tables."""
    first: str
    second: str
    pair: ComparedPair
    whole: ContextComparison | None = None
    """`None` if the whole lattices are too large to count."""
    views: Sequence[ComparedView] = ()
    figures: list[ShownFigure] = field(default_factory=list)
    listed_whole: ContextComparison | None = None
    """The whole of a large pair, if the lists are taken from it and not from the views."""

    @property
    def listed(self) -> Sequence[ComparedView]:
        whole = self.listed_whole
        return [ComparedView(range(len(whole.first.attributes)), whole)] if whole else self.views

    @property
    def unseen_columns(self) -> int:
        """How many columns are in no view."""
        origins = self.pair.tables.origins[: self.pair.tables.conditions]
        return len(set(origins) - {origins[m] for view in self.views for m in view.attributes})

    def title_of(self, view: ComparedView) -> Series:
        origins = self.pair.tables.origins
        return Series(tuple(dict.fromkeys(origins[m].label for m in view.attributes)), NAMED_COLUMNS)


def show_pair(
    section: Section,
    stem: str,
    pair: ComparedPair,
    first: str,
    second: str,
    leading: Sequence[str] | None = None,
    is_brief: bool = False,
) -> ShownPair:
    """Add the figures and tables of two contexts with these names. A page of several pairs shows each briefly.

    Groups come with their `leading` attributes. They differ in so much that only the lists of their views are of use.
    """
    shown = ShownPair(stem, first, second, pair)
    shown.whole = section.attempt("whole", WHOLE, lambda: _with_intents(pair.counted_whole), is_expected=True)
    if shown.whole and pair.is_large and leading is None:
        shown.listed_whole = section.attempt("whole", WHOLE, partial(_with_implications, shown.whole), is_expected=True)
    whole = shown.listed_whole
    strongest = [own for own in (*whole.broken[:1], *whole.new[:1]) if own.support] if whole else []

    def compared_views() -> list[ComparedView]:
        views = pair.views(leading or (), strongest)
        return [replace(view, comparison=_with_implications(view.comparison)) for view in views]

    views = section.attempt("comparison", SUBJECT, compared_views)
    if views is None:
        return shown
    shown.views = views
    if shown.whole:
        counted = {"kept": shown.whole.kept, "lost": shown.whole.lost, "gained": shown.whole.gained}
        section.counts |= {f"{stem}.{name}": len(intents) for name, intents in counted.items()}
    for number, view in enumerate(views[: 1 if is_brief else MOST_FIGURES], 1):
        name = stem if number == 1 else f"{stem}.view{number}"
        if figure := section.attempt("comparison", SUBJECT, partial(_figure, section, shown, view, name)):
            shown.figures.append(figure)
    tables = _Tables(section, shown, BRIEF_ROWS if is_brief else MOST_ROWS)
    tables.show_breaches("broken", BROKEN)
    tables.show_breaches("new", NEW)
    tables.show_concepts()
    if pair.is_large:
        tables.show_views()
    return shown


def _with_intents(comparison: ContextComparison) -> ContextComparison:
    """Return the comparison with its intents computed. Raises `LimitReached`."""
    _ = comparison.kept
    return comparison


def _with_implications(comparison: ContextComparison) -> ContextComparison:
    """Return the comparison with its intents and implications computed. Raises `LimitReached`."""
    _ = comparison.kept, comparison.broken, comparison.new
    return comparison


def _figure(section: Section, shown: ShownPair, view: ComparedView, stem: str) -> ShownFigure:
    def draw() -> Drawn:
        figure = comparison_diagram(view.comparison, shown.first, shown.second, look_of(section))
        exports = export(replace(figure, least_width=LEAST_SCALE * figure.width), FORMATS.values())
        files = {f"{stem}.{suffix}": data for suffix, data in exports.files.items()}
        picture = Picture(section.report.name, stem, exports.svg, len(figure.nodes), figure.width)
        return Drawn(picture, figure, files, exports.missing_letters)

    picture, title = section.figure(stem, draw), section.say(shown.title_of(view))
    label = section.say(BOTH(first=shown.first, second=shown.second)) + (f" ({title})" if shown.pair.is_large else "")
    download = Download(label, {kind: f"{stem}.{suffix}" for kind, suffix in FORMATS.items()}, section.report.name)
    section.downloads.append(download)
    return ShownFigure(title, view.comparison, picture, download)


def _in_whole(view: ComparedView, attributes: Bits) -> frozenset[int]:
    return frozenset(view.attributes[m] for m in members(attributes))


class _Tables:
    """The tables of a pair. Each has the rows of all views, and what several views share only once."""

    def __init__(self, section: Section, shown: ShownPair, most_rows: int) -> None:
        self.section, self.shown, self.most_rows = section, shown, most_rows
        whole = shown.pair.whole
        self.attributes = Names(whole.first.attributes)
        self.first_objects, self.second_objects = Names(whole.first.objects, True), Names(whole.second.objects, True)

    def show_breaches(self, name: str, title: Phrase) -> None:
        is_broken = name == "broken"
        found: dict[object, tuple[ComparedView, Breach]] = {}
        for view in self.shown.listed:
            for own in view.comparison.broken if is_broken else view.comparison.new:
                conclusion = _in_whole(view, own.lacking) if own.support else None
                found.setdefault((_in_whole(view, own.premise), conclusion), (view, own))
        objects = self.second_objects if is_broken else self.first_objects
        ordered = sorted(found.values(), key=lambda item: (-item[1].support, -item[1].counterexamples.bit_count()))
        rows = [self._breach_row(view, own, objects) for view, own in ordered[: self.most_rows]]
        headings: list[Words | Heading] = [
            Phrase("If"),
            Phrase("Then"),
            number_heading(Phrase("Support")),
            Phrase("Counterexamples"),
        ]
        self._show(name, title, headings, rows, len(found))

    def _breach_row(self, view: ComparedView, breach: Breach, objects: Names) -> list[Words]:
        premise, conclusion = view.comparison.background.shorten_rule(breach.premise, breach.lacking)
        never = NEVER if view.comparison.together.is_complete else NOT_SEEN
        then = self._set(view, conclusion) if breach.support else never
        return [self._set(view, premise), then, breach.support, objects(breach.counterexamples)]

    def show_concepts(self) -> None:
        found: dict[object, tuple[ComparedView, Bits]] = {}
        for view in self.shown.listed:
            for intent in (*view.comparison.lost, *view.comparison.gained):
                found.setdefault(_in_whole(view, intent), (view, intent))
        ordered = sorted(found.values(), key=lambda item: -sum(item[0].comparison.counts(item[1])))
        rows = [self._concept_row(*item) for item in ordered[: self.most_rows]]
        counts = map(number_heading, (self.shown.first, self.shown.second))
        headings: list[Words | Heading] = [Phrase("Intent"), Phrase("Change"), *counts, Phrase("Caused by")]
        self._show("concepts", Phrase("Lost and gained concepts"), headings, rows, len(found))

    def _concept_row(self, view: ComparedView, intent: Bits) -> list[Words]:
        comparison = view.comparison
        fate, cause = comparison.fate(intent), comparison.cause(intent)
        objects = self.first_objects if fate is Fate.LOST else self.second_objects
        change = FATES[fate] if cause.is_certain else joined([FATES[fate], styled("small", DEPENDS)], " ")
        attributes = self._set(view, comparison.background.shorten(intent))
        return [attributes, change, *comparison.counts(intent), objects(cause.objects)]

    def show_views(self) -> None:
        rows: list[list[Words]] = []
        for view in self.shown.views:
            own = view.comparison
            rows.append(
                [self.shown.title_of(view), len(own.kept), len(own.lost), len(own.gained), f"{own.similarity:.2f}"]
            )
        numbers = map(number_heading, (Phrase("Kept"), Phrase("Lost"), Phrase("Gained"), Phrase("Similarity")))
        self._show("views", Phrase("The concepts of each view"), [Phrase("View"), *numbers], rows, len(rows))

    def _set(self, view: ComparedView, attributes: Bits) -> Text:
        return self.attributes(sorted(_in_whole(view, attributes)))

    def _show(
        self, name: str, title: Phrase, headings: Sequence[Words | Heading], rows: list[list[Words]], total: int
    ) -> None:
        full_name = f"{self.shown.stem}.{name}"
        prefix = full_name.removeprefix(f"{self.section.chapter.name}.").replace(".", "-")
        self.section.show(Trace(full_name, title, prefix, [NUMBER, *headings], rows, total, "row", most_rows=MOST_ROWS))
