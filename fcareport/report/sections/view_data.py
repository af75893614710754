"""A view's entry in report.json. Its indices are those of the context that the view stands on."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from fcareport.analysis.views import ChosenView
from fcareport.core.bits import Bits, members
from fcareport.core.lattice import Lattice
from fcareport.methods.kinds import Fuzzy, KindConcept
from fcareport.report.section import Section
from fcareport.schema import InnerViewData, ViewConceptData, ViewData
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase

MOST_WITH_EXTENTS = 1_000


def view_definition(view: ChosenView) -> ViewData:
    """Return what is known of a view before its lattice is computed."""
    return ViewData(
        name=view.settings.name,
        automatic=view.is_automatic,
        lattice=view.settings.lattice,
        attributes=view.attributes,
        objects=None if view.has_all_objects else view.objects,
        min_support=view.least_objects,
    )


def add_lattice(section: Section, view: ChosenView, data: ViewData, is_drawn: bool) -> None:
    """Add the concepts and the covers. The inner lattice and the pairs of a nested view come only if it `is_drawn`."""
    lattice, subject = view.lattice, Phrase("The view %(name)s in report.json")(name=view.settings.name)
    if isinstance(view.kind, Fuzzy):
        data.steps = view.kind.steps
    if len(lattice) > LISTED_CONCEPTS:
        section.omit("json", subject, Phrase("listed only up to %(count)s concepts")(count=LISTED_CONCEPTS))
    else:
        width = len(view.attributes) + (len(view.objects) if _has_extents(view) else 0)
        data.concepts = section.if_short(
            subject, len(lattice) * width, lambda: _concepts(view, lattice, view.attributes)
        )
        data.covers = None if data.concepts is None else lattice.sorted_covers.tolist()
    if view.inner_attributes is None:
        return
    data.inner, data.pairs = InnerViewData(view.inner_attributes), None
    if is_drawn and (nesting := view.nesting):
        data.inner.concepts = _concepts(view, nesting.inner, view.inner_attributes)
        data.inner.covers = nesting.inner.sorted_covers.tolist()
        data.pairs = [
            (outer, inner, int(count), bool(nesting.is_concept[outer, inner]))
            for (outer, inner), count in np.ndenumerate(nesting.counts)
        ]


def _has_extents(view: ChosenView) -> bool:
    return len(view.objects) <= MOST_WITH_EXTENTS


def _concepts(view: ChosenView, lattice: Lattice, attributes: list[int]) -> list[ViewConceptData]:
    return [_concept(view, concept, attributes) for concept in map(view.kind.read, lattice.extents, lattice.intents)]


def _concept(view: ChosenView, concept: KindConcept, attributes: list[int]) -> ViewConceptData:
    data = ViewConceptData(_side(attributes, concept.intent, concept.intent_degrees), concept.extent.bit_count())
    if _has_extents(view):
        data.extent = _side(view.objects, concept.extent, concept.extent_degrees)
    if concept.negative is not None:
        data.negative = _chosen(view.objects if view.kind.negates_objects else attributes, concept.negative)
    if concept.possible is not None:
        data.possible = _chosen(attributes, concept.possible)
    return data


def _side(places: list[int], bits: Bits, degrees: Sequence[Fraction] | None) -> list[int | float]:
    return [*_chosen(places, bits)] if degrees is None else [float(degree) for degree in degrees]


def _chosen(places: list[int], bits: Bits) -> list[int]:
    return [places[i] for i in members(bits)]
