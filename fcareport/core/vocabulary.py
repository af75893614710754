"""Reading names and implications as an author types them: in claims, in `knowledge:` and in an exploration."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from fcareport.core.thresholds import ValueRun, current_name
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.name_keys import name_keys

_SEPARATOR = re.compile(r"(\s*[,;，、]\s*(?:and\s+)?|\s+and\s+|\s*[∧和与及]\s*)")
_ARROW = re.compile(r"->|=>|→|⇒")
_MOST_PIECES = 12
"""Into how many pieces the separators within one name may cut it."""


class UnknownWord(InputError):
    """A name that is none of the `known` ones."""

    def __init__(self, noun: str, name: str, known: Sequence[str]) -> None:
        advice = suggestion(name, known)
        super().__init__(f"there is no {noun} {quoted(name)}.{advice}")
        self.has_near_match = bool(advice)


class Vocabulary:
    """The objects or the attributes of a context, found by what an author types."""

    def __init__(self, names: Sequence[str], noun: str, thresholds: Sequence[ValueRun] = ()) -> None:
        self.keys, self.noun, self._thresholds = name_keys(names), noun, thresholds
        self._places = {_loosely(key): place for place, key in reversed(list(enumerate(self.keys)))}
        self._places |= {key: place for place, key in enumerate(self.keys)}

    def find(self, key: str) -> int | None:
        """Return the place of a name. Try it with a lower-case first letter too, and as an older threshold."""
        loose = _loosely(key)
        typed = (key.strip(), loose, loose[:1].lower() + loose[1:])
        spellings = chain(typed, (current_name(spelling, self._thresholds) for spelling in typed))
        return next((self._places[spelling] for spelling in spellings if spelling in self._places), None)

    def read(self, text: str) -> list[int]:
        """Return the places of a list of names, which may hold commas themselves. Raises `InputError`."""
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

    def read_implication(self, text: str) -> tuple[list[int], list[int]]:
        """Return the premise and the conclusion. A name may hold an arrow too, so each is tried as the middle one."""
        problem = InputError(f"expected an implication such as `a, b -> c`, found {quoted(text.strip())}.")
        for arrow in _ARROW.finditer(text):
            try:
                premise = self.read(text[: arrow.start()])
                if conclusion := self.read(text[arrow.end() :]):
                    return premise, conclusion
            except InputError as error:
                problem = error
        raise problem

    def named(self, places: Iterable[int]) -> list[str]:
        return [self.keys[place] for place in places]


def _loosely(name: str) -> str:
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")
