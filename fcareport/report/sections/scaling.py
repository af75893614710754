"""A many-valued table, its scales, and the context derived from them."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from markupsafe import escape

from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.report.names import Names, Naming
from fcareport.report.section import Section
from fcareport.report.tables import Marks, Table, matrix
from fcareport.support.phrases import Phrase

MOST_SCALES = 60
LONGEST_VALUE = 80
MOST_SINGLE_NUMBERS = 12
SCALES, SCALE_OF = Phrase("The scales"), Phrase("The scale of %(column)s")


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
    scales = [(column, _scale_table(section, column)) for column in many_valued[:MOST_SCALES]]
    if scales:
        captioned = [(section.say(SCALE_OF(column=column.label)), table) for column, table in scales]
        section.offer_as_latex(SCALES, "scales", captioned)
    return {
        "original": section.table(
            matrix(naming, cells, "scaling", section.analysis.limits.table_cells // 3, "cross values")
        ),
        "scales": scales,
        "left_out": len(many_valued[MOST_SCALES:]),
        "derived": matrix(derived, Marks.of(dataset.context).html, has_download=True),
        "attribute_count": sum(len(column.scale.attributes) for column in dataset.scaled),
    }


def _scale_table(section: Section, column: ScaledColumn) -> Table:
    scale = _in_ranges(column.scale) if len(column.numbers or ()) > MOST_SINGLE_NUMBERS else column.scale
    table = matrix(section.report.naming_of(scale), Marks.of(scale).html, inset_bytes=12_000)
    return section.table(table, f"scale-{column.name}")


def _in_ranges(scale: Context) -> Context:
    """Of a scale of rising numbers: neighbours that have the same attributes share a row."""
    names, rows = [], []
    for row, run in groupby(zip(scale.objects, scale.row_strings(), strict=True), itemgetter(1)):
        first, *others = (name for name, _ in run)
        names.append(f"{first} … {others[-1]}" if others else first)
        rows.append(row)
    return Context.from_rows(names, scale.attributes, rows)


def scale_json(column: ScaledColumn) -> dict[str, object]:
    rows = (
        None if column.patterns is None else ["".join(".X"[cell] for cell in row) for row in column.patterns.tolist()]
    )
    return {"column": column.name, "scale": column.kind, "attributes": column.scale.attributes, "patterns": rows}
