"""What the reader of cell values does not tell about a sheet: what is hidden, and in ods and xls also its errors."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from fcareport.reading.formats.parts import UNCOMPUTED

ERROR = "#ERROR!"
Position = tuple[int, int]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_ODS_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|col)(\s[^<>]*)?>")
_XLSX_HIDDEN = re.compile(
    rb"""\s(?:hidden\s*=\s*["'](?:1|true)|(?:width\s*=\s*["']0|ht\s*=\s*["'][0-2])(?:\.\d*)?)["']"""
)
"""Also a column narrower than one character, and a row lower than `_LEAST_POINTS`."""
_LEAST_POINTS = 3
"""Nothing can be read in less room, and dragging a row or column shut may leave that much."""
_POINTS = {"pt": 1, "pc": 12, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}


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
    def number(name: bytes, attributes: bytes, default: int) -> int:
        match = re.search(rb"""\s%s\s*=\s*["'](\d+)""" % name, attributes)
        return int(match[1]) if match else default

    extras, row = Extras(), 0
    for tag, attributes in _XLSX_TAG.findall(xml) if _XLSX_HIDDEN.search(xml) else ():
        row = number(b"r", attributes, row + 1) if tag == b"row" else row
        if _XLSX_HIDDEN.search(attributes):
            if tag == b"row":
                extras.hidden_rows.append(range(row - 1, row))
            else:
                extras.hidden_columns.append(range(number(b"min", attributes, 1) - 1, number(b"max", attributes, 0)))
    return extras


def xls_extras(data: bytes) -> dict[str, Extras]:
    import xlrd

    found = {}
    for sheet in xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    ).sheets():
        # Heights are in twentieths of a point, and widths in 256ths of a character.
        low = {
            i
            for i, info in sheet.rowinfo_map.items()
            if info.height_mismatch and (info.height or 0) < 20 * _LEAST_POINTS
        }
        rows = [i for i, info in sheet.rowinfo_map.items() if info.hidden or i in low]
        columns = [i for i, info in sheet.colinfo_map.items() if info.hidden or info.width < 256]
        extras = found[sheet.name] = Extras([range(i, i + 1) for i in rows], [range(i, i + 1) for i in columns])
        for row in range(sheet.nrows):
            errors = [i for i, kind in enumerate(sheet.row_types(row)) if kind == xlrd.XL_CELL_ERROR]
            extras.cells += [(range(row, row + 1), range(i, i + 1), ERROR) for i in errors]
    return found


def ods_extras(archive: zipfile.ZipFile) -> dict[str, Extras]:
    found, extras, row, column = {}, Extras(), 0, 0
    groups: list[bool] = []
    shut_styles: set[str] = set()
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ("start", "end")):
        tag = element.tag.removeprefix(_TABLE)
        if tag in ("table-row-group", "table-column-group"):
            groups = [*groups, element.get(_TABLE + "display") == "false"] if event == "start" else groups[:-1]
        elif event == "start":
            continue
        elif tag == _STYLE + "style" and _is_shut(element):
            shut_styles.add(element.get(_STYLE + "name", ""))
        elif tag == "table":
            found[element.get(_TABLE + "name", "")], extras, row, column = extras, Extras(), 0, 0
        elif tag in ("table-row", "table-column"):
            is_hidden = any(groups) or element.get(_TABLE + "visibility", "visible") != "visible"
            is_hidden |= element.get(_TABLE + "style-name") in shut_styles
            if tag == "table-column":
                span = range(column, column := column + _count(element, "columns-repeated"))
                extras.hidden_columns += [span] * is_hidden
            else:
                span = range(row, row := row + _count(element, "rows-repeated"))
                extras.hidden_rows += [span] * is_hidden
                _note_ods_cells(element, span, extras)
                element.clear()
    return found


def _is_shut(style: Element) -> bool:
    """Whether an ods style leaves no room to read its rows or columns."""
    fixed = (part for part in style if part.get(_STYLE + "use-optimal-row-height") != "true")
    sizes = (part.get(_STYLE + name, "") for part in fixed for name in ("row-height", "column-width"))
    lengths = filter(None, (re.fullmatch(rf"(\d*\.?\d+)({'|'.join(_POINTS)})", size) for size in sizes))
    return any(float(length[1]) * _POINTS[length[2]] < _LEAST_POINTS for length in lengths)


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))


def _note_ods_cells(row: Element, rows: range, extras: Extras) -> None:
    column = 0
    for cell in row:
        columns = range(column, column := column + _count(cell, "columns-repeated"))
        height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if height * width > 1:
            extras.merged.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0] + width - 1)))
        if cell.get(_TABLE + "formula") is not None or "error" in cell.attrib.values():
            shown = cell.findtext("{*}p")
            if "error" in cell.attrib.values() or _ODS_ERROR.fullmatch(shown or ""):
                extras.cells.append((rows, columns, ERROR))
            elif shown is None and cell.get(_OFFICE + "value-type") is None:
                extras.cells.append((rows, columns, UNCOMPUTED))
