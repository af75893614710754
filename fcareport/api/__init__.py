"""The Python front door. It wraps the core values, takes and gives names, and has each method as a function.

A result is whole, or `LimitReached` is raised.
"""

from fcareport.api.approximate import approximate_concepts, worth_looking_up
from fcareport.api.closures import next_closure
from fcareport.api.comparisons import Change, compare
from fcareport.api.completions import complete, completion_errors, recommendations
from fcareport.api.contexts import Context, read
from fcareport.api.covering import boolean_factors, concept_reducts
from fcareport.api.decisions import (
    class_descriptions,
    column_discernibility_matrix,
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
from fcareport.api.explorations import explore
from fcareport.api.implications import Basis, Implication, canonical_basis
from fcareport.api.lattices import Concept, Lattice, concept_lattice
from fcareport.api.laws import LatticeStructure, structure
from fcareport.api.random_contexts import random_context
from fcareport.api.reduction import attribute_classes, clarify, discernibility, discernibility_matrix, reduce, reducts
from fcareport.api.rules import association_rules, implication_statuses
from fcareport.api.studies import Study, study
from fcareport.api.views import ContextView, automatic_views, view
from fcareport.verify.site import verify as verify_site

__all__ = [
    "Basis", "Change", "Concept", "Context", "ContextView", "Implication", "Lattice", "LatticeStructure", "Study",
    "approximate_concepts", "arrows", "association_rules", "attribute_classes", "attribute_topology", "automatic_views",
    "boolean_factors", "canonical_basis", "clarify", "class_descriptions", "column_discernibility_matrix",
    "column_reducts", "compare", "complete", "completion_errors", "concept_lattice", "concept_reducts",
    "decision_reducts", "decision_rules", "discernibility", "discernibility_matrix", "downsets", "explore",
    "fuzzy_concepts", "implication_statuses", "irreducibles", "next_closure", "positive_region", "random_context",
    "read", "recommendations", "reduce", "reducts", "structure", "study", "topology_concepts", "verify_site", "view",
    "worth_looking_up",
]  # fmt: skip
