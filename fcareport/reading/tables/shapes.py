"""The stages that find a table in a grid, in their order, and the choice among its four shapes. `shape` overrides."""

from dataclasses import replace

from fcareport.reading.formats.parts import Grid, Relation, Row
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.baskets import holds_baskets, read_baskets
from fcareport.reading.tables.frame import ROW_NUMBERS, FramedTable, find_frame
from fcareport.reading.tables.header import has_row_numbers
from fcareport.reading.tables.headings import join_given_headings
from fcareport.reading.tables.long import is_long, read_long
from fcareport.reading.tables.pairs import is_attribute_first, is_pair_list, read_pairs
from fcareport.reading.tables.rows import SAMPLE, Rows
from fcareport.reading.tables.spellings import folded
from fcareport.reading.tables.surroundings import filled_rows, skip_titles
from fcareport.settings.context import Settings


def find_table(grid: Grid, settings: Settings) -> FramedTable | Relation:
    """Lists of what each object has are relations at once. The cells of the other shapes are yet to be understood."""
    rows = filled_rows(grid, settings)
    shape = settings.shape or ("pairs" if settings.format == "pairs" else "table" if grid.is_exact else "")
    if shape == "baskets" or (not shape and holds_baskets(rows, settings)):
        return read_baskets(rows, settings, grid)
    if not grid.is_exact:
        skip_titles(rows, settings)
    join_given_headings(rows, settings)
    header = _header_after_row_numbers(rows)
    if not settings.transpose and is_attribute_first(rows.cells) and shape in ("", "pairs"):
        rows.cells, rows.column_numbers = [(*row, "")[1::-1] for row in rows.cells], rows.column_numbers[1::-1]
    shape = shape or _shape_of(rows, header, settings)
    if shape == "table":
        return find_frame(rows, replace(settings, shape=shape) if grid.is_exact else settings)
    if header and len(header) >= (3 if shape == "long" else 2):
        rows.withhold(ROW_NUMBERS(places=rows.column_places([0])))
        rows.drop_leading_columns(1)
        rows.cells[0] = header
    return read_long(rows, settings) if shape == "long" else read_pairs(rows, settings, grid)


def _header_after_row_numbers(rows: Rows) -> Row | None:
    first, body = rows.cells[0], rows.cells[1:SAMPLE]
    if not has_row_numbers(body):
        return None
    if heading_words.ROW_NUMBERS.fullmatch(folded(first[0])):
        return first[1:]
    return first if all(len(row) == len(first) + 1 for row in body) else None


def _shape_of(rows: Rows, header: Row | None, settings: Settings) -> str:
    """Settings on columns show that the author means a table."""
    scaled = settings.scales.keys() - settings.ignored
    if settings.object_column is not None or scaled.intersection(rows.cells[0]):
        return "table"
    cells = [header, *(row[1:] for row in rows.cells[1:])] if header and len(header) < 9 else rows.cells
    if is_pair_list(cells, rows.at(0), header is not None, settings):
        return "pairs"
    return "long" if is_long(cells, rows.at(0), settings) else "table"
