"""Measuring and wrapping labels from fixed metrics, so that a layout does not depend on the fonts installed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from fcareport.draw.figure import FONT_SIZE

# Advance widths of Helvetica, Arial and Liberation Sans, in thousandths of the font size.
_WIDTHS = {
    character: width
    for width, characters in {
        191: "'", 222: "ijl", 260: "|", 278: " !,./:;I[\\]ft", 334: "()-`r{}", 355: '"', 389: "*", 469: "^",
        500: "Jcksvxyz", 556: "#$0123456789?L_abdeghnopqu", 584: "+<=>~×≤≥", 611: "FTZß", 667: "&ABEKPSVXY",
        722: "CDHNRUw", 778: "GOQ∅", 833: "Mm", 889: "%", 944: "W", 1000: "…—", 1015: "@",
    }.items()
    for character in characters
}  # fmt: skip
# A relation sign stays with the value after it, and a bracket may start a line.
_WORD = re.compile(r"(?:[=<>≤≥] )?\(?[^\s/_(-]*[\s/_-]*")


@cache
def _advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return FONT_SIZE
    base = unicodedata.normalize("NFD", character)[0]
    return _WIDTHS.get(character, _WIDTHS.get(base, 720 if character.isupper() else 580)) * FONT_SIZE / 1000


def text_width(text: str) -> float:
    return sum(map(_advance, text))


def shortened(text: str, width: float) -> str:
    return text if text_width(text) <= width else text[: _fitting(text, width - FONT_SIZE)].rstrip() + "…"


def _fitting(text: str, width: float) -> int:
    """How many leading characters fit; at least one."""
    for count, character in enumerate(text):
        if (width := width - _advance(character)) < 0:
            return max(1, count)
    return len(text)


def wrapped(text: str, width: float) -> list[str]:
    """Breaks after spaces and hyphens and before brackets, and inside a word only where it is far too long."""
    lines = [""]
    for word in _WORD.findall(text):
        if lines[-1] and text_width((lines[-1] + word).rstrip()) > width:
            lines.append("")
        while text_width(word.rstrip()) > 1.4 * width:
            cut = _fitting(word, width)
            lines[-1:], word = [word[:cut], ""], word[cut:]
        lines[-1] += word
    return [line.strip() for line in lines if line.strip()]


def name_lines(names: Sequence[str], width: float, most: int) -> list[str]:
    """Names separated by commas, on at most `most` lines. Those that do not fit become "and 12 more"."""
    lines: list[str] = []
    for count, name in enumerate(names):
        remaining = len(names) - count - 1
        piece = name + "," * bool(remaining)
        joins = bool(lines) and text_width(f"{lines[-1]} {piece}") <= 0.8 * width
        longer = [*lines[:-1], f"{lines[-1]} {piece}"] if joins else lines + wrapped(piece, width)
        room = max(1, most - bool(remaining))
        if len(longer) > room:
            if not count:
                lines, count = [*longer[: room - 1], shortened(" ".join(longer[room - 1 :]), width)], 1
            if count == len(names) or not lines:
                return lines
            return [*lines[:-1], lines[-1].removesuffix(","), f"and {len(names) - count:,} more"]
        lines = longer
    return lines
