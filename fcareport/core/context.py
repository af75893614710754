"""The formal context (G, M, I), with unknown cells as a value of their own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from fcareport.core.bits import Bits, Flags, everything, members, to_bits, union
from fcareport.support.text import with_subscripts


@dataclass(frozen=True, eq=False, repr=False)
class Context:
    """Objects and attributes are identified by position, because names can repeat.

    A cell is a cross, unknown or neither. Derivation goes through the known crosses only.
    """

    objects: tuple[str, ...]
    attributes: tuple[str, ...]
    crosses: Flags
    unknown: Flags

    @classmethod
    def of(cls, objects: Iterable[str], attributes: Iterable[str], crosses: Flags) -> Self:
        """A context without unknown cells."""
        return cls(tuple(objects), tuple(attributes), crosses, np.zeros_like(crosses))

    @classmethod
    def from_rows(cls, objects: Sequence[str], attributes: Sequence[str], rows: Sequence[str]) -> Self:
        """From one string of `X`, `.` and `?` for each object."""
        text = "".join(map(str, rows)).upper()
        if len(rows) != len(objects) or any(len(row) != len(attributes) for row in rows) or text.strip("X.?"):
            raise ValueError("expected one row for each object, with one X, . or ? for each attribute")
        cells = np.frombuffer(text.encode(), np.uint8).reshape(len(objects), len(attributes))
        return cls(tuple(objects), tuple(attributes), cells == ord("X"), cells == ord("?"))

    def row_strings(self) -> list[str]:
        cells = np.frombuffer(b".X?", np.uint8)[self.crosses.view(np.uint8) + 2 * self.unknown.view(np.uint8)]
        text, width = cells.tobytes().decode(), len(self.attributes)
        return [text[g * width : (g + 1) * width] for g in range(len(self.objects))]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Context)
            and (self.objects, self.attributes) == (other.objects, other.attributes)
            and np.array_equal(self.crosses, other.crosses)
            and np.array_equal(self.unknown, other.unknown)
        )

    def __repr__(self) -> str:
        return f"<Context of {len(self.objects)} objects and {len(self.attributes)} attributes>"

    @cached_property
    def is_complete(self) -> bool:
        return not self.unknown.any()

    @cached_property
    def rows(self) -> list[Bits]:
        """g' for each object g."""
        return to_bits(self.crosses)

    @cached_property
    def columns(self) -> list[Bits]:
        """m' for each attribute m."""
        return to_bits(self.crosses.T)

    @cached_property
    def unknown_columns(self) -> list[Bits]:
        """For each attribute, the objects of which it is unknown."""
        return to_bits(self.unknown.T)

    @property
    def all_objects(self) -> Bits:
        return everything(len(self.objects))

    @property
    def all_attributes(self) -> Bits:
        return everything(len(self.attributes))

    @cached_property
    def dual(self) -> "Context":
        """Objects and attributes exchanged. An algorithm applied to this gives its dual."""
        return Context(self.attributes, self.objects, self.crosses.T, self.unknown.T)

    def extent(self, attributes: Bits) -> Bits:
        """B': the objects that have all these attributes."""
        if attributes.bit_count() > 4 * len(self.objects):
            return sum(1 << g for g, row in enumerate(self.rows) if row & attributes == attributes)
        common, columns = self.all_objects, self.columns
        for m in members(attributes):
            common &= columns[m]
        return common

    def intent(self, objects: Bits) -> Bits:
        """A': the attributes that all these objects have."""
        return self.dual.extent(objects)

    def known(self, attributes: Bits) -> Bits:
        """Return the objects that have no unknown cell under these attributes."""
        return self.all_objects & ~union(self.unknown_columns[m] for m in members(attributes))

    def is_concept(self, extent: Bits, intent: Bits) -> bool:
        return self.extent(intent) == extent and self.intent(extent) == intent

    def select(
        self,
        objects: Iterable[int] | None = None,
        attributes: Iterable[int] | None = None,
        keep_subscripts: bool = False,
    ) -> "Context":
        """Return the subcontext of these objects and attributes; `None` keeps all.

        A page shows a repeated name with its position as a subscript. With `keep_subscripts`, that subscript becomes a
        part of the name, so that the subcontext shows the same one.
        """
        object_names, attribute_names = self.objects, self.attributes
        if keep_subscripts:
            object_names = object_names if objects is None else with_subscripts(object_names)
            attribute_names = with_subscripts(attribute_names)
        gs = slice(None) if objects is None else list(objects)
        ms = list(range(len(self.attributes)) if attributes is None else attributes)
        names = object_names if isinstance(gs, slice) else tuple(object_names[g] for g in gs)
        return Context(names, tuple(attribute_names[m] for m in ms), self.crosses[gs][:, ms], self.unknown[gs][:, ms])

    def beside(self, other: "Context") -> "Context":
        """The apposition with a context of the same objects."""
        crosses, unknown = np.hstack([self.crosses, other.crosses]), np.hstack([self.unknown, other.unknown])
        return Context(self.objects, self.attributes + other.attributes, crosses, unknown)

    def filled(self, values: Flags | bool) -> "Context":
        """The completion that takes each unknown cell from `values`."""
        return Context.of(self.objects, self.attributes, self.crosses | (self.unknown & values))
