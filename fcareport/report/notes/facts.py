"""A context as claims are checked against it, from the plain data of report.json."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from fcareport.schema import ContextData, ReportData, ScaleData
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.name_keys import name_keys

if TYPE_CHECKING:
    from fcareport.methods.certainty import Certainty

Objects = int
"""A set of objects, as bits."""
_SEPARATOR = re.compile(r"(\s*[,;，、]\s*(?:and\s+)?|\s+and\s+|\s*[∧和与及]\s*)")
_MOST_PIECES = 12
"""Into how many pieces the separators within one name may cut it."""


class UnknownWord(InputError):
    """A name that is none of the `known` ones."""

    def __init__(self, noun: str, name: str, known: Sequence[str]) -> None:
        advice = suggestion(name, known)
        super().__init__(f"there is no {noun} {quoted(name)}.{advice}")
        self.has_near_match = bool(advice)


class Vocabulary:
    """The objects or the attributes, as an author types them."""

    def __init__(self, names: Sequence[str], noun: str) -> None:
        self.keys, self.noun = name_keys(names), noun
        self._places = {_loosely(key): place for place, key in reversed(list(enumerate(self.keys)))}
        self._places |= {key: place for place, key in enumerate(self.keys)}

    def find(self, key: str) -> int | None:
        """Return the place of this name. If there is none, try again with a lower-case first letter."""
        loose = _loosely(key)
        spellings = (key.strip(), loose, loose[:1].lower() + loose[1:])
        return next((self._places[spelling] for spelling in spellings if spelling in self._places), None)

    def read(self, text: str) -> list[int]:
        """A list of names, which may hold commas themselves. Raises `InputError` for one that is not there."""
        if (text := text.strip()) in ("", "∅", "{}") and self.find(text) is None:
            return []
        if text.startswith("{") and text.endswith("}") and self.find(text) is None:
            text = text[1:-1]
        pieces, found = _SEPARATOR.split(text), set()
        while pieces:
            for length in reversed(range(1, min(len(pieces), 2 * _MOST_PIECES) + 1, 2)):
                if (place := self.find("".join(pieces[:length]))) is not None:
                    break
            else:
                raise UnknownWord(self.noun, pieces[0].strip(), self.keys)
            found.add(place)
            del pieces[: length + 1]
        return sorted(found)

    def named(self, places: Iterable[int]) -> list[str]:
        return [self.keys[place] for place in places]


def _loosely(name: str) -> str:
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")


class Crosses:
    """A cross table whose rows are strings of X, . and ?. The decision attributes come last."""

    def __init__(
        self, context: ContextData, decisions: Sequence[str], rows: Sequence[str], scaling: Sequence[ScaleData] = ()
    ) -> None:
        """`rows` are those of the `decisions`."""
        self._context, self._scaling, self.conditions = context, scaling, len(context.attributes)
        self.attributes = Vocabulary([*context.attributes, *decisions], "attribute")
        self._rows = context.rows
        if decisions:
            self._rows = [row + own for row, own in zip(context.rows, rows, strict=True)]
        self.everything: Objects = (1 << len(self._rows)) - 1

    @cached_property
    def objects(self) -> Vocabulary:
        return Vocabulary(self._context.objects, "object")

    @cached_property
    def certainty(self) -> "Certainty":
        """The judge of all that unknown cells leave open. It needs numpy, which is loaded only for a claim."""
        from fcareport.core.context import Context
        from fcareport.core.scales import Block
        from fcareport.methods.certainty import Certainty

        keys = iter(name_keys([name for column in self._scaling for name in column.attributes]))
        blocks = []
        for column in self._scaling:
            names, patterns = column.attributes, column.patterns
            places = [self.attributes.find(next(keys)) for _ in names]
            own = {m: place for m, place in enumerate(places) if place is not None}
            if patterns and len(own) > 1:
                scale = Context.from_rows(patterns, names, patterns).select(attributes=own)
                blocks.append(Block(list(own.values()), scale.crosses))
        return Certainty(Context.from_rows(self._context.objects, self.attributes.keys, self._rows), blocks)

    def extent(self, attributes: Iterable[int]) -> Objects:
        """Return the objects that are known to have these attributes."""
        return self.certainty.context.extent(as_bits(attributes))

    def intent(self, objects: Objects) -> list[int]:
        """Return the conditions that all these objects are known to have."""
        return [m for m in range(self.conditions) if not objects & ~self.extent([m])]

    def names_of(self, objects: Objects) -> list[str]:
        return self.objects.named(g for g, digit in enumerate(f"{objects:b}"[::-1]) if digit == "1")


def as_bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


@dataclass(frozen=True)
class Facts:
    data: ReportData
    """The part of report.json that holds the context, its decisions and its scales."""

    @cached_property
    def given(self) -> Crosses:
        """The context with its unknown cells, and with the objects that a completion dropped."""
        return self._crosses(self._as_read, self.data.scaling or ())

    @cached_property
    def completed(self) -> Crosses:
        """The working context. No completion fills in a decision, so one that was unknown stays so."""
        return self._crosses(self.data.working or self._as_read)

    @property
    def _as_read(self) -> ContextData:
        return ContextData(self.data.objects or [], self.data.attributes or [], self.data.rows or [])

    def _crosses(self, context: ContextData, scaling: Sequence[ScaleData] = ()) -> Crosses:
        if not (decision := self.data.decision):
            return Crosses(context, [], [], scaling)
        has_all_objects = len(context.rows) == len(self._as_read.rows)
        rows = decision.given if decision.given and has_all_objects else decision.rows
        return Crosses(context, decision.attributes or [], rows or [], scaling)
