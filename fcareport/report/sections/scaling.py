"""A many-valued table, its scales, and the context derived from them."""

from markupsafe import escape

from fcareport.report.names import Names, Naming
from fcareport.report.section import Report, Section
from fcareport.report.tables import Marks, matrix

MOST_SCALES = 60
LONGEST_VALUE = 80


def scaling(report: Report) -> list[Section]:
    dataset = report.analysis.dataset
    if not dataset.scaled:
        return []
    derived = report.naming_of(dataset.context)
    naming = Naming(derived.objects, Names([column.name for column in dataset.scaled], "attribute", report.allowance))

    def cells(g: int, width: int) -> list[str]:
        return [
            '<td class="u">?' if column.value_of[g] < 0 else f"<td>{escape(column.cells[g][:LONGEST_VALUE])}"
            for column in dataset.scaled[:width]
        ]

    original = matrix(naming, cells, "scaling", report.analysis.limits.table_cells // 3, "cross values")
    scales = [
        (column, matrix(report.naming_of(column.scale), Marks.of(column.scale).html, inset_bytes=12_000))
        for column in [column for column in dataset.scaled if column.kind != "yes/no"][:MOST_SCALES]
    ]
    data = {"original": original, "scales": scales, "derived": matrix(derived, Marks.of(dataset.context).html)}
    json = [
        {"column": column.name, "scale": column.kind, "attributes": column.scale.attributes}
        for column in dataset.scaled
    ]
    return [Section("scaling", "Scaling", data, {"scaling": json}, paged=[original])]
