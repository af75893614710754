"""The arrow table and the irreducibles."""

from itertools import islice
from typing import Any

import numpy as np

from fcareport.methods.irreducibles import row_comparisons
from fcareport.reading.formats.write import to_csv
from fcareport.report.encoding import index_pairs
from fcareport.report.section import File, Section
from fcareport.report.tables import matrix
from fcareport.support.phrases import Phrase


def arrows(section: Section) -> dict[str, Any]:
    analysis, view = section.analysis, section.analysis.whole
    context, relation, limits = view.context, view.arrows, view.limits
    marks = section.report.marks(context, analysis.treated.guessed, relation)
    rows = ([name, *row] for name, row in zip(["", *context.objects], [context.attributes, *marks.text()], strict=True))
    csv = File("arrows.csv", to_csv(rows), may_compress=True)
    section.offer(Phrase("The arrow table"), {"CSV": csv} | section.tex_files("arrows", context, marks))

    section.json["arrows"] = section.if_short(
        Phrase("Arrows in report.json"),
        2 * int(relation.down.sum() + relation.up.sum()),
        lambda: {"down": index_pairs(np.argwhere(relation.down)), "up": index_pairs(np.argwhere(relation.up))},
    )
    section.json["irreducibles"] = _irreducibles_json(section)
    section.counts |= {
        "join-irreducibles": len(view.join_irreducibles),
        "meet-irreducibles": len(view.meet_irreducibles),
    }
    table = matrix(section.naming, marks.html, "arrows", limits.table_cells // 4, "cross arrows", has_download=True)
    return {
        "table": section.table(table),
        "view": view,
        "double_arrows": int(relation.both.sum()),
        "rows": list(islice(row_comparisons(context, relation), limits.trace)),
        "columns": list(islice(row_comparisons(context.dual, relation.dual), limits.trace)),
    }


def _irreducibles_json(section: Section) -> dict[str, object]:
    view, join, meet = section.analysis.whole, None, None
    if (lattice := section.lattice()) is not None:
        rows, columns = view.context.rows, view.context.columns
        join = sorted(lattice.with_intent(rows[item.objects[0]]) or 0 for item in view.join_irreducibles)
        meet = sorted(lattice.with_extent(columns[item.objects[0]]) or 0 for item in view.meet_irreducibles)
    objects, attributes = view.arrows.irreducible_objects, view.arrows.irreducible_attributes
    return {"join": join, "meet": meet, "objects": objects, "attributes": attributes}
