"""Galicia's .slf: `[Lattice]`, the counts, `[Objects]`, `[Attributes]` and `[relation]` with rows of 0 and 1."""

from fcareport.core.context import Context
from fcareport.reading.formats.burmeister import read_counts
from fcareport.reading.formats.parts import Relation
from fcareport.reading.notices import Notice
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

GALICIA = Phrase("Galicia")
ONE_AND_ZERO = Phrase("Yes: 1. No: 0.")


def read_slf(text: str) -> list[Relation]:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    _section(lines, 0, "[Lattice]", 2)
    height, width = read_counts(lines, 1)
    objects = _section(lines, 3, "[Objects]", height)
    attributes = _section(lines, 4 + height, "[Attributes]", width)
    relation = _section(lines, 5 + height + width, "[relation]", height if width else 0)
    if extra := lines[6 + height + width + len(relation) :]:
        raise InputError(f"expected {height:,} rows, but there are more.", f"line {extra[0][0]}")
    rows = [binary_row(number, line, width) for number, line in relation]
    names = [clean(line) for _, line in objects + attributes]
    context = Context.from_rows(names[:height], names[height:], rows or [""] * height)
    return [Relation(GALICIA(), context, (Notice(ONE_AND_ZERO()),))]


def binary_row(number: int, line: str, width: int) -> str:
    row = "".join(line.split())
    if len(row) != width or row.strip("01"):
        raise InputError(f"expected {width:,} cells of 0 or 1.", f"line {number}")
    return row.replace("1", "X").replace("0", ".")


def _section(lines: list[tuple[int, str]], at: int, heading: str, length: int) -> list[tuple[int, str]]:
    number, line = lines[at] if at < len(lines) else (lines[-1][0], "")
    if line.lower() != heading.lower():
        raise InputError(f"expected {heading}. Check the counts.", f"line {number}")
    if at + length >= len(lines):
        raise InputError(f"the file ends before the {length:,} lines of {heading}.", f"line {lines[-1][0]}")
    return lines[at + 1 : at + 1 + length]
