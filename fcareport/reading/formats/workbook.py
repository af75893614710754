"""Spreadsheets: xlsx, xls and ods. Hidden sheets are left alone unless the settings name them."""

import io
import zipfile
from datetime import datetime, time

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fcareport.reading.formats.parts import Grid, column_letter, other_parts
from fcareport.reading.formats.sheet_extras import Extras, ods_extras, xls_extras, xlsx_extras
from fcareport.reading.formats.sheet_size import check_sheets
from fcareport.reading.formats.xlsx_cells import with_plain_cells
from fcareport.reading.notices import Notice
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.phrases import Phrase, Series
from fcareport.support.text import clean

DAMAGED = "the workbook is damaged, protected by a password or no spreadsheet. Save it again as xlsx, ods or CSV."

SPREADSHEET = Phrase("spreadsheet")
HIDDEN_SHEETS = Phrase("Skipped %(count)s hidden sheet.", "Skipped %(count)s hidden sheets.")
TEXT_SHEETS = Phrase(
    "Skipped %(count)s sheet of text without a table.", "Skipped %(count)s sheets of text without a table."
)
HIDDEN_COLUMNS = Phrase(
    "Skipped column %(letters)s, which is hidden. Unhide what is to be read.",
    "Skipped columns %(letters)s, which are hidden. Unhide what is to be read.",
)


def read_workbook(data: bytes, wanted: str = "", with_text_sheets: bool = False) -> list[Grid]:
    """Return the visible sheets, or the wanted one. Their notices say what was left out."""
    try:
        is_ods = False
        if data.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            check_sheets(archive)
            is_ods = "content.xml" in archive.namelist()
            extras = ods_extras(archive) if is_ods else xlsx_extras(archive)
            data = data if is_ods else with_plain_cells(data)
        else:
            extras = xls_extras(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names, notices = _chosen_sheets(book, wanted)
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in names}
        rows = {name: _rows(sheet, extras[name], is_ods) for name, sheet in sheets.items()}
        return _grids(rows, extras, notices, with_text_sheets)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # On damaged files the Rust reader also panics, which is no Exception.
        raise InputError(DAMAGED) from None


def unhidden_text(data: bytes) -> str:
    """Return the cells of all sheets, a line for each. Raises `InputError` if a sheet, row or column is hidden."""
    grids = read_workbook(data, with_text_sheets=True)
    if any(grid.hidden_rows or grid.notices for grid in grids):
        raise InputError("it has hidden sheets, rows or columns. Delete or unhide them.")
    return "\n".join(cell for grid in grids for row in grid.rows for cell in row)


def _chosen_sheets(book: CalamineWorkbook, wanted: str) -> tuple[list[str], list[Notice]]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if not wanted:
        hidden = len(sheets) - len(visible)
        return visible, [Notice(HIDDEN_SHEETS(count=hidden), withholds=True)] if hidden else []
    chosen = [sheet.name for sheet in sheets if clean(sheet.name) == wanted]
    if not chosen and wanted.isdecimal():
        chosen = visible[int(wanted) - 1 : int(wanted)]
    if not chosen:
        raise InputError(f"there is no sheet {quoted(wanted)}. Set `sheet:` to one of {listed(visible)}.")
    return chosen, [other_parts(len(sheets) - 1)] if len(sheets) > 1 else []


def _grids(
    sheets: dict[str, list[list[str]]], extras: dict[str, Extras], notices: list[Notice], with_text_sheets: bool
) -> list[Grid]:
    filled = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    if not filled:
        raise InputError("the workbook has no visible sheet with anything in it.")
    tables = {name: rows for name, rows in filled.items() if any(sum(map(bool, row)) > 1 for row in rows)}
    if with_text_sheets or not tables:
        tables = filled
    if len(tables) < len(filled):
        notices = [*notices, Notice(TEXT_SHEETS(count=len(filled) - len(tables)), withholds=True)]
    return [_grid(name, rows, extras[name], notices) for name, rows in tables.items()]


def _grid(name: str, rows: list[list[str]], extras: Extras, notices: list[Notice]) -> Grid:
    width = max(map(len, rows))
    hidden = {i for span in extras.hidden_columns for i in range(span.start, min(span.stop, width))}
    shown = [i for i in range(width) if i not in hidden]
    if not any(row[i] for row in rows for i in shown):
        raise InputError(f"sheet {quoted(name)} has no visible column. Unhide what is to be read, or hide the sheet.")
    if letters := tuple(column_letter(i) for i in sorted(hidden) if any(row[i] for row in rows)):
        notices = [*notices, Notice(HIDDEN_COLUMNS(count=len(letters), letters=Series(letters)), withholds=True)]
    hidden_rows = (i for span in extras.hidden_rows for i in range(span.start, min(span.stop, len(rows))))
    return Grid(
        SPREADSHEET(),
        [tuple(row[i] for i in shown) if hidden else tuple(row) for row in rows],
        range(1, len(rows) + 1),
        is_sheet=True,
        notices=tuple(notices),
        name=clean(name),
        column_numbers=[*(i + 1 for i in shown), width + 1],
        hidden_rows=frozenset(i + 1 for i in hidden_rows if any(rows[i])),
        unread_names=tuple(row[i] for row in rows[:10] for i in hidden if row[i]),
        hidden_headings=frozenset(clean(next((row[i] for row in rows if row[i]), "")) for i in hidden) - {""},
    )


def _rows(sheet: CalamineSheet, extras: Extras, is_ods: bool) -> list[list[str]]:
    """Return a sheet's cells as text. A merged cell fills all that it covers, unless it is a heading across columns."""
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    if extras.cells:
        height, width = max(span.stop for span, _, _ in extras.cells), max(span.stop for _, span, _ in extras.cells)
        width = max([width, *map(len, rows)])
        check_size(height, width)
        rows = [row + [""] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
    for span, columns, text in extras.cells:
        for i in span:
            rows[i][columns.start : columns.stop] = [text] * len(columns)
    for (top, left), (bottom, right) in extras.merged if is_ods else sheet.merged_cell_ranges or ():
        if top < len(rows) and left < len(rows[top]) and (left == right or len(rows[top][left]) == 1):
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def cell_text(value: object) -> str:
    """Return a cell as a person would have typed it. Spreadsheets keep 15 digits."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()
