"""Formats that list the attributes of each object: FIMI, Colibri and ConExp's .oal."""

import re

from fcareport.reading.formats.parts import Relation, context_of_names
from fcareport.reading.notices import Notice
from fcareport.support.messages import InputError, quoted

LISTED = Notice("Yes: the attributes listed for an object. No: all else.")


def read_fimi(text: str) -> list[Relation]:
    """An object on each line, its items separated by white space."""
    intents = [(str(number), line.split()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    items = {item for _, names in intents for item in names}
    in_order = sorted(items, key=lambda item: (not item.isdecimal(), len(item) if item.isdecimal() else 0, item))
    numbered = Notice("The objects are numbered by their lines.")
    return [Relation("FIMI", context_of_names(intents, in_order), (LISTED, numbered))]


def read_oal(text: str) -> list[Relation]:
    """`object:attribute;attribute` on each line."""
    intents = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            name, rest = _split(line, number, "object:attribute;attribute")
            intents.append((name, [item.strip() for item in rest.split(";") if item.strip()]))
    return [Relation("ConExp object-attribute list", context_of_names(intents), (LISTED,))]


def read_colibri(text: str) -> list[Relation]:
    """`object: attribute attribute ;`, over any number of lines, with comments after `#` or `%`."""
    entries = re.sub(r"(?<![^\s;])[#%].*", "", text).split(";")
    intents, line = [], 1
    for place, entry in enumerate(entries, 1):
        start = line + entry[: len(entry) - len(entry.lstrip())].count("\n")
        line += entry.count("\n")
        if entry.strip():
            name, items = _split(entry, start, "object: attribute attribute ;")
            if ":" in items or place == len(entries):
                raise InputError(f"the entry of {quoted(name)} does not end with a semicolon.", f"line {start}")
            intents.append((name, items.split()))
    if not intents:
        raise InputError("expected entries of the form `object: attribute attribute ;`, but found none.", "line 1")
    return [Relation("Colibri", context_of_names(intents), (LISTED,))]


def _split(entry: str, line: int, form: str) -> tuple[str, str]:
    name, colon, rest = entry.partition(":")
    if not colon:
        raise InputError(f"expected `{form}`, found {quoted(entry.strip())}.", f"line {line}")
    return name.strip(), rest
