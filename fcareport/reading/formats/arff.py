"""Weka's ARFF, dense or sparse, and KEEL's dialect of it: a table whose header is in `@attribute` lines."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from fcareport.reading.formats.parts import COMMENTS, Grid, Row
from fcareport.reading.notices import Notice
from fcareport.settings.values import Value
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

ARFF = Phrase("ARFF")
MISSING_IN_ARFF = frozenset(["?", "<null>"])
WEIGHTS = "{weight}"
"""The heading of the column that holds the weights of the rows."""
DISTINCT_NAMES = 0.9
LEAST_NOMINAL_NAMES = 6
"""A first attribute may name the objects if that share of its values differ. A nominal one needs so many rows."""

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*")
_FIELD = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})|[^,]*)")
_WEIGHT = re.compile(r"(?:,\s*|(?<=\})\s*|\s+)\{\s*([-+\d.eE]+)\s*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_JAVA_DATE = {
    "yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d", "EEEE": "%A",
    "EEE": "%a", "HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p",
    "Z": "%z", "XXX": "%z",
}  # fmt: skip


@dataclass(frozen=True)
class DeclaredGrid(Grid):
    """A grid whose format declares the types of its columns."""

    nominal: frozenset[str] = frozenset()
    """The columns whose values are mere labels, whatever they look like."""


class Declaration(NamedTuple):
    name: str
    type: str
    zero: str = "0"
    """What a sparse row leaves out."""
    date_format: str = ""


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
    rows: list[Row] = [tuple(item.name for item in declared)]
    rows += [_row(number, _WEIGHT.sub("", line), declared) for number, line in body]
    implied: dict[str, Value] = {"header": "true", "corner": "true"}
    if not _starts_with_names(declared[0], rows[1:]):
        implied["object_column"] = "false"
    weights = [found[1] if (found := _WEIGHT.search(line)) else "1" for _, line in body]
    if set(weights) - {"1"}:
        rows = [(*row, weight) for row, weight in zip(rows, [WEIGHTS, *weights], strict=True)]
        implied["weights"] = WEIGHTS
    numbers = [number for number, _ in lines[start:]]
    notices = (Notice(COMMENTS(), withholds=True),) if re.search(r"(?m)^[ \t]*%", text) else ()
    nominal = frozenset(item.name for item in declared if item.type in ("nominal", "string"))
    return [DeclaredGrid(ARFF(), rows, numbers, notices=notices, is_exact=True, implied=implied, nominal=nominal)]


def _code(line: str) -> str:
    """Return a line without its comment."""
    return (_CODE.findall(line)[0] if "%" in line else line).strip()


def _unquoted(field: str) -> str:
    """Return the text of a field. A question mark keeps its quotes, since only a bare one is a missing value."""
    field = field.strip()
    if len(field) < 2 or field[0] != field[-1] or field[0] not in "'\"":
        return field
    text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), field[1:-1]).strip()
    return "'?'" if text == "?" else text


def _declaration(number: int, line: str) -> Declaration:
    match = _ATTRIBUTE.fullmatch(line)
    if not match or match[2].lower().startswith("relational"):
        raise InputError("expected @attribute, a name, and a type other than relational.", f"line {number}")
    name, rest = _unquoted(match[1]), match[2]
    if rest.startswith("{"):
        return Declaration(name, "nominal", _unquoted(_FIELD.findall(rest.strip("{}"))[0]))
    if rest.lower().startswith("date"):
        pattern = _unquoted(rest[len("date") :]) or "yyyy-MM-dd'T'HH:mm:ss"
        parts = re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern.replace("%", "%%"))
        return Declaration(name, "date", "?", "".join(part[1] or _JAVA_DATE.get(part[0], part[0]) for part in parts))
    return Declaration(name, rest.lower())


def _row(number: int, line: str, declared: list[Declaration]) -> Row:
    if line.startswith("{"):
        cells = _sparse_cells(number, line, declared)
    elif "," in line or len(declared) == 1:
        cells = list(map(_unquoted, _FIELD.findall(line.removesuffix(","))))
    else:
        cells = list(map(_unquoted, re.findall(rf"{_QUOTED}|\S+", line)))
    if len(cells) != len(declared):
        raise InputError(
            f"the row has {len(cells)} values, but there are {len(declared)} attributes.", f"line {number}"
        )
    pairs = zip(cells, declared, strict=True)
    return tuple(_iso_date(number, cell, item) if item.date_format and cell != "?" else cell for cell, item in pairs)


def _sparse_cells(number: int, line: str, declared: list[Declaration]) -> list[str]:
    cells = [item.zero for item in declared]
    for field in filter(None, _FIELD.findall(line.strip("{} "))):
        entry = re.fullmatch(r"(\d{1,9})\s+(.*)", field)
        if not entry or int(entry[1]) >= len(cells):
            raise InputError("expected the index of an attribute and a value.", f"line {number}")
        cells[int(entry[1])] = _unquoted(entry[2])
    return cells


def _iso_date(number: int, cell: str, declaration: Declaration) -> str:
    try:
        moment = datetime.strptime(cell, declaration.date_format)
    except (ValueError, re.error):
        raise InputError("a date does not fit the pattern that its attribute declares.", f"line {number}") from None
    has_day = "%y" in declaration.date_format.lower()
    return moment.isoformat(" ").removesuffix(" 00:00:00") if has_day else moment.time().isoformat()


def _starts_with_names(first: Declaration, rows: list[Row]) -> bool:
    are_distinct = len({row[0] for row in rows}) >= DISTINCT_NAMES * len(rows)
    is_long_nominal = first.type == "nominal" and len(rows) >= LEAST_NOMINAL_NAMES
    return are_distinct and (first.type == "string" or first.name.lower() in ("id", "name") or is_long_nominal)
