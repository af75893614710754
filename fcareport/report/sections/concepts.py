"""The concepts with their support, stability and neighbours, and their derivation by Next Closure."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from markupsafe import escape

from fcareport.analysis.certainty import certainty
from fcareport.core.bits import Indices, labels_of, members
from fcareport.core.compiled import Array
from fcareport.core.lattice import Lattice
from fcareport.methods.certainty import ConceptStatus
from fcareport.methods.stability import Stability
from fcareport.reading.formats.write import to_csv
from fcareport.report.asides import aside
from fcareport.report.encoding import encoded, index_pairs
from fcareport.report.figures import ICEBERG
from fcareport.report.listing import Extents, Field, Free, Labels, Listing, Neighbours, Numbers, Sets
from fcareport.report.section import File, Section
from fcareport.support.limits import LISTED_CONCEPTS, Progress
from fcareport.support.phrases import Phrase

MOST_EXTENT_NAMES = 2_000_000

CONCEPTS = Phrase("The concepts")
IN_JSON = Phrase("Concepts and covers in report.json")
EXTENT, INTENT, SUPPORT, STABILITY = Phrase("Extent"), Phrase("Intent"), Phrase("Support"), Phrase("Stability")
STATUS = Phrase("Under other completions")
STATUS_WORDS = {
    ConceptStatus.ALWAYS: Phrase("always"),
    ConceptStatus.MAY_CHANGE: Phrase("may change"),
    ConceptStatus.USES_A_GUESS: Phrase("uses a guess"),
}


def concepts(section: Section) -> dict[str, Any]:
    view, lattice, basis = section.analysis.whole, section.lattice(), section.basis()
    shown = lattice or section.attempt("iceberg", ICEBERG, lambda: view.upper_part)
    stability = None if lattice is None else view.stability
    counts = {
        "concepts": None if lattice is None else len(lattice),
        "covers": None if lattice is None else len(lattice.covers),
        "implications": None if basis is None else len(basis),
    }
    section.counts |= {name: count for name, count in counts.items() if count is not None}
    section.json |= {"concepts": None, "covers": None, "counts": counts}
    if lattice is not None and stability is not None:
        section.json |= _json(section, lattice, stability) or {}
        csv = File("concepts.csv", to_csv(_csv_rows(section, lattice, stability)), may_compress=True)
        section.offer(CONCEPTS, {"CSV": csv})
    table = None if shown is None else section.listing(_listing(section, shown, stability))
    run, no_run = aside(Phrase("The trace of Next Closure"), lambda: view.closure_run)
    section.json["next_closure"] = run and [
        {"attribute": step.attribute, "closure": members(step.closure), "taken": step.obstacle is None}
        for step in run.attempts
    ]
    return {"table": table, "lattice": lattice, "shown": shown, "stability": stability, "run": run, "no_run": no_run}


def _json(section: Section, lattice: Lattice, stability: Stability) -> dict[str, object] | None:
    if len(lattice) > LISTED_CONCEPTS:
        bound = Phrase("listed only up to %(count)s concepts; the download has all")
        section.omit("json", IN_JSON, bound(count=LISTED_CONCEPTS))
        section.omit("stability", STABILITY, Phrase("given as bounds above %(count)s concepts")(count=LISTED_CONCEPTS))
        return None

    def listed() -> dict[str, object]:
        values = zip(lattice.extents, lattice.intents, stability.low.round(12).tolist(), strict=True)
        found = [encoded({"extent": members(a), "intent": members(b), "stability": s}) for a, b, s in values]
        return {"concepts": found, "covers": index_pairs(lattice.sorted_covers)}

    return section.if_short(IN_JSON, int(lattice.support.sum()) + sum(map(int.bit_count, lattice.intents)), listed)


def _listing(section: Section, lattice: Lattice, stability: Stability | None) -> Listing:
    analysis, naming, translations = section.analysis, section.naming, section.report.translations
    intents = Sets("intent", INTENT, naming.attributes, lattice.intents)
    columns: list[Field] = [
        Extents("extent", EXTENT, naming.objects, lattice.context, intents),
        intents,
        Numbers("support", SUPPORT, lattice.support),
    ]
    if stability:
        columns.append(
            Numbers("stability", STABILITY, stability.low, ".3f", None if stability.is_exact else stability.high)
        )
    if analysis.treated.guessed.any():
        columns.append(_status_column(section, lattice))
    columns += [
        Neighbours("above", Phrase("Above"), _neighbours(lattice.covers, len(lattice)), "c", translations),
        Neighbours("below", Phrase("Below"), _neighbours(lattice.covers[:, ::-1], len(lattice)), "c", translations),
    ]
    return Listing(
        "concepts", CONCEPTS, "c", columns, len(lattice), first=0, most_rows=LISTED_CONCEPTS,
        has_download=bool(stability), row_attributes=lambda c: f' data-intent="{lattice.intents[c]:x}"',
    )  # fmt: skip


def _status_column(section: Section, lattice: Lattice) -> Field:
    """Of a lattice too large to list, only the concepts on a page are judged."""
    labels, statuses = [escape(section.say(words)) for words in STATUS_WORDS.values()], list(STATUS_WORDS)

    def code(c: int) -> int:
        intent = lattice.intents[c]
        return statuses.index(certainty(section.analysis).concept_status(lattice.context.extent(intent), intent))

    if len(lattice) > LISTED_CONCEPTS:
        return Free("status", STATUS, lambda c: labels[code(c)])
    return Labels("status", STATUS, labels, [*map(code, range(len(lattice)))])


def _neighbours(pairs: Indices, count: int, labels: Array | None = None) -> Callable[[int], list[Any]]:
    """The second members of the pairs, or their labels, by the first. There can be millions, so they are one array."""
    keys = np.sort(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1])
    others, starts = keys & 0xFFFFFFFF, np.searchsorted(keys >> 32, np.arange(count + 1)).tolist()
    others = others if labels is None else labels[others]
    return lambda concept: others[starts[concept] : starts[concept + 1]].tolist()


def _csv_rows(section: Section, lattice: Lattice, stability: Stability) -> Iterator[Sequence[object]]:
    context, progress = lattice.context, Progress("concepts written")
    with_extents = lattice.support.sum() <= MOST_EXTENT_NAMES
    if not with_extents:
        reason = Phrase("left out above %(count)s entries")(count=MOST_EXTENT_NAMES)
        section.omit("csv", Phrase("Extents in the download of the concepts"), reason)
    bounds = ["stability"] if stability.is_exact else ["stability at least", "stability at most"]
    yield ["concept", "objects", *bounds, "intent", *["extent"] * int(with_extents), "lower neighbours"]
    decimals = 9 if stability.is_exact else 3
    values = np.column_stack([stability.low, stability.high][: len(bounds)]).round(decimals).tolist()
    lowers = _neighbours(lattice.covers[:, ::-1], len(lattice), np.array([*map(str, range(len(lattice)))], object))
    sides = [labels_of(lattice.intents, context.attributes)]
    if with_extents:
        sides.append(labels_of(lattice.extents, context.objects))
    for c, (support, *names) in enumerate(zip(lattice.support.tolist(), *sides, strict=True)):
        yield [c, support, *values[c], *map("; ".join, names), " ".join(lowers(c))]
        progress.reached(c)
