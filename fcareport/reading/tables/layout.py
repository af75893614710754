"""The stages that find a table in a grid, in their order."""

from fcareport.reading.formats.parts import Relation, Row
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.frame import ROW_NUMBERS, FramedTable, find_frame
from fcareport.reading.tables.lists import read_baskets, read_pairs
from fcareport.reading.tables.long import read_long
from fcareport.reading.tables.rows import SAMPLE, Rows, are_row_numbers, cell_at, reach
from fcareport.reading.tables.second_heading import join_headings
from fcareport.reading.tables.shapes import basket_score, likeliest_shape, long_score, pair_score
from fcareport.reading.tables.spellings import folded, is_headed
from fcareport.reading.tables.surroundings import skip_rows_without_data, skip_titles


def find_table(rows: Rows) -> FramedTable | Relation:
    """Return a relation for lists of what each object has, and else a table whose columns are yet to be understood."""
    settings, is_exact = rows.settings, rows.grid.is_exact
    skip_rows_without_data(rows)
    shape = settings.shape or ("pairs" if settings.format == "pairs" else "table" if is_exact else "")
    # Baskets are judged first, since a short one at the top would pass for a title.
    if (shape or likeliest_shape(rows, baskets=basket_score(rows))) == "baskets":
        return read_baskets(rows)
    if not is_exact:
        skip_titles(rows)
    if len(settings.header_lines) > 1:
        join_headings(rows, [rows.numbers.index(line) for line in settings.header_lines if line in rows.numbers])
    if shape in ("", "pairs") and not settings.transpose:
        _put_objects_first(rows)
    header = _header_after_row_numbers(rows)
    shape = shape or _shape_of(rows, header)
    if shape == "table":
        return find_frame(rows)
    has_header = None if settings.header is None else bool(settings.header)
    if header and len(header) >= (3 if shape == "long" else 2):
        rows.withhold(ROW_NUMBERS(places=rows.column_places([0])))
        rows.drop_leading_columns(1)
        rows.cells[0], has_header = header, settings.header is not False
    return read_long(rows) if shape == "long" else read_pairs(rows, has_header)


def _put_objects_first(rows: Rows) -> None:
    """Exchange two columns that are headed as attributes and objects, in that order."""
    left, right = (folded(cell_at(rows.cells[0], i)) for i in (0, 1))
    is_reversed = left.startswith("attr") and is_headed(left, lexicon.ATTRIBUTES) and right.startswith("obj")
    if is_reversed and all(reach(row) <= 2 for row in rows.cells):
        rows.cells = [(cell_at(row, 1), row[0]) for row in rows.cells]
        rows.column_numbers = [rows.column_numbers[1], rows.column_numbers[0]]


def _header_after_row_numbers(rows: Rows) -> Row | None:
    first, body = rows.cells[0], rows.cells[1:SAMPLE]
    if not are_row_numbers([row[0] for row in body]):
        return None
    if is_headed(first[0], lexicon.ROW_NUMBERS):
        return first[1:]
    return first if all(len(row) == len(first) + 1 for row in body) else None


def _shape_of(rows: Rows, header: Row | None) -> str:
    """Choose among a table, pairs and a long table. Settings on columns show that the author means a table."""
    settings = rows.settings
    scaled = settings.scales.keys() - settings.ignored
    if settings.object_column is not None or settings.weights in rows.cells[0] or scaled.intersection(rows.cells[0]):
        return "table"
    cells = [header, *(row[1:] or ("",) for row in rows.cells[1:])] if header else rows.cells
    return likeliest_shape(rows, pairs=pair_score(cells, settings), long=long_score(cells, settings))
