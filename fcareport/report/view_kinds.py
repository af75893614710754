"""What the page of a view says where its lattice is of another kind than the concept lattice."""

from typing import Any

from fcareport.analysis.views import ChosenView
from fcareport.core.lattice import Lattice
from fcareport.report.listing import Field, Sets
from fcareport.report.section import Section
from fcareport.support.phrases import Phrase


def kind_fields(section: Section, chosen: ChosenView, lattice: Lattice) -> list[Field]:
    """The columns of its list of concepts."""
    naming = section.report.naming_of(chosen.kind.table)
    concepts = list(map(chosen.kind.read, lattice.extents, lattice.intents))
    return [
        Sets("extent", Phrase("Extent"), naming.objects, [concept.extent for concept in concepts]),
        Sets("intent", Phrase("Intent"), naming.attributes, [concept.intent for concept in concepts]),
    ]


def kind_data(section: Section, chosen: ChosenView) -> dict[str, Any]:
    """For templates/parts/kinds.html.jinja."""
    return {}
