"""From the indices of objects and attributes to their names and sets."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

from fcareport.core.bits import Bits, bits_of, members
from fcareport.core.context import Context
from fcareport.report.tables.plain import LONGEST_IN_SET
from fcareport.report.tables.text import Name, NameList, ObjectCount, Text, as_text, joined
from fcareport.support.phrases import Phrase

SET_BYTES = 1_500
"""A set whose names are longer than this ends in "and 12 more"."""
SAMPLE = 20
"""The most names that are shown of such a set."""
MANY_OBJECTS, MOST_NAMED = 40, 6
"""In a context of many objects, a set of more than six is counted and not listed."""
NONE = Phrase("none")

Indices = Bits | Iterable[int]
Reference = Callable[[Bits], tuple[tuple[str, str], ...]]
"""Gives the `reference` of an `ObjectCount`, or nothing if a script could not find these objects."""


class Names:
    """The objects or the attributes of a context. Call it with indices to get their set."""

    def __init__(self, texts: Sequence[str], are_objects: bool = False, reference: Reference | None = None) -> None:
        self.texts, self.are_objects, self._reference = texts, are_objects, reference

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def whole(self) -> list[Name]:
        """Each name as it heads a row or a column."""
        counts = Counter(self.texts)
        return [Name(text, place if counts[text] > 1 else 0) for place, text in enumerate(self.texts, 1)]

    def one(self, index: int) -> Text:
        return NameList((self.whole[index],), self.are_objects, "series")

    def __call__(self, indices: Indices) -> Text:
        """Return a set in braces, or the number of its objects."""
        return self._list(indices, "set") or "∅"

    def series(self, indices: Indices) -> Text:
        """Return names without braces, for use in a sentence."""
        return self._list(indices, "series") or as_text(NONE)

    def _list(self, indices: Indices, form: Literal["set", "series"]) -> Text | None:
        chosen = indices if isinstance(indices, int) else list(indices)
        if counted := self._counted(chosen):
            return counted
        places = members(chosen) if isinstance(chosen, int) else chosen
        if not places:
            return None
        whole, count = self.whole, self._how_many_fit(places)
        return NameList(tuple([whole[place] for place in places[:count]]), self.are_objects, form, len(places) - count)

    def _counted(self, chosen: Bits | list[int]) -> ObjectCount | None:
        count = chosen.bit_count() if isinstance(chosen, int) else len(chosen)
        if not self._reference or count <= MOST_NAMED:
            return None
        reference = self._reference(chosen if isinstance(chosen, int) else bits_of(chosen))
        return ObjectCount(count, reference) if reference else None

    def _how_many_fit(self, places: Sequence[int]) -> int:
        if self.are_objects and len(self) > MANY_OBJECTS and len(places) > 2 * MOST_NAMED:
            return MOST_NAMED
        if self._all_fit:
            return len(places)
        ends = list(accumulate(self._sizes[place] for place in places[:SET_BYTES]))
        if len(ends) == len(places) and ends[-1] <= SET_BYTES:
            return len(places)
        return max(1, bisect_right(ends[:SAMPLE], SET_BYTES // 5))

    @cached_property
    def _sizes(self) -> list[int]:
        """The bytes of each name with its comma."""
        return [len(text[:LONGEST_IN_SET].encode()) + 2 for text in self.texts]

    @cached_property
    def _all_fit(self) -> bool:
        return sum(self._sizes) <= SET_BYTES


def attribute_name(text: str) -> Text:
    """Return a text that is set like an attribute, such as the name of a column or a condition on one."""
    return NameList((Name(text),), False, "series")


@dataclass(frozen=True)
class Naming:
    """Both sides of a context. A table of a dual method is written once, for `naming` and for `naming.dual`."""

    objects: Names
    attributes: Names

    @classmethod
    def of(cls, context: Context, reference: Reference | None = None) -> "Naming":
        return cls(Names(context.objects, True, reference), Names(context.attributes))

    @property
    def dual(self) -> "Naming":
        return Naming(self.attributes, self.objects)

    @property
    def is_dual(self) -> bool:
        return not self.objects.are_objects

    def concept(self, extent: Indices, intent: Indices) -> Text:
        """Return the pair (A, B). The objects come first, also for the dual naming."""
        first, second = self.objects(extent), self.attributes(intent)
        if self.is_dual:
            first, second = second, first
        return joined(["(", first, ", ", second, ")"])
