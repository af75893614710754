"""Spreadsheets: xlsx, xls and ods. Hidden sheets are left alone unless the settings name them."""

import io
import zipfile
from datetime import datetime, time

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fcareport.reading.formats.parts import Grid, column_letter
from fcareport.reading.formats.sheet_size import check_sheets
from fcareport.reading.formats.xlsx_cells import HIDDEN, with_plain_cells
from fcareport.reading.notices import Notice
from fcareport.support.messages import InputError, counted, listed, quoted
from fcareport.support.text import clean

DAMAGED = "the workbook is damaged, protected by a password or no spreadsheet. Save it again as xlsx, ods or CSV."


def read_workbook(data: bytes, wanted: str = "") -> list[Grid]:
    try:
        is_ods = False
        if data.startswith(b"PK"):
            check_sheets(archive := zipfile.ZipFile(io.BytesIO(data)))
            is_ods = "content.xml" in archive.namelist()
            data = data if is_ods else with_plain_cells(data)
        return _grids(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted, is_ods)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # On damaged files the Rust reader also panics, which is no Exception.
        raise InputError(DAMAGED) from None


def _grids(book: CalamineWorkbook, wanted: str, is_ods: bool) -> list[Grid]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    chosen = visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    notices = []
    if wanted:
        chosen = [sheet.name for sheet in sheets if clean(sheet.name) == wanted]
        if not chosen and wanted.isdecimal():
            chosen = visible[int(wanted) - 1 : int(wanted)]
        if not chosen:
            raise InputError(f"there is no sheet {quoted(wanted)}. Set `sheet:` to one of {listed(visible)}.")
    elif len(visible) < len(sheets):
        notices.append(Notice(f"Skipped {counted(len(sheets) - len(visible), 'hidden sheet')}.", withholds=True))

    filled = {name: _rows(book.get_sheet_by_name(name, load_merged_cells=not is_ods), is_ods) for name in chosen}
    filled = {name: rows for name, rows in filled.items() if any(map(any, rows))}
    if not filled:
        raise InputError("the workbook has no visible sheet with anything in it.")
    tables = {name: rows for name, rows in filled.items() if any(sum(map(bool, row)) > 1 for row in rows)} or filled
    if len(tables) < len(filled):
        notices.append(Notice(f"Skipped {counted(len(filled) - len(tables), 'sheet')} of text without a table."))
    return [_grid(name, rows, notices) for name, rows in tables.items()]


def _grid(name: str, rows: list[list[str]], notices: list[Notice]) -> Grid:
    if hidden := [i for i, column in enumerate(zip(*rows, strict=True)) if HIDDEN in column]:
        text = f"Skipped column {listed(list(map(column_letter, hidden)))}: hidden. Unhide what is to be read."
        rows, notices = (
            [["" if cell == HIDDEN else cell for cell in row] for row in rows],
            [*notices, Notice(text, withholds=True)],
        )
    return Grid("spreadsheet", rows, range(1, len(rows) + 1), True, tuple(notices), clean(name))


def _rows(sheet: CalamineSheet, is_ods: bool) -> list[list[str]]:
    """A merged cell holds for all that it covers, unless it is a heading across columns. ods gives no merged cells."""
    rows = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in () if is_ods else sheet.merged_cell_ranges or ():
        if top < len(rows) and left < len(rows[top]) and (left == right or len(rows[top][left]) == 1):
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def cell_text(value: object) -> str:
    """A cell as a person would have typed it. Spreadsheets keep 15 digits."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()
