"""Objects, attributes and sets of them as HTML. Users' names are escaped here."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from gettext import NullTranslations
from itertools import accumulate

from markupsafe import Markup, escape

from fcareport.core.bits import Bits, bits_of, members
from fcareport.core.context import Context
from fcareport.draw.diagrams.captions import NO_NAME, captions
from fcareport.report.counting import COUNTED
from fcareport.support.phrases import ENGLISH, Phrase, separator

LONGEST_IN_SET = 150
SAMPLE = 20
"""The most names shown of a set that has to be cut anyway."""
MANY_OBJECTS, MOST_NAMED = 40, 6
"""Of more objects than that, a set of more than so many is counted and not listed."""
Reference = Callable[[Bits], str]
"""The HTML attributes by which the scripts find the names of a counted set; empty if they could not."""
NONE = Phrase("none")
MORE = Phrase("and %(count)s more")


@dataclass
class Wording:
    """What all names of one report share."""

    translations: NullTranslations = ENGLISH
    allowance: int = 1_500
    """The bytes that one set may take before it ends in "and 12 more". A page that grows too large lowers it."""


class Names:
    """The objects or the attributes of a context."""

    def __init__(
        self, texts: Sequence[str], wording: Wording, are_objects: bool = False, reference: Reference | None = None
    ) -> None:
        self._reference = reference
        self.texts, self.wording, self.are_objects = texts, wording, are_objects
        self._open = '<span class="g">' if are_objects else '<span class="m">'

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def _subscripts(self) -> list[str]:
        """A repeated name carries its position."""
        counts = Counter(self.texts)
        return [f"<sub>{i}</sub>" if counts[text] > 1 else "" for i, text in enumerate(self.texts, 1)]

    @cached_property
    def whole(self) -> list[str]:
        blank = NO_NAME().text(self.wording.translations)
        return [str(escape(text or blank)) + mark for text, mark in zip(self.texts, self._subscripts, strict=True)]

    @cached_property
    def captions(self) -> list[str]:
        """As plain text, for figures and LaTeX."""
        return captions(self.texts, self.wording.translations)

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
        """A set in braces, or the number of its objects."""
        if counted := self._counted(indices := _as_sequence(indices)):
            return counted
        listing = self._listing(indices)
        return Markup(f"{self._open}{{{listing}}}</span>" if listing else "∅")

    def series(self, indices: Bits | Iterable[int]) -> Markup:
        """Names for use in a sentence."""
        if counted := self._counted(indices := _as_sequence(indices)):
            return counted
        listing = self._listing(indices, separator(self.wording.translations))
        return Markup(f"{self._open}{listing}</span>") if listing else escape(NONE().text(self.wording.translations))

    def text(self, chosen: Bits) -> str:
        """A set as plain text."""
        if self._reference and chosen.bit_count() > MOST_NAMED:
            return COUNTED["object"](count=chosen.bit_count()).text(self.wording.translations)
        return "{" + ", ".join([self.captions[i] for i in members(chosen)]) + "}" if chosen else "∅"

    def _counted(self, indices: Bits | Sequence[int]) -> Markup | None:
        count = indices.bit_count() if isinstance(indices, int) else len(indices)
        if not self._reference or count <= MOST_NAMED:
            return None
        reference = self._reference(indices if isinstance(indices, int) else bits_of(indices))
        words = escape(COUNTED["object"](count=count).text(self.wording.translations))
        return Markup(f'<span class="g"{reference}>{words}</span>') if reference else None

    def _listing(self, indices: Bits | Iterable[int], between: str = ", ") -> str:
        chosen = members(indices) if isinstance(indices, int) else list(indices)
        count, items, allowance = len(chosen), self._items, self.wording.allowance
        if self.are_objects and len(self) > MANY_OBJECTS and count > 2 * MOST_NAMED:
            count = MOST_NAMED
        elif self._total > allowance:
            ends = list(accumulate(self._sizes[i] for i in chosen[:allowance]))
            if count > len(ends) or (ends and ends[-1] > allowance):
                count = max(1, bisect_right(ends[:SAMPLE], allowance // 5))
        shown = between.join([items[i] for i in chosen[:count]])
        if count >= len(chosen):
            return shown
        return f"{shown} <small>{escape(MORE(count=len(chosen) - count).text(self.wording.translations))}</small>"


def _as_sequence(indices: Bits | Iterable[int]) -> Bits | Sequence[int]:
    return indices if isinstance(indices, int) else list(indices)


@dataclass(frozen=True)
class Naming:
    """Both sides of a context. Templates for dual methods are written once, over `naming` and `naming.dual`."""

    objects: Names
    attributes: Names

    @classmethod
    def of(cls, context: Context, wording: Wording, reference: Reference | None = None) -> "Naming":
        return cls(Names(context.objects, wording, True, reference), Names(context.attributes, wording))

    @property
    def dual(self) -> "Naming":
        return Naming(self.attributes, self.objects)

    @property
    def is_dual(self) -> bool:
        return not self.objects.are_objects

    def concept(self, extent: Bits, intent: Bits) -> Markup:
        sides = [self.objects(extent), self.attributes(intent)]
        return Markup("({}, {})").format(*(sides[::-1] if self.is_dual else sides))
