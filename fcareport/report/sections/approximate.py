"""The approximate concepts of an incomplete context, and the unknown cells that are most worth looking up."""

from collections.abc import Sequence

from msgspec import UNSET

from fcareport.analysis.analysis import LARGE, Analysis
from fcareport.analysis.approximate import best_lookups, gap_name, listed_approximate_concepts
from fcareport.analysis.certainty import certainty
from fcareport.analysis.views import usual_labels
from fcareport.core.bits import members
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.methods.kinds import KindConcept
from fcareport.methods.lookups import Lookups
from fcareport.report.browser.contexts import BrowserContext
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.figures import concept_picture, look_of
from fcareport.report.outputs import Picture
from fcareport.report.report import is_small_table
from fcareport.report.section import Section
from fcareport.report.sections.view_kinds import kind_columns
from fcareport.report.tables.listing import NUMBER, SHOWN_OF_MANY, Listing
from fcareport.report.tables.matrix import cross_matrix
from fcareport.report.tables.names import Naming, attribute_name
from fcareport.report.tables.table import number_heading
from fcareport.report.tables.text import DASH, Text, joined, with_more
from fcareport.report.tables.trace import Trace
from fcareport.schema import ApproximateConceptData, LookupData
from fcareport.support.phrases import Phrase

MOST_LOOKUPS, MOST_OBJECTS_LISTED, NAMED_IMPLICATIONS = 20, 1_000, 3
CONCEPTS, LOOKUPS = Phrase("The approximate concepts"), Phrase("What is worth looking up")
DIAGRAM = Phrase("The lattice of approximate concepts")
OBJECT, LOOK_UP = Phrase("Object"), Phrase("Look up")


def chapters(analysis: Analysis) -> list[Chapter]:
    chapter = Chapter("approximate", Phrase("Approximate concepts"), DATA, 50, _fill, uses_completion=False)
    return [] if analysis.dataset.context.is_complete else [chapter]


def _fill(section: Section) -> Variables:
    analysis, table = section.analysis, section.analysis.dataset.context
    naming = section.report.naming_of(table)
    concepts = section.attempt(
        "concepts", CONCEPTS, lambda: listed_approximate_concepts(analysis).concepts, is_expected=True
    )
    lookups = section.attempt("lookups", LOOKUPS, lambda: best_lookups(analysis, MOST_LOOKUPS), is_expected=True)
    section.json.approximate_concepts = _concepts_data(section, concepts) if concepts else None
    section.json.lookups = None if lookups is None else _lookups_data(lookups)
    if is_small_table(table):
        section.show(cross_matrix("incomplete", Phrase("The table with its unknown cells"), table))
    if concepts:
        section.counts["approximate-concepts"] = len(concepts)
        section.show(_listing(section))
    if lookups and lookups.best:
        section.show(_lookups_trace(analysis, lookups, naming))
        section.show(_answers_trace(analysis, lookups, naming))
    is_drawn = concepts is not None and len(concepts) <= min(LARGE, analysis.limits.drawn)
    return {
        "names": naming,
        "concepts": concepts,
        "picture": _picture(section) if is_drawn else None,
        "lookups": lookups,
        "gap_name": lambda gap: attribute_name(gap_name(analysis, gap)),
    }


def _concepts_data(section: Section, concepts: list[KindConcept]) -> list[ApproximateConceptData] | None:
    has_extents = len(section.analysis.dataset.context.objects) <= MOST_OBJECTS_LISTED

    def size(concept: KindConcept) -> int:
        attributes = concept.intent.bit_count() + (concept.possible or 0).bit_count()
        return attributes + concept.extent.bit_count() if has_extents else attributes

    def data(concept: KindConcept) -> ApproximateConceptData:
        extent = members(concept.extent) if has_extents else UNSET
        possible = members(concept.possible or 0)
        return ApproximateConceptData(extent=extent, intent=members(concept.intent), possible=possible)

    subject = Phrase("Approximate concepts in report.json")
    return section.if_short(subject, sum(map(size, concepts)), lambda: list(map(data, concepts)))


def _lookups_data(lookups: Lookups) -> list[LookupData]:
    return [LookupData(item.gap.object, members(item.gap.attributes), item.least, item.most) for item in lookups.best]


def _listing(section: Section) -> Listing:
    found = listed_approximate_concepts(section.analysis)
    columns = kind_columns(section, found.kind, found.view.lattice, certainty(section.analysis).background.shorten)
    return Listing("approximate", CONCEPTS, "a", columns, len(found.concepts), first=0, most_rows=SHOWN_OF_MANY)


def _lookups_trace(analysis: Analysis, lookups: Lookups, naming: Naming) -> Trace:
    headings = (NUMBER, OBJECT, LOOK_UP, number_heading(Phrase("Settles at best")), number_heading(Phrase("At worst")))
    rows = (
        [naming.objects.one(item.gap.object), attribute_name(gap_name(analysis, item.gap)), item.most, item.least]
        for item in lookups.best
    )
    return Trace("lookups", LOOKUPS, "lookup", headings, rows, len(lookups.best), "cell")


def _answers_trace(analysis: Analysis, lookups: Lookups, naming: Naming) -> Trace:
    def implications(places: Sequence[int]) -> Text:
        named = [joined(map(naming.attributes, lookups.open[place]), " → ") for place in places[:NAMED_IMPLICATIONS]]
        return with_more(joined(named, "; "), len(places) - len(named)) if places else DASH

    rows = [
        [
            naming.objects.one(lookup.gap.object),
            attribute_name(gap_name(analysis, lookup.gap)),
            naming.attributes(answer.crosses) if answer.crosses else Phrase("no cross there"),
            implications(answer.confirmed),
            implications(answer.refuted),
        ]
        for lookup in lookups.best
        for answer in lookup.answers
        if answer.settled
    ]
    headings = [NUMBER, OBJECT, LOOK_UP, Phrase("If it has"), Phrase("Become certain"), Phrase("Are refuted")]
    return Trace("answers", Phrase("What each answer would settle"), "answer", headings, rows, len(rows), "row")


def _picture(section: Section) -> Picture:
    found = listed_approximate_concepts(section.analysis)
    view = found.view
    labels = section.analysis.settings.labels or usual_labels(view.context, len(view.lattice))
    return concept_picture(
        section,
        "approximate",
        DIAGRAM,
        view.context,
        look_of(section, labels=labels),
        lambda look: lattice_diagram(view.lattice, view.arrows, look),
        BrowserContext(view.context, kind=found.kind),
    )
