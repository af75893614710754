"""A context as claims are checked against it, from the plain data of report.json."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.name_keys import name_keys

Objects = int
"""A set of objects, as bits."""
_KEYS = ("objects", "attributes", "rows", "working", "scaling")
_SEPARATOR = re.compile(r"(\s*[,;，、]\s*(?:and\s+)?|\s+and\s+|\s*[∧和与及]\s*)")
_MOST_PIECES = 12
"""Into how many pieces the separators within one name may cut it."""


class Vocabulary:
    """The objects or the attributes, as an author types them."""

    def __init__(self, names: Sequence[str], noun: str) -> None:
        self.keys, self.noun = name_keys(names), noun
        self._places = {_loosely(key): place for place, key in reversed(list(enumerate(self.keys)))}
        self._places |= {key: place for place, key in enumerate(self.keys)}

    def find(self, key: str) -> int | None:
        """A capital may be due to the start of a sentence."""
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
                name = pieces[0].strip()
                raise InputError(f"there is no {self.noun} {quoted(name)}.{suggestion(name, self.keys)}")
            found.add(place)
            del pieces[: length + 1]
        return sorted(found)

    def named(self, places: Iterable[int]) -> list[str]:
        return [self.keys[place] for place in places]


def _loosely(name: str) -> str:
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")


class Crosses:
    """A cross table whose rows are strings of X, . and ?. The decision attributes come last."""

    def __init__(self, context: Mapping[str, Any], decisions: Sequence[str], decision_rows: Sequence[str]) -> None:
        self._context, self.conditions = context, len(context["attributes"])
        self.attributes = Vocabulary([*context["attributes"], *decisions], "attribute")
        rows = context["rows"]
        self._cells = "".join(map(str.__add__, rows, decision_rows) if decisions else rows)
        self.everything: Objects = (1 << len(rows)) - 1

    @cached_property
    def objects(self) -> Vocabulary:
        return Vocabulary(self._context["objects"], "object")

    def extent(self, attributes: Iterable[int], with_unknown: bool = False) -> Objects:
        digits, width, found = str.maketrans("X.?", f"10{with_unknown:d}"), len(self.attributes.keys), self.everything
        for m in attributes:
            found &= int(self._cells[m::width][::-1].translate(digits) or "0", 2)
        return found

    def intent(self, objects: Objects, with_decisions: bool = False) -> list[int]:
        among = range(len(self.attributes.keys) if with_decisions else self.conditions)
        return [m for m in among if not objects & ~self.extent([m])]

    def names_of(self, objects: Objects) -> list[str]:
        return self.objects.named(g for g, digit in enumerate(f"{objects:b}"[::-1]) if digit == "1")


@dataclass(frozen=True)
class Facts:
    json: Mapping[str, Any]
    """The part of report.json that holds the context, its decisions and its scales."""

    @classmethod
    def decoded(cls, parts: Iterable[Mapping[str, bytes]]) -> "Facts":
        """From what the sections give. Several may add to "decision"."""
        json: dict[str, Any] = {}
        for part in parts:
            json |= {key: msgspec.json.decode(part[key]) for key in _KEYS if key in part}
            if "decision" in part:
                json["decision"] = json.get("decision", {}) | (msgspec.json.decode(part["decision"]) or {})
        return cls(json)

    @cached_property
    def working(self) -> Crosses:
        """The context that the report's numbers come from."""
        decision = self.json.get("decision") or {"attributes": [], "rows": []}
        return Crosses(self.json.get("working", self.json), decision["attributes"], decision["rows"])

    @cached_property
    def given(self) -> Crosses:
        """The context with its unknown cells, and with the objects that a completion dropped."""
        decision = self.json.get("decision") or {"attributes": [], "rows": []}
        return Crosses(self.json, decision["attributes"], decision.get("given", decision["rows"]))

    def refuters(self, premise: Sequence[int], conclusion: Sequence[int]) -> Objects:
        """The given objects that are known to break an implication."""
        return self.given.extent(premise) & ~self.given.extent(conclusion, with_unknown=True)

    def doubters(self, premise: Sequence[int], conclusion: Sequence[int]) -> Objects:
        """The given objects that break it in some completion. A missing value is one of its scale's values."""
        at_stake = set(conclusion) - set(premise)
        for attributes, values in self._scales:
            fitting = [value for value in values if value >= attributes.intersection(premise)]
            if not fitting:
                return 0
            at_stake -= set.intersection(*fitting)
        return self.given.extent(premise, with_unknown=True) & ~self.given.extent(at_stake)

    @cached_property
    def _scales(self) -> list[tuple[set[int], list[set[int]]]]:
        """For each scale that restricts its attributes: those, and the ones that each possible value has."""
        columns = self.json.get("scaling", [])
        keys = iter(name_keys([name for column in columns for name in column["attributes"]]))
        scales = []
        for column in columns:
            places = [self.given.attributes.find(next(keys)) for _ in column["attributes"]]
            own = {m: place for m, place in enumerate(places) if place is not None}
            if column["patterns"]:
                values = [{place for m, place in own.items() if row[m] == "X"} for row in column["patterns"]]
                scales.append((set(own.values()), values))
        return scales
