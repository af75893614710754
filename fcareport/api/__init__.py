"""The Python front door. It wraps the core values, takes and gives names, and has each method as a function.

A result is whole, or `LimitReached` is raised.
"""

from fcareport.api.completions import complete, completion_errors, recommendations
from fcareport.api.contexts import Context, read
from fcareport.api.decisions import (
    class_descriptions,
    column_reducts,
    decision_reducts,
    decision_rules,
    positive_region,
)
from fcareport.api.derivations import (
    arrows,
    attribute_topology,
    downsets,
    fuzzy_concepts,
    irreducibles,
    topology_concepts,
)
from fcareport.api.implications import Basis, Implication, canonical_basis
from fcareport.api.lattices import Concept, Lattice, concept_lattice
from fcareport.api.reduction import attribute_classes, reduce, reducts
from fcareport.api.rules import association_rules, implication_statuses
from fcareport.api.views import ContextView, automatic_views, view
from fcareport.verify.site import verify as verify_site

__all__ = [
    "Basis", "Concept", "Context", "ContextView", "Implication", "Lattice", "arrows", "association_rules",
    "attribute_classes", "attribute_topology", "automatic_views", "canonical_basis", "class_descriptions",
    "column_reducts", "complete", "completion_errors", "concept_lattice", "decision_reducts", "decision_rules",
    "downsets", "fuzzy_concepts", "implication_statuses", "irreducibles", "positive_region", "read", "recommendations",
    "reduce", "reducts", "topology_concepts", "verify_site", "view",
]  # fmt: skip
