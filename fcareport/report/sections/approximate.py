"""The approximate concepts of an incomplete context, and the unknown cells that are most worth looking up."""

from typing import Any

from fcareport.analysis.analysis import LARGE
from fcareport.analysis.approximate import approximate_concepts, best_lookups
from fcareport.core.bits import lowest, members
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.methods.kinds import KindConcept
from fcareport.methods.lookups import Lookup
from fcareport.report.asides import aside
from fcareport.report.figures import concept_picture, look_of
from fcareport.report.listing import Listing, Sets
from fcareport.report.names import Naming
from fcareport.report.products import Picture
from fcareport.report.report import REPEATED_CELLS
from fcareport.report.section import Section
from fcareport.report.tables import Marks, matrix
from fcareport.support.phrases import Phrase

MOST_LOOKUPS, SHOWN_CONCEPTS, MOST_OBJECTS_LISTED = 20, 500, 1_000

CONCEPTS, LOOKUPS = Phrase("The approximate concepts"), Phrase("What is worth looking up")
DIAGRAM = Phrase("The lattice of approximate concepts")


def approximate(section: Section) -> dict[str, Any] | None:
    analysis, table = section.analysis, section.analysis.dataset.context
    if table.is_complete:
        return None
    naming = section.report.naming_of(table)
    concepts, no_concepts = aside(CONCEPTS, lambda: approximate_concepts(analysis).concepts)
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
        "table": concepts and section.listing(_listing(naming, concepts)),
        "picture": _picture(section) if is_drawn else None,
        "lookups": lookups,
        "no_lookups": no_lookups,
        "best": [(_asked(section, naming, lookup), lookup) for lookup in lookups.best] if lookups else [],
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


def _listing(naming: Naming, concepts: list[KindConcept]) -> Listing:
    columns = [
        Sets("extent", Phrase("Objects"), naming.objects, [concept.extent for concept in concepts]),
        Sets("intent", Phrase("Surely share"), naming.attributes, [concept.intent for concept in concepts]),
        Sets("possible", Phrase("Possibly share"), naming.attributes, [concept.possible or 0 for concept in concepts]),
    ]
    return Listing(
        "approximate", CONCEPTS, "a", columns, len(concepts), first=0, most_rows=SHOWN_CONCEPTS, has_download=False
    )


def _picture(section: Section) -> Picture:
    view = approximate_concepts(section.analysis).view
    return concept_picture(
        section, "approximate", DIAGRAM, view.context, look_of(section),
        lambda look: lattice_diagram(view.lattice, view.arrows, look), kind="approximate",
    )  # fmt: skip


def _asked(section: Section, naming: Naming, lookup: Lookup) -> str:
    """The attribute, or the column whose value is missing."""
    m = lowest(lookup.gap.attributes)
    is_cell = lookup.gap.attributes.bit_count() == 1
    return naming.attributes.captions[m] if is_cell else section.analysis.dataset.origins[m].label
