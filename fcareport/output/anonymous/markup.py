"""What a text reads as, once its escapes and markup have had their effect."""

import html
import re
from urllib.parse import unquote

_TEX_ACCENT = re.compile(r"""\\(?:["'`^~=.]|[bcdHkruv](?=[ {\\])) ?""")
_TEX_LETTERS = {"ss": "ß", "o": "ø", "l": "ł", "ae": "æ", "oe": "œ", "aa": "a", "i": "i", "j": "j"}
_TEX_LETTER = re.compile(rf"\\({'|'.join(_TEX_LETTERS)})(?![a-z])(?:\{{\}}| )?", re.IGNORECASE)
_GROUPED_LETTER = re.compile(r"\{\{?(\w)\}\}?")
_CODE_POINT = re.compile(r"\\u([\da-fA-F]{4})")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200d\u2060\ufeff]|\\-")
_INSIDE_WORD = re.compile(r"(?<=\w)(?:\*+|</?\w+>)(?=\w)")


def readings(text: str) -> list[str]:
    """Return the text, and the text after each kind of markup is resolved. All count, since a step may join words."""
    unescaped = _CODE_POINT.sub(lambda escape: chr(int(escape[1], 16)), unquote(html.unescape(text)))
    plain = _without_tex_accents(_INVISIBLE.sub("", unescaped))
    return list(dict.fromkeys([text, unescaped, plain, _INSIDE_WORD.sub("", plain)]))


def _without_tex_accents(text: str) -> str:
    def letter(command: re.Match[str]) -> str:
        found = _TEX_LETTERS[command[1].lower()]
        return found.upper() if command[1].isupper() else found

    return _GROUPED_LETTER.sub(r"\1", _TEX_LETTER.sub(letter, _TEX_ACCENT.sub("", text)))
