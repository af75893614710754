"""Cells of an xlsx file that the reader would misread without a word, rewritten as text that can be judged.

It gives error cells and formulas without a stored value as blanks, which would count as no.
"""

import io
import re
import zipfile

from fcareport.reading.formats.parts import UNCOMPUTED

_ERROR = re.compile(rb'(<c [^<>]*?\bt=")e"')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*>(?:<f[^<>]*/>|<f[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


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
    return xml
