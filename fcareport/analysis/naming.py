"""From the names that a user typed to objects and attributes. A wrong name gets a suggestion."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fcareport.core.scales import Origin
from fcareport.support.messages import quoted, suggestion


class UnknownName(KeyError, ValueError):
    def __str__(self) -> str:
        return str(self.args[0])


def _typed(name: str) -> str:
    """Few keyboards have ≥, and spaces around a sign are easily forgotten."""
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")


def positions(wanted: Iterable[str], names: Sequence[str], noun: str, origins: Sequence[Origin] = ()) -> list[int]:
    """Rising. With `origins`, a column stands for all its attributes.

    Of repeated names, "a (2)" is the second a, and "a" given twice is the first two.
    """
    by_name: dict[str, list[int]] = {}
    for i, name in enumerate(names):
        by_name.setdefault(name, []).append(i)
    by_column: dict[str, list[int]] = {}
    for i, origin in enumerate(origins):
        for name in {origin.name: None, origin.label: None}:
            by_column.setdefault(name, []).append(i)

    found: set[int] = set()
    for name, count in Counter(wanted).items():
        own = by_name.get(name, [])[:count] or by_column.get(name)
        if not own and set(name) & set("=<>≤≥"):
            own = [i for i, other in enumerate(names) if _typed(other) == _typed(name)]
        if not own and (repeat := re.fullmatch(r"(.*) \((\d{1,9})\)", name)):
            own = by_name.get(repeat[1], [])[int(repeat[2]) - 1 : int(repeat[2])]
        if not own:
            raise UnknownName(f"there is no {noun} {quoted(name)}.{suggestion(name, [*by_column, *by_name])}")
        found.update(own)
    return sorted(found)
