"""The arrow table and the irreducibles."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, bits_of
from fcareport.core.context import Context
from fcareport.methods.irreducibles import Irreducible, join_irreducibles
from fcareport.reading.formats.write import to_csv
from fcareport.report.encoding import index_pairs
from fcareport.report.section import Download, Report, Section
from fcareport.report.tables import matrix

MOST_ARROWS = 5_000_000


@dataclass(frozen=True)
class Comparison:
    """An object's row against the rows that properly contain it."""

    object: int
    row: Bits
    larger: Bits
    arrows: Bits


@dataclass(frozen=True)
class Side:
    context: Context
    irreducibles: list[Irreducible]
    comparisons: list[Comparison]


def arrows(report: Report) -> list[Section]:
    analysis = report.analysis
    context, relation, lattice, limits = analysis.context, analysis.arrows, analysis.lattice, analysis.limits
    marks = report.marks(context, analysis.treated.guessed, relation)
    table = matrix(report.naming, marks.html, "arrows", limits.table_cells // 4, "cross arrows")
    join, meet = (
        Side(side, join_irreducibles(side, side_arrows), list(_comparisons(side, side_arrows, limits.trace)))
        for side, side_arrows in ((context, relation), (context.dual, relation.dual))
    )
    counts = {
        name: int(flags.sum())
        for name, flags in (("down", relation.down), ("up", relation.up), ("both", relation.both))
    }
    pairs = None
    if counts["down"] + counts["up"] <= MOST_ARROWS:
        pairs = {"down": index_pairs(np.argwhere(relation.down)), "up": index_pairs(np.argwhere(relation.up))}
    else:
        analysis.cut("Arrows in report.json", f"listed only up to {MOST_ARROWS:,}; the download has all")
    irreducibles: dict[str, object] = {"join": None, "meet": None}
    if lattice is not None:
        irreducibles["join"] = sorted(
            lattice.with_intent(context.rows[item.objects[0]]) or 0 for item in join.irreducibles
        )
        irreducibles["meet"] = sorted(
            lattice.with_extent(context.columns[item.objects[0]]) or 0 for item in meet.irreducibles
        )
    irreducibles |= {"objects": relation.irreducible_objects, "attributes": relation.irreducible_attributes}

    rows = ([name, *row] for name, row in zip(["", *context.objects], [context.attributes, *marks.text()], strict=True))
    files = {"CSV": report.add("arrows.csv", to_csv(rows), compress=True)} | report.tex_file("arrows", context, marks)
    downloads = [Download("The arrow table", files)]
    data = {"table": table, "join": join, "meet": meet, "counts": counts}
    return [Section("arrows", "Arrows", data, {"arrows": pairs, "irreducibles": irreducibles}, downloads, [table])]


def _comparisons(context: Context, relation: Arrows, most: int) -> Iterator[Comparison]:
    for g, row in enumerate(context.rows[:most]):
        equal = (context.crosses == context.crosses[g]).all(axis=1).nonzero()[0]
        yield Comparison(g, row, context.extent(row) & ~bits_of(equal), bits_of(relation.down[g].nonzero()[0]))
