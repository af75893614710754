"""What stands under a diagram: a note, the legend, and the key with the names that found no room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.draw.diagrams.labels import MORE_NAMES, Label, LabelWording, marker, pill_width
from fcareport.draw.diagrams.lettering import name_lines, text_width, wrapped
from fcareport.draw.figure import LINE_HEIGHT, RADIUS, Figure, Swatch, Text
from fcareport.support.phrases import Phrase

SEE_THE_FILES = Phrase("The downloads of this figure list these names.")
NARROWEST, ROW_HEIGHT = 400, 20
GAP_ABOVE, GAP_BETWEEN, GAP_INSIDE, COLUMN_GAP = 22, 18, 6, 40
MOST_NAMES = 2_000
"""In one entry of the key."""


class LegendItem(NamedTuple):
    """An item of the legend: a sample node of this colour, or a pill with this sign, and what it means."""

    meaning: str
    colour: str = ""
    faint: bool = False
    sign: str = ""


class KeyEntry(NamedTuple):
    marker: str
    role: str
    names: Sequence[str]


@dataclass
class Key:
    """What is written under a diagram. Entries are added while the diagram's labels are written."""

    translations: NullTranslations
    legend: list[LegendItem] = field(default_factory=list)
    note: str = ""
    entries: list[KeyEntry] = field(default_factory=list)

    def lines_of(self, label: Label, wording: LabelWording) -> list[str]:
        """The lines to write at the node. If they lack some of its names, they refer to a new entry."""
        if not wording.is_keyed:
            return list(wording.lines)
        entry = KeyEntry(marker(len(self.entries)), label.role, label.names)
        self.entries.append(entry)
        *lines, last = wording.lines
        before_marker = last.rpartition("[")[0]
        return [*lines, before_marker + entry.marker]

    def abridged(self) -> "Key":
        """Return a key that refers to the downloads in place of its entries."""
        entry = KeyEntry("[…]", "note", [SEE_THE_FILES().text(self.translations)])
        return replace(self, entries=[entry])

    def under(self, figure: Figure, most_width: float) -> Figure:
        """Return the figure with this key under it. It is as wide or, under a narrow one, up to `most_width`."""
        left, _, right, bottom = figure.bounds()
        names_width = sum(text_width(name) for entry in self.entries for name in entry.names[:MOST_NAMES])
        width = max(right - left, min(most_width, max(NARROWEST, names_width / 6)))
        note = _flush_left(wrapped(self.note, width), 0, 0, "note") if self.note else []
        legend, swatches, height = self._legend(width, top=note[-1].y + ROW_HEIGHT if note else 0)
        part = Figure([], [], [*note, *legend, *self._entries(width, height)], swatches=swatches)
        start, _, end, _ = part.bounds()
        part = part.moved((left + right - start - end) / 2, bottom + GAP_ABOVE)
        return replace(figure, texts=[*figure.texts, *part.texts], swatches=part.swatches)

    def _legend(self, width: float, top: float) -> tuple[list[Text], list[Swatch], float]:
        """The items from left to right, in as many rows as they need, and where these end."""
        texts, swatches = [], []
        x, y, next_row = 0.0, top, top
        for item in self.legend:
            sample = pill_width(item.sign) if item.sign else 2 * RADIUS
            lines = wrapped(item.meaning, width - sample - GAP_INSIDE)
            needed = sample + GAP_INSIDE + max(map(text_width, lines))
            if x and x + needed > width:
                x, y = 0, next_row
            if item.sign:
                texts.append(Text(x + sample / 2, y, sample, item.sign, "count", in_key=True))
            else:
                swatches.append(Swatch(x + sample / 2, y, item.colour, item.faint))
            texts += _flush_left(lines, x + sample + GAP_INSIDE, y, "note")
            x += needed + GAP_BETWEEN
            next_row = max(next_row, y + ROW_HEIGHT + (len(lines) - 1) * LINE_HEIGHT)
        return texts, swatches, next_row

    def _entries(self, width: float, top: float) -> list[Text]:
        """Return the entries' lines of text, in as many columns as fit."""
        if not self.entries:
            return []
        indent = max(text_width(entry.marker) for entry in self.entries) + GAP_INSIDE
        blocks = [self._lines(entry.names, width - indent) for entry in self.entries]
        pitch = indent + max(text_width(line) for lines in blocks for line in lines) + COLUMN_GAP
        per_column = math.ceil(len(blocks) / max(1, (width + COLUMN_GAP) // pitch))
        texts, y = [], top
        for number, (entry, lines) in enumerate(zip(self.entries, blocks, strict=True)):
            column, row = divmod(number, per_column)
            x = column * pitch
            if row == 0:
                y = top
            texts += _flush_left([entry.marker], x, y, entry.role) + _flush_left(lines, x + indent, y, entry.role)
            y += len(lines) * LINE_HEIGHT + 2
        return texts

    def _lines(self, names: Sequence[str], width: float) -> list[str]:
        lines = name_lines(names[:MOST_NAMES], width)
        if len(names) > MOST_NAMES:
            lines.append(MORE_NAMES(count=len(names) - MOST_NAMES).text(self.translations))
        return lines


def _flush_left(lines: Sequence[str], left: float, y: float, role: str) -> list[Text]:
    return [
        Text(left + text_width(line) / 2, y + row * LINE_HEIGHT, text_width(line), line, role, in_key=True)
        for row, line in enumerate(lines)
    ]
