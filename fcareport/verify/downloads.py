"""The check of each file that a report offers for download."""

from collections.abc import Callable
from functools import partial

from fcareport.verify import context_files, list_files
from fcareport.verify.case import Case
from fcareport.verify.treatments import METHODS

FileCheck = Callable[[Case, str], None]

_CONTEXTS: dict[str, FileCheck] = {
    "context": context_files.check_given,
    "working": context_files.check_working,
    "decisions": context_files.check_decisions,
    "reduced": context_files.check_reduced,
    **{f"completion-{method}": partial(context_files.check_treated, method=method) for method in METHODS},
}
DOWNLOADS: dict[str, FileCheck] = {
    **{f"{stem}.{ending}": check for stem, check in _CONTEXTS.items() for ending in ("cxt", "csv")},
    "concepts.csv": list_files.check_concepts,
    "implications.csv": list_files.check_implications,
    "rules.csv": list_files.check_association_rules,
    "decision-rules.csv": list_files.check_decision_rules,
    "descriptions.csv": list_files.check_descriptions,
    "arrows.csv": context_files.check_arrows_csv,
    "arrows.tex": context_files.check_arrows_tex,
    "table.tex": context_files.check_table_tex,
}
"""By the name of the file, without .gz."""
