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
    "Basis", "BuildResult", "Concept", "Context", "ContextView", "Implication", "InputError", "Lattice", "LimitReached",
    "Limits", "UsageError", "__version__", "arrows", "association_rules", "attribute_classes", "attribute_topology",
    "automatic_views", "build", "canonical_basis", "class_descriptions", "column_reducts", "complete",
    "completion_errors", "concept_lattice", "decision_reducts", "decision_rules", "downsets", "fuzzy_concepts",
    "implication_statuses", "irreducibles", "positive_region", "read", "recommendations", "reduce", "reducts",
    "topology_concepts", "verify_site", "view",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'fcareport' has no attribute {name!r}")
    return getattr(import_module("fcareport.api"), name)


def __dir__() -> list[str]:
    return __all__
