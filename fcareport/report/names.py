"""Objects, attributes and sets of them as HTML. Users' names are escaped here."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from markupsafe import Markup, escape

from fcareport.core.bits import Bits, members
from fcareport.core.context import Context

LONGEST_IN_SET = 150
SAMPLE = 20
"""The most names shown of a set that has to be cut anyway."""


@dataclass
class Allowance:
    """The bytes that one set may take before it ends in "and 12 more". A page that grows too large lowers it."""

    size: int = 1_500


class Names:
    """The objects or the attributes of a context."""

    def __init__(self, texts: Sequence[str], word: str, allowance: Allowance) -> None:
        self.texts, self.word, self.allowance = texts, word, allowance
        self._open = '<span class="g">' if word == "object" else '<span class="m">'

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def _subscripts(self) -> list[str]:
        """A repeated name carries its position."""
        counts = Counter(self.texts)
        return [f"<sub>{i}</sub>" if counts[text] > 1 else "" for i, text in enumerate(self.texts, 1)]

    @cached_property
    def whole(self) -> list[str]:
        return [
            str(escape(text or "(no name)")) + mark for text, mark in zip(self.texts, self._subscripts, strict=True)
        ]

    @cached_property
    def _items(self) -> list[str]:
        """A name that holds a comma or a brace is underlined, to show where it ends."""
        items = []
        for text, whole, mark in zip(self.texts, self.whole, self._subscripts, strict=True):
            item = whole if len(text) <= LONGEST_IN_SET else f"{escape(text[:LONGEST_IN_SET])}…{mark}"
            items.append(f"<u>{item}</u>" if "," in text or "{" in text or "}" in text else item)
        return items

    @cached_property
    def _sizes(self) -> list[int]:
        return [len(item.encode()) + 2 for item in self._items]

    @cached_property
    def _total(self) -> int:
        return sum(self._sizes)

    def one(self, index: int) -> Markup:
        return Markup(f"{self._open}{self._items[index]}</span>")

    def __call__(self, indices: Bits | Iterable[int]) -> Markup:
        """A set in braces."""
        listing = self._listing(indices)
        return Markup(f"{self._open}{{{listing}}}</span>" if listing else "∅")

    def series(self, indices: Bits | Iterable[int]) -> Markup:
        """Names for use in a sentence."""
        listing = self._listing(indices)
        return Markup(f"{self._open}{listing}</span>" if listing else "none")

    def _listing(self, indices: Bits | Iterable[int]) -> str:
        chosen = members(indices) if isinstance(indices, int) else list(indices)
        count, items = len(chosen), self._items
        if self._total > self.allowance.size:
            ends = list(accumulate(self._sizes[i] for i in chosen[: self.allowance.size]))
            if count > len(ends) or (ends and ends[-1] > self.allowance.size):
                count = max(1, bisect_right(ends[:SAMPLE], self.allowance.size // 5))
        rest = f" <small>and {len(chosen) - count:,} more</small>" if count < len(chosen) else ""
        return ", ".join([items[i] for i in chosen[:count]]) + rest


@dataclass(frozen=True)
class Naming:
    """Both sides of a context. Templates for dual methods are written once, over `naming` and `naming.dual`."""

    objects: Names
    attributes: Names

    @classmethod
    def of(cls, context: Context, allowance: Allowance) -> "Naming":
        return cls(Names(context.objects, "object", allowance), Names(context.attributes, "attribute", allowance))

    @property
    def dual(self) -> "Naming":
        return Naming(self.attributes, self.objects)

    @property
    def is_dual(self) -> bool:
        return self.objects.word != "object"

    def concept(self, extent: Bits, intent: Bits) -> Markup:
        sides = [self.objects(extent), self.attributes(intent)]
        return Markup("({}, {})").format(*(sides[::-1] if self.is_dual else sides))
