"""From the names that a user typed to objects and attributes. A wrong name gets a suggestion."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fcareport.core.scales import Origin
from fcareport.support.messages import quoted, suggestion


class UnknownName(KeyError, ValueError):
    """A name that the context does not have. It is shown without the quotes that a `KeyError` adds."""

    def __str__(self) -> str:
        return str(self.args[0])


def _typed(name: str) -> str:
    """Return a name without spaces and with ≥ for >=, so that the ways to type a threshold compare equal."""
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")


def positions(wanted: Iterable[str], names: Sequence[str], noun: str, origins: Sequence[Origin] = ()) -> list[int]:
    """Return the places of the wanted names among `names`, in rising order. Raises `UnknownName`.

    With `origins`, the name of a column stands for all its attributes. Where a name is repeated, "a (2)" is the second
    a, and "a" given twice is the first two.
    """
    by_name: dict[str, list[int]] = {}
    for i, name in enumerate(names):
        by_name.setdefault(name, []).append(i)
    by_column: dict[str, list[int]] = {}
    for i, origin in enumerate(origins):
        for name in dict.fromkeys([origin.name, origin.label]):
            by_column.setdefault(name, []).append(i)

    found: set[int] = set()
    for name, count in Counter(wanted).items():
        own = by_name.get(name, [])[:count] or by_column.get(name)
        if not own and set(name) & set("=<>≤≥"):
            own = [i for i, other in enumerate(names) if _typed(other) == _typed(name)]
        if not own and (repeat := re.fullmatch(r"(.*) \((\d{1,9})\)", name)):
            repeated, number = repeat[1], int(repeat[2])
            own = by_name.get(repeated, [])[number - 1 : number]
        if not own:
            raise UnknownName(f"there is no {noun} {quoted(name)}.{suggestion(name, [*by_column, *by_name])}")
        found.update(own)
    return sorted(found)
