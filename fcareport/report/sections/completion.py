"""The treatments of unknown cells, side by side, with the trace of the paper's two routes."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from fcareport.core.bits import Flags
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.completion import FILLING_METHODS, Treated
from fcareport.methods.completion_error import Errors, measure_errors
from fcareport.methods.downset_completion import Fillings
from fcareport.methods.downsets import downset_route
from fcareport.report.encoding import index_pairs
from fcareport.report.figures import legible_picture
from fcareport.report.routes import shown_route
from fcareport.report.section import Section
from fcareport.report.tables import Marks, Table, matrix
from fcareport.settings.context import COMPLETIONS
from fcareport.support.phrases import Phrase

MOST_TRIALS = 20
EXHAUSTIVE_CELLS = 40
MOST_TRIAL_CONCEPTS = 100_000


@dataclass(frozen=True)
class Treatment:
    treated: Treated
    concepts: int | None
    crosses: int
    """How many unknown cells became crosses."""
    table: Table


def completion(section: Section) -> dict[str, Any] | None:
    analysis, report = section.analysis, section.report
    context, completer, limits = analysis.dataset.context, analysis.completer, analysis.limits
    if context.is_complete:
        return None
    fillings = section.attempt("completion", Phrase("The completion from down-sets"), lambda: completer.fillings)
    known = {"zero": fillings.zero, "one": fillings.one} if fillings else {}
    treatments: dict[str, Treatment] = {}
    for method in COMPLETIONS:
        if fillings is None and method.startswith("downset"):
            continue
        if treated := section.attempt(
            "completion", Phrase("The completion %(method)s")(method=method), partial(completer.treat, method)
        ):
            treatments[method] = _treatment(section, method, treated, known.get(method))
            section.offer_context(
                Phrase("Completion: %(method)s")(method=method), f"completion-{method}", treated.context
            )
    values = {method: treatments[method].treated.context.crosses for method in FILLING_METHODS if method in treatments}
    errors = _errors(section, fillings, list(values))
    cells, naming = np.argwhere(context.unknown), report.naming_of(context)

    data: dict[str, Any] = {
        "local": naming,
        "original": matrix(naming, Marks.of(context).html),
        "treatments": treatments,
        "errors": errors,
        "unknown": len(cells),
        "values": values,
        "guesses": list(islice(completer.recommendation, limits.trace)),
        "fillings": fillings,
        "routes": {},
        "by_size": partial(sorted, key=lambda bits: (bits.bit_count(), bits)),
    }
    if fillings:
        data["surviving"] = surviving = fillings.surviving()
        data["pictures"] = [
            legible_picture(
                section,
                f"filling-{name}",
                Phrase("The lattice of %(filling)s")(filling=symbol),
                analysis.view_of(lattice.context),
            )
            for name, symbol, lattice in (("zero", "I1", fillings.zero), ("one", "I2", fillings.one))
        ]
        for name in ("join", "meet"):
            if f"downset-{name}" in values:
                comparison = getattr(fillings, name)
                route = downset_route(comparison.start, comparison.arrows, limits, comparison.other)
                shown = shown_route(
                    section, f"completion-{name}-poset", route, naming if name == "join" else naming.dual
                )
                data["routes"][name] = comparison, shown
        if len(data["routes"]) == 2:
            data["disagreements"] = np.argwhere(values["downset-join"] != values["downset-meet"]).tolist()

    def filled(crosses: Flags) -> object:
        return index_pairs(np.column_stack([cells, crosses[context.unknown]]))

    section.json["completion"] = {
        "fillings": [treatments[method].concepts for method in ("zero", "one")],
        "methods": {
            method: {"cells": filled(values[method]) if method in values else None, "error": errors.shares[method]}
            for method in FILLING_METHODS
        },
        "trials": errors.trials,
        "surviving": len(surviving) if fillings else None,
    }
    return data


def _treatment(section: Section, method: str, treated: Treated, lattice: Lattice | None) -> Treatment:
    """`lattice` is that of the treated context, if it is at hand."""
    analysis, report = section.analysis, section.report
    size = section.attempt(
        "completion",
        Phrase("The lattice of the completion %(method)s")(method=method),
        lambda: len(lattice or concept_lattice(treated.context, analysis.limits)),
    )
    table = matrix(
        report.naming_of(treated.context),
        Marks.of(treated.context, treated.guessed, is_filled=True).html,
        inset_bytes=50_000,
        has_download=True,
    )
    return Treatment(treated, size, int((treated.context.crosses & treated.guessed).sum()), table)


def _errors(section: Section, fillings: Fillings | None, methods: list[str]) -> Errors:
    """As many trials as the budget allows, and at least one. A tiny table needs no sampling."""
    analysis = section.analysis
    context, limits = analysis.dataset.context, analysis.limits
    concepts = len(fillings.one) + len(fillings.zero) if fillings else 0
    trials: int | None = max(1, min(MOST_TRIALS, limits.steps // (4 * context.crosses.size + 8 * concepts + 1)))
    if (~context.unknown).sum() <= EXHAUSTIVE_CELLS:
        trials = None
    trial_limits = replace(limits, concepts=min(limits.concepts, MOST_TRIAL_CONCEPTS))
    errors = measure_errors(context, trials, trial_limits, analysis.dataset.blocks, methods)
    if limit := errors.stopped:
        reason = Phrase("not measured, since a trial exceeds %(count)s (%(setting)s)")
        section.omit(
            "completion", Phrase("The error of the down-set routes"), reason(count=limit.value, setting=limit.setting)
        )
    return errors
