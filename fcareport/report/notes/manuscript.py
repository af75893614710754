"""The text of a Markdown file: its header, its title, and the lines on which things stand."""

import html
import re
from collections import Counter
from pathlib import Path

from fcareport.report.notes.mathematics import with_plain_formulas
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_HEADER = re.compile(r"---[ \t]*\n((?:(?:title|report):.*\n)+)---[ \t]*(?:\n|\Z)")
_HEADING = re.compile(
    r"\s*(?:<!--(?s:.*?)-->\s*)*+(?:#(?!#)(?P<marked>.+)|(?P<underlined>.+)\n=+[ \t]*$)", re.MULTILINE
)
_MARKUP = re.compile(r"\\(\W)|\[\^[^\]]*\]|\[([^\]]*)\]\([^)]*\)|</?\w[^<>]*>|[*`]|\b_|_\b|\s#+\s*$")


class Manuscript:
    def __init__(self, text: str) -> None:
        self.text = text
        header = _HEADER.match(self.text)
        self.body = self.text[header.end() :] if header else self.text
        entries = (line.partition(":") for line in (header[1] if header else "").splitlines())
        self.header = {key: value.strip().strip("\"'") for key, _, value in entries}
        self._asked: Counter[str] = Counter()

    @property
    def heading(self) -> str:
        """The first-level heading that it opens with, as plain text."""
        if not (found := _HEADING.match(self.body)):
            return ""
        typed = with_plain_formulas(found["marked"] or found["underlined"])
        plain = _MARKUP.sub(lambda markup: markup[1] or markup[2] or "", typed)
        return html.unescape(plain).strip()

    def place_of(self, address: str, text: str = "") -> str:
        """The line of a link or an image. Where the same one stands twice, each call gives the next."""
        target, words = (r"\s+".join(map(_as_typed, part.split())) for part in (address, text))
        end = r"\s*[)>\"'\n]"
        for pattern in (rf"\[{words}\]\(\s*<?{target}{end}", rf"[(<\"':]\s*{target}(?:{end}|\Z)", target):
            if starts := [found.start() for found in re.finditer(pattern, self.text)]:
                start = starts[self._asked[pattern] % len(starts)]
                self._asked[pattern] += 1
                return f"line {len(self.text[: start + 1].split(chr(10)))}"
        return ""


def _as_typed(word: str) -> str:
    """A pattern that allows Markdown's backslash before any sign."""
    return "".join(letter if letter.isalnum() else r"\\?" + re.escape(letter) for letter in word)


def title_of(path: Path) -> str:
    """Of an author's page. Whatever is wrong with the file is reported when it is rendered."""
    try:
        manuscript = Manuscript(decode(read_bytes(path, MAX_TEXT_BYTES))[0])
    except InputError:
        return path.stem
    return manuscript.header.get("title") or manuscript.heading or path.stem
