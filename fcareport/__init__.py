"""Formal Concept Analysis: contexts, their lattices and rules, and a site of reports on them.

The names are loaded on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fcareport.commands.build import BuildResult, build
from fcareport.support.about import VERSION as __version__
from fcareport.support.limits import LimitReached, Limits
from fcareport.support.messages import InputError, UsageError

if TYPE_CHECKING:
    from fcareport.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "Basis", "BuildResult", "Change", "Concept", "Context", "ContextView", "Implication", "InputError", "Lattice",
    "LatticeStructure", "LimitReached", "Limits", "Study", "UsageError", "__version__", "approximate_concepts",
    "arrows", "association_rules", "attribute_classes", "attribute_topology", "automatic_views", "boolean_factors",
    "build", "canonical_basis", "clarify", "class_descriptions", "column_discernibility_matrix", "column_reducts",
    "compare", "complete", "completion_errors", "concept_lattice", "concept_reducts", "decision_reducts",
    "decision_rules", "discernibility", "discernibility_matrix", "downsets", "explore", "fuzzy_concepts",
    "implication_statuses", "irreducibles", "next_closure", "positive_region", "random_context", "read",
    "recommendations", "reduce", "reducts", "structure", "study", "topology_concepts", "verify_site", "view",
    "worth_looking_up",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'fcareport' has no attribute {name!r}")
    return getattr(import_module("fcareport.api"), name)


def __dir__() -> list[str]:
    return __all__
