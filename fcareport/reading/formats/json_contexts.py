"""The JSON of conexp-clj, of FCApy and FCAPS, and of concepts."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fcareport.core.context import Context
from fcareport.reading.formats.parts import (
    LISTED_PAIRS,
    Grid,
    Relation,
    context_of_lists,
    context_of_names,
    grid_of_values,
)
from fcareport.reading.notices import Notice
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

JSON = Phrase("JSON of %(tool)s")


class _Number(str):
    """A JSON number as it was typed, since it may be a name."""


def read_json(text: str) -> list[Grid | Relation]:
    try:
        document = json.loads(text, parse_int=_Number, parse_float=_Number, parse_constant=_Number)
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is broken ({error.msg}).", f"line {error.lineno}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a context.") from None
    several = isinstance(document, list) and document and not _has(document[0], "ObjNames")
    return [_part(part, str(number)) for number, part in enumerate(document if several else [document], 1)]


def _part(document: Any, name: str) -> Grid | Relation:
    if _has(document, "incidence") and isinstance(document["incidence"], dict):
        return replace(_many_valued(document), name=name)
    read: Callable[[Any], Context]
    if isinstance(document, list) and len(document) == 2:
        tool, read = "FCApy", _fcapy
    elif _has(document, "incidence"):
        tool, read = "conexp-clj", _incidence
    elif _has(document, "adjacency-list"):
        tool, read = "conexp-clj", _adjacency
    elif _has(document, "context"):
        tool, read = "concepts", _concepts
    else:
        raise InputError('expected a context with the key "incidence", "adjacency-list", "context" or "ObjNames".')
    return Relation(JSON(tool=tool), read(document), (Notice(LISTED_PAIRS()),), name=name)


def _has(value: Any, key: str) -> bool:
    return isinstance(value, dict) and key in value


def _list(value: Any, *path: str) -> list[Any]:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if not isinstance(value, list):
        raise InputError("expected a list here.", f"key {quoted('.'.join(path))}")
    return value


def _name(value: Any, key: str) -> str:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, bool):
        return str(value).lower()
    raise InputError("expected a name, as text or a number.", f"key {quoted(key)}")


def _names(value: Any, *path: str) -> list[str]:
    return [_name(item, path[-1]) for item in _list(value, *path)]


def _by_name(intents: list[tuple[str, list[str]]], attributes: list[str], key: str) -> Context:
    declared = set(attributes)
    if len(declared) < len(attributes):
        raise InputError("an attribute is declared twice, so its pairs are ambiguous.", 'key "attributes"')
    for _, names in intents:
        if lost := [name for name in names if name not in declared]:
            raise InputError(f"the attribute {quoted(lost[0])} is not declared.", f"key {quoted(key)}")
    return context_of_names(intents, attributes)


def _incidence(document: Any) -> Context:
    objects = _names(document, "objects")
    intents: dict[str, list[str]] = {name: [] for name in objects}
    if len(intents) < len(objects):
        raise InputError("an object is declared twice, so its pairs are ambiguous.", 'key "objects"')
    for number, pair in enumerate(_list(document, "incidence"), 1):
        if not isinstance(pair, list) or len(pair) != 2 or _name(pair[0], "incidence") not in intents:
            raise InputError("expected a declared object and an attribute.", f'key "incidence", entry {number}')
        intents[_name(pair[0], "incidence")].append(_name(pair[1], "incidence"))
    return _by_name(list(intents.items()), _names(document, "attributes"), "incidence")


def _many_valued(document: Any) -> Grid:
    """Each key of `incidence` is a pair as Clojure prints it: [object attribute], perhaps with quoted names."""
    objects, attributes = _names(document, "objects"), _names(document, "attributes")
    check_size(len(objects), len(attributes))
    given = {re.sub(r'(?<=[\[ ])[":]|"(?=[ \]])', "", key): value for key, value in document["incidence"].items()}
    pairs = {f"[{g.removeprefix(':')} {m.removeprefix(':')}]": (g, m) for g in objects for m in attributes}
    if len(pairs) < len(objects) * len(attributes) or not given.keys() <= pairs.keys():
        raise InputError("expected keys [object attribute] that each fit one declared pair.", 'key "incidence"')
    values = {pairs[key]: _name(value, "incidence") for key, value in given.items() if value is not None}
    return grid_of_values(JSON(tool="conexp-clj"), objects, attributes, values)


def _adjacency(document: Any) -> Context:
    entries = _list(document, "adjacency-list")
    lists = [_names(entry, "attributes") for entry in entries]
    objects = [_name(entry.get("object"), "object") for entry in entries]
    return _by_name(list(zip(objects, lists, strict=True)), _names(document, "attributes"), "adjacency-list")


def _by_index(objects: list[str], attributes: list[str], rows: list[Any], key: str) -> Context:
    if len(rows) != len(objects):
        raise InputError(f"there are {len(objects):,} objects but {len(rows):,} rows.", f"key {quoted(key)}")
    index = {str(m): m for m in range(len(attributes))}
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or not all(isinstance(m, _Number) and m in index for m in row):
            where = f"key {quoted(key)}, row {number}"
            raise InputError(f"expected a list of attribute indices from 0 to {len(attributes) - 1}.", where)
    return context_of_lists(objects, attributes, ([index[m] for m in row] for row in rows))


def _fcapy(document: Any) -> Context:
    names, data = document
    rows = [_list(entry, "Inds") for entry in _list(data, "Data")]
    return _by_index(_names(names, "ObjNames"), _names(names, "Params", "AttrNames"), rows, "Data")


def _concepts(document: Any) -> Context:
    attributes = _names(document, "properties" if "properties" in document else "attributes")
    rows = _list(document, "context")
    if _is_matrix(rows, len(attributes)):
        rows = [[_Number(m) for m, cell in enumerate(row) if cell in (True, "1")] for row in rows]
    return _by_index(_names(document, "objects"), attributes, rows, "context")


def _is_matrix(rows: list[Any], width: int) -> bool:
    """Return whether the rows hold truth values. Rows that are all [0] or all [0, 1] are taken for indices."""
    if not all(isinstance(row, list) and len(row) == width for row in rows):
        return False
    is_binary = all(cell in (True, False, "0", "1") for row in rows for cell in row)
    return is_binary and any(row != [str(m) for m in range(width)] for row in rows)
