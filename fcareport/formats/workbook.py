"""Spreadsheets: xlsx, xls and ods. Hidden sheets are left alone unless the settings name them."""

import io
import zipfile
from datetime import datetime, time

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fcareport.formats.parts import Grid
from fcareport.formats.sheet_size import check_sheets
from fcareport.messages import InputError, Notice, counted, listed, quoted
from fcareport.text import clean

DAMAGED = "the workbook is damaged, protected by a password or no spreadsheet. Save it again as xlsx, ods or CSV."


def read_workbook(data: bytes, wanted: str = "") -> list[Grid]:
    try:
        if data.startswith(b"PK"):
            check_sheets(zipfile.ZipFile(io.BytesIO(data)))
        return _grids(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted)
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException:  # On damaged files the Rust reader also panics, which is no Exception.
        raise InputError(DAMAGED) from None


def _grids(book: CalamineWorkbook, wanted: str) -> list[Grid]:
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
        notices.append(Notice(f"Skipped {counted(len(sheets) - len(visible), 'hidden sheet')}."))

    grids = []
    for name in chosen:
        rows = [list(map(cell_text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)]
        if any(map(any, rows)):
            grids.append(Grid("spreadsheet", rows, range(1, len(rows) + 1), True, tuple(notices), clean(name)))
    if not grids:
        raise InputError("the workbook has no visible sheet with anything in it.")
    return grids


def cell_text(value: object) -> str:
    """A cell as a person would have typed it. Spreadsheets keep 15 digits."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()
