"""Labels, and the ways in which each can be written: wide, narrow, or short with its names in the key."""

import re
from collections.abc import Sequence
from gettext import NullTranslations
from string import ascii_uppercase
from typing import NamedTuple

from fcareport.draw.diagrams.lettering import name_lines, shortened, text_width
from fcareport.draw.figure import LINE_HEIGHT
from fcareport.support.phrases import Phrase

MORE_NAMES = Phrase("and %(count)s more")
WIDTHS = (260, 175, 125, 90, 60)
MOST_LINES, MOST_NAMES = 8, 40
"""A longer list always goes into the key."""
SAMPLE_WIDTH = 150
PILL_PADDING = 3.5

# What a wording costs, on the scale of `placement`.
PER_LINE, PER_WIDTH, PER_BREAK_IN_A_NAME, PER_BREAK_IN_A_WORD = 0.8, 0.008, 1.5, 5
SAMPLE, MARKER_ALONE, LONE_NAME_KEYED = 42, 50, 16


class LabelWording(NamedTuple):
    """One way to write a label."""

    lines: Sequence[str]
    width: float
    cost: float
    is_keyed: bool = False
    """The last line ends in a blank marker such as [W], which gets its letter once the labels are placed."""

    @property
    def is_bare_marker(self) -> bool:
        return self.is_keyed and len(self.lines) == 1 and " " not in self.lines[0]

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT


class Label(NamedTuple):
    node: int
    role: str
    """Attributes stand above their node, objects and counts below it."""
    names: Sequence[str]
    wordings: Sequence[LabelWording]


def marker(number: int) -> str:
    """What refers to an entry of the key: [A], [B], …, [Z], [AA], [AB] and so on."""
    letters = ""
    while number >= 0:
        rest, last = divmod(number, len(ascii_uppercase))
        letters = ascii_uppercase[last] + letters
        number = rest - 1
    return f"[{letters}]"


def count_label(node: int, count: str) -> Label:
    return Label(node, "count", [count], [LabelWording([count], pill_width(count), 0)])


def pill_width(count: str) -> float:
    return text_width(count) + 2 * PILL_PADDING


def names_label(node: int, role: str, names: Sequence[str], translations: NullTranslations, among: int) -> Label:
    """Return a label with all the ways to write these names.

    `among` is the number of labels in the figure, which bounds the length of a marker.
    """
    wordings = []
    if len(names) <= MOST_NAMES:
        for lines in dict.fromkeys(tuple(name_lines(names, width)) for width in WIDTHS):
            if 0 < len(lines) <= MOST_LINES:
                breaks = sum(not line.endswith(",") for line in lines[:-1])
                in_words = sum(line.endswith(("_", "/")) for line in lines[:-1])
                wordings.append(_wording(lines, PER_BREAK_IN_A_NAME * breaks + PER_BREAK_IN_A_WORD * in_words))
    blank = re.sub(r"\w", "W", marker(among - 1))
    sample = [shortened(names[0], SAMPLE_WIDTH)]
    if len(names) > 1:
        sample.append(MORE_NAMES(count=len(names) - 1).text(translations))
    sample[-1] += " " + blank
    extra_cost = LONE_NAME_KEYED if len(names) == 1 else 0
    wordings.append(_wording(sample, SAMPLE + extra_cost, is_keyed=True))
    wordings.append(_wording([blank], MARKER_ALONE + extra_cost, is_keyed=True))
    return Label(node, role, names, wordings)


def _wording(lines: Sequence[str], cost: float, is_keyed: bool = False) -> LabelWording:
    width = max(map(text_width, lines))
    return LabelWording(lines, width, cost + PER_LINE * (len(lines) - 1) + PER_WIDTH * width, is_keyed)
