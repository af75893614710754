"""The treatments of unknown cells side by side, with the trace of the paper's two routes."""

from dataclasses import dataclass, replace
from functools import partial
from heapq import nsmallest

import numpy as np

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty
from fcareport.analysis.completion import (
    both_fillings,
    column_gaps,
    completion_errors,
    is_exhaustive,
    lattice_of,
    route_of,
    surviving_concepts,
)
from fcareport.core.bits import Bits, Flags, where
from fcareport.core.hitting import by_size
from fcareport.methods.completion import FILLING_METHODS, Treated
from fcareport.methods.completion_error import Errors
from fcareport.methods.downset_completion import Comparison, Fillings
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.contents import is_short_report
from fcareport.report.figures import legible_picture
from fcareport.report.outputs import Download, Picture
from fcareport.report.section import Section
from fcareport.report.sections.completion_errors import columns_trace, completion_data, note_limit, rate_text
from fcareport.report.sections.completion_summary import fill_summary
from fcareport.report.sections.guesses import guesses_trace
from fcareport.report.sections.routes import ShownRoute, show_route
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Marks, Matrix, cross_matrix
from fcareport.report.tables.names import Names, Naming
from fcareport.report.tables.table import Heading, number_heading, prose_heading
from fcareport.report.tables.text import DASH, Link, Text, Words, as_text, joined, or_dash, sentence, styled, with_more
from fcareport.report.tables.trace import Trace
from fcareport.settings.context import COMPLETIONS
from fcareport.support.phrases import Phrase, share_text

MOST_SHOWN_OBJECTS = 40
"""Of a longer table, only the rows with unknown cells are shown, and the paper's method is not traced."""
MOST_SHOWN_SETS = 60
TABLE_BYTES = 50_000
COMPLETION, SURVIVORS = Phrase("Completion: %(method)s"), Phrase("The concepts of every completion")
WHAT_IT_DOES = {
    "zero": Phrase("Every unknown cell counts as 0, so no cross is guessed."),
    "one": Phrase("Every unknown cell counts as 1."),
    "downset-join": Phrase("The cells are filled by the paper’s rule, on its join route."),
    "downset-meet": Phrase("The cells are filled by the paper’s rule, on its meet route."),
    "recommended": Phrase("Each cell is guessed from the known cells."),
    "drop-objects": Phrase("Objects with an unknown cell are left out."),
    "drop-attributes": Phrase("Attributes with an unknown cell are left out."),
    "extend": Phrase("A new column m? holds the unknown cells of m."),
}


@dataclass(frozen=True)
class Treatment:
    treated: Treated
    concepts: int | None
    download: Download


@dataclass(frozen=True)
class TracedRoute:
    comparison: Comparison
    downsets: ShownRoute


def chapters(analysis: Analysis) -> list[Chapter]:
    if analysis.dataset.context.is_complete:
        return []
    template = "completion-summary" if is_short_report(analysis) else ""
    return [Chapter("completion", Phrase("Completion"), DATA, 40, _fill, template=template, uses_completion=False)]


def _fill(section: Section) -> Variables:
    context, decisions = section.analysis.dataset.context, section.analysis.dataset.decisions
    return (fill_summary(section) if is_short_report(section.analysis) else _fill_comparison(section)) | {
        "incomplete_objects": int(context.unknown.any(axis=1).sum()),
        "undecided": int(decisions.unknown.any(axis=1).sum()) if decisions else 0,
        "what_it_does": WHAT_IT_DOES,
        "rate_text": rate_text,
    }


def _fill_comparison(section: Section) -> Variables:
    analysis, context = section.analysis, section.analysis.dataset.context
    naming, has_few_objects = section.report.naming_of(context), len(context.objects) <= MOST_SHOWN_OBJECTS
    fillings = section.attempt("completion", Phrase("The completion from down-sets"), partial(both_fillings, analysis))
    methods = [method for method in COMPLETIONS if fillings or not method.startswith("downset")]
    treatments = {method: found for method in methods if (found := _treatment(section, method, has_few_objects))}
    filled = {method: treatments[method].treated.context.crosses for method in FILLING_METHODS if method in treatments}
    errors = completion_errors(analysis)
    note_limit(section, errors)
    survivors = _show_survivors(section, naming) if fillings else None
    sizes = [treatments["zero"].concepts, treatments["one"].concepts]
    section.json.completion = completion_data(section, filled, errors, sizes, survivors)
    section.show(_unknown_cells(analysis, has_few_objects))
    section.show(_comparison_trace(analysis, treatments, errors))
    section.show(guesses_trace(analysis, naming, filled))
    if analysis.dataset.scaled:
        section.show(columns_trace(section, column_gaps(analysis, errors.columns)))
    has_routes = "downset-join" in filled and "downset-meet" in filled
    return {
        "local": naming,
        "has_few_objects": has_few_objects,
        "unknown": int(context.unknown.sum()),
        "methods": list(treatments),
        "errors": errors,
        "is_exhaustive": is_exhaustive(context),
        "fillings": fillings,
        "pictures": _pictures(section, fillings) if fillings and has_few_objects else None,
        "routes": _routes(section, fillings, filled, naming) if fillings and has_few_objects else {},
        "family": _family,
        "disagreements": np.argwhere(filled["downset-join"] != filled["downset-meet"]).tolist() if has_routes else None,
        "survivors": survivors,
    }


def _treatment(section: Section, method: str, with_table: bool) -> Treatment | None:
    analysis = section.analysis
    subject = Phrase("The completion %(method)s")(method=method)
    if (treated := section.attempt("completion", subject, partial(analysis.completer.treat, method))) is None:
        return None
    context, stem, title = treated.context, f"completion-{method}", COMPLETION(method=method)
    subject = Phrase("The lattice of the completion %(method)s")(method=method)
    concepts = section.attempt("completion", subject, lambda: len(lattice_of(analysis, context)))
    if with_table:
        cells = Marks.of(context, treated.guessed, is_filled=True).cells
        section.show(Matrix(stem, title, Naming.of(context), cells, inset_bytes=TABLE_BYTES, has_download=True))
    return Treatment(treated, concepts, section.offer_context(title, stem, context))


def _show_survivors(section: Section, naming: Naming) -> int | None:
    """Add the table of the concepts that every completion has, and return their number."""
    intents = section.attempt("surviving", SURVIVORS, partial(surviving_concepts, section.analysis))
    if intents is None:
        return None
    judge = certainty(section.analysis)
    headings = [NUMBER, Phrase("Extent"), Phrase("Intent")]
    rows = ([naming.objects(judge.sure.extent(b)), naming.attributes(judge.background.shorten(b))] for b in intents)
    section.show(Trace("surviving", SURVIVORS, "survivor", headings, rows, len(intents), "concept"))
    return len(intents)


def _unknown_cells(analysis: Analysis, is_whole: bool) -> Matrix:
    context = analysis.dataset.context
    if not is_whole:
        context = context.select(where(context.unknown.any(axis=1)), keep_subscripts=True)
    title = Phrase("The table with its unknown cells") if is_whole else Phrase("The rows with unknown cells")
    return replace(cross_matrix("unknown-cells", title, context), has_download=True)


def _comparison_trace(analysis: Analysis, treatments: dict[str, Treatment], errors: Errors) -> Trace:
    def label(method: str) -> Text:
        name = styled("code", method)
        return sentence(Phrase("%(method)s (in use)"), method=name) if method == analysis.settings.completion else name

    def row(method: str, treatment: Treatment) -> list[Words]:
        context, share = treatment.treated.context, errors.shares.get(method)
        error = DASH if share is None else rate_text(errors.by_value[method])
        by_cell = [DASH if share is None else share_text(share, ".0%")] if analysis.dataset.blocks else []
        return [
            styled("b", error) if errors.best == (method,) else error,
            *by_cell,
            joined([len(context.objects), len(context.attributes)], " × "),
            int((context.crosses & treatment.treated.guessed).sum()) if method in FILLING_METHODS else DASH,
            or_dash(treatment.concepts),
            WHAT_IT_DOES[method],
            _links(treatment.download),
        ]

    measures = [Phrase("Wrong values"), Phrase("Wrong cells")] if analysis.dataset.blocks else [Phrase("Error")]
    headings: list[Words | Heading] = [
        Phrase("Method"),
        *map(number_heading, [*measures, Phrase("Size"), Phrase("Crosses added"), Phrase("Concepts")]),
        prose_heading(Phrase("What it does")),
        Heading(as_text(Phrase("Download")), "download", is_navigation=True),
    ]
    rows, labels = [row(*item) for item in treatments.items()], list(map(label, treatments))
    title = Phrase("The treatments compared")
    return Trace("completions", title, "method", headings, rows, len(rows), "row", labels=labels, most_rows=len(rows))


def _links(download: Download) -> Text:
    kinds = {kind: f"{kind} (gzip)" if file.endswith(".gz") else kind for kind, file in download.files.items()}
    return joined((Link(kinds[kind], file, is_download=True) for kind, file in download.files.items()), " · ")


def _pictures(section: Section, fillings: Fillings) -> list[Picture | None]:
    label = Phrase("The lattice of %(filling)s")
    return [
        legible_picture(section, f"filling-{name}", label(filling=symbol), section.analysis.view_of(lattice.context))
        for name, symbol, lattice in (("zero", "I₁", fillings.zero), ("one", "I₂", fillings.one))
    ]


def _routes(section: Section, fillings: Fillings, filled: dict[str, Flags], naming: Naming) -> dict[str, TracedRoute]:
    routes, other = {}, "I₁" if fillings.starts_from_one else "I₂"
    for name, side in (("join", naming), ("meet", naming.dual)):
        if f"downset-{name}" in filled:
            comparison = fillings.meet if side.is_dual else fillings.join
            route = route_of(section.analysis, comparison)
            routes[name] = TracedRoute(comparison, show_route(section, f"completion-{name}", route, side, other))
    return routes


def _family(sets: set[Bits], names: Names) -> Text:
    """Return the smallest of some sets, and how many more there are."""
    first = sorted(nsmallest(MOST_SHOWN_SETS, sets, key=lambda bits: (bits.bit_count(), bits)), key=by_size)
    return with_more(joined(map(names, first), ", "), len(sets) - len(first)) if sets else as_text(Phrase("none"))
