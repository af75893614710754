"""Measuring a zipped workbook before it is loaded: a small file can describe an enormous sheet."""

import re
import zipfile
from collections.abc import Iterator

from fcareport.reading.formats.xlsx_cells import column_number
from fcareport.support.limits import MAX_CELLS, MAX_UNPACKED_BYTES
from fcareport.support.messages import InputError

_PREFIX = rb"<(?:\w+:)?"
_FILLED_CELL = re.compile(_PREFIX + rb"""c\s[^<>]*?\br\s*=\s*["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ROW_NUMBER = re.compile(_PREFIX + rb"""row\s[^<>]*?\br\s*=\s*["'](\d+)["'][^<>]*>\s*<[\w:]*c(?:>|\s(?![^<>]*\br=))""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*|/)?>|<text:s\s([^<>]*)>")
_REPEAT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["'](\d+)""")


def check_sheets(archive: zipfile.ZipFile) -> None:
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(f"the workbook unpacks to {unpacked:,} bytes, more than the limit of {MAX_UNPACKED_BYTES:,}.")
    if "xl/workbook.bin" in archive.namelist():
        raise InputError("this is a binary workbook (xlsb). Save it as xlsx.")
    cells = 0
    for name in archive.namelist():
        # Reading no more than the declared size keeps a false declaration from mattering.
        xml = archive.open(name).read(archive.getinfo(name).file_size)
        if b"<!ENTITY" in xml[:10_000] and name.endswith(".xml"):
            raise InputError("the workbook declares XML entities, which are not allowed. Save it again.")
        cells += sum(_ods_areas(xml)) if name == "content.xml" else _xlsx_area(xml)
        if cells > MAX_CELLS:
            raise InputError(
                f"the sheets span more than the limit of {MAX_CELLS:,} cells. Delete stray cells far from the table."
            )


def _xlsx_area(xml: bytes) -> int:
    references = _FILLED_CELL.findall(xml)
    numbers = [*{number for _, number in references}, *_ROW_NUMBER.findall(xml)]
    letters = max({letters.upper() for letters, _ in references}, key=lambda text: (len(text), text), default=b"A")
    return column_number(letters) * max(map(int, numbers), default=0)


def _ods_areas(xml: bytes) -> Iterator[int]:
    """Yield the area of each sheet up to its last filled cell, and the length of each run of repeated spaces."""
    row = column = height = width = 0
    for tag, attributes, spaces in _ODS_TAG.findall(xml):
        repeat = int(found[1]) if (found := _REPEAT.search(attributes or spaces)) else 1
        if tag == b"table":
            yield height * width
            row = height = width = 0
        elif tag == b"table-row":
            row, column = row + repeat, 0
        elif tag:
            column += repeat
            if b"value" in attributes:
                height, width = row, max(width, column)
        else:
            yield repeat
    yield height * width
