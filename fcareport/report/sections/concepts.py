"""The concepts with their support, stability and neighbours, and their derivation by Next Closure."""

from collections.abc import Callable, Iterator

import numpy as np

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty
from fcareport.core.bits import Indices, members
from fcareport.core.lattice import Lattice
from fcareport.methods.certainty import ConceptStatus
from fcareport.methods.next_closure import ClosureRun
from fcareport.methods.stability import Stability
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.figures import ICEBERG
from fcareport.report.section import SHORT_LIST, SHORT_LIST_ROWS, File, Section
from fcareport.report.tables.columns import Extents, Labels, ListColumn, Neighbours, Numbers, Sets, Texts, data_column
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.report.tables.text import Text, Words, sentence, styled
from fcareport.report.tables.trace import STEP, Trace
from fcareport.schema import ClosureStepData, ConceptData
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase

MOST_EXTENT_NAMES = 2_000_000
CONCEPTS, NEXT_CLOSURE = Phrase("The concepts"), Phrase("The trace of Next Closure")
IN_JSON = Phrase("Concepts and covers in report.json")
STABILITY, STATUS = Phrase("Stability"), Phrase("Under other completions")
STATUS_WORDS = {
    ConceptStatus.ALWAYS: Phrase("always"),
    ConceptStatus.MAY_CHANGE: Phrase("may change"),
    ConceptStatus.USES_A_GUESS: Phrase("uses a guess"),
}


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("concepts", Phrase("Concepts"), LATTICE, 20, _fill)]


def _fill(section: Section) -> Variables:
    view, lattice = section.analysis.whole, section.lattice()
    shown = lattice or section.attempt("iceberg", ICEBERG, lambda: view.upper_part)
    if lattice and section.report.is_short and len(lattice) > SHORT_LIST_ROWS:
        shown = lattice.iceberg(SHORT_LIST_ROWS)
        section.omit("short", CONCEPTS, SHORT_LIST(count=len(shown), total=len(lattice)))
    stability = view.stability if lattice and shown is lattice else None
    section.json.concepts = section.json.covers = None
    if shown is not None:
        listing = _listing(section, shown, stability)
        if stability:
            _add_to_json(section, shown, listing)
            section.offer(CONCEPTS, {"CSV": File("concepts.csv", _csv(section, shown, listing), may_compress=True)})
        section.show(listing)
    variables = {"lattice": lattice, "shown": shown, "stability": stability}
    return variables if section.report.is_short else variables | {"run": _show_next_closure(section)}


def _show_next_closure(section: Section) -> ClosureRun | None:
    view = section.analysis.whole
    run = section.attempt("next-closure", NEXT_CLOSURE, lambda: view.closure_run, is_expected=True)
    section.json.next_closure = None
    if run:
        steps = run.attempts
        section.json.next_closure = [
            ClosureStepData(s.attribute, members(s.closure), s.obstacle is None) for s in steps
        ]
        section.show(_closure_trace(run, section.naming.attributes))
    return run


def _listing(section: Section, lattice: Lattice, stability: Stability | None) -> Listing:
    naming, count = section.naming, len(lattice)
    intents = Sets("intent", Phrase("Intent"), naming.attributes, lattice.intents, field="intent")
    columns: list[ListColumn] = [
        data_column("concept", range(count)),
        Extents("extent", Phrase("Extent"), naming.objects, lattice.context, intents, field="extent"),
        intents,
        Numbers("support", Phrase("Support"), lattice.support, field="objects"),
        *(_stability_columns(stability) if stability else ()),
    ]
    if section.analysis.treated.guessed.any():
        columns.append(_status_column(section.analysis, lattice))
    above, below = _neighbours(lattice.covers, count), _neighbours(lattice.covers[:, ::-1], count)
    columns.append(Neighbours("above", Phrase("Above"), above, "c", count))
    columns.append(Neighbours("below", Phrase("Below"), below, "c", count, field="lower_neighbours"))
    return Listing(
        "concepts",
        CONCEPTS,
        "c",
        columns,
        count,
        first=0,
        most_rows=LISTED_CONCEPTS,
        has_download=stability is not None,
        row_data=lambda concept: {"intent": f"{lattice.intents[concept]:x}"},
    )


def _stability_columns(stability: Stability) -> list[ListColumn]:
    if stability.is_exact:
        in_data = Numbers("stability", None, stability.low.round(12), ".3f", decimals=9, field="stability")
        return [Numbers("stability", STABILITY, stability.low, ".3f"), in_data]
    return [
        Numbers("stability", STABILITY, stability.low, ".3f", stability.high, decimals=3, field="stability_at_least"),
        Numbers("stability-high", None, stability.high, ".3f", decimals=3, field="stability_at_most"),
    ]


def _status_column(analysis: Analysis, lattice: Lattice) -> ListColumn:
    """In a lattice that is too large to list, only the concepts on a page are judged."""
    labels, statuses = list(STATUS_WORDS.values()), list(STATUS_WORDS)

    def code(concept: int) -> int:
        intent = lattice.intents[concept]
        return statuses.index(certainty(analysis).concept_status(lattice.context.extent(intent), intent))

    if len(lattice) > LISTED_CONCEPTS:
        return Texts("status", STATUS, lambda concept: labels[code(concept)])
    return Labels("status", STATUS, labels, [code(concept) for concept in range(len(lattice))])


def _neighbours(pairs: Indices, count: int) -> Callable[[int], list[int]]:
    """Return a function that gives a concept's partners in these pairs. There can be millions of pairs."""
    keys = np.sort(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1])
    partners, starts = keys & 0xFFFFFFFF, np.searchsorted(keys >> 32, np.arange(count + 1)).tolist()
    return lambda concept: partners[starts[concept] : starts[concept + 1]].tolist()


def _add_to_json(section: Section, lattice: Lattice, listing: Listing) -> None:
    if len(lattice) > LISTED_CONCEPTS:
        bound = Phrase("listed only up to %(count)s concepts; the download has all")
        section.omit("json", IN_JSON, bound(count=LISTED_CONCEPTS))
        section.omit("stability", STABILITY, Phrase("given as bounds above %(count)s concepts")(count=LISTED_CONCEPTS))
        return
    entries = int(lattice.support.sum()) + sum(intent.bit_count() for intent in lattice.intents)
    section.json.concepts = section.if_short(IN_JSON, entries, lambda: listing_to_records(listing, ConceptData))
    if section.json.concepts is not None:
        section.json.covers = lattice.sorted_covers.tolist()


def _csv(section: Section, lattice: Lattice, listing: Listing) -> str:
    fields = ["concept", "objects", "stability", "stability_at_least", "stability_at_most", "intent"]
    if lattice.support.sum() <= MOST_EXTENT_NAMES:
        fields.append("extent")
    else:
        reason = Phrase("left out above %(count)s entries")(count=MOST_EXTENT_NAMES)
        section.omit("csv", Phrase("Extents in the download of the concepts"), reason)
    return listing_to_csv(listing, [*fields, "lower_neighbours"])


def _closure_trace(run: ClosureRun, names: Names) -> Trace:
    def rows() -> Iterator[list[Text]]:
        previous = None
        for step in run.attempts:
            outcome: Text = styled("b", Phrase("next intent"))
            if step.obstacle is not None:
                outcome = sentence(Phrase("adds %(attribute)s before m"), attribute=names.one(step.obstacle))
            current = "" if step.current == previous else names(step.current)
            yield [current, names.one(step.attribute), names(step.candidate), names(step.closure), outcome]
            previous = step.current

    headings: list[Words] = [STEP, "A", "m", Phrase("Candidate"), Phrase("Closure"), Phrase("Outcome")]
    count = len(run.attempts)
    return Trace("next-closure", NEXT_CLOSURE, "next", headings, rows(), count, most_rows=count)
