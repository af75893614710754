"""The Python front door: core values that speak pandas and draw themselves, and each method as a function."""

from fcareport.api.contexts import Context, read
from fcareport.api.functions import (
    arrows,
    association_rules,
    attribute_classes,
    attribute_topology,
    complete,
    completion_errors,
    decision_reducts,
    decision_rules,
    downsets,
    fuzzy_concepts,
    irreducibles,
    recommendations,
    reduce,
    reducts,
    topology_concepts,
)
from fcareport.api.results import Basis, Lattice, canonical_basis, concept_lattice
from fcareport.verify.site import verify as verify_site

__all__ = [
    "Basis", "Context", "Lattice", "arrows", "association_rules", "attribute_classes", "attribute_topology",
    "canonical_basis", "complete", "completion_errors", "concept_lattice", "decision_reducts", "decision_rules",
    "downsets", "fuzzy_concepts", "irreducibles", "read", "recommendations", "reduce", "reducts", "topology_concepts",
    "verify_site",
]  # fmt: skip
