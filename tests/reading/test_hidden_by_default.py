"""Rows and columns that a workbook hides through its default sizes. All data is invented."""

import io
import re
import struct

import odf.opendocument
import odf.style
import odf.table
import pytest
import xlwt
from reading_helpers import summary
from samples import workbook, workbook_with_hidden

from fcareport.output.archive import unzipped, zipped
from fcareport.support.messages import InputError

TABLE = [["", "a", "b", "secret"], ["p", "x", "", "x"], ["q", "", "x", "x"], ["r", "x", "x", ""]]
WHOLE, THREE_COLUMNS = "p|q|r / a|b|secret / X.X|.XX|XX.", "p|q|r / a|b / X.|.X|XX"
WIDTHS = '<cols><col min="1" max="3" width="9"/></cols>'


def xlsx(defaults, columns="", heights=0):
    """The first `heights` rows have a height of their own."""
    files = unzipped(workbook({"S": TABLE}))
    name = "xl/worksheets/sheet1.xml"
    xml, count = re.subn(r"<sheetFormatPr[^>]*>", f"<sheetFormatPr {defaults}/>{columns}", files[name].decode())
    assert count == 1
    return zipped(files | {name: xml.replace("<row ", '<row ht="15" ', heights).encode()})


@pytest.mark.parametrize(
    ("defaults", "columns", "expected"),
    [
        ('defaultColWidth="0"', WIDTHS, THREE_COLUMNS),
        ('baseColWidth="8" defaultColWidth="0.5"', WIDTHS, THREE_COLUMNS),
        ('baseColWidth="0"', WIDTHS, THREE_COLUMNS),
        ('defaultColWidth="0"', WIDTHS.replace("</cols>", '<col min="4" max="4" style="0"/></cols>'), THREE_COLUMNS),
        ('defaultColWidth="9"', '<cols><col min="4" max="16384" width="7.1E-2"/></cols>', THREE_COLUMNS),
        ('defaultColWidth="0"', WIDTHS.replace('max="3"', 'max="4"'), WHOLE),
        ('baseColWidth="0" defaultColWidth="9"', "", WHOLE),
        ('defaultRowHeight="15" zeroHeight="1"', "", WHOLE),
        ('defaultRowHeight="0"', "", WHOLE),
    ],
)
def test_defaults_of_xlsx(defaults, columns, expected):
    assert summary(xlsx(defaults, columns), "xlsx") == expected


def test_a_sheet_that_hides_every_column_is_refused():
    with pytest.raises(InputError, match="no visible"):
        summary(xlsx('defaultColWidth="0"'), "xlsx")


def test_rows_of_xlsx_without_a_height_of_their_own():
    with pytest.raises(InputError, match="row 4: hidden"):
        summary(xlsx('defaultRowHeight="0" customHeight="1"', heights=3), "xlsx")


@pytest.mark.parametrize("record", [0x55, 0x99], ids=["DEFCOLWIDTH", "STANDARDWIDTH"])
def test_the_default_width_of_xls(record):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("S")
    for i, row in enumerate(TABLE):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    for j in range(3):
        sheet.col(j).width = 2_000
    # xlwt cannot write these records.
    columns = sheet._Worksheet__colinfo_rec()
    sheet._Worksheet__colinfo_rec = lambda: struct.pack("<3H", record, 2, 0) + columns
    book.save(out)
    assert summary(out.getvalue(), "xls") == THREE_COLUMNS


@pytest.mark.parametrize("inherited_from", ["default", "parent"])
def test_an_inherited_width_of_ods(inherited_from):
    book, out = odf.opendocument.load(io.BytesIO(workbook_with_hidden("ods", TABLE))), io.BytesIO()
    family = {"family": "table-column"}
    narrow = odf.style.DefaultStyle(**family) if inherited_from == "default" else odf.style.Style(name="shut", **family)
    wide, plain = (
        odf.style.Style(name="wide", **family),
        odf.style.Style(name="plain", parentstylename="shut", **family),
    )
    narrow.addElement(odf.style.TableColumnProperties(columnwidth="0cm"))
    wide.addElement(odf.style.TableColumnProperties(columnwidth="2cm"))
    book.styles.addElement(narrow)
    book.automaticstyles.addElement(wide)
    book.automaticstyles.addElement(plain)
    for column, style in zip(book.getElementsByType(odf.table.TableColumn), [wide] * 3 + [plain], strict=True):
        column.setAttribute("stylename", style)
    book.save(out)
    assert summary(out.getvalue(), "ods") == THREE_COLUMNS
