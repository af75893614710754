"""Measuring and wrapping labels from fixed metrics, so that a layout does not depend on the fonts installed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from fcareport.draw.figure import FONT_SIZE
from fcareport.support.text import SUBSCRIPTS

# Advance widths of Helvetica, Arial and Liberation Sans, in thousandths of the font size.
_WIDTHS = {
    character: width
    for width, characters in {
        191: "'", 222: "ijl", 260: "|", 278: " !,./:;I[\\]ft", 334: "()-`r{}", 355: '"', 389: "*", 469: "^",
        400: SUBSCRIPTS, 500: "Jcksvxyz", 556: "#$0123456789?L_abdeghnopqu", 584: "+<=>~×≤≥¬", 611: "FTZß",
        667: "&ABEKPSVXY", 722: "CDHNRUw", 778: "GOQ∅◇", 833: "Mm", 889: "%", 944: "W", 1000: "…—", 1015: "@",
    }.items()
    for character in characters
}  # fmt: skip
LONGEST_SUBSCRIPT = 7
LONGEST_WORD = 170
"""A word up to this wide is not broken, even if it sticks out of its line."""
# A relation sign stays with the value after it, and a bracket may start a line.
_RELATIONS = ("= ", "< ", "> ", "≤ ", "≥ ")
_WORD = re.compile(rf"(?:{'|'.join(_RELATIONS)})?\(?[^\s/_(-]*[\s/_-]*")


@cache
def _advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return FONT_SIZE
    base = unicodedata.normalize("NFD", character)[0]
    guess = 720 if character.isupper() else 580
    if unicodedata.category(character) in ("Sm", "So"):
        guess = 850
    return _WIDTHS.get(character, _WIDTHS.get(base, guess)) * FONT_SIZE / 1000


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    return sum(map(_advance, text))


def shortened(text: str, width: float) -> str:
    """Return the text cut to the width. A subscript stays, since it tells repeated names apart."""
    if text_width(text) <= width:
        return text
    subscript = text.removeprefix(text.rstrip(SUBSCRIPTS))[-LONGEST_SUBSCRIPT:]
    return text[: _fitting(text, width - FONT_SIZE - text_width(subscript))].rstrip() + "…" + subscript


def _fitting(text: str, width: float) -> int:
    """How many leading characters fit; at least one."""
    for count, character in enumerate(text):
        if (width := width - _advance(character)) < 0:
            return max(1, count)
    return len(text)


def wrapped(text: str, width: float) -> list[str]:
    """Return the lines of a text. It breaks at spaces, hyphens and brackets, and inside a word only if far too long."""
    if text_width(text) <= width:
        return [text]
    lines = [""]
    for word in _WORD.findall(text):
        starts_value = len(lines) > 1 and word.startswith(_RELATIONS)
        if lines[-1] and (starts_value or text_width((lines[-1] + word).rstrip()) > width):
            lines.append("")
        while text_width(word.rstrip()) > max(width, LONGEST_WORD):
            cut = _fitting(word, max(width, LONGEST_WORD))
            lines[-1] = word[:cut]
            lines.append("")
            word = word[cut:]
        lines[-1] += word
    return [line.strip() for line in lines if line.strip()]


def name_lines(names: Sequence[str], width: float) -> list[str]:
    """All the names, separated by commas. A name is broken only if it is wider than a line."""
    lines: list[str] = []
    for count, name in enumerate(names, 1):
        piece = name if count == len(names) else name + ","
        if lines and text_width(lines[-1]) + text_width(" " + piece) <= width:
            lines[-1] += " " + piece
        else:
            lines += wrapped(piece, width)
    return lines
