"""What the reader of cell values does not tell about a sheet: what is hidden, and in ods and xls also its errors."""

import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from fcareport.reading.formats.parts import UNCOMPUTED

if TYPE_CHECKING:
    from xlrd.sheet import Sheet

ERROR = "#ERROR!"
Position = tuple[int, int]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ODS_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|col|sheetFormatPr)(\s[^<>]*|/)?>")
_XML_ATTRIBUTE = re.compile(rb"""([\w:]+)\s*=\s*["']([^"']+)["']""")
_XML_TRUE = (b"1", b"true")
_XLSX_COLUMNS = 16_384
_XLS_COLUMNS = 256
_LEAST_CHARACTERS = 1
_LEAST_POINTS = 3
"""Nothing can be read in less room, and dragging a row or column shut may leave that much."""
_POINTS = {"pt": 1, "pc": 12, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_ODS_LENGTH = re.compile(rf"(\d*\.?\d+)({'|'.join(_POINTS)})")


@dataclass
class Extras:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    cells: list[tuple[range, range, str]] = field(default_factory=list)
    """Rows, columns, and the text that their cells have in truth."""
    merged: list[tuple[Position, Position]] = field(default_factory=list)


def xlsx_extras(archive: zipfile.ZipFile) -> dict[str, Extras]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("xl", link.get("Target", "")).lstrip("/") for link in links}
    files = {name.lower(): name for name in archive.namelist()}
    found = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        if path := files.get(posixpath.normpath(paths[link]).lower()):
            found[sheet.get("name", "")] = _xlsx_hidden(archive.read(path))
    return found


def _xlsx_hidden(xml: bytes) -> Extras:
    """Return what a sheet hides. A row or column without a size of its own has the sheet's default size."""
    extras, row = Extras(), 0
    default_width, default_height = inf, inf
    columns: dict[int, bool] = {}
    for tag, text in _XLSX_TAG.findall(xml):
        given = dict(_XML_ATTRIBUTE.findall(text))
        is_hidden = given.get(b"hidden") in _XML_TRUE
        if tag == b"sheetFormatPr":
            default_width = float(given.get(b"defaultColWidth", given.get(b"baseColWidth", inf)))
            # Otherwise rows grow to fit their text. `zeroHeight` hides only rows that have no cells.
            if given.get(b"customHeight") in _XML_TRUE:
                default_height = float(given.get(b"defaultRowHeight", inf))
        elif tag == b"col":
            is_narrow = float(given.get(b"width", default_width)) < _LEAST_CHARACTERS
            span = range(int(given.get(b"min", 1)) - 1, min(int(given.get(b"max", 0)), _XLSX_COLUMNS))
            columns |= {i: is_hidden or is_narrow or columns.get(i, False) for i in span}
        else:
            row = int(given.get(b"r", row + 1))
            if is_hidden or float(given.get(b"ht", default_height)) < _LEAST_POINTS:
                extras.hidden_rows.append(range(row - 1, row))
    hidden_by_default = default_width < _LEAST_CHARACTERS
    extras.hidden_columns = [range(i, i + 1) for i in range(_XLSX_COLUMNS) if columns.get(i, hidden_by_default)]
    return extras


def xls_extras(data: bytes) -> dict[str, Extras]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    found = {}
    for sheet in book.sheets():
        extras = found[sheet.name] = Extras()
        extras.hidden_columns = [range(i, i + 1) for i in range(_XLS_COLUMNS) if _is_xls_column_hidden(sheet, i)]
        extras.hidden_rows = [range(i, i + 1) for i in range(sheet.nrows) if _is_xls_row_hidden(sheet, i)]
        for row in range(sheet.nrows):
            errors = [i for i, kind in enumerate(sheet.row_types(row)) if kind == xlrd.XL_CELL_ERROR]
            extras.cells += [(range(row, row + 1), range(i, i + 1), ERROR) for i in errors]
    return found


def _is_xls_column_hidden(sheet: "Sheet", column: int) -> bool:
    """Widths are in 256ths of a character."""
    info = sheet.colinfo_map.get(column)
    return bool(info and info.hidden) or sheet.computed_column_width(column) < 256 * _LEAST_CHARACTERS


def _is_xls_row_hidden(sheet: "Sheet", row: int) -> bool:
    """Heights are in twentieths of a point. A height that is not fixed grows to fit the text."""
    if info := sheet.rowinfo_map.get(row):
        is_hidden, is_fixed, height = info.hidden, info.height_mismatch, info.height
    else:
        is_hidden, is_fixed = sheet.default_row_hidden, sheet.default_row_height_mismatch
        height = sheet.default_row_height
    return bool(is_hidden or (is_fixed and (height or 0) < 20 * _LEAST_POINTS))


class _OdsSizes:
    """The sizes that ods styles give to rows and columns. A style inherits from its parent, and then from a default."""

    def __init__(self) -> None:
        self._styles: dict[tuple[str, str], Element] = {}

    def add(self, style: Element) -> None:
        self._styles[style.get(_STYLE + "family", ""), style.get(_STYLE + "name", "")] = style

    def is_too_small(self, family: str, name: str) -> bool:
        properties: dict[str, str] = {}
        for style in self._lineage(family, name):
            for part in style:
                properties = part.attrib | properties
        if properties.get(_STYLE + "use-optimal-row-height") == "true":
            return False
        size = properties.get(_STYLE + ("row-height" if family == "table-row" else "column-width"), "")
        length = _ODS_LENGTH.fullmatch(size)
        return length is not None and float(length[1]) * _POINTS[length[2]] < _LEAST_POINTS

    def _lineage(self, family: str, name: str) -> list[Element]:
        names: list[str] = []
        while (family, name) in self._styles and name not in names:
            names.append(name)
            name = self._styles[family, name].get(_STYLE + "parent-style-name", "")
        return [self._styles[family, name] for name in [*names, ""] if (family, name) in self._styles]


def ods_extras(archive: zipfile.ZipFile) -> dict[str, Extras]:
    found, extras, sizes = {}, Extras(), _OdsSizes()
    counts: Counter[str] = Counter()
    for element, in_closed_group in _ods_elements(archive):
        tag = element.tag.removeprefix(_TABLE)
        if tag in (_STYLE + "style", _STYLE + "default-style"):
            sizes.add(element)
        elif tag == "table":
            found[element.get(_TABLE + "name", "")] = extras
            extras, counts = Extras(), Counter()
        elif tag in ("table-row", "table-column"):
            is_row = tag == "table-row"
            span = range(counts[tag], counts[tag] + _count(element, "rows-repeated" if is_row else "columns-repeated"))
            counts[tag] = span.stop
            is_visible = element.get(_TABLE + "visibility", "visible") == "visible"
            if in_closed_group or not is_visible or sizes.is_too_small(tag, element.get(_TABLE + "style-name", "")):
                (extras.hidden_rows if is_row else extras.hidden_columns).append(span)
            if is_row:
                _note_ods_cells(element, span, extras)
                element.clear()
    return found


def _ods_elements(archive: zipfile.ZipFile) -> Iterator[tuple[Element, bool]]:
    """Yield each element as it ends, and whether it lies in a closed group of rows or columns."""
    closed: list[bool] = []
    for name in ("styles.xml", "content.xml") if "styles.xml" in archive.namelist() else ("content.xml",):
        for event, element in ElementTree.iterparse(archive.open(name), ("start", "end")):
            if element.tag not in (_TABLE + "table-row-group", _TABLE + "table-column-group"):
                if event == "end":
                    yield element, any(closed)
            elif event == "start":
                closed.append(element.get(_TABLE + "display") == "false")
            else:
                closed.pop()


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))


def _note_ods_cells(row: Element, rows: range, extras: Extras) -> None:
    column = 0
    for cell in row:
        columns = range(column, column + _count(cell, "columns-repeated"))
        column = columns.stop
        height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if height * width > 1:
            extras.merged.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0] + width - 1)))
        if cell.get(_TABLE + "formula") is not None or "error" in cell.attrib.values():
            shown = cell.findtext("{*}p")
            if "error" in cell.attrib.values() or _ODS_ERROR.fullmatch(shown or ""):
                extras.cells.append((rows, columns, ERROR))
            elif shown is None and cell.get(_OFFICE + "value-type") is None:
                extras.cells.append((rows, columns, UNCOMPUTED))
