"""The concepts with their support, stability and neighbours."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fcareport.core.bits import Bits, members
from fcareport.core.lattice import Lattice
from fcareport.methods.stability import Stability
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.encoding import encoded, index_pairs
from fcareport.report.section import Download, Report, Section, listing
from fcareport.report.tables import Table, row_start
from fcareport.support.limits import LISTED_CONCEPTS, Progress

SHOWN_OF_MANY = 500
MOST_NEIGHBOURS = 24
MOST_EXTENT_ENTRIES = 20_000_000
MOST_EXTENT_NAMES = 2_000_000


def concepts(report: Report) -> list[Section]:
    analysis = report.analysis
    lattice, stability, basis = analysis.lattice, analysis.stability, analysis.basis
    shown = lattice if analysis.is_listed else analysis.upper_part and analysis.upper_part.first(SHOWN_OF_MANY)
    table = None if shown is None else _table(report, shown, stability, len(lattice or shown))

    json: dict[str, Any] = {"concepts": None, "covers": None}
    json["counts"] = {
        "concepts": None if lattice is None else len(lattice),
        "covers": None if lattice is None else len(lattice.covers),
        "implications": None if basis is None else len(basis),
    }
    downloads = []
    if lattice is not None and stability is not None:
        if not analysis.is_listed:
            analysis.cut(
                "Concepts and covers in report.json",
                f"listed only up to {LISTED_CONCEPTS:,} concepts; the download has all",
            )
            analysis.cut("Stability", f"given as bounds above {LISTED_CONCEPTS:,} concepts")
        elif lattice.support.sum() > MOST_EXTENT_ENTRIES:
            analysis.cut(
                "Concepts and covers in report.json", f"the extents have more than {MOST_EXTENT_ENTRIES:,} entries"
            )
        else:
            values = zip(lattice.extents, lattice.intents, stability.low.round(12).tolist(), strict=True)
            json["concepts"] = [
                encoded({"extent": members(a), "intent": members(b), "stability": s}) for a, b, s in values
            ]
            json["covers"] = index_pairs(lattice.sorted_covers)
        name = report.add("concepts.csv", to_csv(_csv_rows(report, lattice, stability)), compress=True)
        downloads.append(Download("The concepts", {"CSV": name}))
    data = {"table": table, "shown": shown}
    return [Section("concepts", "Concepts", data, json, downloads, [table] if table else [])]


def _table(report: Report, lattice: Lattice, stability: Stability | None, total: int) -> Table:
    """Rows are written here rather than in the template, since there can be 20,000."""
    analysis, naming = report.analysis, report.naming
    original, is_filled = analysis.dataset.context, analysis.treated.guessed.any()
    possible = original.filled(True)

    def links(numbers: Sequence[int]) -> str:
        rest = f" and {len(numbers) - MOST_NEIGHBOURS} more" if len(numbers) > MOST_NEIGHBOURS else ""
        return " ".join(f'<a href="#c{c}">{c}</a>' for c in numbers[:MOST_NEIGHBOURS]) + rest

    def status(extent: Bits, intent: Bits) -> str:
        if extent & ~original.extent(intent):
            return "uses a guess"
        return "always" if original.is_concept(extent, intent) and possible.is_concept(extent, intent) else "may change"

    def rows() -> Iterator[str]:
        uppers, lowers = iter(lattice.order.uppers), iter(lattice.order.lowers)
        for c, (extent, intent) in enumerate(zip(lattice.extents, lattice.intents, strict=True)):
            row = row_start("c", c, f' data-intent="{intent:x}"') + (
                f'<td>{naming.objects(extent)}<td>{naming.attributes(intent)}<td class="n">{extent.bit_count()}'
            )
            if stability:
                low, high = f"{stability.low[c]:.3f}", f"{stability.high[c]:.3f}"
                row += f'<td class="n">{low}' + (f"–{high}" if high != low else "")
            if is_filled:
                row += f"<td>{status(extent, intent)}"
            yield f"{row}<td>{links(next(uppers))}<td>{links(next(lowers))}"

    table = listing("concepts", report.macro("concepts_head")(stability, is_filled), rows(), total, most_pages=40)

    def link_across_pages(page: int, row: str) -> str:
        def target(match: re.Match[str]) -> str:
            other = bisect_right(table.starts, int(match[1])) - 1
            if other == len(table.pages):
                return match[1]
            file = "" if other == page else f"concepts-{other + 1}.html" if other else "concepts.html"
            return f'<a href="{file}#c{match[1]}">{match[1]}</a>'

        return re.sub(r'<a href="#c(\d+)">\d+</a>', target, row)

    if table.shown == len(table.pages[0]) == len(lattice):
        return table
    return replace(table, pages=[[link_across_pages(i, row) for row in page] for i, page in enumerate(table.pages)])


def _csv_rows(report: Report, lattice: Lattice, stability: Stability) -> Iterator[Sequence[object]]:
    context, progress = lattice.context, Progress("concepts written")
    with_extents = lattice.support.sum() <= MOST_EXTENT_NAMES
    if not with_extents:
        report.analysis.cut("Extents in the download of the concepts", f"left out above {MOST_EXTENT_NAMES:,} entries")
    bounds = ["stability"] if stability.is_exact else ["stability at least", "stability at most"]
    yield ["concept", "objects", *bounds, "intent", *["extent"] * int(with_extents), "lower neighbours"]
    values = (
        np.column_stack([stability.low, stability.high][: len(bounds)]).round(9 if stability.is_exact else 3).tolist()
    )
    lowers = iter(lattice.order.lowers)
    for c, (support, intent) in enumerate(zip(lattice.support.tolist(), lattice.intents, strict=True)):
        sides = [joined(context.attributes, intent)]
        if with_extents:
            sides.append(joined(context.objects, lattice.extents[c]))
        yield [c, support, *values[c], *sides, " ".join(map(str, next(lowers)))]
        progress.reached(c)
