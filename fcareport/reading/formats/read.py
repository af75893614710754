"""Handing a file to the reader of its format."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fcareport.reading.formats.burmeister import read_burmeister
from fcareport.reading.formats.conexp import read_cex
from fcareport.reading.formats.delimited import read_delimited
from fcareport.reading.formats.detect import format_of, is_workbook
from fcareport.reading.formats.galicia import read_slf
from fcareport.reading.formats.json_contexts import read_json
from fcareport.reading.formats.lists import read_colibri, read_fimi, read_oal
from fcareport.reading.formats.parts import Grid, Relation
from fcareport.reading.formats.workbook import DAMAGED, read_workbook
from fcareport.settings.context import FORMATS, Settings
from fcareport.support.messages import InputError, quoted
from fcareport.support.text import decode

READERS: dict[str, Callable[[str], list[Relation]]] = {
    "burmeister": read_burmeister,
    "cex": read_cex,
    "colibri": read_colibri,
    "fimi": read_fimi,
    "json": read_json,
    "oal": read_oal,
    "slf": read_slf,
}


def read_parts(data: bytes, extension: str, settings: Settings) -> Sequence[Grid | Relation]:
    """The sheets or contexts in a file."""
    if is_workbook(data):
        return read_workbook(data, settings.sheet)
    text, encoding = decode(data, settings.encoding)
    if not text.strip():
        raise InputError("the file is empty.", "line 1")
    name = settings.format or format_of(text, extension) or ("json" if extension == "json" else "")
    if name == "workbook":
        raise InputError(DAMAGED)
    if not name:
        raise InputError(f"the format is not recognised. Set `format:` to one of {', '.join(FORMATS)}.", "line 1")
    parts: Sequence[Grid | Relation]
    parts = READERS[name](text) if name in READERS else read_delimited(text, settings.separator)
    if settings.sheet and len(parts) > 1:
        count, parts = len(parts), [part for part in parts if part.name == settings.sheet]
        if not parts:
            raise InputError(f"there is no context {quoted(settings.sheet)}. Set `sheet:` to a number up to {count}.")
    return [replace(part, format=f"{part.format}, {encoding}") for part in parts]
