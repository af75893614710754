"""What a node tells of its extent in numbers: its count or share, and how it divides among the classes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.core.bits import Bits, members, to_bits, to_flags, union
from fcareport.core.context import Context
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.key import LegendItem
from fcareport.draw.figure import Wedge
from fcareport.draw.look import Look
from fcareport.support.phrases import Phrase, share_text

COUNT = Phrase("number of objects")
SHARE = Phrase("share of the %(count)s object", "share of the %(count)s objects")
NO_CLASS, UNKNOWN_CLASS, NOT_IN_CLASS = Phrase("no class"), Phrase("class unknown"), Phrase("not %(name)s")
OTHER_CLASSES = Phrase("all others")

COLOURS = (
    ("#3fa9a0",),
    ("#27447d", "#fbdf85"),
    ("#233a70", "#3fa9a0", "#fde9a5"),
    ("#1b2a55", "#c8553d", "#6cc3b4", "#fdeeb3"),
    ("#1b2a55", "#8a4a9b", "#3fa9a0", "#f0b25a", "#fdf3c4"),
    ("#141f42", "#763a88", "#cf5a40", "#58b8ae", "#c3d67c", "#fdf3c4"),
)
"""For one to six classes. Each colour is clearly lighter than the one before, so that they differ in greyscale too."""
THINNEST_WEDGE = 0.004


def count_text(count: int, total: int, labels: str) -> str:
    """Return a count or, if `labels` asks for shares, a percentage that is never rounded to none or to all."""
    return share_text(count / max(1, total), ".0%") if labels == "shares" else f"{count:,}"


def count_legend(total: int, labels: str, translations: NullTranslations) -> LegendItem:
    if labels == "shares":
        return LegendItem(SHARE(count=total).text(translations), sign="%")
    return LegendItem(COUNT().text(translations), sign="n")


class Slice(NamedTuple):
    name: str
    objects: Bits


@dataclass(frozen=True)
class Pies:
    """A partition of the objects into at most six slices. Objects with several decisions form slices of their own."""

    slices: list[Slice]

    @classmethod
    def of(cls, classes: Context, translations: NullTranslations) -> "Pies":
        slices = [part for part in _slices(classes, translations) if part.objects]
        if len(slices) > len(COLOURS):
            by_size = sorted(slices, key=lambda part: -part.objects.bit_count())
            rest = classes.all_objects & ~union(part.objects for part in by_size[: len(COLOURS) - 1])
            slices = [*by_size[: len(COLOURS) - 1], Slice(OTHER_CLASSES().text(translations), rest)]
        return cls(slices)

    def select(self, objects: Sequence[int]) -> "Pies":
        """Return the same slices for only these objects, numbered from 0."""
        sets = [part.objects for part in self.slices]
        chosen = to_bits(to_flags(sets, union(sets).bit_length())[:, objects])
        return Pies([Slice(part.name, own) for part, own in zip(self.slices, chosen, strict=True)])

    def _coloured(self) -> list[tuple[str, Slice]]:
        return list(zip(COLOURS[len(self.slices) - 1], self.slices, strict=False))

    def legend(self) -> list[LegendItem]:
        return [LegendItem(part.name, colour) for colour, part in self._coloured() if part.objects]

    def wedges(self, extent: Bits) -> tuple[Wedge, ...]:
        """Return the wedges of an extent's pie. One object among thousands still shows, as a line."""
        counts = [(colour, (extent & part.objects).bit_count()) for colour, part in self._coloured()]
        sizes = [(colour, max(count, THINNEST_WEDGE * extent.bit_count())) for colour, count in counts if count]
        total = sum(size for _, size in sizes)
        return tuple(Wedge(colour, size / total) for colour, size in sizes)


def pies_for(look: Look) -> Pies | None:
    if look.classes is None or not look.has_pies:
        return None
    pies = Pies.of(look.classes, look.translations)
    return pies if look.object_places is None else pies.select(look.object_places)


def _slices(classes: Context, translations: NullTranslations) -> list[Slice]:
    """Return a slice for each class, for the commonest combinations of classes, for no class and for unknown ones."""
    names = captions(classes.attributes, translations)
    unknown = union(to_bits(classes.unknown.T))
    by_row = {1 << m: 0 for m in range(len(names))}
    known_rows = Counter(classes.rows[g] for g in members(classes.all_objects & ~unknown))
    for row in sorted({0, *by_row, *(row for row, _ in known_rows.most_common(len(COLOURS) + 1))}):
        others = union(classes.columns[m] for m in members(classes.all_attributes & ~row))
        by_row[row] = classes.extent(row) & ~others & ~unknown
    without = by_row.pop(0)
    slices = [Slice(" + ".join(names[m] for m in members(row)), objects) for row, objects in by_row.items()]
    if without:
        message = NOT_IN_CLASS(name=names[0]) if len(names) == 1 else NO_CLASS()
        slices.append(Slice(message.text(translations), without))
    if unknown:
        slices.append(Slice(UNKNOWN_CLASS().text(translations), unknown))
    return slices
