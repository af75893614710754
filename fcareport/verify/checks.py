"""Every check, with the keys of report.json that it answers for."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from fcareport.verify import (
    association,
    comparisons,
    decisions,
    derivations,
    descriptions,
    findings,
    implications,
    knowledge,
    lattice,
    reducts,
    scales,
    settings,
    statuses,
    structure,
    treatments,
    view_settings,
    views,
)
from fcareport.verify.case import Case


class Check(NamedTuple):
    """A check that runs if a report has `key`.

    It also covers the keys `inner`, which lie within `key`, and the whole paths `others`. Spaces separate them.
    """

    name: str
    run: Callable[[Case], None]
    key: str
    inner: str = ""
    others: str = ""

    @property
    def covered(self) -> list[str]:
        return [self.key, *(f"{self.key}.{path}" for path in self.inner.split()), *self.others.split()]


def _each(key: str, inner: str) -> str:
    """Return the paths of the keys `inner` within `key`, each after a space."""
    return "".join(f" {key}.{path}" for path in inner.split())


_REDUCTS = "core relative unnecessary greedy reducts listed count"
_TABLES = (
    "format objects attributes"
    + _each("working", "objects attributes rows")
    + _each("decision", "attributes rows given")
)
_LAWS = "distributive boolean meet_semidistributive join_semidistributive"
_WITNESSES = f"{_LAWS} upper_semimodular lower_semimodular pentagon diamond graded complemented"
_VIEW = "attributes covers" + _each("concepts", "extent intent count negative possible")
_CELLS = "zero.cells one.cells downset-join.cells downset-meet.cells"
_RULE = "premise conclusion support"
CHECKS = (
    Check("working context", treatments.check_working, "rows", others=_TABLES),
    Check("settings", settings.check_decision_setting, "provenance", "source sha256 settings.*"),
    Check("scales", scales.check_scaling, "scaling", "column scale attributes patterns"),
    Check("knowledge", knowledge.check_knowledge, "knowledge", "implications.* deduced.*"),
    Check("exploration", knowledge.check_knowledge, "exploration", "objects_before protocol.*"),
    Check("exploration", knowledge.check_open_questions, "exploration", "open.*"),
    Check("end of the exploration", knowledge.check_finished, "exploration.finished"),
    Check("degrees", scales.check_graded, "graded", "window degrees" + _each("concepts", "extent intent membership")),
    Check("completions", treatments.check_completion, "completion", "fillings surviving" + _each("methods", _CELLS)),
    Check("concepts", lattice.check_concepts, "concepts", "extent intent"),
    Check("covers", lattice.check_covers, "covers"),
    Check("counts", lattice.check_concept_count, "counts.concepts"),
    Check("counts", lattice.check_cover_count, "counts.covers"),
    Check("arrows", lattice.check_arrows, "arrows", "down up"),
    Check("irreducibles", lattice.check_irreducibles, "irreducibles", "objects attributes"),
    Check("irreducible concepts", lattice.check_irreducible_concepts, "irreducibles", "join meet"),
    Check("stability", lattice.check_stability, "concepts.stability"),
    Check("views", views.check_views, "views", f"lattice objects steps pairs reducts {_VIEW}" + _each("inner", _VIEW)),
    Check("views", view_settings.check_view_settings, "views", "name automatic min_support"),
    Check("approximate concepts", views.check_approximate, "approximate_concepts", "extent intent possible"),
    Check("down-sets", derivations.check_images, "downsets", "join.images meet.images"),
    Check("down-sets", derivations.check_downsets, "downsets", "join.count meet.count"),
    Check("topology", derivations.check_topology, "topology", "top centres concepts"),
    Check("Next Closure", derivations.check_next_closure, "next_closure", "attribute closure taken"),
    Check("reducts", reducts.check_reduction, "reduction", "core relative unnecessary count reducts listed"),
    Check("reducts", reducts.check_kept, "reduction.kept", "objects attributes"),
    Check("discernibility", reducts.check_discernibility, "reduction.discernibility"),
    Check("concept reducts", reducts.check_concept_reducts, "concept_reduction", "core reducts count"),
    Check("Boolean factors", reducts.check_factors, "concept_reduction", "factors.intent factors.covered uncovered"),
    Check("laws", structure.check_laws, "structure", " ".join([_LAWS, *structure.COVER_LAWS])),
    Check("laws", structure.check_witnesses, "structure.witnesses", _WITNESSES),
    Check("width", structure.check_width, "structure", "width witnesses.antichain witnesses.chains"),
    Check(
        "direct factors",
        structure.check_direct_factors,
        "structure",
        "factors" + _each("direct", "objects attributes concepts"),
    ),
    Check(
        "congruences",
        structure.check_congruences,
        "structure",
        "congruences" + _each("subdirect", "objects attributes needed"),
    ),
    Check("implications", implications.check_implications, "implications", _RULE),
    Check("pseudo-intents", implications.check_pseudo_intents, "implications"),
    Check("completeness of the basis", implications.check_completeness, "implications"),
    Check("counts", implications.check_implication_count, "counts.implications"),
    Check("statuses", statuses.check_statuses, "implications.status"),
    Check("implications by construction", statuses.check_by_construction, "implications.by_construction"),
    Check("lookups", statuses.check_lookups, "lookups", "object attributes least most"),
    Check(
        "association rules",
        association.check_association,
        "association",
        "min_support min_confidence count" + _each("rules", f"{_RULE} confidence lift"),
    ),
    Check("association rules", association.check_unknown_cells, "association.unknown_cells"),
    Check("statuses", statuses.check_association_statuses, "association.rules.status"),
    Check("consistency", decisions.check_consistency, "decision.consistent"),
    Check("decision rules", decisions.check_rules, "decision.rules", "premise decision support"),
    Check("working context", decisions.check_unknown_cells, "decision.unknown_cells"),
    Check("decision rules", decisions.check_coverage, "decision.coverage"),
    Check("statuses", statuses.check_decision_statuses, "decision.rules.status"),
    Check("decision reducts", decisions.check_closure_reducts, "decision.reducts", others=_each("decision", _REDUCTS)),
    Check("granular reducts", decisions.check_granular_reducts, "decision.granular", _REDUCTS),
    Check("discernibility", decisions.check_closure_discernibility, "decision.discernibility"),
    Check("discernibility", decisions.check_granular_discernibility, "decision.granular.discernibility"),
    Check(
        "column reducts",
        decisions.check_column_reducts,
        "decision.columns",
        "reducts positive count core discernibility",
    ),
    Check("comparisons", comparisons.check_comparisons, "comparisons", "name pairs.* pairs.*.* pairs.*.*.*"),
    Check("shares of groups", comparisons.check_group_shares, "comparisons.groups", "* differences.*"),
    Check("findings", findings.check_findings, "findings", "*", "evidence evidence.*"),
    Check("descriptions", descriptions.check_values, "decision.values", "*"),
    Check(
        "descriptions",
        descriptions.check_descriptions,
        "decision.descriptions",
        "decision conditions matched right",
        "decision.evidence",
    ),
)
"""A check may rely on what those before it have confirmed. A name is confirmed if all its checks are."""


_USUAL = (
    "concepts covers arrows irreducibles implications association downsets topology next_closure reduction "
    "concept_reduction structure decision.reducts decision.rules"
)
_WITH_UNKNOWN_CELLS = "completion approximate_concepts lookups implications.status association.rules.status"


def not_written(case: Case, paths: list[str]) -> list[str]:
    """Return the results that a full report of this table would hold, and this one does not."""
    usual = _USUAL.split()
    if any(case.unknown.rows):
        usual += _WITH_UNKNOWN_CELLS.split()
    # An inner key is missed only beside other inner keys, since a list without entries has none.
    parents = {path.rpartition(".")[0] for path in paths}
    views = {view.name for view in case.report.views or ()}
    drawn = (found[1] for file in case.files if (found := re.fullmatch(r"view-([^./]+)\.svg", file)))
    return [
        *(key for key in usual if key not in paths and key.rpartition(".")[0] in parents),
        *(f"the view {name}" for name in drawn if name not in views),
    ]


def key_paths(values: list[object], prefix: str = "") -> Iterator[str]:
    """Yield the dotted path of every key in these JSON values. The entries of a list share its path."""
    mappings = [value for value in values if isinstance(value, dict)]
    for value in values:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            mappings += value
    for key in dict.fromkeys(key for mapping in mappings for key in mapping):
        yield prefix + key
        yield from key_paths([mapping[key] for mapping in mappings if key in mapping], f"{prefix}{key}.")


def uncovered(paths: list[str]) -> list[str]:
    """Return the keys that no check answers for, without the keys inside them."""
    patterns = [pattern.split(".") for check in CHECKS for pattern in check.covered]
    found: list[str] = []
    for path in paths:
        depth = path.count(".") + 1
        is_covered = any(fnmatchcase(path, ".".join(pattern[:depth])) for pattern in patterns)
        is_inside_found = any(path.startswith(f"{outer}.") for outer in found)
        if not is_covered and not is_inside_found:
            found.append(path)
    return found
