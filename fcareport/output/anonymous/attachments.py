"""The text of an attachment, so that it can be searched for the authors."""

import io
import re
import zipfile

from pypdf import PdfReader

from fcareport.output.anonymous.workbooks import workbook_text
from fcareport.support.messages import InputError
from fcareport.support.text import decode

_BASE64 = re.compile(r"[A-Za-z0-9+/]{200,}")
"""A picture in a notebook. A short name would be found in it by chance."""


def is_office_file(data: bytes) -> bool:
    """Return whether this is a zipped document, presentation or workbook of Microsoft Office or OpenDocument."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return not {"[Content_Types].xml", "content.xml"}.isdisjoint(archive.namelist())
    except zipfile.BadZipFile:
        return False


def attachment_text(data: bytes) -> str | None:
    """Return the text of a text file, a PDF or an office file, or None if there is none that can be read."""
    if data.startswith(b"%PDF"):
        return _pdf_text(data)
    if is_office_file(data):
        return workbook_text(data)
    try:
        text, _ = decode(data)
    except InputError:
        return None
    return None if "\0" in text else _BASE64.sub(" ", text)


def _pdf_text(data: bytes) -> str | None:
    """Return the words on the pages, the targets of links and the document's properties."""
    try:
        reader = PdfReader(io.BytesIO(data))
        pages = [page.extract_text() for page in reader.pages]
        notes = [note.get_object() for page in reader.pages for note in page.annotations or ()]
        links = [note["/A"].get("/URI", "") for note in notes if "/A" in note]
        comments = [note.get(key, "") for note in notes for key in ("/T", "/Contents")]
        properties = [value.get_object() for value in (reader.metadata or {}).values()]
        xmp = reader.xmp_metadata
        creators = (xmp.dc_creator or []) if xmp else []
    except Exception:  # pypdf raises errors of many kinds for damaged and encrypted files.
        return None
    return "\n".join(map(str, [*pages, *links, *comments, *properties, *creators])) if any(pages) else None
