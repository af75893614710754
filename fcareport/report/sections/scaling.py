"""A many-valued table, its scales, and the context derived from them."""

from typing import Any

from markupsafe import escape

from fcareport.core.scales import ScaledColumn
from fcareport.report.names import Names, Naming
from fcareport.report.section import Section
from fcareport.report.tables import Marks, matrix

MOST_SCALES = 60
LONGEST_VALUE = 80


def scaling(section: Section) -> dict[str, Any] | None:
    report, dataset = section.report, section.analysis.dataset
    if not dataset.scaled:
        return None
    derived = report.naming_of(dataset.context)
    naming = Naming(derived.objects, Names([column.label for column in dataset.scaled], report.wording))

    def cells(g: int, width: int) -> list[str]:
        return [
            '<td class="u">?' if column.value_of[g] < 0 else f"<td>{escape(column.cells[g][:LONGEST_VALUE])}"
            for column in dataset.scaled[:width]
        ]

    section.json["scaling"] = [scale_json(column) for column in dataset.scaled]
    many_valued = [column for column in dataset.scaled if column.kind != "yes/no"]
    return {
        "original": section.table(
            matrix(naming, cells, "scaling", section.analysis.limits.table_cells // 3, "cross values")
        ),
        "scales": [
            (column, matrix(report.naming_of(column.scale), Marks.of(column.scale).html, inset_bytes=12_000))
            for column in many_valued[:MOST_SCALES]
        ],
        "left_out": len(many_valued[MOST_SCALES:]),
        "derived": matrix(derived, Marks.of(dataset.context).html, has_download=True),
        "attribute_count": sum(len(column.scale.attributes) for column in dataset.scaled),
    }


def scale_json(column: ScaledColumn) -> dict[str, object]:
    rows = (
        None if column.patterns is None else ["".join(".X"[cell] for cell in row) for row in column.patterns.tolist()]
    )
    return {"column": column.name, "scale": column.kind, "attributes": column.scale.attributes, "patterns": rows}
