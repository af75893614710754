"""Handing a file to the reader of its format."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fcareport.reading.formats.arff import read_arff
from fcareport.reading.formats.burmeister import read_burmeister
from fcareport.reading.formats.conexp import read_cex
from fcareport.reading.formats.conexp_clj import read_simple
from fcareport.reading.formats.delimited import read_delimited
from fcareport.reading.formats.detect import format_of, is_workbook, unread_format_of
from fcareport.reading.formats.galicia import read_slf
from fcareport.reading.formats.json_contexts import read_json
from fcareport.reading.formats.latex import read_latex
from fcareport.reading.formats.lists import read_colibri, read_fimi, read_oal, refuse_doubtful_fimi
from fcareport.reading.formats.parts import Grid, Relation, other_parts
from fcareport.reading.formats.relational import read_rcf, read_rcft
from fcareport.reading.formats.workbook import DAMAGED, read_workbook
from fcareport.reading.questions import question
from fcareport.settings.context import FORMATS, Settings
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase
from fcareport.support.text import decode

IN_ENCODING = Phrase("%(format)s, %(encoding)s")
READERS: dict[str, Callable[[str], Sequence[Grid | Relation]]] = {
    "arff": read_arff,
    "burmeister": read_burmeister,
    "cex": read_cex,
    "colibri": read_colibri,
    "conexp-clj": read_simple,
    "fimi": read_fimi,
    "json": read_json,
    "latex": read_latex,
    "oal": read_oal,
    "rcf": read_rcf,
    "rcft": read_rcft,
    "slf": read_slf,
}


def read_parts(data: bytes, extension: str, settings: Settings) -> Sequence[Grid | Relation]:
    """Return the sheets or contexts in a file."""
    if is_workbook(data):
        heeded = {"sheet", "hidden_rows", *(["format"] if settings.format in ("workbook", "pairs") else [])}
        return [replace(grid, heeded=frozenset(heeded)) for grid in read_workbook(data, settings.sheet)]
    text, encoding = decode(data, settings.encoding)
    if not text.strip():
        raise InputError("the file is empty.", "line 1")
    name = settings.format or _detected(text, extension, settings)
    if name == "workbook":
        raise InputError(DAMAGED)
    parts = READERS[name](text) if name in READERS else read_delimited(text, settings.separator)
    heeded = {"format", "encoding"}
    if settings.sheet and len(parts) > 1:
        parts = [_chosen(parts, settings.sheet)]
        heeded.add("sheet")
    return [
        replace(part, format=IN_ENCODING(format=part.format, encoding=encoding), heeded=part.heeded | heeded)
        for part in parts
    ]


def _detected(text: str, extension: str, settings: Settings) -> str:
    name = format_of(text, extension) or ("json" if extension == "json" else "")
    if name in ("", "fimi") and settings.own_keys & {"shape", "separator"}:
        return "table"
    if name in ("", "burmeister", "cex") and (unread := unread_format_of(text)):
        raise InputError(f"this is {unread}, which cannot be read. Export the context as Burmeister .cxt or CSV.")
    if not name:
        raise question(
            f"the format is not recognised. `format:` can be one of {', '.join(FORMATS)}.",
            "line 1",
            ("If each line lists the items of one object", "shape: baskets"),
            ("If it is a table", "format: table"),
        )
    if name == "fimi":
        refuse_doubtful_fimi(text)
    return name


def _chosen(parts: Sequence[Grid | Relation], wanted: str) -> Grid | Relation:
    found = [part for part in parts if part.name == wanted]
    found += [part for number, part in enumerate(parts, 1) if str(number) == wanted]
    if not found:
        raise InputError(f"there is no context {quoted(wanted)}. Set `sheet:` to a number up to {len(parts)}.")
    return replace(found[0], notices=(*found[0].notices, other_parts(len(parts) - 1)))
