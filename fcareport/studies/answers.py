"""Reading what a method returns into indices, so that it can be checked."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from fcareport.core.bits import Bits, Flags, bits_of
from fcareport.core.context import Context
from fcareport.support.messages import quoted


class Unreadable(ValueError):
    """An answer does not have the form that its task asks for."""


class FoundConcept(NamedTuple):
    extent: Bits | None
    """`None` if the method gave only the intent."""
    intent: Bits


class SetReader:
    """Reads a set of objects or of attributes, given by their names or by their positions."""

    def __init__(self, names: Sequence[str], noun: str) -> None:
        self.count, self.noun = len(names), noun
        self.by_name: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            self.by_name.setdefault(name, []).append(place)

    def read(self, items: object) -> Bits:
        if not _is_collection(items):
            raise Unreadable(f"expected a list or set of {self.noun}s, not {type(items).__name__}")
        assert isinstance(items, Iterable)
        return bits_of(place for item in items for place in self._places(item))

    def _places(self, item: object) -> list[int]:
        if isinstance(item, Integral) and not isinstance(item, bool) and 0 <= int(item) < self.count:
            return [int(item)]
        if not isinstance(item, str) or item not in self.by_name:
            raise Unreadable(f"{quoted(str(item))} is neither the name nor the position of an {self.noun}")
        if self.noun == "attribute" and len(self.by_name[item]) > 1:
            raise Unreadable(f"several attributes are named {quoted(item)}; give their positions")
        return self.by_name[item]


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def read_concepts(answer: Any, context: Context) -> list[FoundConcept]:
    """Return the concepts of an answer that lists intents, or (extent, intent) pairs."""
    if not _is_collection(answer):
        raise Unreadable(f"expected intents or (extent, intent) pairs, not {type(answer).__name__}")
    objects, attributes = SetReader(context.objects, "object"), SetReader(context.attributes, "attribute")
    found = []
    for item in answer:
        parts = list(item) if _is_collection(item) else item
        if isinstance(parts, list) and len(parts) == 2 and all(map(_is_collection, parts)):
            found.append(FoundConcept(objects.read(parts[0]), attributes.read(parts[1])))
        else:
            found.append(FoundConcept(None, attributes.read(parts)))
    return found


def read_attributes(answer: Any, context: Context) -> Bits:
    return SetReader(context.attributes, "attribute").read(answer)


def read_cells(answer: Any, context: Context) -> tuple[Flags, Flags]:
    """Return the crosses and the unknown cells of an answer that is a context, an array or a DataFrame."""
    if not hasattr(answer, "crosses"):
        return crosses_of(answer, context.crosses.shape), np.zeros_like(context.crosses)
    if (answer.objects, answer.attributes) != (context.objects, context.attributes):
        raise Unreadable("the context that was returned has other objects or attributes")
    return np.asarray(answer.crosses, np.bool_), np.asarray(answer.unknown, np.bool_)


def crosses_of(table: Any, shape: tuple[int, ...] | None = None) -> Flags:
    """Return a copy of a table of Booleans, or of 0 and 1. It must have the shape, if one is given."""
    try:
        cells = np.array(table, np.float64)
    except (TypeError, ValueError):
        raise Unreadable("expected a table whose cells are True and False, or 1 and 0") from None
    if cells.ndim != 2:
        raise Unreadable("expected a table with one row for each object")
    if shape and cells.shape != shape:
        raise Unreadable(f"expected {shape[0]} rows and {shape[1]} columns, but the shape is {cells.shape}")
    if not np.isin(cells, (0, 1)).all():
        raise Unreadable("each cell must be True or False, or 1 or 0; round probabilities first")
    return cells.astype(np.bool_)
