"""The treatments of unknown cells, side by side, with the trace of the paper's two routes."""

from dataclasses import dataclass
from functools import partial
from heapq import nsmallest
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from fcareport.analysis.certainty import certainty
from fcareport.analysis.completion import both_fillings, completion_errors, lattice_of, route_of, surviving_concepts
from fcareport.core.bits import Bits, where
from fcareport.core.hitting import by_size
from fcareport.methods.completion import FILLING_METHODS, Treated
from fcareport.methods.downset_completion import Comparison, Fillings
from fcareport.report.encoding import index_pairs
from fcareport.report.figures import legible_picture
from fcareport.report.names import Names, Naming
from fcareport.report.products import Download
from fcareport.report.routes import ShownRoute, shown_route
from fcareport.report.section import Section
from fcareport.report.tables import Marks, Table, matrix
from fcareport.settings.context import COMPLETIONS
from fcareport.support.phrases import Phrase

MOST_SHOWN_OBJECTS = 40
"""Of a longer table, only the rows with unknown cells are shown, and the paper's method is not traced."""
MOST_SHOWN_SETS = 60
ROUTES = ("join", "meet")


@dataclass(frozen=True)
class Treatment:
    treated: Treated
    concepts: int | None
    crosses: int
    """How many unknown cells became crosses."""
    table: Table | None
    download: Download


class Family(NamedTuple):
    first: list[Bits]
    rest: int


class TracedRoute(NamedTuple):
    comparison: Comparison
    downsets: ShownRoute
    families: dict[str, Family]


def completion(section: Section) -> dict[str, Any] | None:
    analysis = section.analysis
    context, limits = analysis.dataset.context, analysis.limits
    if context.is_complete:
        return None
    is_short = len(context.objects) <= MOST_SHOWN_OBJECTS
    fillings = section.attempt("completion", Phrase("The completion from down-sets"), partial(both_fillings, analysis))
    methods = [method for method in COMPLETIONS if fillings or not method.startswith("downset")]
    treatments = {method: found for method in methods if (found := _treatment(section, method, is_short))}
    values = {method: treatments[method].treated.context.crosses for method in FILLING_METHODS if method in treatments}
    errors = completion_errors(analysis)
    if limit := errors.stopped:
        reason = Phrase("not measured, since a trial exceeds %(count)s (%(setting)s)")
        subject = Phrase("The error of the down-set routes")
        section.omit("completion", subject, reason(count=limit.value, setting=limit.setting))
    survivors = None
    if fillings:
        subject = Phrase("The concepts of every completion")
        survivors = section.attempt("surviving", subject, partial(surviving_concepts, analysis))

    cells, naming = np.argwhere(context.unknown), section.report.naming_of(context)
    filled = section.if_short(
        Phrase("The completed cells in report.json"),
        3 * len(cells) * len(values),
        lambda: {name: index_pairs(np.column_stack([cells, table[context.unknown]])) for name, table in values.items()},
    )
    section.json["completion"] = {
        "fillings": [treatments[method].concepts for method in ("zero", "one")],
        "methods": {
            name: {"cells": (filled or {}).get(name), "error": errors.shares[name]} for name in FILLING_METHODS
        },
        "trials": errors.trials,
        "best": errors.best,
        "surviving": None if survivors is None else len(survivors),
    }
    has_routes = all(f"downset-{name}" in values for name in ROUTES)
    return {
        "local": naming,
        "is_short": is_short,
        "original": _unknown_cells(section, is_short),
        "unknown": len(cells),
        "incomplete_objects": int(context.unknown.any(axis=1).sum()),
        "undecided": int(decisions.unknown.any(axis=1).sum()) if (decisions := analysis.dataset.decisions) else 0,
        "treatments": treatments,
        "errors": errors,
        "values": values,
        "guesses": list(islice(analysis.completer.recommendation, limits.trace)),
        "fillings": fillings,
        "pictures": _pictures(section, fillings) if fillings and is_short else None,
        "routes": {
            name: _traced(section, name, getattr(fillings, name), side)
            for name, side in zip(ROUTES, (naming, naming.dual), strict=True)
            if is_short and f"downset-{name}" in values
        },
        "disagreements": np.argwhere(values["downset-join"] != values["downset-meet"]).tolist() if has_routes else None,
        "survivors": survivors,
        "certainty": certainty(analysis),
    }


def _treatment(section: Section, method: str, with_table: bool) -> Treatment | None:
    analysis = section.analysis
    subject = Phrase("The completion %(method)s")(method=method)
    if (treated := section.attempt("completion", subject, partial(analysis.completer.treat, method))) is None:
        return None
    context, table = treated.context, None
    subject = Phrase("The lattice of the completion %(method)s")(method=method)
    size = section.attempt("completion", subject, lambda: len(lattice_of(analysis, context)))
    if with_table:
        marks = Marks.of(context, treated.guessed, is_filled=True)
        table = matrix(section.report.naming_of(context), marks.html, inset_bytes=50_000, has_download=True)
    download = section.offer_context(Phrase("Completion: %(method)s")(method=method), f"completion-{method}", context)
    return Treatment(treated, size, int((context.crosses & treated.guessed).sum()), table, download)


def _unknown_cells(section: Section, whole: bool) -> Table:
    context = section.analysis.dataset.context
    naming, marks = section.report.naming_of(context), Marks.of(context)
    rows = list(range(len(context.objects))) if whole else where(context.unknown.any(axis=1))
    objects = Names([naming.objects.captions[g] for g in rows], section.report.wording, are_objects=True)
    part = naming if whole else Naming(objects, naming.attributes)
    return matrix(part, lambda row, width: marks.html(rows[row], width), has_download=True)


def _pictures(section: Section, fillings: Fillings) -> list[object]:
    label = Phrase("The lattice of %(filling)s")
    return [
        legible_picture(section, f"filling-{name}", label(filling=symbol), section.analysis.view_of(lattice.context))
        for name, symbol, lattice in (("zero", "I₁", fillings.zero), ("one", "I₂", fillings.one))
    ]


def _traced(section: Section, name: str, comparison: Comparison, side: Naming) -> TracedRoute:
    route = route_of(section.analysis, comparison)
    families = {}
    for key in ("images", "intents", "difference", "exempt", "hitting"):
        sets = getattr(comparison, key)
        first = sorted(nsmallest(MOST_SHOWN_SETS, sets, key=lambda bits: (bits.bit_count(), bits)), key=by_size)
        families[key] = Family(first, len(sets) - len(first))
    return TracedRoute(comparison, shown_route(section, f"completion-{name}-poset", route, side), families)
