"""Weka's ARFF, dense or sparse, and KEEL's dialect of it: a table whose header is in `@attribute` lines."""

import re
from typing import NamedTuple

from fcareport.reading.formats.parts import COMMENTS, Grid, Row
from fcareport.reading.notices import Notice
from fcareport.settings.values import Value
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

ARFF = Phrase("ARFF")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*")
_FIELD = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})|[^,]*)")


class Declaration(NamedTuple):
    name: str
    type: str
    zero: str
    """What a sparse row leaves out."""


def read_arff(text: str) -> list[Grid]:
    lines = [(number, _code(line)) for number, line in enumerate(text.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower() == "@data"), None)
    if start is None:
        raise InputError("expected a line @data after the attributes, but found none.")
    declared = [_declaration(*line) for line in lines[:start] if line[1].lower().startswith("@attribute")]
    if not declared:
        raise InputError("expected @attribute lines before @data, but found none.", f"line {lines[start][0]}")
    body = lines[start + 1 :]
    check_size(len(body), len(declared))
    rows = [_row(number, line, declared) for number, line in body]
    implied: dict[str, Value] = {"header": "true", "corner": "true"}
    if not _starts_with_names(declared[0], rows):
        implied["object_column"] = "false"
    header, numbers = tuple(item.name for item in declared), [number for number, _ in lines[start:]]
    notices = (Notice(COMMENTS(), withholds=True),) if re.search(r"(?m)^[ \t]*%", text) else ()
    return [Grid(ARFF(), [header, *rows], numbers, notices=notices, is_exact=True, implied=implied)]


def _code(line: str) -> str:
    """A line without its comment."""
    return (_CODE.findall(line)[0] if "%" in line else line).strip()


def _unquoted(field: str) -> str:
    field = field.strip()
    is_quoted = len(field) > 1 and field[0] == field[-1] and field[0] in "'\""
    return re.sub(r"\\(.)", r"\1", field[1:-1]).strip() if is_quoted else field


def _declaration(number: int, line: str) -> Declaration:
    match = _ATTRIBUTE.fullmatch(line)
    if not match or match[2].lower().startswith("relational"):
        raise InputError("expected @attribute, a name, and a type other than relational.", f"line {number}")
    if match[2].startswith("{"):
        return Declaration(_unquoted(match[1]), "nominal", _unquoted(_FIELD.findall(match[2].strip("{}"))[0]))
    return Declaration(_unquoted(match[1]), match[2].lower(), "0")


def _row(number: int, line: str, declared: list[Declaration]) -> Row:
    line = re.sub(r",\s*\{[\d.]+\}$", "", line)  # The row's weight.
    if line.startswith("{"):
        cells = [item.zero for item in declared]
        for field in filter(None, _FIELD.findall(line.strip("{} "))):
            entry = re.fullmatch(r"(\d{1,9})\s+(.*)", field)
            if not entry or int(entry[1]) >= len(cells):
                raise InputError("expected the index of an attribute and a value.", f"line {number}")
            cells[int(entry[1])] = _unquoted(entry[2])
        return tuple(cells)
    fields = (
        _FIELD.findall(line.removesuffix(","))
        if "," in line or len(declared) == 1
        else re.findall(rf"{_QUOTED}|\S+", line)
    )
    if len(fields) != len(declared):
        raise InputError(
            f"the row has {len(fields)} values, but there are {len(declared)} attributes.", f"line {number}"
        )
    return tuple(map(_unquoted, fields))


def _starts_with_names(first: Declaration, rows: list[Row]) -> bool:
    are_distinct = len({row[0] for row in rows}) >= 0.9 * len(rows)
    return are_distinct and (
        first.type == "string" or first.name.lower() in ("id", "name") or (first.type == "nominal" and len(rows) > 5)
    )
