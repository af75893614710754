"""The columns of a table, each with its kind and its values; their scales; and the context derived from them."""

from dataclasses import replace
from itertools import groupby

from fcareport.analysis.analysis import Analysis
from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.column_records import Use
from fcareport.report.chapter import DATA, Chapter, Variables
from fcareport.report.section import Section
from fcareport.report.tables.matrix import UNKNOWN_CELL, Matrix, cross_matrix
from fcareport.report.tables.names import Names, Naming
from fcareport.report.tables.table import Cell
from fcareport.report.value_charts import value_chart
from fcareport.support.name_keys import name_keys
from fcareport.support.phrases import Phrase

MOST_COLUMNS, MOST_SCALES = 300, 60
SCALE_BYTES = 12_000
LONGEST_VALUE = 80
MOST_SINGLE_NUMBERS = 12
SCALES, SCALE_OF = Phrase("The scales"), Phrase("The scale of %(column)s")


def chapters(analysis: Analysis) -> list[Chapter]:
    dataset = analysis.dataset
    has_columns = dataset.scaled or any(record.use is Use.LEFT_OUT for record in dataset.column_records)
    return [Chapter("scaling", Phrase("Columns"), DATA, 20, _fill, uses_completion=False)] if has_columns else []


def _fill(section: Section) -> Variables:
    dataset, records = section.analysis.dataset, section.analysis.dataset.column_records
    many_valued = [column for column in dataset.scaled if column.kind != "yes/no"]
    shown = many_valued[:MOST_SCALES]
    names = name_keys([f"scale-{column.name}" for column in shown])
    tables = [section.show(_scale(*pair), with_latex=False).table for pair in zip(names, shown, strict=True)]
    if tables:
        section.offer_as_latex(SCALES, "scales", tables)
    if dataset.scaled:
        section.show(_original_table(section))
    if dataset.scaled and not section.report.is_short:
        derived = cross_matrix("derived", Phrase("The derived context"), dataset.context)
        section.show(replace(derived, has_download=True))
    return {
        "columns": [(record, record.values and value_chart(record.values)) for record in records[:MOST_COLUMNS]],
        "unlisted": len(records[MOST_COLUMNS:]),
        "unused": sum(record.use is Use.LEFT_OUT for record in records),
        "scales": {column.origin: (column, name) for column, name in zip(shown, names, strict=True)},
        "scales_left_out": len(many_valued[MOST_SCALES:]),
        "attribute_count": sum(len(column.scale.attributes) for column in dataset.scaled),
    }


def _original_table(section: Section) -> Matrix:
    dataset = section.analysis.dataset

    def cells(g: int, width: int) -> list[Cell]:
        columns = dataset.scaled[:width]
        return [UNKNOWN_CELL if column.value_of[g] < 0 else Cell(column.cells[g][:LONGEST_VALUE]) for column in columns]

    naming = Naming(Names(dataset.context.objects, are_objects=True), Names([c.label for c in dataset.scaled]))
    most_cells = section.report.value_cells
    return Matrix("scaling", Phrase("The original table"), naming, cells, style="values", most_cells=most_cells)


def _scale(name: str, column: ScaledColumn) -> Matrix:
    scale = _in_ranges(column.scale) if len(column.numbers or ()) > MOST_SINGLE_NUMBERS else column.scale
    return replace(cross_matrix(name, SCALE_OF(column=column.label), scale), inset_bytes=SCALE_BYTES)


def _in_ranges(scale: Context) -> Context:
    """Return a scale of rising numbers with one row for each run of numbers that have the same attributes."""
    names, rows = [], []
    for row, run in groupby(zip(scale.row_strings(), scale.objects, strict=True), key=lambda pair: pair[0]):
        first, *others = (name for _, name in run)
        names.append(f"{first} … {others[-1]}" if others else first)
        rows.append(row)
    return Context.from_rows(names, scale.attributes, rows)
