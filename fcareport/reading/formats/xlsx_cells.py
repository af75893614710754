"""Cells of an xlsx file that the reader would misread without a word, rewritten as text that can be judged.

It gives error cells and formulas without a stored value as blanks, which would count as no. And it gives hidden
columns like any other, which would publish them.
"""

import io
import re
import zipfile

UNCOMPUTED = "=(a formula without a stored value)"
HIDDEN = "=(a hidden column)"

_ERROR = re.compile(rb'(<c [^<>]*?\bt=")e"')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*>(?:<f[^<>]*/>|<f[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_HIDDEN_COLUMNS = re.compile(rb'<col (?=[^<>]*hidden="(?:1|true)")(?=[^<>]*\bmin="(\d+)")(?=[^<>]*\bmax="(\d+)")')
_FILLED = re.compile(rb'<c r="(([A-Z]+)\d+)"[^<>]*(?<!/)>.*?</c>', re.DOTALL)


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def with_plain_cells(data: bytes) -> bytes:
    archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for entry in archive.infolist():
            content = archive.open(entry).read(entry.file_size)
            copy.writestr(entry.filename, _rewritten(content) if "worksheets/" in entry.filename else content)
    return out.getvalue()


def _text_cell(reference: bytes, text: str) -> bytes:
    return b'<c r="%s" t="str"><v>%s</v></c>' % (reference, text.encode())


def _rewritten(xml: bytes) -> bytes:
    if b't="e"' in xml:
        xml = _ERROR.sub(rb'\1str"', xml)
    if b"<f" in xml:
        xml = _UNCOMPUTED.sub(lambda cell: _text_cell(cell[1], UNCOMPUTED), xml)
    if spans := [range(int(first), int(last) + 1) for first, last in _HIDDEN_COLUMNS.findall(xml)]:

        def masked(cell: re.Match[bytes]) -> bytes:
            return _text_cell(cell[1], HIDDEN) if any(column_number(cell[2]) in span for span in spans) else cell[0]

        xml = _FILLED.sub(masked, xml)
    return xml
