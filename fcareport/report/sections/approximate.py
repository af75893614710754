"""The approximate concepts of an incomplete context, and the unknown cells that are most worth looking up."""

from typing import Any

from fcareport.analysis.analysis import LARGE
from fcareport.analysis.approximate import best_lookups, gap_name, listed_approximate_concepts
from fcareport.analysis.certainty import certainty
from fcareport.analysis.views import usual_labels
from fcareport.core.bits import members
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.methods.kinds import KindConcept
from fcareport.methods.lookups import Lookup
from fcareport.report.asides import aside
from fcareport.report.browser.contexts import BrowserContext
from fcareport.report.figures import concept_picture, look_of
from fcareport.report.listing import Listing
from fcareport.report.products import Picture
from fcareport.report.report import REPEATED_CELLS
from fcareport.report.section import Section
from fcareport.report.tables import Marks, matrix
from fcareport.report.view_kinds import kind_columns
from fcareport.support.phrases import Phrase

MOST_LOOKUPS, SHOWN_CONCEPTS, MOST_OBJECTS_LISTED = 20, 500, 1_000

CONCEPTS, LOOKUPS = Phrase("The approximate concepts"), Phrase("What is worth looking up")
DIAGRAM = Phrase("The lattice of approximate concepts")


def approximate(section: Section) -> dict[str, Any] | None:
    analysis, table = section.analysis, section.analysis.dataset.context
    if table.is_complete:
        return None
    naming = section.report.naming_of(table)
    concepts, no_concepts = aside(CONCEPTS, lambda: listed_approximate_concepts(analysis).concepts)
    lookups, no_lookups = aside(LOOKUPS, lambda: best_lookups(analysis, MOST_LOOKUPS))
    section.json["approximate_concepts"] = concepts and _concepts_json(section, concepts)
    section.json["lookups"] = lookups and [*map(_lookup_json, lookups.best)]
    if concepts:
        section.counts["approximate-concepts"] = len(concepts)
    is_drawn = concepts is not None and len(concepts) <= min(LARGE, analysis.limits.drawn)
    return {
        "names": naming,
        "cross": matrix(naming, Marks.of(table).html) if table.crosses.size <= REPEATED_CELLS else None,
        "concepts": concepts,
        "no_concepts": no_concepts,
        "table": concepts and section.listing(_listing(section)),
        "picture": _picture(section) if is_drawn else None,
        "lookups": lookups,
        "no_lookups": no_lookups,
        "best": [(gap_name(analysis, lookup.gap), lookup) for lookup in lookups.best] if lookups else [],
    }


def _concepts_json(section: Section, concepts: list[KindConcept]) -> list[dict[str, list[int]]] | None:
    has_extents = len(section.analysis.dataset.context.objects) <= MOST_OBJECTS_LISTED
    keys = ("extent", "intent", "possible") if has_extents else ("intent", "possible")
    rows = [{key: getattr(concept, key) for key in keys} for concept in concepts]
    return section.if_short(
        Phrase("Approximate concepts in report.json"),
        sum(bits.bit_count() for row in rows for bits in row.values()),
        lambda: [{key: members(bits) for key, bits in row.items()} for row in rows],
    )


def _lookup_json(lookup: Lookup) -> dict[str, object]:
    gap = lookup.gap
    return {"object": gap.object, "attributes": members(gap.attributes), "least": lookup.least, "most": lookup.most}


def _listing(section: Section) -> Listing:
    found = listed_approximate_concepts(section.analysis)
    columns = kind_columns(section, found.kind, found.view.lattice, certainty(section.analysis).background.shorten)
    return Listing(
        "approximate",
        CONCEPTS,
        "a",
        columns,
        len(found.concepts),
        first=0,
        most_rows=SHOWN_CONCEPTS,
        has_download=False,
    )


def _picture(section: Section) -> Picture:
    found = listed_approximate_concepts(section.analysis)
    view = found.view
    labels = section.analysis.settings.labels or usual_labels(view.context, len(view.lattice))
    return concept_picture(
        section, "approximate", DIAGRAM, view.context, look_of(section, labels=labels),
        lambda look: lattice_diagram(view.lattice, view.arrows, look), BrowserContext(view.context, kind=found.kind),
    )  # fmt: skip
